import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladeca.sources.dates import parse_years

DATES = {
    (1872, 1872): ["1872", "[1872?]", "1872 (?)", "1872.0", "published 1872", "1872, printed 1991", "1872/c.1880",
                   "1872-06-05", "1872-06-05 00:00:00", "5/6/1872", "05.06.1872", "June 5, 1872", "5. Juni 1872",
                   "5-Jun-1872", "1872-06", "Paris, 1872", "first published 1872", "6/1872", "anno 1872",
                   "+1872-00-00T00:00:00Z", "dated A.H. 1289/A.D. 1872", "1289 AH (1872)"],
    (1645, 1655): ["c. 1650", "ca.1650", "um 1650", "vers 1650", "circa 1650", "?c.1650", "1650 (ca.)"],
    (1850, 1855): ["1850–55", "1850-5", "1850 - 1855", "1850/55", "between 1850 and 1855", "1850 or 1855"],
    (1798, 1802): ["1798-02", "1798 to 1802"],
    (1600, 1699): ["17th century", "17th c.", "Seventeenth Century", "17. Jh.", "XVIIe siècle", "17de eeuw",
                   "siglo XVII", "1600s", "17th-century"],
    (1700, 1899): ["18th–19th century", "18./19. Jahrhundert"],
    (1675, 1725): ["late 17th–early 18th century"],
    (1730, 1765): ["mid-18th century", "Mitte 18. Jh."],
    (1750, 1799): ["second half of the 18th century", "2. Hälfte 18. Jh."],
    (1775, 1799): ["last quarter 18th century", "late 18th century"],
    (1440, 1449): ["1440s", "1440's", "1440er Jahre", "[144-]", "[144-?]"],
    (1640, 1650): ["before 1650", "vor 1650", "1650 (before)", "1650 or earlier"],
    (1650, 1660): ["after 1650", "1650, after", "1650 or later"],
    (-400, -400): ["400 BC", "400 B.C.E.", "400 v. Chr.", "-400", "400 (BC)", "400, B.C."],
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
     "5/6/72", "20 x 30", "18th", "-1650", "17??", "early", "185?", "185-", "[18--]", "1020 (AH)", "(A.H.) 1020",
     "Samvat, 1750", "Inv., 1234", "5600 (BP)", "Jun-05"],
)  # fmt: skip
def test_the_rest_is_unknown(text):
    assert parse_years(text) is None


@given(st.integers(100, 2090), st.integers(1, 9), st.sampled_from(["-", "–", " - ", "/", " to "]), st.booleans())
def test_a_range_gives_its_years_in_either_era(first, length, dash, bc):
    last = first + length
    text, years = (f"{last}{dash}{first} BC", (-last, -first)) if bc else (f"{first}{dash}{last}", (first, last))
    assert parse_years(text) == years


@given(st.sampled_from([text for texts in DATES.values() for text in texts if not set(text) & set(",;(/")]))
def test_a_word_that_is_not_understood_makes_the_date_unknown(text):
    assert parse_years(f"xyz {text}") is None
    assert parse_years(f"{text} xyz") is None
