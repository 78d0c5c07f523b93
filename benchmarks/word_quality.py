"""Word quality: a simulated user forms words on half of the paintings, and they are tried on the other half.

Of the catalogue's rows that have a genre, the even ones are the basis set and the odd ones are unseen. Each half is a
collection of its own, without the catalogue. For each of 30 concepts the user gives three examples, and then judges
the 20 pictures that the learner suggests, five times. The peer is a linear SVM on the same pooled SigLIP vectors.
"""

import csv
from collections import Counter

import numpy as np
from sklearn.metrics import average_precision_score, f1_score
from sklearn.svm import LinearSVC

import harness
import ladeca
from ladeca.descriptors.learned import subject
from ladeca.parallel import one_thread

ROUNDS, BATCH = 5, 20
COMMONEST = {("style",): 8, ("genre",): 6, ("artist",): 10, ("style", "genre"): 6}


class Half:
    """Catalogue rows, and a collection of their pictures. Two rows may show the same picture."""

    def __init__(self, options, name, rows):
        self.rows = rows
        files = [options.data / "paintings" / row["file"] for row in rows]
        self.art = harness.described(options.work, f"paintings-{name}", files)
        pictures = self.art.select(files)
        self.positions, self.ids = pictures.positions, pictures.ids
        self.row_of = {id_: row for row, id_ in enumerate(self.ids)}

    def truth(self, fields, values):
        return np.array([tuple(row[field] for field in fields) == values for row in self.rows])

    def pooled(self):
        return self.art.snapshot().table[subject.key].take(self.positions).values()


def halves(options):
    """The basis set, the unseen pictures, and the concepts as (fields, values)."""
    with (options.data / "paintings" / "catalogue.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["genre"]]
    concepts = [
        (fields, values)
        for fields, count in COMMONEST.items()
        for values, _ in Counter(tuple(row[field] for field in fields) for row in rows).most_common(count)
    ]
    return Half(options, "basis", rows[0::2]), Half(options, "unseen", rows[1::2]), concepts


def peer(basis, unseen):
    """The method of Exquisitor and Agile Modeling: a linear SVM, weak random negatives, uncertainty sampling."""
    centre = basis.pooled().mean(axis=0)
    seen, new = ((x := half.pooled() - centre) / np.linalg.norm(x, axis=1, keepdims=True) for half in (basis, unseen))
    background = np.random.default_rng(0).choice(len(seen), 200, replace=False)

    def learn(positives, negatives):
        weak = np.setdiff1d(background, positives + negatives)
        counts = len(positives), len(negatives), len(weak)
        svm = LinearSVC(C=1, random_state=0)
        svm.fit(seen[[*positives, *negatives, *weak]], np.repeat([1, -1, -1], counts), np.repeat([1, 1, 0.02], counts))
        return np.argsort(np.abs(svm.decision_function(seen))), svm.decision_function(new)

    return learn


def ours(basis, unseen, **options):
    def learn(positives, negatives):
        yes, no = ({basis.ids[row] for row in rows} for rows in (positives, negatives))
        word = ladeca.form(basis.art, "word", sorted(yes), sorted(no - yes), **options)
        wanted = [basis.row_of[image.id] for image in word.suggest(basis.art, BATCH)]
        return wanted, word.scores(unseen.art)[unseen.positions]

    return learn


@one_thread
def curves(learn, basis, unseen, concepts, seeds):
    """Shape (concepts, seeds, rounds, 2): average precision and F1 on the unseen pictures."""
    results = np.empty((len(concepts), len(seeds), ROUNDS + 1, 2))
    for number, concept in enumerate(concepts):
        truth, wanted_truth = basis.truth(*concept), unseen.truth(*concept)
        for index, seed in enumerate(seeds):
            positives = np.random.default_rng([seed, number]).choice(np.flatnonzero(truth), 3, replace=False).tolist()
            negatives = []
            for step in range(ROUNDS + 1):
                wanted, scores = learn(positives, negatives)
                results[number, index, step] = (
                    average_precision_score(wanted_truth, scores),
                    f1_score(wanted_truth, scores >= 0),
                )
                judged = {*positives, *negatives}
                for row in [int(row) for row in wanted if row not in judged][:BATCH]:
                    (positives if truth[row] else negatives).append(row)
    return results


def show(label, results):
    precision, f1 = results.mean(axis=(0, 1)).T
    print(f"{label:<24} AP", *(f"{x:.3f}" for x in precision), "  F1", *(f"{x:.3f}" for x in f1), flush=True)
    return precision, f1


def main():
    arguments = harness.parser(__doc__)
    arguments.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    options = arguments.parse_args()
    basis, unseen, concepts = halves(options)
    print(f"{'judged pictures':<27}", *(f"{BATCH * step:>5}" for step in range(ROUNDS + 1)))
    their_ap, their_f1 = show("peer", curves(peer(basis, unseen), basis, unseen, concepts, options.seeds))
    our_ap, our_f1 = show("LadeCA", curves(ours(basis, unseen), basis, unseen, concepts, options.seeds))
    lead, f1_lead = our_ap - their_ap, (our_f1 - their_f1).min()
    harness.figure("lead in mean average precision after 100", f"{lead[-1]:+.3f}", "at least +0.04", lead[-1] >= 0.04)
    harness.figure(
        "its least lead from the first correction on", f"{lead[1:].min():+.3f}", "above 0", lead[1:].min() > 0
    )
    harness.figure("least lead in F1 over all rounds", f"{f1_lead:+.3f}", "above 0", f1_lead > 0)
    harness.finish()


if __name__ == "__main__":
    main()
