"""Kohonen maps: a vocabulary with one word a place, and any set of pictures as a wall."""

import math
from typing import Any, NamedTuple

import numpy as np

from ladeca.arrays import Floats, Integers
from ladeca.collection.collection import Collection
from ladeca.collection.images import Images
from ladeca.collection.likeness import Overview
from ladeca.parallel import in_chunks, kernel, one_thread
from ladeca.semantics.clustering import reduced_points

ASPECT = 2.0
WALL_NODES = 192
EXACT_WALL = 1200
TRAINING_STEPS = 2500
SWAPS_A_PLACE = 12000
EMPTY = -1


def grid_for(count: int, aspect: float = ASPECT) -> tuple[int, int]:
    """Rows and columns for that many places."""
    rows = max(round(math.sqrt(count / aspect)), 1)
    return rows, max(-(-count // rows), 1)


def _trained(points: Floats, rows: int, columns: int) -> Floats:
    """The weights of a map, shape (rows * columns, D)."""
    from minisom import MiniSom

    som: Any = MiniSom(rows, columns, points.shape[1], sigma=max(max(rows, columns) / 3, 0.5), random_seed=0)
    som.random_weights_init(points)
    som.train(points, TRAINING_STEPS, random_order=True)
    weights: Floats = som.get_weights().reshape(rows * columns, -1)
    return weights


def _squared_distances(points: Floats, nodes: Floats) -> Floats:
    distances: Floats = np.square(points).sum(axis=1)[:, None] - 2 * points @ nodes.T + np.square(nodes).sum(axis=1)
    return distances


def _one_a_place(points: Floats, nodes: Floats) -> Integers:
    from scipy.optimize import linear_sum_assignment

    places: Integers = linear_sum_assignment(_squared_distances(points, nodes))[1]
    return places


@one_thread
def word_grid(closeness: Floats, sizes: Integers) -> Integers:
    """Shape (rows, columns): the index of the word at each place, or EMPTY.

    A Kohonen map of the words' relatedness gives the large order. Swaps then bring related words side by side, and
    among equals those of like frequency.
    """
    rows, columns = grid_for(len(closeness))
    grid = np.full(rows * columns, EMPTY)
    if len(closeness):
        profiles = closeness / (np.linalg.norm(closeness, axis=1, keepdims=True) + 1e-9)
        profiles = reduced_points(lambda part: profiles[part], np.arange(len(profiles)))
        grid[_one_a_place(profiles, _trained(profiles, rows, columns))] = np.arange(len(closeness))
        frequency = np.log1p(sizes)
        attraction = closeness + 0.01 * np.exp(-np.abs(np.subtract.outer(frequency, frequency)))
        # The last row and column, which EMPTY points at, attract nothing.
        framed = np.pad(grid.reshape(rows, columns), 1, constant_values=EMPTY)
        _anneal(framed, np.pad(attraction, (0, 1)), min(SWAPS_A_PLACE * len(grid), 4_000_000))
        grid = framed[1:-1, 1:-1]
    return grid.reshape(rows, columns)


@kernel
def _anneal(grid: Integers, attraction: Floats, steps: int) -> None:
    """Swap words to raise the attraction between neighbours. The grid has a frame of EMPTY."""
    np.random.seed(0)  # noqa: NPY002  Numba's generator is its own, and one for each thread
    rows, columns = grid.shape[0] - 2, grid.shape[1] - 2
    for step in range(steps):
        temperature = 0.06 * (1 - step / steps) + 1e-5
        first, second = np.random.randint(rows * columns), np.random.randint(rows * columns)  # noqa: NPY002
        y, x, v, u = 1 + first // columns, 1 + first % columns, 1 + second // columns, 1 + second % columns
        gain = 0.0
        for sign in (-1.0, 1.0):
            for dy, dx in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                gain += sign * (
                    attraction[grid[y, x], grid[y + dy, x + dx]] + attraction[grid[v, u], grid[v + dy, u + dx]]
                )
            if sign < 0:
                grid[y, x], grid[v, u] = grid[v, u], grid[y, x]
        if gain < 0 and np.random.random() >= np.exp(gain / temperature):  # noqa: NPY002
            grid[y, x], grid[v, u] = grid[v, u], grid[y, x]


class Wall(NamedTuple):
    images: Images
    """Row by row."""
    columns: int


def wall(art: Collection, images: Images, aspect: float = ASPECT) -> Wall:
    """The pictures on a grid, with those of like subject and manner near each other."""
    rows, columns = grid_for(len(images), aspect)
    if len(images) < 3:
        return Wall(images, columns)
    images = images.at(np.argsort(images.positions))
    points = reduced_points(Overview(art.described(), images.positions).points, images.positions, 16)
    points /= np.linalg.norm(points, axis=1, keepdims=True) + 1e-6
    shape = grid_for(min(len(images), WALL_NODES), aspect)
    with one_thread:
        nodes = _trained(points, *shape)
        if len(images) <= EXACT_WALL:
            from scipy.ndimage import zoom

            fine = zoom(nodes.reshape(*shape, -1), (rows / shape[0], columns / shape[1], 1), order=1, mode="nearest")
            return Wall(
                images.at(np.argsort(_one_a_place(points, fine.reshape(rows * columns, -1)[: len(images)]))), columns
            )
    # Too many to assign one by one: each gets a point between its nearest nodes, and they are sorted into rows.
    y, x = in_chunks(lambda part: _between_nodes(points[part], nodes, shape), np.arange(len(points)), 8192)
    row = np.argsort(np.argsort(y, kind="stable")) // columns
    return Wall(images.at(np.lexsort((x, row))), columns)


def _between_nodes(points: Floats, nodes: Floats, shape: tuple[int, int]) -> Floats:
    distances = _squared_distances(points, nodes)
    pull = np.exp(-20 * (distances - distances.min(axis=1, keepdims=True)))
    places: Floats = np.indices(shape).reshape(2, -1) @ (pull / pull.sum(axis=1, keepdims=True)).T
    return places
