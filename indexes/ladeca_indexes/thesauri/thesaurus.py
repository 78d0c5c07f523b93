"""What every indexing system can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ladeca.wording import quoted

ENGLISH = "en"
PROVISIONAL = "temporary"
BRIEF = 60


@dataclass(frozen=True)
class Term:
    """Two terms are equal if their URIs are."""

    uri: str
    thesaurus: str = field(compare=False)
    code: str = field(compare=False)
    """The notation or number by which catalogues cite it, or ""."""
    label: str = field(compare=False)
    note: str = field(default="", compare=False, repr=False)
    assignable: bool = field(default=True, compare=False, repr=False)
    """False for a node that only organises others, such as a guide term of the AAT."""

    @property
    def title(self) -> str:
        return f"{self.code} {self.label}".strip()

    def __str__(self) -> str:
        return f"{self.title} ({PROVISIONAL})" if self.thesaurus == PROVISIONAL else self.title


def briefly(terms: Iterable[Term]) -> str:
    """For the middle of a sentence. Some labels of ICONCLASS tell a whole story."""
    return quoted(text if len(text) <= BRIEF else f"{text[: BRIEF - 1].rstrip()}…" for text in map(str, terms))


class Thesaurus(ABC):
    """Terms in a hierarchy, which need not be a tree. Labels come in the language asked for, or else in English."""

    name: str
    notice: str = ""
    """The credit that must be shown wherever its terms are."""

    @abstractmethod
    def term(self, uri: str, language: str = ENGLISH) -> Term | None:
        """None if it is not one of this thesaurus."""

    @abstractmethod
    def cited(self, text: str) -> list[str]:
        """The URIs of the terms that a URI, a notation or a number stands for; none if it is no such thing."""

    @abstractmethod
    def labelled(self, label: str) -> list[str]:
        """The URIs of the terms with exactly that label, in any language and any case."""

    @abstractmethod
    def search(self, text: str, language: str = ENGLISH, limit: int = 20) -> list[Term]:
        """The terms that have all the words in any language, best first."""

    @abstractmethod
    def parents(self, uri: str) -> list[str]:
        """The main one first."""

    @abstractmethod
    def children(self, uri: str | None) -> list[str]:
        """Of None, the top terms."""

    @property
    def languages(self) -> list[str]:
        return [ENGLISH]


def reachable(uri: str, onward: Callable[[str], Iterable[str]]) -> list[str]:
    """A term and all that can be reached from it, the nearest first. A file of her own may well have a cycle."""
    found, seen = [uri], {uri}
    for reached in found:
        for other in onward(reached):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found
