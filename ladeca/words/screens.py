"""The first screens after a correction, without scoring all of a large collection.

A corrected word's margins are close to a linear function of its earlier margins and one of its eight learned blocks.
That estimate picks the pictures that could be on a first screen, and only those are scored, exactly.
"""

from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats, Integers, Mask, best_first, sampled
from ladeca.collection.collection import Collection
from ladeca.collection.images import Image, Images
from ladeca.collection.snapshot import Snapshot
from ladeca.descriptors.learned import subject
from ladeca.parallel import in_runs, one_thread
from ladeca.words.calibration import AIM
from ladeca.words.classifier import Classifier
from ladeca.words.suggesting import POOL, suggestions
from ladeca.words.word import Word, pinned, squashed

SCREEN = 96
LARGE = 150_000  # a smaller collection is scored whole in about the same time
MOST_JUDGED = 0.02  # as a share of the collection; every judged picture is scored
SAMPLE = 4096
LEEWAY = 3.0  # standard errors of the estimate
CHEAP = 0.07  # so much of a collection is scored anyway, as a rare word's estimates have long tails
RIDGE = 0.3


class Screens(NamedTuple):
    members: Images
    others: Images
    suggestions: list[Image]
    whole: bool
    """False if each pane has only its first pictures."""


def whole_screens(art: Collection, word: Word, count: int = 20) -> Screens:
    return Screens(word.members(art), word.others(art), word.suggest(art, count), whole=True)


@one_thread
def first_screens(art: Collection, word: Word, earlier: Word, count: int = 20) -> Screens:
    """The top of both panes and `count` suggestions, for a word that was just corrected from `earlier`."""
    snapshot, classifier = art.described(word.needs), word.classifier
    verdicts = word.lesson.verdicts(snapshot)
    judged, seen = verdicts != 0, snapshot.table[subject.key].known
    if len(snapshot) < LARGE or np.count_nonzero(judged) > MOST_JUDGED * len(snapshot) or not seen.all():
        return whole_screens(art, word, count)
    estimates, error = _estimated(snapshot, classifier, earlier.scores_in(snapshot))
    judged[snapshot.present(word.unsure)] = True
    leeway = max(LEEWAY * error + classifier.cap, float(np.quantile(np.abs(_thinned(estimates)), CHEAP)))
    near = np.flatnonzero(_in_reach(estimates, leeway, judged))
    margins = classifier.scanned(snapshot.table.take(near))
    closer = np.flatnonzero(_in_reach(margins, classifier.cap, judged[near]))
    positions = near[closer]
    table, images = snapshot.table.take(positions), snapshot.images.at(positions)
    scores = pinned(squashed(classifier.with_shares(table, margins[closer])), verdicts[positions])
    members, others = (best_first(scores, np.flatnonzero(side))[:SCREEN] for side in (scores >= 0, scores < 0))
    asked = images.at(suggestions(classifier, table, scores, ~judged[positions], count))
    return Screens(images.at(members), images.at(others), list(asked), whole=False)


def _in_reach(margins: Floats, leeway: float, judged: Mask) -> Mask:
    """Those that would be on a first screen, or in the pool for suggestions, if they were off by no more than that.

    The judged ones are in reach, but take nobody's place: they are not asked about, and may be pinned elsewhere.
    """
    some, aim = _thinned(margins)[~_thinned(judged)], np.arctanh(AIM)
    top = -_nth(-some, 2 * SCREEN)
    below = _nth(-some[some < 0], 2 * SCREEN)
    around = _nth(np.abs(some - aim), 2 * POOL)
    reached: Mask = judged | (margins >= np.float32(top - leeway))
    for low, high in ((-below, 0), (aim - around, aim + around)):
        reached |= (margins >= np.float32(low - leeway)) & (margins <= np.float32(high + leeway))
    return reached


def _thinned(values: np.ndarray) -> np.ndarray:
    return values[:: max(len(values) // 50_000, 1)]


def _nth(values: Floats, n: int) -> float:
    return float(np.partition(values, n)[n]) if n < len(values) else np.inf


class _Sample(NamedTuple):
    positions: Integers
    mean: Floats
    values: Floats
    """Of the block `subject`, centred."""
    inverse: Floats
    """Of their Gram matrix, with a ridge."""


def _sample(snapshot: Snapshot) -> _Sample:
    positions = sampled(snapshot.images.positions, SAMPLE)
    values = snapshot.table[subject.key].take(positions).values()
    mean = values.mean(axis=0)
    values -= mean
    gram = (values.T @ values).astype(np.float64)
    gram[np.diag_indices_from(gram)] += RIDGE * np.trace(gram) / len(values) + 1e-9
    return _Sample(positions, mean, values, np.linalg.inv(gram).astype(np.float32))


def _estimated(snapshot: Snapshot, classifier: Classifier, earlier: Floats) -> tuple[Floats, float]:
    """Every picture's margin by the anchor, from a regression on a sample; and the standard error of that."""
    sample = snapshot.remember("sample for screens", lambda: _sample(snapshot))
    known = np.stack(
        [classifier.anchor_margins(snapshot.table.take(sample.positions)), _unsquashed(earlier[sample.positions])]
    )
    centres = known.mean(axis=1)
    known -= centres[:, None]
    weights = np.stack([sample.inverse @ (row @ sample.values) for row in known])
    new, old = (row - sample.values @ own for row, own in zip(known, weights, strict=True))
    slope = new @ old / (old @ old + np.float32(1e-9))  # of what the block leaves unexplained in each
    direction = weights[0] - slope * weights[1]
    centre = float(sample.mean @ direction - centres[0] + slope * centres[1])

    def estimate(part: slice) -> Floats:
        margins: Floats = slope * _unsquashed(earlier[part])
        snapshot.table[subject.key].take(part).add_dot(direction, centre, margins)
        return margins

    fitted = min(len(direction) / len(new), 0.9)  # unseen pictures lie further off than those of the sample
    errors = (new - slope * old)[np.argsort(np.abs(known[0] + centres[0]))[: len(new) // 16]]  # largest near the line
    return in_runs(estimate, len(snapshot)), float(np.sqrt(np.square(errors).mean())) / (1 - fitted)


def _unsquashed(scores: Floats) -> Floats:
    margins: Floats = np.arctanh(scores * np.float32(0.9999))
    return margins
