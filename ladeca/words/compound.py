"""A word made of other words by union, intersection and complement."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property

from ladeca.arrays import Floats, Grades
from ladeca.collection.snapshot import Snapshot
from ladeca.descriptors.descriptor import Descriptor
from ladeca.words import expressions
from ladeca.words.denotation import Denotation
from ladeca.words.expressions import Expression
from ladeca.words.word import Word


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
    def simple_parts(self) -> list[Word]:
        """At any depth, each once."""
        return list({word.name: word for part in self.parts.values() for word in part.simple_parts}.values())

    @property
    def needs(self) -> list[Descriptor]:
        return [descriptor for part in self.simple_parts for descriptor in part.needs]

    def graded(self, value: Callable[[Word], Grades]) -> Grades:
        """The expression over signed values of its simple words: & is the minimum, | the maximum, and ~ negates."""

        @cache  # a part that recurs is worked out once
        def of(word: Word | Compound) -> Grades:
            if isinstance(word, Word):
                return value(word)
            return expressions.evaluate(word.tree, {name: of(part) for name, part in word.parts.items()})

        return of(self)

    def scores_in(self, snapshot: Snapshot) -> Floats:
        return self.graded(lambda word: word.scores_in(snapshot))


AnyWord = Word | Compound
