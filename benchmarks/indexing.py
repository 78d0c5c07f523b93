"""Indexing: a simulated cataloguer indexes the paintings by genre, and LadeCA suggests ICONCLASS terms for the genres.

LadeCA gets the pictures without the genres. The cataloguer follows its advice, and learns a label only by judging:
- For a proposed initial set she names the genre of one of its pictures, which is charged as four yes-or-no judgements.
  If that genre has no category, she judges the set, and the word's suggestions for as long as LadeCA advises.
- After six sets in a row that bring no new genre, she answers border cases until half of her judgements are spent,
  and has the pictures shared out. Then she does all of this once more, with the other half.
A picture without a genre she leaves open. That is no yes or no, and is counted apart.
The peer is a plain active learner with the same budget: one linear SVM a genre, asked about its closest calls.
"""

import csv
from collections import Counter
from itertools import islice

import numpy as np
from sklearn.svm import LinearSVC

import harness
from ladeca.descriptors.learned import subject
from ladeca.words.deriving import from_set
from ladeca_indexes import Index, borders, review, workflow
from ladeca_indexes.suggesting import suggest_terms

NAMING, PATIENCE, ROUND = 4, 6, 10
FACET = "genre"
SEEDS = range(5)
# Model-labelled, before any suggestion was seen: a term fits if it is one of these, or at most two levels below one.
FITTING = {
    "portrait": ["61B2", "61B1", "61BB2", "61BB1", "61B", "48C513"],
    "genre painting": ["41", "42", "43", "46", "47"],
    "landscape": ["25H"],
    "religious painting": ["11", "7", "73", "71", "11F", "11H"],
    "cityscape": ["25I", "25I1"],
    "still life": ["41E", "41A67", "41A671"],
    "sketch and study": ["48C52"],
    "nude painting": ["31A", "31AA"],
    "illustration": ["48C54", "49M"],
    "abstract painting": ["0"],
}
QUERIES = "landscape", "Küste", "the", "de", "saint with book", "nature morte", "sto", "海岸", "25F23(LION)(+12)"


class Cataloguer:
    """The only one who has the labels."""

    def __init__(self, genres, seed):
        self._genres, self._chance = genres, np.random.default_rng(seed)
        self.answers, self.looks = 0, 0
        self._budget = sum(map(bool, genres.values())) // 5

    @property
    def left(self):
        return self._budget - self.answers

    def name(self, images):
        for image in images.at(self._chance.permutation(len(images))):
            self.looks += NAMING if self._genres[image.id] else 1
            if self._genres[image.id]:
                self.answers += NAMING
                return self._genres[image.id], image
        return None, None

    def judge(self, genre, images):
        """Yes, no, and left open."""
        yes, no, unsure = [], [], []
        for image in images:
            if self.left > 0:
                label = self._genres[image.id]
                (yes if label == genre else no if label else unsure).append(image)
                self.looks, self.answers = self.looks + 1, self.answers + bool(label)
        return yes, no, unsure


def index_by_genre(art, cataloguer):
    index = Index(art)
    for left in (cataloguer.left // 2, 0):
        while next_category(index, cataloguer):
            pass
        print(f"after {cataloguer.answers} judgements:", ", ".join(found.word for found in index.categories()))
        while cataloguer.left > left:
            for queue in review.border_cases(index, FACET):
                if cataloguer.left > 0:
                    index.judge(queue.terms, *cataloguer.judge(queue.terms[0].label, queue.images))
        borders.share_out(index, FACET)
    return {assignment.image.id: assignment.term.label for assignment in index.assignments()}


def next_category(index, cataloguer):
    """Whether she found one."""
    for initial in islice(workflow.initial_sets(index, FACET), PATIENCE):
        genre, named = cataloguer.name(initial.images)
        if genre and genre in index.words:
            index.judge(genre, yes=[named])
        elif genre:
            yes, no, _ = cataloguer.judge(genre, [image for image in initial.images if image != named])
            word = workflow.begin(index, genre, initial.images, yes=[named, *yes], no=no, facet=FACET)
            while workflow.judgements_wanted(index, genre) and cataloguer.left > 0:
                yes, no, unsure = cataloguer.judge(genre, word.suggest(index.art, ROUND))
                word = index.words[genre] = word.correct(index.art, yes, no, unsure=unsure)
            workflow.finish(index, genre, index.add_term(genre))
            return True
    return False


def peer(art, genres):
    """It is given three examples of each genre, and may choose afterwards where to stop: the share at 90% precision."""
    images = art.select([id_ for id_, genre in genres.items() if genre])
    names, labels = np.unique([genres[id_] for id_ in images.ids], return_inverse=True)
    points = art.snapshot().table[subject.key].take(images.positions).values()
    points -= points.mean(axis=0)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    verdicts, truth = np.zeros((len(labels), len(names))), 2 * np.eye(len(names))[labels] - 1
    for genre in range(len(names)):
        first = np.flatnonzero(labels == genre)[:3]
        verdicts[first] = truth[first]
    left = len(labels) // 5 - 3 * len(names)
    while True:
        svms = [LinearSVC(random_state=0).fit(points[v != 0], v[v != 0]) for v in verdicts.T]
        scores = np.column_stack([svm.decision_function(points) for svm in svms]) + 100 * verdicts
        lead = np.diff(np.sort(scores, axis=1)[:, -2:])[:, 0]
        if not left:
            break
        for at in np.argsort(lead)[: min(left, 40)]:
            asked = scores[at].argmax()
            verdicts[at, slice(None) if asked == labels[at] else asked] = truth[at] if asked == labels[at] else -1
            left -= 1
    right = (scores.argmax(axis=1) == labels)[np.argsort(-lead)]
    return (np.flatnonzero(np.cumsum(right) / np.arange(1, len(right) + 1) >= 0.9).max() + 1) / len(right)


def suggestions(art, genres):
    index, fitting = Index(art), 0
    for number, (genre, codes) in enumerate(FITTING.items()):
        index.words.add(from_set(art, f"qq{number}", [id_ for id_ in genres if genres[id_] == genre]))
        terms = [found.term for found in suggest_terms(index, f"qq{number}", "ICONCLASS", 5)]
        above = [{index.thesauri.term(uri).code for uri in index.thesauri.path(term.uri)[-3:]} for term in terms]
        fitting += any(found & set(codes) for found in above)
        print(
            f"{genre}:", " | ".join("*" * bool(a & set(codes)) + str(t)[:40] for a, t in zip(above, terms, strict=True))
        )
    harness.figure("genres with a fitting term among five (model-labelled)", f"{fitting} of 10", "most", fitting > 5)
    slowest = max(harness.median_seconds(lambda text=text: index.thesauri.search(text)) for text in QUERIES)
    harness.figure("slowest of nine searches in ICONCLASS", f"{slowest:.3f} s", "under 0.1 s", slowest < 0.1)


def genre_workflow(art, genres):
    labelled, runs = sum(map(bool, genres.values())), []
    for seed in SEEDS:
        with harness.scratch_copy(art) as copy:
            given = index_by_genre(copy, cataloguer := Cataloguer(genres, seed))
        right = Counter(genres[id_] == term for id_, term in given.items() if genres[id_])
        left_open = cataloguer.looks - cataloguer.answers
        runs.append((right.total() / labelled, right[True] / right.total(), cataloguer.answers, left_open))
        print("seed {}: {:.1%} indexed at {:.1%} precision".format(seed, *runs[-1]), flush=True)
    (share, precision, _, left_open), answers = np.mean(runs, axis=0), max(run[2] for run in runs)
    harness.figure("labelled pictures indexed, mean of five runs", f"{share:.1%}", "at least 90%", share >= 0.9)
    harness.figure("precision", f"{precision:.1%}", "at least 90%", precision >= 0.9)
    harness.figure("yes-or-no judgements", str(answers), f"at most {labelled // 5}", answers <= labelled // 5)
    harness.figure("pictures without a genre that she left open", f"{left_open:.0f}")
    harness.figure("peer: labelled pictures indexed at 90% precision", f"{peer(art, genres):.1%}")


def slips(art, genres):
    """Every fiftieth labelled picture gets the genre of another picture."""
    index, true = Index(art), {id_: genre for id_, genre in genres.items() if genre}
    given = true | dict(zip(list(true)[::50], list(true.values())[25::50], strict=False))
    for genre in sorted(set(given.values())):
        term = index.add_term(genre)
        pictures = index.state().mask([art.select([id_ for id_ in given if given[id_] == genre]).positions])
        state = index.state()
        with index.journal.step(genre):
            index.guess(state, term.uri, pictures, genre)
    planted = {id_ for id_ in true if given[id_] != true[id_]}
    doubted = {id_ for queue in review.slips(index) for id_ in queue.images.ids}
    harness.figure("planted slips that are offered for review", f"{len(planted & doubted)} of {len(planted)}")
    harness.figure("pictures offered for review", f"{len(doubted)} of {len(true)}")


def hide_labels(art):
    """Put a catalogue with nothing but the files in the place of the real one."""
    with (catalogue := art.path / "files.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["file"], *([path] for image in art.images for path in image.paths)])
    art.add(catalogue=catalogue, key="file")
    assert not any("genre" in row for image in art.images for row in image.rows)


def main():
    arguments = harness.parser(__doc__)
    arguments.add_argument("--only", choices=["suggestions", "slips", "genre_workflow"])
    options = arguments.parse_args()
    with harness.scratch_copy(harness.paintings(options)) as art:
        genres = {image.id: image.metadata["genre"] for image in art.images}
        hide_labels(art)
        for part in (suggestions, slips, genre_workflow):
            if options.only in (None, part.__name__):
                with harness.scratch_copy(art) as copy:
                    part(copy, genres)
    harness.finish()


if __name__ == "__main__":
    main()
