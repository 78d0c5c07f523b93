"""The audit: how often its 90% intervals hold the truth, how wide they are, and how sound its advice is.

A simulated user teaches real words, and audits each many times after 0, 20 and 100 judged pictures. She answers from
the catalogue, and is unsure where that is silent. Common concepts have 60 pictures or more, and rare ones 10 to 59.
An interval that is a single point and right, as when every member was asked, is left out of coverage and width.
"""

import time
from collections import defaultdict
from dataclasses import replace
from itertools import islice, product

import numpy as np

import harness
import teaching
from ladeca.parallel import one_thread
from ladeca.words import auditing
from ladeca.words.advice import GOOD, advice
from ladeca.words.estimating import sampled, stratified

STAGES = (0, 20, 100)
LENGTHS = (auditing.QUESTIONS, 2 * auditing.QUESTIONS)
ANSWERS = {1: "yes", -1: "no", 0: "unsure"}


def audits(art, word, truth, seeds):
    """For each audit and length: the length, the true precision and recall, and the estimate."""
    members = word.scores(art) >= 0
    right = (members & (truth > 0)).sum()
    true = right / max((members & (truth != 0)).sum(), 1), right / (truth > 0).sum()
    for seed in seeds:
        audit = auditing.drawn(art, word, seed)
        ids = list(audit.sample)
        answers = [ANSWERS[answer] for answer in truth[art.snapshot().locate(ids)]]
        for length in LENGTHS:
            yield length, true, replace(audit, answers=dict(zip(ids, answers[:length], strict=False))).estimate


def summary(results, which):
    """Coverage, the share of intervals that lie wholly above the truth, and the mean width. 0 is precision."""
    rows = [(true[which], e[which].low, e[which].high) for true, e in results if e[which]]
    rows = [row for row in rows if row[1] < row[2] or abs(row[0] - row[1]) > 1e-9]
    if not rows:
        return 1, 0, 0
    true, low, high = np.array(rows).T
    return np.mean((low <= true) & (true <= high)), np.mean(true < low), np.mean(high - low)


def drawing_seconds():
    scores = np.random.default_rng(0).normal(-2.3, 1, 1_000_000).astype(np.float32)
    start = time.process_time()
    _, groups = stratified(scores, np.ones(len(scores), bool))
    sampled(groups, auditing.MOST_QUESTIONS, auditing.QUESTIONS, np.random.default_rng(0))
    return time.process_time() - start


@one_thread
def main():
    arguments = harness.parser(__doc__)
    arguments.add_argument("--words", type=int, default=2, help="for each concept")
    arguments.add_argument("--audits", type=int, default=10, help="of each word at each stage")
    options = arguments.parse_args()
    results, seeds = defaultdict(list), iter(range(10**9))
    for label, art, concepts in teaching.trials(options):
        print(f"{label}: {len(concepts)} concepts")
        for (number, concept), seed in product(enumerate(concepts), range(options.words)):
            words = teaching.rounds(art, concept.truth, np.random.default_rng([seed, number]))
            for judged, word in zip(range(0, STAGES[-1] + 1, teaching.BATCH), words, strict=False):
                for length, *result in audits(
                    art, word, concept.truth, islice(seeds, options.audits * (judged in STAGES))
                ):
                    results[length, label, judged].append(result)

    print("answers  concepts  judged   precision: holds  too high  width   recall: holds  too high  width")
    for (length, label, judged), found in sorted(results.items()):
        figures = "{:>19.2f}{:>10.2f}{:>7.2f}{:>16.2f}{:>10.2f}{:>7.2f}".format(*summary(found, 0), *summary(found, 1))
        print(f"{length:>7}  {label:<8}  {judged:>6}{figures}")
    for length in LENGTHS:
        pooled = [result for key, found in results.items() if key[0] == length for result in found]
        for which, measure in enumerate(("precision", "recall")):
            holds, _, width = summary(pooled, which)
            met = 0.86 <= holds <= 0.95
            harness.figure(
                f"{length} answers: intervals that hold the true {measure}", f"{holds:.1%}", "86% to 95%", met
            )
            harness.figure("  their mean width", f"{width:.2f}")
        for verdict in ("stop", "open", "go on"):
            good = [min(true) >= GOOD for true, estimate in pooled if advice(estimate).verdict == verdict]
            harness.figure(f"  advised “{verdict}” {len(good)} times; the word was good in", f"{np.mean(good):.0%}")
    seconds = drawing_seconds()
    harness.figure(
        "drawing from a million random scores, processor time", f"{seconds:.3f} s", "under 0.2 s", seconds < 0.2
    )
    harness.finish()


if __name__ == "__main__":
    main()
