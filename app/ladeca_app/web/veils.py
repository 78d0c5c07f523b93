"""Pointing at some pixels of a picture, by veiling all the others."""

import base64
import io
from typing import Any

import numpy as np
import PIL.Image

from ladeca import Image
from ladeca.arrays import Mask
from ladeca.descriptors.describing import picture_of
from ladeca.geometry import WHOLE
from ladeca_app.web.studio import studio

DARK, LIGHT = 16, 225
OPACITY = 210
DARKEST_SEEN = 90
"""Pixels that are darker than this on average would be lost under a dark veil, and get a light one."""


def veil(image: Image, mask: Mask) -> dict[str, Any]:
    """The viewer's `veil`, which leaves only a mask's pixels clear. The mask is stretched over the picture's crop."""
    grey = PIL.Image.fromarray(picture_of(studio().art.thumbnail(image), image.crop).rgb).convert("L")
    meant = np.asarray(grey.resize(mask.shape[::-1]))[mask]
    shade = LIGHT if meant.size and meant.mean() < DARKEST_SEEN else DARK
    layers = np.dstack([np.full(mask.shape, shade), np.where(mask, 0, OPACITY)]).astype(np.uint8)
    png = io.BytesIO()
    PIL.Image.fromarray(layers).save(png, "PNG")
    return {"src": f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}", "box": image.crop or WHOLE}
