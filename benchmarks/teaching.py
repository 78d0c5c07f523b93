"""Concepts from a catalogue, and a simulated user who teaches a word for each of them."""

from collections import Counter
from typing import NamedTuple

import numpy as np

import ladeca

BATCH = 20


class Concept(NamedTuple):
    name: str
    truth: np.ndarray
    """For each picture 1 or -1, or 0 where the catalogue does not say and the user cannot tell."""


def concepts(art, fields, sizes, most):
    """Up to `most` values of each field, evenly spread over those that a number of pictures in `sizes` have."""
    records, found = [image.metadata for image in art.images], []
    for field in fields:
        cells = [set(filter(None, record.get(field, "").split(","))) for record in records]
        counts = Counter(value for cell in cells for value in sorted(cell))
        values = [value for value, count in counts.most_common() if count in sizes]
        for value in values[:: max(len(values) // most, 1)][:most]:
            found.append(Concept(value, np.array([(value in cell) * 2 - 1 if cell else 0 for cell in cells])))
    return found


def rounds(art, said, rng, truth=None):
    """The word after three true examples, and then after each 20 suggestions that get the answers in `said`."""
    members = np.flatnonzero((said if truth is None else truth) > 0)
    word = ladeca.form(art, "word", art.images[rng.choice(members, 3, replace=False)])
    while True:
        yield word
        asked = art.select(word.suggest(art, BATCH))
        yes, no, unsure = (asked[said[asked.positions] == answer].ids for answer in (1, -1, 0))
        word = word.correct(art, yes, no, unsure=unsure)
