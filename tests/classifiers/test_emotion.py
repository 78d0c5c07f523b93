"""The emotion method and its analyses, mostly on made-up rows whose answers are known."""

from itertools import combinations
from math import comb

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import StratifiedKFold, cross_val_score

from drawn_figures import split
from drawn_people import face
from ladeca.classifiers.emotion import Emotion
from ladeca.classifiers.emotion.analyses import analyse
from ladeca.classifiers.emotion.charts import charts
from ladeca.classifiers.emotion.correlation import canonical_variables, held_out_correlations, shared_variance
from ladeca.classifiers.emotion.features import BASIC_COLOURS, GROUPS, LEARNED, Group, Layout
from ladeca.classifiers.emotion.model import Model
from ladeca.classifiers.emotion.regression import Family, regression
from ladeca.classifiers.emotion.terms import Terms
from ladeca.classifiers.state import State
from ladeca.descriptors import colour_names
from ladeca.descriptors.describing import describe
from ladeca.descriptors.table import Table
from ladeca.errors import LadecaError

NAMES = Emotion("crafted").layout.names
BRIGHTNESS = NAMES.index("brightness")


def normal(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape)


def moods(count=120, learned=0, seed=0):
    """Noise, but that the bright are glad."""
    rows = normal(count, len(NAMES) + learned, seed=seed)
    rows[:, BRIGHTNESS] += np.tile([2, -2], count // 2)
    return rows, np.tile(["glad", "sad"], count // 2)


def small_layout(learned=True, **sizes):
    groups = [Group(name, [f"{name} {i}" for i in range(size)], [], np.asarray) for name, size in sizes.items()]
    return Layout(groups, learned)


def features_of(*pictures):
    method = Emotion("crafted")
    return method.features(Table.of([describe(picture, method.descriptors()) for picture in pictures]))


def test_there_are_twelve_groups_and_every_colour_name_has_one_basic_colour():
    names = Emotion(catalogue=True).layout.names

    assert len(GROUPS) == 12
    assert len(set(names)) == len(names)
    assert sorted(" ".join(BASIC_COLOURS.values()).split()) == sorted(colour_names.NAMES)


def test_features_stand_under_their_names():
    halves, portrait = features_of(split((0, 0, 0), (255, 255, 255)), face())
    # Half black and half white has a standard deviation of 0.5 and a kurtosis of 1.
    expected = {"brightness": 0.5, "saturation": 0, "share of black": 0.5**0.5, "share of red": 0, "contrast": 0.5}

    assert {name: halves[NAMES.index(name)] for name in expected} == pytest.approx(expected, abs=0.02)
    assert halves[NAMES.index("directionality")] > 0.9
    assert [row[NAMES.index("number of faces")] > 0 for row in (halves, portrait)] == [False, True]


def test_an_undescribed_picture_cannot_be_judged():
    assert np.isnan(Emotion().features(Table.of([{}]))).all()


def test_it_tells_drawn_colours_apart_from_their_pixels(art):
    method = Emotion("crafted")
    images = art.images[::2]
    snapshot = art.described(method.descriptors(), only=images.positions)
    labels = [image.metadata["colour"] for image in images]

    assert cross_val_score(method, method.features(snapshot.table.take(images.positions)), labels, cv=3).mean() == 1


def test_eight_classes_are_learned_with_honest_probabilities():
    def sample(seed):
        rows, targets = normal(400, len(NAMES), seed=seed), np.arange(400) % 8
        rows[np.arange(400), targets] += 2.5
        return rows, targets

    method, (rows, truth) = Emotion("crafted").fit(*sample(0)), sample(1)
    accuracy = method.score(rows, truth)

    assert accuracy > 0.7
    assert method.predict_proba(rows).max(axis=1).mean() == pytest.approx(accuracy, abs=0.07)


def test_noise_gets_no_confident_verdict():
    method = Emotion("crafted").fit(normal(100, len(NAMES)), np.arange(100) % 2)

    assert method.predict_proba(normal(200, len(NAMES), seed=1)).max(axis=1).mean() < 0.65


def test_inner_folds_choose_a_bend_where_the_middle_differs_from_both_extremes():
    rows, new = normal(200, len(NAMES)), normal(200, len(NAMES), seed=1)

    method = Emotion("crafted").fit(rows, np.abs(rows[:, 0]) > 0.7)

    assert method.model_.regression.family.bent
    assert method.score(new, np.abs(new[:, 0]) > 0.7) > 0.8  # a straight effect gets about half


def test_copies_stay_in_one_inner_fold():
    rows, labels, groups = (np.repeat(x, 4, axis=0) for x in (normal(40, len(NAMES)), np.arange(40) % 2, range(40)))

    told, fooled = (Emotion("crafted").fit(rows, labels, g).predict_proba(rows).max(1).mean() for g in (groups, None))

    assert told < 0.9 < fooled


@pytest.mark.parametrize("count", [8, 60], ids=["fewer rows than terms", "more rows"])
def test_the_regression_is_scikit_learns_ridge(count):
    rows, targets = normal(count, 10), np.arange(count) % 2
    rows[:, 0] += 2 * targets
    terms = Terms.of(small_layout(False, a=10), rows, targets)
    straight = terms(rows)[:, ~terms.bends]

    found = regression(terms, terms(rows), targets, np.arange(count), [Family()])

    scaled = straight * (0.5 / straight.var(axis=0).sum()) ** 0.5
    expected, weights = Ridge(found.penalty * count).fit(scaled, targets).coef_, found.weights[~terms.bends, 1]
    np.testing.assert_allclose(weights / np.linalg.norm(weights), expected / np.linalg.norm(expected), atol=1e-6)


def test_shap_values_are_those_of_shapleys_formula():
    rows = normal(60, 3 + 4)
    targets = (np.abs(rows[:, 0]) + rows[:, 1] + rows[:, 4] > 0.8).astype(int)
    terms = Terms.of(small_layout(a=3), rows, targets)
    model = Model(terms, regression(terms, terms(rows), targets, np.arange(60), [Family(bent=True)])).folded()
    players, picture = [[0], [1], [2], [3, 4, 5, 6]], normal(1, 7, seed=1)

    def worth(known):
        columns = [column for player in known for column in players[player]]
        return model.log_odds(np.where(np.isin(range(7), columns), picture, rows)).mean(axis=0)

    expected = [
        sum(
            (worth([*known, player]) - worth(known)) / (4 * comb(3, size))
            for size in range(4)
            for known in combinations({0, 1, 2, 3} - {player}, size)
        )
        for player in range(4)
    ]
    np.testing.assert_allclose(model.shap_values(picture)[0], expected, atol=1e-6)


def test_votes_teach_what_the_winners_alone_do_not():
    rows, new = normal(60, len(NAMES)), normal(500, len(NAMES), seed=1)
    glad = np.clip(10 + 4 * rows[:, :3].sum(axis=1) / 3**0.5, 0, 20)
    labels, truth = (np.where(x[:, :3].sum(axis=1) > 0, "glad", "sad") for x in (rows, new))

    voted = Emotion("crafted").fit(rows, labels, votes=np.column_stack([glad, 20 - glad]))

    assert voted.score(new, truth) > Emotion("crafted").fit(rows, labels).score(new, truth)


@pytest.mark.parametrize("votes", [np.ones((120, 3)), np.zeros((120, 2)), -np.ones((120, 2))])
def test_impossible_votes_are_refused(votes):
    with pytest.raises(LadecaError, match="Votes"):
        Emotion("crafted").fit(*moods(), votes=votes)


def test_the_catalogue_helps_but_never_with_the_field_that_is_predicted():
    rows, targets = normal(120, len(NAMES) + 2), np.arange(120) % 2
    genre_agrees = np.arange(120) % 7 > 0
    rows[:, -2], rows[:, -1] = 11 + (targets == genre_agrees), 21 + targets

    method = Emotion("crafted", catalogue=True).fit(rows, targets)

    *others, genre, style = np.abs(method.shap_values(rows)).mean(axis=(0, 2))
    assert genre > max(others)
    assert style == 0
    assert "The style was left out" in method.summary()[-1]


def test_one_catalogue_field_can_be_read_without_the_other():
    assert Emotion("learned", catalogue="genre").layout.names == ["genre", LEARNED]


@pytest.mark.parametrize("settings", [{"inputs": "all"}, {"catalogue": "perhaps"}])
def test_a_wrong_setting_is_named(settings):
    with pytest.raises(LadecaError, match=next(iter(settings))):
        Emotion(**settings).descriptors()


def restored(method, **changes):
    copy = Emotion(**method.get_params())
    copy.classes_, copy.n_features_in_ = method.classes_, method.n_features_in_
    copy.restore(State({name: np.array(values) for name, values in (method.state() | changes).items()}))
    return copy


@pytest.mark.parametrize(("inputs", "learned"), [("crafted", 0), ("both", 30), ("learned", 30)])
def test_a_fitted_method_goes_to_plain_arrays_and_back(inputs, learned):
    rows, labels = moods(40, learned)
    method = Emotion(inputs).fit(rows, labels)

    assert restored(method).predict_proba(rows).tolist() == method.predict_proba(rows).tolist()
    assert restored(method).explain(rows[0]) == method.explain(rows[0])
    assert restored(method).summary() == method.summary()


@pytest.mark.parametrize(
    "damage", [{"weights": np.ones((3, 2))}, {"scale": np.zeros(len(NAMES))}, {"names": [[1e9, 1]]}, {"family": 99}]
)
def test_damaged_data_is_refused(damage):
    with pytest.raises(ValueError, match=r"shape|impossible|suit"):
        restored(Emotion("crafted").fit(*moods(20)), **damage)


def test_two_pictures_a_class_are_enough_to_fit():
    rows, labels = moods(4, 5)

    assert Emotion().fit(rows, labels).predict_proba(rows).sum(axis=1) == pytest.approx(1)


def test_an_explanation_names_the_deciding_feature():
    rows, labels = moods(learned=10)
    row = np.zeros(rows.shape[1])
    row[BRIGHTNESS] = -4

    reasons = Emotion().fit(rows[:-1], labels[:-1]).explain(row, face())

    assert reasons.lay[0] == "It is taken for “sad” rather than “glad”."
    assert reasons.lay[2].startswith("For “sad”: its brightness is very low")
    assert reasons.charts[0].rows[0] == "saturation and brightness"
    assert not reasons.warning
    assert not reasons.highlights


def test_the_face_is_pointed_out_where_faces_decide():
    rows, faces = normal(120, len(NAMES)), NAMES.index("number of faces")
    method = Emotion("crafted").fit(rows, np.where(rows[:, faces] > 0, "portrait", "view"))

    reasons = method.explain(2.0 * (np.arange(len(NAMES)) == faces), face())

    assert [highlight.label for highlight in reasons.highlights] == ["Taken for faces", "Skin colour"]
    assert reasons.highlights[0].boxes[0][0].point(0.5, 0.5) == pytest.approx((0.5, 0.5), abs=0.03)


def held_out(first, second):
    halves = [(slice(0, None, 2), slice(1, None, 2)), (slice(1, None, 2), slice(0, None, 2))]
    return held_out_correlations([canonical_variables(first[a], second[a], first[b], second[b]) for a, b in halves])


def test_cca_finds_a_planted_correlation_and_none_in_noise():
    first, second = normal(2000, 3), normal(2000, 5, seed=1)
    second[:, 4] = 0.8 * first[:, 1] + 0.6 * second[:, 4]
    few, wide = normal(80, 20, seed=2), normal(80, 60, seed=3)

    assert held_out(first, second) == pytest.approx([0.8, 0, 0], abs=0.07)
    assert held_out_correlations([canonical_variables(few, wide, few, wide)])[0] > 0.9
    assert shared_variance(held_out(few, wide), 80) == 0


def test_shared_variance_follows_the_papers_recursion():
    assert shared_variance(np.array([0.8, 0.5, 0.4]), 1000) == pytest.approx(0.64 + (1 - 0.64) * 0.25)
    assert shared_variance(np.array([0.6]), 12) == 0


def test_the_analyses_tell_new_knowledge_from_known_and_from_noise():
    rows = normal(300, 6 + 8)
    rows[:, 6:8] = rows[:, 2:4]  # the learned features hold the second group
    labels = np.where(rows[:, 0] + 0.8 * rows[:, 2] > 0, "glad", "sad")
    folds = list(StratifiedKFold(3).split(rows, labels))

    found = analyse(small_layout(new=2, known=2, noise=2), rows, labels, folds)

    assert sorted(found.feature_accuracy, key=found.feature_accuracy.get)[-2:] == ["known 0", "new 0"]
    assert found.group_accuracy["noise"] < found.commonest + 0.05 < found.group_accuracy[LEARNED]
    assert found.gains["new"] > 0.2
    assert [found.gains["known"], found.gains["noise"]] == pytest.approx([0, 0], abs=0.04)
    assert found.shared == pytest.approx({"new": 0, "known": 1, "noise": 0}, abs=0.02)
    assert found.group_shap["new"] > 5 * found.group_shap["noise"]
    assert found.leanings["new 0"][0] > 0 > found.leanings["new 0"][1]
    assert len(charts(found, ["glad", "sad"])) == 7


def test_the_analyses_bear_features_that_never_vary_and_do_without_the_network():
    rows, labels = np.column_stack([normal(30, 1), np.zeros((30, 2)), normal(30, 2)]), np.arange(30) % 3
    folds = list(StratifiedKFold(3).split(rows, labels))

    both = analyse(small_layout(a=1, flat=2), rows, labels, folds)
    crafted = analyse(small_layout(False, a=1, flat=2), rows[:, :3], labels, folds)

    assert (both.shared["flat"], both.group_shap["flat"]) == (0, 0)
    assert len(charts(crafted, ["x", "y", "z"])) == 5
