"""Words with all their parts, by name and manifest: what an edition freezes and a vocabulary file holds."""

from collections.abc import Callable, Iterable
from typing import Any

from ladeca.words import expressions
from ladeca.words.compound import AnyWord, Compound
from ladeca.words.names import checked_name
from ladeca.words.word import Word

Bundle = list[dict[str, Any]]
"""Parts come before the compounds that use them."""


def bundled(words: Iterable[AnyWord], put: Callable[[Word], str]) -> Bundle:
    """`put` stores a simple word and returns its manifest."""
    entries: dict[str, dict[str, Any]] = {}

    def visit(word: AnyWord) -> None:
        if word.name in entries:
            return
        if isinstance(word, Word):
            entries[word.name] = {"name": word.name, "manifest": put(word)}
            return
        for part in word.parts.values():
            visit(part)
        details = {"description": word.description, "representative": word.chosen_representative}
        entries[word.name] = {"name": word.name, "expression": word.expression, **details}

    for word in words:
        visit(word)
    return list(entries.values())


def unbundled(bundle: Bundle, get: Callable[[str, str], Word]) -> dict[str, AnyWord]:
    """`get` takes a name and a manifest."""
    words: dict[str, AnyWord] = {}
    for entry in bundle:
        name = checked_name(entry["name"])
        if "manifest" in entry:
            words[name] = get(name, entry["manifest"])
        else:
            tree = expressions.parse(entry["expression"])
            parts = {part.name: words[part.name] for part in expressions.names_in(tree)}
            words[name] = Compound(name, tree, parts, entry["description"], entry["representative"])
    return words
