"""A fitted classifier as a comparison function: two pictures are alike if it gives them like probabilities."""

from functools import lru_cache, partial

import numpy as np

from ladeca.arrays import Floats
from ladeca.classifiers.packing import Unpacked, unpacked
from ladeca.comparison.registry import ComparisonFunction, fitted_kind
from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.table import Table
from ladeca.wording import quoted

KIND = "classifier"

loaded = lru_cache(maxsize=12)(unpacked)


def memberships(fitted: Unpacked, table: Table) -> Floats:
    """Shape (pictures, classes). A row is NaN where the picture lacks what the method reads."""
    method = fitted.method
    shares = np.full((len(table), len(method.classes_)), np.nan, np.float32)
    if fitted.current and (features := method.features(table)).shape[1] == method.n_features_in_:
        known = np.isfinite(features).all(axis=1)
        if known.any():
            shares[known] = method.predict_proba(features[known])
    return shares


def _overlap(prototypes: Floats, others: Floats) -> Floats:
    from ladeca.comparison.measures import overlap

    return overlap(np.sqrt(prototypes), np.sqrt(others))


def _function(data: bytes) -> ComparisonFunction:
    fitted = loaded(data)
    needs = tuple(fitted.method.descriptors()) if fitted.current else ()
    descriptor = Descriptor("memberships", partial(memberships, fitted), source="derived", linear=True, needs=needs)
    description = f"How your classifier divides a picture between {quoted(fitted.method.classes_)}."
    return ComparisonFunction(
        fitted.name, "learned", description, descriptor, _overlap, pairwise=True, standardised=False, matches=None
    )


fitted_kind(KIND, _function)
