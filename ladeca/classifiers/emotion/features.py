"""The twelve groups of crafted features, by name, as they follow from the stored descriptors."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats
from ladeca.classifiers.method import side_by_side
from ladeca.descriptors import affect, colour_names, kinds, people, symmetry, texture, tone
from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.table import Table

CHANNELS = ("hue", "saturation", "brightness")
SCALES = ("fine", "middling", "broad")
ORDINALS = ("first", "second", "third")
BASIC_COLOURS = {
    "black": "black",
    "blue": "blue pale_blue light_blue dark_blue turquoise pale_turquoise light_turquoise",
    "brown": "pale_orange dark_orange",
    "green": "green pale_green light_green dark_green dark_turquoise dark_yellow",
    "grey": "dark_grey grey light_grey",
    "orange": "orange light_orange",
    "pink": "pink pale_pink light_pink light_red",
    "purple": "purple pale_purple light_purple dark_purple dark_pink",
    "red": "red pale_red dark_red",
    "white": "white",
    "yellow": "yellow pale_yellow light_yellow",
}
"""The eleven basic colours, by the finer names that each takes in."""

_BASIC = np.column_stack([colour_names.among(names.split()) for names in BASIC_COLOURS.values()])


class Group(NamedTuple):
    name: str
    features: Sequence[str]
    """Each reads well after "its", and before "is high"."""
    reads: Sequence[Descriptor]
    compute: Callable[..., Floats]
    """From the rows of the descriptors that it reads, to shape (pictures, features)."""
    catalogued: bool = False
    """Its one feature is no amount, but the code of a name in the catalogue, or 0 for none."""

    def values(self, table: Table) -> Floats:
        """NaN where a picture has not been described."""
        blocks = [side_by_side(table, [descriptor]).astype(np.float64) for descriptor in self.reads]
        if self.catalogued:
            return np.nan_to_num(blocks[0])
        values = np.full((len(table), len(self.features)), np.nan)
        known = np.isfinite(np.hstack(blocks)).all(axis=1)
        if known.any():
            values[known] = self.compute(*(block[known] for block in blocks))
        return values


def _tone(means: Floats) -> Floats:
    return np.column_stack([means[:, :2], affect.feelings(means)])


def _hue(means: Floats, concentration: Floats, names: Floats) -> Floats:
    vectors = 2 * means[:, affect.HUES].reshape(-1, 2, 2) - 1
    lengths = np.linalg.norm(vectors, axis=2, keepdims=True)
    statistics = np.dstack([vectors / np.maximum(lengths, 1e-3), 1 - lengths]).reshape(-1, 6)
    return np.column_stack([statistics, concentration, np.sqrt(np.square(names) @ _BASIC)])


def _texture(sizes: Floats, tones: Floats, directions: Floats, textures: Floats) -> Floats:
    """Tamura's three measures are moments of histograms that the comparison functions keep as root shares."""
    sizes, tones, directions = (x**2 / (x**2).sum(axis=1, keepdims=True) for x in (sizes, tones, directions))
    grades = np.linspace(0, 1, tones.shape[1])
    departures = grades - (tones @ grades)[:, np.newaxis]
    variance, fourth = ((tones * departures**power).sum(axis=1) for power in (2, 4))
    contrast = variance / np.maximum(fourth, 1e-12) ** 0.25  # the standard deviation over the kurtosis's fourth root
    directionality = 1 + (directions * np.log(directions + 1e-12)).sum(axis=1) / np.log(directions.shape[1])
    wavelets = textures[:, affect.WAVELETS]
    sums = wavelets.reshape(-1, len(CHANNELS), len(SCALES)).sum(axis=1)
    coarseness = sizes @ 2.0 ** np.arange(sizes.shape[1])
    return np.column_stack([coarseness, contrast, directionality, wavelets, sums, textures[:, affect.NEIGHBOURS]])


def _figures(boxes: Floats) -> Floats:
    scores = boxes[:, :: people.COLUMNS]
    return np.column_stack([np.count_nonzero(scores, axis=1), boxes[:, : len(ORDINALS) * people.COLUMNS]])


def _named(pattern: str, *choices: Sequence[object]) -> list[str]:
    return [pattern.format(*choice) for choice in product(*choices)]


def _hue_names(of: str) -> list[str]:
    return [f"{of}lean to red, from turquoise", f"{of}lean to yellow-green, from violet"]


GROUPS = (
    Group(
        "saturation and brightness",
        ["saturation", "brightness", "pleasure score", "arousal score", "dominance score"],
        [affect.mean_colour],
        _tone,
    ),
    Group(
        "hue",
        [
            *_hue_names("vivid colours’ "),
            "variety of vivid hues",
            *_hue_names(""),
            "variety of hues",
            "reliance on one colour",
            *_named("share of {}", list(BASIC_COLOURS)),
        ],
        [affect.mean_colour, affect.colour_concentration, colour_names.colour_names],
        _hue,
    ),
    Group(
        "texture",
        [
            "coarseness",
            "contrast",
            "directionality",
            *_named("{1} detail in {0}", CHANNELS, SCALES),
            *_named("{} detail", SCALES),
            *_named("{1} of {0}", CHANNELS, ("local contrast", "continuity", "uniformity", "smoothness")),
        ],
        [texture.element_sizes, tone.brightness_histogram, texture.edge_histogram, affect.channel_textures],
        _texture,
    ),
    Group(
        "lines",
        _named("{1} of {0} lines", ("static", "dynamic"), ("steepness", "slant", "length", "amount")),
        [affect.line_slopes],
        np.asarray,
    ),
    Group(
        "rule of thirds",
        [
            *_hue_names("middle’s "),
            *_named("middle’s {}", CHANNELS[1:]),
            *_named("middle’s share of the detail in {}", CHANNELS),
        ],
        [affect.inner_rectangle],
        np.asarray,
    ),
    Group(
        "faces and skin",
        ["number of faces", "largest face’s size", "share of skin colour", "ratio of face to skin"],
        [people.face_and_skin_areas],
        np.asarray,
    ),
    Group(
        "people",
        [
            "number of figures",
            *_named("{} figure’s {}", ORDINALS, ("clearness", "left edge", "top edge", "right edge", "bottom edge")),
        ],
        [people.figure_boxes],
        _figures,
    ),
    Group(
        "bilateral symmetry",
        [
            "number of mirrored details",
            "mirror symmetry",
            *_named("mirror axis’s {}", ("distance from the middle", "uprightness", "lean to the left")),
        ],
        [symmetry.mirror_axis],
        np.asarray,
    ),
    Group(
        "rotational symmetry",
        _named("{} centre of rotation’s {}", ORDINALS, ("clearness", "radius", "place across", "place down")),
        [symmetry.rotation_centres],
        np.asarray,
    ),
    Group(
        "radial symmetry",
        _named("roundness in row {}, column {} of the grid", *[range(1, symmetry.GRID + 1)] * 2),
        [symmetry.radial_map],
        np.asarray,
    ),
    Group("genre", ["genre"], [kinds.catalogue_genre], np.asarray, catalogued=True),
    Group("style", ["style"], [kinds.catalogue_style], np.asarray, catalogued=True),
)

LEARNED = "learned features"


class Layout(NamedTuple):
    """What the columns of X are: those groups' features in order, then the learned ones, which count as one."""

    groups: Sequence[Group]
    learned: bool

    @property
    def crafted(self) -> int:
        """The number of crafted columns."""
        return sum(len(group.features) for group in self.groups)

    @property
    def names(self) -> list[str]:
        """Of the features."""
        return [name for group in self.groups for name in group.features] + [LEARNED] * self.learned

    @property
    def members(self) -> dict[str, list[int]]:
        """For each group, and for the learned features, their places in `names`."""
        owners = [group.name for group in self.groups for _ in group.features] + [LEARNED] * self.learned
        return {name: [place for place, owner in enumerate(owners) if owner == name] for name in owners}

    @property
    def catalogued(self) -> list[int]:
        """The columns that hold codes."""
        return [self.members[group.name][0] for group in self.groups if group.catalogued]
