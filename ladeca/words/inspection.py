"""Checking a word that somebody else has made, before anything relies on its shapes and types."""

import re
from functools import cache

import numpy as np

from ladeca.collection.scans import ID_LENGTH
from ladeca.comparison.registry import GROUPS, descriptors
from ladeca.descriptors.describing import describe
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.table import HEADER, common_width
from ladeca.sources.records import Record
from ladeca.words.classifier import LEAST_CAP, MOST_CAP
from ladeca.words.deviation import Deviation
from ladeca.words.examples import table_of
from ladeca.words.word import Word

_ID = re.compile(f"[0-9a-f]{{{ID_LENGTH}}}")


def check_word(word: Word) -> Word:
    """Raises if the word is malformed. Compiled kernels trust the length of a row, so that is checked first."""
    lesson = word.lesson
    pictures = [*lesson.examples, *lesson.basis]
    ids = [*word.positives, *word.negatives, *word.unsure, *lesson.seeds[0], *lesson.seeds[1], *word.notes]
    ids += lesson.checked
    ids += [picture.id for picture in pictures] + [word.chosen_representative or "0" * ID_LENGTH]
    texts = [word.description, word.phrase or "", *word.notes.values(), *word.extras]
    texts += [group.key for group in word.learned.stumps]
    texts += [lesson.rule.field, lesson.rule.collection, *lesson.rule.values] if lesson.rule else []
    "".join(texts).encode()
    Deviation().changed(word.deviation.widen, None)
    _require(all(map(_ID.fullmatch, ids)))
    _require(LEAST_CAP <= word.learned.cap <= MOST_CAP)
    _require(set(word.learned.prototypes) <= set(lesson.examples))
    _require(bool(lesson.basis) and word.groups <= set(GROUPS))
    _require(
        all(
            isinstance(weight, float | int) and 0 <= weight <= 1.001
            for weight in word.learned.function_weights.values()
        )
    )
    table = table_of(pictures)
    for key in {key for picture in pictures for key in picture.rows}:
        width = common_width(key, (table[key].stored.shape[1], *_widths().get(key, ())))
        _require(width > HEADER * key.endswith("u1") and bool(np.isfinite(table[key].values()).all()))
    for anchor in filter(None, (word.classifier.crafted_anchor, word.classifier.anchor)):
        _require(all(np.isfinite(weights).all() for weights in anchor.weights.values()))
        _require(bool(np.isfinite(anchor.margins(table)).all()))
    sample = table.take(np.arange(min(len(table), 8)))
    _require(bool(np.isfinite(word.classifier.prototype_margins(sample)).all()))
    return word


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError("malformed word")


@cache
def _widths() -> dict[str, tuple[int]]:
    """The bytes in a row of each built-in descriptor, from a test card and a full record."""
    y, x = np.mgrid[:96, :96]
    card = np.dstack([(x // 24 + y // 24) % 2 * 255, 2 * x, 2 * y]).astype(np.uint8)
    cells = {"artist": "A B", "title": "sea", "date": "1650", "keywords": "sea", "technique": "oil", "size": "1 x 2 cm"}
    record = Record(({**cells, "folder": "a", "other": "b"},), {role: role for role in cells})
    rows = describe(Picture(card), descriptors("pixels")) | describe(record, descriptors("record"))
    return {key: (len(row),) for key, row in rows.items() if row}
