"""The emotion classifier behind the methods' common interface."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ladeca.arrays import Floats, Integers
from ladeca.classifiers.emotion.analyses import analyse
from ladeca.classifiers.emotion.charts import charts
from ladeca.classifiers.emotion.explaining import reasons
from ladeca.classifiers.emotion.features import GROUPS, Layout
from ladeca.classifiers.emotion.model import Model
from ladeca.classifiers.emotion.regression import regression
from ladeca.classifiers.emotion.terms import Terms
from ladeca.classifiers.method import Fold, Labels, Method, side_by_side
from ladeca.classifiers.reasons import Chart, Reasons
from ladeca.classifiers.state import State
from ladeca.descriptors import learned
from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.table import Table
from ladeca.errors import LadecaError
from ladeca.parallel import one_thread
from ladeca.progress import Progress

INPUTS = ("crafted", "learned", "both")
NETWORK = (
    *(learned.subject, learned.motifs, learned.form_mean, learned.form_spread),
    *(learned.manner_mean, learned.manner_spread, learned.surface_mean, learned.surface_spread),
)


class Emotion(Method):
    """Sorts pictures by features from art theory and psychology, by the network's, or by both.

    inputs: "crafted", "learned" or "both".
    catalogue: also read the catalogue's "genre", its "style", or with True both.
    """

    def __init__(self, inputs: str = "both", catalogue: bool | str = False) -> None:
        self.inputs = inputs
        self.catalogue = catalogue

    @property
    def layout(self) -> Layout:
        """What the columns of `features` are."""
        if self.inputs not in INPUTS:
            raise LadecaError(f"The setting “inputs” must be crafted, learned or both, not “{self.inputs}”.")
        if self.catalogue not in (False, True, "genre", "style"):
            raise LadecaError(f"The setting “catalogue” must be true, false, genre or style, not “{self.catalogue}”.")
        groups = [
            group
            for group in GROUPS
            if (self.catalogue in (True, group.name) if group.catalogued else self.inputs != "learned")
        ]
        return Layout(groups, self.inputs != "crafted")

    def descriptors(self) -> Sequence[Descriptor]:
        crafted = dict.fromkeys(descriptor for group in self.layout.groups for descriptor in group.reads)
        return [*crafted, *NETWORK * self.layout.learned]

    def features(self, table: Table) -> Floats:
        blocks = [group.values(table) for group in self.layout.groups]
        if self.layout.learned:
            blocks.append(side_by_side(table, NETWORK))
        return np.hstack(blocks, dtype=np.float32)

    def without_network(self) -> "Emotion | None":
        return Emotion("crafted", self.catalogue) if self.inputs == "both" else None

    def fit(
        self, features: ArrayLike, labels: ArrayLike, groups: ArrayLike | None = None, votes: ArrayLike | None = None
    ) -> Self:
        """Learn the classes. `votes` has each picture's count for each class, with the classes sorted by name.

        Given those, it learns their shares, so a picture that won by a vote teaches less than one that all agree on.
        """
        self._shares = None if votes is None else _shares(np.asarray(votes, float), np.asarray(labels))
        return super().fit(features, labels, groups)

    def shap_values(self, features: ArrayLike) -> Floats:
        """Exact, in log odds. Shape (pictures, features, classes), with the features as in `layout.names`."""
        rows = self._checked(features)
        return self.model_.shap_values(rows)

    @one_thread
    def _learn(self, features: Floats, targets: Integers, groups: Integers) -> None:
        terms = Terms.of(self.layout, features, targets)
        self.model_ = Model(terms, regression(terms, terms(features), targets, groups, shares=self._shares)).folded()

    def _probabilities(self, features: Floats) -> Floats:
        return self.model_.probabilities(features)

    def state(self) -> dict[str, ArrayLike]:
        return self.model_.state()

    def restore(self, state: State) -> None:
        self.model_ = Model.restored(self.layout, self.n_features_in_, len(self.classes_), state)

    def explain(self, row: Floats, picture: Picture | None = None) -> Reasons:
        return reasons(self.model_, [str(name) for name in self.classes_], row, picture)

    def summary(self) -> list[str]:
        layout, (_, _, family, penalty) = self.layout, self.model_.regression
        chosen = [f"a ridge regression with a penalty of {penalty:.2g}"]
        if layout.crafted:
            chosen.append("effects that bend" if family.bent else "straight effects")
            chosen.append("weak features held back" if family.selective else "all features treated alike")
        if layout.crafted and layout.learned:
            chosen.append(f"{family.crafted_share:.0%} of the say for crafted features")
        unused = set(layout.catalogued) - set(self.model_.terms.owners)
        return [
            f"Cross-validation among the training pictures chose {', '.join(chosen)}.",
            *(f"The {layout.names[place]} was left out, since it gives the classes away." for place in sorted(unused)),
        ]

    def analyses(self, features: Floats, labels: Labels, folds: Sequence[Fold], progress: Progress) -> list[Chart]:
        found = analyse(self.layout, features, labels, folds, progress)
        return charts(found, [str(name) for name in np.unique(labels)])


def _shares(votes: Floats, labels: Labels) -> Floats:
    if votes.shape != (len(labels), len(np.unique(labels))):
        raise LadecaError("Votes need a row for each picture and a column for each class.")
    if not (np.isfinite(votes).all() and (votes >= 0).all() and votes.any(axis=1).all()):
        raise LadecaError("Votes must be counts, and every picture needs at least one.")
    shares: Floats = votes / votes.sum(axis=1, keepdims=True)
    return shares
