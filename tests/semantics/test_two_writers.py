"""Another program writes between the moment when something is read and the moment when it is saved."""

from ladeca.semantics import arrangement
from ladeca.semantics.fields import keep_field, user_fields
from ladeca.words.merging import merged_choice
from ladeca_indexes import Index
from ladeca_indexes.state import REJECTED


def test_a_choice_keeps_what_either_side_added_or_removed():
    assert merged_choice(shown="abc", chosen="abd", now="bce") == ["b", "d", "e"]


def test_a_field_keeps_a_word_that_was_added_meanwhile(words):
    keep_field(words, "kinds", ["red"])
    keep_field(words, "kinds", ["red", "blue"], replacing="kinds", shown=["red"])

    keep_field(words, "sorts", ["red", "discs"], replacing="kinds", shown=["red"])

    assert user_fields(words) == {"sorts": ("red", "discs", "blue")}


def test_laying_out_a_new_word_does_not_take_back_a_move(words, taught, monkeypatch):
    arrangement.keep_places(words, {"red": (0, 0), "blue": (0, 1), "discs": (0, 2)})
    words.add(taught("green"))
    moved = {"red": (5, 5), "blue": (0, 1), "discs": (0, 2)}

    def meanwhile(*_):
        arrangement.keep_places(words, moved)
        return 1, 1

    monkeypatch.setattr(arrangement, "_best_free_place", meanwhile)
    arrangement.arrangement(words)

    assert arrangement.places_by_user(words) == moved


def test_a_guess_does_not_overrule_a_verdict_that_was_given_while_it_was_worked_out(art):
    index = Index(art)
    uri = index.add_term("dots").uri
    before = index.state()
    index.judge(uri, no=[art.images[0]])

    with index.journal.step("Guessed"):
        index.guess(before, uri, before.mask([[0, 1]]), "discs")

    assert index.pictures(uri) == [art.images[1]]
    assert index.state().marked([uri], REJECTED).nonzero()[0].tolist() == [0]
