"""A fitted classifier: its verdicts on a collection, their reasons, and its classes as words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from ladeca.arrays import Floats, Integers, best_first
from ladeca.classifiers.classes import Classes
from ladeca.classifiers.evaluation import Evaluation
from ladeca.classifiers.memberships import KIND, loaded
from ladeca.classifiers.methods import name_of
from ladeca.classifiers.reasons import Reasons
from ladeca.collection.collection import Collection
from ladeca.collection.images import Image, Images
from ladeca.collection.likeness import Overview
from ladeca.collection.references import Reference
from ladeca.comparison.learned import cosine
from ladeca.comparison.registry import ComparisonFunction, Fitted, fitted_function
from ladeca.descriptors.describing import picture_of
from ladeca.errors import LadecaError, NotFoundError
from ladeca.progress import Progress, silent
from ladeca.wording import did_you_mean, quoted
from ladeca.words.lesson import MOST_NEGATIVES, MOST_POSITIVES, Lesson
from ladeca.words.names import checked_name, name_for
from ladeca.words.rules import FieldRule
from ladeca.words.vocabulary import Vocabulary
from ladeca.words.word import Word

if TYPE_CHECKING:
    from ladeca.classifiers.method import Method

ALIKE = 3
JUDGED_AT_ONCE = 8000


@dataclass(frozen=True)
class Verdict:
    image: Image
    name: str
    """The class."""
    probabilities: Mapping[str, float]
    """By class, the likeliest first."""
    reasons: Reasons
    alike: Sequence[Image]
    """The pictures that are labelled with that class and look most like this one."""
    label: str | None
    """The class that it was labelled with, if it was among the labelled pictures."""
    strangers: Sequence[str] = ()
    """What the catalogue says of it in the classes' field, if that is none of the classes."""

    @property
    def about_label(self) -> str:
        if self.strangers:
            return (
                f"It is catalogued as {quoted(self.strangers)}, which this classifier has not learned and cannot say."
            )
        if self.label is None:
            return ""
        return f"It is labelled “{self.label}”. This is its verdict from the test, given without knowing that."


@dataclass(frozen=True, eq=False)
class Classifier:
    """It never changes. `Classifiers.fit` makes one.

    A method that has learned a picture mostly repeats its label. So a labelled picture's verdict and reasons come from
    the fold in which it was held out, and any other picture's from the method that has learned from all.
    """

    name: str
    source: Classes
    evaluation: Evaluation = field(repr=False)
    data: bytes = field(repr=False)
    """The fitted method, as words carry it."""
    fold_data: Callable[[int], bytes] = field(repr=False)
    """The method as it was fitted for one fold of the evaluation."""

    @property
    def current(self) -> bool:
        """False if it learned from descriptors of another version, and so must be fitted again."""
        return loaded(self.data).current

    @property
    def method(self) -> "Method":
        if not self.current:
            raise LadecaError(f"“{self.name}” was fitted by a LadeCA that measured pictures otherwise. Fit it again.")
        return loaded(self.data).method

    @property
    def method_name(self) -> str:
        return name_of(loaded(self.data).method)

    @property
    def classes(self) -> Sequence[str]:
        return self.evaluation.classes

    @property
    def function(self) -> ComparisonFunction:
        """Its memberships as a comparison function. A word uses it through `extras=[function.name]`."""
        return fitted_function(Fitted(KIND, self.data))

    def probabilities(self, art: Collection, progress: Progress | None = silent) -> Floats:
        """Shape (pictures, classes), aligned with `art.images`. A row is NaN where a picture cannot be judged.

        These are what words read, and they flatter the labelled pictures.
        progress: with None it is quick. Nothing is described first, so pictures that lack a costly descriptor stay
        unjudged, and so do all but the first few thousand until it has been called with a `progress`.
        """
        needs, key = self.method.descriptors(), self.function.descriptor.key
        snapshot = art.described(needs, progress) if progress else art.snapshot()
        shares, done = np.full((len(snapshot), len(self.classes)), np.nan, np.float32), 0
        for shard, own in zip(snapshot.shards, snapshot.by_shard(shares), strict=True):
            wanted = progress or done < JUDGED_AT_ONCE or key in shard.computed
            if wanted and (column := snapshot.computed_in(shard, key)).known.any():
                own[column.known] = column.values()
            done += len(own)
            if progress and len(snapshot.shards) > 1:
                progress("Judging the pictures", done, len(snapshot))
        return shares

    def verdicts(self, art: Collection, progress: Progress | None = silent) -> tuple[Integers, Floats]:
        """For each of `art.images`, the index of its class (-1 if it cannot be judged), and the probability of that."""
        tested, snapshot = self.evaluation, art.snapshot()
        positions = snapshot.locate(tested.ids)
        here = positions >= 0
        verdicts, confidences = np.full(len(snapshot), -1), np.full(len(snapshot), np.nan)
        if len(np.unique(positions[here])) < len(snapshot):
            shares = self.probabilities(art, progress)[: len(snapshot)]
            verdicts, confidences[:] = np.where(np.isnan(shares[:, 0]), -1, shares.argmax(axis=1)), shares.max(axis=1)
        verdicts[positions[here]] = np.array(tested.verdicts)[here]
        confidences[positions[here]] = np.array(tested.confidences)[here]
        return verdicts, confidences

    def members(self, art: Collection, progress: Progress | None = silent, *, new: bool = False) -> dict[str, Images]:
        """Each class's pictures, the surest first. With `new`, only those that have no label and an empty field."""
        (verdicts, confidences), snapshot = self.verdicts(art, progress), art.snapshot()
        if new:
            verdicts[snapshot.present(self.evaluation.ids)] = -1
            verdicts[self.source.catalogued(snapshot)[: len(verdicts)]] = -1
        ranked = (best_first(confidences, np.flatnonzero(verdicts == index)) for index in range(len(self.classes)))
        return dict(zip(self.classes, map(snapshot.images.at, ranked), strict=True))

    def explain(self, art: Collection, picture: Reference, progress: Progress = silent) -> Verdict:
        """One picture's verdict, with its reasons."""
        chosen, method, tested, label = art.select(picture), self.method, self.evaluation, None
        art.describe_first(chosen.positions)
        image, snapshot = chosen[0], art.described(method.descriptors(), progress, only=chosen.positions)
        for row in np.flatnonzero(snapshot.locate(tested.ids) == chosen.positions[0])[-1:]:
            method, label = loaded(self.fold_data(tested.folds[row])).method, self.classes[tested.truth[row]]
        features = method.features(snapshot.table.take(chosen.positions))
        if not np.isfinite(features).all():
            raise LadecaError(f"“{self.name}” cannot judge “{image.title}”: its method cannot measure that picture.")
        shares = zip(method.classes_.tolist(), method.predict_proba(features)[0].tolist(), strict=True)
        probabilities = dict(sorted(shares, key=lambda share: -share[1]))
        name = next(iter(probabilities))
        reasons = method.explain(features[0], picture_of(art.thumbnail(image), image.crop))
        alike = self._alike(art, chosen.positions, name)
        return Verdict(image, name, probabilities, reasons, alike, label, () if label else self._strangers(art, image))

    def _strangers(self, art: Collection, image: Image) -> list[str]:
        query = "SELECT value FROM cells JOIN pictures ON picture = number WHERE id = ? AND field = ? ORDER BY value"
        values = art.database.column(query, image.id, self.source.field)
        return values if set(values).isdisjoint(self.classes) else []

    def _labelled(self, name: str, *, within: bool) -> list[str]:
        """The ids that it learned to be in that class, or not to be."""
        index = self.classes.index(name)
        return [i for i, t in zip(self.evaluation.ids, self.evaluation.truth, strict=True) if (t == index) == within]

    def _alike(self, art: Collection, position: Integers, name: str) -> list[Image]:
        snapshot = art.snapshot()
        others = np.setdiff1d(snapshot.present(self._labelled(name, within=True)), position)
        overview = Overview(snapshot, position)
        likeness = cosine(overview.points(position), overview.points(others))[0]
        return list(snapshot.images.at(others[np.argsort(-likeness, kind="stable")[:ALIKE]]))

    def check_class(self, name: str) -> None:
        if name not in self.classes:
            choice = did_you_mean(name, self.classes) or f" It has {quoted(self.classes)}."
            raise NotFoundError(f"“{self.name}” has no class “{name}”.{choice}")

    def word(self, art: Collection, of: str, name: str = "", progress: Progress = silent) -> Word:
        """A class as a word, which learns from the labelled pictures and from this classifier's memberships.

        It can be corrected like any other, and stays as it is when the classifier is fitted again.
        name: by default the class's own, with a number after it if the vocabulary has that already.
        """
        self.check_class(of)
        self.probabilities(art, progress)
        snapshot = art.snapshot()
        if self.source.field:
            lesson = Lesson(rule=FieldRule(self.source.field, (of,), snapshot.identity))
        else:
            seeds_for, seeds_against = self._labelled(of, within=True), self._labelled(of, within=False)
            if not len(snapshot.present(seeds_for)):
                raise LadecaError(
                    f"This collection has none of the pictures from which “{self.name}” learned “{of}”. "
                    "Make the word where it was fitted, and bring the word here."
                )
            lesson = Lesson(seeds=(tuple(seeds_for[:MOST_POSITIVES]), tuple(seeds_against[:MOST_NEGATIVES])))
        lesson = lesson.using(None, None, [self.function.name]).studied(art)
        description = f"The class “{of}” of the classifier “{self.name}”."
        return Word(checked_name(name or free_word_name(art, of)), lesson, lesson.learned(), description)


def free_word_name(art: Collection, value: str) -> str:
    return Vocabulary(art).free_name(name_for(value))
