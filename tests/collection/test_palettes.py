"""A picture's named palette."""

import pytest
from PIL import Image

import ladeca


@pytest.fixture
def flag(new_collection, tmp_path):
    """A collection of one picture, whose left quarter is black and whose rest is vivid blue."""
    image = Image.new("RGB", (320, 160), (0, 0, 230))
    image.paste((0, 0, 0), (0, 0, 80, 160))
    image.save(tmp_path / "flag.png")
    art = new_collection()
    art.add(tmp_path / "flag.png", network=False)
    art.set_crop("flag.png", (0, 0, 1, 1))
    return art


def test_the_palette_gives_each_name_its_share(flag):
    first, second, *_ = ladeca.named_palette(flag, "flag.png")

    assert (first.name, second.name) == ("blue", "black")
    assert (first.share, second.share) == pytest.approx((0.75, 0.25), abs=0.01)
    assert first.rgb == pytest.approx((0, 0, 230), abs=3)


def test_what_is_cropped_away_is_not_in_the_palette(flag):
    flag.set_crop("flag.png", (0.5, 0, 1, 1))

    assert [(swatch.name, swatch.share) for swatch in ladeca.named_palette(flag, "flag.png")] == [("blue", 1)]


@pytest.mark.parametrize("name", ["black", "darkness"])
def test_a_mask_shows_where_a_colour_or_a_trait_lies(flag, name):
    mask = ladeca.colour_mask(flag, "flag.png", name)

    assert mask[:, :24].all()
    assert not mask[:, 26:].any()
