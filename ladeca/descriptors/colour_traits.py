"""The twelve colour traits of the ANYXI and C-LAD papers, which follow from the counts of the colour names.

Departures from the papers' text, where the authors' own values decide: `bluish` counts names, not pixels, and
`red_green` takes in orange.
"""

from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats
from ladeca.descriptors.colour_names import FEWEST_PIXELS, HUES, NAMES, PIXELS, TONES, among, pixel_counts
from ladeca.errors import NotFoundError
from ladeca.wording import did_you_mean


class Traits(NamedTuple):
    """One thing for each trait, in the order of the authors' tables. The values run from 0 to 1."""

    darkness: Floats
    no_paleness: Floats
    contrast: Floats
    red_colours: Floats
    hues: Floats
    qcds: Floats
    bluish: Floats
    greyish: Floats
    vividness: Floats
    warmth: Floats
    yellow_blue: Floats
    red_green: Floats


TRAITS = Traits._fields
BAROQUE, IMPRESSIONISM, POST_IMPRESSIONISM = FAMILIES = slice(0, 4), slice(4, 8), slice(8, 12)
"""The four traits by which the papers know each style."""


def _of_hues(*hues: str) -> tuple[str, ...]:
    return tuple(tone + hue for hue in hues for tone in TONES)


_DARK = ("black", "dark_grey", *(f"dark_{hue}" for hue in HUES))
_PALE = ("grey", *(f"pale_{hue}" for hue in HUES))
_GREYS = ("dark_grey", "grey", "light_grey")

NAMES_BEHIND = {
    "darkness": _DARK,
    "no_paleness": _PALE,
    "contrast": _DARK + _PALE,
    "red_colours": _of_hues("red", "orange"),
    "bluish": _of_hues("blue"),
    "greyish": _GREYS,
    "vividness": HUES,
    "warmth": _of_hues("red", "orange", "yellow"),
    "yellow_blue": _of_hues("yellow", "blue"),
    "red_green": _of_hues("red", "orange", "green"),
}
"""The colours that each trait is about. `no_paleness` is the lack of its own; `hues` and `qcds` are about all."""

_BEHIND = {trait: among(names) for trait, names in NAMES_BEHIND.items()}
_YELLOW = among(_of_hues("yellow"))
_HUE_GROUPS = [among(names) for names in (*map(_of_hues, HUES), ["black"], ["white"], _GREYS)]
HUE_GROUPS = len(_HUE_GROUPS)


def names_behind(name: str) -> tuple[str, ...]:
    """The colour names that a trait is about. A colour name stands for itself."""
    if name in TRAITS:
        return NAMES_BEHIND.get(name, NAMES)
    if name not in NAMES:
        raise NotFoundError(f"No colour or trait is named “{name}”.{did_you_mean(name, NAMES + TRAITS)}")
    return (name,)


def traits_of(root_shares: Floats) -> Floats:
    """The traits (N, 12) of pictures, from their rows of the descriptor `colour_names` (N, 37)."""
    counts = np.ascontiguousarray(pixel_counts(root_shares).T)  # a row for each name, so that sums add whole rows
    present = counts >= FEWEST_PIXELS
    names = present.sum(axis=0)

    def share(trait: str) -> Floats:
        return np.asarray(counts[_BEHIND[trait]].sum(axis=0) / PIXELS)

    def share_of_names(trait: str) -> Floats:
        return np.asarray(present[_BEHIND[trait]].sum(axis=0) / names)

    traits = Traits(
        darkness=share("darkness"),
        no_paleness=1 - share("no_paleness"),
        contrast=share("contrast"),
        red_colours=share_of_names("red_colours"),
        hues=np.mean([present[group].any(axis=0) for group in _HUE_GROUPS], axis=0),
        qcds=names / len(NAMES),
        bluish=share_of_names("bluish"),
        greyish=share("greyish"),
        vividness=share("vividness"),
        warmth=share("warmth"),
        yellow_blue=np.minimum(share_of_names("bluish") + counts[_YELLOW].sum(axis=0) / PIXELS, 1),
        red_green=share("red_green"),
    )
    return np.column_stack(traits)
