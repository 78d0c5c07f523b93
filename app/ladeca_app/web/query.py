"""A search of the collection, as the address holds it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

import ladeca
from ladeca import Collection, Images
from ladeca.semantics.pictures import related_pictures
from ladeca_app.web.address import Parameters, page_link
from ladeca_app.web.studio import Studio

FIELD = "field."
EARLIEST, LATEST = -100_000, 100_000  # for a span of years with an open end


@dataclass(frozen=True)
class Query:
    text: str = ""
    phrase: str = ""
    like: tuple[str, ...] = ()
    by: str = ""  # the way in which pictures are `like` a single one, if not by their look
    where: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    since: int | None = None
    until: int | None = None
    word: str = ""  # a word's name, or an expression
    filters_open: bool = False
    layout: str = ""  # see arranging.py

    @classmethod
    def read(cls, parameters: Parameters) -> Self:
        fields = {name.removeprefix(FIELD): tuple(v) for name, v in parameters.lists() if name.startswith(FIELD)}
        return cls(
            text=parameters.get("text", ""),
            phrase=parameters.get("phrase", ""),
            like=tuple(parameters.getlist("like")),
            by=parameters.get("by", ""),
            where=fields,
            since=parameters.get("since", type=int),
            until=parameters.get("until", type=int),
            word=parameters.get("word", ""),
            filters_open="filters" in parameters,
            layout=parameters.get("layout", ""),
        )

    def link(self, path: str = "/") -> str:
        return page_link(
            path,
            text=self.text,
            phrase=self.phrase,
            like=self.like,
            by=self.by,
            since=None if self.since is None else str(self.since),
            until=None if self.until is None else str(self.until),
            word=self.word,
            filters="open" if self.filters_open else None,
            layout=self.layout,
            **{FIELD + name: values for name, values in sorted(self.where.items())},
        )

    @property
    def dated(self) -> bool:
        return self.since is not None or self.until is not None

    @property
    def narrows(self) -> bool:
        """Whether it leaves pictures out. A phrase and "more like this" only put them in order."""
        return bool(self.text or self.where or self.dated or self.word)

    @property
    def orders(self) -> bool:
        return bool(self.phrase or self.like)

    def unordered(self) -> Self:
        return replace(self, phrase="", like=(), by="")

    def with_values(self, name: str, values: tuple[str, ...]) -> Self:
        return replace(self, where={other: kept for other, kept in {**self.where, name: values}.items() if kept})

    def run(self, studio: Studio) -> Images:
        members = studio.words.evaluate(self.word) if self.word else None
        if not (self.by and len(self.like) == 1):
            return self.among(studio.art, members)
        found = self.unordered().among(studio.art, members)
        related = related_pictures(studio.words, self.like[0], self.by)
        return related.at(np.isin(related.positions, found.positions))

    def among(self, art: Collection, members: Images | None) -> Images:
        """In any collection, given the `members` that its word has there."""
        years = (EARLIEST if self.since is None else self.since, LATEST if self.until is None else self.until)
        return ladeca.search(
            art,
            self.text,
            phrase=self.phrase,
            like=self.like,
            where=self.where,
            years=years if self.dated else None,
            within=members,
        )
