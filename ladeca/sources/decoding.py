"""From a file to upright sRGB pictures, decoding no more than is needed."""

import ctypes
import logging
import math
import struct
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import pillow_heif
from PIL import Image, UnidentifiedImageError, _imaging
from PIL.ExifTags import Base as Tag
from PIL.ImageFile import ImageFile
from PIL.Jpeg2KImagePlugin import Jpeg2KImageFile
from PIL.TiffImagePlugin import TiffImageFile

from ladeca.errors import UnreadablePictureError
from ladeca.sources.formats import FORMAT_NAMES, FORMATS, SIGNATURE, SIGNATURE_BYTES
from ladeca.sources.srgb import reduced_srgb

PIXEL_LIMIT = 500_000_000
MOST_PAGES = 5_000
PIXELS_AT_ONCE = 200_000_000
"""All threads together decode no more than this, at about 4 bytes a pixel. A larger scan is decoded alone."""

_TOO_LARGE = f"it has more than {PIXEL_LIMIT // 10**6} million pixels; save a smaller copy"
_REDUCED_OR_MASK = 0b101  # bits of a TIFF's NewSubfileType
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# These settings exist only for the whole process. What is wrong with a file goes into the report, not the terminal.
pillow_heif.register_heif_opener()
Image.init()
Image.MAX_IMAGE_PIXELS = PIXEL_LIMIT
warnings.filterwarnings("ignore", module=r"PIL\.")
logging.getLogger("PIL").addHandler(logging.NullHandler())
with suppress(OSError, AttributeError):  # Pillow silences libtiff's warnings, but not its errors
    ctypes.CDLL(_imaging.__file__).TIFFSetErrorHandler(None)


class Page(NamedTuple):
    """One picture of a file. Only a TIFF can have several."""

    number: int
    image: Image.Image
    """RGB, in sRGB and upright, with between one and about four times the pixels asked for, or all that there are."""
    width: int
    height: int
    """Of the upright original."""


class _Level(NamedTuple):
    """A frame of a file that shows a page at some size."""

    frame: int
    width: int
    height: int


def read_pages(path: str | PathLike[str], *, area: int) -> Iterator[Page]:
    """Every picture in a file, reduced to no fewer than `area` pixels."""
    with _reasons(path):
        with _open(path) as image:
            pages = _pages(image)
            first = _decode(image, 0, pages[0], area)
        yield first
        for number in range(1, len(pages)):
            with _open(path) as image:
                page = _decode(image, number, pages[number], area)
            yield page


def read_page(path: str | PathLike[str], number: int, *, area: int) -> Page:
    """One picture of a file, counted from 0."""
    with _reasons(path), _open(path) as image:
        pages = _pages(image)
        if not 0 <= number < len(pages):
            raise UnreadablePictureError(f"it has no page {number + 1}")
        return _decode(image, number, pages[number], area)


def _open(path: str | PathLike[str]) -> ImageFile:
    return Image.open(path, formats=FORMATS)


@contextmanager
def _reasons(path: str | PathLike[str]) -> Iterator[None]:
    """Put a decoder's failure into plain words."""
    try:
        yield
    except UnreadablePictureError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise UnreadablePictureError(_TOO_LARGE) from error
    except MemoryError as error:
        raise UnreadablePictureError("it is too large for this computer's memory; save a smaller copy") from error
    except Exception as error:  # decoders raise many kinds of error on damaged files
        raise UnreadablePictureError(_reason(Path(path), error)) from error


def _reason(path: Path, error: Exception) -> str:
    try:
        with path.open("rb") as file:
            start = file.read(SIGNATURE_BYTES)
    except FileNotFoundError:
        return "the file is no longer there"
    except OSError as closed:
        return f"the file cannot be opened ({closed.strerror})"
    if not start:
        return "the file is empty"
    if not SIGNATURE.match(start):
        return f"it is not a picture in {FORMAT_NAMES} format"
    if isinstance(error, UnidentifiedImageError):
        return "the file is damaged, cut short, or a rare variant of its format; save it again"
    return "the file is damaged or cut short"


def _pages(image: ImageFile) -> list[list[_Level]]:
    """For each page its levels, the full size first. Further frames of other formats are animation or previews."""
    first = _Level(0, *image.size)
    if not isinstance(image, TiffImageFile):
        return [[first]]
    pages: list[list[_Level]] = []
    for frame in count():
        try:
            image.seek(frame)
        except EOFError:
            break
        if frame == MOST_PAGES:
            raise UnreadablePictureError(f"it has more than {MOST_PAGES:,} pages; split it into several files")
        level = _Level(frame, *image.size)
        kind = image.tag_v2.get(Tag.NewSubfileType, 0) & _REDUCED_OR_MASK
        # Not every program marks the levels of a pyramid, but all of them halve or quarter the sides.
        if pages and kind <= 1 and any(_is_smaller_by(step, pages[-1][-1], level) for step in (2, 4)):
            pages[-1].append(level)
        elif not kind:
            pages.append([level])
    return pages or [[first]]


def _is_smaller_by(step: int, large: _Level, small: _Level) -> bool:
    sides = (large.width, small.width), (large.height, small.height)
    return small.width < large.width and all(abs(long / step - short) < 1 for long, short in sides)


def _decode(image: ImageFile, number: int, levels: list[_Level], area: int) -> Page:
    _, width, height = levels[0]
    if width * height > PIXEL_LIMIT:
        raise UnreadablePictureError(_TOO_LARGE)
    if isinstance(image, TiffImageFile):
        image.seek(max((level for level in levels if level.width * level.height >= area), default=levels[0]).frame)
    factor = _factor(image, area)
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    # A progressive JPEG is held whole inside its decoder, however small the result.
    with _memory.reserve(width * height if image.info.get("progressive") else image.width * image.height):
        try:
            if isinstance(image, Jpeg2KImageFile):
                image = _load_jpeg_2000(image, factor.bit_length() - 1)
            image.load()
            orientation = _orientation(image)
            small = reduced_srgb(image, _factor(image, area))
        finally:
            image.close()  # frees the pixels before the next large scan is let in
    if orientation in _TURNS:
        small = small.transpose(_TURNS[orientation])
    return Page(number, small, *((height, width) if orientation in (5, 6, 7, 8) else (width, height)))


def _factor(image: Image.Image, area: int) -> int:
    return max(1, math.isqrt(image.width * image.height // max(1, area)))


def _load_jpeg_2000(image: Jpeg2KImageFile, halvings: int) -> ImageFile:
    """The file does not tell Pillow how many halvings it offers, so try fewer until one works."""
    for steps in range(halvings, 0, -1):
        with suppress(OSError), Jpeg2KImageFile(image.filename) as attempt:
            # OpenJPEG rounds the reduced sides up and Pillow to the nearest; where they differ, decoding fails.
            attempt._size = image.width + -image.width % 2**steps, image.height + -image.height % 2**steps
            attempt.reduce = steps
            attempt.load()
            image.close()
            return attempt
    return image


def _orientation(image: ImageFile) -> int:
    """The EXIF orientation that is still to apply after loading: TIFF and HEIC have been turned by then."""
    with suppress(SyntaxError, ValueError, TypeError, OSError, struct.error):  # damaged EXIF spoils no pixel
        return int(image.getexif().get(Tag.Orientation, 1))
    return 1


class _Budget:
    """Lets threads in, in turn, while their pixels together fit."""

    def __init__(self, pixels: int) -> None:
        self._pixels = self._free = pixels
        self._queue = threading.Lock()
        self._change = threading.Condition()

    @contextmanager
    def reserve(self, pixels: int) -> Iterator[None]:
        pixels = min(pixels, self._pixels)
        with self._queue, self._change:
            self._change.wait_for(lambda: self._free >= pixels)
            self._free -= pixels
        try:
            yield
        finally:
            with self._change:
                self._free += pixels
                self._change.notify()


_memory = _Budget(PIXELS_AT_ONCE)
