import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageEnhance
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from ladeca import Classes, Classifiers, LadecaError
from ladeca.classifiers.emotion import Emotion
from ladeca.classifiers.evaluation import Evaluation
from ladeca.classifiers.fitting import Study
from ladeca.classifiers.folds import artist_folds, grouped_folds
from ladeca.classifiers.methods import method_named
from ladeca.classifiers.sample import gather
from ladeca.geometry import WHOLE
from ladeca.progress import silent


def evaluation(truth, verdicts, confidences):
    ids, folds = [f"p{n}" for n in range(len(truth))], [n % 2 for n in range(len(truth))]
    return Evaluation(["a", "b", "c"], ids, truth, verdicts, confidences, folds, 0, {}, None, None, [])


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), max_size=40))
def test_scores_are_those_of_scikit_learn(pairs):
    truth, verdicts = zip((0, 0), (1, 0), (2, 0), *pairs, strict=True)
    tested = evaluation(truth, verdicts, [1.0] * len(truth))

    expected = np.transpose(precision_recall_fscore_support(truth, verdicts, zero_division=0))
    assert np.allclose([(s.precision, s.recall, s.f_measure, s.pictures) for s in tested.scores], expected)
    assert np.array_equal(tested.confusion, confusion_matrix(truth, verdicts))


def test_figures_of_a_small_case():
    tested = evaluation([0, 0, 1, 2], [1, 1, 1, 2], [0.55, 0.95, 0.95, 0.55])

    assert tested.accuracy == 0.5
    assert tested.commonest == ("a", 0.5)
    assert tested.cell("a", "b") == ["p1", "p0"]
    # Half are right, both of the two that claim 55% and of the two that claim 95%.
    assert tested.calibration_error == pytest.approx((0.05 + 0.45) / 2)


@pytest.mark.parametrize(("right", "warned"), [(50, True), (58, True), (59, False)])
def test_an_accuracy_within_reach_of_luck_is_warned_of(right, warned):
    """Always answering “a” gives 50 of 100, with a standard error of 5. Luck reaches 50 + 1.645 x 5 = 58.2."""
    truth = [1, 2] * 25 + [0] * 50
    verdicts = truth[:right] + [1] * (100 - right)

    assert any("not clearly better" in text for text in evaluation(truth, verdicts, [1.0] * 100).warnings) == warned


def test_a_high_accuracy_does_not_hide_a_class_that_is_never_found():
    tested = evaluation([0] * 48 + [1] * 47 + [2] * 5, [0] * 48 + [1] * 52, [1.0] * 100)

    assert tested.warnings == ["In the test it recognised no picture of “c”."]
    assert tested.by_fold().startswith("94.0% to 96.0% by fold")


@given(st.lists(st.tuples(st.sampled_from("ab"), st.integers(0, 15)), max_size=30))
def test_each_row_is_tested_once_and_never_with_its_group_in_training(rows):
    labels, groups = map(np.array, zip(*rows, *zip("aaaaabbbbb", range(10), strict=True), strict=True))
    folds = grouped_folds(labels, groups)

    assert sorted(np.concatenate([test for _, test in folds])) == list(range(len(labels)))
    assert not any(set(groups[learn]) & set(groups[test]) for learn, test in folds)


@pytest.mark.parametrize("each", [2, 9])
def test_a_held_out_artist_and_copies_of_her_work_are_not_learned(each):
    artists = [f"{style}{number}" for style in "ab" for number in range(each) for _ in range(3)] + ["c0", "c0", ""]
    labels, groups = np.array([artist[:1] or "a" for artist in artists]), np.arange(len(artists))
    groups[-1] = groups[0]  # an anonymous copy
    folds, artists = artist_folds(labels, groups, [name.split() for name in artists]), np.array(artists)

    assert sorted(np.concatenate([test for _, test in folds])) == list(range(6 * each))
    for learn, test in folds:
        assert not set(artists[learn]) & set(artists[test])
        assert not set(groups[learn]) & set(groups[test])


def test_copies_cannot_pass_for_skill(new_collection, tmp_path):
    """The classes are arbitrary, so a method can be right only by recognising a copy of what it has learned."""
    random = np.random.default_rng(0)
    for number in range(30):
        folder = tmp_path / "scans" / "ab"[number % 2]
        folder.mkdir(parents=True, exist_ok=True)
        picture = Image.fromarray(random.integers(0, 255, (9, 12, 3), np.uint8)).resize((160, 120))
        picture.save(folder / f"{number}-original.png")
        picture.resize((200, 150)).save(folder / f"{number}-larger.jpg", quality=60)
        ImageEnhance.Brightness(picture).enhance(0.9).save(folder / f"{number}-darker.png")
    art = new_collection()
    art.add(tmp_path / "scans", network=False)
    for image in art.images:
        if image.crop:  # a smooth edge can pass for a mount
            art.set_crop(image, WHOLE)

    tested = Classifiers(art).evaluate("folder")

    works = [image.path.name.partition("-")[0] for image in art.select(tested.ids)]
    assert len(set(zip(works, tested.folds, strict=True))) == 30
    assert tested.duplicates == 90
    assert tested.accuracy < 0.75


def test_all_methods_get_the_same_folds_and_a_seed_deals_others(art):
    auto, clauses, other = (
        Classifiers(art).evaluate("colour", m, seed=s) for m, s in (("auto", 0), ("clauses", 0), ("clauses", 1))
    )

    assert (auto.ids, auto.folds) == (clauses.ids, clauses.folds)
    assert other.folds != clauses.folds
    assert auto.accuracy > 0.9
    assert "SigLIP" in auto.notes[0]


def test_artists_are_held_out_only_where_a_class_has_several(art):
    """Each painter keeps to one colour and draws both figures."""
    assert Classifiers(art).evaluate("colour").artists_held_out is None
    assert Classifiers(art).evaluate("figure").artists_held_out > 0.9


def test_only_labelled_pictures_get_costly_descriptors(art):
    study = Study(art, Classes("colour", only=["red", "blue"]), Emotion("crafted"), silent)

    costly = next(descriptor for descriptor in study.method.descriptors() if descriptor.lazy)
    assert {i.metadata["colour"] for i in art.images.at(art.snapshot().undescribed(costly))} == {"green"}


def test_a_large_set_is_sampled_and_says_so(art):
    sample = gather(art, Classes("figure"), method_named("clauses"), silent, most=44)

    assert np.unique(sample.labels, return_counts=True)[1].tolist() == [22, 22]
    assert "random sample of 44" in sample.notes[0]


def test_the_predicted_field_is_never_an_input(art):
    with pytest.raises(LadecaError, match="must not read that field"):
        Classifiers(art).evaluate("Style", Emotion("crafted", catalogue=True))


def test_a_work_of_two_hands_is_not_learned_when_either_is_held_out():
    artists = [["Rubens"], ["Brueghel"], ["Rubens", "Brueghel"], ["Monet"], ["Sisley"]]
    folds = artist_folds(np.array(list("aaabb")), np.arange(5), artists)

    learned = {tuple(test): learn.tolist() for learn, test in folds}
    assert learned == {(0, 2): [3, 4], (1,): [0, 3, 4], (3,): [0, 1, 2, 4], (4,): [0, 1, 2, 3]}
