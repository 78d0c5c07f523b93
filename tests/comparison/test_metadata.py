import hashlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ladeca.comparison import metadata
from ladeca.comparison.registry import functions
from ladeca.descriptors import records
from ladeca.sources.records import Record

ROLES = {role: role for role in ("artist", "title", "date", "keywords", "technique", "size")}
KINSHIP = {"rubens": {"jordaens": 0.8}, "jordaens": {"rubens": 0.8}}
FULL = {"file": "a.jpg", "artist": "after Rubens", "title": "Ships at sea", "date": "c. 1650", "keywords": "sea, storm",
        "technique": "oil on canvas", "size": "20 x 30 cm", "folder": "a/b", "style": "Baroque"}  # fmt: skip


def record(row, kinship=KINSHIP):
    return Record((row,), ROLES, "file", kinship)


def likeness(name, one, other):
    function = functions()[name]
    return function(*(function.descriptor(each)[np.newaxis] for each in (one, other)))[0, 0]


@pytest.mark.parametrize(
    ("name", "column", "one", "other", "expected"),
    [
        ("same_artist", "artist", "Gogh, Vincent van", "Vincent van Gogh", 1),
        ("same_artist", "artist", "Rubens; Brueghel", "Brueghel", 1),
        ("same_artist", "artist", "Rubens", "after Rubens", -1),
        ("artist_kinship", "artist", "Rubens", "Jordaens", 2 * 0.8 - 1),
        ("artist_kinship", "artist", "Rubens", "Workshop of Rubens", 2 * 0.7 - 1),
        ("artist_kinship", "artist", "Jordaens", "after Rubens", 2 * 0.8 * 0.4 - 1),
        ("artist_kinship", "artist", "Rubens", "Monet", -1),
        ("nearness_of_date", "date", "1650", "1675", 0),
        ("nearness_of_date", "date", "1650", "1700", -0.5),
        ("title_overlap", "title", "The ships in a storm", "Ship at anchor", 0),
        ("title_overlap", "title", "View of the sea", "Head of the king", -1),
        ("keyword_overlap", "keywords", "sea|storm|ship", "Sea", 0),
        ("same_technique", "technique", "Oil on canvas", "oil on panel", 0),
        ("nearness_of_size", "size", "20 x 30 cm", "600 x 400 mm", 0),
        ("same_folder", "folder", "prints/dutch", "prints/french", 0),
        ("same_folder", "folder", "prints/old", "drawings/old", -1),
        ("other_columns", "style", "Baroque", "Rococo", -1),
    ],
)
def test_likeness_follows_its_definition_both_ways(name, column, one, other, expected):
    pair = record({column: one}), record({column: other})
    assert [likeness(name, *pair), likeness(name, *pair[::-1])] == pytest.approx([expected] * 2, abs=1e-6)


def test_every_function_knows_a_picture_itself_and_says_unknown_without_data():
    group = [function for function in functions().values() if function.compare.__module__ == metadata.__name__]
    assert len(group) == 10
    for function in group:
        assert likeness(function.name, record(FULL), record(FULL)) == 1
        assert function.descriptor(record({"file": "a.jpg", "artist": "anonymous", "date": "n.d."})) is None
        assert function.descriptor(Record((), {})) is None
        described = function.descriptor(record(FULL))[np.newaxis]
        assert function(described, described[:0]).shape == (1, 0)


def test_a_prototype_carries_its_kin():
    other = record({"artist": "Jordaens"}, kinship={})
    assert likeness("artist_kinship", record({"artist": "Rubens"}), other) == pytest.approx(0.6)


def test_an_empty_cell_is_no_disagreement():
    one, other = record({"style": "Baroque", "place": "Rome"}), record({"style": "Baroque", "place": ""})
    assert likeness("other_columns", one, other) == 1


TAGS = st.lists(st.sets(st.sampled_from("bcdefgh"), min_size=1), min_size=1, max_size=5)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(TAGS, TAGS)
def test_overlap_of_many_equals_the_plain_definition(prototypes, others):
    described = (
        np.array([records.catalogue_keywords(record({"keywords": "|".join(tags)})) for tags in side])
        for side in (prototypes, others)
    )
    expected = [[4 * len(a & b) / (len(a) + len(b)) - 1 for b in others] for a in prototypes]
    assert metadata.keyword_overlap(*described) == pytest.approx(np.array(expected), abs=1e-6)


def terms(row):
    return set(records.catalogue_terms(record(row))) - {0}


def test_hashes_are_the_same_everywhere():
    assert records.term_hash("sea") == int(hashlib.blake2b(b"sea", digest_size=8).hexdigest()[:13], 16)


def test_terms_cover_every_column_but_the_key():
    for column in FULL:
        assert (terms(FULL | {column: ""}) == terms(FULL)) == (column == "file")


def test_a_long_list_crowds_out_nothing_else():
    crowded = terms(FULL | {"keywords": "|".join(f"tag{number}" for number in range(99))})
    assert len(crowded) == 48
    assert crowded > terms(FULL | {"keywords": ""})


def test_near_dates_share_more_terms():
    shared = [len(terms({"date": "1699"}) & terms({"date": date})) for date in ("1701", "1760", "1950")]
    assert shared[0] > shared[1] > shared[2] == 0
