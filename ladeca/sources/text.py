"""Catalogue text, reduced to what matters in a comparison."""

import re
import unicodedata

_LATIN_ACCENTS = re.compile(r"[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})
# Chinese and Japanese have no spaces, so each character counts as a word.
_WORD = re.compile(r"[\u3040-\u9fff]|(?:[^\W_\u3040-\u9fff]|[\u0900-\u0dff])+")


def fold(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    return _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_PLAIN_LETTERS)


def words(text: str) -> list[str]:
    """The folded words of a text, in order."""
    return _WORD.findall(fold(text))


def listed(names: str) -> tuple[str, ...]:
    """The entries of a table of words that is written with spaces between them."""
    return tuple(names.split())
