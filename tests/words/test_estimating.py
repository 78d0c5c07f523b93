import numpy as np
import pytest
from scipy.stats import betabinom

from ladeca.words.advice import advice, sentence
from ladeca.words.estimating import Estimate, Interval, Stratum, estimated, sampled, stratified


def audited(scores, truth, rng, count=60):
    strata, groups = stratified(scores, np.ones(len(scores), bool))
    tallies = np.zeros((len(strata), 3), int)
    for position, stratum in sampled(groups, count, 60, rng):
        tallies[stratum, int(not truth[position])] += 1
    return estimated(strata, tallies, 0)


def test_intervals_hold_the_truth_about_nine_times_in_ten():
    rng, held = np.random.default_rng(0), []
    for _ in range(200):  # the standard error of the coverage is then 0.02
        truth = rng.random(5000) < rng.choice([0.02, 0.05, 0.2])
        scores = rng.logistic(size=5000) + truth * rng.uniform(2, 7)  # not the binormal model of the estimate
        scores -= np.quantile(scores, 1 - truth.mean() * rng.uniform(0.5, 2))
        estimate, members = audited(scores, truth, rng), scores >= 0
        pairs = (estimate.precision, truth[members].mean()), (estimate.recall, members[truth].mean())
        held.append([interval.low <= true <= interval.high for interval, true in pairs])

    assert np.mean(held, axis=0) == pytest.approx([0.9, 0.9], abs=0.06)


def test_precision_has_the_jeffreys_interval_and_counts_known_members_exactly():
    precision = estimated([Stratum(1024, -1)], np.array([[18, 6, 0]]), known=200).precision

    expected = (200 + 18 + betabinom(1000, 18.5, 6.5).ppf([0.5, 0.05, 0.95])) / 1224
    assert precision == pytest.approx(expected, abs=0.01)


def test_seeing_no_miss_does_not_prove_that_there_is_none():
    scores = np.linspace(0.001, -0.999, 100_000)
    recall = audited(scores, scores >= 0, np.random.default_rng(0)).recall

    # The nearest band alone, with 6 answers of 50, may well hide 10 misses beside the 100 members.
    assert (recall.low < 0.9, recall.high) == (True, 1)


def test_asking_about_every_picture_gives_the_exact_figures():
    scores, truth = np.linspace(0.2, -0.8, 50), np.isin(np.arange(50), [0, 1, 2, 5, 8, 9, 30, 49])

    assert audited(scores, truth, np.random.default_rng(0)) == ((0.6,) * 3, (0.75,) * 3, (2,) * 3)


def test_undecided_pictures_count_neither_way():
    assert estimated([Stratum(10, -1), Stratum(5, 1)], np.array([[6, 2, 2], [2, 1, 2]]), 0)[:2] == ((0.75,) * 3,) * 2


@pytest.mark.parametrize(("members", "others"), [(0, 0), (0, 1), (1, 0), (0, 500), (500, 0), (3, 14), (40, 20_000)])
def test_strata_divide_the_pictures_in_order_and_any_answers_give_an_interval(members, others):
    scores = np.r_[np.linspace(1, 0.1, members), np.linspace(-0.1, -1, others)]
    strata, groups = stratified(scores, np.ones(len(scores), bool))

    assert (strata[0].size, np.concatenate(groups).tolist()) == (members, list(range(len(scores))))
    for truth in (scores < 0, scores >= 0, scores > 2, scores < 2):
        for interval in filter(None, audited(scores, truth, np.random.default_rng(0), 300)):
            assert 0 <= interval.low <= interval.estimate <= interval.high


def test_the_order_of_the_questions_does_not_tell_the_members():
    groups, rng = [np.arange(100), np.arange(100, 200), np.arange(200, 900)], np.random.default_rng(0)
    is_member = np.array([[stratum == 0 for _, stratum in sampled(groups, 20, 10, rng)] for _ in range(400)])

    assert (is_member[:, :10].sum(axis=1) == 4).all()
    assert is_member.mean(axis=0) == pytest.approx([0.4] * 20, abs=0.08)


@pytest.mark.parametrize(
    ("precision", "recall", "told", "verdict"),
    [
        (
            (0.81, 0.72, 0.9),
            (0.86, 0.7, 0.94),
            "About 8 in 10 of its pictures are right (7 to 9). It finds about 9",
            "stop",
        ),
        ((1, 1, 1), (0.5, 0.3, 0.7), "All of its pictures are right. It finds about 5 in 10", "go on"),
        ((0.98, 0.9, 1), (0.6, 0.2, 1), "(9 to 10 in 10). How much it misses is uncertain: it finds between 2", "open"),
        ((0.02, 0, 0.1), (0.9, 0.8, 1), "Hardly any of its pictures are right", "go on"),
        (None, None, "It has no pictures.", "go on"),
    ],
)
def test_the_estimate_is_told_in_tenths_with_advice(precision, recall, told, verdict):
    estimate = Estimate(precision and Interval(*precision), recall and Interval(*recall), Interval(0, 0, 0))

    assert told in sentence(estimate)
    assert advice(estimate).verdict == verdict
