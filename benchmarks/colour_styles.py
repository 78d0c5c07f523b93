"""The colour classifiers against their reference values: on the authors' table of traits, and from pictures.

python benchmarks/colour_styles.py DATA
"""

import csv
import time

import numpy as np
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import PredefinedSplit, RepeatedStratifiedKFold, cross_val_predict, cross_val_score
from sklearn.tree import DecisionTreeClassifier

import harness
import ladeca
from ladeca.classifiers.colour import Anyxi, CLad, Clauses
from ladeca.classifiers.colour.styles import STYLES
from ladeca.descriptors.colour_names import NAMES, colour_names, name_pixels
from ladeca.descriptors.colour_traits import TRAITS, traits_of
from ladeca.descriptors.describing import picture_of

FOREST = RandomForestClassifier(100, random_state=0)
TREE = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=5, random_state=0)
# Percent right: on QArt-337, on the six painters, from the one to the other, and on five styles.
ACCURACIES = {
    "ANYXI rpl, mean": (Anyxi("rpl", "mean"), 66.76, 50.5, 52.1, None),
    "ANYXI rpl, median": (Anyxi("rpl", "median"), 66.15, 46.1, 52.1, None),
    "ANYXI rpl, geometric": (Anyxi("rpl", "geometric"), 64.37, 49.0, 51.5, None),
    "ANYXI product, mean": (Anyxi("product", "mean"), 60.84, 51.0, 48.2, None),
    "ANYXI product, median": (Anyxi("product", "median"), 61.72, 52.3, 48.8, None),
    "ANYXI product, geometric": (Anyxi("product", "geometric"), 66.43, 53.6, 54.5, None),
    "C-LAD": (CLad(), 68.55, 53.3, 52.7, None),
    "derived clauses": (Clauses(), 71.54, 61.1, 55.7, 43.9),
    "random forest": (FOREST, 71.2, 66.8, 58.6, 46.9),
    "decision tree": (TREE, 63.5, 60.0, 57.4, 39.6),
}
SIX_PAINTERS_MEANS = (
    (0.794, 0.900, 0.894, 0.510, 0.531, 0.338, 0.038, 0.168, 0.010, 0.326, 0.050, 0.317),
    (0.400, 0.769, 0.630, 0.368, 0.709, 0.481, 0.090, 0.323, 0.036, 0.453, 0.155, 0.401),
    (0.459, 0.741, 0.718, 0.327, 0.738, 0.522, 0.105, 0.382, 0.039, 0.349, 0.189, 0.324),
)
FIVE_STYLES = ("Impressionism", "Baroque", "Rococo", "Ukiyo e", "Cubism")
POINTS = 4
"""The tolerance for accuracies that depend on a resizer or on a random forest."""


class QArt:
    """The authors' 337 rows of traits, in their ten folds."""

    def __init__(self, folder):
        folds = [np.loadtxt(folder / f"fold{fold}.csv", delimiter=",", skiprows=1) for fold in range(10)]
        self.fold = np.repeat(range(10), [len(rows) for rows in folds])
        self.traits = np.vstack(folds)[:, :-1]
        self.styles = np.array(STYLES)[np.vstack(folds)[:, -1].astype(int) - 1]
        self.split = PredefinedSplit(self.fold)

    def row(self, fold, row):
        return self.traits[self.fold == fold][[row]]

    def without(self, fold, method):
        return method.fit(self.traits[self.fold != fold], self.styles[self.fold != fold])

    def right(self, method):
        return cross_val_predict(method, self.traits, self.styles, cv=self.split) == self.styles


def near(measure, found, expected, tolerance, digits=3):
    def shown(values):
        return " ".join(f"{value:.{digits}f}" for value in np.ravel(values))

    met = bool(np.abs(np.ravel(found) - np.ravel(expected)).max() <= tolerance)
    harness.figure(measure, shown(found), f"{shown(expected)} ± {tolerance:g}", met)


def same(measure, found, expected):
    harness.figure(measure, ", ".join(map(str, found)), ", ".join(map(str, expected)), list(found) == list(expected))


def names_and_traits():
    dull = [(0, 0, 100), (51, 51, 51), (102, 102, 102), (180, 180, 180)]
    bright = [(0, 0, 255), (255, 0, 255), (100, 60, 20), (90, 120, 170), (255, 240, 150)]
    named = [NAMES[place] for place in name_pixels(np.array(dull + bright, np.uint8))]
    same("names of four dull colours", named[:4], ["black", "black", "dark_grey", "light_grey"])
    same("names of five others", named[4:], ["blue", "pink", "dark_orange", "pale_blue", "light_yellow"])
    colours = np.array([(0, 0, 0), (100, 60, 20), (128,) * 3, (90, 120, 170), (255, 255, 0), (0, 255, 0)], np.uint8)
    bands = ladeca.Picture(colours.repeat([3000, 2000, 1500, 1500, 1000, 1000], axis=0).reshape(100, 100, 3))
    expected = [0.5, 0.7, 0.8, 1 / 6, 6 / 11, 6 / 37, 1 / 6, 0.15, 0.2, 0.3, 4 / 15, 0.3]
    near("traits of six bands", traits_of(colour_names(bands)[np.newaxis]), expected, 1e-6)


def anyxi(qart):
    method, m31 = qart.without(5, Anyxi()), qart.row(5, 1)
    expected = [0.7929, 0.8911, 0.9018, 0.4653, 0.6661, 0.4787, 0.0791, 0.4586, 0.1174, 0.4798, 0.1749, 0.4004]
    near("thresholds without fold 5", [c.threshold for clause in method.clauses_ for c in clause], expected, 1e-4, 4)
    near("fold 5 row 1: memberships", method.memberships(m31), [0.294, 1, 0.088], 0.001)
    same("  explanations", method.evidence(m31, "Impressionism"), TRAITS[4:8])
    near("  in product logic", qart.without(5, Anyxi("product")).memberships(m31), [0.285, 1, 0], 0.001)
    near("  tie scores", method.tie_scores(m31), [-0.780, 0.971, -0.937], 0.001)
    row = qart.row(5, 32)
    near("fold 5 row 32: memberships", method.memberships(row), [0.106, 0.583, 0.779], 0.001)
    changes = {c.literal: value for c, value in method.counterfactual(row, "Impressionism").changes.items()}
    near("  Impressionism if greyish were above", changes.get("greyish", np.nan), 0.346, 0.001)
    method, vg28 = qart.without(7, Anyxi()), qart.row(7, 31)
    near("fold 7 row 31: memberships", method.memberships(vg28), [0, 0.752, 0.855], 0.001)
    same("  explanations", method.evidence(vg28, "Post-Impressionism"), ["vividness", "warmth", "red_green"])
    right = np.bincount(qart.fold[qart.right(Anyxi())])
    same("ANYXI: right in each fold", right, [23, 25, 25, 22, 23, 19, 23, 22, 19, 24])
    same("ANYXI: rules, their length, concepts", method.interpretability(), [3, 15, 15])


def clauses(qart):
    right = np.bincount(qart.fold[qart.right(Clauses())])
    same("derived clauses: right in each fold", right, [23, 29, 27, 21, 22, 24, 21, 26, 23, 25])
    expected = (
        ["darkness", "no_paleness", "low qcds", "contrast"],
        ["greyish", "low no_paleness", "low darkness", "low vividness"],
        ["vividness", "qcds", "warmth", "yellow_blue"],
    )
    for style, clause, literals in zip(STYLES, Clauses().fit(qart.traits, qart.styles).clauses_, expected, strict=True):
        same(f"derived clause for {style}", [condition.literal for condition in clause], literals)


def warnings_and_counterfactuals(qart, name, method):
    flagged, reachable, right = np.zeros(len(qart.fold), bool), 0, qart.right(method)
    for fold in range(10):
        fitted, rows = qart.without(fold, method), qart.traits[qart.fold == fold]
        flagged[qart.fold == fold] = fitted.borderline(rows)
        runners_up = fitted.classes_[fitted.predict_proba(rows).argsort(axis=1)[:, -2]]
        reachable += sum(bool(fitted.counterfactual(*pair).changes) for pair in zip(rows, runners_up, strict=True))
    shares = " ".join(f"{100 * part.mean():.0f}" for part in (flagged, right[flagged], right[~flagged]))
    harness.figure(f"{name}: % borderline, % right among those, among the rest", shares)
    harness.figure(f"{name}: one trait reaches the runner-up, of 337", str(reachable))


def c_lad(qart):
    darkness = qart.traits[:, 0]
    trained = np.isclose(darkness, darkness.round(2), rtol=0, atol=1e-9)  # the paper's 90 are the rounded rows
    method = CLad().fit(qart.traits[trained], qart.styles[trained])
    near("C-LAD: the mean of all traits", method.overall_.mean(), 0.4098, 0.001, 4)
    weights = (0.431, 0.145, 0.286, 0.138), (0.252, 0.186, 0.100, 0.462), (0.187, 0.362, 0.115, 0.336)
    for style, found, expected in zip(STYLES, method.weights_, weights, strict=True):
        near(f"C-LAD: weights of {style}", found, expected, 0.001)
    right = np.array([opinion.first for opinion in method.opinions(qart.traits)]) == qart.styles
    same("C-LAD: right of its 30 a style", [right[trained & (qart.styles == s)].sum() for s in STYLES], [28, 20, 24])
    same("C-LAD: right of the other 247", [right[~trained].sum()], [154])
    near("C-LAD: fold 2 row 24", method.memberships(qart.row(2, 24)), [0.331, 0.550, 0.441], 0.001)
    near("C-LAD: fold 1 row 9", method.memberships(qart.row(1, 9)), [0.416, 0.310, 0.606], 0.001)


def from_pictures(options, name, folder, choose=list):
    """The traits and styles of a folder's pictures, as a collection has them. The network is not needed."""
    with (folder / "catalogue.csv").open(encoding="utf-8", newline="") as file:
        styles = {folder / row["file"]: row["style"] for row in choose(csv.DictReader(file))}
    with ladeca.open(options.work / f"{name}.ladeca", create=True) as art:
        art.add(styles, network=False)
        images = art.select(styles)
        traits = Clauses().features(art.described().table)[images.positions]
        pictures = [picture_of(art.thumbnail(image), image.crop) for image in images[:200]]
    return traits, np.array(list(styles.values())), pictures


def five_styles(rows):
    rows, random = list(rows), np.random.default_rng(0)
    return [r for style in FIVE_STYLES for r in random.permutation([r for r in rows if r["style"] == style])[:150]]


def accuracies(qart, six, five):
    def tenfold(method, traits, styles):
        folds = RepeatedStratifiedKFold(n_splits=10, n_repeats=5, random_state=0)
        return 100 * cross_val_score(method, traits, styles, cv=folds).mean()

    for name, (method, on_qart, on_six, carried, on_five) in ACCURACIES.items():
        found = 100 * cross_val_score(method, qart.traits, qart.styles, cv=qart.split).mean()
        near(f"{name}: QArt-337", found, on_qart, POINTS if method in (FOREST, TREE) else 0.005, 2)
        near("  six painters", tenfold(method, *six), on_six, POINTS, 1)
        found = 100 * clone(method).fit(qart.traits, qart.styles).score(*six)
        near("  from QArt-337 to the six painters", found, carried, POINTS, 1)
        if on_five:
            near("  five styles", tenfold(method, *five), on_five, POINTS, 1)


def main():
    options = harness.parser(__doc__).parse_args()
    qart = QArt(options.data / "qart337")
    names_and_traits()
    anyxi(qart)
    clauses(qart)
    c_lad(qart)
    for name, method in (("ANYXI", Anyxi()), ("derived clauses", Clauses())):
        warnings_and_counterfactuals(qart, name, method)
    *six, pictures = from_pictures(options, "colour-six-painters", options.data / "six-painters")
    for style, expected in zip(STYLES, SIX_PAINTERS_MEANS, strict=True):
        near(f"six painters: means of {style}", six[0][six[1] == style].mean(axis=0), expected, 0.02)
    *five, _ = from_pictures(options, "colour-five-styles", options.data / "paintings", five_styles)
    accuracies(qart, six, five)
    start = time.thread_time()
    named = [colour_names(picture) for picture in pictures * 5]
    cost = 1000 * (time.thread_time() - start) / len(named)
    harness.figure("naming one picture's colours, ms", f"{cost:.2f}", "under 0.5", cost < 0.5)
    harness.finish()


if __name__ == "__main__":
    main()
