"""Slips: a simulated user errs in one judgement of ten, and then looks again at the marks that are pointed out.

On that second look she is right. Average precision is measured on the pictures that she has not judged. A second user
never errs: whatever is pointed out to her is a false alarm, or a fault of the catalogue from which she answers.
"""

from itertools import product

import numpy as np
from sklearn.metrics import average_precision_score

import harness
import teaching
from ladeca.parallel import one_thread
from ladeca.words.slips import rechecked, slips

STAGES = (40, 100)
ERROR_RATE = 0.1


def stages(art, truth, error_rate, seed):
    rng = np.random.default_rng(seed)
    said = np.where(rng.random(len(truth)) < error_rate, -truth, truth)
    words = zip(range(0, STAGES[-1] + 1, teaching.BATCH), teaching.rounds(art, said, rng, truth), strict=False)
    return [word for judged, word in words if judged in STAGES]


def second_look(art, word, truth):
    """The slips made, the marks pointed out, the slips among them, and the average precision: as it is, with those
    mended, and with every slip mended."""
    said = word.lesson.judgements(art.snapshot())
    wrong = np.flatnonzero(said * truth < 0)
    pointed = art.select([slip.image for slip in slips(art, word)]).positions
    unseen = (said == 0) & (truth != 0)

    def precision(positions):
        mended = rechecked(art, word, *(art.images[positions[truth[positions] == side]] for side in (1, -1)))
        return average_precision_score(truth[unseen] > 0, mended.scores(art)[unseen])

    counts = len(wrong), len(pointed), np.isin(pointed, wrong).sum()
    return [*counts, *(map(precision, (wrong[:0], pointed, wrong)) if (truth[unseen] > 0).any() else [np.nan] * 3)]


@one_thread
def main():
    arguments = harness.parser(__doc__)
    arguments.add_argument("--words", type=int, default=3, help="for each concept")
    options = arguments.parse_args()
    print("concepts  judged  slips  pointed  of the slips  of the pointed  never errs   AP  mended  all mended")
    late = []
    for label, art, concepts in teaching.trials(options):
        results = []
        for (number, concept), seed in product(enumerate(concepts), range(options.words)):
            erring, careful = (stages(art, concept.truth, rate, [seed, number]) for rate in (ERROR_RATE, 0))
            pairs = zip(erring, careful, strict=True)
            results.append([[*second_look(art, word, concept.truth), len(slips(art, other))] for word, other in pairs])
        late += [result[-1] for result in results]
        for judged, (made, pointed, both, *precisions, alarms) in zip(STAGES, np.nanmean(results, axis=0), strict=True):
            shares = f"{made:>7.1f}{pointed:>9.1f}{both / made:>14.0%}{both / pointed:>16.0%}{alarms:>12.1f}"
            print(f"{label:<8}  {judged:>6}{shares}", *(f"{value:>6.3f}" for value in precisions), flush=True)
    made, pointed, both, before, after, ideal, alarms = np.nanmean(late, axis=0)
    harness.figure("after 100 judged: slips that are pointed out", f"{both / made:.0%}")
    harness.figure("marks pointed out that are slips", f"{both / pointed:.0%}", "3 times chance", both / pointed > 0.3)
    harness.figure("marks pointed out to a user who never errs", f"{alarms:.1f}")
    harness.figure("gain in average precision from mending them", f"{after - before:+.3f}", "above 0", after > before)
    harness.figure("gain from mending every slip", f"{ideal - before:+.3f}")
    harness.finish()


if __name__ == "__main__":
    main()
