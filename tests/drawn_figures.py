"""Pictures whose descriptors follow from how they are drawn."""

import numpy as np
from PIL import Image, ImageDraw

from ladeca.comparison import features, registry, structure
from ladeca.descriptors.picture import Picture

PAPER, INK = (235, 235, 235), (20, 20, 20)
RED, GREEN, BLUE, YELLOW = (200, 30, 30), (30, 160, 60), (30, 60, 200), (230, 200, 30)

CRAFTED = {
    name: function
    for name, function in registry.functions().items()
    if function.compare.__module__.startswith((features.__name__, structure.__name__)) and function.group != "metadata"
}


def likeness(name, first, second):
    function = CRAFTED[name]
    rows = [np.asarray(function.descriptor(picture), np.float32)[np.newaxis] for picture in (first, second)]
    return float(function(*rows)[0, 0])


def flat(colour, size=(320, 320)):
    return Picture(np.full((size[1], size[0], 3), colour, np.uint8))


def from_grey(plane):
    return Picture(np.repeat(np.clip(plane, 0, 255).round().astype(np.uint8)[..., np.newaxis], 3, axis=2))


def split(first, second, share=0.5, *, across=False):
    """The first colour fills that share, from the left or, if the cut runs across, from the top."""
    rgb = flat(second).rgb
    rgb[:, : round(320 * share)] = first
    return Picture(np.ascontiguousarray(rgb.swapaxes(0, 1)) if across else rgb)


def stripes(degrees, period=16, size=(320, 320)):
    """Waves whose crests run at that angle, anticlockwise from level."""
    y, x = np.mgrid[: size[1], : size[0]]
    angle = np.radians(degrees)
    return from_grey(128 + 100 * np.sin(2 * np.pi * (x * np.sin(angle) + y * np.cos(angle)) / period))


def noise(grain, seed=0, amplitude=100):
    """Random squares of that many pixels."""
    cells = np.random.default_rng(seed).uniform(-1, 1, (320 // grain, 320 // grain))
    return from_grey(128 + amplitude * np.kron(cells, np.ones((grain, grain))))


def discs(*spots, radius=0.06, ground=PAPER):
    """Each spot is (x, y, colour)."""
    image = Image.new("RGB", (320, 320), ground)
    for x, y, colour in spots:
        ImageDraw.Draw(image).circle((320 * x, 320 * y), 320 * radius, colour)
    return Picture(np.array(image))


def strokes(*paths, size=(320, 320)):
    """Each path is a list of (x, y), as fractions of the picture. Drawn large and reduced, for smooth edges."""
    width, height = 4 * size[0], 4 * size[1]
    image = Image.new("RGB", (width, height), PAPER)
    for path in paths:
        ImageDraw.Draw(image).line([(x * width, y * height) for x, y in path], INK, 10, "curve")
    return Picture(np.array(image.reduce(4)))


def arc(x, y, radius, first, last):
    """A path round (x, y) between two angles, in degrees anticlockwise from the right."""
    angles = np.radians(np.linspace(first, last, 60))
    return list(zip(x + radius * np.cos(angles), y - radius * np.sin(angles), strict=True))


def jumble(seed):
    """Random coloured shapes."""
    random = np.random.default_rng(seed)
    size = tuple(random.integers(200, 400, 2).tolist())
    image = Image.new("RGB", size, tuple(random.integers(0, 256, 3).tolist()))
    for _ in range(random.integers(2, 20)):
        corners = (random.random((3, 2)) * size).ravel().tolist()
        ImageDraw.Draw(image).polygon(corners, tuple(random.integers(0, 256, 3).tolist()))
    return Picture(np.array(image))
