"""Copies of pictures. A copy of the very bytes keeps its id, and with that its judgements, wherever it is added."""

import io
import shutil
from pathlib import Path
from typing import NamedTuple

import PIL.Image

from ladeca import Collection, Image
from ladeca.sources.formats import SIGNATURE_BYTES, suffix_of
from ladeca.wording import counted

LONGEST_SIDE = 4000
"""Of a picture that has to be converted."""

_FOR_BROWSERS = {".jpg": "image/jpeg", ".png": "image/png", ".webp": "image/webp", ".gif": "image/gif"}


class Copy(NamedTuple):
    name: str
    media_type: str | None
    """Known only for the formats that browsers show."""
    width: int
    height: int


class Copier:
    def __init__(self, art: Collection, folder: Path, *, for_browsers: bool) -> None:
        self._art, self._folder, self._for_browsers = art, folder, for_browsers
        self._converted = self._lost = 0

    def copy(self, image: Image, stem: str) -> Copy:
        original = next(self._art.originals(image), None)
        if original and not self._shares_its_file(image):
            with original.open("rb") as file:
                suffix = suffix_of(file.read(SIGNATURE_BYTES))  # its own may be wrong or missing
            if suffix in _FOR_BROWSERS or not self._for_browsers:
                shutil.copyfile(original, self._folder / (stem + suffix))
                return Copy(stem + suffix, _FOR_BROWSERS.get(suffix), image.width, image.height)
        self._converted += original is not None
        self._lost += original is None
        data = self._art.view(image, LONGEST_SIDE)
        (self._folder / f"{stem}.jpg").write_bytes(data)
        return Copy(f"{stem}.jpg", "image/jpeg", *PIL.Image.open(io.BytesIO(data)).size)

    def _shares_its_file(self, image: Image) -> bool:
        """The other pages of a TIFF were not chosen."""
        query = "SELECT 1 FROM pictures WHERE page > 0 AND digest = (SELECT digest FROM pictures WHERE id = ?)"
        return bool(self._art.database.value(query, image.id))

    @property
    def notes(self) -> list[str]:
        why = "browsers cannot show the original" if self._for_browsers else "the original has several pages"
        converted = (
            [f"Converted {counted(self._converted, 'picture')} to JPEG, since {why}."] if self._converted else []
        )
        return converted + lost_notes(self._lost)


def lost_notes(lost: int) -> list[str]:
    return [f"The original of {counted(lost, 'picture')} is out of reach, so the copy is small."] if lost else []
