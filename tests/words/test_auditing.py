import numpy as np
import pytest

import ladeca
from drawn_collections import draw_folder, drawn, named
from ladeca import LadecaError, Vocabulary
from ladeca.words import auditing
from ladeca.words.slips import rechecked, slip_chances, slips


def answer_all(words, name, part):
    questions = auditing.latest(words, name).questions(words.art)
    yes = named(questions, part)
    return auditing.answer(words, name, yes, [image for image in questions if image not in yes])


def test_an_audit_asks_only_what_is_unknown_and_leaves_the_word_alone(art, words):
    word = words.update_word("red", lambda word: word.deviate(widen=1))
    asked = auditing.begin(words, "red").questions(art)
    estimate = answer_all(words, "red", "red").estimate

    assert set(asked.ids) == set(art.images.ids) - {*word.positives, *word.negatives}
    right = len(named(word.members(art), "red"))
    assert (estimate.precision, estimate.recall) == ((right / words.count("red"),) * 3, (right / 20,) * 3)
    assert words["red"].positives == word.positives


def test_answers_become_judgements_and_the_estimate_stays_that_of_the_earlier_word(art, words):
    auditing.begin(words, "red")
    before = answer_all(words, "red", "discs")
    assert before.is_current(words, "red")
    words.rename("red", "round")
    overruled = named(art.select(before.answers), "blue-discs")[0]
    words.update_word("round", lambda word: word.correct(art, negatives=overruled))

    word = auditing.learn(words, "round")

    with ladeca.open(art.path) as reopened:
        after = auditing.latest(Vocabulary(reopened), "round")
    assert {id_ for id_, said in before.answers.items() if said == "yes"} - set(word.positives) == {overruled.id}
    assert (after.estimate, after.is_current(words, "round")) == (before.estimate, False)
    assert after.unlearned(art, word) == {}


def test_a_new_audit_first_learns_from_the_last_one(art, words):
    first, second = auditing.begin(words, "red").questions(art)[:2]
    auditing.answer(words, "red", first, unsure=second)

    asked = auditing.begin(words, "red").questions(art)

    assert (words["red"].positives[-1], words["red"].unsure) == (first.id, (second.id,))
    assert (first in asked, second in asked) == (False, False)


def test_an_audit_is_cut_short_lengthened_and_stepped_back(art, words):
    order = auditing.begin(words, "red").questions(art)
    auditing.answer(words, "red", order[:3])

    assert not auditing.cut_short(words, "red").questions(art)
    assert auditing.take_back(words, "red").questions(art) == order[2:3]
    assert auditing.lengthen(words, "red").questions(art) == order[2:]


def test_a_removed_picture_holds_up_neither_the_audit_nor_the_learning(art, words):
    order = list(auditing.begin(words, "red").questions(art))
    auditing.answer(words, "red", order[:2])
    art.remove(order[1:3])

    assert auditing.latest(words, "red").questions(art) == order[3:]
    assert auditing.learn(words, "red").positives[4:] == (order[0].id,)


def test_answers_that_were_not_asked_for_or_contradict_each_other_are_refused(art, words):
    with pytest.raises(LadecaError, match="no audit yet"):
        auditing.answer(words, "red", art.images[0])
    asked = auditing.begin(words, "red").questions(art)[0]
    with pytest.raises(LadecaError, match="does not ask"):
        auditing.answer(words, "red", [asked, words["red"].positives[0]])
    with pytest.raises(LadecaError, match="two different"):
        auditing.answer(words, "red", asked, asked)
    assert auditing.latest(words, "red").answers == {}


@pytest.fixture
def slipped(art):
    """A word for red, for which one blue picture was marked as belonging, and one red one as not."""
    red, blue = named(art.images, "red"), named(art.images, "blue")
    return ladeca.form(art, "red", [*red[1:], blue[0]], [*blue[1:], red[0]]), blue[0], red[0]


def test_marks_against_all_the_others_are_pointed_out(art, slipped):
    word, blue, red = slipped

    assert {(slip.image, slip.belongs) for slip in slips(art, word)} == {(blue, True), (red, False)}
    assert slips(art, word.correct(art, red, blue)) == []


def test_a_second_look_is_kept_until_the_mark_changes(art, slipped):
    word, blue, red = slipped
    words = Vocabulary(art)
    words["red"] = word
    words["red"] = rechecked(art, word, blue)
    words["red"] = rechecked(art, words["red"], red)

    assert [step.summary for step in words.history("red")[1:]] == ["1 mark confirmed", "1 picture added"]
    with ladeca.open(art.path) as reopened:
        kept = Vocabulary(reopened)["red"].correct(art, named(art.images, "blue")[:1], named(art.images, "green")[:2])
    assert ({blue.id, red.id} <= set(kept.positives), slips(art, kept)) == (True, [])
    assert [slip.image for slip in slips(art, kept.correct(art, forget=blue).correct(art, blue))] == [blue]


def test_the_same_margin_is_doubted_less_where_the_word_often_misjudges():
    belongs, sides = np.arange(100) % 2 == 0, np.resize([1, -1], 100)
    clear, muddled = (sides * np.r_[-0.4, np.linspace(low, 0.8, 99)] for low in (0.2, -0.35))

    assert slip_chances(clear, belongs)[0] > 0.5 > slip_chances(muddled, belongs)[0]


def test_answers_and_seeds_follow_a_picture_that_is_rescanned(new_collection, tmp_path):
    art, folder = new_collection(), draw_folder(tmp_path / "scans", range(3))
    art.add(folder)
    words = Vocabulary(art)
    words.add(ladeca.form(art, "red", found=ladeca.search(art, "red")))
    old = art.image("red-discs-0.png").id
    auditing.begin(words, "red")
    drawn("red", "discs", 99).save(folder / "red-discs-0.png")
    art.add(folder)

    assert auditing.answer(words, "red", negatives="red-discs-0.png").answers == {old: "no"}
    word = auditing.learn(words, "red")
    assert word.negatives == (art.image("red-discs-0.png").id,) != (old,)
    assert len(word.lesson.positive_examples) == 5
