"""A line for each picture: what LadeCA says of it, then its record, which holds its rights."""

from collections.abc import Callable, Iterator

from ladeca.collection.images import printable
from ladeca.progress import Progress
from ladeca.tables import Cell
from ladeca_app.exports.selection import Entry, Selection


def table_of(
    selection: Selection, progress: Progress, files: Callable[[int], str] | None = None
) -> tuple[list[str], Iterator[list[Cell]]]:
    """Columns and rows. `files` names each picture's file by its place, where its path here would mean nothing."""
    own = ["file" if files else "path", "id", *(["score", "standing"] if selection.word else [])]
    fields = list(dict.fromkeys(column for image in selection.images for column in image.record.columns))

    def heading(field: str) -> str:
        if field.casefold() not in own:
            return field
        while (field := f"{field} (catalogue)") in fields:
            continue
        return field

    def row(place: int, entry: Entry) -> list[Cell]:
        progress("Writing the table", place + 1, len(selection))
        image, rows = entry.image, entry.image.record.rows
        cells: list[Cell] = [files(place) if files else printable(image.path), image.id, entry.score, entry.standing]
        record = (" | ".join(dict.fromkeys(filter(None, (one.get(field) for one in rows)))) for field in fields)
        return [*cells[: len(own)], *record]

    return [*own, *map(heading, fields)], (row(place, entry) for place, entry in enumerate(selection))
