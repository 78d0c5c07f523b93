"""Ways to part labelled pictures into those to learn from and those to test on."""

from collections.abc import Sequence

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold

from ladeca.arrays import Integers, Mask
from ladeca.classifiers.method import Fold, Labels

FOLDS = 5
FEW_ARTISTS = 10


def grouped_folds(labels: Labels, groups: Integers, count: int = FOLDS, seed: int = 0) -> list[Fold]:
    """Each row is tested once. A group stays together, and each fold has its share of each class as far as it can."""
    count = min(count, int(np.unique(labels, return_counts=True)[1].min()), len(np.unique(groups)))
    if count < 2:
        return []
    folds = StratifiedGroupKFold(count, shuffle=True, random_state=seed).split(labels, labels, groups)
    return [(learn, test) for learn, test in folds if len(test)]


def artist_folds(labels: Labels, groups: Integers, artists: Sequence[Sequence[str]]) -> list[Fold]:
    """Folds in which no tested picture's artist, and no copy of it, is learned from. A row may have no artist.

    Only classes with several artists are tested: any other would be gone along with its artist.
    """
    named = np.array([bool(names) for names in artists])
    hands = np.unique([names[0] if names else "" for names in artists], return_inverse=True)[1]
    shared = [name for name in np.unique(labels) if len(np.unique(hands[named & (labels == name)])) > 1]
    tested: Mask = named & np.isin(labels, shared)
    if len(shared) < 2:
        return []
    rows, everyone = np.flatnonzero(tested), np.unique(hands[tested])
    if len(everyone) <= FEW_ARTISTS:
        held_out = [np.flatnonzero(tested & (hands == hand)) for hand in everyone]
    else:
        held_out = [rows[test] for _, test in grouped_folds(labels[rows], hands[rows])]

    def others(test: Integers) -> Integers:
        """A work of several hands is held out with each of them."""
        absent = {name for row in test for name in artists[row]}
        return np.flatnonzero([absent.isdisjoint(names) for names in artists] & ~np.isin(groups, groups[test]))

    return [(others(test), test) for test in held_out]
