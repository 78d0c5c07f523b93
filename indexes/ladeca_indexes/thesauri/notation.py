"""The grammar of ICONCLASS notations. Whether a notation exists is for the thesaurus to say."""

import re
from typing import NamedTuple, Self
from urllib.parse import quote, unquote

from ladeca.errors import LadecaError

BASE_URI = "http://iconclass.org/"
SLOT = "..."

# A name may have brackets of its own, one deep, as in 61B2(CRANACH, Lucas (the Elder)).
_NAME = r"(?:[^()]|\([^()]*\))+"
_NOTATION = re.compile(
    rf"""\s* (?P<stem> [0-9]{{2}} (?P<letter>[A-Z]) (?P=letter)? [0-9]* | [0-9]{{2}}0? | [0-9] )
    (?: \ ? \( (?!\+) (?P<name>{_NAME}) \) (?P<tail>[0-9]*) )?
    (?: \ ? \(\+ (?P<key>[0-9]+) (?: \( (?P<key_name>{_NAME}) \) )? \) )? \s*""",
    re.VERBOSE,
)
_URI = re.compile(r"https?://(?:www\.)?iconclass\.org/(?:(?:[a-z]{2}|rkd)/)?(.+?)/?", re.DOTALL)


class NotationError(LadecaError):
    """A text is no ICONCLASS notation."""


class Notation(NamedTuple):
    """`61B2(WEYDEN, Rogier van der)11(+51)` has the stem 61B2, a name, the tail 11 and the key 51."""

    stem: str
    name: str = ""
    tail: str = ""
    key: str = ""
    key_name: str = ""

    def __str__(self) -> str:
        named = f"({self.name}){self.tail}" if self.name else ""
        key_name = f"({self.key_name})" if self.key_name else ""
        return self.stem + named + (f"(+{self.key}{key_name})" if self.key else "")

    @property
    def uri(self) -> str:
        return BASE_URI + quote(str(self), safe="", errors="replace")

    @property
    def doubled(self) -> bool:
        """Whether it is a variant, as 11HH (female saints) is of 11H."""
        return self.stem[3:4].isalpha()

    @property
    def without_key(self) -> Self:
        return self._replace(key="", key_name="")

    @property
    def without_name(self) -> Self:
        """The general form, with an open slot for the name."""
        return self._replace(name=SLOT) if self.name else self


def parse(text: str) -> list[Notation]:
    """The notations in a text or a URI. A colon or a comma and a space joins several, but not inside brackets."""
    if address := _URI.fullmatch(text.strip()):
        text = unquote(address[1])
    notations, position = [], 0
    while found := _NOTATION.match(text, position):
        parts = {part: " ".join((found[part] or "").split()) for part in Notation._fields}
        if any(found[part] and (not parts[part] or parts[part][0] == "+") for part in ("name", "key_name")):
            break
        notations.append(Notation(**parts))
        if (position := found.end()) == len(text):
            return notations
        if not text.startswith((":", ", "), position):
            break
        position += 1
    raise NotationError(
        f"“{text[:80]}” is no ICONCLASS notation: see character {position + 1}. "
        "Notations look like 25H13, 11H(JOHN) or 25F23(LION)(+12)."
    )
