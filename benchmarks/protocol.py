"""How word quality is measured: a simulated user forms words on one half of a set, and they are tried on the other.

The catalogue's even rows are the basis and the odd ones are unseen. Each half is a collection of its own, without the
catalogue. For each concept the user gives three examples, and then judges the 20 pictures that the learner suggests,
five times. The peer is a linear SVM on the same pooled SigLIP vectors.
"""

import csv
from collections import Counter
from typing import NamedTuple

import numpy as np
from sklearn.metrics import average_precision_score
from sklearn.svm import LinearSVC

import harness
import ladeca
from ladeca.descriptors.learned import subject
from ladeca.parallel import one_thread

ROUNDS, BATCH = 5, 20
COMMONEST = {("style",): 8, ("genre",): 6, ("artist",): 10, ("style", "genre"): 6}
AP, F1, EMPTY = range(3)


class Concept(NamedTuple):
    name: str
    basis: np.ndarray
    unseen: np.ndarray

    @classmethod
    def of(cls, name, members):
        """From a verdict for each row of the whole set."""
        return cls(name, np.array(members[0::2]), np.array(members[1::2]))


class Half:
    """Catalogue rows, and a collection of their pictures. Two rows may show the same picture."""

    def __init__(self, options, name, rows, files):
        self.rows, self.files = rows, files
        self.art = harness.described(options.work, name, files)
        pictures = self.art.select(files)
        self.positions, self.ids = pictures.positions, pictures.ids
        self.row_of = {id_: row for row, id_ in enumerate(self.ids)}

    def truth(self, fields, values):
        return np.array([tuple(row[field] for field in fields) == values for row in self.rows])

    def pooled(self):
        return self.art.snapshot().table[subject.key].take(self.positions).values()


def parser(description):
    arguments = harness.parser(description)
    arguments.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    return arguments


def _rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _split(options, name, rows, files):
    return [Half(options, f"{name}-{half}", rows[i::2], files[i::2]) for i, half in enumerate(("basis", "unseen"))]


def halves(options):
    """Of the paintings that have a genre, with the commonest styles, genres, painters, and styles within a genre."""
    rows = [row for row in _rows(options.data / "paintings" / "catalogue.csv") if row["genre"]]
    basis, unseen = _split(options, "paintings", rows, [options.data / "paintings" / row["file"] for row in rows])
    concepts = [
        Concept(" ".join(values), basis.truth(fields, values), unseen.truth(fields, values))
        for fields, count in COMMONEST.items()
        for values, _ in Counter(tuple(row[field] for field in fields) for row in rows).most_common(count)
    ]
    return basis, unseen, concepts


def rare_painters(basis, unseen):
    """Those with 5 to 12 pictures in the basis, and any among the unseen."""
    painters = sorted({row["artist"] for row in unseen.rows})
    concepts = [Concept(name, *(half.truth(["artist"], (name,)) for half in (basis, unseen))) for name in painters]
    return [concept for concept in concepts if 5 <= concept.basis.sum() <= 12]


def smk_halves(options):
    """With every keyword, painter and century that each half has five times, and that most pictures lack."""
    rows = _rows(options.data / "smk" / "data.csv")
    basis, unseen = _split(options, "smk", rows, [options.data / "smk" / "images" / f"{row['id']}.jpg" for row in rows])
    said = [{*row["keywords"].split(","), row["_authors"], f"the {row['year'][:2]}00s"} - {""} for row in rows]
    concepts = [Concept.of(name, [name in names for names in said]) for name in sorted(set().union(*said))]
    return basis, unseen, [c for c in concepts if min(c.basis.sum(), c.unseen.sum()) >= 5 and c.basis.mean() < 0.5]


def peer(basis, unseen):
    """The method of Exquisitor and Agile Modeling: a linear SVM, weak random negatives, uncertainty sampling."""
    centre = basis.pooled().mean(axis=0)
    seen, new = ((x := half.pooled() - centre) / np.linalg.norm(x, axis=1, keepdims=True) for half in (basis, unseen))
    background = np.random.default_rng(0).choice(len(seen), 200, replace=False)

    def learn(positives, negatives, _name):
        weak = np.setdiff1d(background, positives + negatives)
        counts = len(positives), len(negatives), len(weak)
        svm = LinearSVC(C=1, random_state=0)
        svm.fit(seen[[*positives, *negatives, *weak]], np.repeat([1, -1, -1], counts), np.repeat([1, 1, 0.02], counts))
        return np.argsort(np.abs(svm.decision_function(seen))), svm.decision_function(new)

    return learn


def ours(basis, unseen, with_phrase=False, **options):
    """The phrase is the concept's name as the catalogue has it."""

    def learn(positives, negatives, name):
        yes, no = ({basis.ids[row] for row in rows} for rows in (positives, negatives))
        word = ladeca.form(
            basis.art, "word", sorted(yes), sorted(no - yes), phrase=name if with_phrase else None, **options
        )
        wanted = [basis.row_of[image.id] for image in word.suggest(basis.art, BATCH)]
        return wanted, word.scores(unseen.art)[unseen.positions]

    return learn


@one_thread
def curves(learn, concepts, seeds, error_rate=0.0):
    """Shape (concepts, seeds, rounds, 3): AP, F1 and EMPTY on the unseen pictures.

    The user misjudges the same pictures for any learner.
    """
    results = np.empty((len(concepts), len(seeds), ROUNDS + 1, 3))
    for number, concept in enumerate(concepts):
        for index, seed in enumerate(seeds):
            random = np.random.default_rng([seed, number])
            positives, negatives = random.choice(np.flatnonzero(concept.basis), 3, replace=False).tolist(), []
            said = concept.basis ^ (random.random(len(concept.basis)) < error_rate)
            for step in range(ROUNDS + 1):
                wanted, scores = learn(positives, negatives, concept.name)
                members = scores >= 0
                f1 = 2 * (members & concept.unseen).sum() / (members.sum() + concept.unseen.sum())
                results[number, index, step] = average_precision_score(concept.unseen, scores), f1, not members.any()
                judged = {*positives, *negatives}
                for row in [int(row) for row in wanted if row not in judged][:BATCH]:
                    (positives if said[row] else negatives).append(row)
    return results


@one_thread
def ceiling(learn, concepts):
    """Mean average precision when the user has judged the whole basis, so that no choice of suggestions matters."""
    sides = [[np.flatnonzero(side).tolist() for side in (c.basis, ~c.basis)] for c in concepts]
    return np.mean(
        [average_precision_score(c.unseen, learn(*s, c.name)[1]) for c, s in zip(concepts, sides, strict=True)]
    )


def heading(title):
    print(f"\n{title:<33}", *(f"{BATCH * step:>5}" for step in range(ROUNDS + 1)))


def show(label, results):
    """Returns the mean curves, indexed by AP, F1 or EMPTY."""
    means = results.mean(axis=(0, 1)).T
    print(f"{label:<30} AP", *(f"{x:.3f}" for x in means[AP]), "  F1", *(f"{x:.3f}" for x in means[F1]), flush=True)
    return means
