"""Canonical correlation analysis (CCA), measured on pictures that it was not fitted to."""

from collections.abc import Sequence

import numpy as np

from ladeca.arrays import Floats

SIGNIFICANT = 0.45
"""The paper's limit for a pair of canonical variables to count."""
SHRINKAGE = 0.1
"""Of a side's mean variance. Without it, two sides with more columns than rows correlate perfectly."""


def canonical_variables(first: Floats, second: Floats, new_first: Floats, new_second: Floats) -> tuple[Floats, Floats]:
    """Fit the pairs on two sides' training rows, strongest first, and return both sides' values on the new rows."""
    (seen_a, new_a), (seen_b, new_b) = _whitened(first, new_first), _whitened(second, new_second)
    left, _, right = np.linalg.svd(seen_a.T @ seen_b, full_matrices=False)
    return new_a @ left, new_b @ right.T


def held_out_correlations(folds: Sequence[tuple[Floats, Floats]]) -> Floats:
    """Each pair's correlation over the held-out rows of all folds. A pair that a fold lacks is left out.

    A pair's sign is arbitrary, but it is the same on both sides, so products can be summed across folds.
    """
    pairs = min(first.shape[1] for first, _ in folds)
    first, second = (np.vstack([fold[side][:, :pairs] for fold in folds]) for side in (0, 1))
    lengths = np.linalg.norm(first, axis=0) * np.linalg.norm(second, axis=0)
    return np.asarray((first * second).sum(axis=0) / np.maximum(lengths, 1e-12))


def shared_variance(correlations: Floats, pictures: int) -> float:
    """The paper's Rc²: each significant pair explains its square of what the earlier ones left.

    With few pictures the limit rises to what chance rarely reaches: three standard errors, by Fisher's z.
    """
    limit = max(SIGNIFICANT, np.tanh(3 / max(pictures - 3, 1) ** 0.5))
    return float(1 - np.prod(1 - np.square(correlations[correlations > limit])))


def _whitened(rows: Floats, new: Floats) -> tuple[Floats, Floats]:
    centre = rows.mean(axis=0)
    variances, axes = np.linalg.eigh((rows - centre).T @ (rows - centre) / len(rows))
    real = variances > 1e-9  # a feature that never varies, or is a sum of others, adds no pair
    axes = axes[:, real] / np.sqrt(variances[real] + SHRINKAGE * variances.sum() / max(real.sum(), 1))
    return (rows - centre) @ axes, (new - centre) @ axes
