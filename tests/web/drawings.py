"""A small collection: red discs and blue bars, with a catalogue."""

import csv

import numpy as np
from PIL import Image, ImageDraw

EACH = 12
HOSTILE = "<img src=x onerror=\"throw Error('ran')\"> & </script> [a](b) 'q'"


def draw_folder(folder):
    """Disc n is by Ada and from 1600 + n. Bars n are by Bruno and from 1800 + n. Bars 0 has a hostile title."""
    random = np.random.default_rng(0)
    rows = []
    for number in range(EACH):
        _discs(random).save(folder / f"disc-{number}.png")
        _bars(random).save(folder / f"bars-{number}.png")
        rows.append([f"disc-{number}.png", f"Disc {number}", "Ada", 1600 + number])
        rows.append([f"bars-{number}.png", f"Bars {number}" if number else HOSTILE, "Bruno", 1800 + number])
    with (folder / "catalogue.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["file", "title", "artist", "date"], *rows])
    return folder


def _ground(random, size, colour):
    """Grainy, so that it is not taken for a mount."""
    grain = random.normal(colour, 25, (size[1] // 8, size[0] // 8, 3)).clip(0, 255).astype(np.uint8)
    return Image.fromarray(grain).resize(size)


def _discs(random):
    picture = _ground(random, (240, 160), (225, 190, 120))
    for x, y, radius in random.integers((30, 30, 18), (210, 130, 45), (3, 3)).tolist():
        ImageDraw.Draw(picture).circle((x, y), radius, fill=(200, 30, 30))
    return picture


def _bars(random):
    picture = _ground(random, (160, 240), (120, 160, 210))
    for x in random.integers(5, 145, 5).tolist():
        ImageDraw.Draw(picture).rectangle((x, 0, x + 9, 240), fill=(20, 30, 110))
    return picture
