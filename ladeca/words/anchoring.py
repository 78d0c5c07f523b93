"""Fitting an anchor to a word's examples, its phrase, and unjudged pictures as weak negatives."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats
from ladeca.descriptors.table import Table
from ladeca.words.anchor import TERMS, Anchor, term_indices
from ladeca.words.calibration import best_threshold, chances, even_odds
from ladeca.words.discriminant import solve
from ladeca.words.examples import Example, table_of
from ladeca.words.hinting import phrase_hint
from ladeca.words.space import Space, space_of

WEAK_NEGATIVES = 128
POSITIVE_WEIGHT, NEGATIVE_WEIGHT, WEAK_WEIGHT = 2.0, 0.7, 0.12
LEAST_WEAK_TOTAL = 5.0  # in a tiny collection each counts for more, or a word would take in everything
LENIENCY = 0.15  # a weak negative has held its own kind down, so it counts as if it scored this much higher
BIAS = 4.0  # the prior variance of the anchor's level
STANDING_OUT = 1.2  # standard deviations
TERM_WEIGHT = 0.08


class Fit(NamedTuple):
    """An anchor, and what boosting needs to go on from it. The rows are the examples, then the weak negatives."""

    anchor: Anchor
    space: Space
    rows: list[Example]
    table: Table
    labels: Floats
    weights: Floats
    held_out: Floats
    kernel: Floats
    influence: dict[str, float]
    """By descriptor key: how much it moves the margins of the basis set."""
    crafted_share: float = 0.0
    """How far it goes by a fit to the crafted descriptors alone."""


def fit_anchor(
    positives: Sequence[Example],
    negatives: Sequence[Example],
    basis: tuple[Example, ...],
    importances: Mapping[str, float],
    phrase: Floats | None = None,
    beside: Fit | None = None,
) -> Fit:
    """`importances` names the descriptors to use. `phrase` is a vector in the space of SigLIP's pooled one.

    `beside` is another fit, whose table serves this one too if their rows are the same.
    """
    space = space_of(basis, tuple((key, value) for key, value in importances.items() if key != TERMS))
    judged = [*positives, *negatives]
    ids = {example.id for example in judged}
    weak = [index for index, example in enumerate(basis) if example.id not in ids][:WEAK_NEGATIVES]
    rows = [*judged, *(basis[index] for index in weak)]
    table = beside.table if beside and beside.rows == rows else table_of(rows)
    points = space.metric.points(space.features(table.take(np.arange(len(judged)))))
    kernel = space.metric.kernel(points, weak)
    terms = _Terms(table, len(judged), space.table) if TERMS in importances else None
    if terms:
        kernel += terms.features @ terms.features.T
    hint = Anchor({}, {}, 0.0) if phrase is None else phrase_hint(space, phrase)
    prior = hint.margins(table)

    counts = len(positives), len(negatives), len(weak)
    labels = np.repeat([1.0, -1.0, -1.0], counts)
    weak_weight = np.clip(LEAST_WEAK_TOTAL / max(len(weak), 1), WEAK_WEIGHT, NEGATIVE_WEIGHT)
    # Without positives, weak negatives would only cancel the phrase.
    weights = np.repeat([POSITIVE_WEIGHT, NEGATIVE_WEIGHT, weak_weight * bool(positives)], counts)
    biased = kernel + np.float32(BIAS)
    solution = solve(biased, labels, weights, prior)
    if len(positives) > 1 and weak:
        # Unjudged pictures that are likely members must not count against the word.
        examples, counterexamples, unjudged = np.split(solution.held_out, np.cumsum(counts[:2]))
        weights[len(judged) :] *= 1 - chances(unjudged + LENIENCY, even_odds(examples, counterexamples))
        solution = solve(biased, labels, weights, prior, solution.support)

    by_key, centres = space.by_descriptor(space.metric.weights(points, weak, solution.dual))
    for key, hinted in hint.weights.items():
        by_key[key], centres[key] = by_key.get(key, 0) + hinted, centres.get(key, 0) + hint.centres[key]
    if terms:
        by_key[TERMS], centres[TERMS] = terms.weights(solution.dual)
    unbiased = Anchor(by_key, centres, 0.0)
    parts = np.array([unbiased.part(space.table, key) for key in by_key]).reshape(-1, len(basis))
    level = BIAS * float(solution.dual.sum())
    if len(positives) > 1:
        examples, counterexamples, unjudged = np.split(solution.held_out, np.cumsum(counts[:2]))
        threshold = best_threshold(examples, counterexamples, unjudged, level)
    else:  # nothing can be held out, so the word takes the pictures that stand out from the basis set
        threshold = level + STANDING_OUT * float(parts.sum(axis=0).std())
    anchor = Anchor(by_key, centres, level - threshold, _without_record(unbiased, table, weights) if terms else 1.0)
    influence = dict(zip(by_key, parts.std(axis=1).tolist(), strict=True))
    return Fit(anchor, space, rows, table, labels, weights, solution.held_out - threshold, kernel, influence)


def _without_record(anchor: Anchor, rows: Table, weights: Floats) -> float:
    """The factor by which the other parts best predict the whole, among the rows that have a record."""
    whole = anchor.margins(rows)
    rest, weights = whole - anchor.part(rows, TERMS), weights * rows[TERMS].known
    return float(np.clip(weights @ (whole * rest) / (weights @ rest**2 + 1e-9), 1, 10))


class _Terms:
    """The catalogue's terms as features: one for each term of a judged picture."""

    def __init__(self, table: Table, judged: int, basis: Table) -> None:
        terms = np.unique(table[TERMS].take(slice(judged)).values())
        self._terms = terms[terms != 0]
        present, known = self._presence(basis), basis[TERMS].known
        self._share = present[known].mean(axis=0) if known.any() else np.zeros(len(self._terms), np.float32)
        self.features = (self._presence(table) - self._share) * table[TERMS].known[:, None] * TERM_WEIGHT**0.5

    def _presence(self, table: Table) -> Floats:
        column = table[TERMS]
        present = np.zeros((len(table), len(self._terms) + 1), np.float32)
        if column.known.any():
            present[np.flatnonzero(column.known)[:, None], term_indices(column, self._terms)] = 1
        return present[:, :-1]

    def weights(self, dual: Floats) -> tuple[Floats, float]:
        weights = dual @ self.features * TERM_WEIGHT**0.5
        return np.stack([self._terms, weights]), float(weights @ self._share)
