import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from ladeca.geometry import WHOLE
from ladeca.sources.margins import find_crop
from sources.scans import PATCHES, colour_bar, painting, small

WIDTH, HEIGHT, FRAME = 600, 480, 60
GREYS = [(tone,) * 3 for tone in (240, 200, 160, 120, 85, 50)]


def card(rows, size, line=0):
    image = Image.new("RGB", (len(rows[0]) * size + line, len(rows) * size + line), "#141414")
    for y, row in enumerate(rows):
        for x, colour in enumerate(row):
            image.paste(colour, (x * size + line, y * size + line, (x + 1) * size, (y + 1) * size))
    return image


def brown_painting():
    return Image.blend(painting(WIDTH, HEIGHT), Image.new("RGB", (WIDTH, HEIGHT), "#785028"), 0.5)


def framed():
    """In a gilded frame of several mouldings that fills the scan."""
    image = Image.new("RGB", (WIDTH + 2 * FRAME, HEIGHT + 2 * FRAME))
    for inset, gold in (0, "#8c6a2a"), (3, "#d2a850"), (20, "#6e5020"), (40, "#e0bc68"):
        image.paste(gold, (inset, inset, image.width - inset, image.height - inset))
    image = Image.composite(
        image, Image.new("RGB", image.size), Image.linear_gradient("L").resize(image.size).point(lambda v: 130 + v // 2)
    )
    image.paste(brown_painting(), (FRAME, FRAME))
    return image


BARS = {
    "small card": card([PATCHES[:6], GREYS], 12, 2),
    "short strip": colour_bar(110, 14),
    "grey scale": card([[(tone,) * 3 for tone in range(20, 250, 20)]], 16),
    "grey patches between dark lines": card([GREYS], 36, 8),
}


@pytest.mark.parametrize("name", BARS)
@pytest.mark.parametrize("quarters", range(4))
def test_a_bar_on_a_frame_is_cut_off_and_the_picture_is_kept(name, quarters):
    image, bar = framed(), BARS[name]
    image.paste(bar, (150, 8))
    crop = find_crop(np.rot90(small(image), quarters).copy())
    cuts = np.roll([crop.top, 1 - crop.right, 1 - crop.bottom, crop.left], quarters)
    # A card's dark rim, 8 wide at most, may stay.
    assert bar.height / image.height <= cuts[0] <= FRAME / image.height + 0.015
    assert cuts[1:].max() <= FRAME / image.height + 0.015


def test_a_frame_alone_is_no_bar():
    assert find_crop(small(framed())) is None


def test_a_card_in_a_corner_costs_only_the_thinner_strip():
    image = framed()
    image.paste(BARS["small card"], (4, 4))  # 74 wide and 26 high
    left, top, right, bottom = find_crop(small(image))
    assert (left, right, bottom) == (0, 1, 1)
    assert top >= 30 / image.height


def test_a_chart_is_cut_off_where_the_picture_shows_no_edge():
    image = brown_painting()
    image.paste(BARS["small card"], (250, 10))
    assert find_crop(small(image)) == pytest.approx((0, 36 / HEIGHT, 1, 1), abs=0.02)


@pytest.mark.parametrize(("with_card", "bottom"), [(True, 440 / HEIGHT), (False, 1)])
def test_a_plain_grey_strip_is_the_studio_only_in_a_scan_with_a_bar(with_card, bottom):
    image = brown_painting()
    image.paste("#202020", (0, 440, WIDTH, HEIGHT))
    image.paste("#c8c8c8", (100, 455, 500, 470))
    if with_card:
        image.paste(BARS["small card"], (250, 10))
    assert (find_crop(small(image)) or WHOLE).bottom == pytest.approx(bottom, abs=0.015)


def test_a_painting_of_coloured_squares_is_no_chart():
    colours = np.random.default_rng(0).choice(PATCHES, (HEIGHT // 12, WIDTH // 12))
    assert find_crop(small(card(colours.tolist(), 12))) is None


def test_grey_stripes_across_a_whole_work_are_no_grey_scale():
    assert find_crop(small(card([GREYS], 100).resize((WIDTH, HEIGHT)))) is None


def test_a_painted_shadow_is_no_grey_scale():
    image = brown_painting()
    shadow = Image.linear_gradient("L").rotate(90).resize((300, 70))
    image.paste(shadow, (150, 0), Image.linear_gradient("L").rotate(180).resize(shadow.size).point(lambda v: 2 * v))
    assert find_crop(small(image)) is None


def test_the_crop_does_not_depend_on_where_the_pixels_lie_in_memory():
    image = framed()
    image.paste(BARS["grey scale"], (150, 8))
    rgb = small(image)
    crops = set()
    for offset in range(0, 64, 7):
        moved = np.empty(rgb.size + offset, np.uint8)[offset:].reshape(rgb.shape)
        moved[:] = rgb
        crops.add(find_crop(moved))
    assert len(crops) == 1
    assert None not in crops


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(40, 400), st.integers(40, 400), st.sampled_from(list(BARS)), st.floats(0, 1), st.floats(0, 0.25))
def test_a_bar_anywhere_in_a_scan_of_any_shape_gives_a_proper_box_or_none(width, height, name, x, y):
    image = brown_painting().resize((width, height))
    image.paste(BARS[name], (int(x * width), int(y * height)))
    left, top, right, bottom = find_crop(np.asarray(image)) or (0, 0, 1, 1)
    assert 0 <= left < right <= 1
    assert 0 <= top < bottom <= 1
