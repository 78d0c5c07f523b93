"""The 37 colour names of the Qualitative Colour Descriptor (QCD), and how much of a picture has each.

Source: Falomir, Museros and Gonzalez-Abril's model, as the ANYXI and C-LAD papers use it. Departure: the limits
between the names are a reconstruction, not the published ones. docs/colour-styles.md lists them.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from ladeca.arrays import Bytes, Floats, Integers, Mask, Pixels
from ladeca.descriptors.descriptor import descriptor
from ladeca.descriptors.picture import Picture

NEUTRALS = ("black", "dark_grey", "grey", "light_grey", "white")
HUES = ("red", "orange", "yellow", "green", "turquoise", "blue", "purple", "pink")
TONES = ("", "pale_", "light_", "dark_")
NAMES = (*NEUTRALS, *(tone + hue for tone in TONES for hue in HUES))

HUE_LIMITS = (20, 50, 80, 160, 200, 260, 297, 335)
"""The last degree of each hue. Past the last limit comes red again."""
NEUTRAL_LIMITS = (20, 40, 60, 80)
"""The greatest lightness, from 0 to 100, of each neutral but white."""

SIDE = 100
PIXELS = SIDE * SIDE
FEWEST_PIXELS = 2
"""A name with fewer pixels than this is not present in the picture."""


class Swatch(NamedTuple):
    """One named colour of a picture."""

    name: str
    share: float
    rgb: tuple[int, int, int]
    """The picture's most typical pixel of that name."""

    @property
    def label(self) -> str:
        """The name as a reader sees it."""
        return f"vivid {self.name}" if self.name in HUES else self.name.replace("_", " ")

    @property
    def hex(self) -> str:
        return "#" + bytes(self.rgb).hex()


def name_pixels(rgb: Pixels) -> Bytes:
    """For sRGB colours (..., 3), each one's place in `NAMES`. Shape (...)."""
    channels = rgb.astype(np.int32)
    return np.asarray(_table().take(channels[..., 0] << 16 | channels[..., 1] << 8 | channels[..., 2]))


def counted_pixels(picture: Picture) -> Pixels:
    """The picture averaged down to the 100 x 100 pixels whose names are counted."""
    return np.asarray(Image.fromarray(picture.rgb).resize((SIDE, SIDE), Image.Resampling.BOX))


@descriptor(version=2, linear=True)
def colour_names(picture: Picture) -> Floats:
    """Root shares of the 37 names. Not compact, since the traits must tell one pixel of a name from two."""
    counts = np.bincount(name_pixels(counted_pixels(picture)).ravel(), minlength=len(NAMES))
    return np.sqrt(counts / PIXELS).astype(np.float32)


def pixel_counts(root_shares: Floats) -> Integers:
    """The exact number of pixels that have each name, from rows of `colour_names`."""
    return np.asarray(np.rint(np.square(root_shares) * PIXELS), np.int32)


def swatches(picture: Picture) -> list[Swatch]:
    """The names that are present in a picture, the commonest first."""
    pixels = counted_pixels(picture).reshape(-1, 3)
    named = name_pixels(pixels)
    found = []
    for place in np.flatnonzero(np.bincount(named) >= FEWEST_PIXELS):
        own = pixels[named == place]
        # The mean itself could have another name.
        red, green, blue = own[np.square(own - own.mean(axis=0)).sum(axis=1).argmin()].tolist()
        found.append(Swatch(NAMES[place], len(own) / PIXELS, (red, green, blue)))
    return sorted(found, key=lambda swatch: -swatch.share)


def pixels_named(picture: Picture, names: Iterable[str]) -> Mask:
    """Which of the counted pixels have one of the names. Shape (100, 100), to be stretched over the picture."""
    return np.asarray(among(names)[name_pixels(counted_pixels(picture))])


def among(names: Iterable[str]) -> Mask:
    """For each of the 37 names, whether it is one of these."""
    return np.isin(range(len(NAMES)), [NAMES.index(name) for name in names])


@cache
def _table() -> Bytes:
    """The name of every one of the 2^24 colours: 16 MB, put together from two small tables to be quick."""
    tones, hues = _tones(), _hues()
    levels = np.arange(256, dtype=np.uint16)
    greatest, least = np.maximum.outer(levels, levels), np.minimum.outer(levels, levels)
    table = np.empty((256, 256, 256), np.uint8)
    for red in range(256):
        tone = tones.take(np.maximum(greatest, red) << 8 | np.minimum(least, red))
        table[red] = tone + hues[255 - red : 511 - red, 255 - red : 511 - red] * (tone >= len(NEUTRALS))
    return table.ravel()


def _tones() -> Bytes:
    """By a colour's greatest and least channel: the place of its neutral, or of the red that has its tone."""
    greatest, least = np.mgrid[:256, :256]
    # Each is one division of whole numbers, so a colour that lies exactly on a limit stays on it.
    lightness = 100 * (greatest + least) / 510
    saturation = 100 * (greatest - least) / np.maximum(255 - abs(greatest + least - 255), 1)
    first_match = [
        (lightness <= NEUTRAL_LIMITS[0], NAMES.index("black")),
        (saturation <= 20, np.searchsorted(NEUTRAL_LIMITS, lightness)),
        (lightness <= 40, NAMES.index("dark_red")),
        (lightness > 55, NAMES.index("light_red")),
        (saturation <= 50, NAMES.index("pale_red")),
    ]
    conditions, places = zip(*first_match, strict=True)
    return np.asarray(np.select(conditions, places, NAMES.index("red")), np.uint8)


def _hues() -> Bytes:
    """By green minus red and blue minus red, each plus 255: the place of a colour's hue in `HUES`."""
    green, blue = np.mgrid[-255:256, -255:256]
    greatest = np.maximum(green, blue).clip(min=0)
    span = np.maximum(greatest - np.minimum(green, blue).clip(max=0), 1)
    sixths = np.select([greatest == 0, greatest == green], [green - blue, 2 * span + blue], 4 * span - green)
    degrees = 60 * (sixths % (6 * span)) / span
    return np.asarray(np.searchsorted(HUE_LIMITS, degrees) % len(HUES), np.uint8)
