"""Terms that may suit a category: by its pictures, by the terms that they have already, and by its name."""

import re
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats, Mask
from ladeca.descriptors.learned import subject
from ladeca.descriptors.phrases import phrase_vectors
from ladeca.descriptors.siglip.weights import model_is_here
from ladeca_indexes.index import Index
from ladeca_indexes.phrases import ART_THEMES, NOTATIONS, phrase_for
from ladeca_indexes.state import State
from ladeca_indexes.thesauri.thesaurus import Term

BEST_THEMES, TERMS_A_THEME, WIDENED = 6, 4, 6
LEADING_THEMES = 2
LOOKED_AT = 400
LATEST_OWN = 100
COMMON_SHARE = 0.25
CONTRAST = 0.7
"""How much of a phrase's likeness to the whole collection is taken off. Some phrases suit any painting."""


class Suggestion(NamedTuple):
    term: Term
    reason: str


def suggest_terms(index: Index, word: str, thesaurus: str | None = None, count: int = 8) -> list[Suggestion]:
    """The best of each way in turn. Without the SigLIP model, the pictures themselves are not asked."""
    members, state = index.words.membership(word), index.state()
    names = {each.name for each in state.thesauri.among(thesaurus)}
    seen = [Suggestion(term, "the pictures look like it") for term in _by_pictures(state, members, thesaurus)]
    named = [Suggestion(t, "it matches the name") for t in state.thesauri.search(word, thesaurus, limit=2)]
    found: dict[Term, Suggestion] = {}
    for suggestion in chain.from_iterable(zip_longest(seen, _by_their_terms(state, members), named)):
        if suggestion and suggestion.term.thesaurus in names and suggestion.term.assignable:
            found.setdefault(suggestion.term, suggestion)
    return list(found.values())[:count]


def _by_their_terms(state: State, members: Mask) -> list[Suggestion]:
    """Terms, or common ancestors, that many of the members have and few other pictures, by the F-measure."""
    fits = []
    for uri in {tuple(used): uri for uri, used in reversed(state.below.items())}.values():
        has = state.members(uri)
        if (shared := int((has & members).sum())) and shared >= COMMON_SHARE * min(members.sum(), has.sum()):
            fits.append((2 * shared / (has.sum() + members.sum()), shared, uri))
    return [
        Suggestion(state.thesauri.term(uri), f"{shared:,} of the pictures {'has' if shared == 1 else 'have'} it")
        for _, shared, uri in sorted(fits, reverse=True)[:3]
    ]


def _by_pictures(state: State, members: Mask, thesaurus: str | None) -> list[Term]:
    """A thesaurus is too large to embed. Common themes of art lead into it, and its hierarchy leads on from there."""
    snapshot, thesauri = state.snapshot, state.thesauri
    column = snapshot.table[subject.key]
    looked_at = snapshot.present(snapshot.lowest_ids(members & column.known, LOOKED_AT))
    if not (len(looked_at) and model_is_here()):
        return []
    usual = column.take(snapshot.present(snapshot.lowest_ids(column.known, LOOKED_AT))).values().mean(axis=0)
    wanted = column.take(looked_at).values().mean(axis=0) - CONTRAST * usual

    def fits(phrases: list[str]) -> Floats:
        return phrase_vectors(phrases) @ wanted if phrases else np.empty(0)

    def ranked(terms: list[Term]) -> list[Term]:
        terms = [term for term in dict.fromkeys(terms) if term.assignable]
        return [terms[place] for place in np.argsort(-fits([phrase_for(term) for term in terms]), kind="stable")]

    best = [ART_THEMES[place] for place in np.argsort(-fits(ART_THEMES))[:BEST_THEMES]]
    queries = dict.fromkeys(query for theme in best for query in (theme, re.sub(r" of .*| scenes", "", theme)))
    found = [term for query in queries for term in thesauri.search(query, thesaurus, limit=TERMS_A_THEME)]
    if thesauri.temporary in thesauri.among(thesaurus):
        found += thesauri.temporary.terms()[-LATEST_OWN:]
    found = ranked(found)
    above = [thesauri.term(uri) for term in found[:WIDENED] for uri in thesauri.path(term.uri)[-4:-1]]
    filed = [notation for theme in best[:LEADING_THEMES] for notation in NOTATIONS.get(theme, ())]
    return [*dict.fromkeys(term for notation in filed[:2] for term in thesauri.find(notation)), *ranked(found + above)]
