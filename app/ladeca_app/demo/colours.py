"""Colours, and the palettes of the hours and seasons."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Colour = str | Array
"""Six hexadecimal digits, or red, green and blue from 0 to 255."""


def rgb(colour: Colour) -> Array:
    return np.array(list(bytes.fromhex(colour)), np.float32) if isinstance(colour, str) else colour


def mix(first: Colour, second: Colour, share: float) -> Array:
    return rgb(first) * (1 - share) + rgb(second) * share


def to_bytes(values: Array, scale: float = 1) -> Array:
    return cv2.convertScaleAbs(np.maximum(values, 0), alpha=scale)


def ramp(position: Array, *colours: Colour) -> Array:
    """An RGB picture that runs through the colours as `position` (H, W) runs from 0 to 1."""
    steps, stops = np.linspace(0, len(colours) - 1, 256), np.arange(len(colours))
    table = np.stack([np.interp(steps, stops, channel) for channel in np.array([rgb(c) for c in colours]).T], -1)
    return cv2.LUT(cv2.cvtColor(to_bytes(position, 255), cv2.COLOR_GRAY2RGB), to_bytes(table[np.newaxis]))


def shades(colour: Colour) -> tuple[Array, ...]:
    """A local colour from cool shadow to warm light."""
    return mix(colour, "140f1c", 0.78), mix(colour, "241826", 0.42), rgb(colour), mix(colour, "fff2d4", 0.4)


class Light(NamedTuple):
    """The palette of an hour or a season."""

    name: str
    phrase: str  # how a title ends
    zenith: Colour
    sky: Colour
    horizon: Colour
    glow: Colour
    cloud: Colour
    haze: Colour
    water: Colour
    land: Colour
    leaf: Colour
    dark: Colour

    def varied(self, rng: np.random.Generator) -> "Light":
        """No two days are quite alike."""
        cast = rng.normal(0, 4) * np.array([1, 0.2, -1]) + rng.normal(0, 5)  # warmer or cooler, but never greener
        colours = (np.clip(rgb(colour) + cast + rng.normal(0, 2, 3), 0, 255) for colour in self[2:])
        return Light(self.name, self.phrase, *colours)


LIGHTS = {
    name: Light(name, phrase, *colours.split())
    for name, phrase, colours in [
        ("dawn", " at dawn", "7f9bb5 d3bfbc f8dcb4 fff1cf a08fa6 a9a3bb 5b7c8e a39a68 8d9a5c 2b3440"),
        ("noon", " at noon", "4478ad 8db4cf e2e6d8 fffaea 93a0b6 8fa9bf 23667f b5a862 8a9c4c 1b2f2a"),
        ("dusk", " at dusk", "36436e a67c80 f0b068 ffe09a 5f4868 7e5f7c 34405c 96663c 7d6a34 1f1824"),
        ("night", " at night", "101a38 233c64 587a94 f2eac0 1c2946 30496a 142a46 2f4650 34564f 070b16"),
        ("storm", " in a storm", "232b34 56626a bdb894 e9e2c2 282e38 566269 24484a 7f7c45 5e7042 11191b"),
        ("autumn", " in autumn", "6d96a0 bfc6b0 f1dca4 fff0c8 a39888 9d9e98 4a6c68 bd9044 dc8a2c 35221a"),
        ("winter", " in winter", "7d909f b6bfc0 ebdcc6 fbf2e0 8d93a2 9ca8b8 56707a f0eee6 8b7c6c 282a32"),
    ]
}
