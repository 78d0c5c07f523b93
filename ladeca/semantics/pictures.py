"""Relations between pictures, in the paper's three ways: by words, by prototypes, and by weights fitted to a task."""

from typing import Literal, NamedTuple, get_args

import numpy as np

from ladeca.arrays import Floats, Integers, best_first
from ladeca.collection.images import Images
from ladeca.collection.likeness import likeness_to
from ladeca.collection.references import Reference
from ladeca.comparison.registry import functions
from ladeca.errors import LadecaError
from ladeca.parallel import in_chunks
from ladeca.semantics.extensions import extensions
from ladeca.words.stumps import likeness
from ladeca.words.vocabulary import Vocabulary
from ladeca.words.word import Word

Way = Literal["words", "prototypes", "weights"]
WAYS: tuple[Way, ...] = get_args(Way)
CHUNK = 2048
MOST_MATCHED = 6000


class PictureRelation(NamedTuple):
    shared: list[str]
    only_first: list[str]
    only_second: list[str]
    by_words: float
    """The share of their words that both have. It is 1 if the vocabulary cannot tell them apart."""
    by_prototypes: float | None
    """From 0 to 1: how alike the scores are that the prototypes give them."""
    by_weights: float | None
    """From -1 to 1: their likeness by all comparison functions, weighted as the word has learned to."""


def relate_pictures(words: Vocabulary, first: Reference, second: Reference, word: str = "") -> PictureRelation:
    """`word` names the task. Without it, the words that either picture has speak together, or else all words."""
    a, b = words.art.select([first, second]).positions.tolist()
    sets = extensions(words)
    theirs = sets.having(a), sets.having(b)
    has = {name: (name in theirs[0], name in theirs[1]) for name in sets.names}
    lists = [[name for name in has if has[name] == kind] for kind in ((True, True), (True, False), (False, True))]
    task, others = _task(words, word, [name for names in lists for name in names]), np.array([b])
    fitted = [float(way(words, task, a, others)[0]) if task else None for way in (_by_prototypes, _by_weights)]
    return PictureRelation(lists[0], lists[1], lists[2], float(_by_words(words, a)[b]), *fitted)


def related_pictures(words: Vocabulary, picture: Reference, by: str = "words", word: str = "") -> Images:
    """All pictures, the most closely related to this one first.

    Matching by prototypes or weights is costly. In a large collection it orders the pictures that look most like this
    one, and the rest follow by their look.
    """
    if by not in WAYS:
        raise LadecaError(f"Pictures can be related by {', by '.join(WAYS)}, but not by “{by}”.")
    position, sets, images = int(words.art.select(picture).positions[0]), extensions(words), words.art.images
    candidates, rest = images.positions, images.positions[:0]
    if by == "words":
        related = _by_words(words, position)
    elif task := _task(words, word, sets.having(position)):
        if len(images) > MOST_MATCHED:
            by_look = best_first(likeness_to(words.art.described(), np.array([position])), images.positions)
            candidates, rest = np.sort(by_look[:MOST_MATCHED]), by_look[MOST_MATCHED:]
        way, related = _by_prototypes if by == "prototypes" else _by_weights, np.zeros(len(images))
        related[candidates] = in_chunks(lambda part: way(words, task, position, part), candidates, CHUNK)
    else:
        raise LadecaError("That needs a word that was formed from examples.")
    related[position] = np.inf
    return images.at(np.concatenate([best_first(related, candidates), rest]))


def _task(words: Vocabulary, word: str, theirs: list[str]) -> list[Word]:
    for names in [[words.simple(word).name]] if word else [theirs, list(words)]:
        if task := [found for name in names if isinstance(found := words[name], Word) and found.prototypes]:
            return task
    return []


def _by_words(words: Vocabulary, position: int) -> Floats:
    """For every picture."""
    sets = extensions(words)
    own = sets.having(position)
    both = sets.times_in(own)
    either = sets.times_in_any + len(own) - both
    return np.where(either > 0, both / np.maximum(either, 1), 1.0)


def _by_prototypes(words: Vocabulary, task: list[Word], position: int, others: Integers) -> Floats:
    """A Gaussian of the distance between the pictures' votes, in units of how votes vary."""
    pictures = words.art.snapshot().table.take(np.append(others, position))
    votes = np.concatenate([word.classifier.votes(pictures) / word.classifier.vote_spread for word in task])
    closeness: Floats = np.exp(-np.square(votes[:, :-1] - votes[:, -1:]).mean(axis=0) / 4)
    return closeness


def _by_weights(words: Vocabulary, task: list[Word], position: int, others: Integers) -> Floats:
    table = words.art.snapshot().table
    one, many = table.take(np.array([position])), table.take(others)
    scalings = {name: scaling for word in task for name, scaling in word.classifier.scalings.items()}
    total, known = np.zeros(len(others)), np.zeros(len(others))
    for name, function in functions().items():
        if weight := sum(word.classifier.function_weights.get(name, 0) for word in task):
            found = likeness(function, one, many, scalings.get(name))[0]
            total += weight * np.nan_to_num(found)
            known += weight * ~np.isnan(found)
    return total / np.maximum(known, 1e-12)
