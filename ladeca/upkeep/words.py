"""Damage to words and classifiers. All of a word but its outline, which holds her judgements, can be learned again."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from ladeca.classifiers.shelf import Classifiers
from ladeca.collection.collection import Collection
from ladeca.collection.shards import touch_all
from ladeca.errors import DamageError, LadecaError, StorageError
from ladeca.progress import Progress
from ladeca.upkeep.findings import Findings
from ladeca.wording import counted, quoted
from ladeca.words import packing
from ladeca.words.examples import Example, digest_of
from ladeca.words.shelf import Shelf
from ladeca.words.vocabulary import Vocabulary

_STEPS = """SELECT manifest, name, formula IS NULL, steps.number = step AND NOT deleted AS current
    FROM steps JOIN words ON words.number = word ORDER BY current DESC, words.number, steps.number"""


def check_words(art: Collection, findings: Findings, progress: Progress) -> None:
    database, shelf = art.database, Shelf(art)  # one that remembers nothing
    whole = _whole_blobs(art, progress)
    steps, relearned, lost = database.read(_STEPS), list[str](), list[tuple[str, bool]]()
    for done, (manifest, name, simple, current) in enumerate(steps):
        progress("Checking words", done, len(steps))
        if manifest not in whole:
            lost.append((name, current))
        elif simple and not _complete(shelf, manifest, whole):
            try:
                whole |= _relearn(art, shelf, name, manifest, whole)
                relearned.append(name)
            except LadecaError:
                lost.append((name, current))
    if relearned:
        findings.repaired.append(f"Taught {quoted(dict.fromkeys(relearned))} again from your judgements.")
    if names := [name for name, current in lost if current]:
        findings.damage.append(
            f"The latest step of {quoted(names)} is lost. `ladeca word undo NAME` goes back to the step before it. "
            "Or delete the word, and import it from a vocabulary file."
        )
    if names := [name for name, current in lost if not current]:
        findings.notes.append(f"The history of {quoted(dict.fromkeys(names))} has lost {counted(len(names), 'step')}.")
    for name, bundle in database.read("SELECT name, bundle FROM editions JOIN words ON words.number = word"):
        if not all(_complete(shelf, part["manifest"], whole) for part in json.loads(bundle) if "manifest" in part):
            findings.notes.append(f"An edition of “{name}” has lost a part. Only a backup of the collection has it.")


def _whole_blobs(art: Collection, progress: Progress) -> set[str]:
    """A damaged blob is filed under the digest that it has now, which makes room for the right one."""
    database, whole = art.database, set()
    digests = database.column("SELECT digest FROM blobs")
    for done, digest in enumerate(digests):
        progress("Checking the parts of words", done, len(digests))
        for data in database.column("SELECT CAST(data AS BLOB) FROM blobs WHERE digest = ?", digest):
            if digest_of(data) != digest:
                database.write("UPDATE OR REPLACE blobs SET digest = ? WHERE digest = ?", digest_of(data), digest)
            whole.add(digest_of(data))
    return whole


def _complete(shelf: Shelf, manifest: str, whole: set[str]) -> bool:
    with suppress(DamageError):
        lesson = shelf.word("", manifest).lesson  # all but the examples is read at once
        return all(example.digest in whole for example in (*lesson.examples, *lesson.basis))
    return False


def _relearn(art: Collection, shelf: Shelf, name: str, manifest: str, whole: set[str]) -> set[str]:
    """With the same pictures, this gives the very parts that were lost. Returns the digests that it has stored."""

    def kept(examples: Iterable[Example]) -> tuple[Example, ...]:
        return tuple(example for example in examples if example.digest in whole)

    unpacker, outline = packing.Unpacker(shelf), shelf.outline(manifest)
    if outline["basis"] not in whole:
        outline["basis"] = shelf.put_blob(packing.json_blob([]))
    old = unpacker.lesson(outline)
    yes, no, basis = map(kept, (old.positive_examples, old.negative_examples, old.basis))
    lesson = replace(old, positive_examples=yes, negative_examples=no, basis=basis).studied(art)
    word = packing.word_of(name, outline, lesson, lesson.learned())
    with art.database.transaction():
        new = shelf.put(word)
        art.database.write("UPDATE steps SET manifest = ? WHERE manifest = ?", new, manifest)
    return {new, *(digest for digest, _ in packing.blobs(word))}


def check_classifiers(art: Collection, findings: Findings, _progress: Progress) -> None:
    if names := Classifiers(art).incomplete():
        findings.damage.append(f"Damaged classifiers: {quoted(names)}. Run `ladeca classify fit` for each again.")


def renew_scores(art: Collection, _findings: Findings, progress: Progress) -> None:
    """Scoring anew costs no more than checking the kept scores would."""
    with suppress(StorageError), art.database.transaction():  # a read-only collection keeps what it has
        for table in ("members", "scores"):
            art.database.write(f"DELETE FROM {table}")
        touch_all(art.database)
    words = Vocabulary(art)
    names = words.simple_names()
    for done, name in enumerate(names):
        progress("Scoring words", done, len(names))
        with suppress(DamageError):  # it has been reported
            words.count(name)
