"""A word made of other words by union, intersection and complement."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TypeVar

import numpy as np

from ladeca.arrays import Floats
from ladeca.collection.snapshot import Snapshot
from ladeca.descriptors.descriptor import Descriptor
from ladeca.words import expressions
from ladeca.words.denotation import Denotation
from ladeca.words.expressions import Expression
from ladeca.words.word import Word

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Compound(Denotation):
    """A vocabulary keeps only its expression, so the compound that it hands out always has the current parts."""

    name: str
    tree: Expression = field(repr=False)
    parts: Mapping[str, "Word | Compound"] = field(repr=False)
    description: str = ""
    chosen_representative: str | None = field(default=None, repr=False)

    @property
    def expression(self) -> str:
        return expressions.written(self.tree)

    @property
    def representative(self) -> str | None:
        return self.chosen_representative

    @cached_property
    def depth(self) -> int:
        """How many compounds stand on each other here."""
        return 1 + max((part.depth for part in self.parts.values() if isinstance(part, Compound)), default=0)

    @cached_property
    def needs(self) -> list[Descriptor]:
        return list(dict.fromkeys(descriptor for part in self.parts.values() for descriptor in part.needs))

    def combined(
        self,
        value: Callable[[Word], T],
        both: Callable[[T, T], T],
        either: Callable[[T, T], T],
        opposite: Callable[[T], T],
    ) -> T:
        """The expression over some value of its simple words. A part that recurs is worked out once."""

        @cache
        def of(word: Word | Compound) -> T:
            if isinstance(word, Word):
                return value(word)
            parts = {name: of(part) for name, part in word.parts.items()}
            return expressions.evaluate(word.tree, parts.__getitem__, both, either, opposite)

        return of(self)

    def scores_in(self, snapshot: Snapshot) -> Floats:
        return self.combined(lambda word: word.scores_in(snapshot), np.minimum, np.maximum, np.negative)


AnyWord = Word | Compound
