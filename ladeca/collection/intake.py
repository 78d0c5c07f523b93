"""Sorting out what the user asks to add, and taking each kind in."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ladeca.collection.adding import add_files
from ladeca.collection.database import Database
from ladeca.collection.records import catalogued_files, match_catalogue, store_catalogue
from ladeca.collection.report import AddReport, Skipped
from ladeca.collection.workers import Workers
from ladeca.errors import LadecaError, NoMatchError
from ladeca.files import user_path
from ladeca.progress import Progress
from ladeca.sources.catalogue import read_catalogue
from ladeca.sources.files import Found, find_files
from ladeca.sources.remote import Location, sorted_out
from ladeca.sources.remote.columns import address_column
from ladeca.wording import counted


def take_in(
    database: Database,
    places: Sequence[Location],
    catalogue: Location | None,
    key: str | None,
    roles: Mapping[str, str],
    limit: int | None,
    progress: Progress,
    workers: Workers,
) -> AddReport:
    """See `Collection.add`."""
    local, remote = sorted_out(places)
    if "" in places or (not places and catalogue is None):  # "" would stand for the current folder
        raise LadecaError("Name a folder or a file of pictures to add.")
    if catalogue is None and (key or roles) and not any(isinstance(place, Path) for place in remote):
        raise LadecaError("A key and roles name columns of a catalogue, so name the catalogue too.")
    if catalogue is not None and remote and not local:
        raise LadecaError("Pictures that are fetched bring their own records. Add them without a catalogue.")
    if limit is not None and limit < 1:
        raise LadecaError("The limit must be at least 1.")
    found = find_files(local, exclude=database.folder) if local else Found([], [])
    report = AddReport(skipped=[Skipped(*skipped) for skipped in found.skipped])
    if catalogue is not None:
        table = user_path(catalogue).resolve()
        try:
            _attach_catalogue(database, table, [file.path for file in found.files], key, roles, report)
        except NoMatchError:
            if local or not address_column(read_catalogue(table), key):
                raise
            remote = [table]
    add_files(database, found.files[:limit], report, progress, workers)
    if remote:
        from ladeca.collection.downloading import add_sources, source_of  # httpx is slow to import

        add_sources(database, [source_of(database, place, key, roles) for place in remote], limit, report, progress)
    return report


def _attach_catalogue(
    database: Database, table: Path, paths: list[Path], key: str | None, roles: Mapping[str, str], report: AddReport
) -> None:
    """Without paths, to the files that are here. Downloads keep their own rows, which hold their rights."""
    own: set[Path] = set()
    if not paths:
        own, others = catalogued_files(database, table)
        taken = others if own else ()  # a corrected catalogue takes no picture from another
        here = map(database.full_path, database.column("SELECT path FROM files WHERE page = 0"))
        paths = [path for path in here if path not in taken and not database.is_download(path)]
        if not database.value("SELECT 1 FROM files"):
            raise NoMatchError("The collection has no pictures for this catalogue yet. Name their folder too.")
    matched = match_catalogue(database, table, paths, key, roles, own)
    report.notes += [*matched.table.notes, *matched.matching.notes]
    for earlier, count in store_catalogue(database, matched, paths).items():
        report.notes.append(
            f"For {counted(count, 'file')}, its rows take the place of those from {earlier}. "
            "To keep the columns of both, join them in one table."
        )
    report.key, report.roles, report.ambiguous = matched.matching.key, matched.roles, matched.matching.ambiguous
    report.rows_without_picture = len(matched.matching.unmatched)
    report.pictures_without_row = len(paths) - len(matched.matching.rows)
