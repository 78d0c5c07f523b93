"""AdaBoost for each prototype, starting from the anchor's leave-one-out margins."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats, Integers
from ladeca.comparison.registry import ComparisonFunction
from ladeca.parallel import kernel
from ladeca.words.anchoring import Fit
from ladeca.words.calibration import SHARPNESS
from ladeca.words.classifier import LEAST_CAP, MOST_CAP, faded
from ladeca.words.stumps import Stumps, likeness, soft_sign

ROUNDS = 4
HARDEST = 128  # the other rows are classified so surely that AdaBoost gives them next to no weight
LEADING = 3
LEADING_WEIGHT = 1.0
SIGNIFICANCE = 2.0  # standard errors by which a stump must beat chance
CUTS = (0.0, 0.8, 1.6)  # thresholds, in standard deviations above a function's mean likeness
CRAFTED_ENOUGH = 0.2
CAPS = (LEAST_CAP, MOST_CAP / 2, MOST_CAP)
RELUCTANCE, PROMISING_RELUCTANCE = 30.0, 3.0  # the loss that each unit of cap must save; stumps flatter themselves


class Boosted(NamedTuple):
    stumps: list[Stumps]
    usual_vote: float
    """What the best prototype gives a picture that is hard to judge. Such a vote adds nothing to the anchor."""
    vote_spread: float
    cap: float


def boost(fit: Fit, prototypes: Sequence[int], functions: Sequence[ComparisonFunction]) -> Boosted:
    """`prototypes` are rows of the fit."""
    weights = fit.weights * np.exp(-2 * np.clip(fit.labels * fit.held_out, -1, 3))
    rows = np.sort(np.argsort(-weights, kind="stable")[:HARDEST])
    labels, weights = fit.labels[rows], weights[rows]
    for side in (labels > 0, labels < 0):
        weights[side] /= max(weights[side].sum(), 1e-9)
    # Stumps can mend an anchor that goes by crafted descriptors or the catalogue, but seldom one of the network alone.
    promising = fit.crafted_share >= CRAFTED_ENOUGH or any(f.extra or f.group == "metadata" for f in functions)
    scalings = {f.name: fit.space.scaling(f.descriptor.key) for f in functions if f.standardised}
    leaders = _leaders(fit, functions)
    tried = leaders + [f for f in functions if (promising or not f.descriptor.linear) and f not in leaders]
    tables = fit.table.take(np.array(prototypes)), fit.table.take(rows)
    found = np.stack([likeness(f, *tables, scalings.get(f.name)) for f in tried], axis=1)
    own = np.equal.outer(prototypes, rows)
    found.transpose(0, 2, 1)[own] = np.nan  # a prototype's likeness to itself teaches nothing

    leading, votes = _leading_stumps(found[:, : len(leaders)])
    learned = np.zeros((len(prototypes), ROUNDS, 5), np.float32)
    _adaboost(found, labels.astype(np.float32), (weights * ~own).astype(np.float32), learned, votes)

    chosen = np.concatenate([leading, learned[learned[..., 4] > 0]])
    by_name = {function.name: chosen[chosen[:, 1] == index] for index, function in enumerate(tried)}
    stumps = []
    for function in functions:
        own_stumps, scaling = by_name.get(function.name, chosen[:0]), scalings.get(function.name)
        if len(own_stumps) or scaling:  # explanations need the scaling even of a function without a stump
            of, _, *parameters = own_stumps.T.copy()
            stumps.append(Stumps(function.name, function.descriptor.key, scaling, of.astype(np.int64), *parameters))
    best = np.where(own & (len(prototypes) > 1), -np.inf, votes).max(axis=0)
    usual = float(np.average(best, weights=weights + 1e-9))
    spread = float(np.average((best - usual) ** 2, weights=weights + 1e-9) ** 0.5 + 0.1)
    if len(prototypes) == 1:  # no member is left to try the stumps on
        return Boosted(stumps, usual, spread, LEAST_CAP)
    cap = _earned_cap(fit, rows, soft_sign((best - usual) / spread), PROMISING_RELUCTANCE if promising else RELUCTANCE)
    return Boosted(stumps, usual, spread, cap)


def _earned_cap(fit: Fit, rows: Integers, says: Floats, reluctance: float) -> float:
    """The cap under which the stumps' say, from -1 to 1 for each of the rows, best mends the held-out margins."""
    margins, labels = fit.held_out[rows], fit.labels[rows]
    mended = np.array([margins + faded(margins, cap) * says for cap in CAPS])
    losses = np.logaddexp(0, -SHARPNESS * labels * mended) @ fit.weights[rows].clip(max=1)
    return CAPS[int(np.argmin(losses + reluctance * np.array(CAPS)))]


def _leaders(fit: Fit, functions: Sequence[ComparisonFunction]) -> list[ComparisonFunction]:
    """One function for each of the descriptors that weigh most in the anchor."""
    readers: dict[str, ComparisonFunction] = {}
    for function in functions:
        readers.setdefault(function.descriptor.key, function)
    keys = sorted(readers, key=lambda key: -fit.influence.get(key, 0))
    return [readers[key] for key in islice((key for key in keys if fit.table[key].known.any()), LEADING)]


def _leading_stumps(found: Floats) -> tuple[Floats, Floats]:
    """Every prototype starts with a gentle stump on each of the leading functions. Returns the stumps and their votes.

    So a prototype's vote always tells how like it a picture is in the respects that matter to the word.
    """
    stumps, votes = [], np.zeros((len(found), found.shape[2]), np.float32)
    for index, values in enumerate(found.transpose(1, 0, 2)):
        if len(known := values[~np.isnan(values)]):
            spread = known.std() + 0.01
            threshold, softness = known.mean() + 2 * spread, 3 * spread
            stumps += [(p, index, threshold, softness, LEADING_WEIGHT) for p in range(len(found))]
            votes += LEADING_WEIGHT * np.nan_to_num(soft_sign((values - threshold) / softness))
    return np.array(stumps, np.float32).reshape(-1, 5), votes


@kernel
def _adaboost(found: Floats, labels: Floats, first_weights: Floats, stumps: Floats, votes: Floats) -> None:
    """Fills `stumps` with (prototype, function, threshold, softness, weight), and adds their say to `votes`."""
    prototypes, functions, rows = found.shape
    candidates = np.empty((functions * len(CUTS), rows), np.float32)
    thresholds, softness = np.empty(len(candidates), np.float32), np.empty(len(candidates), np.float32)
    for p in range(prototypes):
        for f in range(functions):
            values = found[p, f]
            count, total, squares = np.float32(1e-6), np.float32(0), np.float32(0)
            for r in range(rows):
                known = values[r] == values[r]
                value = values[r] if known else np.float32(0)
                count, total, squares = count + np.float32(known), total + value, squares + value * value
            mean = total / count
            spread = np.float32(np.sqrt(np.abs(squares / count - mean * mean)) + 0.01)
            for c in range(len(CUTS)):
                k = f * len(CUTS) + c
                threshold = np.float32(mean + CUTS[c] * spread)
                thresholds[k], softness[k] = threshold, spread
                for r in range(rows):
                    x = (values[r] - threshold) / spread
                    candidates[k, r] = x / np.sqrt(np.float32(1) + x * x) if x == x else np.float32(0)
        signed = first_weights[p] * labels
        for step in range(ROUNDS):
            best, edge, noise, total = 0, np.float32(0), np.float32(0), np.float32(1e-9)
            for k in range(len(candidates)):
                agreement = np.float32(0)
                for r in range(rows):
                    agreement += signed[r] * candidates[k, r]
                if agreement > edge:
                    best, edge = k, agreement
            for r in range(rows):
                noise, total = noise + (signed[r] * candidates[best, r]) ** 2, total + abs(signed[r])
            if edge <= SIGNIFICANCE * noise**0.5:
                break
            weight = np.float32(np.arctanh(np.minimum(edge / total, 0.95)))
            stump = stumps[p, step]
            stump[0], stump[1], stump[2], stump[3], stump[4] = (
                p,
                best // len(CUTS),
                thresholds[best],
                softness[best],
                weight,
            )
            for r in range(rows):
                votes[p, r] += weight * candidates[best, r]
                signed[r] *= np.exp(-weight * labels[r] * candidates[best, r])
