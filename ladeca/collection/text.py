"""Text as the search index holds it: so that "Kobke" finds "Købke", however either was typed."""

import re
import unicodedata

from ladeca.sources.text import fold

# These scripts put no spaces between words, so each character is indexed by itself.
_UNSPACED = re.compile("([\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff])")


def searchable(text: str) -> str:
    return _UNSPACED.sub(r" \1 ", fold(text))


def text_query(text: str, *, beginnings: bool) -> str:
    """An FTS5 query for all of the words and "quoted phrases". Nothing that the user types acts as an operator."""
    terms = [searchable(phrase or word) for phrase, word in re.findall(r'"([^"]*)"|([^\s"]+)', text)]
    plain = [re.sub(r'["\x00]', " ", term) for term in terms if re.search(r"\w", term)]
    return " ".join(f'"{term}"' + "*" * beginnings for term in plain)


def path_part(name: str) -> str:
    """A part of a path, for comparing: disks and catalogues disagree on case and on how accents are composed."""
    return unicodedata.normalize("NFC", name).casefold()
