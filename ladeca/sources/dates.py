"""From a catalogue's date to a range of years. What it does not wholly understand is unknown."""

import re
from functools import lru_cache
from typing import NamedTuple

from ladeca.sources.text import fold, listed

Years = tuple[int, int]

CIRCA_YEARS = 5
OPEN_END_YEARS = 10
"""How far "before 1650" and "after 1650" reach."""
LATEST_YEAR = 2100
LONGEST = 200


def _any(names: str) -> str:
    return rf"(?:{'|'.join(listed(names))})"


_MONTH = _any(
    "jan(?:uary?|vier|uari)? feb(?:ruary?|ruari)? fevrier mar(?:ch|z|s)? maart apr(?:il)? avril ma[iy] mei jun[ei]? "
    "juin jul[iy]? juillet aug(?:ust|ustus)? aout sept?(?:ember|embre)? o[ck]t(?:ober|obre)? nov(?:ember|embre)? "
    "de[cz](?:ember|embre)? spring summer autumn fall winter"
)
_DAY = r"(?<![\d-])\d{1,2}(?:st|nd|rd|th|er)?\b\.?"
_CENTURY = _any("century centuries cent c jahrhunderts? jhd?t?s? siecles? s eeuw secolo sec siglo arhundrede arh")
_ORDINAL = _any("st nd rd th eme er e de ste")
_NUMBER_WORDS = listed(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth twenty-first"
)
_ROMAN = listed("i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi")
_NUMBERS = {name: number for names in (_NUMBER_WORDS, _ROMAN) for number, name in enumerate(names, 1)} | {
    "erste": 1, "erstes": 1, "premiere": 1, "eerste": 1, "zweite": 2, "zweites": 2, "seconde": 2, "tweede": 2,
}  # fmt: skip
_NUMBER = _any(" ".join(sorted(_NUMBERS, key=len, reverse=True)))
_CIRCA_WORDS = "c ca circa about around approx approximately um gegen etwa vers omstreeks omkring hacia ~"
_BEFORE_WORDS = "before by vor avant voor ante"
_AFTER_WORDS = "after nach apres na post"
_HIJRI = r"a\.? ?h\b\.?"
# Words that change what a number means, even from behind a comma or a bracket: eras, calendars and numberings.
_CHANGES_IT = _any(
    rf"bc ad {_CIRCA_WORDS} {_BEFORE_WORDS} {_AFTER_WORDS} a\.?h h hijri b\.?[ep] a\.?m v\.?s samvat inv cat n[or]"
)

# Each step rewrites some spellings into the few forms that `_part` reads.
_STEPS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[‐-―−]", "-"),
        (r"\[(?:ca?\.? ?)?(1\d\d|20\d)-\??\]", r"\g<1>0-\g<1>9"),  # a library's "[185-]"
        (r"^\[?(?:1\d\d|20\d)[-?]+\]?$", ""),  # a year that lacks its last figure, or else a Roman one
        (r"[?\[\]'’]|^\+", ""),
        (r"^(-?\d{3,4})[.,]0+$", r"\1"),
        (r"\b(\d{4})([-/.])\d\d?\2\d\d?(?:[t ]\d\d?:[\d:.]+(?:z|[+-][\d:]+| ?[ap]m)?)?\b", r"\1"),
        (r"(?<![\d.])\d\d?([-/.]) ?\d\d?\1 ?(\d{4})\b(?: \d\d?:[\d:]+(?: ?[ap]m)?)?", r"\2"),
        (r"^(?:0?[1-9]|1[0-2])[/.](\d{4})$", r"\1"),
        (rf"(?:{_DAY}(?: ?- ?\d\d?)?[ -])?\b{_MONTH}\b\.?(?:[ -]{_DAY}(?:-\d\d?\b)?)?(?:,|-(?=\d))?", " "),
        (r"(?<![a-z])(?:b\.? ?c\.?(?: ?e\b)?|v\. ?chr|av\.? j\.?-?c|f\. ?kr)(?![a-z])", " bc "),
        (r"(?<![a-z])(?:a\.? ?d|c\.?e|n\. ?chr|apr?\.? j\.?-?c|e\. ?kr)(?![a-z])", " ad "),
        (rf"(?:^|[(,]) *({_CHANGES_IT})[. ]*(?:[),]|$)", r" \1 "),
        (rf"(?:\b{_HIJRI} *\d[\d-]*|(?<![\d-])\d[\d-]* *{_HIJRI}) *[/(]", " "),  # the common year follows
        (r"\b(?:or|and) (?:later|after)\b", " after"),
        (r"\b(?:or|and) (?:earlier|before)\b", " before"),
        (r"\bbetween (.+?) and |\bzwischen (.+?) und |\bentre (.+?) et ", r"\1\2\3-"),
        (rf"\b(?:siglo|secolo|sec\.) ({_NUMBER})\b", r"\1 century"),
        (rf"\b({_NUMBER})(?:eme|e)?\b", lambda found: f"{_NUMBERS[found[1]]}th"),
        (rf"(?<!\d)(\d\d?)(?:{_ORDINAL}\b|\.(?!\d))", r"\1th "),
        (rf"(?<=\dth)[ -]*{_CENTURY}\b", " century"),
        (r"\b(mid|early|late)-(?= ?\d)", r"\1 "),
        (r"(\d0) ?(?:er(?: jahre)?|s)\b", r"\1s"),
        (r"/(?= ?c)", ";"),
        (r"\b(?:to|or|until|bis|oder|ou|tot)\b|/", "-"),
        (r"(?<!\d)\.|\.(?!\d)", " "),
    )
]
_TOKEN = re.compile(r"\d+(?:th|s)?(?![\d.])|[^\W\d]+|\S")
_CIRCA = frozenset(listed(_CIRCA_WORDS))
_BEFORE = frozenset(listed(_BEFORE_WORDS))
_AFTER = frozenset(listed(_AFTER_WORDS))
_FILLER = frozenset(
    listed(
        "of the in from des du de van probably possibly perhaps wohl vermutlich dated date datiert signed published "
        "printed exhibited painted drawn engraved etched made designed cast modelled modeled executed created begun "
        "completed issued anno :"
    )
)
_MIDDLE = (0.3, 0.65)
_PORTIONS = (
    dict.fromkeys(listed("early beginning anfang fruhes debut begin"), (0.0, 0.25))
    | dict.fromkeys(listed("mid middle mitte milieu midden"), _MIDDLE)
    | dict.fromkeys(listed("late end ende spates fin eind"), (0.75, 1.0))
)
_FRACTIONS = (
    dict.fromkeys(listed("half halfte moitie helft"), 2)
    | dict.fromkeys(listed("quarter viertel quart kwart"), 4)
    | {"drittel": 3, "decade": 10}
)
_UNITS = {"century": 100, "millennium": 1000}


class _Part(NamedTuple):
    """One end of a range, which may borrow what it lacks from the other: "early or mid-1650s", "6th-5th century BC"."""

    digits: str = ""
    kind: str = ""
    """Empty for a year, "s" for a decade, "th" for a century or millennium."""
    unit: int = 0
    era: str = ""
    portion: tuple[float, float] = (0.0, 1.0)
    earlier: int = 0
    later: int = 0


@lru_cache(maxsize=65536)
def parse_years(text: str) -> Years | None:
    """The first and the last year that a date allows, with years BC negative. Of several dates, the first counts."""
    if len(text := " ".join(fold(text).split())) > LONGEST:
        return None
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    # A signed year. "-1650" alone may as well mean "up to 1650".
    if (signed := re.fullmatch(r"(-\d{1,4})(?: ?- ?(-?\d{1,4}))?", text)) and (signed[2] or int(signed[1]) > -1000):
        first, last = int(signed[1]), int(signed[2] or signed[1])
        return (first, last) if first and last and first <= last <= LATEST_YEAR else None
    dated = (clause for clause in re.split(r"[;()|]|,(?!\d{3}\b)", text) if re.search(r"\d", clause))
    return _range(next(dated, "").replace(",", ""))


def _range(clause: str) -> Years | None:
    pieces = clause.rstrip(" -").split("-")
    if not pieces[0].strip():
        return None
    parts = [part for part in map(_part, pieces) if part]
    if len(parts) < len(pieces) or not parts[-1].digits:
        return None
    first, last = parts[0], parts[-1]
    if not first.digits:
        first = first._replace(digits=last.digits, kind=last.kind)
    elif len(parts) > 1:  # "mid-6th to mid-7th century" runs from middle to middle
        first, last = (part._replace(portion=(0.5, 0.5)) if part.portion == _MIDDLE else part for part in (first, last))
    first = first._replace(unit=first.unit or last.unit, era=first.era or last.era)
    if "th" not in (first.kind, last.kind) and first.era != "bc":
        last = last._replace(digits=_in_full(first.digits, last.digits), era=last.era or first.era)
    start, end = _span(first), _span(last)
    if not start or not end:
        return None
    if start[0] > end[1]:
        if first.kind != "th":
            return None
        start, end = end, start  # "3rd or 4th century BC"
    years = (start[0] - first.earlier) or -1, (end[1] + last.later) or 1
    return years if years[1] <= LATEST_YEAR else None


def _in_full(first: str, last: str) -> str:
    """A short end borrows digits: 1850-55 ends in 1855 and 1798-02 in 1802, but 1850-03 is March 1850."""
    if len(last) >= len(first):
        return last
    year = int(first[: -len(last)] + last)
    if year < int(first) and year + 10 ** len(last) <= int(first) + 15:
        return str(year + 10 ** len(last))
    return first if year < int(first) and len(last) == 2 and 1 <= int(last) <= 12 else str(year)


def _part(text: str) -> _Part | None:
    part = _Part()
    tokens = _TOKEN.findall(text)
    while tokens:
        token = tokens.pop(0)
        if tokens and tokens[0] in _FRACTIONS and (nth := re.fullmatch(r"(\d)th|last|letztes|dernier", token)):
            pieces = _FRACTIONS[tokens.pop(0)]
            place = min(int(nth[1] or pieces), pieces)
            part = part._replace(portion=((place - 1) / pieces, place / pieces))
        elif token == "1th" and tokens and tokens[0] in _FILLER:  # "first published"
            continue
        elif (number := re.fullmatch(r"([0-9]{1,5})(th|s|)", token)) and not part.digits:
            part = part._replace(digits=number[1], kind=number[2])
        elif token in _UNITS and part.kind == "th":
            part = part._replace(unit=_UNITS[token])
        elif token in ("bc", "ad"):
            part = part._replace(era=token)
        elif token in _PORTIONS:
            part = part._replace(portion=_PORTIONS[token])
        elif token in _CIRCA:
            part = part._replace(earlier=part.earlier or CIRCA_YEARS, later=part.later or CIRCA_YEARS)
        elif token in _BEFORE:
            part = part._replace(earlier=OPEN_END_YEARS)
        elif token in _AFTER:
            part = part._replace(later=OPEN_END_YEARS)
        elif token not in _FILLER:
            return None
    return part


def _span(part: _Part) -> Years | None:
    number = int(part.digits)
    if not number:
        return None
    if part.kind == "th":
        if not part.unit:
            return None
        start, length = (number - 1) * part.unit, part.unit
    elif number < 100 and not part.era:  # a page, a plate or a year without its century
        return None
    elif part.kind == "s":
        start, length = number, 100 if number % 100 == 0 and number < 2000 else 10
    else:
        start, length = number, 1
    if part.era == "bc":
        start = 1 - start - length
    opens, closes = part.portion
    first, last = start + int(opens * length), start + min(round(closes * length), length - 1)
    return first or 1, last or -1  # there is no year 0
