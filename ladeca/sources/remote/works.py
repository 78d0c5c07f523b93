"""What every remote source has in common: it offers works, one after another."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ladeca.sources.catalogue import Catalogue
from ladeca.sources.formats import suffix_of
from ladeca.sources.remote.fetching import Fetcher, Manners, RefusedError, what_came
from ladeca.sources.remote.guard import FetchError
from ladeca.sources.roles import guess_roles

USUAL_LIMIT = 1000
"""A IIIF collection can hold millions, and nobody means that by a first try."""


@dataclass(frozen=True)
class Work:
    """A picture that can be fetched, with its record."""

    identity: str
    """The same in every run, so that the picture is fetched only once."""
    name: str
    """For its file."""
    address: str
    rows: Sequence[Mapping[str, str]]
    key: str
    """The column that identifies it."""
    roles: Mapping[str, str]
    ways: Callable[[Fetcher], Iterable[str]] | None = None
    """The addresses to try in turn, where there are better ones than `address`."""
    file: Path | None = None
    """Where it lies on this computer, if it came along with a manifest that the user has as a file."""

    def fetch(self, fetcher: Fetcher) -> bytes:
        if self.file:
            return _picture(self.file.read_bytes())
        refusals: dict[str, FetchError] = {}
        for url in self.ways(fetcher) if self.ways else [self.address]:
            try:
                if url not in refusals:
                    return _picture(fetcher.picture(url))
            except RefusedError as error:
                refusals[url] = error
        raise next(iter(refusals.values()))


def _picture(data: bytes) -> bytes:
    if not suffix_of(data):
        raise RefusedError(f"it is {what_came(data)}, not a picture")
    return data


class Miss(NamedTuple):
    """A record or a document that gives no picture."""

    address: str
    reason: str


class Source(ABC):
    manners = Manners()
    usual_limit: int | None = USUAL_LIMIT
    one_service = False
    """Whether there is no use in going on once a server is down."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.total = 0
        """The number of works, once that is known."""
        self.notes: list[str] = []

    @abstractmethod
    def works(self, fetcher: Fetcher) -> Iterator[Work | Miss]:
        """It fetches no further than it is read. A `FetchError` ends it."""


def roles_of(row: Mapping[str, str]) -> dict[str, str]:
    """A label such as "Artist / Maker" is read by its first part."""
    labels = {label.partition("/")[0]: label for label in reversed(list(row))}
    short = {name: row[labels[name]] for name in reversed(labels)}
    return {role: labels[name] for role, name in guess_roles(Catalogue(list(short), [short])).items()}


def plain(value: object) -> str:
    """A text or a number from a document, fit to be stored. Anything else gives ""."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    return str(value).encode("utf-8", "replace").decode().replace("\0", "").strip()


def many(value: object) -> list[object]:
    """One value may stand wherever a list does."""
    return value if isinstance(value, list) else [] if value is None else [value]


def objects(value: object) -> list[dict[str, object]]:
    return [entry for entry in many(value) if isinstance(entry, dict)]


def first(value: object) -> dict[str, object]:
    return next(iter(objects(value)), {})


def count(value: object) -> int:
    """A size or a number of things, which may be written as text. 0 if it is unknown."""
    text = plain(value).removesuffix(".0")
    return int(text) if text.isdecimal() and len(text) < 13 else 0
