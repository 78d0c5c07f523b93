"""Asking an image service for a picture of a size that it can give."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from ladeca.sources.remote.fetching import Fetcher
from ladeca.sources.remote.guard import FetchError
from ladeca.sources.remote.iiif.values import Node, id_of, kind_of
from ladeca.sources.remote.works import count, many, objects, plain

SIDE = 1600
"""The longer side that is asked for: enough to look closely, and some hundred kB."""

Size = tuple[int, int]

_VERSION = re.compile(r"ImageService([123])|/api/image/([123])|/(?:image-api)/(1)?")


def size_of(node: Node) -> Size | None:
    width, height = count(node.get("width")), count(node.get("height"))
    return (width, height) if width and height else None


@dataclass(frozen=True)
class Service:
    id: str
    version: int
    level: int
    size: Size | None
    sizes: list[Size]
    most: tuple[float, float, float]
    """The largest width, height and area that it gives."""

    @classmethod
    def read(cls, node: Node, id_: str) -> Self | None:
        """None for a service of another kind, such as a search."""
        profiles = many(node.get("profile"))
        signs = " ".join([kind_of(node), *map(plain, [*many(node.get("@context")), *profiles])])
        version, level = _VERSION.search(signs), re.search(r"level([012])", signs)
        if not id_ or not (version or level):
            return None
        # Version 2 keeps its limits in the profile.
        limits = {name: count(value) for part in [*objects(profiles), node] for name, value in part.items()}
        width = limits.get("maxWidth") or math.inf
        return cls(
            id_.removesuffix("/info.json").rstrip("/"),
            int(next(filter(None, version.groups()), 1)) if version else 3,
            int(level[1]) if level else 1,
            size_of(node),
            sorted(filter(None, map(size_of, objects(node.get("sizes"))))),
            (width, limits.get("maxHeight") or width, limits.get("maxArea") or math.inf),
        )

    def url(self, region: str, size: str | None = None) -> str:
        whole, quality = "max" if self.version == 3 else "full", "native" if self.version == 1 else "default"
        return f"{self.id}/{region if self.level else 'full'}/{size or whole}/0/{quality}.jpg"

    def reduced(self, region: str, presumed: Size | None = None) -> Iterator[str]:
        """Addresses of the picture at about `SIDE`, and never enlarged. None if too little is known."""
        if not self.level:
            if self.sizes:
                width, height = next((size for size in self.sizes if max(size) >= SIDE), self.sizes[-1])
                if max(width, height) < SIDE / 2:  # mere thumbnails
                    yield self.url(region)
                forms = [f"{width},{height}", f"{width},"]
                yield from (self.url(region, form) for form in (forms if self.version == 3 else forms[::-1]))
        elif whole := self.size or presumed:
            width, height = _extent(region, whole)
            scale = min(SIDE / max(width, height), self.most[0] / width, self.most[1] / height)
            scale = min(scale, math.sqrt(self.most[2] / (width * height)))
            # A presumed size may be too small, and the whole image very large, so the width is still given.
            fits = scale >= 1 and self.size
            yield self.url(region, None if fits else f"{max(int(width * min(scale, 1) + 1e-6), 1)},")


def _extent(region: str, whole: Size) -> Size:
    if region == "full":
        return whole
    left, top, width, height = map(float, region.removeprefix("pct:").split(","))
    across, down = (whole[0] / 100, whole[1] / 100) if region.startswith("pct:") else (1, 1)
    width, height = min(width * across, whole[0] - left * across), min(height * down, whole[1] - top * down)
    return max(int(width), 1), max(int(height), 1)


def service_of(image: Node, base: str) -> Service | None:
    services = (Service.read(node, id_of(node, base)) for node in objects(image.get("service")))
    return max(filter(None, services), key=lambda service: (service.level > 0, service.version), default=None)


def ways(fetcher: Fetcher, service: Service, region: str, presumed: Size | None, own: str) -> Iterator[str]:
    """The addresses to try, best first. info.json is fetched only if the manifest says too little, or is wrong.

    presumed: the size that the manifest gives for the image, which need not be the service's.
    own: the image's own address, apart from the service.
    """
    yield from service.reduced(region)
    with suppress(FetchError):
        info = fetcher.document(f"{service.id}/info.json", keep_with="width").content
        service = Service.read(info, service.id) or service
    yield from service.reduced(region, presumed)
    yield service.url(region)
    if own and region == "full":
        yield own
