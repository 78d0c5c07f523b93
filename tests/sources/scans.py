"""Drawing scans: a picture on a ground, with rulers and colour bars."""

import numpy as np
from PIL import Image, ImageDraw

PATCHES = ["#1b2a80", "#00a0dc", "#009640", "#ffe600", "#e11e28", "#e1007d", "#ffffff", "#3c2d28", "#141414"]


def painting(width=600, height=480, seed=0):
    """Blotches of colour at two scales, in middle tones."""
    random = np.random.default_rng(seed)
    coarse, fine = (
        Image.fromarray(random.integers(50, 200, (cells, cells, 3), np.uint8)).resize((width, height), Image.BICUBIC)
        for cells in (5, 40)
    )
    return Image.blend(coarse, fine, 0.4)


def colour_bar(length, thickness):
    bar = Image.new("RGB", (length, thickness))
    for number, colour in enumerate(PATCHES):
        bar.paste(colour, (number * length // len(PATCHES), 0, length, thickness))
    return bar


def ruler(length, thickness, centimetre=40):
    bar = Image.new("RGB", (length, thickness), "#e8dca8")
    draw = ImageDraw.Draw(bar)
    for tick in range(10 * length // centimetre):
        x = tick * centimetre / 10
        whole = tick % 10 == 0
        draw.line([(x, 0), (x, thickness * (0.55 if whole else 0.25))], "black", 3 if whole else 1)
        if whole:
            draw.text((x, thickness * 0.6), str(tick // 10), "black")
    return bar


def scan(picture, ground, margins=(60, 50, 70, 90), *, bar=None, gap=0, grain=0.0, degrees=0.0):
    """The picture with margins left, top, right and bottom, and a bar below it. Returns it with the picture's box."""
    left, top, right, bottom = margins
    size = left + picture.width + right, top + picture.height + bottom
    layer = Image.new("RGBA", size)
    layer.paste(picture, (left, top))
    if bar:
        layer.paste(bar, (left + (picture.width - bar.width) // 2, top + picture.height + gap))
    noise = np.random.default_rng(1).normal(0, grain, (size[1] // 3, size[0] // 3)).astype(np.float32)
    texture = np.asarray(Image.fromarray(noise).resize(size, Image.BICUBIC))[..., np.newaxis]
    whole = Image.fromarray((np.array(ground) + texture).clip(0, 255).astype(np.uint8))
    layer = layer.rotate(degrees, Image.BICUBIC)
    whole.paste(layer, mask=layer)
    return whole, (left / size[0], top / size[1], 1 - right / size[0], 1 - bottom / size[1])


def small(image):
    """At the size that `find_crop` is given."""
    scale = min(1, 320 / (image.width * image.height) ** 0.5)
    return np.asarray(image.resize((round(image.width * scale), round(image.height * scale)), Image.BICUBIC))
