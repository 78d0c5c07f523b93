"""A IIIF Presentation 3 manifest, with a folder of its pictures beside it. Any plain web server can publish both."""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ladeca import Image, LadecaError
from ladeca.collection.scans import ID_LENGTH
from ladeca.files import replacing
from ladeca.progress import Progress
from ladeca.sources.records import Record
from ladeca.sources.remote.guard import FetchError, web_address
from ladeca.sources.remote.iiif.manifests import label_in_row
from ladeca.sources.remote.iiif.values import as_value
from ladeca.sources.remote.iiif.walking import UNPUBLISHED, picture_folder
from ladeca.sources.remote.works import roles_of
from ladeca.sources.rights import credits_in, licence_uri, rights_in
from ladeca_app.exports.folder import scratch_folder
from ladeca_app.exports.pictures import Copier, Copy
from ladeca_app.exports.selection import Entry, Selection

CONTEXT = "http://iiif.io/api/presentation/3/context.json"

_OUR_PICTURE = re.compile(rf"[0-9a-f]{{{ID_LENGTH}}}\.\w+")


def write_manifest(selection: Selection, target: Path, progress: Progress, base_url: str | None) -> list[str]:
    base, pictures = _base(base_url or UNPUBLISHED), target.with_name(picture_folder(target.stem))
    earlier = list(pictures.iterdir()) if pictures.exists() else []
    if any(not (_OUR_PICTURE.fullmatch(file.name) or file.name.startswith(".")) for file in earlier):
        raise LadecaError(f"The pictures would go into {pictures}, which holds other files. Choose another name.")
    with scratch_folder(target) as folder:
        copier, canvases = Copier(selection.art, folder, for_browsers=True), []
        for entry in selection:
            canvases.append(_canvas(selection, entry, copier.copy(entry.image, entry.image.id), base + pictures.name))
            progress("Copying pictures", len(canvases), len(selection))
        pictures.mkdir(exist_ok=True)
        copies = {file.replace(pictures / file.name) for file in list(folder.iterdir())}
    manifest = {"@context": CONTEXT, "id": base + quote(target.name, errors="replace"), "type": "Manifest"}
    described = {"label": _text(selection.title), "behavior": ["individuals"]}
    if selection.description:
        described["summary"] = _text(selection.description)
    with replacing(target) as file:
        content = manifest | described | _common(canvases) | {"items": canvases}
        file.write(json.dumps(content, ensure_ascii=False, indent=1).encode(errors="replace"))
    for stale in set(earlier) - copies:  # it would be published unawares
        if _OUR_PICTURE.fullmatch(stale.name):
            stale.unlink()
    advice = (
        f"To publish it, put {target.name} and the folder {pictures.name} at {base}"
        if base_url
        else f"Keep {target.name} and the folder {pictures.name} together. LadeCA can add them as they are. "
        "For other IIIF viewers, export again with the web address at which they will be published."
    )
    return [advice, *copier.notes]


def _base(typed: str) -> str:
    try:
        url = web_address(typed)
    except FetchError as error:
        raise LadecaError(f"“{typed}” is no web address. Give one such as https://example.org/iiif/") from error
    if url.query or url.userinfo:
        raise LadecaError("Give the address of the folder alone, with no “?” and no password in it.")
    return str(url).rstrip("/") + "/"


def _text(*values: str) -> dict[str, list[str]]:
    return {"none": [as_value(value) for value in values]}


def _canvas(selection: Selection, entry: Entry, copy: Copy, folder: str) -> dict[str, Any]:
    image, size = entry.image, {"width": copy.width, "height": copy.height}
    id_ = f"{folder}/canvas/{image.id}"
    body = {"id": f"{folder}/{copy.name}", "type": "Image", "format": copy.media_type, **size}
    painting = {"id": f"{id_}/painting", "type": "Annotation", "motivation": "painting", "target": id_, "body": body}
    canvas: dict[str, Any] = {"id": id_, "type": "Canvas", "label": {"none": [image.title]}, **size}
    if cells := _cells(image):
        canvas["metadata"] = [{"label": {"none": [label]}, "value": _text(cell)} for label, cell in cells]
    canvas |= _statements(image.record)
    canvas["items"] = [{"id": f"{id_}/page", "type": "AnnotationPage", "items": [painting]}]
    if selection.word and entry.standing:
        # A comment, so that it is not taken for a part of the record when the manifest is added again.
        verdict = f"“{selection.word.name}”: {entry.standing}, score {entry.score}"
        comment = {"id": f"{id_}/verdict", "type": "Annotation", "motivation": "commenting", "target": id_}
        text = {"type": "TextualBody", "format": "text/plain", "value": verdict}
        canvas["annotations"] = [{"id": f"{id_}/notes", "type": "AnnotationPage", "items": [comment | {"body": text}]}]
    return canvas


def _cells(image: Image) -> list[tuple[str, str]]:
    """The record. Where a heading does not tell that it holds the title, artist or date, these are repeated."""
    rows = [{name: cell for name, cell in row.items() if cell} for row in image.record.rows] or [{}]
    guessed = Record(tuple(rows), roles_of(rows[0]))
    for role in ("date", "artist", "title"):
        if (meant := getattr(image, role)) and meant != getattr(guessed, role) and role not in rows[0]:
            rows[0] = {role: meant} | rows[0]
    return [(label_in_row(name, number), cell) for number, row in enumerate(rows) for name, cell in row.items()]


def _statements(record: Record) -> dict[str, Any]:
    """`rights` can hold only one well-known address. Any other statement stands in the metadata alone."""
    statements: dict[str, Any] = {}
    if len(licences := {licence_uri(line) for line in rights_in(record.rows)} - {None}) == 1:
        statements["rights"] = licences.pop()
    if credits := credits_in(record.rows):
        statements["requiredStatement"] = {"label": {"en": ["Attribution"]}, "value": _text(*credits)}
    return statements


def _common(canvases: list[dict[str, Any]]) -> dict[str, Any]:
    """Many viewers show only the manifest's own statements. It can have those that hold for every canvas."""
    return {
        name: canvases[0][name]
        for name in ("rights", "requiredStatement")
        if all(name in canvas and canvas[name] == canvases[0][name] for canvas in canvases)
    }
