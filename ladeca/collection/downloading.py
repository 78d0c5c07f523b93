"""Adding pictures from elsewhere. They are kept in the collection's folder, and described as any other file is."""

import hashlib
import time
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path

import httpx

from ladeca.collection.adding import COMMIT_SECONDS, add_files
from ladeca.collection.database import DOWNLOADS, Database
from ladeca.collection.records import chosen_roles, remember_list, store_works
from ladeca.collection.report import AddReport, Skipped
from ladeca.errors import LadecaError, StorageError
from ladeca.files import replacing
from ladeca.progress import Progress, silent
from ladeca.sources.catalogue import LARGEST_FILE, read_catalogue
from ladeca.sources.files import PictureFile
from ladeca.sources.formats import suffix_of
from ladeca.sources.remote.columns import names_a_picture
from ladeca.sources.remote.fetching import Fetcher, ServerDownError, json_object
from ladeca.sources.remote.guard import FetchError
from ladeca.sources.remote.iiif.walking import Iiif, is_iiif
from ladeca.sources.remote.lists import AddressList, OnePicture
from ladeca.sources.remote.museums import MUSEUMS
from ladeca.sources.remote.works import Miss, Source, Work
from ladeca.sources.text import words

STAGE = "Fetching pictures"
PATIENCE = 100
"""So many pictures may fail in a row, or as many as the limit if that is more. A collection can list millions."""


def source_of(database: Database, place: str | Path, key: str | None, roles: Mapping[str, str]) -> Source:
    """What an address, a search or a file stands for. Nothing is fetched yet."""
    if isinstance(place, Path):
        with suppress(FetchError, OSError):
            may_be_iiif = place.suffix.lower() == ".json" and place.stat().st_size <= LARGEST_FILE
            if may_be_iiif and is_iiif(content := json_object(place.read_bytes())):
                return Iiif(str(place), (content, place))
        table = read_catalogue(place)
        listed = AddressList(str(place), table, key, chosen_roles(database, place, table, roles))
        remember_list(database, place)
        return listed
    prefix, _, query = place.partition(":")
    if museum := MUSEUMS.get(prefix.lower()):
        return museum(query)
    return OnePicture(place) if names_a_picture(place) else Iiif(place)


def add_sources(
    database: Database, sources: Sequence[Source], limit: int | None, report: AddReport, progress: Progress
) -> None:
    """A source that fails is reported and the next one taken. Only if nothing at all came of it is that an error."""
    for source in sources:
        if isinstance(source, AddressList):
            report.key, report.roles = source.key, source.roles
            report.rows_without_picture += source.rows_without_address
        try:
            Download(database, source, limit, report, progress).run()
        except FetchError as error:
            if len(sources) == 1 and not (report.added or report.changed or report.unchanged or report.skipped):
                raise LadecaError(f"Cannot fetch {source.name}: {error}.") from error
            report.skipped.append(Skipped(source.name, str(error)))
            report.notes.append(f"Could not finish {source.name}: {error}. Add it again later to go on from here.")


class Download:
    """One run through one source. `limit` counts what earlier runs fetched too, so a run can be repeated."""

    def __init__(
        self, database: Database, source: Source, limit: int | None, report: AddReport, progress: Progress = silent
    ) -> None:
        self._database, self._source, self._report, self._progress = database, source, report, progress
        self._limit = limit or source.usual_limit
        self._folder = database.folder / DOWNLOADS
        self._taken: set[str] = set()
        self._waiting: dict[Path, Work] = {}
        self._failed_in_a_row = 0
        self._last_commit = time.monotonic()

    def run(self, transport: httpx.BaseTransport | None = None) -> None:
        source, report, misses = self._source, self._report, len(self._report.skipped)
        fetcher = Fetcher(self._folder / "documents", source.manners, self._pulse, transport)
        try:
            with closing(fetcher):
                for work in source.works(fetcher):
                    if isinstance(work, Miss):
                        report.skipped.append(Skipped(*work))
                    elif work.identity not in self._taken:
                        self._take(work, fetcher)
                    self._pulse()
                    if len(self._taken) == self._limit:
                        if not 0 < source.total <= len(self._taken) + len(report.skipped) - misses:
                            source.notes.append(f"Stopped at the limit of {self._limit:,}. Raise it to fetch more.")
                        break
                    if self._limit and self._failed_in_a_row >= max(self._limit, PATIENCE):
                        source.notes.append(
                            f"Gave up on {source.name}, since {self._failed_in_a_row:,} pictures in a row could not "
                            "be fetched. Raise the limit to look further."
                        )
                        break
        except OSError as error:
            raise StorageError(f"Cannot keep pictures in {self._folder}: {error.strerror}.") from error
        finally:
            self._commit()
            report.notes += source.notes
        if not self._taken and len(report.skipped) == misses:
            report.notes.append(f"There are no pictures in {source.name}.")

    def _pulse(self) -> None:
        if time.monotonic() - self._last_commit > COMMIT_SECONDS:
            self._commit()
        total = self._source.total
        self._progress(STAGE, len(self._taken), total and min(total, self._limit or total))

    def _take(self, work: Work, fetcher: Fetcher) -> None:
        try:
            path = self._file(work, fetcher)
        except FetchError as error:
            if isinstance(error, ServerDownError) and self._source.one_service:
                raise
            self._report.skipped.append(Skipped(work.address, str(error)))
            self._failed_in_a_row += 1
        else:
            self._failed_in_a_row = 0
            self._waiting[path] = work
            self._taken.add(work.identity)

    def _file(self, work: Work, fetcher: Fetcher) -> Path:
        """The work's picture on disk. It is fetched only if no earlier run has done so."""
        digest = hashlib.sha256(ascii(work.identity).encode()).hexdigest()[:20]
        folder = self._folder / digest[:2]
        for path in folder.glob(f"*-{digest}.*"):
            return path
        data = work.fetch(fetcher)
        name = "-".join(filter(str.isascii, words(work.name)))[:60]  # it comes from a stranger
        path = folder / f"{name or 'picture'}-{digest}{suffix_of(data)}"
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(data)
        return path

    def _commit(self) -> None:
        """Records go in first, so that a picture is never there without its rights."""
        batch, self._waiting = self._waiting, {}
        if batch:
            store_works(self._database, batch)
            before = len(self._report.skipped)
            add_files(self._database, [PictureFile(path, "") for path in batch], self._report, silent)
            for number, (path, reason) in enumerate(self._report.skipped[before:], before):
                self._report.skipped[number] = Skipped(batch[Path(path)].address, reason)
                self._taken.discard(batch[Path(path)].identity)
                Path(path).unlink()
        self._last_commit = time.monotonic()
