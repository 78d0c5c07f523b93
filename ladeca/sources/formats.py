"""The kinds of picture file that LadeCA reads."""

import re

from ladeca.sources.text import listed

FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "GIF", "BMP", "JPEG2000", "AVIF", "HEIF")
"""Pillow's names. Its other readers stay unused: some, such as EPS, start another program."""

FORMAT_NAMES = "JPEG, PNG, TIFF, WebP, GIF, BMP, JPEG 2000, HEIC or AVIF"

PICTURE_SUFFIXES = frozenset(
    listed("jpg jpeg jpe jfif png tif tiff ptif webp gif bmp jp2 j2k jpf jpx heic heif hif avif")
)

SIGNATURE_BYTES = 32
SIGNATURE = re.compile(
    rb"(?P<jpg>\xff\xd8\xff) | (?P<png>\x89PNG\r\n) | (?P<tiff>II[*+]\0|MM\0[*+]) | (?P<webp>RIFF....WEBP)"
    rb"| (?P<gif>GIF8[79]a) | (?P<bmp>BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0)"
    rb"| (?P<jp2>\0\0\0\x0cjP\x20\x20) | (?P<j2k>\xff\x4f\xff\x51)"
    rb"| (?P<avif>....ftypavi[fs]) | (?P<heic>....ftyp(?:hei[cxms]|hev[cx]|m[is]f1))",
    re.VERBOSE | re.DOTALL,
)


def suffix_of(start: bytes) -> str:
    """The extension that suits a file which begins so, such as ".jpg". Empty if it is no picture."""
    return f".{found.lastgroup}" if (found := SIGNATURE.match(start)) else ""


def without_suffix(name: str) -> str:
    """A name without its picture extension. Other endings stay: `1966.73` is an inventory number."""
    stem, _, suffix = name.rpartition(".")
    return stem if stem and suffix.lower() in PICTURE_SUFFIXES else name
