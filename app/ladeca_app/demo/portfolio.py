"""The demo's pictures and their catalogue, as files."""

import csv
from contextlib import closing
from pathlib import Path

from PIL import Image

from ladeca.errors import LadecaError
from ladeca.parallel import in_order
from ladeca.progress import Progress
from ladeca_app.demo.works import make_work

_COLUMNS = ["file", "title", "artist", "date", "technique", "keywords", "subject"]


def draw_portfolio(folder: Path, count: int, progress: Progress) -> Path:
    """Draw the works that the folder lacks. A work is finished once the catalogue has its row."""
    if count < 1:
        raise LadecaError(f"The demo needs at least one picture, but {count} were asked for.")
    folder.mkdir(parents=True, exist_ok=True)
    catalogue = folder / "catalogue.csv"
    lines = catalogue.read_text(encoding="utf-8").splitlines() if catalogue.exists() else []
    rows = {row["file"]: row for row in csv.DictReader(lines) if (folder / row["file"]).exists()}

    def draw(number: int) -> dict[str, str]:
        picture, record = make_work(number)
        Image.fromarray(picture).save(folder / file_name(number), quality=90)
        return {"file": file_name(number), **record}

    missing = [number for number in range(count) if file_name(number) not in rows]
    try:
        with closing(in_order(draw, missing)) as drawn:
            for done, row in enumerate(drawn, count - len(missing) + 1):
                rows[row["file"]] = row
                progress("Drawing the demo's pictures", done, count)
    finally:
        if missing:
            _write(catalogue, [rows[file] for file in sorted(rows)])
    return catalogue


def file_name(number: int) -> str:
    return f"work-{number + 1:04}.jpg"


def _write(catalogue: Path, rows: list[dict[str, str]]) -> None:
    draft = catalogue.with_suffix(".part")
    with draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, _COLUMNS)
        writer.writeheader()
        writer.writerows(rows)
    draft.replace(catalogue)
