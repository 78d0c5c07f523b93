"""Where to draw a word's line, from the scores that its examples get when each is left out."""

import numpy as np

from ladeca.arrays import Floats

SHARPNESS = 6.0  # the log odds of belonging rise by this much with each unit of score
SLIPS = 0.03
LINES, LINE_SPREAD = np.linspace(-1.5, 1.5, 61), 0.3
AIM = 0.15
"""The score at which the odds are even, for a word whose members are plentiful. The best F1 takes in some below."""


def chances(scores: Floats, line: Floats | float) -> Floats:
    """Of belonging, where the odds are even at `line`."""
    return 0.5 + 0.5 * np.tanh(0.5 * SHARPNESS * (scores - line))


def even_odds(examples: Floats, counterexamples: Floats) -> float:
    """The posterior mean of the score at which half of the pictures belong.

    Suggestions are chosen by their scores and not by their verdicts, so they are fair evidence of this. Examples
    without any counterexample have been picked for belonging, and are none.
    """
    said = np.hstack([chances(examples, LINES[:, None]), 1 - chances(counterexamples, LINES[:, None])])
    evidence = np.log(SLIPS + (1 - 2 * SLIPS) * said).sum(axis=1) * len(counterexamples) / (len(counterexamples) + 3)
    fits = evidence - 0.5 * np.square((LINES - 0.5 * examples.mean() - 0.15) / LINE_SPREAD)
    return float(np.average(LINES, weights=np.exp(fits - fits.max())))


def best_threshold(examples: Floats, counterexamples: Floats, unjudged: Floats, average: float) -> float:
    """The threshold for the best F1. It lies further below even odds the worse a word knows unseen examples.

    `average` is the score of the basis set's average picture.
    """
    recognition, line = float(examples.mean()), even_odds(examples, counterexamples)
    threshold = min(line - AIM, 0.43 * recognition + 0.37 * line + 0.15 * average)
    if not len(others := np.concatenate([counterexamples, unjudged])):
        return threshold
    # Among few pictures that rule can take in all of them, so the line stays clear of the commonplace ones.
    commonplace = float(np.quantile(others, 0.4))
    return max(threshold, commonplace + max(0.25 * (recognition - commonplace), 0.1))
