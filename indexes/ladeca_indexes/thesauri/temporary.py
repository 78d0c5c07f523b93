"""The user's own terms. They may hang under any node, but are never a part of an official thesaurus."""

from collections.abc import Mapping
from typing import Any

from ladeca.collection.text import searchable
from ladeca_indexes.thesauri.thesaurus import ENGLISH, PROVISIONAL, Term, Thesaurus

NAME = PROVISIONAL
BASE_URI = "urn:uuid:"


class Temporary(Thesaurus):
    name = NAME

    def __init__(self, kept: Mapping[str, Any]) -> None:
        """`kept` has each URI's label, note and parent."""
        self._kept = kept

    def term(self, uri: str, language: str = ENGLISH) -> Term | None:
        kept = self._kept.get(uri)
        return Term(uri, NAME, "", kept["label"], kept["note"]) if kept else None

    def terms(self) -> list[Term]:
        return [term for uri in self._kept if (term := self.term(uri))]

    def cited(self, text: str) -> list[str]:
        return [text] if text in self._kept else []

    def labelled(self, label: str) -> list[str]:
        wanted = label.casefold().split()
        return [uri for uri, kept in self._kept.items() if kept["label"].casefold().split() == wanted]

    def search(self, text: str, language: str = ENGLISH, limit: int = 20) -> list[Term]:
        words = searchable(text).split()
        found = [term for term in self.terms() if words and all(word in searchable(term.label) for word in words)]
        return sorted(found, key=lambda term: len(term.label))[:limit]

    def parents(self, uri: str) -> list[str]:
        parent = self._kept[uri]["parent"] if uri in self._kept else None
        return [parent] if parent else []

    def children(self, uri: str | None) -> list[str]:
        """Her terms under a node of any thesaurus. The top terms are all that are not under another of hers."""
        if uri is None:
            return [child for child, kept in self._kept.items() if kept["parent"] not in self._kept]
        return [child for child, kept in self._kept.items() if kept["parent"] == uri]
