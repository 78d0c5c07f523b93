"""Lists of pictures that the browser is looking at. It fetches them a page at a time, and they never shift under it."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ladeca import Image, Images
from ladeca.recent import Recent
from ladeca_app.web.wording import byline

PAGE_SIZE = 48
KEPT = 48  # 8 MB each at a million pictures


@dataclass(frozen=True)
class Listing:
    images: Sequence[Image]
    examples: Mapping[str, str]

    def page(self, number: int) -> list[dict[str, Any]]:
        return self.items(slice(number * PAGE_SIZE, (number + 1) * PAGE_SIZE))

    def items(self, part: slice) -> list[dict[str, Any]]:
        return [
            {
                "id": image.id,
                "aspect": round(image.width / image.height, 3),
                "title": image.title,
                "byline": byline(image),
                "credit": image.credit,
                "example": self.examples.get(image.id),
            }
            for image in self.images[part]
        ]


class Listings:
    """The listings that were used most lately, by a token that depends on their content alone."""

    def __init__(self) -> None:
        self._kept = Recent[Listing](KEPT)

    def offer(self, images: Sequence[Image], examples: Mapping[str, str] | None = None) -> dict[str, Any]:
        """Keep the pictures, and return what listing.mjs needs. The first page goes along, to save a round trip."""
        listing = Listing(images, examples or {})
        order = images.number_array.tobytes() if isinstance(images, Images) else repr([i.id for i in images]).encode()
        token = hashlib.sha256(order + repr(listing.examples).encode()).hexdigest()[:24]
        self._kept.put(token, listing)
        return {"token": token, "count": len(images), "pageSize": PAGE_SIZE, "first": listing.page(0)}

    def get(self, token: str) -> Listing | None:
        return self._kept.get(token)
