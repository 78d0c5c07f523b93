"""Any input gives a result or our own error. The examples are what fuzzing has found."""

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import parsers
from ladeca import Vocabulary


def texts(kind):
    return st.lists(st.sampled_from(parsers.PIECES[kind]), max_size=16).map("".join) | st.text(max_size=16)


@given(texts("expression"))
def test_expressions(text):
    parsers.check_expression(text)


@settings(max_examples=400)
@given(texts("date"))
@example("-11 or 00")
@example("c. AD 5")
def test_dates(text):
    parsers.check_date(text)


@given(texts("notation"))
def test_notations(text):
    parsers.check_notation(text)


@settings(suppress_health_check=list(HealthCheck))
@given(texts("catalogue"))
def test_catalogues(tmp_path, text):
    parsers.check_catalogue(text, tmp_path)


@given(st.binary(min_size=5, max_size=30))
def test_iiif(choices):
    parsers.check_iiif(choices)


def test_the_undamaged_museum_has_three_works():
    assert len(parsers.check_iiif(b"")) == 3


def test_vocabulary_files(words, new_collection, scans):
    theirs = new_collection()
    theirs.add(scans, limit=3, network=False)
    del words["blue"], words["discs"]
    words.add(words.compound("~red", "other"))
    check = parsers.VocabularyCheck(words, Vocabulary(theirs))

    @settings(max_examples=40)
    @given(st.binary(min_size=6, max_size=11))
    @example(b"\xe0\x01\xd0d\x00\x00")  # a list where a stump names its descriptor
    def damage(choices):
        check(choices)

    assert check(b"") == ["red", "other"]
    damage()
