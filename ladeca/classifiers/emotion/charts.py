"""The analyses as charts, with captions for a reader who knows no statistics."""

from collections.abc import Mapping, Sequence

from ladeca.classifiers.emotion.analyses import Analyses
from ladeca.classifiers.reasons import Chart

SHOWN = 15


def charts(found: Analyses, classes: Sequence[str]) -> list[Chart]:
    """The greatest figures come first. A chart with nothing to show is left out."""
    chance = ("the commonest class", found.commonest)
    groups, singles = _ranked(found.group_accuracy), _ranked(found.feature_accuracy)[:SHOWN]
    gainers, sharers = _ranked(found.gains), _ranked(found.shared)
    weighty, movers = _ranked(found.group_shap), _ranked(found.feature_shap)[:SHOWN]
    leaning = [name for name in movers if name in found.leanings]
    push = "mean size of the SHAP values, in log odds"
    every = [
        Chart(
            "Accuracy by group",
            "How often the verdict is right when one group of features is all there is to go by.",
            groups,
            {"accuracy": _of(found.group_accuracy, groups)},
            axis="accuracy",
            percent=True,
            baseline=chance,
        ),
        Chart(
            "Accuracy by single feature",
            f"The same for one feature. These are the best of {len(found.feature_accuracy)}, so luck flatters them.",
            singles,
            {"accuracy": _of(found.feature_accuracy, singles)},
            axis="accuracy",
            percent=True,
            baseline=chance,
        ),
        Chart(
            "Gain over the learned features",
            "What a group adds to the network’s own features. A gain whose whiskers cross 0 may be chance.",
            gainers,
            {"gain": _of(found.gains, gainers)},
            axis="change in accuracy",
            percent=True,
            spread={"gain": [1.96 * error for error in _of(found.gain_errors, gainers)]},
        ),
        Chart(
            "What the network has learned of each group",
            "How closely the network’s own features follow some blend of a group’s (canonical correlation), in "
            "pictures that were held out. Near 100% the network sees what the group measures.",
            sharers,
            {
                "shared variance": _of(found.shared, sharers),
                "first pair’s correlation": _of(found.first_correlation, sharers),
            },
            percent=True,
        ),
        Chart(
            "Influence by group",
            "How far each group sways a verdict, on average, when all are used together.",
            weighty,
            {"influence": _of(found.group_shap, weighty)},
            axis=push,
        ),
        Chart(
            "Influence by single feature",
            "The features that sway a verdict most. Those that measure nearly the same share their influence.",
            movers,
            {"influence": _of(found.feature_shap, movers)},
            axis=push,
        ),
        Chart(
            "Which way the features point",
            "Where a picture has more of a feature than the average, it speaks for the classes above 0.",
            leaning,
            {label: [found.leanings[name][index] for name in leaning] for index, label in enumerate(classes)},
            kind="heatmap",
            axis="mean SHAP value, in log odds",
        ),
    ]
    return [chart for chart in every if chart.rows]


def _ranked(figures: Mapping[str, float]) -> list[str]:
    return sorted(figures, key=lambda name: -figures[name])


def _of(figures: Mapping[str, float], names: Sequence[str]) -> list[float]:
    return [figures[name] for name in names]
