"""What each group of comparison functions, and the boosting, add to words.

The concepts are those of protocol.py, and twelve of palette, composition and line. For the metadata functions, the
halves get a catalogue with nothing but titles and dates.
"""

import csv
import tempfile
from contextlib import ExitStack, contextmanager
from copy import copy
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

import formal_concepts
import harness
import protocol
from ladeca.words import learning
from ladeca.words.classifier import LEAST_CAP
from protocol import AP, Concept

GROUPS = ("global", "structure", "learned")


def formal(basis, unseen):
    """By kind, the concepts."""
    members, count = formal_concepts.members(basis.files + unseen.files), len(basis.files)
    return {
        kind: [Concept(name, members[name][:count], members[name][count:]) for name in names]
        for kind, names in formal_concepts.KINDS.items()
    }


@contextmanager
def catalogued(half):
    with harness.scratch_copy(half.art) as art, tempfile.TemporaryDirectory() as folder:
        with Path(folder, "catalogue.csv").open("w", newline="", encoding="utf-8") as file:
            table = csv.DictWriter(file, ["file", "title", "date"], extrasaction="ignore")
            table.writeheader()
            table.writerows(half.rows)
        art.add(catalogue=file.name)
        other = copy(half)
        other.art = art
        yield other


def main():
    options = protocol.parser(__doc__).parse_args()
    basis, unseen, common = protocol.halves(options)
    kinds = {"catalogue": common} | formal(basis, unseen)
    concepts = [concept for own in kinds.values() for concept in own]
    ends = np.cumsum([len(own) for own in kinds.values()])[:-1]
    learn, caps = learning.learn, []

    def noting_cap(*lesson):
        caps.append((classifier := learn(*lesson)).cap)
        return classifier

    def row(label, halves=(basis, unseen), groups=GROUPS, learner=learn):
        with patch.object(learning, "learn", learner):
            results = protocol.curves(protocol.ours(*halves, groups=groups), concepts, options.seeds)[..., AP]
        cells = [f"{part[..., 1].mean():.3f} {part[..., -1].mean():.3f}" for part in np.split(results, ends)]
        print(f"{label:<26}", *(f"{cell:>14}" for cell in cells), flush=True)
        return np.array([part[..., 1:].mean() for part in np.split(results, ends)])

    print(f"{'AP after 20 and after 100':<26}", *(f"{kind:>14}" for kind in kinds))
    whole = row("a word as it comes", learner=noting_cap)
    gains = {"boosting": whole - row("without boosting", learner=lambda *lesson: replace(learn(*lesson), stumps=()))}
    for group in GROUPS:
        gains[group] = whole - row(f"without {group}", groups=[other for other in GROUPS if other != group])
    with ExitStack() as stack:
        halves = [stack.enter_context(catalogued(half)) for half in (basis, unseen)]
        gains["metadata"] = row("with metadata", halves, [*GROUPS, "metadata"]) - whole
    earned = np.reshape(caps, (len(concepts), len(options.seeds), -1))[..., -1] > LEAST_CAP
    print(f"{'stumps earn a share, at 100':<26}", *(f"{part.mean():>14.0%}" for part in np.split(earned, ends)))
    for name, gain in gains.items():
        measure = f"{name}: mean gain from 20 to 100, for words of {list(kinds)[gain.argmax()]}"
        harness.figure(measure, f"{gain.max():+.3f}", "above 0 for some kind", gain.max() > 0)
    harness.finish()


if __name__ == "__main__":
    main()
