"""One correction round in the library, on all the paintings, with 50 or more prototypes and 100 or more judged.

A round learns, saves the step, orders the top of both panes and picks 20 suggestions. The peer's round fits a linear
SVM on the pooled vectors, scans them and takes the top of its lists; it saves nothing and compares with no prototype.
"""

import statistics

import numpy as np
from sklearn.svm import LinearSVC

import harness
import ladeca
from harness import seconds
from ladeca.descriptors.learned import subject
from ladeca.words.screens import SCREEN, first_screens, whole_screens

FIRST, ROUNDS = 50, 4
CONCEPTS = [("genre", "landscape"), ("genre", "still life"), ("style", "Baroque"), ("style", "Impressionism")]


def first_word(art, truth):
    rng = np.random.default_rng(0)
    sides = [art.images.at(rng.choice(np.flatnonzero(side), FIRST, replace=False)) for side in (truth, ~truth)]
    return ladeca.form(art, "benchmark", *sides)


def corrections(art, peer):
    """For each round: seconds to learn, to the first screens, to count and for the peer; the share rightly shown."""
    words = ladeca.Vocabulary(art)
    for field, value in CONCEPTS:
        truth = art.snapshot().having(field, [value])
        word = words["benchmark"] = first_word(art, truth)
        asked = word.suggest(art, 20)
        for _ in range(ROUNDS):
            judged, earlier = art.select(asked), word
            yes, no = judged.at(truth[judged.positions]), judged.at(~truth[judged.positions])
            with harness.Watch() as learning:
                word = words.update_word("benchmark", lambda word, yes=yes, no=no: word.correct(art, yes, no))
            with harness.Watch() as showing:
                screens = first_screens(art, word, earlier)
                shown = [
                    *screens.members[:SCREEN].ids,
                    *screens.others[:SCREEN].ids,
                    *(i.id for i in screens.suggestions),
                ]
            counting = seconds(lambda word=word: len(word.members(art))) + (showing.seconds if screens.whole else 0)
            exact = whole_screens(art, word)
            right = [*exact.members[:SCREEN].ids, *exact.others[:SCREEN].ids, *(i.id for i in exact.suggestions)]
            asked, examples = screens.suggestions, art.select(word.positives + word.negatives).positions
            theirs = seconds(lambda examples=examples, truth=truth: peer(examples, truth))
            same = len(set(shown) & set(right)) / len(set(right))
            yield learning.seconds, learning.seconds + showing.seconds, counting, theirs, same
        del words["benchmark"]


def peer_round(art):
    pooled = art.snapshot().table[subject.key].values()
    pooled -= pooled.mean(axis=0)

    def run(judged, truth):
        rows = np.concatenate([judged, np.random.default_rng(0).choice(len(pooled), 200)])
        weak = np.arange(len(rows)) >= len(judged)
        svm = LinearSVC().fit(pooled[rows], truth[rows] & ~weak, np.where(weak, 0.02, 1))
        scores = pooled @ svm.coef_[0].astype(np.float32) + np.float32(svm.intercept_[0])
        return np.argpartition(-scores, SCREEN)[:SCREEN], np.argpartition(np.abs(scores), 20)[:20]

    return run


def main():
    with harness.scratch_copy(harness.paintings(harness.parser(__doc__).parse_args())) as art:
        _, ours, _, theirs, _ = zip(*corrections(art, peer_round(art)), strict=True)
    median = statistics.median(ours)
    harness.figure("the peer's round: median", f"{statistics.median(theirs):.3f} s")
    harness.figure(f"our round: median of {len(ours)}", f"{median:.3f} s", "under 0.1 s", median < 0.1)
    harness.figure("our round: worst", f"{max(ours):.3f} s")
    harness.finish()


if __name__ == "__main__":
    main()
