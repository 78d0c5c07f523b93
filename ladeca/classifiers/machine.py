"""Support vector machines, one for each pair of classes, that vote with calibrated probabilities."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, logsumexp
from sklearn.svm import SVC

from ladeca.arrays import Floats, Integers
from ladeca.classifiers.folds import grouped_folds
from ladeca.classifiers.method import doubted

PENALTY = 10.0
SHARPNESS_RANGE = (0.05, 30.0)
LEANING_RANGE = (-3.0, 30.0)
USUAL_SHARPNESS = 2.0
ENOUGH_TO_CALIBRATE = 1500


class Machine(NamedTuple):
    """Each supporting picture pulls towards its own class, and away from each of the others."""

    owners: Integers
    """The class of each supporting picture."""
    pulls: Floats
    """Shape (supporting pictures, classes): its weight against each class."""
    biases: Floats
    """Shape (classes, classes)."""

    def margins(self, kernel: Floats) -> Floats:
        """Each class's lead on each other, shape (pictures, classes, classes), from the likeness to the support."""
        own = (self.owners == index for index in range(len(self.biases)))
        pulled = np.stack([kernel[:, mine] @ self.pulls[mine] for mine in own], axis=1)
        leads: Floats = pulled - pulled.transpose(0, 2, 1) + self.biases
        return leads


def fit_machine(kernel: Floats, targets: Integers) -> tuple[Machine, Integers]:
    """The machine, and the rows that support it. Every class from 0 up must have a row."""
    fitted = SVC(C=PENALTY, kernel="precomputed").fit(kernel, targets)
    count, owners = len(fitted.classes_), targets[fitted.support_]
    pulls, biases = np.zeros((len(owners), count)), np.zeros((count, count))
    pulls[owners[:, np.newaxis] != np.arange(count)] = np.abs(fitted.dual_coef_).T.ravel()
    # With two classes, scikit-learn's decision is for the second. With more, it is for the first of each pair.
    biases[np.triu_indices(count, 1)] = fitted.intercept_ * (-1 if count == 2 else 1)
    return Machine(owners, pulls, biases - biases.T), fitted.support_


def log_probabilities(margins: Floats) -> Floats:
    """Each pair's margin is taken as log odds, and the pairs are coupled as Price et al. (1994) couple them."""
    logs: Floats = log_softmax(-logsumexp(-margins, axis=2), axis=1)
    return logs


def calibrated(machine: Machine, kernel: Floats, targets: Integers, groups: Integers) -> Machine:
    """The machine with its margins as log odds: those under which pictures held out best get their true classes.

    Two numbers are fitted. One scales the margins, and the other corrects their leaning towards the larger class.
    """
    sizes = np.log(np.bincount(targets))
    classes, larger = len(sizes), sizes[:, np.newaxis] - sizes
    held_out = []
    tested: list[int] = []
    for learn, test in grouped_folds(targets, groups):
        if len(np.unique(targets[learn])) == classes and len(tested) < ENOUGH_TO_CALIBRATE:
            inner, support = fit_machine(kernel[np.ix_(learn, learn)], targets[learn])
            held_out.append(inner.margins(kernel[np.ix_(test, learn[support])]))
            tested += targets[test].tolist()
    sharpness, leaning = USUAL_SHARPNESS, 0.0
    if tested:
        wanted, margins = doubted(np.array(tested), classes), np.concatenate(held_out)

        def loss(numbers: Floats) -> float:
            return float(-(wanted * log_probabilities(numbers[0] * margins - numbers[1] * larger)).sum() / len(tested))

        sharpness, leaning = minimize(loss, (sharpness, leaning), bounds=(SHARPNESS_RANGE, LEANING_RANGE)).x
    return Machine(machine.owners, sharpness * machine.pulls, sharpness * machine.biases - leaning * larger)
