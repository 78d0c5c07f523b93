"""New words from sets of pictures, from a catalogue's field, and from other words."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

import numpy as np

from ladeca.arrays import Floats, Mask
from ladeca.collection.collection import Collection
from ladeca.collection.snapshot import Snapshot
from ladeca.descriptors.descriptor import Descriptor
from ladeca.errors import LadecaError
from ladeca.parallel import in_order
from ladeca.progress import Progress, silent
from ladeca.words.compound import AnyWord, Compound
from ladeca.words.denotation import Denotation
from ladeca.words.lesson import Lesson, References
from ladeca.words.names import LONGEST_NAME, checked_name, name_for
from ladeca.words.rules import FieldRule
from ladeca.words.vocabulary import Vocabulary
from ladeca.words.word import Word, form, never_zero

SEEDS_FOR, SEEDS_AGAINST = 120, 240
MOST_VALUES = 5000


def _taught(art: Collection, name: str, lesson: Lesson, description: str) -> Word:
    name, lesson = checked_name(name), lesson.studied(art)
    return Word(name, lesson, lesson.learned(), description)


def from_set(art: Collection, name: str, pictures: References, description: str = "") -> Word:
    """A word for exactly those pictures. All the others that the collection now has are ruled out."""
    chosen, images = art.select(pictures), art.images
    rest = images.at(np.setdiff1d(images.positions, chosen.positions))
    lesson = Lesson(positives=tuple(dict.fromkeys(chosen.ids)), negatives=tuple(rest.ids))
    return _taught(art, name, lesson, description.strip())


def from_values(art: Collection, name: str, field: str, values: Sequence[str], description: str = "") -> Word:
    """A word for the pictures that have any of those values. Where the field is empty, it predicts from the pixels."""
    rule = FieldRule(field, tuple(values), art.snapshot().identity)
    if not (rule.verdicts(art.snapshot()) > 0).any():
        raise LadecaError(f"No picture has “{'” or “'.join(values)}” in the field “{field}”.")
    return _taught(art, name, Lesson(rule=rule), description)


def from_field(words: Vocabulary, field: str, *, least: int = 1, progress: Progress = silent) -> list[str]:
    """Keep a word for each value that at least `least` pictures have in a field, and return the words' names.

    A word that came from the same value before learns again and keeps its corrections. Any other word stays as it
    is, and the new one gets the field after its name.
    """
    art = words.art
    values = [value for value, count in art.field_values(field, limit=None) if count >= least]
    if not values:
        raise LadecaError(f"No value of the field “{field}” is shared by {least:,} pictures. Ask for fewer.")
    if len(values) > MOST_VALUES:
        raise LadecaError(
            f"The field “{field}” has {len(values):,} values, and the limit is {MOST_VALUES:,} words at a time. "
            "Ask for those that several pictures share."
        )
    simple = [word for word in words.values() if isinstance(word, Word)]
    earlier = {word.lesson.rule: word.name for word in reversed(simple)}  # later ones were started from it
    identity = art.described().identity

    def learn(value: str) -> Word | str:
        if name := earlier.get(FieldRule(field, (value,), identity)):
            return words.update_word(name, lambda word: word.correct(art)).name
        return from_values(art, name_for(value), field, [value], f"{field}: {value}")

    names = []
    with closing(in_order(learn, values)) as learned:
        progress("Forming words", 0, len(values))
        for word in learned:
            if isinstance(word, Word):
                name = words.free_name(f"{word.name} ({field[:60]})") if word.name in words else word.name
                words.add(replace(word, name=name))
            names.append(word if isinstance(word, str) else name)
            progress("Forming words", len(names), len(values))
    return names


def seeded(
    art: Collection,
    snapshot: Snapshot,
    name: str,
    members: Mask,
    near: Mask,
    description: str = "",
    far: Mask | None = None,
) -> Word:
    """A word that LadeCA itself teaches to find `members`. Half of its counter-examples come from `near` them.

    far: where the other half comes from, if not from all the rest.
    """
    if not members.any():
        raise LadecaError(f"“{name}” has no members in this collection, so there is nothing to learn it from.")
    close = snapshot.lowest_ids(near & ~members, SEEDS_AGAINST // 2)
    distant = snapshot.lowest_ids((~near if far is None else far) & ~members, SEEDS_AGAINST - len(close))
    seeds = tuple(snapshot.lowest_ids(members, SEEDS_FOR)), (*close, *distant)
    return _taught(art, name, Lesson(seeds=seeds), description)


def as_simple(art: Collection, word: "AnyWord | Crossfade", name: str = "") -> Word:
    """A word with examples of its own that finds much the same pictures, and can be corrected.

    What follows from the user's judgements of a compound's parts stays her judgement.
    """
    name = name or word.name[:LONGEST_NAME]
    if isinstance(word, Word):
        return replace(word, name=checked_name(name))
    snapshot = art.described(word.needs)
    scores = word.scores_in(snapshot)
    outside = np.sort(scores[scores < 0])[-max(int((scores >= 0).sum()), SEEDS_AGAINST // 2) :]
    simple = seeded(art, snapshot, name, scores >= 0, scores >= outside.min(initial=0), word.description)
    if isinstance(word, Compound):
        judged = word.graded(lambda part: part.lesson.judgements(snapshot))
        if judged.any():
            yes, no = (snapshot.images.at(side).ids for side in (judged > 0, judged < 0))
            simple = form(art, name, yes, no, start=simple, description=word.description)
    return replace(simple, chosen_representative=word.chosen_representative)


@dataclass(frozen=True, eq=False)
class Crossfade(Denotation):
    """A blend of two words' scores. `as_simple` makes a word of it that can be kept."""

    first: AnyWord = field(repr=False)
    second: AnyWord = field(repr=False)
    amount: float
    name: str
    description: str = ""
    chosen_representative: str | None = None

    @property
    def needs(self) -> list[Descriptor]:
        return [*self.first.needs, *self.second.needs]

    def scores_in(self, snapshot: Snapshot) -> Floats:
        first, second = self.first.scores_in(snapshot), self.second.scores_in(snapshot)
        blend = np.float32(1 - self.amount) * first + np.float32(self.amount) * second
        # Halfway between two words that exclude each other, few pictures would pass. So the line is drawn where the
        # number of members is blended too.
        wanted = round((1 - self.amount) * (first >= 0).sum() + self.amount * (second >= 0).sum())
        if 0 < self.amount < 1 and 0 < wanted < len(blend):
            blend -= np.sort(blend)[-wanted - 1 : len(blend) - wanted + 1].mean()
        return never_zero(blend.clip(-1, 1))


def crossfade(first: AnyWord, second: AnyWord, amount: float) -> Crossfade:
    """The way from one word (at 0) to another (at 1)."""
    if not 0 <= amount <= 1:
        raise LadecaError("A crossfade goes from 0, the first word, to 1, the second.")
    name = f"{first.name} to {second.name}"[:LONGEST_NAME]
    return Crossfade(first, second, amount, name, f"{amount:.0%} of the way from “{first.name}” to “{second.name}”.")
