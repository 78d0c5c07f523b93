import numpy as np
import pytest
from scipy.optimize import minimize

import ladeca
from drawn_collections import named, names
from ladeca.words import boosting, calibration, discriminant, learning, metric
from ladeca.words.boosting import CUTS, ROUNDS, _adaboost
from ladeca.words.classifier import LEAST_CAP, MOST_CAP
from ladeca.words.suggesting import _most_telling


def test_the_discriminant_minimises_its_loss_and_leaves_each_example_out_exactly():
    rng = np.random.default_rng(0)
    x, labels, weights, prior = (
        rng.normal(size=(12, 40)) / 6,
        np.repeat([1.0, -1.0], 6),
        rng.uniform(0.5, 2, 12),
        rng.normal(size=12) / 10,
    )

    def fitted(rows):
        def loss(w):
            return weights[rows] @ np.maximum(1 - labels * (x @ w + prior), 0)[rows] ** 2 + discriminant.RIDGE * w @ w

        return minimize(loss, np.zeros(40), tol=1e-10).x

    solution = discriminant.solve(x @ x.T, labels, weights, prior)

    assert solution.dual @ x == pytest.approx(fitted(np.arange(12)), abs=1e-3)
    assert solution.held_out == pytest.approx(
        [x[i] @ fitted(np.arange(12) != i) + prior[i] for i in range(12)], abs=1e-3
    )


def test_the_metric_is_the_point_cloud_kernel_of_each_view_and_stays_linear():
    rng = np.random.default_rng(0)
    basis, new = (rng.normal(size=(count, 11)).astype(np.float32) for count in (30, 4))
    views, sampled, dual = [slice(0, 5), slice(5, 11)], [1, 4, 9], rng.normal(size=7)
    rows, expected = np.vstack([new, basis[sampled]]), np.zeros((7, 7))
    laplacian = metric._laplacian(basis[:, :5] @ basis[:, :5].T) * 30 / 512
    for view, smoothing in zip(views, (100, 1000), strict=True):
        x, length = basis[:, view], np.square(basis[:, view]).sum(axis=1).mean()
        inner = np.linalg.inv(np.eye(x.shape[1]) + smoothing * x.T @ laplacian @ x / length)
        share = length / np.square(basis).sum(axis=1).mean()
        expected += share * rows[:, view] @ inner @ rows[:, view].T / np.diag(x @ inner @ x.T).mean()

    smooth = metric.Metric(basis, views, (100, 1000), views[0])
    points = smooth.points(new)

    assert smooth.kernel(points, sampled) == pytest.approx(expected, abs=1e-3)
    assert rows @ smooth.weights(points, sampled, dual) == pytest.approx(expected @ dual, abs=1e-3)


@pytest.mark.parametrize("line", [-0.4, 0.3])
def test_even_odds_are_found_from_verdicts_and_not_from_examples_alone(line):
    rng = np.random.default_rng(0)
    scores = rng.uniform(-1, 1, 2000)
    belongs = rng.random(2000) < 1 / (1 + np.exp(-calibration.SHARPNESS * (scores - line)))

    assert calibration.even_odds(scores[belongs], scores[~belongs]) == pytest.approx(line, abs=0.05)
    assert calibration.even_odds(np.full(50, 0.4), np.empty(0)) == calibration.even_odds(np.full(2, 0.4), np.empty(0))


def test_suggestions_stand_for_the_largest_kinds_of_doubtful_picture_in_turn():
    kinds = np.array([0, 1, 1, 1, 2, 2, 2, 2, 2])

    picked = _most_telling(np.equal.outer(kinds, kinds).astype(np.float32), np.full(9, calibration.AIM), 2)

    assert kinds[picked].tolist() == [2, 1]


def test_stumps_earn_a_share_only_where_they_see_what_the_anchor_cannot(art):
    yes, no = named(art.images, "red"), named(art.images, "blue") + named(art.images, "green")
    lesson = ladeca.form(art, "red", yes, no).lesson
    fit, _, _ = learning._anchors(
        lesson.positive_examples, lesson.negative_examples, lesson.basis, lesson.functions, None
    )
    blind, rows = fit._replace(held_out=np.zeros(len(fit.labels))), np.arange(len(fit.labels))

    assert boosting._earned_cap(blind, rows, fit.labels, boosting.RELUCTANCE) == MOST_CAP
    assert boosting._earned_cap(blind, rows, -fit.labels, boosting.PROMISING_RELUCTANCE) == LEAST_CAP
    assert boosting._earned_cap(fit._replace(held_out=fit.labels), rows, fit.labels, 0.1) == LEAST_CAP


def test_adaboost_picks_the_function_that_separates_and_ignores_the_unknown():
    labels = np.repeat([1, -1], 40).astype(np.float32)
    found = np.stack([np.resize([0.5, -0.5], 80), np.full(80, np.nan), 0.5 * labels])[None].astype(np.float32)
    stumps, votes = np.zeros((1, ROUNDS, 5), np.float32), np.zeros((1, 80), np.float32)

    _adaboost(found, labels, np.full((1, 80), 1 / 80, np.float32), stumps, votes)

    # The likeness has a mean of 0 and a spread of 0.5, so every vote is right and of one size: that is the edge.
    edge = (0.5 / 0.51) / np.hypot(1, 0.5 / 0.51)
    assert CUTS[0] == 0
    assert stumps[0, 0] == pytest.approx([0, 2, 0, 0.51, np.arctanh(edge)], abs=1e-3)
    assert np.array_equal(np.sign(votes[0]), labels)


def test_prototypes_are_capped_and_cover_every_kind_of_example(art, monkeypatch):
    monkeypatch.setattr(learning, "MOST_PROTOTYPES", 3)
    examples = [
        *named(art.images, "red-discs"),
        *named(art.images, "blue-stripes")[:3],
        *named(art.images, "green-discs")[:3],
    ]

    word = ladeca.form(art, "three kinds", examples)

    assert art.image(word.representative).metadata["colour"] == "red"
    assert {image.metadata["colour"] for image in art.select(word.prototypes)} == {"red", "blue", "green"}


def test_suggestions_are_unjudged_doubtful_and_all_there_if_asked_for(art, taught):
    word = taught("red").correct(art, unsure=["green-discs-1.png"])
    doubt = np.abs(word.scores(art))

    everything = word.suggest(art, 1000)

    assert {image.id for image in everything} == set(art.images.ids) - {*word.positives, *word.negatives, *word.unsure}
    assert word.suggest(art, 5) == everything[:5]
    assert doubt[art.select(everything[:10]).positions].mean() < doubt[art.select(everything[-10:]).positions].mean()


def test_correcting_suggestions_narrows_a_word_to_the_users_idea(art):
    wanted = named(art.images, "blue-discs") + named(art.images, "red-discs")
    word = ladeca.form(art, "discs, not green", [wanted[0], wanted[-1]])
    for _ in range(3):
        asked = word.suggest(art, 6)
        word = word.correct(art, [i for i in asked if i in wanted], [i for i in asked if i not in wanted])

    assert names(word.members(art)) == names(wanted)


def test_a_word_starts_from_another_which_stays_as_it_was(art, taught):
    red = taught("red")

    narrower = ladeca.form(art, "red discs", negatives=named(art.images, "red-stripes")[:7], start=red)

    assert names(narrower.members(art)) == names(named(art.images, "red-discs"))
    assert len(red.members(art)) == 20


def test_only_the_groups_that_are_switched_on_have_a_say(art, taught):
    word = taught("stripes", groups=["structure"])

    assert {ladeca.functions()[name].group for name in word.classifier.function_weights} == {"structure"}
    assert names(word.members(art)) == names(named(art.images, "stripes"))
    with pytest.raises(ladeca.LadecaError, match="groups of functions"):
        word.correct(art, groups=[])


def test_an_explanation_adds_up_and_names_a_prototype_of_the_pictures_own_kind(art):
    word = ladeca.form(
        art, "either", ["blue-discs-0.png", "blue-discs-1.png", "red-stripes-0.png", "red-stripes-1.png"]
    )
    word = word.deviate(widen=-0.3)
    for position in range(0, 60, 3):
        why = word.explain(art, art.images[position])
        assert why.baseline + sum(part.amount for part in why.contributions) == pytest.approx(why.margin, abs=1e-4)
        assert np.tanh(why.margin) == pytest.approx(word.learned_scores_in(art.snapshot())[position], abs=1e-4)

    why = word.explain(art, "red-stripes-5.png")
    assert "red-stripes" in art.image(why.prototype).path.name
    assert all(abs(m.picture.start[0] - m.picture.end[0]) < 0.05 for m in why.matches["direction_of_lines"])
    assert word.explain(art, "red-stripes-0.png").summary.startswith("You said that this picture belongs")


@pytest.mark.parametrize("kind", ["red-discs", "blue-stripes", "green-discs"])
def test_one_example_finds_more_of_its_kind(art, kind):
    members = ladeca.form(art, kind, [f"{kind}-0.png"]).members(art)

    assert 5 <= len(named(members, kind)) <= len(members) <= 20
