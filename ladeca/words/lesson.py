"""All that a word is learned from: judgements, a phrase, the functions to use, and copies of the pictures."""

import logging
from collections.abc import Collection as Several
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ladeca.arrays import Floats
from ladeca.collection.collection import Collection
from ladeca.collection.images import Image, Images
from ladeca.collection.references import Reference
from ladeca.collection.snapshot import SAMPLE_SIZE, Snapshot
from ladeca.comparison.registry import GROUPS, ComparisonFunction, descriptors, functions
from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.table import UNKNOWN
from ladeca.errors import LadecaError, ModelUnavailableError, NotFoundError
from ladeca.wording import did_you_mean
from ladeca.words.anchor import TERMS
from ladeca.words.classifier import Classifier
from ladeca.words.examples import Example, examples_at, refreshed
from ladeca.words.rules import FieldRule, Verdicts

References = Reference | Iterable[Reference]
DEFAULT_GROUPS = frozenset(GROUPS) - {"metadata"}
MOST_POSITIVES, MOST_NEGATIVES = 400, 800
MOST_FOUND = 120
FIRST_DESCRIBED = 64

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Lesson:
    positives: tuple[str, ...] = ()
    negatives: tuple[str, ...] = ()
    unsure: tuple[str, ...] = ()
    """Pictures that the user has looked at and cannot decide. They teach nothing, and are not offered again."""
    rule: FieldRule | None = None
    seeds: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    """Examples for and against that LadeCA chose, as from a search. They teach, but are nobody's verdict."""
    phrase: str | None = None
    phrase_vector: Floats | None = None
    groups: frozenset[str] = DEFAULT_GROUPS
    extras: tuple[str, ...] = ()
    """The names of costly or fitted functions to use besides those of the groups."""
    positive_examples: Sequence[Example] = ()
    """Copies of the pictures that are known to belong; of a huge set, a sample."""
    negative_examples: Sequence[Example] = ()
    basis: tuple[Example, ...] = ()
    """A sample of the pictures among which the word was formed."""
    checked: tuple[str, ...] = ()
    """Judged pictures that the user has looked at a second time. Their marks are no slips."""

    @property
    def examples(self) -> tuple[Example, ...]:
        return (*self.positive_examples, *self.negative_examples)

    @property
    def functions(self) -> list[ComparisonFunction]:
        return [f for f in functions().values() if (f.name in self.extras if f.extra else f.group in self.groups)]

    @property
    def needs(self) -> list[Descriptor]:
        return [functions()[name].descriptor for name in self.extras if name in functions()]

    def judgements(self, snapshot: Snapshot) -> Verdicts:
        """The user's own verdicts."""
        verdicts = np.zeros(len(snapshot), np.int8)
        verdicts[snapshot.present(self.positives)] = 1
        verdicts[snapshot.present(self.negatives)] = -1
        return verdicts

    def verdicts(self, snapshot: Snapshot) -> Verdicts:
        """The user's verdicts, and the catalogue's where she has given none."""
        own = self.judgements(snapshot)
        return np.where(own != 0, own, self.rule.verdicts(snapshot)) if self.rule else own

    def judging(
        self, art: Collection, positives: References, negatives: References, unsure: References, forget: References
    ) -> "Lesson":
        """With more judgements. The latest judgement of a picture counts."""
        earlier = self.positives, self.negatives, self.unsure
        # The id of a file that has been replaced gives way to the new picture's.
        current = current_ids(art.snapshot(), [id_ for ids in (*earlier, *self.seeds) for id_ in ids])
        verdicts: dict[str, int] = {}
        for verdict, references in enumerate((positives, negatives, unsure, forget)):
            for id_ in _ids(art, references, current):
                if verdicts.setdefault(id_, verdict) != verdict:
                    name = art.image(id_).title if len(art.snapshot().present([id_])) else id_
                    raise LadecaError(f"“{name}” is given two different verdicts at once.")
        kept = {current[id_]: verdict for verdict, ids in enumerate(earlier) for id_ in ids}
        yes, no, doubtful = (tuple(i for i, v in (kept | verdicts).items() if v == verdict) for verdict in range(3))
        seeds_for, seeds_against = (tuple(id_ for id_ in ids if current[id_] not in verdicts) for ids in self.seeds)
        checked = tuple(i for i in map(current.get, self.checked) if i in kept and verdicts.get(i, kept[i]) == kept[i])
        return replace(
            self, positives=yes, negatives=no, unsure=doubtful, seeds=(seeds_for, seeds_against), checked=checked
        )

    def seeding(self, art: Collection, found: Images) -> "Lesson":
        """With a fair sample of pictures that a search found, as seeds."""
        snapshot = art.snapshot()
        new = snapshot.lowest_ids(snapshot.mask_of(found), MOST_FOUND)
        against = tuple(id_ for id_ in self.seeds[1] if id_ not in new)
        return replace(self, seeds=(tuple(dict.fromkeys([*new, *self.seeds[0]])), against))

    def using(self, phrase: str | None, groups: Several[str] | None, extras: Several[str] | None) -> "Lesson":
        """With another phrase or other functions. None leaves each as it is."""
        lesson = self
        if phrase is not None:
            lesson = replace(lesson, phrase=" ".join(phrase.split()) or None, phrase_vector=None)
        if extras is not None:
            lesson = replace(lesson, extras=_checked_extras(extras))
        if groups is not None:
            lesson = replace(lesson, groups=frozenset([groups] if isinstance(groups, str) else groups))
        for unknown in sorted(lesson.groups - set(GROUPS)):
            raise NotFoundError(f"There is no group of functions “{unknown}”. The groups are: {', '.join(GROUPS)}.")
        if not (lesson.groups or lesson.extras):
            raise LadecaError(f"A word needs at least one of these groups of functions: {', '.join(GROUPS)}.")
        if lesson.rule and "metadata" in lesson.groups:
            raise LadecaError(f"This word predicts the field “{lesson.rule.field}”, so it must not read the catalogue.")
        return lesson

    def studied(self, art: Collection) -> "Lesson":
        """With the phrase's vector, and with fresh copies of whatever pictures `art` has."""
        if not len(art):
            raise LadecaError("The collection has no pictures yet. Add some, and then form words among them.")
        if not (self.positives or self.seeds[0] or self.rule or self.phrase):
            raise LadecaError("A word needs at least one picture that belongs to it, or a phrase.")
        return self._with_phrase_vector(art)._with_pictures(art)

    def _with_phrase_vector(self, art: Collection) -> "Lesson":
        if not self.phrase:
            return self
        from ladeca.words.hinting import phrase_direction  # it needs SciPy, as `learned` does

        try:
            vector = phrase_direction(self.phrase) if self.phrase_vector is None else self.phrase_vector
        except ModelUnavailableError as error:
            if not (self.positives or self.seeds[0]):
                raise ModelUnavailableError(f"{error} A phrase needs it, so start from a few pictures.") from error
            log.warning("%s The word learns from its examples, and keeps the phrase for later.", error)
            return self
        art.describe_first(art.snapshot().sample[:FIRST_DESCRIBED], begin=True)
        return replace(self, phrase_vector=vector)

    def _with_pictures(self, art: Collection) -> "Lesson":
        snapshot = art.snapshot()
        sides = self._sample(snapshot, 0), self._sample(snapshot, 1)
        art.describe_first(snapshot.present([*sides[0], *sides[1]]))
        snapshot = art.described(self.needs)
        keys = tuple(descriptor.key for descriptor in (*descriptors("pixels", "network"), *self.needs))
        if "metadata" in self.groups:
            keys += tuple(descriptor.key for descriptor in descriptors("record"))
        known = refreshed(self.examples, examples_at(art, snapshot, snapshot.present([*sides[0], *sides[1]]), keys))
        sampled = refreshed(self.basis, examples_at(art, snapshot, snapshot.sample, keys))
        # The lowest ids of both are a fair sample of all the pictures that the word has been formed among.
        parts = [[known[id_] for id_ in side] for side in sides] + [[sampled[i] for i in sorted(sampled)[:SAMPLE_SIZE]]]
        yes, no, basis = (tuple(e if TERMS in keys else e.without_record() for e in part) for part in parts)
        return replace(self, positive_examples=yes, negative_examples=no, basis=basis)

    def _sample(self, snapshot: Snapshot, side: int) -> list[str]:
        """The ids to learn from, for (side 0) or against (1): the user's judgements first, the lowest ids first."""
        most, judged = (MOST_POSITIVES, MOST_NEGATIVES)[side], (self.positives, self.negatives)[side]
        others = list(self.seeds[side])
        if self.rule and snapshot.identity == self.rule.collection:
            others += snapshot.lowest_ids(self.rule.verdicts(snapshot) == (1, -1)[side], most)
        elif self.rule:
            others += [example.id for example in (self.positive_examples, self.negative_examples)[side]]
        own, carried = {*self.positives, *self.negatives, *self.unsure}, {example.id for example in self.examples}
        ids = [*sorted(judged), *(id_ for id_ in dict.fromkeys(others) if id_ not in own)]
        current = current_ids(snapshot, ids)
        here = snapshot.locate(ids) != UNKNOWN
        return list(dict.fromkeys(current[i] for i, found in zip(ids, here, strict=True) if found or i in carried))[
            :most
        ]

    def learned(self) -> Classifier:
        from ladeca.words.learning import learn  # SciPy and Numba are slow to import, and only learning needs them

        return learn(self.positive_examples, self.negative_examples, self.basis, self.functions, self.phrase_vector)

    def held_out(self) -> dict[str, float]:
        """By id: each example's margin as if it had not been judged."""
        from ladeca.words.learning import held_out_margins

        examples = self.positive_examples, self.negative_examples, self.basis
        return held_out_margins(*examples, self.functions, self.phrase_vector)


def _ids(art: Collection, references: References, own: dict[str, str]) -> list[str]:
    """A word's own examples can be named by id even in a collection that does not have them."""
    listed = [references] if isinstance(references, str) or not isinstance(references, Iterable) else references
    names = [
        reference.id if isinstance(reference, Image) and reference.id in own else reference for reference in listed
    ]
    known = [own[name] for name in names if isinstance(name, str) and name in own]
    return known + art.select([name for name in names if not isinstance(name, str) or name not in own]).ids


def current_ids(snapshot: Snapshot, ids: Sequence[str]) -> dict[str, str]:
    """For each id, the one that its picture has now. It differs if the file has been retagged or rescanned."""
    positions = snapshot.locate(ids)
    found = iter(snapshot.images.at(positions[positions != UNKNOWN]).ids)
    return {id_: id_ if at == UNKNOWN else next(found) for id_, at in zip(ids, positions.tolist(), strict=True)}


def _checked_extras(extras: Several[str]) -> tuple[str, ...]:
    names = [extras] if isinstance(extras, str) else extras
    offered = [name for name, function in functions().items() if function.extra]
    for name in names:
        if name not in offered:
            raise NotFoundError(f"There is no extra function “{name}”.{did_you_mean(name, offered)}")
    return tuple(sorted(set(names)))
