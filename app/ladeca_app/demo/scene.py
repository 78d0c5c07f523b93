"""What a subject paints and a technique renders: colours, and the grain that brush and burin follow."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeVar

import cv2
import numpy as np
from numpy.typing import ArrayLike

from ladeca_app.demo.colours import Array, Colour, Light, ramp, rgb, shades

T = TypeVar("T")
_SHIFT = 4  # OpenCV takes fractions of a pixel as fixed-point numbers


class Motif(NamedTuple):
    """What was drawn, for the catalogue."""

    title: str
    keywords: tuple[str, ...] = ()
    colouring: str = ""  # the part of the title that a print in one ink does not show


class Patch(NamedTuple):
    """A window on the scene, its coordinates, and how much of each pixel a shape covers."""

    window: tuple[slice, slice]
    x: Array
    y: Array
    cover: Array


class Scene:
    """A picture in the making. `y` runs from 0 at the top to 1, and `x` from 0 to `width`. Angles are in radians."""

    def __init__(self, columns: int, rows: int, light: Light, rng: np.random.Generator) -> None:
        self.light, self.rng, self.rows, self.width = light.varied(rng), rng, rows, columns / rows
        self.side = self.pick([-1, 1])  # the light comes from the left or from the right
        self.image: Array = np.zeros((rows, columns, 3), np.uint8)
        self.angle: Array = np.zeros((rows, columns), np.float32)
        self.relief: Array = np.zeros((rows, columns), np.float32)
        self.x = np.arange(columns, dtype=np.float32)[np.newaxis] / rows
        self.y = np.arange(rows, dtype=np.float32)[:, np.newaxis] / rows

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.rng.integers(len(choices)))]

    def noise(self, u: Array, v: Array | float, roughness: float = 0.5) -> Array:
        """Fresh fractal noise with a spread of 1, whose largest features are about 1 across."""
        maps = np.broadcast_arrays(*(np.atleast_2d(64 * axis + self.between(0, 512)) for axis in (u, v)))
        across, down = (np.ascontiguousarray(axis, np.float32) for axis in maps)
        return cv2.remap(_texture(roughness), across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)

    def grain(self, turn: float = 0) -> Array:
        """A field, in pixels, whose level lines run with the forms, or cross them by `turn`."""
        angle = self.angle + turn
        return np.asarray((self.y * np.cos(angle) - self.x * np.sin(angle) + self.relief) * self.rows)

    def box(self, left: float, top: float, right: float, bottom: float) -> Patch:
        def span(start: float, stop: float, limit: int) -> slice:
            first = min(max(int(start * self.rows), 0), limit - 1)
            return slice(first, min(max(int(stop * self.rows) + 1, first + 1), limit))

        down, across = span(top, bottom, self.rows), span(left, right, self.x.size)
        x, y = self.x[:, across], self.y[down]
        return Patch((down, across), x, y, np.ones((y.size, x.size), np.float32))

    def band(self, top: float = 0, bottom: float = 1) -> Patch:
        return self.box(0, top, self.width, bottom)

    def shape(self, outline: ArrayLike, blur: float = 0) -> Patch:
        points, margin = np.asarray(outline), 1.2 * blur + 0.005
        patch = self.box(*(points.min(0) - margin), *(points.max(0) + margin))
        mask: Array = np.zeros(patch.cover.shape, np.uint8)
        cv2.fillPoly(mask, [self._fixed(points - (patch.x[0, 0], patch.y[0, 0]))], 255, cv2.LINE_AA, _SHIFT)
        return patch._replace(cover=soften(mask * np.float32(1 / 255), blur * self.rows))

    def paint(
        self,
        patch: Patch,
        colour: Colour,
        opacity: Array | float = 1,
        angle: float | None = None,
        relief: Array | float = 0,
    ) -> None:
        """Lay on a colour or a picture. With an angle, the patch also gets a grain of its own."""
        alpha = np.clip(patch.cover * opacity, 0, 1).astype(np.float32, copy=False)
        under, over = self.image[patch.window], np.empty((*alpha.shape, 3), np.uint8)
        over[:] = np.broadcast_to(rgb(colour), over.shape) if rgb(colour).ndim == 3 else _row(colour, over.shape[1])
        under[:] = cv2.blendLinear(over, under, alpha, 1 - alpha)
        if angle is not None:
            inside = alpha > 0.5
            np.copyto(self.angle[patch.window], angle, where=inside)
            np.copyto(self.relief[patch.window], relief, where=inside)

    def fill(
        self, outline: ArrayLike, colour: Colour, opacity: float = 1, blur: float = 0, angle: float | None = None
    ) -> None:
        if opacity == 1 and not blur and angle is None:
            cv2.fillPoly(self.image, [self._fixed(outline)], rgb(colour).tolist(), cv2.LINE_AA, _SHIFT)
        else:
            self.paint(self.shape(outline, blur), colour, opacity, angle)

    def line(self, points: ArrayLike, colour: Colour, width: float = 0) -> None:
        thickness = max(1, round(width * self.rows))
        cv2.polylines(self.image, [self._fixed(points)], False, rgb(colour).tolist(), thickness, cv2.LINE_AA, _SHIFT)

    def stroke(self, points: Array, colour: Colour, width: float, opacity: float = 1) -> None:
        """A line that swells and fades, as from a pointed brush."""
        self.fill(ribbon(points, width * np.sin(np.linspace(0.15, 3, len(points)))), colour, opacity * 0.99)

    def model(
        self, outline: ArrayLike, colour: Colour, depth: float = 0.4, angle: float = 0.9, folds: float = 0
    ) -> Patch:
        """Paint a shape as a rounded body in the scene's light. Its folds run along `angle`."""
        patch = self.shape(outline)
        size = min(patch.cover.shape)
        small = cv2.resize(patch.cover, None, fx=20 / max(size, 20), fy=20 / max(size, 20))
        height = cv2.GaussianBlur(np.pad(small, 1), (0, 0), min(small.shape) * 0.17, borderType=cv2.BORDER_CONSTANT)
        tone: Array = 0.6 + depth * (self.lit(height) * min(small.shape) * 0.42 + 0.5 * (height - 0.8))
        height, tone = (cv2.resize(field[1:-1, 1:-1], patch.cover.shape[::-1]) for field in (height, tone))
        if folds:
            cos, sin = float(np.cos(angle)), float(np.sin(angle))
            tone = tone + folds * self.noise(
                (patch.y * cos - patch.x * sin) * 11, (patch.x * cos + patch.y * sin) * 1.5, 0.2
            )
        self.paint(patch, ramp(tone, *shades(colour)), 1, angle, height * (0.12 * size / self.rows))
        return patch

    def lit(self, height: Array) -> Array:
        """How steeply a surface faces the light, which falls from above and from one side."""
        across, down = (cv2.Sobel(height, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (1, 0))
        return np.asarray(0.6 * down - 0.8 * self.side * across)

    def _fixed(self, points: ArrayLike) -> Array:
        return np.asarray(np.asarray(points) * (self.rows << _SHIFT), np.int32)


def soften(values: Array, reach: float) -> Array:
    """Blur by about `reach` pixels, at a cost that does not grow with it."""
    size = (int(reach) | 1,) * 2
    return cv2.blur(cv2.blur(values, size), size) if reach >= 2 else values


def oval(x: float, y: float, across: float, down: float | None = None, tilt: float = 0) -> Array:
    turn = np.linspace(0, 2 * np.pi, 41)
    return place(np.column_stack([across * np.cos(turn), (down or across) * np.sin(turn)]), x, y, tilt=tilt)


def rectangle(left: float, top: float, right: float, bottom: float) -> Array:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])


def ribbon(spine: Array, widths: Array) -> Array:
    """The outline of a line that has a width of its own at each point."""
    along = np.gradient(spine, axis=0)
    aside = along[:, ::-1] * (1, -1) * (widths / (2 * np.hypot(*along.T) + 1e-9))[:, np.newaxis]
    return np.concatenate([spine - aside, (spine + aside)[::-1]])


def place(points: ArrayLike, x: float, y: float, size: float = 1, tilt: float = 0, facing: float = 1) -> Array:
    cos, sin = np.cos(tilt), np.sin(tilt)
    return np.asarray((np.asarray(points) * (size * facing, size)) @ [[cos, sin], [-sin, cos]] + (x, y))


def path(text: str) -> Array:
    """A smooth line along "x,y x,y …", in hundredths. A point given twice is a corner."""
    return curve(np.array([point.split(",") for point in text.split()], float) / 100)


def curve(corners: ArrayLike) -> Array:
    """Round off a line by cutting its corners (Chaikin, 1974). Its ends stay where they are."""
    points = np.asarray(corners)
    for _ in range(3):
        cut = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], 1)
        points = np.concatenate([points[:1], cut.reshape(len(cut) * 2, -1), points[-1:]])
    return points


def _row(colour: Colour, length: int) -> Array:
    """NumPy repeats a whole row much faster than a single pixel."""
    return np.tile(rgb(colour).clip(0, 255).astype(np.uint8), (length, 1))


@cache
def _texture(roughness: float) -> Array:
    """A tile of noise whose spectrum falls the more slowly, the rougher it is."""
    cycles = np.hypot(np.fft.fftfreq(512)[:, np.newaxis], np.fft.rfftfreq(512)) * 512
    spectrum = np.fft.rfft2(np.random.default_rng(0).normal(size=(512, 512)))
    tile = np.fft.irfft2(spectrum * cycles**2 * (cycles**2 + 16) ** (roughness - 2.5))
    return np.asarray(tile / tile.std(), np.float32)
