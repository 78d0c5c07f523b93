"""The borders between the categories of a facet, which exclude each other.

A word weighs its own examples only. Among rivals a "yes" for one is a "no" for all the others, so here they are
weighed together: by multinomial logistic regression on partial labels, with one more class for "none of these".
It starts from how well each term's label suits a picture.
"""

from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats, Integers, Mask, sampled
from ladeca.errors import LadecaError, NotFoundError
from ladeca.parallel import one_thread
from ladeca.progress import Progress, silent
from ladeca.semantics.clustering import Points
from ladeca.wording import counted, did_you_mean
from ladeca_indexes.index import Category, Index
from ladeca_indexes.likeness import points_of
from ladeca_indexes.phrases import leanings, phrase_for
from ladeca_indexes.state import CATALOGUE, SOURCES, USER, WITHDRAWN, WORD, State

RIDGE = 0.2
BIAS = 0.5
WORDS_WEIGHT = 20.0
"""What the words say of a sample of unjudged pictures at first counts as much as so many judgements."""
WORDS_FADE = 30
LABEL_WEIGHT = 0.3
NEAR = -0.3
MOST_TAUGHT = 20_000
MOST_WEIGHED = 10_000
SURE_ENOUGH = 0.55
BEST_LEAD = 0.2
"""A "yes" tells more than a "no", so the best question is one that leans a little towards it."""
POOL = 5
VARIETY = 0.5


class Borders(NamedTuple):
    state: State
    categories: dict[str, list[Category]]
    positions: Integers
    """Of the pictures that have been weighed."""
    chances: Floats
    """Shape (positions, terms): how likely each of them is to have each of the facet's terms."""
    known: Mask
    """The pictures whose term a person has given."""

    def members(self, uri: str) -> Mask:
        return self.state.mask([self.positions[self.chances[:, list(self.categories).index(uri)] >= SURE_ENOUGH]])

    def doubtful(self, count: int) -> dict[str, list[int]]:
        """Pictures unlike each other whose likeliest class leads only a little, by the term to ask about."""
        ranked = np.sort(np.column_stack([self.chances, 1 - self.chances.sum(axis=1)]), axis=1)
        doubt = np.abs(ranked[:, -1] - ranked[:, -2] - BEST_LEAD)
        uris, open_ = list(self.categories), ~self.known[self.positions] & (self.chances.max(axis=1) > 0)
        for uri in uris:
            open_ &= (~self.state.settled(uri) | self.state.barred(uri))[self.positions]
        candidates = np.flatnonzero(open_)
        pool = candidates[np.argsort(doubt[candidates], kind="stable")][: POOL * count]
        points, crowding = points_of(self.state.snapshot)[self.positions[pool]], np.zeros(len(pool))
        questions: dict[str, list[int]] = {}
        for _ in range(min(count, len(pool))):
            best = np.argmin(doubt[pool] + VARIETY * crowding)
            crowding = np.maximum(crowding, points @ points[best])
            crowding[best] = np.inf
            questions.setdefault(uris[self.chances[pool[best]].argmax()], []).append(int(self.positions[pool[best]]))
        return questions


def borders(index: Index, facet: str, positions: Integers | None = None, progress: Progress = silent) -> Borders:
    """For those pictures. By default for all, or in a large collection for a random sample: enough to ask about."""
    categories, state = index.facets().get(facet, {}), index.state()
    if not categories:
        raise NotFoundError(f"No finished category is in a facet “{facet}”.{did_you_mean(facet, index.facets())}")
    if len(categories) < 2:
        raise LadecaError(f"The facet “{facet}” has no borders until two of its categories are finished.")
    weigh, known = state.remember(("borders", facet, index.words.state), lambda: _learned(index, state, categories))
    positions = sampled(state.snapshot.images.positions, MOST_WEIGHED) if positions is None else positions
    chances = np.empty((len(positions), len(categories)))
    for start in range(0, len(positions), MOST_WEIGHED):
        progress("Weighing the pictures", start, len(positions))
        chances[start : start + MOST_WEIGHED] = weigh(positions[start : start + MOST_WEIGHED])
    return Borders(state, categories, positions, chances, known)


def _learned(index: Index, state: State, categories: dict[str, list[Category]]) -> tuple[Points, Mask]:
    """What gives pictures' chances, and the pictures whose term a person has given."""
    snapshot, sample = state.snapshot, state.snapshot.sample
    yes, no = np.zeros((2, len(snapshot), len(categories) + 1), bool)
    scores = np.zeros((len(sample), len(categories)))
    for column, (uri, theirs) in enumerate(categories.items()):
        words = [index.words[category.word] for category in theirs]
        judged = np.max([word.graded(lambda part: part.lesson.judgements(snapshot)) for word in words], axis=0)
        barred = state.barred(uri)
        yes[:, column] = (state.members(uri, (USER, CATALOGUE)) | (judged > 0)) & ~barred
        no[:, column] = barred | (judged < 0)
        scores[:, column] = np.max([word.scores(index.art)[sample] for word in words], axis=0)
    known = np.asarray(yes.any(axis=1))
    possible = np.where(known[:, None], yes, ~no)
    # The words keep a facet with few categories from claiming pictures that are like none of them.
    hinted = np.column_stack([scores > NEAR, scores.max(axis=1) < 0]) & possible[sample]
    hinting = hinted.any(axis=1) & ~known[sample]
    taught = np.flatnonzero(~possible.all(axis=1))
    taught = taught[:: max(-(-len(taught) // MOST_TAUGHT), 1)]
    rows, labels = np.concatenate([taught, sample[hinting]]), np.concatenate([possible[taught], hinted[hinting]])
    hint_weight = WORDS_WEIGHT / max(len(sample), 100) / (1 + len(taught) / WORDS_FADE) ** 2
    weights = np.repeat([1, hint_weight], [len(taught), hinting.sum()])
    points, phrases = points_of(snapshot), [phrase_for(state.thesauri.term(uri)) for uri in categories]
    leaning = leanings(snapshot, phrases)

    def prior(positions: Integers) -> Floats:
        return np.pad(LABEL_WEIGHT * leaning(positions), [(0, 0), (0, 1)])

    with one_thread:
        fitted = _fit(np.column_stack([points[rows], np.full(len(rows), BIAS)]), prior(rows), labels, weights)

    @one_thread
    def weigh(positions: Integers) -> Floats:
        margins = points[positions] @ fitted[:-1].astype(np.float32) + BIAS * fitted[-1] + prior(positions)
        return _softmax(margins, possible[positions])[:, :-1]

    return weigh, known


def _softmax(margins: Floats, possible: Mask | bool = True) -> Floats:
    odds = np.exp(margins - margins.max(axis=1, keepdims=True)) * possible
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances


def _fit(points: Floats, prior: Floats, possible: Mask, weights: Floats) -> Floats:
    """The weights that make it likeliest that each picture is in one of the classes possible for it."""
    from scipy.optimize import minimize

    shape = points.shape[1], possible.shape[1]

    def loss(flat: Floats) -> tuple[float, Floats]:
        chances = _softmax(points @ flat.reshape(shape) + prior)
        right = (chances * possible).sum(axis=1, keepdims=True)
        slope = points.T @ (weights[:, None] * (chances - chances * possible / right))
        return float(RIDGE / 2 * flat @ flat - weights @ np.log(right[:, 0])), slope.ravel() + RIDGE * flat

    found = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options={"maxiter": 80})
    fitted: Floats = found.x.reshape(shape)
    return fitted


def changes(found: Borders) -> Mask:
    """Of those that have been weighed, the pictures that `share_out` would give another term, or none."""
    state, changed = found.state, np.zeros(len(found.known), bool)
    for uri in found.categories:
        members = found.members(uri)
        changed |= (members & ~state.marked([uri], *SOURCES)) | (~members & state.withdrawable(uri))
    return changed & state.mask([found.positions])


def share_out(index: Index, facet: str, progress: Progress = silent) -> int:
    """Guess anew which of a facet's terms each picture has, and return the number of pictures that change.

    Only guesses change. A picture that is not clearly in one category is left without a term.
    """
    found = borders(index, facet, index.state().snapshot.images.positions, progress)
    state, changed = found.state, int(changes(found).sum())
    if changed:
        with index.journal.step(f"“{facet}” shared out anew, which changed {counted(changed, 'picture')}"):
            for uri, theirs in found.categories.items():
                members, words = found.members(uri), {index.words.number(category.word) for category in theirs}
                for other in {other for category in theirs for other in category.terms}:
                    own = [mark for mark in state.marks.get(other, ()) if mark.word_number in words]
                    guessed = state.marked([uri], WORD) if other == uri else state.mask(m.positions for m in own)
                    index.mark(state, other, guessed & ~members, WITHDRAWN)
            for uri, theirs in found.categories.items():
                for other in theirs[0].terms:
                    if all(other in category.terms for category in theirs):
                        index.guess(state, other, found.members(uri), theirs[0].word)
    return changed
