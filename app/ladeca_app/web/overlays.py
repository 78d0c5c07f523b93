"""Pointing at parts of a picture in the viewer."""

import base64
import io
from typing import Any

import numpy as np
import PIL.Image

from ladeca import Image
from ladeca.classifiers.reasons import Highlight
from ladeca.geometry import WHOLE


def overlay_of(image: Image, highlight: Highlight) -> dict[str, Any]:
    """What overlay.mjs draws. The veil is opaque where the pixels are not meant."""
    veil = None
    if highlight.mask is not None:
        file, alpha = io.BytesIO(), np.where(highlight.mask, 0, 255).astype(np.uint8)
        PIL.Image.fromarray(np.dstack([alpha, alpha])).save(file, "PNG")
        veil = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
    boxes = [{"box": [float(edge) for edge in box], "caption": caption} for box, caption in highlight.boxes]
    return {"within": image.crop or WHOLE, "veil": veil, "boxes": boxes}
