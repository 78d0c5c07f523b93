import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

from ladeca import Classifiers
from ladeca.classifiers.auto import Auto
from ladeca.classifiers.machine import PENALTY, fit_machine, log_probabilities

WIDTH = 768


def blocks(count, shift, seed, block=0):
    """Three classes of noise in SigLIP's shape. They differ in one block alone, by `shift`."""
    labels = np.arange(count) % 3
    features = np.random.default_rng(seed).normal(size=(count, 8 * WIDTH)).astype(np.float32)
    features[:, block * WIDTH : (block + 1) * WIDTH] += (
        shift * np.random.default_rng(99).normal(size=(3, WIDTH))[labels]
    )
    return features, np.array(["a", "b", "c"])[labels]


@pytest.mark.parametrize("classes", [2, 4])
def test_margins_are_those_of_scikit_learn(classes):
    points, targets = np.random.default_rng(0).normal(size=(60, 3)), np.random.default_rng(1).integers(classes, size=60)
    kernel = rbf_kernel(points)
    machine, support = fit_machine(kernel, targets)

    expected = SVC(C=PENALTY, kernel="precomputed", decision_function_shape="ovo").fit(kernel, targets)
    margins = machine.margins(kernel[:, support])
    found = margins[:, 1, 0] if classes == 2 else margins[:, *np.triu_indices(classes, 1)]
    assert np.allclose(found, expected.decision_function(kernel))


def test_consistent_pairwise_odds_give_their_probabilities_back():
    logs = np.log([0.5, 0.3, 0.2])

    assert np.allclose(log_probabilities((logs[:, None] - logs)[None]), [logs])


@pytest.mark.parametrize("shift", [0.0, 0.1])
def test_probabilities_match_how_often_it_is_right(shift):
    method, (features, labels) = Auto().fit(*blocks(300, shift, 0)), blocks(600, shift, 1)

    right = method.score(features, labels)
    assert right < 0.9
    assert method.predict_proba(features).max(axis=1).mean() == pytest.approx(right, abs=0.1)


def test_a_small_class_is_not_swallowed_by_a_large_one():
    features, labels = blocks(180, 0.3, 0)
    kept = (labels == "a") | (np.arange(180) < 15)  # 60, 5 and 5 pictures

    assert Auto().fit(features[kept], labels[kept]).score(*blocks(90, 0.3, 1)) > 0.7


def test_a_picture_scores_the_same_alone_as_among_others():
    method, (features, _) = Auto().fit(*blocks(60, 0.3, 0)), blocks(40, 0.3, 1)

    assert np.allclose(method.predict_proba(features[7:8]), method.predict_proba(features)[7], rtol=1e-12)


def test_it_names_the_aspect_in_which_the_classes_differ():
    method, (features, _) = Auto().fit(*blocks(60, 1, 0, block=4)), blocks(1, 1, 1, block=4)
    reasons = method.explain(features[0])

    assert reasons.lay[0].startswith("It is more like your pictures of “a”")
    assert reasons.lay[0].endswith("above all in its manner.")
    assert not reasons.warning


def test_it_works_with_scikit_learn():
    assert cross_val_score(Auto(), *blocks(45, 1, 0), cv=3).min() == 1


def test_with_the_model_it_reads_the_network(art, model):
    classifier = Classifiers(art).fit("figure")

    assert classifier.method.network
    assert classifier.evaluation.accuracy == 1
