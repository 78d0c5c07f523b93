"""The emotion method on abstract paintings with votes for eight emotions, over repeated five-fold runs.

A painting's class is the one with the most votes, and ties are dropped. For two classes, the votes for the four
positive emotions are summed, and so are those for the four negative ones.
"""

import time
from dataclasses import replace

import numpy as np

import harness
from ladeca.classifiers.classes import Classes
from ladeca.classifiers.emotion import Emotion
from ladeca.classifiers.fitting import Study
from ladeca.descriptors import affect, lines
from ladeca.descriptors.describing import describe, picture_of
from ladeca.progress import silent

SIDES = {"negative": ["Anger", "Disgust", "Fear", "Sad"], "positive": ["Amusement", "Awe", "Content", "Excitement"]}
EMOTIONS = {name: [name] for side in SIDES.values() for name in side}
TARGET = 0.77


def told(accuracies):
    return f"{np.mean(accuracies):.1%} ± {np.std(accuracies):.1%}"


def accuracies(art, title, votes, repeats):
    for inputs in ("crafted", "learned", "both"):
        study = Study(art, Classes(votes=votes), Emotion(inputs), silent)
        runs = [study.evaluation(artists=False, seed=seed) for seed in range(repeats)]
        found = [run.accuracy for run in runs]
        judged = (f"at least {TARGET:.0%}", np.mean(found) >= TARGET) if (votes, inputs) == (SIDES, "both") else ()
        harness.figure(f"{title}, {inputs}", told(found), *judged)
        study.sample = replace(study.sample, votes=None)
        winners = [study.evaluation(artists=False, seed=seed).accuracy for seed in range(repeats)]
        harness.figure("  learning only which class won", told(winners))
    harness.figure(
        f"the commonest of {len(runs[0].classes)} classes, in {len(runs[0].ids)} paintings",
        f"{runs[0].commonest[1]:.1%}",
    )


def costs(art):
    """Steps that other descriptors have taken before these run are not counted."""
    pictures = [picture_of(art.thumbnail(image), image.crop) for image in art.images[:41]]
    for picture in pictures:
        _ = picture.square, picture.shared(lines.shapes)
    wanted = Emotion("crafted").descriptors()
    for caption, descriptors in {
        "every picture": [d for d in wanted if d.compute.__module__ == affect.__name__ and not d.lazy],
        "the costly groups": [d for d in wanted if d.lazy],
    }.items():
        describe(pictures[0], descriptors)
        start = time.thread_time()
        for picture in pictures[1:]:
            describe(picture, descriptors)
        each = 1000 * (time.thread_time() - start) / len(pictures[1:])
        harness.figure(f"describing, for {caption}", f"{each:.1f} ms")


def main():
    arguments = harness.parser(__doc__)
    arguments.add_argument("--repeats", type=int, default=10)
    options = arguments.parse_args()
    folder = options.data / "abstract-emotions"
    art = harness.described(options.work, "abstract-emotions", folder / "images", folder / "ABSTRACT_groundTruth.csv")
    accuracies(art, "positive or negative", SIDES, options.repeats)
    accuracies(art, "the leading emotion", EMOTIONS, options.repeats)
    costs(art)
    harness.finish()


if __name__ == "__main__":
    main()
