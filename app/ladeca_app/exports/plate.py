"""A plate of captioned pictures: one HTML file that needs nothing else, laid out for paper."""

import base64
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from importlib.resources import files
from pathlib import Path

from jinja2 import Template

from ladeca import LadecaError
from ladeca.files import replacing
from ladeca.parallel import in_order
from ladeca.progress import Progress
from ladeca.wording import counted
from ladeca_app.exports.pictures import lost_notes
from ladeca_app.exports.selection import Entry, Selection

MOST_PICTURES = 500
SIDE = 900
"""More than 250 dots an inch in the widest column."""


def write_plate(selection: Selection, target: Path, progress: Progress) -> list[str]:
    if len(selection) > MOST_PICTURES:
        raise LadecaError(
            f"A plate holds at most {MOST_PICTURES} pictures, and these are {len(selection):,}. "
            "Set a limit to print only the first ones."
        )
    entries = list(selection)

    def figures() -> Iterator[tuple[Entry, str]]:
        with closing(in_order(lambda entry: selection.art.view(entry.image, SIDE), entries)) as views:
            for done, (entry, view) in enumerate(zip(entries, views, strict=True), 1):
                progress("Laying out the plate", done, len(entries))
                yield entry, base64.b64encode(view).decode()

    standings = Counter(entry.standing for entry in entries if entry.standing)
    template = Template(files(__package__).joinpath("plate.html").read_text("utf-8"), autoescape=True)
    page = template.generate(
        selection=selection,
        count=counted(len(entries), "picture"),
        standings=", ".join(f"{count:,} {standing}" for standing, count in standings.items()),
        today=date.today().isoformat(),
        columns=2 if len(entries) <= 4 else 3,
        figures=figures(),
    )
    with replacing(target) as file:
        file.writelines(part.encode(errors="replace") for part in page)
    lost = sum(not any(selection.art.originals(entry.image)) for entry in entries)
    return ["Open it in a browser to print it, or to save it as PDF.", *lost_notes(lost)]
