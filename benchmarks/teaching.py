"""Concepts from a catalogue, and a simulated user who teaches a word for each of them."""

from collections import Counter
from typing import NamedTuple

import numpy as np

import harness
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


def trials(options):
    """(label, collection, concepts). The paintings' concepts that are skipped here served to choose the settings."""
    paintings, smk = harness.paintings(options), harness.smk(options)
    common = concepts(paintings, ["style", "genre", "artist"], range(60, 3000), 8)[::2]
    rare = concepts(paintings, ["artist", "style"], range(10, 30), 8)[::2]
    rare += concepts(paintings, ["artist", "style", "genre"], range(30, 60), 4)
    keywords = concepts(smk, ["keywords"], range(10, 500), 12)
    return [("common", paintings, common), ("rare", paintings, rare), ("SMK", smk, keywords)]
