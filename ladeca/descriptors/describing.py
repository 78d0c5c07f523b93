"""From a scan to its stored form. Pure functions of one picture, so they can run anywhere.

Descriptors are computed from the thumbnail, never from the original. So an original is decoded once, and the
network or a new function can fill in later even if the originals are on a disk that is not plugged in.
"""

import io
import logging
from collections.abc import Iterable
from typing import Any

import numpy as np
from PIL import Image

from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.table import encode
from ladeca.geometry import WHOLE, Box

THUMBNAIL_AREA = 320 * 320
LONGEST_SIDE = 4096
QUALITY = 90
MOST_ENLARGEMENT = 6

log = logging.getLogger(__name__)


def thumbnail_area(crop: Box | None) -> int:
    """The area at which a whole scan is kept, so that the part inside the crop is as sharp as any other picture."""
    left, top, right, bottom = crop or WHOLE
    return round(THUMBNAIL_AREA * min(1 / ((right - left) * (bottom - top)), MOST_ENLARGEMENT))


def reduced(image: Image.Image, area: int) -> Image.Image:
    """The image at no more than that area, in its own proportions."""
    factor = min((area / (image.width * image.height)) ** 0.5, LONGEST_SIDE / max(image.size), 1)
    size = max(round(image.width * factor), 1), max(round(image.height * factor), 1)
    return image.resize(size, Image.Resampling.BICUBIC, reducing_gap=1.25)


def jpeg(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=QUALITY, comment=b"")
    return buffer.getvalue()


def picture_of(thumbnail: bytes, crop: Box | None) -> Picture:
    with Image.open(io.BytesIO(thumbnail), formats=["JPEG"]) as image:
        return Picture(np.asarray(image.crop(crop.pixels(*image.size)) if crop else image))


def describe(subject: Any, descriptors: Iterable[Descriptor]) -> dict[str, bytes | None]:
    """The encoded rows of a `Picture` or a `Record`, by descriptor key. None is "unknown"."""
    return {descriptor.key: _row(descriptor, subject) for descriptor in descriptors}


def _row(descriptor: Descriptor, subject: Any) -> bytes | None:
    try:
        return encode(descriptor, descriptor(subject))
    except (ArithmeticError, LookupError, ValueError) as error:
        # One odd picture must not end a night's work on a hundred thousand.
        log.warning("The descriptor %r failed on a picture and is left unknown there: %r", descriptor.name, error)
        return None
