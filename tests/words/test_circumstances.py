"""A word's kept scores follow its functions: their coming and going, their versions, and the thesauri they read."""

from dataclasses import replace

import pytest

import ladeca
from drawn_collections import named
from ladeca.comparison import registry
from ladeca.descriptors.descriptor import Descriptor

pytestmark = pytest.mark.usefixtures("own_functions")

RED = Descriptor("says_red", lambda record: [record.values("colour") == ["red"]], source="record", linear=True)


def install(descriptor):
    @ladeca.comparison_function(descriptor, group="metadata")
    def catalogued_red(one, others):
        return 1 - 2 * abs(others - one)[:, 0]


def teach(art):
    """A word that goes by that function alone."""
    words, deaf = ladeca.Vocabulary(art), {name: 0 for name in ladeca.functions() if name != "catalogued_red"}
    word = ladeca.form(art, "red", named(art.images, "red")[::3], named(art.images, "blue")[::3], groups=["metadata"])
    words.add(word.deviate(weights=deaf))
    return words


def as_defined(words):
    """By a program that has just started, and reads nothing that is kept."""
    with ladeca.open(words.art.path) as art:
        return ladeca.Vocabulary(art)["red"].learned_scores_in(art.snapshot())


def unjudged_scores(words):
    """As they are kept, and as they are defined."""
    words.count("red")
    free = words["red"].lesson.verdicts(words.art.snapshot()) == 0
    return words["red"].scores(words.art)[free], as_defined(words)[free]


def test_a_word_owes_nothing_to_an_installation_like_its_own(studied_art):
    red, blue = (named(studied_art.images, colour)[::3] for colour in ("red", "blue"))
    assert ladeca.form(studied_art, "red", red, blue, groups=registry.GROUPS).learned.circumstances == []
    assert studied_art.snapshot() is studied_art.snapshot()


def test_a_new_version_of_a_function(art):
    install(RED)
    words = teach(art)
    before, _ = unjudged_scores(words)
    install(replace(RED, version=2))

    kept, defined = unjudged_scores(words)
    assert kept == pytest.approx(defined)
    assert len(set(before)) > len(set(kept)) == 1  # nothing tells the pictures apart any more


def test_a_function_that_is_registered_after_the_word_was_scored(art, monkeypatch):
    without = dict(ladeca.functions())
    install(RED)
    before, _ = unjudged_scores(teach(art))
    monkeypatch.setattr(registry, "_registered", without)
    art.database.write("DELETE FROM scores")
    art.database.write("DELETE FROM members")

    with ladeca.open(art.path) as later:
        words = ladeca.Vocabulary(later)
        assert len(set(unjudged_scores(words)[0])) == 1
        install(RED)
        assert unjudged_scores(words)[0] == pytest.approx(before)


def test_a_change_to_what_a_descriptor_reads_besides_the_record(art):
    meant = ["red"]
    install(replace(RED, compute=lambda record: [record.values("colour") == meant], stamp=lambda: meant[0]))
    words = teach(art)
    before, _ = unjudged_scores(words)
    meant[0] = "green"

    kept, defined = unjudged_scores(words)
    assert kept == pytest.approx(defined)
    assert kept != pytest.approx(before)
