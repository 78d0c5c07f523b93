"""Small pieces of text that several views show."""

import logging
import sys
from collections import Counter
from collections.abc import Iterable

from ladeca import Image, LadecaError

PROGRAM = sys.argv[0]  # as she started it, since "ladeca" alone is seldom on her path
GROUPS = {
    "global": ("Overall look (global)", "Colour, tone, texture and composition"),
    "structure": ("Structure", "The places that draw the eye, and the lines"),
    "learned": ("Subject and manner (learned)", "What the neural network sees in a picture"),
    "metadata": ("Catalogue (metadata)", "Artist, date, title. The word may then find only what is catalogued already"),
}
STANDINGS = {
    "confirmed": "You have said that they belong",
    "catalogued": "The catalogue says that they belong",
    "predicted": "The word says that they belong",
    "unsure": "The word says that they belong, and you are unsure",
}
WAYS = {
    "words": ("shared words", "The share of their words that both pictures have"),
    "prototypes": ("prototypes", "How alike the scores are that the words' examples give them"),
    "weights": ("fitted weights", "Their likeness from −1 to +1, weighing what the words weigh"),
}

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


def catalogue_entries(image: Image) -> list[tuple[str, str]]:
    """The cells of a picture's record that are filled, under their headings."""
    labels = headings(name for row in image.rows for name in row)
    cells = [(labels[name], value) for row in image.rows for name, value in row.items() if value.strip()]
    return list(dict.fromkeys(cells))


def explained(error: Exception) -> str:
    """A sentence for the user. An error that nobody foresaw also goes to the log, with its traceback."""
    if isinstance(error, LadecaError):
        return str(error)
    log.error("Unexpected error", exc_info=error)
    return "Something went wrong inside LadeCA. The window in which it was started has the details."
