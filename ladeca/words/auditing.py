"""An audit: a short random sample of questions that tells how good a word is, and so when to stop correcting it."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cached_property

import numpy as np

from ladeca.arrays import Mask
from ladeca.collection.collection import Collection
from ladeca.collection.database import timestamp
from ladeca.collection.images import Images
from ladeca.errors import LadecaError, NotFoundError
from ladeca.words.estimating import Estimate, Stratum, estimated, sampled, stratified
from ladeca.words.examples import digest_of
from ladeca.words.lesson import References, current_ids
from ladeca.words.vocabulary import Vocabulary
from ladeca.words.word import Word, by_current_ids

QUESTIONS = 60
MOST_QUESTIONS = 5 * QUESTIONS
ANSWERS = "yes", "no", "unsure"


@dataclass(frozen=True)
class Audit:
    """It is about the word and the collection as they stood when it was drawn, whatever happens to them later."""

    time: str
    members: str
    """A digest of the pictures that belonged."""
    known: int
    """The members that the user or the catalogue had vouched for."""
    strata: list[Stratum]
    sample: dict[str, int]
    """The stratum of each picture that was drawn, in the order of asking."""
    length: int
    """How many of them are to be asked."""
    answers: dict[str, str]

    def questions(self, art: Collection) -> Images:
        """The pictures that await an answer. Their order says nothing about the word's verdicts."""
        snapshot, asked = art.snapshot(), list(self.sample)[: self.length]
        return snapshot.images.at(snapshot.present([id_ for id_ in asked if id_ not in self.answers]))

    @property
    def spare(self) -> int:
        """How many questions `lengthen` would add."""
        return min(len(self.sample) - self.length, QUESTIONS)

    @cached_property
    def estimate(self) -> Estimate:
        """From the answers so far."""
        tallies = np.zeros((len(self.strata), len(ANSWERS)), int)
        for id_, given in self.answers.items():
            tallies[self.sample[id_], ANSWERS.index(given)] += 1
        return estimated(self.strata, tallies, self.known)

    def is_current(self, words: Vocabulary, name: str) -> bool:
        """Whether the word still has the members that it had, so that the estimate is true of it now."""
        return self.members == _digest(words.membership(name))

    def unlearned(self, art: Collection, word: Word) -> dict[str, str]:
        """The answers that the word lacks. A judgement that was made since has the last word."""
        snapshot, answers = art.snapshot(), by_current_ids(art, self.answers)
        judged = set(current_ids(snapshot, word.positives + word.negatives + word.unsure).values())
        here = snapshot.images.at(snapshot.present(list(answers))).ids
        return {id_: answers[id_] for id_ in here if id_ not in judged}


def _digest(members: Mask) -> str:
    return f"{len(members)} {digest_of(np.packbits(members).tobytes())}"


def drawn(art: Collection, word: Word, seed: int | None = None) -> Audit:
    """A new audit, which is not kept. Pictures whose verdict is known are counted, and never asked."""
    snapshot = art.described(word.needs)
    scores, verdicts = word.scores_in(snapshot), word.lesson.verdicts(snapshot)
    unknown = verdicts == 0
    unknown[snapshot.present(word.unsure)] = False
    strata, groups = stratified(scores, unknown)
    pairs = sampled(groups, MOST_QUESTIONS, QUESTIONS, np.random.default_rng(seed))
    ids = snapshot.images.at([position for position, _ in pairs]).ids
    sample = {id_: stratum for id_, (_, stratum) in zip(ids, pairs, strict=True)}
    now = timestamp()
    return Audit(now, _digest(scores >= 0), int((verdicts > 0).sum()), strata, sample, min(QUESTIONS, len(sample)), {})


def latest(words: Vocabulary, name: str) -> Audit | None:
    kept = words.art.database.setting(_key(words, name))
    return Audit(**kept | {"strata": [Stratum(*stratum) for stratum in kept["strata"]]}) if kept else None


def _key(words: Vocabulary, name: str) -> str:
    return f"audit {words.number(name)}"


def _kept(words: Vocabulary, name: str, audit: Audit) -> Audit:
    words.art.database.keep_setting(_key(words, name), asdict(audit))
    return audit


def _begun(words: Vocabulary, name: str) -> Audit:
    if audit := latest(words, name):
        return audit
    raise NotFoundError(f"“{name}” has no audit yet. Begin one first.")


def _changed(words: Vocabulary, name: str, change: Callable[[Audit], Audit]) -> Audit:
    with words.art.database.transaction():
        return _kept(words, name, change(_begun(words, name)))


def begin(words: Vocabulary, name: str, seed: int | None = None) -> Audit:
    """Draw and keep a new audit. The word first learns from the answers to the last one, so that none is lost."""
    while True:
        last = latest(words, name)
        audit = drawn(words.art, learn(words, name) if last else words.simple(name), seed)
        with words.art.database.transaction():
            if latest(words, name) == last:  # or else another tab has answered meanwhile
                return _kept(words, name, audit)


def answer(
    words: Vocabulary, name: str, positives: References = (), negatives: References = (), *, unsure: References = ()
) -> Audit:
    """Keep answers to the audit's questions, or change them. The word stays as it is."""
    given = [words.art.select(pictures) for pictures in (positives, negatives, unsure)]

    def answered(audit: Audit) -> Audit:
        drawn_as = {
            now: id_ for id_, now in current_ids(words.art.snapshot(), list(audit.sample)[: audit.length]).items()
        }
        new: dict[str, str] = {}
        for verdict, images in zip(ANSWERS, given, strict=True):
            for image in images:
                if image.id not in drawn_as:
                    raise LadecaError(
                        f"The audit does not ask about “{image.title}”. Correct the word with it instead."
                    )
                if new.setdefault(drawn_as[image.id], verdict) != verdict:
                    raise LadecaError(f"“{image.title}” is given two different verdicts at once.")
        return replace(audit, answers=audit.answers | new)

    return _changed(words, name, answered)


def take_back(words: Vocabulary, name: str) -> Audit:
    """Ask the last question again."""
    return _changed(words, name, lambda audit: replace(audit, answers=dict(list(audit.answers.items())[:-1])))


def lengthen(words: Vocabulary, name: str) -> Audit:
    """More questions about the same word, for narrower intervals."""
    return _changed(words, name, lambda audit: replace(audit, length=audit.length + audit.spare))


def cut_short(words: Vocabulary, name: str) -> Audit:
    """End after the last question that has an answer. The order is random, so the sample stays fair."""

    def cut(audit: Audit) -> Audit:
        answered = (place for place, id_ in enumerate(audit.sample, 1) if id_ in audit.answers)
        return replace(audit, length=max(answered, default=0))

    return _changed(words, name, cut)


def learn(words: Vocabulary, name: str) -> Word:
    """Make the answers judgements of the word, as one step of its history."""
    audit = _begun(words, name)

    def taught(word: Word) -> Word:
        answers = audit.unlearned(words.art, word)
        yes, no, unsure = ([id_ for id_ in answers if answers[id_] == verdict] for verdict in ANSWERS)
        return word.correct(words.art, yes, no, unsure=unsure) if answers else word

    return words.update_word(name, taught)
