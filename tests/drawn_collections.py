"""Small collections of drawn pictures whose kinds are known, so that a test can say what a word should find."""

import csv
from itertools import product

import numpy as np
from PIL import Image, ImageDraw

COLOURS = {"red": (190, 50, 40), "blue": (40, 70, 180), "green": (50, 140, 60)}
FIGURES = ("stripes", "discs")
PAINTERS = {"red": "Master of the Reds", "blue": "Master of the Blues", "green": "Master of the Greens"}


def drawn(colour, figure, seed, size=(128, 96)):
    """A picture in shades of one colour, with upright stripes or scattered discs. Every seed gives another."""
    rng = np.random.default_rng([seed, list(COLOURS).index(colour), FIGURES.index(figure)])
    ground = np.array(COLOURS[colour]) + rng.integers(-18, 19, 3)
    image = Image.new("RGB", size, tuple(ground))
    pen, light = ImageDraw.Draw(image), tuple((ground + 255) // 2)
    if figure == "stripes":
        step = int(rng.integers(12, 20))
        for left in range(-int(rng.integers(step)), size[0], step):
            pen.rectangle((left, 0, left + step // 2, size[1]), fill=light)
    else:
        for x, y, radius in rng.uniform((0, 0, 7), (*size, 13), (12, 3)):
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), fill=light)
    return Image.fromarray((np.asarray(image) + rng.normal(0, 4, (size[1], size[0], 3))).clip(0, 255).astype(np.uint8))


def draw_folder(folder, seeds=range(10)):
    """Files such as red-discs-3.png, and a catalogue.csv: file, title, artist, date, colour, figure."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "catalogue.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["file", "title", "artist", "date", "colour", "figure"])
        for colour, figure, seed in product(COLOURS, FIGURES, seeds):
            name = f"{colour}-{figure}-{seed}.png"
            drawn(colour, figure, seed).save(folder / name)
            table.writerow([name, f"Study {seed} with {figure}", PAINTERS[colour], 1600 + 10 * seed, colour, figure])
    return folder


def named(images, part):
    """Those whose file name holds `part`, such as "red" or "discs"."""
    return [image for image in images if part in image.path.name]


def names(images):
    return {image.path.name for image in images}
