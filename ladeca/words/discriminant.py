"""A squared-hinge discriminant in the dual, with exact leave-one-out scores for its final set of support vectors."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from ladeca.arrays import Floats, Mask

RIDGE = 0.5
MOST_STEPS = 8


class Solution(NamedTuple):
    dual: Floats
    held_out: Floats
    """Each picture's score by the discriminant of all the others."""
    support: Mask


def solve(kernel: Floats, labels: Floats, weights: Floats, prior: Floats, support: Mask | None = None) -> Solution:
    """Minimise sum(weights * max(0, 1 - labels * f)**2) + RIDGE * |f - prior|**2 by the active-set method.

    `support` is a first guess at the pictures inside the margin.
    """
    wanted = (weights > 0) if support is None else support & (weights > 0)
    dual, scores = np.zeros(len(labels)), prior.astype(np.float64)
    for _ in range(MOST_STEPS):
        if not wanted.any():
            break
        support, inside = wanted, np.flatnonzero(wanted)
        system = kernel[inside][:, inside].astype(np.float64)
        system[np.diag_indices_from(system)] += RIDGE / weights[inside]
        factor, _ = lapack.dpotrf(system.T, lower=True, overwrite_a=True)
        dual[:] = 0
        dual[inside], _ = lapack.dpotrs(factor, (labels - prior)[inside], lower=True)
        scores = kernel @ dual.astype(kernel.dtype) + prior
        wanted = (labels * scores < 1) & (weights > 0)
        if np.array_equal(wanted, support):
            break
    if not dual.any():
        return Solution(dual, scores, weights > 0)
    inverse_factor, _ = lapack.dtrtri(factor, lower=True, overwrite_c=True)
    scores[inside] = labels[inside] - dual[inside] / np.square(inverse_factor).sum(axis=0)
    return Solution(dual, scores, dual != 0)
