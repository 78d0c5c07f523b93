import csv

import numpy as np
import pytest

import ladeca
from drawn_collections import named
from ladeca import Classes, LadecaError


@pytest.fixture
def labelled(art, scans, tmp_path):
    """Gives the first pictures those cells, and returns each of their classes with the notes."""

    def label(classes, **columns):
        with (tmp_path / "more.csv").open("w", newline="", encoding="utf-8") as file:
            rows = zip((image.path for image in art.images), *columns.values(), strict=False)
            csv.writer(file).writerows([["file", *columns], *rows])
        art.add(catalogue=tmp_path / "more.csv", network=False)
        names, targets, notes, *_ = classes.labelled(art)
        count = len(next(iter(columns.values())))
        assert (targets[count:] == -1).all()
        return [names[target] if target >= 0 else None for target in targets[:count]], " ".join(notes)

    return label


def test_a_picture_in_two_classes_and_a_small_class_are_left_out(labelled):
    cells = ["Herat"] * 5 + ["Qajar"] * 6 + ["Herat; Qajar", "Shiraz", ""]
    found, notes = labelled(Classes("school"), school=cells)

    assert found == ["Herat"] * 5 + ["Qajar"] * 6 + [None] * 3
    assert "1 picture with several" in notes
    assert "fewer than 5 pictures: “Shiraz”" in notes


def test_classes_that_are_spelled_nearly_alike_are_pointed_out(labelled):
    _, notes = labelled(Classes("style"), style=["Ukiyo-e", "ukiyo e", "Rococo", "-1", "1"] * 5)

    assert notes.count("count as different classes") == 1
    assert "“Ukiyo-e” and “ukiyo e”" in notes


def test_a_second_value_counts_only_if_it_is_a_chosen_class(labelled):
    cells = ["Herat; Shiraz"] * 5 + ["Qajar"] * 5 + ["Shiraz"] * 5
    found, _ = labelled(Classes("school", only=["Qajar", "Herat"]), school=cells)

    assert found == ["Herat"] * 5 + ["Qajar"] * 5 + [None] * 5


@pytest.mark.parametrize(
    ("classes", "message"),
    [
        (Classes("school", only=["Herat", "Shiraz"]), "Too few pictures: “Shiraz” has 2.*at least 5"),
        (Classes("school"), "Too few pictures: “Shiraz” has 2"),
        (Classes("school", only=["Herat"]), "only the class “Herat”"),
        (Classes("school", only=["herat", "Shiraz"]), "Did you mean “Herat”"),
        (Classes("shool"), "Did you mean “school”"),
        (Classes(votes={"a": ["school"], "b": ["school"]}), "“school” cannot be read as votes: it holds “Herat”"),
    ],
)
def test_classes_that_cannot_be_learned_are_refused_with_the_cause(labelled, classes, message):
    with pytest.raises(LadecaError, match=message):
        labelled(classes, school=["Herat"] * 8 + ["Shiraz"] * 2)


def test_votes_may_have_a_decimal_comma_unless_it_could_mark_thousands(labelled):
    classes = Classes(votes={"awe": ["awe"], "joy": ["joy"]})
    found, _ = labelled(classes, awe=["0,75"] * 5 + ["0,125"] * 5, joy=["0,5"] * 10)
    assert found == ["awe"] * 5 + ["joy"] * 5
    with pytest.raises(LadecaError, match="“1,200”, whose comma may mark thousands or decimals"):
        labelled(classes, awe=["1,200"] * 10, joy=["3"] * 10)


def test_votes_are_summed_and_ties_dropped(art, labelled):
    # In the first five, fear is the single commonest vote, but awe and joy outvote it together.
    votes = {"awe": [2] * 5 + [0] * 5 + [1, 0], "joy": [2] * 5 + [""] * 5 + [2, 0], "fear": [3] * 11 + [0]}
    classes = Classes(votes={"grim": ["fear"], "glad": ["awe", "joy"]})
    found, notes = labelled(classes, **votes)

    assert found == ["glad"] * 5 + ["grim"] * 5 + [None] * 2
    assert "1 picture with tied votes" in notes
    assert classes.labelled(art).votes[[0, 5]].tolist() == [[4, 3], [0, 3]]


def test_one_word_is_told_from_all_the_rest(art):
    red = named(art.images, "red")
    word = ladeca.Vocabulary(art).add(ladeca.form(art, "red", red, [i for i in art.images if i not in red]))

    names, targets, *_ = Classes(words=["red"]).labelled(art)

    assert names == ("not red", "red")
    assert np.array_equal(targets == 1, word.scores(art) >= 0)


@pytest.mark.parametrize("given", [{}, {"field": "a", "words": ["b"]}, {"words": ["a"], "only": ["b"]}])
def test_classes_have_exactly_one_source(given):
    with pytest.raises(LadecaError):
        Classes(**given)


@pytest.mark.parametrize(
    "given", [{"field": "a", "only": "bc"}, {"words": "sea"}, {"votes": ["a", "b"]}, {"votes": {"a": "xy", "b": "z"}}]
)
def test_a_name_is_never_read_as_a_list_of_letters(given):
    with pytest.raises(LadecaError, match="Give names in lists"):
        Classes(**given)
