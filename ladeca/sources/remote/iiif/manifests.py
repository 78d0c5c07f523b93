"""The pictures of one manifest, each with its record and its rights."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from ladeca.sources.remote.iiif.image_api import service_of, size_of, ways
from ladeca.sources.remote.iiif.values import Node, id_of, kind_of, text, texts
from ladeca.sources.remote.works import Miss, Work, first, many, objects, plain, roles_of
from ladeca.sources.rights import CREDIT, RIGHTS, credits_in, licence_uri, rights_in

MANIFEST = "manifest"
"""The column that says where a picture came from."""
DEEPEST_BODY = 8

_FURTHER_ROW = re.compile(r"(.+) \(record ([0-9]{1,4})\)", re.DOTALL)
_REGION = re.compile(r"(?:xywh=)?(?:pixel:|(pct:|percent:))?((?:[0-9]{1,9}(?:\.[0-9]+)?,){3}[0-9]{1,9}(?:\.[0-9]+)?)")
_LINK = re.compile(r"""href=["']([^"']+)""")


def label_in_row(column: str, row: int) -> str:
    """A canvas has one list of metadata. This keeps a picture's several catalogue rows, counted from 0, apart in it."""
    return f"{column} (record {row + 1})" if row else column


def works_of(manifest: Node, url: str, inherited_credit: list[str]) -> list[Work | Miss]:
    """One for each painting annotation that holds an image. A bare canvas counts as a manifest of itself."""
    if kind_of(manifest) == "Canvas":
        manifest, canvases = {}, [dict(manifest)]
    else:
        canvases = objects(first(manifest.get("sequences")).get("canvases") or manifest.get("items"))
    shared = _Shared(manifest, url, inherited_credit, len(canvases))
    found: list[Work | Miss] = []
    for number, canvas in enumerate(canvases, 1):
        for image, region in _images(canvas):
            own, service = id_of(image, url), service_of(image, url)
            rows, roles = shared.record(canvas, number)
            if not (address := service.url(region) if service else own):
                found.append(Miss(f"{url}, canvas {number}", "its image has no address"))
                continue
            size = size_of(image) or size_of(canvas)
            tries = partial(ways, service=service, region=region, presumed=size, own=own) if service else None
            identity = "\n".join([url, id_of(canvas), address])
            found.append(Work(identity, rows[0][roles["title"]], address, rows, MANIFEST, roles, tries))
    return found


def _images(canvas: Node) -> Iterator[tuple[Node, str]]:
    paged = [annotation for page in objects(canvas.get("items")) for annotation in objects(page.get("items"))]
    for annotation in objects(canvas.get("images")) + paged:
        motives = [plain(motive).rpartition(":")[2] for motive in many(annotation.get("motivation"))]
        if "painting" in motives or not motives:
            body = annotation.get("body") or annotation.get("resource")
            if found := _first_image(body, "full", DEEPEST_BODY):
                yield found


def _first_image(bodies: object, region: str, depth: int) -> tuple[Node, str] | None:
    for body in objects(bodies) if depth else ():
        kind, found = kind_of(body), None
        if kind == "Choice":
            options = [*many(body.get("default")), *many(body.get("item")), *many(body.get("items"))]
            found = _first_image(options, region, depth - 1)
        elif kind == "SpecificResource":
            source = body.get("source") or body.get("full")
            found = _first_image({"id": source} if isinstance(source, str) else source, _region(body), depth - 1)
        elif kind in ("Image", "StillImage") or (not kind and plain(body.get("format", "image/")).startswith("image/")):
            found = body, region
        if found:
            return found
    return None


def _region(body: Node) -> str:
    for selector in objects(body.get("selector")):
        if found := _REGION.fullmatch(plain(selector.get("region") or selector.get("value"))):
            return ("pct:" if found[1] else "") + found[2]
    return "full"


def credit_of(node: Node) -> list[str]:
    return texts(node.get("attribution")) + texts(first(node.get("requiredStatement")).get("value"))


def _rights(node: Node) -> list[str]:
    """Some give a link where the bare address belongs."""
    written = [id_of(entry) for entry in many(node.get("rights") or node.get("license"))]
    return [link[1] if (link := _LINK.search(entry)) else text(entry) for entry in written if entry]


def _rows(node: Node) -> list[dict[str, str]]:
    rows: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list), {1: defaultdict(list)})
    for entry in objects(node.get("metadata")):
        label, values = text(entry.get("label")) or "note", texts(entry.get("value"))
        further = _FURTHER_ROW.fullmatch(label)
        rows[int(further[2]) if further else 1][further[1] if further else label] += values
    cells = [
        {name: " | ".join(dict.fromkeys(values)) for name, values in row.items() if values} for row in rows.values()
    ]
    if description := text(node.get("summary") or node.get("description"), "\n"):
        cells[0].setdefault("description", description)
    return cells


class _Shared:
    """What a manifest says of all its canvases."""

    def __init__(self, manifest: Node, url: str, inherited_credit: list[str], canvases: int) -> None:
        self.url, self.canvases = url, canvases
        self.label, self.row = text(manifest.get("label")), _rows(manifest)[0]
        self.year = plain(manifest.get("navDate"))[:4]
        self.rights, self.credit = _rights(manifest), credit_of(manifest) or inherited_credit
        self.separate_works = "individuals" in many(manifest.get("behavior") or manifest.get("viewingHint"))

    def record(self, canvas: Node, number: int) -> tuple[list[dict[str, str]], dict[str, str]]:
        """A canvas's rows and their roles. Its own word goes before the manifest's, but both are owed their credit."""
        own, *further = _rows(canvas)
        own_roles = roles_of(own)
        title = {} if "title" in own_roles else {"title": self._title(text(canvas.get("label")), number)}
        row = title | own | {name: cell for name, cell in self.row.items() if name not in title | own}
        if "date" not in roles_of(row) and (year := plain(canvas.get("navDate"))[:4] or self.year):
            row.setdefault("date", year)
        roles = roles_of(row) | own_roles | {role: role for role in title}
        rows = [row, *filter(None, further)]
        known = {licence_uri(line) or line for line in rights_in(rows)}
        _append(
            row, RIGHTS, [line for line in _rights(canvas) or self.rights if (licence_uri(line) or line) not in known]
        )
        credits = credits_in([{CREDIT: line} for line in (*credit_of(canvas), *self.credit)])
        _append(row, CREDIT, [line for line in credits if line not in credits_in(rows)])
        row.setdefault(MANIFEST, self.url)
        return rows, roles

    def _title(self, label: str, number: int) -> str:
        """A canvas's label may be a work's title, or only "fol. 3r"."""
        label = "" if label == "-" else label
        if self.canvases == 1:
            return self.row.get(roles_of(self.row).get("title", ""), "") or self.label or label or "Untitled"
        if label and (self.separate_works or self.label in label):
            return label
        return ", ".join(filter(None, [self.label, label or f"picture {number}"]))


def _append(row: dict[str, str], column: str, lines: list[str]) -> None:
    if lines:
        row[column] = "\n".join(filter(None, [row.get(column), *lines]))
