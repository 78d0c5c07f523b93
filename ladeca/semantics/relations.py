"""Synonymy, hyponymy, co-hyponymy and antonymy between words, strict and partial, read from their members."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ladeca.collection.images import Images
from ladeca.semantics.extensions import Extensions, extensions, packed
from ladeca.semantics.statements import Statement, statements
from ladeca.semantics.word_based import word_relatedness
from ladeca.wording import counted
from ladeca.words.compound import AnyWord
from ladeca.words.vocabulary import Vocabulary

MOSTLY = 0.8
"""A partial relation holds where R^S is at least this in place of 1."""
HARDLY = 0.1
"""Partial co-hyponyms share at most this much of either, in place of nothing."""
CONFUSABLE = 0.2
"""Above this R, people in the LadeCA study mixed two words up about three times in ten."""
DISAGREEMENT = 0.3


@dataclass(frozen=True)
class Relation:
    first: str
    second: str
    kind: str
    """What the first is to the second: synonym, hyponym, hypernym, antonym, co-hyponym, overlap or unrelated."""
    strict: bool
    sizes: tuple[int, int]
    shared: int
    hypernym: str | None = None
    """The word that co-hyponyms or antonyms divide. None for antonyms that divide the whole collection."""
    word_based: tuple[float, float] | None = None
    """R^W in both directions, if both words have prototypes."""
    stated: Statement | None = None

    @property
    def set_based(self) -> tuple[float, float]:
        """R^S in both directions."""
        return self.shared / max(self.sizes[0], 1), self.shared / max(self.sizes[1], 1)

    @property
    def disagreement(self) -> float:
        """The larger gap between R^S and R^W. It is positive if the collection joins the words more than they do."""
        return max((s - w for s, w in zip(self.set_based, self.word_based or (), strict=False)), key=abs, default=0.0)

    @property
    def sentence(self) -> str:
        a, b = f"“{self.first}”", f"“{self.second}”"
        whole = f"“{self.hypernym}”" if self.hypernym else "the collection"
        if not all(self.sizes):
            return f"{b if self.sizes[0] else a} has no members here, so this collection cannot relate the two."
        small, large = (b, a) if self.kind == "hypernym" else (a, b)
        inside = f"{self.shared:,} of its {counted(min(self.sizes), 'picture')}"
        both = counted(self.shared, "picture")
        if self.kind in ("hyponym", "hypernym"):
            if self.strict:
                return f"{small} is a kind of {large}: every one of its pictures is {large} too."
            return f"{small} is mostly a kind of {large}: {inside} are {large} too."
        return {
            ("synonym", True): f"{a} and {b} mean the same here: they have exactly the same pictures.",
            ("synonym", False): f"{a} and {b} mean nearly the same here: they share {both}.",
            ("antonym", True): f"{a} and {b} are opposites: every picture of {whole} is one or the other.",
            ("antonym", False): f"{a} and {b} are opposites by degree: between them they divide most of {whole}.",
            ("co-hyponym", True): f"{a} and {b} are siblings: two of the kinds into which {whole} divides exactly.",
            ("co-hyponym", False): f"{a} and {b} are siblings: two largely separate kinds of {whole}.",
            ("overlap", False): f"{a} and {b} overlap: they share {both}, but neither is a kind of the other.",
            ("unrelated", True): f"{a} and {b} have no picture in common.",
            ("unrelated", False): f"{a} and {b} have little to do with each other: they share only {both}.",
        }[self.kind, self.strict]


def set_relation(sets: Extensions, a: int, b: int) -> Relation:
    """The relation between two of the sets, with the others as possible hypernyms."""
    sizes, shared = (int(sets.sizes[a]), int(sets.sizes[b])), int(sets.shared[a, b])
    there, back = sets.relatedness[a, b], sets.relatedness[b, a]

    def relation(kind: str, strict: bool, hypernym: int | None = None) -> Relation:
        above = None if hypernym is None else sets.names[hypernym]
        return Relation(sets.names[a], sets.names[b], kind, bool(strict), sizes, shared, above)

    if there == back == 1:
        return relation("synonym", True)
    if max(there, back) < 1 and min(there, back) >= MOSTLY:
        return relation("synonym", False)
    if max(there, back) >= MOSTLY:
        return relation("hyponym" if there > back else "hypernym", max(there, back) == 1)
    if max(there, back) <= HARDLY and all(sizes):
        if sum(sizes) == sets.size and not shared:
            return relation("antonym", True)
        above = np.flatnonzero((sets.relatedness[a] >= MOSTLY) & (sets.relatedness[b] >= MOSTLY))
        if len(above):
            hypernym = int(above[np.argmin(sets.sizes[above])])
            covered = np.bitwise_count((sets.bits[a] | sets.bits[b]) & sets.bits[hypernym]).sum()
            family = _exact_family(sets, a, b, hypernym)
            if family > 2:
                return relation("co-hyponym", True, hypernym)
            return relation(
                "antonym" if covered >= MOSTLY * sets.sizes[hypernym] else "co-hyponym", family == 2, hypernym
            )
        if sum(sizes) - shared >= MOSTLY * sets.size:
            return relation("antonym", False)
    return relation("overlap", False) if max(there, back) > CONFUSABLE else relation("unrelated", not shared)


def _exact_family(sets: Extensions, a: int, b: int, hypernym: int) -> int:
    """The number of disjoint hyponyms, these two among them, that make up the hypernym exactly; or 0.

    The largest are taken first. That can miss a division which exists, but never finds one that does not.
    """
    inside = sets.relatedness[:, hypernym] == 1
    if sets.shared[a, b] or not (inside[a] and inside[b]):
        return 0
    family, free = [a, b], inside & (sets.shared[a] == 0) & (sets.shared[b] == 0)
    while free.any():
        family.append(int(np.argmax(sets.sizes * free)))
        free &= sets.shared[family[-1]] == 0
    return len(family) if sets.sizes[family].sum() == sets.sizes[hypernym] else 0


def relate(words: Vocabulary, first: str, second: str, within: Images | None = None) -> Relation:
    """How two words or expressions stand to each other, in the collection or `within` some of its pictures."""
    pair = [words.resolve(first), words.resolve(second)]
    sets = extensions(words, within)
    among = slice(None) if within is None else within.positions
    members = [*(words.membership(text)[among] for text in (first, second)), *map(sets.members, sets.names)]
    relation = set_relation(Extensions([word.name for word in pair] + sets.names, members, sets.size), 0, 1)
    stated = {frozenset((s.first, s.second)): s for s in statements(words)}
    return _completed(relation, word_relatedness(pair), 0, 1, stated)


def _completed(
    relation: Relation, word_based: np.ndarray, a: int, b: int, stated: dict[frozenset[str], Statement]
) -> Relation:
    both = None if np.isnan(word_based[a, b]) else (float(word_based[a, b]), float(word_based[b, a]))
    return replace(relation, word_based=both, stated=stated.get(frozenset((relation.first, relation.second))))


def relations(words: Vocabulary, within: Images | None = None, *, word_based: bool = True) -> list[Relation]:
    """Every pair of words with something to say for itself, the closest first. A hyponym comes before its hypernym."""
    sets = extensions(words, within)
    count = len(sets.names)
    by_word = word_relatedness([words[name] for name in sets.names]) if word_based else np.full((count, count), np.nan)
    stated = {frozenset((s.first, s.second)): s for s in statements(words)}
    below = (sets.relatedness >= MOSTLY).astype(np.float32)
    notable = (below @ below.T > 0) | (sets.relatedness > CONFUSABLE) | (np.nan_to_num(by_word) > CONFUSABLE)
    notable |= np.add.outer(sets.sizes, sets.sizes) >= MOSTLY * sets.size
    for statement in stated.values():
        notable[sets.index[statement.first], sets.index[statement.second]] = True
    found = []
    for pair in np.argwhere(np.triu(notable | notable.T, 1)).tolist():
        a, b = sorted(pair, key=lambda index: sets.sizes[index])
        relation = _completed(set_relation(sets, a, b), by_word, a, b, stated)
        if relation.kind != "unrelated" or relation.stated or max(relation.word_based or [0]) > CONFUSABLE:
            found.append(relation)
    return sorted(found, key=lambda relation: -sum(relation.set_based))


def disagreements(words: Vocabulary, within: Images | None = None) -> list[Relation]:
    """Where the collection questions what the words mean by themselves, the widest gap first."""
    return disagreeing(relations(words, within))


def disagreeing(among: list[Relation]) -> list[Relation]:
    found = [r for r in among if all(r.sizes) and abs(r.disagreement) >= DISAGREEMENT]
    return sorted(found, key=lambda relation: -abs(relation.disagreement))


class Confusion(NamedTuple):
    word: str
    relatedness: float
    sentence: str


def confusable(words: Vocabulary, word: AnyWord) -> list[Confusion]:
    """The other simple words that people would easily mix up with this one, the likeliest first."""
    snapshot = words.snapshot()
    own = {word.name, *(part.name for part in word.simple_parts)}
    names = [name for name in words.simple_names() if name not in own]
    sets = Extensions(names, (words.membership(name, snapshot) for name in names), len(snapshot))
    members = word.scores_in(words.art.described(word.needs))[: len(snapshot)] >= 0
    shared = sets.shared_with(packed(members))
    strength = shared / np.maximum(np.minimum(sets.sizes, members.sum()), 1)
    return [
        Confusion(
            names[i],
            float(strength[i]),
            f"Easily confused with “{names[i]}”: they share {counted(int(shared[i]), 'picture')}.",
        )
        for i in np.argsort(-shared / np.maximum(sets.sizes + members.sum() - shared, 1), kind="stable")
        if strength[i] > CONFUSABLE
    ]
