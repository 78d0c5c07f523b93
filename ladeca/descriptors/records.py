"""Descriptors of what the catalogue says. Text becomes hashes that a float64 holds exactly, padded with zeros."""

import math
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from itertools import chain, islice, zip_longest

import numpy as np

from ladeca.arrays import Floats
from ladeca.descriptors.descriptor import descriptor
from ladeca.sources.artists import Attribution, attribution
from ladeca.sources.records import FOLDER, Record
from ladeca.sources.sizes import parse_size
from ladeca.sources.text import listed, words

ARTISTS = 3
KIN = 24
TERMS = 48

HANDS = slice(0, ARTISTS)
MASTERS = slice(ARTISTS, 2 * ARTISTS)
CLOSENESS = slice(2 * ARTISTS, 3 * ARTISTS)
KIN_NAMES = slice(3 * ARTISTS, 3 * ARTISTS + KIN)
KIN_DEGREES = slice(3 * ARTISTS + KIN, 3 * ARTISTS + 2 * KIN)

_STOP_WORDS = frozenset(
    listed(
        "a an and as at by for from his her in into near of on or over s the to with untitled unknown "
        "am auf bei das dem den der des die ein eine einer im mit ohne titel und vom von zu "
        "au aux avec d dans de du en et l la le les sans sur titre un une "
        "aan bij een het met op van af med og pa ved con del della di e el il y"
    )
)
_NO_VALUE = frozenset(("", "n a", "nan", "null", "unknown"))
_VALUE_WORDS = 8


@lru_cache(maxsize=65536)
def term_hash(term: str) -> float:
    """A whole number from 1 to 2**52 that is the same on every computer."""
    digest = blake2b(term.encode("utf-8", "surrogatepass"), digest_size=8).digest()
    return float(int.from_bytes(digest, "big") >> 12 or 1)


def _padded(numbers: Iterable[float], length: int) -> Floats:
    kept = list(islice(numbers, length))
    return np.array(kept + [0.0] * (length - len(kept)), np.float64)


def _hashed(terms: Iterable[str], length: int) -> Floats | None:
    hashes = _padded(map(term_hash, dict.fromkeys(terms)), length)
    return hashes if hashes[0] else None


def _attributions(record: Record) -> list[Attribution]:
    return list(dict.fromkeys(filter(None, map(attribution, record.artists))))[:ARTISTS]


def _values(record: Record, column: str | None) -> list[str]:
    values = (" ".join(words(value)) for value in record.values(column)) if column else ()
    return [value for value in values if value not in _NO_VALUE]


def _content_words(record: Record, role: str) -> list[str]:
    """Without a plural's s, so that "ships" meets "ship"."""
    found = (word for value in _values(record, record.roles.get(role)) for word in value.split())
    return [
        word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] not in "siu" else word
        for word in found
        if word not in _STOP_WORDS
    ]


def _size(record: Record) -> tuple[float, float] | None:
    return parse_size(record.first("size"), record.roles.get("size", ""))


def _folders(record: Record) -> list[str]:
    """Each folder and those above it."""
    paths = [value.replace("\\", "/").strip("/").split("/") for value in record.values(FOLDER)]
    return ["/".join(parts[: depth + 1]) for parts in paths for depth in range(len(parts))]


def _other_values(record: Record) -> list[str]:
    """The columns without a role, less their addresses and prose, which no two pictures share."""
    taken = {*record.roles.values(), record.key, FOLDER}
    keys = _values(record, record.key)
    return _in_turn(
        [
            f"{column}={value}"
            for value in _values(record, column)
            if value.count(" ") < _VALUE_WORDS and not value.startswith("http") and value not in keys
        ]
        for column in sorted(set(record.columns) - taken)
    )


def _in_turn(lists: Iterable[list[str]]) -> list[str]:
    """One from each list in turn, so that a long list crowds out no short one."""
    return list(filter(None, chain.from_iterable(zip_longest(*lists))))


@descriptor(source="record")
def catalogue_artists(record: Record) -> Floats | None:
    """Up to three hands, their masters and closeness to them; then the closest kin and their degrees.

    The masters count among the kin, so a prototype can grade other pictures without the table.
    """
    attributions = _attributions(record)
    if not attributions:
        return None
    degrees: dict[str, float] = {}
    for master, _, closeness in attributions:
        for name, degree in {**record.kinship.get(master, {}), master: 1.0}.items():
            degrees[name] = max(degrees.get(name, 0.0), closeness * degree)
    kin = sorted(degrees, key=lambda name: (-degrees[name], name))
    return np.concatenate(
        [
            _padded((term_hash(hand.identity) for hand in attributions), ARTISTS),
            _padded((term_hash(hand.master) for hand in attributions), ARTISTS),
            _padded((hand.closeness for hand in attributions), ARTISTS),
            _padded(map(term_hash, kin), KIN),
            _padded((degrees[name] for name in kin), KIN),
        ]
    )


@descriptor(source="record")
def catalogue_years(record: Record) -> Floats | None:
    """The first and the last year."""
    return np.array(record.years, np.float64) if record.years else None


@descriptor(source="record")
def catalogue_title(record: Record) -> Floats | None:
    """Up to 12 words of the title."""
    return _hashed(_content_words(record, "title"), 12)


@descriptor(source="record")
def catalogue_keywords(record: Record) -> Floats | None:
    """Up to 16 keywords."""
    return _hashed(_values(record, record.roles.get("keywords")), 16)


@descriptor(source="record")
def catalogue_technique(record: Record) -> Floats | None:
    """Up to 8 words for materials and technique."""
    return _hashed(_content_words(record, "technique"), 8)


@descriptor(source="record")
def catalogue_size(record: Record) -> Floats | None:
    """The work's longer and shorter side, in centimetres."""
    size = _size(record)
    return np.array(size, np.float64) if size else None


@descriptor(source="record")
def catalogue_folder(record: Record) -> Floats | None:
    """The picture's folder and those above it, up to 6."""
    return _hashed(_folders(record), 6)


@descriptor(source="record")
def catalogue_others(record: Record) -> Floats | None:
    """Up to 16 values of the columns that have no role."""
    return _hashed(_other_values(record), 16)


@descriptor(source="record")
def catalogue_terms(record: Record) -> Floats | None:
    """Up to 48 different terms for all that the record says, for a word's anchor to weigh."""
    artists = [name for hand in _attributions(record) for name in (hand.identity, f"master={hand.master}")]
    size = _size(record)
    kinds = {
        "artist": artists,
        "date": _date_bins(*record.years) if record.years else [],
        "title": _content_words(record, "title"),
        "keyword": _values(record, record.roles.get("keywords")),
        "technique": _content_words(record, "technique"),
        "size": [str(round(math.log2(size[0] * size[1]) / 2))] if size else [],
        "folder": _folders(record),
        "other": _other_values(record),
    }
    return _hashed(_in_turn([f"{kind}:{term}" for term in terms] for kind, terms in kinds.items()), TERMS)


def _date_bins(first: int, last: int) -> list[str]:
    """Two staggered bins at each of three widths: near dates share many, wherever a bin happens to end.

    A vague date has no narrow bins.
    """
    middle = (first + last) // 2
    widths = [width for width in (200, 50, 20) if last - first <= 2 * width]
    return [f"{width}+{shift}:{(middle + shift) // width}" for width in widths for shift in (0, width // 2)]
