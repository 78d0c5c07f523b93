"""A folder of pictures, numbered in their order, with a catalogue that LadeCA and a spreadsheet both read."""

import re
import secrets
import shutil
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ladeca import LadecaError
from ladeca.collection.images import printable
from ladeca.files import replacing
from ladeca.progress import Progress
from ladeca.tables import write_table
from ladeca_app.exports.pictures import Copier
from ladeca_app.exports.selection import Selection
from ladeca_app.exports.table import table_of

CATALOGUE = "catalogue.csv"
_DEVICE = re.compile("CON|PRN|AUX|NUL|(COM|LPT)[0-9¹²³]", re.IGNORECASE)  # to Windows, whatever the extension


def file_stem(text: str) -> str:
    """A name that every system takes."""
    stem = re.sub(r"[^\w-]+", "-", unicodedata.normalize("NFC", text)).strip("-")[:50] or "pictures"
    return f"{stem}-" if _DEVICE.fullmatch(stem) else stem


@contextmanager
def scratch_folder(beside: Path) -> Iterator[Path]:
    """On the same disk, so that what is made in it can be moved into place in one step.

    Not from `tempfile`: on Windows, what is made in its folders stays closed to all other users.
    """
    folder = beside.with_name(f".{secrets.token_hex(6)}.part")
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def fill_folder(selection: Selection, folder: Path, progress: Progress) -> list[str]:
    copier, names, digits = Copier(selection.art, folder, for_browsers=False), [], len(str(len(selection)))
    for number, image in enumerate(selection.images, 1):
        # A download's file name is LadeCA's own, and means nothing to a reader.
        stem = image.title if selection.art.database.is_download(image.path) else printable(image.path.stem)
        names.append(copier.copy(image, f"{number:0{digits}}-{file_stem(stem)}").name)
        progress("Copying pictures", number, len(selection))
    write_table(folder / CATALOGUE, *table_of(selection, progress, names.__getitem__))
    return copier.notes


def write_folder(selection: Selection, target: Path, progress: Progress) -> list[str]:
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise LadecaError(f"{target} exists already. Name a new or an empty folder, so that nothing is overwritten.")
    with scratch_folder(target) as folder:
        notes = fill_folder(selection, folder, progress)
        if target.exists():  # it may be someone's working folder, so it is filled, not replaced
            for file in list(folder.iterdir()):
                file.rename(target / file.name)
        else:
            folder.rename(target)
    return notes


def write_zip(selection: Selection, target: Path, progress: Progress) -> list[str]:
    with scratch_folder(target) as folder:
        notes = fill_folder(selection, folder, progress)
        pack(folder, target)
    return notes


def pack(folder: Path, target: Path) -> None:
    """Without compression: pictures have had theirs."""
    with replacing(target) as file, zipfile.ZipFile(file, "w") as archive:
        for path in sorted(folder.rglob("*")):
            archive.write(path, path.relative_to(folder))
