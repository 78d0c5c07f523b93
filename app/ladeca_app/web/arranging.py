"""A set of pictures in its own order, as a Kohonen wall, or along a timeline. layouts.mjs draws all three."""

import hashlib
from typing import Any

import numpy as np

from ladeca import Images, LadecaError
from ladeca.semantics.distribution import timeline
from ladeca.semantics.kohonen import wall
from ladeca_app.web.studio import studio

LAYOUTS = {"": "Grid", "wall": "Wall", "timeline": "Timeline"}
LARGEST_WALL = 100_000
UNDATED = "undated"


def offer(images: Images, layout: str) -> dict[str, Any]:
    """A listing, with the columns of a wall or the periods of a timeline."""
    art, listings = studio().art, studio().listings
    if layout == "wall" and len(images):
        if len(images) > LARGEST_WALL:
            raise LadecaError(f"A wall holds at most {LARGEST_WALL:,} pictures. Narrow these down first.")
        key = ("wall", hashlib.sha256(np.sort(images.positions).tobytes()).digest())
        hung = art.snapshot().remember(key, lambda: wall(art, images))
        return listings.offer(hung.images) | {"columns": hung.columns}
    if layout == "timeline" and len(images):
        line = timeline(art, images)
        groups = [(period.label, period.images) for period in line.periods] + [(UNDATED, line.undated)]
        ordered = art.images.at(np.concatenate([group.positions for _, group in groups]))
        return listings.offer(ordered) | {"periods": [{"label": label, "count": len(g)} for label, g in groups if g]}
    return listings.offer(images)
