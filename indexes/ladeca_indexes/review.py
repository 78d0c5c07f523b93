"""Queues of pictures for the user to look at: new pictures, borders, and likely slips in the index."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats, Integers, sampled
from ladeca.collection.images import Images
from ladeca.errors import LadecaError
from ladeca.parallel import one_thread
from ladeca.wording import counted
from ladeca_indexes.borders import borders
from ladeca_indexes.index import Category, Index
from ladeca_indexes.likeness import points_of
from ladeca_indexes.state import SOURCES, State
from ladeca_indexes.thesauri.thesaurus import Term, briefly

NEW, BORDER, MISTAKE, OMISSION = "new", "border", "mistake", "omission"
BORDER_QUESTIONS = 40
LEAST_PICTURES = 5
MOST_CHECKED = 20_000
RIDGE = 0.5
LEAST_RECOGNITION = 0.4
"""A term is checked only if the pictures tell this much: its average member's chance, less the others'."""
UNLIKELY, LIKELY = 0.1, 0.8


class Queue(NamedTuple):
    """One question about some pictures: should they have these terms? `Index.judge` takes the answers."""

    kind: str
    terms: tuple[Term, ...]
    images: Images
    """Those that most deserve a look first."""
    word: str = ""


def new_pictures(index: Index) -> list[Queue]:
    """What the finished categories propose for pictures that were added after them."""
    queues = (_proposed(index, category) for category in index.categories() if category.terms)
    return [queue for queue in queues if queue and len(queue.images)]


def _proposed(index: Index, category: Category) -> Queue | None:
    if not (index.art.snapshot().numbers > category.last_picture).any():
        return None
    scores, state = index.words[category.word].scores(index.art), index.state()
    first, rivals = category.terms[0], index.facets().get(category.facet, {})
    wanted, new = scores >= 0, state.snapshot.numbers > category.last_picture
    if len(rivals) > 1:
        best = np.max([index.words[other.word].scores(index.art) for other in rivals[first]], axis=0)
        wanted = borders(index, category.facet, np.flatnonzero(new)).members(first) & (scores == best)
    wanted &= new
    wanted &= ~np.all([state.members(uri) | state.settled(uri) for uri in category.terms], axis=0)
    wanted &= ~np.any([state.barred(uri) for uri in category.terms], axis=0)
    wanted &= ~state.mask(np.flatnonzero(state.members(uri)) for uri in rivals if uri != first)
    images = _ranked(state, np.flatnonzero(wanted), scores[wanted])
    return Queue(NEW, tuple(map(state.thesauri.term, category.terms)), images, category.word)


def accept_guesses(index: Index, queue: Queue) -> None:
    """Take a category's proposals without judging each picture. They are recorded as the word's guesses."""
    if queue.kind != NEW:
        raise LadecaError("Only a category's proposals for new pictures can be accepted as a whole.")
    state, pictures = index.state(), counted(len(queue.images), "new picture")
    with index.journal.step(f"{briefly(queue.terms)} assigned to {pictures} of “{queue.word}”"):
        for term in queue.terms:
            index.guess(state, term.uri, state.snapshot.mask_of(queue.images), queue.word)


def border_cases(index: Index, facet: str, count: int = BORDER_QUESTIONS) -> list[Queue]:
    """The `count` pictures whose judgement would best tell a facet's categories apart. The longest queue first."""
    found = borders(index, facet)
    state, questions = found.state, sorted(found.doubtful(count).items(), key=lambda item: -len(item[1]))
    return [Queue(BORDER, (state.thesauri.term(uri),), state.snapshot.images.at(at)) for uri, at in questions]


def slips(index: Index) -> list[Queue]:
    """Likely mistakes and omissions, by what the other indexed pictures teach about each term.

    Of more than `MOST_CHECKED` indexed pictures, a random sample is checked. `unchecked` says so.
    """
    state = index.state()
    return state.remember("slips", lambda: sorted(_slips(state), key=lambda queue: -len(queue.images)))


def unchecked(index: Index) -> str:
    """A sentence on what `slips` leaves out, if anything."""
    state = index.state()
    indexed = int(state.marked(state.used, *SOURCES).sum())
    sentence = (
        f"Of the {indexed:,} indexed pictures, a random {MOST_CHECKED:,} were checked for mistakes and omissions."
    )
    return sentence * (indexed > MOST_CHECKED)


def _slips(state: State) -> Iterator[Queue]:
    """A ridge regression for each term. All share one inverse, which also gives the leave-one-out scores."""
    from sklearn.linear_model import LogisticRegression

    indexed = sampled(np.flatnonzero(state.marked(state.used, *SOURCES)), MOST_CHECKED)
    if len(indexed) < 2 * LEAST_PICTURES:
        return
    points = np.column_stack([points_of(state.snapshot)[indexed], np.ones(len(indexed), np.float32)])
    with one_thread:
        solved = points @ np.linalg.inv(points.T @ points + RIDGE * np.eye(points.shape[1], dtype=np.float32))
    leverage = (solved * points).sum(axis=1)
    for uri in state.used:
        has = state.members(uri)[indexed]
        if min(has.sum(), (~has).sum()) < LEAST_PICTURES:
            continue
        with one_thread:
            held_out = (points @ (has.astype(np.float32) @ solved) - leverage * has) / (1 - leverage)
            scaled = (held_out / (held_out.std() + 1e-9))[:, None]
            # Weights of 10 weaken the penalty tenfold. Its own parameter is C up to scikit-learn 1.9, and then alpha.
            chances = LogisticRegression().fit(scaled, has, np.full(len(has), 10.0)).predict_proba(scaled)[:, 1]
        if chances[has].mean() - chances[~has].mean() < LEAST_RECOGNITION:
            continue
        open_, term = ~state.settled(uri)[indexed], state.thesauri.term(uri)
        wrong = open_ & state.marked([uri], *SOURCES)[indexed] & (chances < UNLIKELY)
        missing = open_ & ~has & (chances > LIKELY)
        for kind, found, urgency in (MISTAKE, wrong, -chances), (OMISSION, missing, chances):
            if found.any():
                yield Queue(kind, (term,), _ranked(state, indexed[found], urgency[found]))


def _ranked(state: State, positions: Integers, urgency: Floats) -> Images:
    return state.snapshot.images.at(positions[np.argsort(-urgency, kind="stable")])
