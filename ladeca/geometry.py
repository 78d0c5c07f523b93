"""Places in a picture, as fractions of its width and height from the top left corner."""

from typing import NamedTuple


class Box(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    def pixels(self, width: int, height: int) -> tuple[int, int, int, int]:
        """The box in an image of that size. It always holds at least one pixel."""
        left, top = min(round(self.left * width), width - 1), min(round(self.top * height), height - 1)
        return left, top, max(round(self.right * width), left + 1), max(round(self.bottom * height), top + 1)

    def point(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the box lies in the whole picture."""
        return self.left + x * (self.right - self.left), self.top + y * (self.bottom - self.top)


WHOLE = Box(0.0, 0.0, 1.0, 1.0)


class Region(NamedTuple):
    """An ellipse around a fixation. Its radius is the same fraction of the width and of the height."""

    x: float
    y: float
    radius: float

    def within(self, crop: Box) -> "Region":
        """A region of a cropped picture, as a region of the whole scan."""
        shrinkage = ((crop.right - crop.left) * (crop.bottom - crop.top)) ** 0.5
        return Region(*crop.point(self.x, self.y), self.radius * shrinkage)


class Line(NamedTuple):
    """A line element, drawn from its start through its middle to its end."""

    start: tuple[float, float]
    middle: tuple[float, float]
    end: tuple[float, float]

    def within(self, crop: Box) -> "Line":
        """A line of a cropped picture, as a line of the whole scan."""
        return Line(*(crop.point(*point) for point in self))


class Match(NamedTuple):
    """A part of a prototype, its counterpart in another picture, and how well they agree, from 0 to 1."""

    prototype: Region | Line
    picture: Region | Line
    quality: float
