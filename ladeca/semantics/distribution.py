"""How pictures and words spread over time and over artists."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Integers, best_first
from ladeca.collection.collection import Collection
from ladeca.collection.images import Images
from ladeca.words.vocabulary import Vocabulary

STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000, 10000)
MOST_PERIODS = 24


class Period(NamedTuple):
    first: int
    last: int
    images: Images

    @property
    def label(self) -> str:
        if self.first == self.last:
            return str(self.first)
        return f"{self.first}–{self.last}" if self.first >= 0 else f"{-self.first}–{-self.last} BC"


class Timeline(NamedTuple):
    periods: list[Period]
    """Of one length, in order. Periods without a picture are left out."""
    undated: Images


class Share(NamedTuple):
    label: str
    members: int
    pictures: int

    @property
    def share(self) -> float:
        return self.members / self.pictures


def timeline(art: Collection, images: Images | None = None) -> Timeline:
    """The pictures by the middle of their date, in periods of a round number of years."""
    images = art.images if images is None else images
    years = art.snapshot().years.mean(axis=0)[images.positions]
    order = best_first(-years, np.arange(len(years)))
    dated = order[: int(np.isfinite(years).sum())]
    periods = []
    if len(dated):
        # A few strays, such as one antique, must not coarsen the whole.
        early, late = np.quantile(years[dated], [0.01, 0.99])
        step = next((step for step in STEPS if (late - early) / step < MOST_PERIODS), STEPS[-1])
        firsts: Integers = (years[dated] // step).astype(np.int64) * step
        periods = [
            Period(first, first + step - 1, images.at(dated[firsts == first])) for first in np.unique(firsts).tolist()
        ]
    return Timeline(periods, images.at(order[len(dated) :]))


def share_over_time(words: Vocabulary, expression: str) -> list[Share]:
    periods, members = timeline(words.art).periods, words.membership(expression)
    return [Share(p.label, int(members[p.images.positions].sum()), len(p.images)) for p in periods]


def share_by(words: Vocabulary, expression: str, field: str | None = None) -> list[Share]:
    """For each artist, or each value of another field, that has members: those with the most first."""
    art, belongs = words.art, words.membership(expression)
    members = art.images.at(np.flatnonzero(belongs))
    inside: Counter[str] = Counter()
    overall: Counter[str] = Counter()
    for column in [field] if field else art.columns_for("artist"):
        inside.update(dict(art.field_values(column, members, limit=None)))
        overall.update(dict(art.field_values(column, limit=None)))
    return [Share(value, count, overall[value]) for value, count in inside.most_common()]
