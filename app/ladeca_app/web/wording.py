"""Small pieces of text that several views show."""

import logging
from collections import Counter
from collections.abc import Iterable

from ladeca import Image, LadecaError

log = logging.getLogger(__name__)


def byline(image: Image) -> str:
    return ", ".join(filter(None, [image.artist, image.date]))


def heading(name: str) -> str:
    """A column's or a function's name as a heading: "_inventory_number" reads "Inventory number"."""
    words = name.replace("_", " ").strip()
    return words[:1].upper() + words[1:]


def headings(names: Iterable[str]) -> dict[str, str]:
    """Headings by name. Names that would read alike, such as "year" and "_year", stay as they were typed."""
    tidy = {name: heading(name) for name in names}
    uses = Counter(tidy.values())
    return {name: text if uses[text] == 1 else name for name, text in tidy.items()}


def explained(error: Exception) -> str:
    """A sentence for the user. An error that nobody foresaw also goes to the log, with its traceback."""
    if isinstance(error, LadecaError):
        return str(error)
    log.error("Unexpected error", exc_info=error)
    return "Something went wrong inside LadeCA. The window in which it was started has the details."
