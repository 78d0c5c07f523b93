"""The traits in a lay reader's words.

These say what is measured, which the papers' terms do not always: a picture that is all brown scores high in their
"contrast between red and green", and their "pale" colours are muted middle tones, not light ones.
"""

import math
from typing import NamedTuple

from ladeca.descriptors.colour_names import NAMES
from ladeca.descriptors.colour_traits import HUE_GROUPS, TRAITS


class Phrase(NamedTuple):
    """How to speak of one trait."""

    noun: str
    term: str
    """The papers' own term, for the expert."""
    whole: str = "of the picture"
    out_of: int = 0
    """For a trait that counts things, how many there are."""
    variety: bool = False
    """The trait is about how many kinds there are, not about the area that they cover."""
    lack: bool = False
    """The trait measures the lack of what the noun names."""

    @property
    def title(self) -> str:
        """What rises with the trait, as in "grey", "lack of muted colour" and "range of blues"."""
        return self.feature(high=True).removeprefix("wide ")

    def amount(self, value: float) -> float:
        """How much there is of what the noun names."""
        return 1 - value if self.lack else value

    def number(self, value: float) -> str:
        amount = self.amount(value)
        if self.out_of:
            return f"{round(amount * self.out_of, 1):g}"
        if not self.whole:
            return f"{amount:.2f}"
        return f"{round(100 * amount, 1 if amount < 0.1 else 0):g}%"

    def measure(self, value: float) -> str:
        """As in "84% of the picture" and "7 of the 11"."""
        return f"{self.number(value)} {self.whole}" if self.whole else f"a score of {self.number(value)}"

    def stressed(self, value: float, *, high: bool) -> str:
        """The measure, with "only" where the point is that there is little."""
        return self.measure(value) if high != self.lack else f"only {self.measure(value)}"

    def reached(self, value: float, *, high: bool) -> float:
        """The first value from there on that a picture can have: it cannot have half a hue."""
        return (math.ceil if high else math.floor)(value * self.out_of) / self.out_of if self.out_of else value

    def feature(self, *, high: bool) -> str:
        """As in "grey", "lack of grey" and "wide range of blues"."""
        much, little = ("wide range of ", "narrow range of ") if self.variety else ("", "lack of ")
        return (much if high != self.lack else little) + self.noun

    def comparative(self, *, high: bool) -> str:
        """As in "more grey", "less grey" and "fewer blues"."""
        return f"{'more' if high != self.lack else 'fewer' if self.variety else 'less'} {self.noun}"


_OF_NAMES = "of its named colours"
_BY_TRAIT = {
    "darkness": Phrase("dark colour", "the darkness"),
    "no_paleness": Phrase("muted colour", "the lack of pale colours", lack=True),
    "contrast": Phrase("dark or muted colour", "the contrast of dark and pale colours"),
    "red_colours": Phrase("reds and browns", "the level of red colours", _OF_NAMES, variety=True),
    "hues": Phrase("hues", "the variety of hues", f"of the {HUE_GROUPS}", HUE_GROUPS, variety=True),
    "qcds": Phrase("colours", "the diversity of qualitative colours", f"of the {len(NAMES)}", len(NAMES), variety=True),
    "bluish": Phrase("blues", "the amount of blue", _OF_NAMES, variety=True),
    "greyish": Phrase("grey", "the amount of grey"),
    "vividness": Phrase("vivid colour", "the presence of vivid colours"),
    "warmth": Phrase("warm colour", "the level of warm colours"),
    "yellow_blue": Phrase("yellow or blue", "the contrast between blue and yellow", ""),
    "red_green": Phrase("red, brown or green", "the contrast between red and green"),
}
PHRASES = [_BY_TRAIT[trait] for trait in TRAITS]
