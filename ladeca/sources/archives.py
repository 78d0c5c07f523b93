"""Zip files that users hand over: a small one must not fill the memory."""

import zipfile
from collections.abc import Sequence

MOST_EXPANSION = 200
"""Tables and thesauri shrink some 10 to 50 times when they are packed."""
ALWAYS_UNPACKED = 50_000_000


class OversizedError(Exception):
    """Its text completes "… cannot be read:"."""


def check_sizes(members: Sequence[zipfile.ZipInfo], most: int) -> None:
    """Refuse, by the table of contents alone, members that together unpack to more than `most` bytes."""
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise zipfile.BadZipFile("it is packed in an unusual way")  # zipfile unpacks the others without a bound
    unpacked = sum(member.file_size for member in members)
    if unpacked > most:
        raise OversizedError(f"it unpacks to more than {most // 10**9} GB.")
    if unpacked > max(ALWAYS_UNPACKED, MOST_EXPANSION * sum(member.compress_size for member in members)):
        raise OversizedError(f"it unpacks to more than {MOST_EXPANSION} times its size, which no ordinary file does.")
