"""The one evaluation of all methods: cross-validation over pictures, and over artists."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ladeca.arrays import Integers
from ladeca.classifiers.evaluation import Evaluation
from ladeca.classifiers.folds import artist_folds, grouped_folds
from ladeca.classifiers.method import Fold, Method
from ladeca.classifiers.sample import Sample
from ladeca.collection.images import Image
from ladeca.errors import LadecaError
from ladeca.progress import Progress
from ladeca.sources.artists import attribution
from ladeca.wording import quoted


def cross_validate(
    method: Method, sample: Sample, progress: Progress, *, artists: bool, seed: int = 0
) -> tuple[Evaluation, list[Method]]:
    """The result, and each fold's method. The folds depend on the pictures and the seed alone."""
    fold_methods = []
    names, truth = np.unique(sample.labels, return_inverse=True)
    folds = grouped_folds(sample.labels, sample.groups, seed=seed)
    verdicts, numbers, confidences = np.zeros_like(truth), np.zeros_like(truth), np.zeros(len(truth))
    measures: dict[str, list[float]] = defaultdict(list)
    parts = np.zeros((len(names), len(names)), np.int64)
    for number, (learn, test) in enumerate(folds):
        progress("Testing on pictures held out", number, len(folds))
        if (fitted := _fitted(method, sample, learn)) is None:
            raise LadecaError("Too many of these pictures are copies of each other to test on any. Label more.")
        fold_methods.append(fitted)
        features = sample.features[test]
        verdicts[test], numbers[test] = np.searchsorted(names, fitted.predict(features)), number
        confidences[test] = fitted.predict_proba(features).max(axis=1)
        for caption, share in fitted.measures(features, sample.labels[test]).items():
            measures[caption].append(float(share))
        if (by_part := fitted.predict_parts(features)) is not None:
            np.add.at(parts, (truth[test, np.newaxis], np.searchsorted(names, by_part)), 1)
    by_artist = artist_folds(sample.labels, sample.groups, [_masters(i) for i in sample.images]) if artists else []
    duplicates = int((np.bincount(sample.groups)[sample.groups] > 1).sum())
    copies = [f"{duplicates:,} pictures have a copy or near copy, and were held out together with it."]
    evaluation = Evaluation(
        classes=names.tolist(),
        ids=sample.images.ids,
        truth=truth.tolist(),
        verdicts=verdicts.tolist(),
        confidences=confidences.round(4).tolist(),
        folds=numbers.tolist(),
        duplicates=duplicates,
        fold_measures=dict(measures),
        part_confusion=parts.tolist() if parts.any() else None,
        artists_held_out=_accuracy(method, sample, by_artist, progress),
        notes=[*sample.notes, *(copies if duplicates else ()), *_untested(sample, by_artist)],
    )
    return evaluation, fold_methods


def _fitted(method: Method, sample: Sample, rows: Integers) -> Method | None:
    """The method after learning from those rows. A class of which one row is left is too small to learn."""
    names, counts = np.unique(sample.labels[rows], return_counts=True)
    if (counts > 1).sum() < 2:
        return None
    return sample.taught(method, rows[np.isin(sample.labels[rows], names[counts > 1])])


def _masters(image: Image) -> list[str]:
    """A workshop or a copyist is held out along with the master."""
    return [found.master for artist in image.record.artists if (found := attribution(artist))]


def _accuracy(method: Method, sample: Sample, folds: Sequence[Fold], progress: Progress) -> float | None:
    right: list[bool] = []
    for number, (learn, test) in enumerate(folds):
        progress("Testing on artists held out", number, len(folds))
        if (fitted := _fitted(method, sample, learn)) is None:
            return None
        right.extend(fitted.predict(sample.features[test]) == sample.labels[test])
    return float(np.mean(right)) if right else None


def _untested(sample: Sample, folds: Sequence[Fold]) -> list[str]:
    untested = sorted(set(sample.labels) - {name for _, test in folds for name in sample.labels[test]})
    if not folds or not untested:
        return []
    return [f"Not tested on artists held out, for want of a second artist: {quoted(untested)}."]
