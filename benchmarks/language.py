"""Words from the paintings' catalogue: their relations, their quality on held-out pictures, their map, and speed.

It leaves study.ladeca in the work folder: the 143 largest of those words on 30,000 pictures (see augmenting.py).
"""

import csv
import shutil
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score

import harness
import ladeca
from augmenting import augment
from ladeca.semantics.extensions import extensions
from ladeca.semantics.kohonen import EMPTY, word_grid
from ladeca.semantics.relations import relate, relations
from ladeca.semantics.topology import topology
from ladeca.words.deriving import from_field
from protocol import halves

FIELDS = ("style", "genre", "artist")
STUDY_WORDS, STUDY_PICTURES = 143, 30_000


def with_field_words(options):
    path = options.work / "field-words.ladeca"
    if not path.exists():
        art = harness.paintings(options)
        art.close()
        with ladeca.open(shutil.copytree(art.path, path.with_suffix(".part"), dirs_exist_ok=True)) as copy:
            for field in FIELDS:
                from_field(ladeca.Vocabulary(copy), field)
        copy.path.rename(path)
    return ladeca.Vocabulary(ladeca.open(path))


def study(options, words):
    path = options.work / "study.ladeca"
    if not path.exists():
        words.art.close()
        with ladeca.open(shutil.copytree(words.art.path, path.with_suffix(".part"), dirs_exist_ok=True)) as copy:
            kept = ladeca.Vocabulary(copy)
            for name in sorted(kept, key=kept.count, reverse=True)[STUDY_WORDS:]:
                del kept[name]
            augment(copy, STUDY_PICTURES)
            extensions(kept)
        copy.path.rename(path)
    return path


def against_the_catalogue(options, words):
    """Counted from the CSV file itself. Rows that show the same picture count once."""
    with (options.data / "paintings" / "catalogue.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    positions = words.art.select([options.data / "paintings" / row["file"] for row in rows]).positions
    pictures, filled, styles = defaultdict(set), defaultdict(set), defaultdict(set)
    for position, row in zip(positions, rows, strict=True):
        styles[row["artist"]].add(row["style"])
        for field in filter(row.get, FIELDS):
            pictures[field, row[field]].add(position)
            filled[field].add(position)
    name = {(word.lesson.rule.field, *word.lesson.rule.values): word.name for word in words.values()}
    gap = 0.0
    for first in FIELDS:
        for second in FIELDS:
            known = filled[first] & filled[second]
            sets = extensions(words, words.art.images.at(sorted(known)))
            for a, b in ((a, b) for a in pictures if a[0] == first for b in pictures if b[0] == second):
                expected = len(pictures[a] & pictures[b]) / max(len(pictures[a] & known), 1)
                gap = max(gap, abs(sets.relatedness[sets.index[name[a]], sets.index[name[b]]] - expected))
    harness.figure(f"R^S of {len(name)} words against the catalogue's counts: widest gap", f"{gap:g}", "0", gap == 0)
    single = {artist: next(iter(own)) for artist, own in styles.items() if len(own) == 1 and "" not in own}
    kinds = Counter(
        relate(words, name["artist", artist], name["style", style]).kind for artist, style in single.items()
    )
    # A painter who is the only one of a style is its synonym.
    inside = kinds["hyponym"] + kinds["synonym"]
    value = f"{kinds['hyponym']} + {kinds['synonym']} of {len(single)}"
    harness.figure("painters of one style that are its hyponym + its synonym", value, "all", inside == len(single))


def held_out(options):
    """Words from the basis half's catalogue, on the other half, for values that both halves have three times."""
    basis, unseen, _ = halves(options)
    with harness.scratch_copy(basis.art) as art, tempfile.TemporaryDirectory() as folder:
        with Path(folder, "catalogue.csv").open("w", newline="", encoding="utf-8") as file:
            table = csv.DictWriter(file, basis.rows[0])
            table.writeheader()
            table.writerows(basis.rows)
        art.add(catalogue=file.name)
        words = ladeca.Vocabulary(art)
        for field in FIELDS:
            scored = []
            for word in map(words.get, from_field(words, field, least=3)):
                if (truth := unseen.truth([field], word.lesson.rule.values)).sum() >= 3:
                    scored.append(average_precision_score(truth, word.scores(unseen.art)[unseen.positions]))
            harness.figure(
                f"mean average precision, held out: {len(scored)} words from {field}", f"{np.mean(scored):.3f}"
            )


def kohonen_map(words):
    sets = extensions(words)
    grid = word_grid(sets.closeness, sets.sizes)
    pairs = np.concatenate(
        [np.c_[grid[:-1].ravel(), grid[1:].ravel()], np.c_[grid[:, :-1].ravel(), grid[:, 1:].ravel()]]
    )
    neighbours = sets.closeness[*pairs[(pairs != EMPTY).all(axis=1)].T].mean()
    ratio = neighbours / sets.closeness[~np.eye(len(sets.names), dtype=bool)].mean()
    harness.figure("Kohonen map: neighbours' relatedness over random pairs'", f"{ratio:.1f}", "at least 7", ratio >= 7)


def speed(path):
    with ladeca.open(path) as art:
        words = ladeca.Vocabulary(art)
        for word in words.values():
            word.scores(art)
        taken = harness.seconds(lambda: (relations(words), topology(words).granularity))
        measure = f"all relations (R^S and R^W) and the topology: {len(words)} words, {len(art):,}"
        harness.figure(measure, f"{taken:.2f} s", "under 1 s", taken < 1)


def main():
    arguments = harness.parser(__doc__)
    arguments.add_argument("--skip-held-out", action="store_true", help="leave out the slowest part")
    options = arguments.parse_args()
    words = with_field_words(options)
    speed(study(options, words))
    against_the_catalogue(options, words)
    kohonen_map(words)
    if not options.skip_held_out:
        held_out(options)
    harness.finish()


if __name__ == "__main__":
    main()
