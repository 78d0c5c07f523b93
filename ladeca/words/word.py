"""A word: the user's judgements, and the classifier that has been learned from them."""

import json
from collections.abc import Callable, Mapping
from collections.abc import Collection as Several
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ladeca.arrays import Floats, Grades
from ladeca.collection.collection import Collection
from ladeca.collection.images import Image, Images
from ladeca.collection.references import Reference
from ladeca.collection.snapshot import Snapshot
from ladeca.descriptors.descriptor import Descriptor
from ladeca.words.classifier import Classifier
from ladeca.words.denotation import Denotation
from ladeca.words.deviation import Deviation
from ladeca.words.examples import digest_of
from ladeca.words.explanation import Explanation, explain
from ladeca.words.lesson import Lesson, References, current_ids
from ladeca.words.members import kept_scores
from ladeca.words.names import checked_name
from ladeca.words.rules import Verdicts
from ladeca.words.suggesting import suggestions

LEAST_SCORE = np.float32(1e-6)


def squashed(margins: Floats) -> Floats:
    """Margins as scores: inside [-1, 1] and never 0, so that negating a score negates the verdict."""
    return never_zero(np.tanh(margins))


def never_zero(scores: Floats) -> Floats:
    """In place."""
    tiny = np.flatnonzero(np.abs(scores) < LEAST_SCORE)
    scores[tiny] = np.where(scores[tiny] >= 0, LEAST_SCORE, -LEAST_SCORE)
    return scores


def pinned(scores: Floats, verdicts: Verdicts) -> Floats:
    """In place: where a verdict contradicts a score, the score is just on the verdict's side."""
    overruled = np.flatnonzero(verdicts * scores < 0)
    scores[overruled] = verdicts[overruled] * LEAST_SCORE
    return scores


def by_current_ids(art: Collection, texts: Mapping[str, str]) -> dict[str, str]:
    """A rescanned picture has a new id. What was said about the old one moves to it."""
    current = current_ids(art.snapshot(), list(texts))
    return {current[id_]: text for id_, text in texts.items()}


@dataclass(frozen=True, eq=False)
class Word(Denotation):
    """It never changes: correcting it gives a new one. `ladeca.form` makes the first."""

    name: str
    lesson: Lesson = field(repr=False)
    learned: Classifier = field(repr=False)
    description: str = ""
    chosen_representative: str | None = field(default=None, repr=False)
    deviation: Deviation = field(default_factory=Deviation, repr=False)
    notes: Mapping[str, str] = field(default_factory=dict, repr=False)
    """The user's remarks on pictures, by id."""

    @cached_property
    def classifier(self) -> Classifier:
        """What it has learned, as the user has adjusted it."""
        return self.deviation.applied_to(self.learned, self.lesson.functions)

    @property
    def positives(self) -> tuple[str, ...]:
        """The ids of the pictures that the user said belong."""
        return self.lesson.positives

    @property
    def negatives(self) -> tuple[str, ...]:
        return self.lesson.negatives

    @property
    def unsure(self) -> tuple[str, ...]:
        return self.lesson.unsure

    @property
    def phrase(self) -> str | None:
        return self.lesson.phrase

    @property
    def groups(self) -> frozenset[str]:
        """The groups of comparison functions that it may use."""
        return self.lesson.groups

    @property
    def extras(self) -> tuple[str, ...]:
        """The costly or fitted functions that it uses besides."""
        return self.lesson.extras

    @property
    def needs(self) -> list[Descriptor]:
        return self.lesson.needs

    @property
    def prototypes(self) -> tuple[str, ...]:
        """The ids of the examples that have a classifier of their own, the most typical first."""
        return tuple(prototype.id for prototype in self.learned.prototypes)

    @property
    def representative(self) -> str | None:
        """The id of the picture that stands for the word: the user's choice, or else its most typical example."""
        return self.chosen_representative or next(iter(self.prototypes), None)

    @property
    def uses_network(self) -> bool:
        """False if it was formed before SigLIP had described the pictures. Its next correction catches up."""
        return self.learned.crafted_anchor is not None

    def learned_scores_in(self, snapshot: Snapshot) -> Floats:
        """The classifier's own scores, before the user's judgements override them."""
        return squashed(self.classifier.margins(snapshot.table))

    def scores_in(self, snapshot: Snapshot) -> Floats:
        digest = self.scoring_digest
        return snapshot.remember(("scores", digest), lambda: kept_scores(snapshot, digest, self._pinned_scores))

    def _pinned_scores(self, snapshot: Snapshot) -> Floats:
        return pinned(self.learned_scores_in(snapshot), self.lesson.verdicts(snapshot))

    @property
    def scoring_digest(self) -> str:
        """Of all that its scores depend on, besides the pictures."""
        return " ".join([self._own_digest, *self.learned.circumstances])

    @cached_property
    def _own_digest(self) -> str:
        return digest_of(
            json.dumps([self.classifier.digest, self.positives, self.negatives, self.lesson.rule]).encode()
        )

    @property
    def simple_parts(self) -> list["Word"]:
        """As for a compound: a simple word is its own only part."""
        return [self]

    def graded(self, value: Callable[["Word"], Grades]) -> Grades:
        return value(self)

    def suggest(self, art: Collection, count: int = 20) -> list[Image]:
        """The unjudged pictures whose judgement would teach the word most, best first."""
        snapshot = art.described(self.needs)
        unjudged = self.lesson.verdicts(snapshot) == 0
        unjudged[snapshot.present(self.unsure)] = False
        positions = suggestions(self.classifier, snapshot.table, self.scores_in(snapshot), unjudged, count)
        return list(snapshot.images.at(positions))

    def explain(self, art: Collection, picture: Reference) -> Explanation:
        """Why a picture belongs or not: the prototype that it is closest to, and what each function contributed."""
        snapshot = art.described(self.needs)
        position = int(snapshot.positions(art.select(picture).numbers)[0])
        return explain(self.name, self.lesson, self.classifier, snapshot, position, self.scores_in(snapshot)[position])

    def correct(
        self,
        art: Collection,
        positives: References = (),
        negatives: References = (),
        *,
        unsure: References = (),
        forget: References = (),
        phrase: str | None = None,
        groups: Several[str] | None = None,
        extras: Several[str] | None = None,
    ) -> "Word":
        """The word after more judgements. The latest judgement of a picture counts.

        unsure: pictures that cannot be decided. They keep their predicted verdict, and are counted apart.
        forget: pictures whose judgement is taken back.
        phrase: a new phrase, or "" for none.
        groups, extras: the groups of comparison functions, and the extra functions, to use from now on.
        """
        lesson = (
            self.lesson.judging(art, positives, negatives, unsure, forget).using(phrase, groups, extras).studied(art)
        )
        representative = None if self.chosen_representative in lesson.negatives else self.chosen_representative
        return replace(self, lesson=lesson, learned=lesson.learned(), chosen_representative=representative)

    def deviate(self, *, widen: float | None = None, weights: Mapping[str, float] | None = None) -> "Word":
        """The same word, varied by hand. The variation outlasts corrections, and the user's judgements still hold.

        widen: from -1 (narrow) through 0 (as learned) to 1 (wide).
        weights: for functions or groups by name, a factor from 0 (no say) through 1 (as learned) to 4.
        """
        return replace(self, deviation=self.deviation.changed(widen, weights))

    def notes_in(self, art: Collection) -> dict[str, str]:
        """Its notes, by the ids that their pictures have now."""
        return by_current_ids(art, self.notes)

    def with_note(self, picture: Image | str, note: str, art: Collection | None = None) -> "Word":
        """The same word with a remark on a picture (an image or an id). An empty one removes it.

        art: with it, the remark also takes the place of one on an earlier scan of that picture.
        """
        new = {picture.id if isinstance(picture, Image) else picture: note.strip()}
        notes = {**self.notes, **new} if art is None else self.notes_in(art) | by_current_ids(art, new)
        return replace(self, notes={id_: text for id_, text in notes.items() if text})


def form(
    art: Collection,
    name: str,
    positives: References = (),
    negatives: References = (),
    *,
    phrase: str | None = None,
    found: Images | None = None,
    start: Word | None = None,
    groups: Several[str] | None = None,
    extras: Several[str] | None = None,
    description: str = "",
) -> Word:
    """Form a word among the pictures of `art`. Examples, a phrase, a search or a word to `start` from: one is enough.

    found: the result of a search. It teaches the word, but the user has not judged it, so none of it is confirmed.
    groups: the groups of comparison functions to use. All but "metadata" by default, since a word that reads the
    catalogue finds little more than is catalogued already.
    extras: costly or fitted functions to use besides, such as a classifier's memberships.
    """
    name, earlier = checked_name(name), start.lesson if start else Lesson()
    earlier = earlier.seeding(art, found) if found else earlier
    lesson = earlier.judging(art, positives, negatives, (), ()).using(phrase, groups, extras).studied(art)
    return Word(
        name, lesson, lesson.learned(), description.strip(), deviation=start.deviation if start else Deviation()
    )
