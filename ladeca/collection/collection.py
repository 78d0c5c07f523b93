"""A collection: one folder that holds all that LadeCA knows of some pictures."""

import io
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar, cast

import numpy as np
import PIL.Image

from ladeca.arrays import Integers
from ladeca.collection import editing, facets, originals
from ladeca.collection.columns import read_thumbnail
from ladeca.collection.database import Database
from ladeca.collection.filling import fill_in, lacking
from ladeca.collection.images import Image, Images, printable, read_images
from ladeca.collection.intake import take_in
from ladeca.collection.originals import Relinked
from ladeca.collection.references import Reference, number_of
from ladeca.collection.report import AddReport
from ladeca.collection.scans import scan_page
from ladeca.collection.shards import touch_all
from ladeca.collection.snapshot import Snapshot, current_snapshot, revision_of
from ladeca.collection.workers import Workers, workers_at
from ladeca.comparison.registry import descriptors
from ladeca.descriptors.describing import jpeg
from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.siglip.weights import model_is_here
from ladeca.errors import ModelUnavailableError
from ladeca.files import user_path
from ladeca.geometry import Box
from ladeca.progress import Progress, silent
from ladeca.sources.decoding import Page
from ladeca.sources.records import read_kinship

Location = str | os.PathLike[str]
T = TypeVar("T")


class Collection:
    """Threads may share one, and several programs may have the same collection open."""

    def __init__(self, path: Location, *, create: bool = False) -> None:
        self.path = user_path(path).resolve()
        self.database = Database(self.path, create=create)
        self._snapshot: Snapshot | None = None
        self._companions: dict[Callable[[Collection], Any], Any] = {}

    @property
    def name(self) -> str:
        return self.path.name.removesuffix(".ladeca")

    @property
    def revision(self) -> int:
        """Rises whenever pictures, descriptors or records change."""
        return revision_of(self.database)

    def snapshot(self) -> Snapshot:
        """The collection as it is now."""
        with self.database.one_moment():
            snapshot = current_snapshot(self.database, self._snapshot)
            if not self.database.in_transaction:  # what is not yet committed may never be
                self._snapshot = snapshot
            return snapshot

    def companion(self, make: Callable[["Collection"], T]) -> T:
        """`make(self)`, made once: a place for higher layers to keep what they know of this collection."""
        if make not in self._companions:
            self._companions.setdefault(make, make(self))
        return cast(T, self._companions[make])

    def described(
        self, wanted: Iterable[Descriptor] = (), progress: Progress = silent, only: Integers | None = None
    ) -> Snapshot:
        """The same, once it has the `wanted` lazy descriptors, and those of functions that are newer than a picture.

        only: the positions of the pictures that must have them, if not all.
        """
        lazy = {d.key: d for descriptor in wanted for d in (descriptor, *descriptor.needs) if d.lazy}
        fill_in(self.database, self.snapshot(), [*descriptors("pixels"), *lazy.values()], progress, only)
        return self.snapshot()

    @property
    def images(self) -> Images:
        """Every picture, in the order of adding."""
        return self.snapshot().images

    def __len__(self) -> int:
        return len(self.snapshot())

    def __repr__(self) -> str:
        return f"<Collection {self.name!r}: {len(self)} images>"

    def image(self, reference: Reference) -> Image:
        """The picture with that id, that path, or a path that ends so."""
        return read_images(self.database, [number_of(self.database, reference)])[0]

    def select(self, references: Reference | Iterable[Reference]) -> Images:
        """Those pictures, in that order."""
        if isinstance(references, Image | str | os.PathLike):
            references = [references]
        numbers = [number_of(self.database, reference) for reference in references]
        snapshot = self.snapshot()
        return snapshot.images.at(snapshot.positions(numbers))

    def add(
        self,
        *sources: Location | Iterable[Location],
        catalogue: Location | None = None,
        key: str | None = None,
        roles: Mapping[str, str] | None = None,
        limit: int | None = None,
        network: bool = True,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> AddReport:
        """Add pictures, fetching and describing only what is new or changed. Originals are only read.

        sources: folders and files; the address of a IIIF manifest or collection; a search such as "cleveland:storm",
            "met:storm" or "chicago:storm"; a saved manifest; or a catalogue whose rows hold pictures' addresses.
        catalogue: a table with a row for each picture. Without sources, it is for the pictures already here, or if
            it names none of them, for those at its addresses.
        key: its column that names the pictures, if that cannot be told.
        roles: which columns hold the artist, the date and so on, where the guess is wrong.
        limit: take only the first so many, of the files and of each other source. For IIIF and museums it is 1,000.
        network: also run SigLIP, downloading it if need be. `describe` can do so later.
        scheduler: the address of a Dask scheduler, whose workers then describe the pictures.
        """
        places = [p for source in sources for p in ([source] if isinstance(source, str | os.PathLike) else source)]
        with workers_at(scheduler, progress) as workers:
            progress("Looking for pictures", 0, 0)
            report = take_in(self.database, places, catalogue, key, roles or {}, limit, progress, workers)
            try:
                if network:
                    self._describe(workers, progress)
            except ModelUnavailableError as error:
                report.notes.append(
                    f"{error} Words work without it, by colour, texture, composition and line, but they know "
                    "subjects less well and take no phrases. The next `ladeca add` or `ladeca describe` fills in "
                    "what is missing."
                )
        report.awaiting_network = self.awaiting_network
        return report

    def remove(self, references: Reference | Iterable[Reference]) -> None:
        """Take pictures out of the collection. Their files stay, and so does all that words have learned from them."""
        editing.unlist(self.database, self.select(references).numbers)

    def describe(self, progress: Progress = silent, *, scheduler: str | None = None) -> None:
        """Compute every descriptor that a picture still lacks, downloading the SigLIP model if need be.

        scheduler: the address of a Dask scheduler, whose workers then do so.
        """
        with workers_at(scheduler, progress) as workers:
            self._describe(workers, progress)

    def _describe(self, workers: Workers, progress: Progress) -> None:
        for source in ("pixels", "network"):
            fill_in(self.database, self.snapshot(), descriptors(source), progress, workers=workers)

    def describe_first(self, positions: Integers, *, begin: bool = False) -> None:
        """Let the network describe a few pictures ahead of their turn, if it can do so without a download.

        A collection that the network has never touched stays so, unless it is to `begin` now.
        """
        snapshot, wanted = self.snapshot(), descriptors("network")
        missing = lacking(snapshot, wanted)
        if missing[positions].any() and (begin or not missing.all()) and model_is_here():
            fill_in(self.database, snapshot, wanted, silent, only=np.unique(positions))

    @property
    def awaiting_network(self) -> int:
        """The number of pictures that SigLIP has not yet described."""
        return int(lacking(self.snapshot(), descriptors("network")).sum())

    def thumbnail(self, reference: Reference) -> bytes:
        """A JPEG of the whole scan. Words' examples from other collections have one too."""
        if guest := self.database.value("SELECT thumbnail FROM guests WHERE id = ?", printable(str(reference))):
            return bytes(guest)
        query = "SELECT thumbnail_start, thumbnail_size FROM pictures WHERE"
        by_id = self.database.read(f"{query} id = ?", printable(str(reference)))  # a removed example has one too
        (place,) = by_id or self.database.read(f"{query} number = ?", number_of(self.database, reference))
        return read_thumbnail(self.database, *place)

    def view(self, reference: Reference, side: int = 2400) -> bytes:
        """A JPEG of the original, upright and at most `side` pixels long. Of the thumbnail, if the original is gone."""
        image = self.image(reference)
        area = max(side * side * min(image.width, image.height) // max(image.width, image.height), 1)
        pixels = self._page(image, area)[0].image
        pixels.thumbnail((side, side))
        return jpeg(pixels)

    def originals(self, image: Image) -> Iterator[Path]:
        """Those of a picture's files that are within reach. A file that has changed since is not the picture."""
        return originals.within_reach(self.database, image.id)

    def relink(self, folder: Location, progress: Progress = silent) -> Relinked:
        """Look in a folder, and those within it, for the originals that have moved. No picture is added."""
        return originals.relink(self.database, user_path(folder), progress)

    def _page(self, image: Image, area: int | None = None) -> tuple[Page, Path | None]:
        """From the original, or else from the thumbnail."""
        if original := originals.read_original(self.database, image, area):
            return original
        return Page(image.page, PIL.Image.open(io.BytesIO(self.thumbnail(image))), image.width, image.height), None

    def set_crop(self, reference: Reference, box: Box | None) -> None:
        """Describe a picture by that part of its scan. `WHOLE` keeps all of it, and None lets LadeCA look again."""
        box, image = None if box is None else editing.checked_crop(box), self.image(reference)
        number, scan = number_of(self.database, image), scan_page(*self._page(image), descriptors("pixels"), box)
        editing.store_crop(self.database, number, scan, by_user=box is not None)
        self.describe_first(self.select(image).positions)

    def set_kinship(self, table: Location) -> None:
        """Read how close artists are to each other, for the function `artist_kinship`: rows of name, name, degree."""
        kinship = read_kinship(Path(table))
        with self.database.transaction():
            self.database.keep_setting("kinship", kinship)
            touch_all(self.database)

    def fields(self) -> list[str]:
        """The catalogue's columns whose values recur, and so can sort pictures into groups."""
        return self.snapshot().remember("fields", lambda: facets.fields(self.database))

    def field_values(self, field: str, within: Images | None = None, limit: int | None = 200) -> list[tuple[str, int]]:
        """The values of a field with the number of pictures that have each, commonest first."""
        return facets.value_counts(self.snapshot(), field, within, limit)

    def columns_for(self, role: str) -> list[str]:
        """The catalogues' columns that hold the artist, the title or another role."""
        return facets.columns_for(self.database, role)

    def year_span(self) -> tuple[int, int] | None:
        """The first and the last year in the catalogue's dates."""
        return self.snapshot().remember("years", lambda: facets.year_span(self.database))

    def close(self) -> None:
        """Let go of the collection's files, so that Windows can move them. Later use opens them again."""
        self._snapshot = None
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open(path: Location, *, create: bool = False) -> Collection:
    """Open the collection in that folder. With `create`, begin an empty one if there is none."""
    return Collection(path, create=create)


@contextmanager
def opened_for_adding(path: Location) -> Iterator[Collection]:
    """Open or create a collection. A new one that is still empty afterwards is removed again."""
    new = empty = not os.path.lexists(user_path(path))
    try:
        with Collection(path, create=True) as art:
            empty = False  # until it is known to be
            try:
                yield art
            finally:
                empty = new and not len(art)
    finally:
        if empty:
            shutil.rmtree(user_path(path), ignore_errors=True)
