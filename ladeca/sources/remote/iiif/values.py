"""The values in a IIIF document, in either version's spelling."""

import html
import locale
import os
import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from html.parser import HTMLParser
from urllib.parse import urljoin

from ladeca.sources.remote.works import many, plain

Node = Mapping[str, object]

# Only real tags make a text HTML: "<unknown>" and "a < b" are a cataloguer's words.
_TAG = re.compile(
    r"</?(?:a|b|br|cite|div|em|font|h[1-6]|i|img|li|ol|p|script|small|span|strong|style|sub|sup|u|ul)"
    r"(?:\s[^<>]*)?/?>",
    re.IGNORECASE,
)


def id_of(node: object, base: str = "") -> str:
    """A resource's id, or a bare address. A relative one is completed from `base`."""
    written = plain(node.get("id") or node.get("@id")) if isinstance(node, Mapping) else plain(node)
    with suppress(ValueError):
        return written and urljoin(base, written)
    return written


def kind_of(node: Node) -> str:
    """Its type without a prefix: "sc:Manifest" is "Manifest"."""
    return plain(next(iter(many(node.get("type") or node.get("@type"))), None)).rpartition(":")[2]


def language() -> str:
    with suppress(ValueError):
        own = locale.normalize(_primary(locale.getlocale()[0] or "en"))  # Windows says "German_Germany"
        return _primary(os.environ.get("LADECA_LANGUAGE") or own)
    return "en"


def _primary(tag: str) -> str:
    return re.split(r"[-_]", tag)[0].lower()


def texts(value: object) -> list[str]:
    """All the values in the user's language, else in none, else in English, else in the first. Without HTML."""
    found: dict[str, list[str]] = defaultdict(list)
    for entry in many(value):
        if not isinstance(entry, dict):
            entry = {"none": entry}
        elif "@value" in entry or "value" in entry:
            tag = plain(entry.get("@language") or entry.get("language")) or "none"
            entry = {tag: entry.get("@value", entry.get("value"))}
        for tag, values in entry.items():
            found[_primary(tag.removeprefix("@"))] += filter(None, (without_html(plain(one)) for one in many(values)))
    choices = (found.get(tag) for tag in (language(), "none", "en", *found))
    return list(dict.fromkeys(next(filter(None, choices), [])))


def text(value: object, between: str = "; ") -> str:
    return between.join(texts(value))


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("br", "p", "div", "li") and self.parts and not self.parts[-1].endswith("\n"):
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem not in ("script", "style"):
            self.parts.append(data)


def without_html(value: str) -> str:
    if not _TAG.search(value):
        return value
    reader = _Reader()
    with suppress(AssertionError):  # its way of giving up on a malformed declaration
        reader.feed(value)
        reader.close()
    return plain("".join(reader.parts))


def as_value(words: str) -> str:
    """Text as a manifest must hold it, so that neither `without_html` nor a viewer takes it for markup."""
    looks_like_html = _TAG.search(words) or (words.startswith("<") and words.endswith(">"))
    return f"<span>{html.escape(words)}</span>" if looks_like_html else words
