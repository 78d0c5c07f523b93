"""ICONCLASS, whole and offline. Listed notations are stored; those with a key or a new name follow from them."""

import re
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from ladeca_indexes.thesauri.notation import BASE_URI, SLOT, Notation, NotationError, parse
from ladeca_indexes.thesauri.stored import Concept, StoredThesaurus, store
from ladeca_indexes.thesauri.thesaurus import ENGLISH, Term

NAME = "ICONCLASS"
NOTICE = "ICONCLASS was devised by Henri van de Waal. Its data are in the public domain (CC0)."
LANGUAGES = {"en": "en", "de": "de", "fr": "fr", "it": "it", "pt": "pt", "ja": "jp"}
"""Each language's tag, and the package's name for it."""
FORMAT = 1

_ASKS_FOR_NAME = re.compile(r"\([^()]*\b[A-Z]{3,}[^()]*\)")


@cache
def _package() -> Any:
    import iconclass as package

    return package.init()


def _concepts() -> dict[str, Concept]:
    """The package's `path` keeps one parent of several, so the others come from the lists of children."""
    concepts: dict[str, Concept] = {}
    waiting: list[tuple[str, str | None]] = [(code, None) for code in reversed(_package().obj["c"])]
    while waiting:
        code, parent = waiting.pop()
        uri = parse(code)[0].uri
        if uri not in concepts:
            node = _package()[code]
            labels = {tag: text for tag, language in LANGUAGES.items() if (text := node(language))}
            keywords = {tag: " ".join(node.keywords(language)) for tag, language in LANGUAGES.items()}
            main = [parse(above)[0].uri for above in node.obj["p"][-2:-1]]
            concepts[uri] = Concept(code, labels, keywords=keywords, parents=main)
            waiting += [(child, uri) for child in reversed(node.obj.get("c", []))]
        concepts[uri].parents += [parent] if parent else []
    return concepts


def _notation(uri: str) -> Notation | None:
    with suppress(NotationError):
        if uri.startswith(BASE_URI) and (notation := parse(uri)[0]).uri == uri:
            return notation
    return None


class Iconclass(StoredThesaurus):
    def term(self, uri: str, language: str = ENGLISH) -> Term | None:
        if not (notation := _notation(uri)):
            return None
        if not (listed := self._listed(notation, language)):
            return None
        label = listed.label
        if listed.code != str(notation.without_key):
            label, asked = _ASKS_FOR_NAME.subn(lambda _: f"({notation.name})", label)
            label += "" if asked else f" ({notation.name})"
        if notation.key:
            if (key := _key_text(listed.code, notation, language)) is None:
                return None
            label += f" (+ {key})"
        return Term(uri, self.name, str(notation), label)

    def _listed(self, notation: Notation, language: str = ENGLISH) -> Term | None:
        """The listed term that a notation builds on. Only listed names reach the package, which would look up others
        in Wikidata."""
        plain = notation.without_key
        return super().term(plain.uri, language) or super().term(plain.without_name.uri, language)

    def cited(self, text: str) -> list[str]:
        try:
            uris = [notation.uri for notation in parse(text)]
        except NotationError:
            return []
        return uris if all(map(self.term, uris)) else []

    def parents(self, uri: str) -> list[str]:
        if not (notation := _notation(uri)) or not (listed := self._listed(notation)):
            return []
        if notation.key:
            shorter = notation._replace(key=notation.key if notation.key_name else notation.key[:-1], key_name="")
            return [shorter.uri] if self.term(shorter.uri) else self.parents(shorter.uri)
        if listed.uri == uri:
            return super().parents(uri)
        return [*_named(super().parents(listed.uri), notation.name), listed.uri]

    def children(self, uri: str | None) -> list[str]:
        """The narrower notations, then the forms with one more digit of a key."""
        if uri is None:
            return super().children(None)
        if not (notation := _notation(uri)) or not (listed := self._listed(notation)) or notation.key_name:
            return []
        below = [] if notation.key else super().children(listed.uri)
        if listed.uri != notation.without_key.uri:
            below = _named(below, notation.name)
        keyed = (notation._replace(key=f"{notation.key}{digit}") for digit in range(10))
        return below + [form.uri for form in keyed if _key_text(listed.code, form, ENGLISH) is not None]


def _named(uris: list[str], name: str) -> list[str]:
    """Those of the notations that have an open slot, with the name in it."""
    notations = [notation for uri in uris if (notation := _notation(uri))]
    return [notation._replace(name=name).uri for notation in notations if notation.name == SLOT]


def _key_text(listed: str, notation: Notation, language: str) -> str | None:
    """What a notation's key means. None if its branch has no such key."""
    from iconclass import NotationNotFound

    for name in dict.fromkeys([notation.key_name, SLOT if notation.key_name else ""]):
        with suppress(NotationNotFound, KeyError):
            node = _package()[listed + str(Notation("", key=notation.key, key_name=name))]
            text = node(LANGUAGES.get(language, ENGLISH)).partition(" (+ ")[2].removesuffix(")") or notation.key
            return text if name == notation.key_name else f"{text}: {notation.key_name}"
    return None


@cache
def iconclass() -> Iconclass:
    """The first use on a computer takes some seconds, to build the search index."""
    path = user_cache_path("ladeca", ensure_exists=True) / f"iconclass-{version('iconclass')}-{FORMAT}.sqlite"
    with FileLock(f"{path}.lock"):
        if not path.exists():
            store(path, NAME, NOTICE, _concepts())
    return Iconclass(path)
