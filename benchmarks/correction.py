"""One correction round in the library, on all the paintings, with 50 or more prototypes and 100 or more judged.

A round learns, saves the step, orders both panes and picks 20 suggestions. The peer's round fits a linear SVM on the
pooled vectors and orders the pictures; it saves nothing and compares with no prototype.
"""

import statistics

import numpy as np
from sklearn.svm import LinearSVC

import harness
import ladeca
from ladeca.descriptors.learned import subject

FIRST, ROUNDS = 50, 5
CONCEPTS = [("genre", "landscape"), ("genre", "portrait"), ("style", "Baroque"), ("style", "Impressionism")]


def rounds(art, field, value):
    """Seconds for each of our rounds and the peer's."""
    words, rng = ladeca.Vocabulary(art), np.random.default_rng(0)
    truth = np.isin(art.images.positions, ladeca.search(art, where={field: value}).positions)
    first = [art.images.at(rng.choice(np.flatnonzero(side), FIRST, replace=False)) for side in (truth, ~truth)]
    asked = words.add(ladeca.form(art, value, *first)).suggest(art, 20)
    pooled = art.snapshot().table[subject.key].values()
    pooled -= pooled.mean(axis=0)

    def ours(judged):
        yes, no = judged.at(truth[judged.positions]), judged.at(~truth[judged.positions])
        word = words.update_word(value, lambda word: word.correct(art, yes, no))
        asked[:] = word.suggest(art, 20)
        return word.members(art)[:100].ids, word.others(art)[:100].ids

    def peer(judged):
        rows = np.concatenate([judged, rng.choice(len(art), 200)])
        weak = np.arange(len(rows)) >= len(judged)
        svm = LinearSVC().fit(pooled[rows], truth[rows] & ~weak, np.where(weak, 0.02, 1))
        scores = svm.decision_function(pooled)
        return np.argsort(-scores), np.argsort(np.abs(scores))

    for _ in range(ROUNDS):
        taken = harness.seconds(lambda: ours(art.select(asked)))
        judged = art.select(words[value].positives + words[value].negatives).positions
        yield taken, harness.seconds(lambda judged=judged: peer(judged))


def main():
    with harness.scratch_copy(harness.paintings(harness.parser(__doc__).parse_args())) as art:
        ours, theirs = zip(*(times for concept in CONCEPTS for times in rounds(art, *concept)), strict=True)
    median = statistics.median(ours)
    harness.figure("the peer's round: median", f"{statistics.median(theirs):.3f} s")
    harness.figure(f"our round: median of {len(ours)}", f"{median:.3f} s", "under 0.1 s", median < 0.1)
    harness.figure("our round: worst", f"{max(ours):.3f} s")
    harness.finish()


if __name__ == "__main__":
    main()
