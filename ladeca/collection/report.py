"""What adding pictures did."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ladeca.collection.images import printable
from ladeca.wording import counted


class Skipped(NamedTuple):
    path: Path | str
    """A file, or the address or name of something that was to be fetched."""
    reason: str


@dataclass
class AddReport:
    added: int = 0
    """Pictures that the collection did not have."""
    changed: int = 0
    """Pictures whose file was replaced, and that were described again."""
    unchanged: int = 0
    cropped: int = 0
    duplicates: list[Path] = field(default_factory=list)
    """Files with the same bytes as another file. Their picture keeps both paths."""
    skipped: list[Skipped] = field(default_factory=list)
    key: str | None = None
    """The catalogue's column that names the pictures."""
    roles: dict[str, str] = field(default_factory=dict)
    rows_without_picture: int = 0
    pictures_without_row: int = 0
    ambiguous: list[tuple[str, list[Path]]] = field(default_factory=list)
    """Catalogue keys that fit several files, and so were attached to none."""
    awaiting_network: int = 0
    notes: list[str] = field(default_factory=list)

    def summary(self) -> list[str]:
        """Plain sentences on all but the single files that were skipped."""
        roles = "".join(f", the {role} in “{column}”" for role, column in self.roles.items())
        files = sum(isinstance(skipped.path, Path) for skipped in self.skipped)
        sentences = {
            f"Added {counted(self.added, 'picture')}.": self.added or not (self.changed or self.unchanged),
            f"Described {counted(self.changed, 'picture')} again, since the file has changed.": self.changed,
            f"The collection had {counted(self.unchanged, 'picture')} already.": self.unchanged,
            f"Found {counted(len(self.duplicates), 'exact copy', 'exact copies')}. "
            "A picture is kept once, with all its paths and rows.": self.duplicates,
            f"Left out the mount, ruler or colour bar of {counted(self.cropped, 'scan')}.": self.cropped,
            f"Skipped {counted(files, 'file')} that could not be read.": files,
            f"Skipped {counted(len(self.skipped) - files, 'item')} that gave no picture.": len(self.skipped) - files,
            f"The catalogue names the picture in “{self.key}”{roles}.": self.key,
            f"No picture was found for {counted(self.rows_without_picture, 'catalogue row')}.": (
                self.rows_without_picture
            ),
            f"The catalogue has no row for {counted(self.pictures_without_row, 'file')}.": self.pictures_without_row,
        }
        ambiguous = [
            f"The row for “{key}” was left out, since it fits several files: {', '.join(map(printable, paths[:3]))}."
            for key, paths in self.ambiguous[:5]
        ]
        if len(self.ambiguous) > len(ambiguous):
            ambiguous.append(f"The same goes for {counted(len(self.ambiguous) - len(ambiguous), 'other row')}.")
        return [*(sentence for sentence, applies in sentences.items() if applies), *ambiguous, *self.notes]

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {
            "duplicates": [str(path) for path in self.duplicates],
            "skipped": [{"path": str(path), "reason": reason} for path, reason in self.skipped],
            "ambiguous": [{"key": key, "paths": [str(path) for path in paths]} for key, paths in self.ambiguous],
        }
