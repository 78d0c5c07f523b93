"""Faces, skin and standing figures, by the detectors that OpenCV ships. All were trained on photographs."""

import threading
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from ladeca.arrays import Floats, Mask, Pixels
from ladeca.descriptors.descriptor import descriptor
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.planes import LONGEST_ASPECT
from ladeca.geometry import Box

SIDE = 400
"""Of a square with the area at which pictures are searched. The smallest face is a twentieth of it."""
FIGURES, COLUMNS = 10, 5
MOST_FACES = 16
SKIN_CR, SKIN_CB, SKIN_LUMA = (140, 173), (90, 127), (80, 245)

_PERSON_IN_WINDOW = Box(0.2, 0.1, 0.8, 0.9)  # the detector's window has a margin round the figure
_detectors = threading.local()  # a cascade keeps the picture that it is searching


def searched(picture: Picture) -> Pixels:
    """Grey in true proportions, at one area whatever the size of the scan."""
    stretch = min(max(picture.aspect, 1 / LONGEST_ASPECT), LONGEST_ASPECT) ** 0.5
    size = round(SIDE * stretch), round(SIDE / stretch)
    return np.asarray(cv2.resize(cv2.cvtColor(picture.rgb, cv2.COLOR_RGB2GRAY), size, interpolation=cv2.INTER_LINEAR))


def faces(picture: Picture) -> list[Box]:
    """Upright frontal faces, largest first, by Viola and Jones's cascade."""
    plane = picture.shared(searched)
    found = _cascade().detectMultiScale(plane, scaleFactor=1.15, minNeighbors=3)
    return sorted(_boxes(found, plane), key=lambda box: (-_area(box), box))


def figures(picture: Picture) -> list[tuple[float, Box]]:
    """Whole standing people with the detector's margin for each, surest first, by Dalal and Triggs's HOG."""
    plane = picture.shared(searched)
    detector = cv2.HOGDescriptor()
    detector.setSVMDetector(np.asarray(cv2.HOGDescriptor.getDefaultPeopleDetector()))
    windows, margins = detector.detectMultiScale(plane, winStride=(8, 8), padding=(16, 16), scale=1.08)
    people = [
        Box(*window.point(*_PERSON_IN_WINDOW[:2]), *window.point(*_PERSON_IN_WINDOW[2:]))
        for window in _boxes(windows, plane)
    ]
    return sorted(zip(np.ravel(margins).tolist(), people, strict=True), reverse=True)


def skin(picture: Picture) -> Mask:
    """The pixels of the square whose colour lies in the range of skin, in YCrCb."""
    least, most = np.transpose([SKIN_LUMA, SKIN_CR, SKIN_CB])
    return np.asarray(cv2.inRange(cv2.cvtColor(picture.square, cv2.COLOR_RGB2YCrCb), least, most)) > 0


@descriptor(lazy=True)
def face_and_skin_areas(picture: Picture) -> Floats:
    """Roots of: the faces out of 16, the largest one's share of the picture, skin's share, and faces against skin.

    The last is the faces' area over that of faces and skin together: 0 without a face, and lower for a nude.
    """
    areas = [_area(box) for box in picture.shared(faces)]
    bare = float(skin(picture).mean())
    against_skin = sum(areas) / (sum(areas) + bare) if areas else 0
    return np.sqrt([min(len(areas) / MOST_FACES, 1), max(areas, default=0), bare, against_skin])


@descriptor(lazy=True)
def figure_boxes(picture: Picture) -> Floats:
    """The ten surest figures, as rows of a score from 0 to 1 and a box, padded with zeros."""
    rows = np.zeros((FIGURES, COLUMNS), np.float32)
    for row, (margin, box) in zip(rows, picture.shared(figures), strict=False):
        row[:] = 1 / (1 + np.exp(-2 * margin)), *box
    return rows.ravel()


def _cascade() -> Any:
    if not hasattr(_detectors, "cascade"):
        # Python reads the file, since OpenCV cannot open every path on Windows.
        text = (Path(cv2.__file__).parent / "data" / "haarcascade_frontalface_alt2.xml").read_text(encoding="utf-8")
        storage = cv2.FileStorage(text, cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
        _detectors.cascade = cv2.CascadeClassifier()
        _detectors.cascade.read(storage.getFirstTopLevelNode())
    return _detectors.cascade


def _boxes(rectangles: Any, plane: Pixels) -> list[Box]:
    height, width = plane.shape
    corners = [(x / width, y / height, (x + w) / width, (y + h) / height) for x, y, w, h in rectangles]
    return [Box(*np.clip(box, 0, 1).tolist()) for box in corners]


def _area(box: Box) -> float:
    return (box.right - box.left) * (box.bottom - box.top)
