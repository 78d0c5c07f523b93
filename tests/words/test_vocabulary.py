import numpy as np
import pytest

import ladeca
from drawn_collections import drawn, named, names
from ladeca import LadecaError, Vocabulary


def test_every_step_is_saved_and_can_be_undone_and_redone(art, words):
    first = words["red"].scores(art)
    second = words.update_word("red", lambda word: word.correct(art, ["green-discs-3.png"])).scores(art)
    assert [step.summary for step in words.history("red")] == ["Formed from 4 examples", "1 picture added"]

    with ladeca.open(art.path) as again:
        assert np.array_equal(Vocabulary(again).undo("red").scores(again), first)
    assert [step.current for step in words.history("red")] == [True, False]
    with pytest.raises(LadecaError, match="nothing to undo"):
        words.undo("red")
    assert np.array_equal(words.redo("red").scores(art), second)


def test_a_step_stores_only_what_is_new(art, words):
    before = art.database.value("SELECT count(*) FROM blobs")

    words.update_word("red", lambda word: word.correct(art, ["red-discs-3.png"]))

    # An outline and a classifier. The picture is in the basis set, which is there already.
    assert art.database.value("SELECT count(*) FROM blobs") == before + 2


def test_a_change_is_made_again_if_someone_else_saved_meanwhile(art, words):
    rivals = [lambda: words.update_word("red", lambda word: word.correct(art, ["red-discs-3.png"]))]

    def change(word):
        while rivals:
            rivals.pop()()
        return word.correct(art, ["red-discs-4.png"])

    assert {"red-discs-3.png", "red-discs-4.png"} <= names(art.select(words.update_word("red", change).positives))


def test_names_are_kept_apart_and_near_misses_are_offered(words):
    with pytest.raises(LadecaError, match="already"):
        words.add(words["red"])
    with pytest.raises(LadecaError, match="already"):
        words.rename("red", "blue")
    with pytest.raises(KeyError, match="Did you mean “discs”"):
        words["disks"]
    words["cafe\u0301  table"] = words["red"]

    assert words["café table"].name == "café table"
    assert words.get("absent") is None


def test_a_deleted_word_comes_back_with_its_history_even_if_its_name_was_taken(art, words):
    words.update_word("red", lambda word: word.correct(art, ["red-discs-3.png"]))
    del words["red"]
    assert (list(words), words.deleted()) == (["blue", "discs"], ["red"])
    words["red"] = words["blue"]

    assert words.restore("red") == "red 2"
    assert len(words.history("red 2")) == 2


def test_cached_members_follow_the_word_and_the_collection(art, words, tmp_path):
    assert words.count("red") == 20
    words.update_word("red", lambda word: word.deviate(widen=0.01).correct(art, negatives=["red-discs-3.png"]))
    assert np.array_equal(words.membership("red"), words["red"].scores(art) >= 0)
    assert words.closest("red") == words["red"].closest(art) == [*words.evaluate("red"), *words.evaluate("~red")[::-1]]
    words.undo("red")
    drawn("red", "discs", 99).save(tmp_path / "new.png")
    art.add(tmp_path / "new.png")

    assert words.count("red") == 21


def test_function_weights_sum_to_one(words):
    assert sum(words.function_weights().values()) == pytest.approx(1)


def test_an_expression_gives_its_pictures_best_first(art, words):
    found = words.evaluate("(red | blue) & ~discs")
    red, blue, discs = (words[name].scores(art) for name in ("red", "blue", "discs"))

    assert names(found) == names(named(art.images, "red-stripes") + named(art.images, "blue-stripes"))
    assert np.all(np.diff(np.minimum(np.maximum(red, blue), -discs)[found.positions]) <= 0)
    assert words.count("(red | blue) & ~discs") == 20


def test_a_typo_gets_its_position_and_the_nearest_name(words):
    with pytest.raises(LadecaError, match=r"no word “disks”\. Did you mean “discs”\? See character 8"):
        words.evaluate("red & ~disks")


def test_a_name_with_signs_in_it_serves_alone_or_in_quotes(words):
    words['nude (nu) & "co"'] = words["red"]

    assert words.count('nude (nu) & "co"') == words.count(r'"nude (nu) & \"co\"" & red') == 20


def test_a_compound_follows_its_parts_through_changes_and_renaming(art, words):
    words.add(words.compound("red & discs", "cherries"))
    words.add(words.compound("cherries | blue", "outer"))
    words.rename("red", "warm colours")
    words["discs"] = words["warm colours"]

    assert words["cherries"].expression == '"warm colours" & discs'
    assert words.count("outer") == 40


def test_a_part_cannot_be_deleted_and_a_cycle_is_refused(words):
    words.add(words.compound("red & discs", "cherries"))

    with pytest.raises(LadecaError, match="part of “cherries”"):
        del words["red"]
    with pytest.raises(LadecaError, match="part of itself"):
        words["red"] = words.compound("~cherries")
    assert isinstance(words["red"], ladeca.Word)


def test_undoing_cannot_bring_back_a_compound_whose_part_is_gone(words):
    words["mix"] = words.compound("red & discs")
    words["mix"] = words.compound("blue")
    del words["red"]

    with pytest.raises(LadecaError, match="Restore it first"):
        words.undo("mix")
    assert words["mix"].expression == "blue"
