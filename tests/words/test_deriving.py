from itertools import pairwise

import numpy as np
import pytest

import ladeca
from drawn_collections import draw_folder, named, names
from ladeca import LadecaError, Vocabulary
from ladeca.words import citing
from ladeca.words.deriving import as_simple, crossfade, from_field, from_set


def catalogued(art, tmp_path, cell):
    """Give the collection a field `tags`, with `cell(image)` in it."""
    lines = [f'{image.path.name},"{cell(image)}"' for image in art.images]
    (tmp_path / "tags.csv").write_text("\n".join(["file,tags", *lines]))
    art.add(catalogue=tmp_path / "tags.csv")


def test_a_word_from_a_set_has_exactly_those_pictures(art):
    chosen = art.images[3:50:7]

    assert set(from_set(art, "chosen", chosen).members(art)) == set(chosen)


def test_words_from_a_field_are_exact_where_it_is_filled_and_predict_the_rest(art, tmp_path):
    def cell(image):
        colour, figure, seed = image.path.stem.split("-")
        return "" if seed > "6" else "blue" if image.path.stem == "red-discs-0" else f"{colour}; {figure}"

    catalogued(art, tmp_path, cell)
    words = Vocabulary(art)

    assert set(from_field(words, "tags")) == {"red", "green", "blue", "discs", "stripes"}
    assert names(words.evaluate("blue")) == names(named(art.images, "blue")) | {"red-discs-0.png"}
    assert citing.counts(words, "blue") == (0, 15, 6, 0)
    with pytest.raises(LadecaError, match="must not read the catalogue"):
        words["blue"].correct(art, groups=["metadata"])


def test_a_word_from_a_field_follows_its_catalogue_and_no_other(art, new_collection, tmp_path):
    catalogued(art, tmp_path, lambda image: image.path.name.split("-")[0])
    words, other = Vocabulary(art), new_collection()
    from_field(words, "tags")
    other.add(draw_folder(tmp_path / "other", [50]))
    catalogued(other, tmp_path, lambda image: "rød")

    assert names(words["red"].members(other)) == names(named(other.images, "red"))
    assert names(words["red"].correct(other).members(other)) == names(named(other.images, "red"))
    catalogued(art, tmp_path, lambda image: "red" if "discs" in image.path.name else "green")
    assert names(words.evaluate("red")) == names(named(art.images, "discs"))


def test_words_from_a_field_overwrite_nothing_and_keep_corrections(art, words):
    mine = words["red"].positives
    assert "red (colour)" in from_field(words, "colour")
    words.update_word("green", lambda word: word.correct(art, ["red-discs-0.png"]))

    assert sorted(from_field(words, "colour")) == ["blue (colour)", "green", "red (colour)"]
    assert (words["red"].positives, words.count("green")) == (mine, 21)


def test_a_converted_compound_finds_the_same_and_passes_no_guess_off_as_a_judgement(art, words):
    compound = words.compound("red & discs", "cherries")

    simple = as_simple(art, compound)

    assert set(simple.members(art)) == set(compound.members(art))
    assert set(simple.positives) == set(words["red"].positives) & set(words["discs"].positives)
    assert set(simple.negatives) == {*words["red"].negatives, *words["discs"].negatives}
    assert len(simple.correct(art, negatives=["red-discs-9.png"]).members(art)) == 9


def test_widening_only_adds_pictures_and_outlasts_corrections(art):
    word = ladeca.form(art, "muddled", art.images[0:40:4], art.images[1:40:4])
    members = [set(word.deviate(widen=widen).members(art)) for widen in np.linspace(-1, 1, 21)]

    assert all(narrow <= wide for narrow, wide in pairwise(members))
    assert len(members[0]) < len(members[10]) < len(members[-1])
    assert word.deviate(widen=0.4).correct(art, art.images[-1:]).deviation.widen == 0.4


def test_a_functions_weight_scales_its_contribution(art, taught):
    def amounts(word):
        return {part.function: part.amount for part in word.explain(art, "red-discs-1.png").contributions}

    word = taught("red")
    before, after = amounts(word), amounts(word.deviate(weights={"colours": 3, "structure": 0}))

    assert after["colours"] == pytest.approx(3 * before["colours"], rel=1e-3)
    assert not any(amount for name, amount in after.items() if ladeca.functions()[name].group == "structure")
    with pytest.raises(LadecaError, match="Did you mean “colours”"):
        word.deviate(weights={"colors": 2})


def test_a_crossfade_runs_from_one_word_to_the_other_and_never_through_nothing(art, words):
    fades = [crossfade(words["red"], words["blue"], amount).members(art) for amount in (0, 0.5, 1)]

    assert (fades[0], len(fades[1]), fades[2]) == (words.evaluate("red"), 20, words.evaluate("blue"))
    assert not named(fades[1], "green")


def test_counts_keep_confirmed_predicted_and_unsure_apart(art, words):
    red = [image for image in named(art.images, "red") if image.id not in words["red"].positives]

    words.update_word("red", lambda word: word.correct(art, red[:5], unsure=red[5:7]).with_note(red[5], "Retouched?"))

    assert citing.counts(words, "red") == (9, 0, 9, 2)
    assert words["red"].notes == {red[5].id: "Retouched?"}


def test_an_edition_outlasts_changes_to_the_word_and_its_parts(art, words):
    words.add(words.compound("red & discs", "cherries"))
    members = words.evaluate("cherries").ids
    citing.freeze(words, "cherries", "For the catalogue")
    words["red"] = words["blue"]
    words.rename("cherries", "berries")

    (edition,) = citing.editions(words, "berries")

    assert list(edition.members) == edition.word.members(art).ids == members
    assert edition.citation.startswith("“cherries”, edition 1 of 2")
    assert sum(edition.counts) == 10
