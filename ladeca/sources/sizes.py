"""From a catalogue's dimensions to centimetres."""

import re
from functools import lru_cache

from ladeca.sources.text import fold

_CENTIMETRES = {"cm": 1.0, "mm": 0.1, "m": 100.0, "in": 2.54}
_LENGTH = r"(\d+(?:[.,]\d+)?)(?:[ -]?(?<!\d)(\d+)/([1-9]\d*))?"
_UNIT = r'(cm|mm|m|in(?:ch(?:es)?)?|")(?![a-wyz])\.?'
_LABEL = r"(?:(?:height|width|hohe|breite|hoogte|breedte|[hwbl])\b[.: ]*)"
_SIZE = re.compile(
    rf"(?<![\d.,/]){_LENGTH} ?(?:{_UNIT})? ?(?:(?:[x×]|by) ?{_LABEL}?|[,;]? ?{_LABEL}){_LENGTH}"
    rf"(?: ?[x×] ?[\d.,/ ]+?)? ?(?:{_UNIT})?(?![\d.,/]\d|\d)"
)


@lru_cache(maxsize=65536)
def parse_size(text: str, heading: str = "") -> tuple[float, float] | None:
    """The longer and the shorter side, since catalogues disagree about which comes first.

    A size without a unit takes that of its column's heading, as in "Size (cm)", or is unknown.
    """
    default = re.search(r"(?<![a-z])(cm|mm|inch)", fold(heading))
    text = re.sub(r"(?<=\d)(?=[¼-¾⅛-⅞])", " ", " ".join(text[:500].split()))
    for found in _SIZE.finditer(fold(text).replace("⁄", "/")):
        if unit := found[8] or found[4] or (default and default[1]):
            one = _length(found[1], found[2], found[3], found[4] or unit)
            other = _length(found[5], found[6], found[7], unit)
            return (max(one, other), min(one, other)) if one and other else None
    return None


def _length(whole: str, numerator: str | None, denominator: str | None, unit: str) -> float:
    fraction = int(numerator) / int(denominator) if numerator and denominator else 0
    return (float(whole.replace(",", ".")) + fraction) * _CENTIMETRES.get(unit, _CENTIMETRES["in"])
