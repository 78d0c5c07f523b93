"""Comparison functions that read the catalogue, not the pixels."""

import numpy as np

from ladeca.arrays import Floats, Integers
from ladeca.comparison.registry import comparison_function
from ladeca.descriptors import records
from ladeca.descriptors.records import CLOSENESS, HANDS, KIN_DEGREES, KIN_NAMES, MASTERS

HALF_LIKENESS_YEARS = 25


@comparison_function(records.catalogue_artists, group="metadata", pairwise=True)
def same_artist(prototypes: Floats, others: Floats) -> Floats:
    """Both are given to the same artist; a copy or a workshop piece does not count as the master's."""
    return np.where(_shared(prototypes[:, HANDS], others[:, HANDS]) > 0, 1.0, -1.0)


@comparison_function(records.catalogue_artists, group="metadata", pairwise=True)
def artist_kinship(prototypes: Floats, others: Floats) -> Floats:
    """The artists are close: master and workshop, circle or copyist, or related in your kinship table.

    The degree is the table's for the two masters, times each hand's closeness to its master.
    """
    names, degrees = _table(prototypes[:, KIN_NAMES], prototypes[:, KIN_DEGREES])
    best = np.zeros((len(others), len(prototypes)), np.float32)
    for masters, closeness in zip(others[:, MASTERS].T, others[:, CLOSENESS].T, strict=True):
        rows, places = _look_up(names, masters)
        best[rows] = np.maximum(best[rows], degrees[places] * closeness[rows, np.newaxis])
    return np.maximum(2 * best.T - 1, same_artist(prototypes, others))


@comparison_function(records.catalogue_years, group="metadata", pairwise=True)
def nearness_of_date(prototypes: Floats, others: Floats) -> Floats:
    """They were made at about the same time; 25 years apart is halfway."""
    return _fading(prototypes / HALF_LIKENESS_YEARS, others / HALF_LIKENESS_YEARS)


@comparison_function(records.catalogue_title, group="metadata", pairwise=True)
def title_overlap(prototypes: Floats, others: Floats) -> Floats:
    """Their titles share words, other than such as "the" and "of"."""
    return _overlap(prototypes, others)


@comparison_function(records.catalogue_keywords, group="metadata", pairwise=True)
def keyword_overlap(prototypes: Floats, others: Floats) -> Floats:
    """The catalogue gives them the same keywords."""
    return _overlap(prototypes, others)


@comparison_function(records.catalogue_technique, group="metadata", pairwise=True)
def same_technique(prototypes: Floats, others: Floats) -> Floats:
    """They share materials and technique; oil on canvas is halfway to oil on panel."""
    return _overlap(prototypes, others)


@comparison_function(records.catalogue_size, group="metadata", pairwise=True)
def nearness_of_size(prototypes: Floats, others: Floats) -> Floats:
    """The works themselves are about the same size; twice as high and wide is halfway."""
    return _fading(np.log2(prototypes), np.log2(others))


@comparison_function(records.catalogue_folder, group="metadata", pairwise=True)
def same_folder(prototypes: Floats, others: Floats) -> Floats:
    """You keep them in the same folder, or in neighbouring ones."""
    return _overlap(prototypes, others)


@comparison_function(records.catalogue_others, group="metadata", pairwise=True)
def other_columns(prototypes: Floats, others: Floats) -> Floats:
    """They agree in the catalogue's other columns, such as style, school or place.

    Shared values count against the shorter record, so an empty cell is no disagreement.
    """
    fewer = np.minimum.outer(_counts(prototypes), _counts(others))
    return np.asarray(2 * _shared(prototypes, others) / fewer - 1)


@comparison_function(records.catalogue_terms, group="metadata", pairwise=True)
def catalogue_record(prototypes: Floats, others: Floats) -> Floats:
    """The names, words and dates of the record, taken together."""
    return _overlap(prototypes, others)


def _fading(prototypes: Floats, others: Floats) -> Floats:
    """+1 at no distance and 0 at a distance of 1, taken as the mean over both columns."""
    distance = sum(np.abs(np.subtract.outer(prototypes[:, end], others[:, end])) for end in (0, 1))
    return np.asarray(np.exp2(1 - distance / 2) - 1)


def _overlap(prototypes: Floats, others: Floats) -> Floats:
    """Dice's coefficient of two sets of hashes, stretched to [-1, 1]."""
    return np.asarray(4 * _shared(prototypes, others) / np.add.outer(_counts(prototypes), _counts(others)) - 1)


def _counts(hashes: Floats) -> Floats:
    return np.asarray(np.maximum(np.count_nonzero(hashes, axis=1), 1), np.float32)


def _shared(prototypes: Floats, others: Floats) -> Floats:
    """How many hashes each pair has in common, (P, N)."""
    terms, held = _table(prototypes, np.ones_like(prototypes))
    counts = np.zeros((len(others), len(prototypes)), np.float32)
    for hashes in others.T:
        rows, places = _look_up(terms, hashes)
        counts[rows] += held[places]
    return counts.T


def _table(hashes: Floats, values: Floats) -> tuple[Floats, Floats]:
    """The different hashes of the prototypes, sorted (V,), and each prototype's value for them (V, P)."""
    owners, slots = np.nonzero(hashes)
    terms, places = np.unique(hashes[owners, slots], return_inverse=True)
    table = np.zeros((len(terms), len(hashes)), np.float32)
    table[places, owners] = values[owners, slots]
    return terms, table


def _look_up(terms: Floats, hashes: Floats) -> tuple[Integers, Integers]:
    """Which of the hashes are among the terms, and where."""
    rows = np.flatnonzero(hashes)
    places = np.searchsorted(terms, hashes[rows])
    known = np.append(terms, 0)[places] == hashes[rows]
    return rows[known], places[known]
