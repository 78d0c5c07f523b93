"""Choosing the format by a file's extension."""

import os
import re

from ladeca import LadecaError
from ladeca.collection.targets import check_target
from ladeca.files import user_path
from ladeca.progress import Progress, silent
from ladeca.tables import write_table
from ladeca_app.exports.folder import write_folder, write_zip
from ladeca_app.exports.manifest import write_manifest
from ladeca_app.exports.plate import write_plate
from ladeca_app.exports.selection import Selection
from ladeca_app.exports.table import table_of


def export(
    selection: Selection, target: str | os.PathLike[str], *, base_url: str | None = None, progress: Progress = silent
) -> list[str]:
    """Write .csv, .xlsx, .json (IIIF), .html (a plate), .zip, or with no extension a folder. Returns remarks for her.

    base_url: the web address of the folder in which a manifest will be published.
    """
    path = user_path(target).resolve()
    # "St. Ives" and "1966.73" have no extension.
    is_file = re.fullmatch(r"\.[A-Za-z]\w*", path.suffix) and not os.fspath(target).endswith(("/", os.sep))
    suffix = path.suffix.lower() if is_file and not path.is_dir() else ""
    if not len(selection):
        raise LadecaError(f"There is nothing to export: “{selection.title}” has no pictures.")
    check_target(selection.art.database, path)
    if not path.parent.is_dir():
        raise LadecaError(f"There is no folder {path.parent}. Make it first, or export to another place.")
    try:
        match suffix:
            case ".csv" | ".xlsx":
                write_table(path, *table_of(selection, progress))
                return []
            case ".json":
                return write_manifest(selection, path, progress, base_url)
            case ".html" | ".htm":
                return write_plate(selection, path, progress)
            case ".zip":
                return write_zip(selection, path, progress)
            case "":
                return write_folder(selection, path, progress)
    except OSError as error:
        raise LadecaError(f"Cannot export to {path}: {error.strerror}.") from error
    raise LadecaError(
        f"LadeCA does not write {suffix} files. End the name with .csv or .xlsx for a table, .json for a IIIF "
        "manifest, .html for a plate (which a browser saves as PDF), or .zip or nothing for a folder of pictures."
    )
