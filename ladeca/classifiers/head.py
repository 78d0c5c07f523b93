"""The small network on top of DenseNet: 32 rectified units, dropout, and a softmax. scikit-learn's has no dropout."""

from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from ladeca.arrays import Floats, Integers
from ladeca.classifiers.state import State
from ladeca.parallel import one_thread

UNITS = 32
DROPOUT = 0.3
BATCH = 32
EPOCHS = 15
RATE, DECAY, SQUARE_DECAY, EPSILON = 1e-3, 0.9, 0.999, 1e-7
FLUSH_EVERY, NEGLIGIBLE = 64, 1e-20


class Head(NamedTuple):
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    @classmethod
    def restored(cls, state: State, inputs: int, classes: int) -> "Head":
        shapes = (inputs, UNITS), (UNITS,), (UNITS, classes), (classes,)
        return cls(*(state.floats(name, *shape) for name, shape in zip(cls._fields, shapes, strict=True)))

    def probabilities(self, inputs: Floats) -> Floats:
        # In float32, a product's rounding would depend on the other rows.
        units = np.maximum(inputs.astype(np.float64) @ self.hidden + self.hidden_bias, 0)
        shares: Floats = softmax(units @ self.output + self.output_bias, axis=1)
        return shares

    def gradient(self, inputs: Floats, targets: Integers, kept: Floats) -> "Head":
        """Of the mean cross-entropy. `kept` multiplies each row's hidden units."""
        units = np.maximum(inputs @ self.hidden + self.hidden_bias, 0) * kept
        errors = softmax(units @ self.output + self.output_bias, axis=1)
        errors[np.arange(len(targets)), targets] -= 1
        errors /= len(targets)
        blame = errors @ self.output.T * kept * (units > 0)
        return Head(inputs.T @ blame, blame.sum(axis=0), units.T @ errors, errors.sum(axis=0))


@one_thread
def trained_head(inputs: Floats, targets: Integers, classes: int) -> Head:
    """Trained with Adam from Glorot's uniform start, with a fixed seed."""
    random, inputs = np.random.default_rng(0), inputs.astype(np.float32, copy=False)

    def layer(before: int, after: int) -> tuple[Floats, Floats]:
        limit = (6 / (before + after)) ** 0.5
        return random.uniform(-limit, limit, (before, after)).astype(np.float32), np.zeros(after, np.float32)

    head = Head(*layer(inputs.shape[1], UNITS), *layer(UNITS, classes))
    means, squares = ([np.zeros_like(weights) for weights in head] for _ in range(2))
    epochs = (np.split(random.permutation(len(inputs)), range(BATCH, len(inputs), BATCH)) for _ in range(EPOCHS))
    for step, rows in enumerate((batch for epoch in epochs for batch in epoch), 1):
        kept = (random.random((len(rows), UNITS)) >= DROPOUT) / np.float32(1 - DROPOUT)
        rate = RATE * (1 - SQUARE_DECAY**step) ** 0.5 / (1 - DECAY**step)
        gradient = head.gradient(inputs[rows], targets[rows], kept)
        for weights, slope, mean, square in zip(head, gradient, means, squares, strict=True):
            mean += (1 - DECAY) * (slope - mean)
            square += (1 - SQUARE_DECAY) * (slope * slope - square)
            weights -= rate * mean / (np.sqrt(square) + EPSILON)
            if not step % FLUSH_EVERY:  # a silent unit's mean decays into subnormal numbers, which are very slow
                mean[np.abs(mean) < NEGLIGIBLE] = 0
    return head
