"""Addresses within the app. The query says what a page shows, and the fragment which dialog is open."""

import time
from collections.abc import Sequence
from urllib.parse import parse_qsl, urlencode

from dash import set_props
from werkzeug.datastructures import MultiDict

Parameters = MultiDict[str, str]
FILE_NAMES = "surrogateescape"  # a folder's name need not be valid Unicode


def page_link(path: str, **parameters: str | Sequence[str] | None) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value}, doseq=True, errors=FILE_NAMES)
    return f"{path}?{query}" if query else path


def dialog_link(dialog: str, **parameters: str | Sequence[str] | None) -> str:
    return page_link(f"#{dialog}", **parameters)


def workshop_link(word: str) -> str:
    return page_link("/workshop", word=word)


def parse(query: str) -> Parameters:
    return MultiDict(parse_qsl(query, errors=FILE_NAMES))


def go(link: str, *, replace: bool = False) -> None:
    """From a callback: follow a link. With `replace`, Back will not return to the present address."""
    set_props("destination", {"data": {"link": link, "replace": replace, "time": time.time()}})


def refresh() -> None:
    """From a callback: have the page made again."""
    set_props("refresh", {"data": time.time()})
