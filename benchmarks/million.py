"""Speed and memory at 10,000, 100,000 and 1,000,000 pictures, beside the peers, in one run.

The collections are the paintings, grown in the real store (see augmenting.py), with the 143 commonest values of their
catalogue as saved words. They are made once and stay in the work folder: 10 GB in all.
"""

import io
import shutil
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from PIL import Image

import harness
import ladeca
from augmenting import augment
from correction import corrections, peer_round
from harness import figure, median_seconds, seconds
from ladeca.collection.likeness import Overview
from ladeca.descriptors.learned import load_network, phrase_vector, subject
from ladeca.semantics.extensions import extensions
from ladeca.semantics.topology import topology
from ladeca.words.deriving import from_values

SIZES = (10_000, 100_000, 1_000_000)
WORDS, ADDED = 143, 100
PHRASES = ["ships in a storm", "a woman reading", "flowers in a vase", "a snowy village", "a horse"]


def large(options, size):
    """The path of the collection of that size, with its words scored."""
    path = options.work / f"large-{size}.ladeca"
    if not path.exists():
        with harness.paintings(options) as art:
            growing = shutil.copytree(art.path, options.work / "growing.ladeca", dirs_exist_ok=True)
        with ladeca.open(growing) as art:
            augment(art, size, records=True)
        growing.rename(path)
    with ladeca.open(path) as art:
        words = ladeca.Vocabulary(art)
        values = [(n, field, v) for field in ("style", "genre", "artist") for v, n in art.field_values(field)]
        for _, field, value in sorted(values, reverse=True)[:WORDS]:
            if value not in words:
                words.add(from_values(art, value, field, [value]))
        extensions(words)
    return path


def target(art, measure, value, most, unit="s"):
    """Targets are set for a million."""
    judged = len(art) >= SIZES[-1]
    figure(
        measure, f"{value:.3f} {unit}", f"under {most:.3g} {unit}" if judged else "", value < most if judged else None
    )


def beside_the_svm(path):
    art = ladeca.open(path)
    *times, same = zip(*corrections(art, peer_round(art)), strict=True)
    learning, ours, counting, theirs = map(statistics.median, times)
    figure("the peer's round: fit, float32 scan, top of the list", f"{theirs:.3f} s")
    target(art, "our round, to the first screens", ours, theirs / 2)
    figure("  of which learning and saving", f"{learning:.3f} s")
    figure("  pictures that the exact order would show", f"{np.mean(same):.2%}", "99%", np.mean(same) >= 0.99)
    target(art, "that word's exact members and count", counting, 0.5)
    return harness.missed


def beside_faiss(path):
    """Each search has its peer on the same vectors. Both sides are given the phrase's vector for free."""
    import faiss

    art = ladeca.open(path)
    snapshot = art.snapshot()
    overview, examples = Overview(snapshot, np.arange(1)), np.arange(0, 5000, 1000)
    searches = {
        "phrase search": (
            lambda part: snapshot.table[subject.key].take(part).values(),
            [(phrase_vector(phrase), {"phrase": phrase}) for phrase in PHRASES],
        ),
        "more like this": (
            lambda part: (points := overview.points(part)) / np.linalg.norm(points, axis=1, keepdims=True),
            [(overview.points(np.array([at]))[0], {"like": art.images[int(at)]}) for at in examples],
        ),
    }
    for name, (vectors, queries) in searches.items():
        index = faiss.IndexFlatIP(len(queries[0][0]))
        index.codes.resize(4 * index.d * len(art))  # once, or growing would need the memory twice over
        index.codes.resize(0)
        for part in np.array_split(np.arange(len(art)), 50):
            index.add(vectors(part))
        ladeca.search(art, phrase="a painting", like=art.images[-1])
        ours, theirs, same = [], [], []
        for vector, query in queries:
            with harness.Watch() as peer:
                expected = index.search(vector[None], 100)[1][0]
            with harness.Watch() as own:
                found = ladeca.search(art, **query)[:100].positions
            ours, theirs, same = [*ours, own.seconds], [*theirs, peer.seconds], [*same, np.isin(expected, found).mean()]
        figure(f"{name}: FAISS flat, {index.d} dimensions", f"{statistics.median(theirs):.3f} s")
        target(art, f"{name}: ours, with all pictures in order", statistics.median(ours), statistics.median(theirs) / 2)
        figure("  of FAISS's first 100", f"{np.mean(same):.1%}", "99%", np.mean(same) >= 0.99)
        del index
    return harness.missed


def by_itself(path):
    """In a fresh process without a peer's vectors, so that its memory is LadeCA's own."""
    art = ladeca.open(path)
    opening = [sys.executable, "-c", "import sys, ladeca; len(ladeca.open(sys.argv[1]))", path]
    target(art, "starting Python and opening the collection", median_seconds(lambda: subprocess.run(opening), 3), 1)
    words = ladeca.Vocabulary(art)
    names = [f'"{name}"' for name in words]
    target(art, f"all R^S of {len(names)} words, just after opening", seconds(lambda: extensions(words).relatedness), 1)
    target(art, "the topology", seconds(lambda: topology(words).granularity), 2)
    expressions = [f"{a} & ~{b} | {c}" for a, b, c in zip(names[:20], names[20:40], names[40:60], strict=True)]
    ranked = [seconds(lambda text=text: words.evaluate(text)) for text in expressions]
    target(art, "an expression of three words not yet in memory, ranked", statistics.median(ranked), 0.05)
    target(art, "the count of an expression of ten words", seconds(lambda: words.count(" | ".join(names[60:70]))), 0.05)
    list(corrections(art, lambda *_: None))
    for phrase in PHRASES:
        ladeca.search(art, phrase=phrase, like=art.images[:1])
    for name in words:
        words.closest(name)
    adding(art, words)
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    target(art, "memory of its own, after all of this", int(status["RssAnon"].split()[0]) / 1e6, 4, "GB")
    sizes = [file.stat().st_size for file in art.path.rglob("*.*") if file.name != "thumbnails.bin"]
    figure("disk for a picture, without its thumbnail", f"{sum(sizes) / len(art) / 1000:.1f} kB")
    return harness.missed


def adding(art, words):
    """The pictures are real thumbnails, saved anew, and are removed again."""
    load_network()
    with tempfile.TemporaryDirectory() as folder:
        for index, image in enumerate(art.images[:ADDED]):
            pixels = Image.open(io.BytesIO(art.thumbnail(image)))
            pixels.save(Path(folder, f"new-{index}.jpg"), quality=92, comment=folder)
        describing = seconds(lambda: art.add(folder))
        upkeep = seconds(lambda: extensions(words))
        art.remove(Path(folder).iterdir())
    figure(f"adding {ADDED} pictures", f"{describing:.2f} s")
    figure("  then bringing all the words up to date", f"{upkeep:.2f} s")
    extensions(words)


def main():
    arguments = harness.parser(__doc__)
    arguments.add_argument("--sizes", type=int, nargs="+", default=SIZES)
    options = arguments.parse_args()
    helping = [Path(sys.executable).with_name("ladeca"), "--help"]
    taken = median_seconds(lambda: subprocess.run(helping, capture_output=True))
    figure("ladeca --help", f"{taken:.3f} s", "under 0.3 s", taken < 0.3)
    for size in options.sizes:
        path = large(options, size)
        print(f"\n{size:,} pictures", flush=True)
        for part in (by_itself, beside_the_svm, beside_faiss):
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                harness.missed += process.submit(part, path).result()
    harness.finish()


if __name__ == "__main__":
    main()
