"""Proposing words: by clustering a word's members, a coarse cell, or a whole collection."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ladeca.arrays import Floats, Integers, sampled
from ladeca.collection.collection import Collection
from ladeca.collection.images import Images
from ladeca.collection.likeness import Overview
from ladeca.errors import LadecaError
from ladeca.parallel import in_chunks, one_thread
from ladeca.progress import Progress, silent
from ladeca.semantics.naming import names_for
from ladeca.semantics.topology import topology
from ladeca.wording import counted
from ladeca.words.deriving import seeded
from ladeca.words.vocabulary import Vocabulary
from ladeca.words.word import Word

FITTED_ON = 3000
MOST_CLUSTERED = 10_000
DIMENSIONS = 32
CHUNK = 2048
MOST_SUB_WORDS = 6
MOST_CLUSTERS = 200
LEAST_PROTOTYPES = 8

Points = Callable[[Integers], Floats]
"""From positions in the collection to a row for each."""


@dataclass(frozen=True)
class Proposal:
    """A cluster that could become a word."""

    name: str
    images: Images
    """Those of the `clustered` pictures that are in it, the most typical first."""
    among: Images = field(repr=False)
    """The pictures that were to be split."""
    clustered: Images = field(repr=False)
    """All of those, or of very many a random sample. A word learns from a sample in any case."""
    description: str = ""

    @property
    def estimated(self) -> bool:
        return len(self.clustered) < len(self.among)

    @property
    def size(self) -> int:
        """Its number of pictures; if `estimated`, to two digits."""
        size = round(len(self.images) * len(self.among) / len(self.clustered))
        return round(size, 2 - len(str(size))) if self.estimated else size

    @property
    def size_text(self) -> str:
        return "about " * self.estimated + counted(self.size, "picture")

    def word(self, art: Collection, name: str = "") -> Word:
        snapshot = art.described()
        members, near, among = map(snapshot.mask_of, (self.images, self.clustered, self.among))
        word = seeded(art, snapshot, name or self.name, members, near, self.description, far=~among)
        return word.with_details(representative=self.images[0])


def on_main_axes(points: Points, positions: Integers, dimensions: int = DIMENSIONS) -> Points:
    """The axes are found from an even sample of those pictures, so that memory does not grow with the descriptors."""
    from sklearn.utils.extmath import randomized_svd

    with one_thread:
        sample = points(positions[:: -(-len(positions) // FITTED_ON)])
        centre = sample.mean(axis=0)
        axes = randomized_svd(sample - centre, min(dimensions, *sample.shape), random_state=0)[2]
    return lambda some: in_chunks(lambda part: axes @ (points(part) - centre).T, some, CHUNK).T


def reduced_points(points: Points, positions: Integers, dimensions: int = DIMENSIONS) -> Floats:
    return on_main_axes(points, positions, dimensions)(positions)


def _clusters(points: Floats, counts: Sequence[int]) -> list[Integers]:
    """Indices by k-means, with the number of clusters that has the best silhouette. Largest and most typical first."""
    from sklearn.cluster import KMeans
    from sklearn.metrics import silhouette_score
    from threadpoolctl import threadpool_limits

    sample = points[:: -(-len(points) // FITTED_ON)]
    distinct = len(np.unique(sample.round(5), axis=0))
    counts = sorted({min(count, distinct) for count in counts})
    with one_thread, threadpool_limits(1, "openmp"):  # so that the result does not depend on the number of cores
        models = [KMeans(count, n_init=4, random_state=0).fit(sample) for count in counts]
        if len(models) > 1:
            models = [model for model in models if 1 < model.n_clusters < len(sample)] or models[:1]
        if len(models) > 1:
            models.sort(key=lambda m: -silhouette_score(sample, m.labels_, sample_size=1000, random_state=0))
        labels = models[0].predict(points)
    distances = np.linalg.norm(points - models[0].cluster_centers_[labels], axis=1)
    typical = np.argsort(distances, kind="stable")
    return sorted((typical[labels[typical] == label] for label in np.unique(labels)), key=len, reverse=True)


def propose(
    words: Vocabulary,
    images: Images | None = None,
    count: int | None = None,
    *,
    points: Points | None = None,
    parent: str = "",
    progress: Progress = silent,
) -> list[Proposal]:
    """Clusters of some pictures by subject and manner. Of a whole collection, they make a first vocabulary.

    count: the number of clusters, if LadeCA is not to choose.
    """
    snapshot = words.art.described()
    if count is not None and not 2 <= count <= MOST_CLUSTERS:
        raise LadecaError(f"Ask for between 2 and {MOST_CLUSTERS} clusters.")
    if images is None:
        images, count = snapshot.images, count or int(np.clip(round(len(snapshot) ** 0.5 / 2), 2, 36))
    if len(images) < 2:
        raise LadecaError(f"There is nothing to split: that is {counted(len(images), 'picture')}.")
    progress("Finding clusters", 0, 0)
    among = images.at(np.argsort(images.positions))
    images = among.at(sampled(np.arange(len(among)), MOST_CLUSTERED))
    placed = reduced_points(points or Overview(snapshot, images.positions).points, images.positions)
    placed /= np.linalg.norm(placed, axis=1, keepdims=True) + 1e-6
    counts = [count] if count else range(2, min(MOST_SUB_WORDS, max(len(images) // 4, 2)) + 1)
    clusters = [images.at(indices) for indices in _clusters(placed, counts)]
    if len(clusters) < 2:
        raise LadecaError("These pictures are too much alike to be split.")
    proposals: list[Proposal] = []
    origin = f"One of {len(clusters)} clusters that LadeCA found" + (f" in “{parent}”." if parent else ".")
    for name, cluster in zip(names_for(words.art, clusters, images, progress), clusters, strict=True):
        name = words.free_name(f"{parent[:100]}: {name}" if parent else name, [p.name for p in proposals])
        proposals.append(Proposal(name, cluster, among, images, origin))
    return proposals


def split(words: Vocabulary, expression: str, count: int | None = None, progress: Progress = silent) -> list[Proposal]:
    """Sub-words of a word: clusters of its members in the space of its prototypes' scores.

    A compound, or a word with a handful of prototypes, spans no such space, and is split by subject and manner.
    """
    word = words.resolve(expression)
    snapshot = words.art.described(word.needs)
    points = None
    if isinstance(word, Word) and len(word.prototypes) >= LEAST_PROTOTYPES:
        classifier = word.classifier

        def points(positions: Integers) -> Floats:
            votes = classifier.votes(snapshot.table.take(positions))
            votes -= votes.mean(axis=0)  # which prototypes, not how strongly all agree
            return votes.T

    return propose(words, word.members_in(snapshot), count, points=points, parent=word.name, progress=progress)


def accept(words: Vocabulary, proposals: Sequence[Proposal], progress: Progress = silent) -> list[str]:
    """Keep a word for each proposal, and return their names."""
    names: list[str] = []
    for proposal in proposals:
        progress("Forming words", len(names), len(proposals))
        word = proposal.word(words.art)
        names.append(words.add(replace(word, name=words.free_name(word.name))).name)
    return names


def refine(words: Vocabulary, *, largest: int = 1, steps: int = 1, progress: Progress = silent) -> list[str]:
    """Split the coarsest cell, up to `steps` times or until none has more than `largest` pictures."""
    names: list[str] = []
    for _ in range(steps):
        cells = topology(words).cells[:1]
        if not cells or cells[0].size <= max(largest, 1):
            break
        # The largest cluster needs no word: it is what remains.
        names += accept(words, propose(words, cells[0].images, progress=progress)[1:], progress)
    return names
