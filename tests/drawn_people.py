"""A face and a figure that are just lifelike enough for OpenCV's detectors."""

import numpy as np
from PIL import Image, ImageDraw

from drawn_figures import INK, PAPER
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.planes import blur

SKIN = (224, 172, 140)


def face(x=0.5, y=0.5, size=0.25):
    """An oval that is 1.6 sizes wide and 2.1 high, with eyes, brows, nose and mouth."""
    image = Image.new("RGB", (320, 320), (60, 70, 90))

    def oval(u, v, width, height, colour):
        corners = x + size * (u - width), y + size * (v - height), x + size * (u + width), y + size * (v + height)
        ImageDraw.Draw(image).ellipse([320 * corner for corner in corners], colour)

    oval(0, 0, 0.8, 1.05, SKIN)
    for side in (-0.34, 0.34):
        oval(side, -0.2, 0.22, 0.11, (70, 45, 35))
        oval(side, -0.42, 0.24, 0.04, (90, 60, 45))
    oval(0, 0.25, 0.15, 0.05, (150, 100, 80))
    oval(0, 0.55, 0.3, 0.07, (120, 60, 55))
    return Picture(blur(np.array(image), 2))


def silhouette(x=0.5, height=0.6):
    """A standing person, halfway down the picture."""
    image = Image.new("RGB", (320, 320), PAPER)
    half = [(0.03, 0.12), (0.12, 0.18), (0.14, 0.48), (0.09, 0.5), (0.1, 1), (0.04, 1), (0, 0.6)]
    outline = [*half, *((-u, v) for u, v in reversed(half)), (0, 0.07)]
    *body, head = [(320 * (x + u * height), 320 * (0.5 + (v - 0.5) * height)) for u, v in outline]
    ImageDraw.Draw(image).polygon(body, INK)
    ImageDraw.Draw(image).circle(head, 320 * 0.06 * height, INK)
    return Picture(blur(np.array(image), 1))
