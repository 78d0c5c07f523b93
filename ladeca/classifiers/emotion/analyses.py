"""The paper's analyses, for any classes. Every figure is measured on held-out pictures."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats, Integers, Mask
from ladeca.classifiers.emotion.correlation import canonical_variables, held_out_correlations, shared_variance
from ladeca.classifiers.emotion.features import LEARNED, Layout
from ladeca.classifiers.emotion.model import Model
from ladeca.classifiers.emotion.regression import FAMILIES, STRAIGHT, Family, regression
from ladeca.classifiers.emotion.terms import Terms
from ladeca.classifiers.method import Fold, Labels
from ladeca.parallel import one_thread
from ladeca.progress import Progress, silent

MOST_ROWS = 1000
"""Of a fold, to learn from and to test on: some 150 models are fitted to each."""
CCA_COMPONENTS = 100
"""As many as the paper has learned features."""


class Analyses(NamedTuple):
    """Figures by the name of a feature or a group. Those that need the learned features are empty without them."""

    commonest: float
    """The share of the commonest class."""
    feature_accuracy: dict[str, float]
    group_accuracy: dict[str, float]
    gains: dict[str, float]
    """The accuracy of a group with the learned features, less theirs alone."""
    gain_errors: dict[str, float]
    """The standard errors of those differences."""
    feature_shap: dict[str, float]
    """The mean size of the SHAP values, over pictures and classes."""
    group_shap: dict[str, float]
    leanings: dict[str, list[float]]
    """For each class, the mean SHAP value in the pictures that have more of the feature than the average."""
    shared: dict[str, float]
    """The paper's Rc² between a group and the learned features."""
    first_correlation: dict[str, float]


class _Trial:
    """One fold, with its terms made once for all the models that are tried on it."""

    def __init__(self, layout: Layout, features: Floats, targets: Integers, fold: Fold) -> None:
        train, test = (_sample(rows, targets) for rows in fold)
        self.targets, self.truth, self.new_features = targets[train], targets[test], features[test]
        self.terms = Terms.of(layout, features[train], self.targets)
        self.rows, self.new = self.terms(features[train]), self.terms(self.new_features)

    def model(self, among: Sequence[Family], only: Sequence[int] | None = None) -> Model:
        groups = np.arange(len(self.rows))
        return Model(self.terms, regression(self.terms, self.rows, self.targets, groups, among, only))

    def hits(self, only: Sequence[int], among: Sequence[Family] = (Family(), Family(bent=True))) -> Mask:
        weights, offsets, *_ = self.model(among, only).regression
        return np.asarray((self.new @ weights + offsets).argmax(axis=1) == self.truth)

    def canonical(self, features: Sequence[int]) -> tuple[Floats, Floats]:
        crafted = np.isin(self.terms.owners, features) & ~self.terms.bends
        learned = np.flatnonzero(self.terms.learned)[:CCA_COMPONENTS]
        rows, new = self.rows, self.new
        return canonical_variables(rows[:, crafted], rows[:, learned], new[:, crafted], new[:, learned])


@one_thread
def analyse(
    layout: Layout, features: Floats, labels: Labels, folds: Sequence[Fold], progress: Progress = silent
) -> Analyses:
    """Study which features tell the classes apart."""
    classes, targets = np.unique(labels, return_inverse=True)
    names, members = layout.names, layout.members
    crafted = {name: places for name, places in members.items() if name != LEARNED and layout.learned}
    done, steps = 0, len(folds) + layout.crafted + len(members) + len(crafted)

    def step() -> None:
        nonlocal done
        progress("Studying the features", done, steps)
        done += 1

    def hits(only: Sequence[int], *among: Sequence[Family]) -> Floats:
        step()
        return np.concatenate([trial.hits(only, *among) for trial in trials]).astype(float)

    trials, shaps, above = [], [], []
    for fold in folds:
        step()
        trials.append(trial := _Trial(layout, features, targets, fold))
        values = trial.model(FAMILIES).shap_values(trial.new_features)
        shaps.append(np.pad(values, [(0, 0), (0, 0), (0, len(classes) - values.shape[2])]))
        above.append(trial.terms.standardised(trial.new_features)[:, : layout.crafted] > 0)
    shap, high = np.concatenate(shaps), np.concatenate(above)

    alone = {name: hits(places) for name, places in members.items()}
    gains = {name: hits(places + members[LEARNED], STRAIGHT) - alone[LEARNED] for name, places in crafted.items()}
    pairs = {name: held_out_correlations([t.canonical(places) for t in trials]) for name, places in crafted.items()}
    amounts = [place for place in range(layout.crafted) if place not in layout.catalogued and high[:, place].any()]
    return Analyses(
        commonest=float(np.bincount(np.concatenate([trial.truth for trial in trials])).max() / len(shap)),
        feature_accuracy={names[place]: float(hits([place]).mean()) for place in range(layout.crafted)},
        group_accuracy={name: float(right.mean()) for name, right in alone.items()},
        gains={name: float(gain.mean()) for name, gain in gains.items()},
        gain_errors={name: float(gain.std() / len(gain) ** 0.5) for name, gain in gains.items()},
        feature_shap={names[place]: float(np.abs(shap[:, place]).mean()) for place in range(layout.crafted)},
        group_shap={name: float(np.abs(shap[:, places].sum(axis=1)).mean()) for name, places in members.items()},
        leanings={names[place]: shap[high[:, place], place].mean(axis=0).tolist() for place in amounts},
        shared={name: shared_variance(found, len(shap)) for name, found in pairs.items()},
        first_correlation={name: float(found[:1].sum()) for name, found in pairs.items()},
    )


def _sample(rows: Integers, targets: Integers) -> Integers:
    """At most about `MOST_ROWS` of them, with the classes in their proportions and none lost."""
    step = -(-len(rows) // MOST_ROWS)
    return np.concatenate([rows[targets[rows] == target][::step] for target in np.unique(targets[rows])])
