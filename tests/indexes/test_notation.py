import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladeca_indexes.thesauri.notation import Notation, NotationError, parse

digits = st.text("0123456789", max_size=5)
names = st.from_regex(r"[A-Zé][A-Za-z0-9,.:/%'+-]{0,8}( [a-z:]{1,5}| \([a-z]{1,5}\))?", fullmatch=True)


@st.composite
def notations(draw):
    stem = draw(st.from_regex(r"[0-9]{1,2}|[0-9]{2}([A-Z])\1?[0-9]{0,5}", fullmatch=True))
    name, key = draw(st.just("") | names), draw(digits)
    return Notation(stem, name, draw(digits) if name else "", key, draw(st.just("") | names) if key else "")


@given(st.lists(notations(), min_size=1, max_size=4), st.sampled_from([":", " : ", ", "]))
def test_joined_notations_are_read_back(several, colon):
    assert parse(colon.join(map(str, several))) == several


@given(notations())
def test_a_uri_is_plain_ascii_and_leads_back(notation):
    assert notation.uri.isascii()
    assert " " not in notation.uri
    assert parse(notation.uri) == [notation]


@given(st.text("25HF13(+):. aé\n", max_size=14))
def test_any_text_is_refused_or_has_one_spelling(text):
    try:
        found = parse(text)
    except NotationError:
        return
    assert parse(":".join(map(str, found))) == found


def test_the_parts_of_real_notations():
    assert parse("61B2(WEYDEN, Rogier van der)11(+51)") == [Notation("61B2", "WEYDEN, Rogier van der", "11", "51")]
    assert parse("12A27(Deut. 21:22-23:1):25H13") == [Notation("12A27", "Deut. 21:22-23:1"), Notation("25H13")]
    assert [parse(text)[0].doubled for text in ("11H", "11HH", "2")] == [False, True, False]


@pytest.mark.parametrize("text", ["", "25h13", "25HF", "2H", "25H13:", "25F23(LION", "25F23()", "25F(+)", "25F((("])
def test_malformed_notations_are_refused(text):
    with pytest.raises(NotationError, match="no ICONCLASS notation"):
        parse(text)
