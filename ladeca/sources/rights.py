"""What a record says about the use of its picture: the rights, and the credit that must be shown with it."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from ladeca.sources.text import listed, words

RIGHTS, CREDIT = "rights", "credit"
"""The columns in which a download's statements are kept."""

Rows = Iterable[Mapping[str, str]]

_HEADINGS = {
    RIGHTS: listed(
        "rights imagerights rightsstatement rightsandreproduction licence license licenceurl licenseurl copyright "
        "copyrightnotice termsofuse lizenz rechte bildrechte droits"
    ),
    CREDIT: listed("credit credits creditline imagecredit photocredit requiredstatement bildnachweis"),
    "attribution": ("attribution",),
}
_LICENCE = re.compile(
    r"https?://(?:www\.)?(creativecommons\.org/(?:licenses|publicdomain)|rightsstatements\.org/(?:vocab|page))"
    r"/([A-Za-z+-]+)/([0-9]\.[0-9])(?:/([a-z]{2,3})(?![a-z]))?\S*"
)
_NAMES = {"zero": "CC0", "mark": "Public domain", "InC": "In copyright", "NoC": "No copyright"}
_NAMES |= {"NKC": "No known copyright", "CNE": "Copyright not evaluated", "UND": "Copyright undetermined"}


def rights_in(rows: Rows) -> list[str]:
    return _different(cell for row in rows for name, cell in row.items() if _meaning(name) == RIGHTS)


def credits_in(rows: Rows) -> list[str]:
    """To an art historian an "attribution" names the artist. Only beside a column of rights is it a credit."""
    cells = []
    for row in rows:
        meanings = [_meaning(name) for name in row]
        wanted = (CREDIT, "attribution") if RIGHTS in meanings else (CREDIT,)
        cells += [cell for cell, meaning in zip(row.values(), meanings, strict=True) if meaning in wanted]
    return _different(cells)


def licence_uri(rights: str) -> str | None:
    """A Creative Commons or RightsStatements.org address in its official form. None for any other text."""
    if not (found := _LICENCE.fullmatch(rights)):
        return None
    site, code, version, country = found.groups()
    return f"http://{site.replace('/page', '/vocab')}/{code}/{version}/" + (f"{country}/" if country else "")


def in_brief(rights: str) -> str:
    """The text with the addresses of well-known licences as their names, such as "CC BY-SA 4.0"."""

    def name(found: re.Match[str]) -> str:
        site, code, version, _ = found.groups()
        if site.endswith("licenses"):
            return f"CC {code.upper()} {version}"
        kind, _, condition = code.partition("-")
        return _NAMES.get(kind, kind) + (f" ({code})" if condition else "")

    return _LICENCE.sub(name, rights)


@lru_cache(maxsize=4096)
def _meaning(column: str) -> str | None:
    heading = "".join(words(re.sub(r"^dc(?:terms)?[:._]", "", column, flags=re.IGNORECASE)))
    return next((meaning for meaning, headings in _HEADINGS.items() if heading in headings), None)


def _different(cells: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(line for cell in cells for line in map(str.strip, cell.splitlines()) if line))
