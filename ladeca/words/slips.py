"""Marks that look like slips: those that all the user's other marks speak against."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats, Mask
from ladeca.collection.collection import Collection
from ladeca.collection.images import Image
from ladeca.descriptors.table import UNKNOWN
from ladeca.words.lesson import References, current_ids
from ladeca.words.word import Word

FEWEST_MARKS = 10
FEWEST_ALIKE = 3  # a mark can only stand out among others of its kind
LEAST_CHANCE = 0.35
MOST_SLIPS = 20
SHARPNESSES = np.geomspace(2, 16, 7)
LINES, LINE_SPREAD = np.linspace(-0.6, 0.6, 13), 0.2
ERROR_RATES = (0.01, 0.03, 0.06, 0.1, 0.15)


class Slip(NamedTuple):
    image: Image
    belongs: bool
    """What the user said."""
    chance: float
    """Roughly how likely that was a slip."""


def slips(art: Collection, word: Word) -> list[Slip]:
    """The marks that deserve a second look, the likeliest slip first. Those that have had one are left out."""
    if len(word.positives) + len(word.negatives) < FEWEST_MARKS:
        return []
    snapshot, lesson = art.snapshot(), word.lesson
    margins = snapshot.remember(("held out", word.learned.digest), lesson.held_out)
    sides = [[id_ for id_ in side if id_ in margins] for side in (word.positives, word.negatives)]
    ids, counts = sides[0] + sides[1], [len(side) for side in sides]
    belongs, open_ = np.repeat([True, False], counts), ~np.isin(ids, lesson.checked) & (snapshot.locate(ids) != UNKNOWN)
    chances = slip_chances(np.array([margins[id_] for id_ in ids]), belongs)
    likely = (chances >= LEAST_CHANCE) & (np.repeat(counts, counts) >= FEWEST_ALIKE) & open_
    order = [index for index in np.argsort(-chances, kind="stable") if likely[index]][:MOST_SLIPS]
    return [Slip(art.image(ids[index]), bool(belongs[index]), float(chances[index])) for index in order]


def slip_chances(margins: Floats, belongs: Mask) -> Floats:
    """For each mark, the posterior chance that it is wrong, given its picture's leave-one-out margin.

    A picture belongs with a chance that is logistic in its margin, and a mark is wrong at some rate. The curve and the
    rate are averaged over a grid, by how well each explains all the marks. So a word that often misjudges its examples
    accuses few of them, and a user who has not erred is seldom doubted.
    """
    sharpness, line, rate = (axis.reshape(-1, 1) for axis in np.meshgrid(SHARPNESSES, LINES, ERROR_RATES))
    agreement = np.tanh(np.where(belongs, 0.5, -0.5) * sharpness * (margins - line))
    wrong, right = rate * (1 - agreement), (1 - rate) * (1 + agreement)
    fits = np.log(wrong + right).sum(axis=1) - 0.5 * np.square(line[:, 0] / LINE_SPREAD)
    return np.asarray(np.average(wrong / (wrong + right), axis=0, weights=np.exp(fits - fits.max())))


def rechecked(art: Collection, word: Word, positives: References = (), negatives: References = ()) -> Word:
    """The word after a second look at some pictures. Each mark is confirmed or reversed, and never doubted again."""
    yes, no = art.select(positives).ids, art.select(negatives).ids
    said = [set(current_ids(art.snapshot(), side).values()) for side in (word.positives, word.negatives)]
    if said[0] >= set(yes) and said[1] >= set(no):  # there is nothing new to learn
        current = current_ids(art.snapshot(), word.positives + word.negatives)
        seen = [id_ for id_, now in current.items() if now in yes + no]
    else:
        word, seen = word.correct(art, yes, no), yes + no
    return replace(word, lesson=replace(word.lesson, checked=tuple(dict.fromkeys([*word.lesson.checked, *seen]))))
