"""Cropping, as far as it can be measured without labels.

Real paintings are laid on grounds and in frames beside drawn bars, so that the right crop is known. The same paintings,
left plain, show how often a crop is found where few are wanted: some of them do have a border of their own.
"""

import io
import time

import cv2
import numpy as np
from PIL import Image, ImageDraw

import harness
from ladeca.descriptors.describing import THUMBNAIL_AREA, reduced
from ladeca.geometry import WHOLE, Box
from ladeca.sources.decoding import read_page
from ladeca.sources.margins import find_crop

SIDE = 600
GROUNDS = (250, 250, 250), (10, 10, 10), (45, 46, 50), (128, 128, 128), (235, 226, 205)
HUES = ["#1b2a80", "#00a0dc", "#009640", "#ffe600", "#e11e28", "#e1007d"]
EARTHS = ["#735244", "#c29682", "#627a9d", "#576c43", "#8580b1", "#d67e2c"]
SLACK = 0.035
"""How far, as a share of the scan, a side of the crop may lie from the picture's."""


def greys(count):
    return [(tone,) * 3 for tone in np.linspace(240, 25, count, dtype=int).tolist()]


def patches(rows, width, height, line=0):
    card = Image.new("RGB", (len(rows[0]) * width + line, len(rows) * height + line), "#181818")
    for y, row in enumerate(rows):
        for x, colour in enumerate(row):
            card.paste(colour, (x * width + line, y * height + line, (x + 1) * width, (y + 1) * height))
    return card


def ruler(size):
    bar = Image.new("RGB", (round(SIDE * (0.5 + size / 2)), 30), "#e8dca8")
    for tick, x in enumerate(range(0, bar.width, 4)):
        bar.paste("black", (x, 0, x + 1, 8) if tick % 10 else (x, 0, x + 3, 17))
    return bar


# Each draws a bar of a size from 0 to 1.
BARS = {
    "colour strip": lambda size: patches([[*HUES, "white", "#3c2d28", "black"]], round(12 + 45 * size), 24),
    "colour card": lambda size: patches([EARTHS, HUES, greys(6)], round(8 + 12 * size), round(8 + 12 * size), 2),
    "grey scale": lambda size: patches([greys(12)], round(8 + 30 * size), 24),
    "ruler": ruler,
}


def staged(picture, bar, setting, random):
    """A scan with the bar at any side. Returns it, the picture's box and the bar's."""
    bar = bar.rotate(180 * random.integers(2))
    room = bar.height + 24
    left, top, right = random.integers(20, 60, 3).tolist()
    scan = Image.new("RGB", (left + SIDE + right, top + SIDE + room), GROUNDS[random.integers(len(GROUNDS))])
    draw = ImageDraw.Draw(scan)
    if setting == "among clutter":
        for _ in range(12):
            x, y = random.integers(-60, scan.width), random.choice([0, top + SIDE]) + random.integers(-30, 40)
            draw.rectangle((x, y, x + random.integers(20, 200), y + 25), (int(random.integers(20, 160)),) * 3)
    elif setting == "on a frame":
        for reach in range(max(room, 60), 0, -6):
            gold = tuple((np.array([200, 155, 70]) * random.uniform(0.35, 1)).astype(int).tolist())
            draw.rectangle((left - reach, top - reach, left + SIDE + reach, top + SIDE + reach), gold)
    x, y = left + int(random.integers(SIDE - bar.width + 1)), top + SIDE + int(random.integers(16))
    scan.paste(picture.resize((SIDE, SIDE)), (left, top))
    scan.paste(bar, (x, y))
    places = Image.new("L", scan.size)
    places.paste(1, (left, top, left + SIDE, top + SIDE))
    places.paste(2, (x, y, x + bar.width, y + bar.height))
    quarters, skew = 90 * random.integers(4), random.choice([0, random.uniform(-1.5, 1.5)])
    scan, places = (image.rotate(quarters, expand=True) for image in (scan, places))
    scan = scan.rotate(skew, Image.BICUBIC, fillcolor=scan.getpixel((0, 0)))
    places = np.asarray(places.rotate(skew))
    boxes = (Box(*np.divide(Image.fromarray(places == n).getbbox(), scan.size * 2)) for n in (1, 2))
    return photographed(scan, random), *boxes


def photographed(scan, random):
    """With some underexposure, a colour cast, grain and JPEG's losses."""
    pixels = np.asarray(reduced(scan, THUMBNAIL_AREA)) * random.uniform(0.7, 1) * random.uniform(0.96, 1.04, 3)
    file = io.BytesIO()
    Image.fromarray(random.normal(pixels, 1.5).clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=85)
    return np.asarray(Image.open(file))


def share_within(box, crop):
    across = min(box.right, crop.right) - max(box.left, crop.left)
    down = min(box.bottom, crop.bottom) - max(box.top, crop.top)
    return max(across, 0) * max(down, 0) / ((box.right - box.left) * (box.bottom - box.top))


def pictures(folder, count, random):
    files = sorted(path for path in (folder / "images").rglob("*") if path.is_file())
    chosen = random.permutation(len(files))[:count]
    return [reduced(read_page(files[n], 0, area=THUMBNAIL_AREA).image, THUMBNAIL_AREA) for n in chosen]


def measure_staged(paintings, random):
    for setting in ("on an even ground", "among clutter", "on a frame"):
        exact = cut = 0
        for name, bar in BARS.items():
            left_out = 0
            for painting in paintings:
                scan, picture, place = staged(painting, bar(random.random()), setting, random)
                crop = find_crop(scan) or WHOLE
                left_out += share_within(place, crop) < 0.1
                exact += np.abs(np.subtract(crop, picture)).max() < SLACK
                cut += (np.subtract(crop, picture) * (1, 1, -1, -1)).max() > SLACK
            harness.figure(f"{setting}: {name} left out", f"{left_out / len(paintings):.0%}")
        scans = len(BARS) * len(paintings)
        harness.figure(f"{setting}: all four sides of the picture found", f"{exact / scans:.0%}")
        harness.figure(f"{setting}: picture cut into", f"{cut / scans:.1%}")


def measure_plain(name, images):
    scans = [np.asarray(image) for image in images]
    start = time.process_time()
    crops = [crop for scan in scans if (crop := find_crop(scan))]
    milliseconds = 1000 * (time.process_time() - start) / len(scans)
    harness.figure(f"{name}: cropped, of {len(scans)}", f"{len(crops) / len(scans):.1%}")
    harness.figure(f"{name}: time for a picture", f"{milliseconds:.1f} ms", "under 2 ms", milliseconds < 2)


def main():
    arguments = harness.parser(__doc__)
    arguments.add_argument("--seed", type=int, default=0)
    options = arguments.parse_args()
    cv2.setNumThreads(1)
    random = np.random.default_rng(options.seed)
    measure_staged(pictures(options.data / "paintings", 100, random), random)
    for name in ("paintings", "abstract-emotions", "smk"):
        measure_plain(name, pictures(options.data / name, 2000, random))
    harness.finish()


if __name__ == "__main__":
    main()
