"""Concepts of palette, composition and line, each measured on the image file by a formula of its own.

They share no code with LadeCA's descriptors. A concept's members are the tenth of the pictures that measure highest.
"""

import numpy as np
from PIL import Image

SIDE = 96
SHARE = 0.1
KINDS = {
    "palette": ("much blue", "a strong red", "nearly grey", "mostly dark"),
    "composition": ("light above dark", "lit from the left", "a bright centre", "mirror symmetry"),
    "line": ("level lines", "upright lines", "rising diagonals", "many edges"),
}


def measures(file):
    with Image.open(file) as image:
        small = image.convert("RGB").resize((SIDE, SIDE), Image.Resampling.BOX)
    hue, saturation, value = np.asarray(small.convert("HSV")).transpose(2, 0, 1) / 255
    grey, third = np.asarray(small.convert("L")) / 255, SIDE // 3
    down, right = np.gradient(grey)
    strength, angle = np.hypot(down, right), np.arctan2(down, right)

    def lines(degrees):  # across a line, the gradient points this many degrees clockwise from the right
        return np.average(np.cos(angle - np.radians(degrees)) ** 16, weights=strength + 1e-9)

    def hues(degrees, within, least):
        return np.mean((np.abs((hue * 360 - degrees + 180) % 360 - 180) < within) & (saturation * value > least))

    return {
        "much blue": hues(215, 35, 0.1),
        "a strong red": hues(0, 12, 0.35),
        "nearly grey": -np.mean(saturation * value),
        "mostly dark": np.mean(grey < 0.2),
        "light above dark": grey[:third].mean() - grey[-third:].mean(),
        "lit from the left": grey[:, :third].mean() - grey[:, -third:].mean(),
        "a bright centre": grey[third:-third, third:-third].mean() - grey.mean(),
        "mirror symmetry": np.corrcoef(grey.ravel(), grey[:, ::-1].ravel())[0, 1],
        "level lines": lines(90),
        "upright lines": lines(0),
        "rising diagonals": lines(45) - lines(135),
        "many edges": np.mean(strength > 0.06),
    }


def members(files):
    """By concept, a mask over the files."""
    found = [measures(file) for file in files]
    columns = {name: np.array([picture[name] for picture in found]) for name in found[0]}
    return {name: column > np.quantile(column, 1 - SHARE) for name, column in columns.items()}
