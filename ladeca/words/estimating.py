"""Precision and recall from a small stratified sample, with 90% intervals.

The pictures of unknown truth fall into strata by rank: the word's members, and then the others in bands that grow
geometrically with their distance from the line. Each stratum is sampled at random, at a known rate.

Precision needs no model: it has the Jeffreys interval for a finite population. Recall does. A few answers from a band
of thousands cannot rule out that it hides more misses than the word has members, so an interval from the design alone
would reach down to nearly 0 for every rare word. The bands therefore borrow from each other. The log-odds of belonging
fall along the ranks' normal quantiles, as in the binormal model of an ROC curve, with a slope that may be as low as 0
and a random walk for what that model misses. The posterior is exact on a grid (forward filtering, backward sampling).
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import expit, ndtri

from ladeca.arrays import Floats, Integers, Mask, best_first

LEVEL = 0.9
MEMBERS_SHARE = 0.4  # of the questions
MOST_BANDS = 6
NARROWEST_BAND = 10
SLOPES = np.linspace(0, 5, 11)  # d′: from a word that knows nothing to one that is all but perfect
WANDER = 1.5  # the log-odds' standard deviation about that line, over one unit of the quantile
LOG_ODDS = np.linspace(-20, 7, 136)
DRAWS = 4000


class Stratum(NamedTuple):
    size: int
    depth: float
    """The normal quantile of its middle rank: 0 halfway down the word's order, and negative above."""


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


class Estimate(NamedTuple):
    precision: Interval | None
    """The share of the word's members that truly belong. None if it has no members."""
    recall: Interval | None
    """The share of the pictures that truly belong which the word finds. None if no picture belongs."""
    missed: Interval
    """The number of pictures that belong, but are not found."""


def stratified(scores: Floats, unknown: Mask) -> tuple[list[Stratum], list[Integers]]:
    """The strata of the `unknown` pictures, and the positions in each. The first has the members, and may be empty."""
    positions = np.flatnonzero(unknown)
    ranked, members = best_first(scores, positions), int((scores[positions] >= 0).sum())
    edges = [0, members]
    if others := len(ranked) - members:
        first = min(max(int((scores >= 0).sum()) // 2, NARROWEST_BAND), others)
        bands = min(1 + round(np.log2(others / first)), MOST_BANDS)
        edges += [members + round(edge) for edge in np.geomspace(others, first, bands)[::-1]]
    spans = list(pairwise(edges))
    strata = [Stratum(end - start, float(ndtri((start + end + 1) / (2 * len(ranked) + 2)))) for start, end in spans]
    return strata, [ranked[start:end] for start, end in spans]


def sampled(groups: Sequence[Integers], count: int, batch: int, rng: np.random.Generator) -> list[tuple[int, int]]:
    """Up to `count` pairs of a position and its stratum. Each `batch` of them is a stratified sample, shuffled.

    The bands get equal numbers. A stratum that runs out leaves its turns to the others.
    """
    shares = [MEMBERS_SHARE] + [(1 - MEMBERS_SHARE) / max(len(groups) - 1, 1)] * (len(groups) - 1)
    turns = sorted(
        ((turn + 0.5) / share, stratum, int(position))
        for stratum, (group, share) in enumerate(zip(groups, shares, strict=True))
        for turn, position in enumerate(rng.choice(group, min(count, len(group)), replace=False))
    )[:count]
    order = np.argsort(np.arange(len(turns)) // batch + rng.random(len(turns)))
    return [(turns[index][2], turns[index][1]) for index in order]


def estimated(strata: Sequence[Stratum], tallies: Integers, known: int) -> Estimate:
    """`tallies` has each stratum's answers: yes, no and undecided. `known` more members are certain to belong.

    Pictures that cannot be decided count neither way, and are taken to be as common among the unseen ones.
    """
    rng = np.random.default_rng(0)  # the same answers give the same figures
    yes, no, undecided = tallies.T
    decidable = (yes + no + 1) / (yes + no + undecided + 1)
    unseen = np.rint((np.array([stratum.size for stratum in strata]) - tallies.sum(axis=1)) * decidable).astype(int)

    precision = recall = None
    certain, members = known + yes[0], known + yes[0] + no[0] + unseen[0]
    if members:
        right = certain + rng.binomial(unseen[0], rng.beta(yes[0] + 0.5, no[0] + 0.5, DRAWS))
        precision = _interval(right / members, None if yes[0] else certain / members, None if no[0] else 1)

    belonging = yes + rng.binomial(unseen, _rates(np.array([stratum.depth for stratum in strata]), yes, no, rng))
    found, missed, none_missed = known + belonging[:, 0], belonging[:, 1:].sum(axis=1), not yes[1:].any()
    if (some := found + missed > 0).any():
        shares = found[some] / (found + missed)[some]
        recall = _interval(shares, None if certain else 0, 1 if none_missed and members else None)
    return Estimate(precision, recall, _interval(missed, 0 if none_missed else None, None))


def _interval(draws: Floats | Integers, low: float | None, high: float | None) -> Interval:
    """Where nothing was seen that speaks against an extreme, the interval reaches it (Brown, Cai and DasGupta)."""
    middle, lower, upper = np.quantile(draws, [0.5, (1 - LEVEL) / 2, (1 + LEVEL) / 2], method="inverted_cdf")
    return Interval(float(middle), float(lower if low is None else low), float(upper if high is None else high))


def _rates(depths: Floats, yes: Integers, no: Integers, rng: np.random.Generator) -> Floats:
    """Draws of the share that belongs in each stratum, shape (DRAWS, strata)."""
    rates = expit(LOG_ODDS)
    fits = np.outer(yes, np.log(rates)) + np.outer(no, np.log1p(-rates))
    likelihoods = np.exp(fits - fits.max(axis=1, keepdims=True))
    belief = np.tile(np.sqrt(rates * (1 - rates)) * likelihoods[0], (len(SLOPES), 1))  # Jeffreys' prior, in log-odds
    joints = []
    for step, likelihood in zip(np.diff(depths), likelihoods[1:], strict=True):
        # The axes are the slope, this stratum's log-odds, and those of the one before.
        expected = np.maximum(LOG_ODDS - SLOPES[:, None, None] * step, LOG_ODDS[0])
        moves = 1e-30 + np.exp(-0.5 * np.minimum(np.square(LOG_ODDS[:, None] - expected) / (WANDER**2 * step), 200))
        joints.append(moves / moves.sum(axis=1, keepdims=True) * belief[:, None])
        belief = joints[-1].sum(axis=2) * likelihood
        belief /= belief.sum()
    slope, state = np.divmod(rng.choice(belief.size, DRAWS, p=belief.ravel() / belief.sum()), len(LOG_ODDS))
    states = [state]
    for joint in reversed(joints):
        cumulative = joint.cumsum(axis=2)[slope, states[-1]]
        states.append((cumulative < rng.random((DRAWS, 1)) * cumulative[:, -1:]).sum(axis=1))
    return np.asarray(rates[np.column_stack(states[::-1])])
