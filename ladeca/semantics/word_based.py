"""The word-based relatedness R^W: how well one word's classifiers recognise another's prototypes."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ladeca.arrays import Floats, Integers
from ladeca.descriptors.table import Table
from ladeca.parallel import in_chunks, one_thread
from ladeca.words.anchor import joint_margins
from ladeca.words.classifier import Classifier
from ladeca.words.compound import AnyWord
from ladeca.words.examples import table_of
from ladeca.words.word import Word

LEAST_OWN_SCORE = 0.05
CHUNK = 2500


def word_relatedness(words: Sequence[AnyWord]) -> Floats:
    """[a, b] is R^W(a, b), or NaN if either word has no prototypes, as compounds and bare phrases have not.

    R^W(A, B) is the mean, over A's prototypes x, of the best clip(score_j(x) / score_j(P_j), 0, 1) over B's
    prototypes P_j. It needs no collection.
    """
    usable = [index for index, word in enumerate(words) if isinstance(word, Word) and word.prototypes]
    found = np.full((len(words), len(words)), np.nan)
    if usable:
        found[np.ix_(usable, usable)] = _matrix(tuple(w.classifier for i in usable if isinstance(w := words[i], Word)))
    return found


@lru_cache(maxsize=4)
@one_thread
def _matrix(classifiers: tuple[Classifier, ...]) -> Floats:
    pictures = {prototype.digest: prototype for classifier in classifiers for prototype in classifier.prototypes}
    row, table = {digest: index for index, digest in enumerate(pictures)}, table_of(list(pictures.values()))
    ids = np.unique([prototype.id for prototype in pictures.values()], return_inverse=True)[1]
    rows = [np.array([row[prototype.digest] for prototype in classifier.prototypes]) for classifier in classifiers]

    anchors = [classifier.anchor for classifier in classifiers]
    margins = in_chunks(lambda part: joint_margins(anchors, table.take(part)), np.arange(len(table)), CHUNK)

    def recognition(index: int) -> Floats:
        classifier = classifiers[index]
        plain = not classifier.on_crafted_anchor(table).any()
        ratios = _best_ratios(
            classifier, table, margins[index] if plain else classifier.anchor_margins(table), rows[index]
        )
        ratios[np.isin(ids, ids[rows[index]], kind="table")] = (
            1  # score_j(P_j) / score_j(P_j), even where that score was raised
        )
        return ratios

    recognised = np.stack([recognition(index) for index in range(len(classifiers))], axis=1)
    return np.stack([recognised[own].mean(axis=0) for own in rows])


def _best_ratios(classifier: Classifier, pictures: Table, margins: Floats, own: Integers) -> Floats:
    """For each picture, the best clipped ratio over the classifier's prototypes, which are the rows `own`."""
    # Below -cap every prototype's score is negative, and beyond the band they are all the anchor's.
    matched = np.flatnonzero((margins > -classifier.cap) & (margins < classifier.band))
    by_prototype = margins[matched] + classifier.shares(margins[matched], classifier.votes(pictures.take(matched)))
    own_margins = margins[own]
    in_band = np.flatnonzero(np.isin(own, matched))
    own_margins[in_band] = by_prototype[in_band, np.searchsorted(matched, own[in_band])]
    own_scores = np.maximum(np.tanh(own_margins), LEAST_OWN_SCORE)
    ratios: Floats = np.tanh(margins) / own_scores.min()
    ratios[matched] = (np.tanh(by_prototype) / own_scores[:, None]).max(axis=0)
    return ratios.clip(0, 1)
