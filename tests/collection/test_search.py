import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import ladeca
from drawn_collections import drawn, named, names


def test_text_fields_and_years_narrow_each_other(art):
    found = ladeca.search(art, "discs", where={"colour": ["red", "blue"]}, years=(1605, 1620))

    assert names(found) == {f"{colour}-discs-{seed}.png" for colour in ("red", "blue") for seed in (1, 2)}
    assert art.field_values("colour", found) == [("blue", 2), ("red", 2)]
    assert art.year_span() == (1600, 1690)
    assert set(art.fields()) == {"title", "artist", "date", "colour", "figure"}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("kobke", "0"),
        ("KØBKE sea", "0"),
        ("sea", "0"),
        ("seate", "1"),
        ("velazquez", "1"),
        ("浪", "2"),
        ('"grey seas"', "0"),
    ],
)
def test_text_is_found_however_it_is_typed(new_collection, tmp_path, typed, expected):
    for seed in range(3):
        drawn("red", "discs", seed).save(tmp_path / f"{seed}.png")
    rows = "file,title,artist\n0,Grey seas,Købke\n1,Seated man,Velázquez\n2,神奈川沖浪裏,Hokusai\n"
    (tmp_path / "c.csv").write_text(rows, "utf-8")
    art = new_collection()
    art.add(tmp_path, catalogue=tmp_path / "c.csv")

    assert names(ladeca.search(art, typed)) == {f"{expected}.png"}


@settings(suppress_health_check=list(HealthCheck), max_examples=60)
@given(st.text("\"'*^:()-+ \0\\%_;NEARORT", min_size=1))
def test_no_text_acts_as_an_operator(art, text):
    assert len(ladeca.search(art, f"{text} zzz")) == 0


def test_more_like_this_puts_the_picture_first_and_its_kind_next(art):
    found = ladeca.search(art, like="blue-stripes-3.png")

    assert found[0].path.name == "blue-stripes-3.png"
    assert len(named(found[:6], "blue-stripes")) == 6


def test_an_unknown_field_gets_the_nearest_name(art):
    with pytest.raises(ladeca.LadecaError, match="Did you mean “colour”"):
        ladeca.search(art, where={"color": "red"})


def test_a_phrase_without_the_model_says_what_is_missing(art):
    with pytest.raises(ladeca.LadecaError, match="needs the SigLIP model"):
        ladeca.search(art, phrase="stripes")


def test_images_are_picked_as_an_array_s_entries_are(art):
    images = list(art.images)

    assert art.images[np.arange(len(art)) < 2] == images[:2]
    assert art.images[np.array([3, 1])] == art.images[[3, 1]] == [images[3], images[1]]
    assert art.images[np.int64(2)] == images[2]
