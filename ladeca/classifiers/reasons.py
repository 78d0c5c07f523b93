"""What a method has to say, as plain data that the terminal prints and the browser draws."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ladeca.arrays import Mask
from ladeca.geometry import Box


@dataclass(frozen=True)
class Chart:
    """A table of numbers, with a hint at how to draw it."""

    title: str
    caption: str
    """How to read it, for someone who knows no statistics."""
    rows: Sequence[str]
    series: Mapping[str, Sequence[float]]
    """Columns by name, each with a value for every row. NaN is left blank."""
    kind: Literal["bars", "heatmap"] = "bars"
    axis: str = ""
    """What the values are."""
    percent: bool = False
    """The values are shares, to be shown as percentages."""
    baseline: tuple[str, float] | None = None
    """A named line across the bars, such as the share of the commonest class."""
    spread: Mapping[str, Sequence[float]] = field(default_factory=dict)
    """Half the length of the error bars, for some of the series."""


@dataclass(frozen=True)
class Highlight:
    """Something to point at in a picture, which is taken without its mount. The reader switches between them."""

    label: str
    mask: Mask | None = field(default=None, compare=False, repr=False)
    """The pixels meant, shape (height, width) at any size: it is stretched over the picture."""
    boxes: Sequence[tuple[Box, str]] = ()
    """Rectangles, each with a short caption."""


@dataclass(frozen=True)
class Reasons:
    """Why a picture got its verdict."""

    lay: Sequence[str]
    """A few sentences without jargon or formulas."""
    expert: Sequence[str] = ()
    """Sentences with the numbers and the method's own terms."""
    counterfactuals: Sequence[str] = ()
    """What would have to differ for another verdict."""
    warning: str = ""
    """Why the verdict is doubtful, if it is."""
    highlights: Sequence[Highlight] = ()
    charts: Sequence[Chart] = ()
    """Shown to the expert."""
