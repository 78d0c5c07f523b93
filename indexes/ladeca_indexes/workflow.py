"""Indexing a category at a time: figure 18 of the LadeCA paper."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Mask
from ladeca.collection.images import Images
from ladeca.errors import LadecaError, NotFoundError
from ladeca.semantics import clustering
from ladeca.semantics.topology import Granularity, topology
from ladeca.wording import counted
from ladeca.words.lesson import Lesson, References
from ladeca.words.names import checked_name, normal_name
from ladeca.words.word import Word
from ladeca_indexes.index import Category, Index, Terms
from ladeca_indexes.likeness import points_of
from ladeca_indexes.state import CATALOGUE, CATEGORIES, SOURCES, USER, State
from ladeca_indexes.thesauri.thesaurus import briefly

INITIAL_PICTURES = 8
MOST_CLUSTERS = 12
MOST_OFFERED = 100
MOST_COMPARED = 2000
RIVAL_EXAMPLES = 240
ENOUGH_JUDGED, ENOUGH_AMONG_RIVALS = 60, 8
USUAL_TARGET = 50
TARGET = "target"


class InitialSet(NamedTuple):
    name: str
    """A guess at what the pictures have in common."""
    images: Images
    """The most typical of a cluster."""
    cluster_size: int
    """Estimated, if the cell is larger than `clustering.MOST_CLUSTERED`."""
    cell_size: int
    cell_terms: list[str]
    """What the index, or her vocabulary, says of all the pictures in the cell."""

    @property
    def size_text(self) -> str:
        return "about " * (self.cell_size > clustering.MOST_CLUSTERED) + counted(self.cluster_size, "picture")


class Standing(NamedTuple):
    """How far the indexing has come."""

    pictures: int
    indexed: int
    confirmed: int
    """The pictures with a term from the catalogue or from the user."""
    target: int
    """The size of the largest cell that she will put up with."""
    within_target: int
    """The indexed pictures whose cell is no larger."""
    largest_cell: int
    granularity: Granularity


def standing(index: Index) -> Standing:
    state, target = index.state(), target_of(index)
    cells, indexed = state.topology, state.marked(state.used, *SOURCES)
    fine = indexed & (cells.sizes[cells.labels] <= target)
    counts = int(indexed.sum()), int(state.marked(state.used, USER, CATALOGUE).sum())
    return Standing(len(indexed), *counts, target, int(fine.sum()), int(cells.sizes.max(initial=0)), cells.granularity)


def target_of(index: Index) -> int:
    return int(index.journal.latest(TARGET).get("", np.clip(len(index.art) // 10, 1, USUAL_TARGET)))


def set_target(index: Index, largest_cell: int) -> None:
    if largest_cell < 1:
        raise LadecaError("The target is the number of pictures that may have the same terms, so it is at least 1.")
    if largest_cell != target_of(index):
        with index.journal.step(f"Target set to {counted(largest_cell, 'picture')}"):
            index.journal.note(TARGET, "", largest_cell)


def _in_facet(index: Index, state: State, facet: str, sources: tuple[str, ...], but: str = "") -> Mask:
    uris = [uri for uri in index.facets().get(facet, {}) if uri != but]
    return state.mask(np.flatnonzero(state.members(uri, sources)) for uri in uris)


def initial_sets(index: Index, facet: str = "") -> Iterator[InitialSet]:
    """Clusters of the coarsest cell, the largest first; then those of the next cell, down to her target.

    With no index yet, her words serve as temporary terms. In a facet, the first categories tend to swallow the
    pictures of those that are still missing. So there, the sets least like any confirmed picture come first.
    """
    state = index.state()
    confirmed = np.flatnonzero(_in_facet(index, state, normal_name(facet), (USER, CATALOGUE)))
    if not len(confirmed):
        return _by_cell(index, state, target_of(index))
    points = points_of(state.snapshot)
    known = points[confirmed[:: -(-len(confirmed) // MOST_COMPARED)]]

    def worth(found: InitialSet) -> float:
        strangeness = 1 - (points[found.images.positions] @ known.T).max(axis=1).mean()
        return float(strangeness * found.cluster_size**0.25)

    offered = islice(_by_cell(index, state, 0), MOST_OFFERED)
    return iter(
        sorted((s for s in offered if not np.isin(s.images.positions, confirmed).all()), key=worth, reverse=True)
    )


def _by_cell(index: Index, state: State, target: int) -> Iterator[InitialSet]:
    for cell in (state.topology if state.used else topology(index.words)).cells:
        names = cell.words
        if state.used:
            if names and cell.size <= target:
                continue
            implied = {above for uri in names for above in state.thesauri.lineage(uri)[1:]}
            names = [str(state.thesauri.term(uri)) for uri in names if uri not in implied]
        for name, cluster, size in _clusters(index, state, cell.images):
            yield InitialSet(index.words.free_name(name), cluster[:INITIAL_PICTURES], size, cell.size, names)


def _clusters(index: Index, state: State, cell: Images) -> list[tuple[str, Images, int]]:
    """Many small clusters: a category can grow from a pure one, but not from a mixed one."""

    def find() -> list[tuple[str, Images, int]]:
        if (count := min(round(len(cell) ** 0.5 / 2), MOST_CLUSTERS)) > 1:
            with suppress(LadecaError):  # they are too much alike to be split
                return [(p.name, p.images, p.size) for p in clustering.propose(index.words, cell, count)]
        return [("category", cell, len(cell))]

    return state.snapshot.remember(("initial sets", cell.positions.tobytes()), find)


def begin(
    index: Index, name: str, initial: References = (), *, yes: References = (), no: References = (), facet: str = ""
) -> Word:
    """Keep the word for a new category, to be corrected in the workshop.

    initial: pictures that LadeCA proposed. They teach the word, but are nobody's verdict.
    yes, no: pictures that she has chosen or ruled out herself.
    """
    art, state, facet = index.art, index.state(), normal_name(facet)
    seeds = art.select(initial)
    others = _in_facet(index, state, facet, (USER, CATALOGUE)) & ~state.mask([seeds.positions])
    lesson = Lesson(seeds=(tuple(seeds.ids), tuple(state.snapshot.lowest_ids(others, RIVAL_EXAMPLES))))
    lesson = lesson.judging(art, yes, no, (), ()).studied(art)
    word = Word(checked_name(name), lesson, lesson.learned(), "A category for the index.")
    with index.journal.step(f"Category “{word.name}” begun"):
        index.words.add(word)
        index.journal.note_formed(word.name)
        index.keep_category(Category(word.name, (), facet, 0))
    return word


def category(index: Index, word: str) -> Category:
    """Any word can serve as a category."""
    name = index.words[word].name
    return next((found for found in index.categories() if found.word == name), Category(name, (), "", 0))


def judgements_wanted(index: Index, word: str) -> int:
    """How many more pictures LadeCA advises her to judge before she calls a category complete.

    In a facet few will do, since judgements are better spent on the borders once all the rivals are there.
    """
    parts = index.words[word].simple_parts
    judged = sum(len(part.positives) + len(part.negatives) + RIVAL_EXAMPLES * bool(part.lesson.rule) for part in parts)
    enough = ENOUGH_AMONG_RIVALS if category(index, word).facet else ENOUGH_JUDGED
    return max(min(enough, len(index.art) // 4) - judged, 0)


def finish(index: Index, word: str, terms: Terms, facet: str | None = None, *, as_guesses: bool = False) -> int:
    """Assign terms to a word's members as they are now, and return the number of those that then have them.

    Her examples get them as her verdict, the others as a guess. No guess goes against a rejection or a rival term.
    as_guesses: for a word whose examples she has not judged one by one, such as a colleague's.
    """
    found, chosen = category(index, word), index.terms(terms)
    meant, facet = index.words[word], found.facet if facet is None else normal_name(facet)
    index.art.described(meant.needs)
    state, uris = index.state(), tuple(term.uri for term in chosen)
    snapshot, rivals = state.snapshot, [uri for uri in index.facets().get(facet, {}) if uri != uris[0]]
    barred = np.any([state.barred(uri) for uri in uris], axis=0)
    judged = (meant.graded(lambda part: part.lesson.judgements(snapshot)) > 0) & ~barred & (not as_guesses)
    guessed = (meant.scores_in(snapshot) >= 0) & ~judged & ~barred & ~_in_facet(index, state, facet, SOURCES, uris[0])
    if not (count := int((judged | guessed).sum())):
        raise LadecaError(f"No picture of “{found.word}” can get that term. Add some examples in the workshop first.")
    with index.journal.step(f"{briefly(chosen)} assigned to {counted(count, 'picture')} of “{found.word}”"):
        for uri in uris:
            index.confirm(state, uri, judged, rivals)
            index.guess(state, uri, guessed, found.word)
        index.keep_category(Category(found.word, uris, facet, int(snapshot.numbers.max())))
    return count


def drop(index: Index, word: str) -> None:
    """Stop treating a word as a category. The word stays, and so do the terms that it has given."""
    if (name := index.words[word].name) not in [found.word for found in index.categories()]:
        raise NotFoundError(f"“{name}” is no category of the index.")
    with index.journal.step(f"Category “{name}” set aside"):
        index.journal.note(CATEGORIES, index.words.number(name), None)
