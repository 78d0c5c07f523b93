"""Reading a catalogue from a CSV, spreadsheet or JSON file."""

import re
from itertools import islice
from os import PathLike
from pathlib import Path

from charset_normalizer import from_bytes

from ladeca.errors import CatalogueError
from ladeca.files import user_path
from ladeca.sources.archives import OversizedError
from ladeca.sources.catalogue.delimited import from_csv
from ladeca.sources.catalogue.documents import from_json
from ladeca.sources.catalogue.table import Catalogue, UnreadableError
from ladeca.sources.catalogue.workbooks import SIGNATURES, from_workbook
from ladeca.wording import quoted

__all__ = ["LARGEST_FILE", "Catalogue", "read_catalogue"]

LARGEST_FILE = 2_000_000_000
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]

_SAVE_AGAIN = "In a spreadsheet, open it and save it as “CSV UTF-8”."
_JSON_START = re.compile(r'\s*(\[\s*([{\[\]])|\{\s*["}])')
_MARKUP_START = re.compile(r"\s*(<\?xml|<!doctype|<html|<table|\{\\rtf)", re.IGNORECASE)
_ACCENTED_WORD = re.compile(r"[A-Za-z]{0,20}[^\0-\x7f][A-Za-z\x80-\uffff]{1,20}")


def read_catalogue(path: str | PathLike[str]) -> Catalogue:
    """Read a table in any of these forms."""
    path = user_path(path)
    try:
        catalogue = _read(path)
    except FileNotFoundError as error:
        raise CatalogueError(f"There is no catalogue at {path}. Check its spelling.") from error
    except OSError as error:
        raise CatalogueError(f"The catalogue {path} cannot be opened: {error.strerror}.") from error
    except (UnreadableError, OversizedError) as error:
        raise CatalogueError(f"The catalogue {path} cannot be read: {error}") from error
    except MemoryError:
        raise CatalogueError(
            f"The catalogue {path} is too large for this computer's memory. Split it, or leave out some columns."
        ) from None
    if not catalogue.rows:
        raise CatalogueError(f"The catalogue {path} has no rows. It needs column names, then a row for each picture.")
    return catalogue


def _read(path: Path) -> Catalogue:
    if path.stat().st_size > LARGEST_FILE:
        raise UnreadableError(f"it is larger than {LARGEST_FILE // 10**9} GB. Split it, or leave out some columns.")
    data = path.read_bytes()
    if data.startswith(SIGNATURES):
        return from_workbook(data)
    # A catalogue full of signs such as © and ½ looks garbled to the library, so it is given no text to judge.
    decoded = from_bytes(
        data, steps=1, chunk_size=1, threshold=100, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if decoded is None:
        raise UnreadableError(f"it is no table, or its letters are neither Unicode nor Windows-1252. {_SAVE_AGAIN}")
    text = str(decoded).lstrip("\ufeff").rstrip("\0\x1a")
    if (nul := text.find("\0")) >= 0:
        line = text.count("\n", 0, nul) + 1
        raise UnreadableError(f"it is no table, or line {line} holds a character that is no text (NUL). {_SAVE_AGAIN}")
    if _MARKUP_START.match(text):
        raise UnreadableError(f"it is a web page, XML or formatted text, whatever its name says. {_SAVE_AGAIN}")
    is_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson") or _JSON_START.match(text)
    catalogue = from_json(text) if is_json else from_csv(text)
    if decoded.encoding == "cp1252" and not text.isascii():
        return catalogue._replace(notes=(_guessed_letters(path, text),))
    return catalogue


def _guessed_letters(path: Path, text: str) -> str:
    """Nothing in such a file tells Windows-1252 from Mac Roman or the other code pages, but its owner can."""
    found = dict.fromkeys(word[0] for word in islice(_ACCENTED_WORD.finditer(text), 50))
    spelling = f", which gives {quoted(list(found)[:4])}" if found else ""
    return (
        f"{path.name} does not say how its letters are encoded, and was read as Windows-1252{spelling}. "
        "If letters are wrong, save it as “CSV UTF-8” and add it again."
    )
