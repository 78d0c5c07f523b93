import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from ladeca.sources.margins import find_crop
from sources.scans import colour_bar, painting, ruler, scan, small

WHITE, GREY, BLACK, PAPER = (250, 250, 250), (40, 42, 45), (8, 8, 8), (235, 226, 205)


@pytest.mark.parametrize(("ground", "grain"), [(WHITE, 0), (BLACK, 2), (GREY, 2), (PAPER, 9)])
@pytest.mark.parametrize("degrees", [0, -2])
def test_a_picture_is_found_on_any_ground(ground, grain, degrees):
    image, box = scan(painting(), ground, grain=grain, degrees=degrees)
    assert find_crop(small(image)) == pytest.approx(box, abs=0.035)


@pytest.mark.parametrize("bar", [ruler, colour_bar])
@pytest.mark.parametrize("length", [300, 600, 660])
@pytest.mark.parametrize("gap", [0, 20])
def test_a_bar_is_left_out(bar, length, gap):
    image, box = scan(painting(), GREY, bar=bar(length, 50), gap=gap)
    assert find_crop(small(image)) == pytest.approx(box, abs=0.03)


@pytest.mark.parametrize("bar", [ruler, colour_bar])
def test_a_bar_is_left_out_where_there_is_no_ground(bar):
    image, _ = scan(painting(), WHITE, (0, 0, 0, 60), bar=bar(600, 60))
    assert find_crop(small(image.transpose(Image.ROTATE_90))) == pytest.approx((0, 0, 480 / 540, 1), abs=0.02)


@pytest.mark.parametrize("margins", [(0, 0, 200, 150), (90, 0, 90, 0)])
def test_a_picture_may_touch_the_edges_of_the_scan(margins):
    image, box = scan(painting(), WHITE, margins)
    assert find_crop(small(image)) == pytest.approx(box, abs=0.02)


def test_a_mount_on_a_bed_is_left_out_too():
    mounted, _ = scan(painting(), PAPER, (100,) * 4)
    image, _ = scan(mounted, BLACK, (100,) * 4)
    assert find_crop(small(image)) == pytest.approx((0.2, 200 / 880, 0.8, 680 / 880), abs=0.02)


def on_ground(ground, draw, blur=0):
    mask = Image.new("L", (600, 480))
    draw(ImageDraw.Draw(mask))
    return Image.composite(painting(), Image.new("RGB", mask.size, ground), mask.filter(ImageFilter.GaussianBlur(blur)))


def fields(*rectangles):
    image = Image.new("RGB", (600, 480), WHITE)
    for colour, box in rectangles:
        image.paste(colour, box)
    return image


HEAD_AND_SHOULDERS = (220, 50, 380, 260), (90, 240, 510, 800)
STROKES = (90, 400), (250, 70), (520, 330), (130, 250), (400, 420)
WORKS = {
    "painting": painting,
    "portrait": lambda: on_ground(BLACK, lambda d: [d.ellipse(box, 255) for box in HEAD_AND_SHOULDERS]),
    "flat sky": lambda: on_ground((170, 200, 235), lambda d: d.rectangle((0, 300, 600, 480), 255)),
    "drawing": lambda: on_ground(PAPER, lambda d: d.line(STROKES, 255, 5)),
    "oval": lambda: on_ground(WHITE, lambda d: d.ellipse((40, 30, 560, 450), 255)),
    "vignette": lambda: on_ground(WHITE, lambda d: d.rectangle((90, 80, 510, 400), 255), blur=20),
    "two studies": lambda: on_ground(PAPER, lambda d: [d.rectangle((x, 60, x + 230, 420), 255) for x in (40, 330)]),
    "black square": lambda: fields(("black", (120, 60, 480, 420))),
    "nested squares": lambda: fields(("gold", (60, 40, 540, 450)), ("orange", (140, 140, 460, 420))),
    "stripes": lambda: colour_bar(600, 480),
    "one colour": fields,
}  # fmt: skip


@pytest.mark.parametrize("name", WORKS)
def test_a_work_is_not_cut_up(name):
    assert find_crop(small(WORKS[name]())) is None


@pytest.mark.parametrize("shape", [(1, 1), (3, 500), (32, 3200), (48, 48)])
def test_slivers_are_left_alone(shape):
    assert find_crop(np.random.default_rng(0).integers(0, 255, (*shape, 3), np.uint8)) is None
