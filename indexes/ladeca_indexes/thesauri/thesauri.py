"""All the thesauri that a collection can use, as one."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from itertools import chain, zip_longest
from pathlib import Path

from ladeca.errors import LadecaError, NotFoundError
from ladeca.progress import Progress, silent
from ladeca.wording import listed, quoted
from ladeca_indexes.thesauri import aat, iconclass, notation, temporary
from ladeca_indexes.thesauri.skos import read_concepts
from ladeca_indexes.thesauri.stored import StoredThesaurus, store
from ladeca_indexes.thesauri.thesaurus import ENGLISH, Term, Thesaurus, reachable

FOLDER = "thesauri"
MISSING = "not installed"
SIFTED = 200
CITED_FIRST = re.compile(r"(?P<code>(?:[^\s(]|\([^)]*\))++)\s+(?P<words>\D.*)")  # a name in brackets may hold spaces
NO_AAT = "The AAT is not on this computer yet. To download it, run: ladeca index aat"


def load_skos(collection: Path, files: Sequence[Path], name: str = "", progress: Progress = silent) -> StoredThesaurus:
    """Keep a thesaurus of her own in a collection's folder, in place of an earlier one of that name."""
    name = " ".join((name or files[0].stem).encode(errors="replace").decode().split())
    if name.casefold() in ("", iconclass.NAME.casefold(), aat.NAME.casefold(), temporary.NAME):
        raise LadecaError(f"A thesaurus of your own cannot be called “{name}”. Give it another name.")
    path = collection / FOLDER / f"{sha256(name.casefold().encode()).hexdigest()[:16]}.sqlite"
    store(path, name, "", read_concepts(files, name, progress))
    return StoredThesaurus(path)


class Thesauri:
    """It remembers what it has looked up, so make a new one when a thesaurus or a temporary term has changed."""

    def __init__(self, collection: Path | None = None, own: temporary.Temporary | None = None) -> None:
        self.temporary = own or temporary.Temporary({})
        self._files = sorted((collection / FOLDER).glob("*.sqlite")) if collection else []
        self._parents: dict[str, list[str]] = {}
        self._terms: dict[tuple[str, str], Term] = {}

    @cached_property
    def _besides_iconclass(self) -> list[Thesaurus]:
        getty = aat.aat()
        return [*([] if getty is None else [getty]), *map(StoredThesaurus, self._files), self.temporary]

    def all(self) -> list[Thesaurus]:
        return [iconclass.iconclass(), *self._besides_iconclass]

    def named(self, name: str) -> Thesaurus:
        for thesaurus in self.all():
            if thesaurus.name.casefold() == name.casefold():
                return thesaurus
        if name.casefold() == aat.NAME.casefold():
            raise NotFoundError(NO_AAT)
        raise NotFoundError(f"There is no thesaurus “{name}”. There are: {listed(t.name for t in self.all())}.")

    def among(self, name: str | None) -> list[Thesaurus]:
        """The one of that name, or without a name, all."""
        return [self.named(name)] if name else self.all()

    def _keepers(self, uri: str) -> list[Thesaurus]:
        if uri.startswith(notation.BASE_URI):
            return self.all()
        return [self.temporary] if self.temporary.term(uri) else self._besides_iconclass

    def term(self, uri: str, language: str = ENGLISH) -> Term:
        """A term whose thesaurus is not on this computer is still a term, with its URI for a label."""
        if (uri, language) not in self._terms:
            found = (term for thesaurus in self._keepers(uri) if (term := thesaurus.term(uri, language)))
            self._terms[uri, language] = next(found, Term(uri, MISSING, "", uri))
        return self._terms[uri, language]

    def find(self, reference: Term | str) -> list[Term]:
        """What a URI, a notation, a number or an unambiguous label stands for. Colons join several notations."""
        if isinstance(reference, Term):
            return [reference]
        own = self.temporary.cited(reference)
        uris = own or next(filter(None, (thesaurus.cited(reference) for thesaurus in self.all())), [])
        if not uris:
            uris = self.temporary.labelled(reference) or [u for t in self.all() for u in t.labelled(reference)]
            if len(uris) > 1:
                terms = quoted(str(self.term(uri)) for uri in uris)
                raise LadecaError(f"“{reference}” can mean {terms}. Give the notation or the URI of one.")
        if not uris and (split := self._cited_first(reference)) and str(self.term(split[0])) == reference.strip():
            uris = [split[0]]  # as LadeCA itself prints a term
        if not uris:
            raise NotFoundError(self._why_not(reference))
        return [self.term(uri) for uri in dict.fromkeys(uris)]

    def _why_not(self, reference: str) -> str:
        if aat.aat_uri(reference) and aat.aat() is None:
            return NO_AAT
        with suppress(notation.NotationError):
            notation.parse(reference)
            return f"“{reference}” has the form of a notation, but ICONCLASS has no such term."
        near = self.search(reference, limit=3)
        return f"There is no term “{reference}”." + (f" Did you mean one of {quoted(map(str, near))}?" if near else "")

    def one(self, reference: Term | str) -> Term:
        term, *more = self.find(reference)
        if more:
            raise LadecaError(f"“{reference}” joins several terms. Name one of them.")
        return term

    def search(self, text: str, thesaurus: str | None = None, language: str = ENGLISH, limit: int = 20) -> list[Term]:
        """The best of each thesaurus in turn, with her own first.

        A notation may stand before the words, as in "25H13 coast". What fits the words under it then comes first.
        """
        each_found = [each.search(text, language, limit) for each in reversed(self.among(thesaurus))]
        found = [term for term in chain.from_iterable(zip_longest(*each_found)) if term]
        if not found and (split := self._cited_first(text, thesaurus)):
            uri, words = split
            fitting = self.search(words, thesaurus, language, max(limit, SIFTED))
            under = sorted((t for t in fitting if uri in self.lineage(t.uri)), key=lambda term: term.uri != uri)
            found = [*under, self.term(uri, language), *fitting]
        return list(dict.fromkeys(found))[:limit]

    def _cited_first(self, text: str, thesaurus: str | None = None) -> tuple[str, str] | None:
        """The URI of the term whose notation or number begins the text, and the words after it."""
        if parts := CITED_FIRST.fullmatch(text.strip()):
            for each in self.among(thesaurus):
                if len(uris := each.cited(parts["code"])) == 1:
                    return uris[0], parts["words"]
        return None

    def parents(self, uri: str) -> list[str]:
        if uri not in self._parents:
            self._parents[uri] = next(filter(None, (each.parents(uri) for each in self._keepers(uri))), [])
        return self._parents[uri]

    def children(self, uri: str) -> list[str]:
        """The official ones, then her temporary ones."""
        return list(dict.fromkeys(child for each in self._keepers(uri) for child in each.children(uri)))

    def lineage(self, uri: str) -> list[str]:
        """A term and all its ancestors, through every parent, the nearest first."""
        return reachable(uri, self.parents)

    def path(self, uri: str) -> list[str]:
        """From the top down to a term, through the main parents."""
        return reachable(uri, lambda below: self.parents(below)[:1])[::-1]
