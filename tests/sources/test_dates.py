import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ladeca.sources.dates import parse_years

DATES = {
    (1872, 1872): ["1872", "[1872?]", "1872 (?)", "1872.0", "published 1872", "1872, printed 1991", "1872/c.1880",
                   "1872-06-05", "1872-06-05 00:00:00", "5/6/1872", "05.06.1872", "June 5, 1872", "5. Juni 1872",
                   "5-Jun-1872", "1872-06", "Paris, 1872", "first published 1872"],
    (1645, 1655): ["c. 1650", "ca.1650", "um 1650", "vers 1650", "circa 1650", "?c.1650"],
    (1850, 1855): ["1850–55", "1850-5", "1850 - 1855", "1850/55", "between 1850 and 1855", "1850 or 1855"],
    (1798, 1802): ["1798-02", "1798 to 1802"],
    (1600, 1699): ["17th century", "17th c.", "Seventeenth Century", "17. Jh.", "XVIIe siècle", "17de eeuw",
                   "siglo XVII", "1600s", "17th-century"],
    (1700, 1899): ["18th–19th century", "18./19. Jahrhundert"],
    (1675, 1725): ["late 17th–early 18th century"],
    (1730, 1765): ["mid-18th century", "Mitte 18. Jh."],
    (1750, 1799): ["second half of the 18th century", "2. Hälfte 18. Jh."],
    (1775, 1799): ["last quarter 18th century", "late 18th century"],
    (1440, 1449): ["1440s", "1440's", "1440er Jahre"],
    (1640, 1650): ["before 1650", "vor 1650"],
    (1650, 1660): ["after 1650"],
    (-400, -400): ["400 BC", "400 B.C.E.", "400 v. Chr.", "-400"],
    (-400, -375): ["400-375 BC"],
    (-499, -400): ["5th century BCE", "5th c. B.C."],
    (-100, 200): ["100 BC–AD 200"],
    (79, 79): ["AD 79", "79 CE"],
}  # fmt: skip


@pytest.mark.parametrize(("text", "years"), [(text, years) for years, texts in DATES.items() for text in texts])
def test_dates(text, years):
    assert parse_years(text) == years


@pytest.mark.parametrize(
    "text",
    ["", "n.d.", "o. J.", "undated", "0", "12", "45000", "9999", "inv. 1234", "Dynasty 18", "AH 1020", "1850-1750",
     "5/6/72", "20 x 30", "18th", "-1650", "17??", "early"],
)  # fmt: skip
def test_the_rest_is_unknown(text):
    assert parse_years(text) is None


PIECES = [
    "1",
    "00",
    "1650",
    "9th",
    "century",
    "half",
    "bc",
    "c.",
    "mid",
    "late",
    "s",
    "-",
    "/",
    " ",
    ",",
    "²",
    "٣",
    "may",
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_gives_an_ordered_range_or_nothing(text):
    years = parse_years(text)
    assert years is None or years[0] <= years[1] <= 2100
