"""A word as blobs of plain data, each named by its hash, so that the steps of a history share their parts."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import starmap
from typing import Any, Protocol
from weakref import WeakValueDictionary

import numpy as np

from ladeca.comparison.registry import Fitted, fitted_function
from ladeca.words.classifier import Classifier
from ladeca.words.deviation import Deviation
from ladeca.words.examples import Example, digest_of, unpacked
from ladeca.words.lesson import Lesson
from ladeca.words.rules import FieldRule
from ladeca.words.word import Word

Blob = tuple[str, Callable[[], bytes]]
"""A digest, and a way to get its bytes. Most are stored already, and are never packed again."""


class Source(Protocol):
    def blob(self, digest: str) -> bytes: ...
    def thumbnail(self, id_: str) -> bytes: ...


def json_blob(value: Any) -> Blob:
    data = json.dumps(value, separators=(",", ":")).encode()
    return digest_of(data), lambda: data


def _listed(examples: Sequence[Example]) -> list[tuple[str, str]]:
    return [(example.id, example.digest) for example in examples]


def _fitted(word: Word) -> list[Fitted]:
    return [function.fitted for function in word.lesson.functions if function.fitted]


def outline(word: Word) -> dict[str, Any]:
    """The word as JSON, with the digests of its larger parts in their place."""
    lesson = word.lesson
    return {
        "description": word.description,
        "representative": word.chosen_representative,
        "positives": lesson.positives,
        "negatives": lesson.negatives,
        "unsure": lesson.unsure,
        "checked": lesson.checked,
        "notes": dict(word.notes),
        "rule": lesson.rule,
        "seeds": lesson.seeds,
        "deviation": [word.deviation.widen, dict(word.deviation.weights)],
        "phrase": lesson.phrase,
        "phrase vector": None if lesson.phrase_vector is None else lesson.phrase_vector.tolist(),
        "groups": sorted(lesson.groups),
        "extras": lesson.extras,
        "fitted": [(fitted.kind, digest_of(fitted.data)) for fitted in _fitted(word)],
        "examples": [_listed(lesson.positive_examples), _listed(lesson.negative_examples)],
        "basis": json_blob(_listed(lesson.basis))[0],
        "classifier": word.learned.digest,
    }


def blobs(word: Word) -> Iterator[Blob]:
    """All that the outline refers to."""
    yield word.learned.digest, lambda: word.learned.packed
    yield json_blob(_listed(word.lesson.basis))
    for fitted in _fitted(word):
        yield digest_of(fitted.data), partial(bytes, fitted.data)
    for example in (*word.lesson.examples, *word.lesson.basis):
        yield example.digest, example.packed


class _Listed(Sequence[Example]):
    """A stored word's examples, made when first asked for: it may have a thousand, and scoring needs none."""

    def __init__(self, listed: Sequence[Sequence[str]], example: Callable[[str, str], Example]) -> None:
        self._make = cache(lambda: tuple(starmap(example, listed)))

    def __len__(self) -> int:
        return len(self._make())

    def __iter__(self) -> Iterator[Example]:
        return iter(self._make())

    def __getitem__(self, index: Any) -> Any:
        return self._make()[index]


class Unpacker:
    """Reads words back. Words that share an example or a basis set share it in memory too."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._known: WeakValueDictionary[tuple[str, str], Example] = WeakValueDictionary()
        self._basis = lru_cache(maxsize=16)(
            lambda digest: tuple(starmap(self._example, json.loads(source.blob(digest))))
        )

    def _example(self, id_: str, digest: str) -> Example:
        if known := self._known.get((id_, digest)):
            return known
        source = self._source
        example = Example(id_, lambda: unpacked(source.blob(digest)), partial(source.thumbnail, id_), digest)
        return self._known.setdefault((id_, digest), example)

    def lesson(self, outline: dict[str, Any]) -> Lesson:
        for kind, digest in outline["fitted"]:
            fitted_function(Fitted(kind, self._source.blob(digest)))
        vector, rule = outline["phrase vector"], outline["rule"]
        return Lesson(
            tuple(outline["positives"]),
            tuple(outline["negatives"]),
            tuple(outline["unsure"]),
            rule and FieldRule(rule[0], tuple(rule[1]), rule[2]),
            (tuple(outline["seeds"][0]), tuple(outline["seeds"][1])),
            outline["phrase"],
            None if vector is None else np.array(vector, np.float32),
            frozenset(outline["groups"]),
            tuple(outline["extras"]),
            _Listed(outline["examples"][0], self._example),
            _Listed(outline["examples"][1], self._example),
            self._basis(outline["basis"]),
            tuple(outline.get("checked", ())),
        )

    def word(self, name: str, outline: dict[str, Any]) -> Word:
        lesson = self.lesson(outline)
        classifier = Classifier.unpacked(self._source.blob(outline["classifier"]), self._example)
        return word_of(name, outline, lesson, classifier)


def word_of(name: str, outline: dict[str, Any], lesson: Lesson, classifier: Classifier) -> Word:
    details = outline["description"], outline["representative"], Deviation(*outline["deviation"]), outline["notes"]
    return Word(name, lesson, classifier, *details)
