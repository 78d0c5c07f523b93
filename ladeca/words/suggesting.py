"""Which pictures to ask the user about."""

import numpy as np

from ladeca.arrays import Floats, Integers, Mask
from ladeca.comparison.registry import functions
from ladeca.descriptors.table import Table
from ladeca.errors import LadecaError
from ladeca.parallel import one_thread
from ladeca.words.calibration import AIM, chances
from ladeca.words.classifier import Classifier

POOL = 200
RESPECTS = 2
CAUTION = 0.5  # a word is less sure of unjudged pictures than its scores say
NOISE = 0.5  # the variance of a verdict at even odds, where a picture's own is 1
EAGERNESS = 1.25  # members are the rarer kind, and each one found teaches more


@one_thread
def suggestions(classifier: Classifier, pictures: Table, scores: Floats, unjudged: Mask, count: int) -> Integers:
    """The positions of pictures near the threshold that are unlike each other, best first."""
    if count < 0:
        raise LadecaError("The number of suggestions cannot be negative.")
    candidates = np.flatnonzero(unjudged)
    distances = np.abs(scores - AIM)
    doubt = distances[candidates]
    size = min(max(POOL, count), len(candidates))
    if not size:
        return candidates
    nearest = np.flatnonzero(doubt <= np.partition(doubt, size - 1)[size - 1])
    ranked = candidates[nearest[np.argsort(doubt[nearest], kind="stable")][:size]]
    pool = ranked[:POOL]
    picked = _most_telling(_mutual_likeness(classifier, pictures.take(pool)), scores[pool], min(count, len(pool)))
    return np.concatenate([pool[picked], ranked[POOL:count]])


def _most_telling(covariance: Floats, scores: Floats, count: int) -> list[int]:
    """One by one, the picture whose verdict would most lessen the doubt about all of them, in a Gaussian process.

    So it is typical of many doubtful pictures, and unlike those picked before.
    """
    chance = chances(scores * CAUTION, AIM * CAUTION).astype(np.float32)
    doubt = 4 * chance * (1 - chance)
    worth = np.minimum(chance, 0.5) ** EAGERNESS
    picked: list[int] = []
    for _ in range(count):
        variances = np.diag(covariance) + NOISE / doubt
        gains = worth * (doubt @ np.square(covariance) + np.float32(1e-6)) / variances
        gains[picked] = -1
        picked.append(best := int(gains.argmax()))
        covariance = covariance - np.outer(covariance[best], covariance[best] / variances[best])
    return picked


def _mutual_likeness(classifier: Classifier, pool: Table) -> Floats:
    """Cosines among the pool, in the respects that weigh most in the word."""
    weights = classifier.function_weights
    known = [functions()[name] for name in sorted(weights, key=lambda name: -weights[name]) if name in functions()]
    keys = dict.fromkeys(f.descriptor.key for f in known if f.descriptor.linear and pool[f.descriptor.key].known.all())
    likeness = np.zeros((len(pool), len(pool)), np.float32)
    for key in list(keys)[:RESPECTS]:
        values = pool[key].values()
        values = (values - values.mean(axis=0)) / (values.std(axis=0) + 1e-6)
        values /= np.linalg.norm(values, axis=1, keepdims=True) + 1e-6
        likeness += values @ values.T / min(len(keys), RESPECTS)
    return likeness
