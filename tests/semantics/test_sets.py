"""R^S, cells and covers against brute force, and the relations against sets whose relation is plain."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from ladeca.collection.images import Images
from ladeca.semantics.extensions import Extensions
from ladeca.semantics.relations import set_relation
from ladeca.semantics.topology import Topology
from ladeca.words.expressions import evaluate, parse

MEMBERSHIPS = arrays(bool, st.tuples(st.sampled_from([1, 2, 5, 33, 70]), st.sampled_from([1, 7, 64, 131])))


def extensions_of(members):
    return Extensions([f"word {index}" for index in range(len(members))], members, members.shape[1])


@given(MEMBERSHIPS)
def test_set_based_relatedness_is_the_shared_part_of_the_first(members):
    sets = [set(np.flatnonzero(row)) for row in members]

    assert extensions_of(members).relatedness.tolist() == [
        [len(a & b) / len(a) if a else 0 for b in sets] for a in sets
    ]


@given(MEMBERSHIPS)
def test_cells_covers_and_granularity_equal_brute_force(members):
    sets, positions = extensions_of(members), np.arange(members.shape[1])
    space = Topology(sets, Images(None, positions, positions))
    signatures = [tuple(name for name, has in zip(sets.names, column, strict=True) if has) for column in members.T]
    expected = Counter(signatures)

    assert {tuple(cell.words): cell.size for cell in space.cells} == expected
    assert [cell.size for cell in space.cells] == sorted(expected.values(), reverse=True)
    assert [tuple(space.cover_at(position).words) for position in positions] == signatures
    assert space.granularity.mean == pytest.approx(np.mean([expected[signature] for signature in signatures]))
    for cell in space.cells[:10]:
        found = evaluate(parse(cell.expression), dict(zip(sets.names, 2 * members - 1, strict=True))) > 0
        assert np.flatnonzero(found).tolist() == cell.images.positions.tolist()


@pytest.mark.parametrize(
    ("spans", "kind", "strict", "sentence"),
    [
        ([(0, 20), (0, 20)], "synonym", True, "mean the same"),
        ([(0, 20), (2, 22)], "synonym", False, "nearly the same"),
        ([(0, 19), (0, 20)], "hyponym", True, "“word 0” is a kind of “word 1”"),
        ([(0, 40), (5, 15)], "hypernym", True, "“word 1” is a kind of “word 0”"),
        ([(0, 10), (1, 40)], "hyponym", False, "9 of its 10 pictures"),
        ([(0, 10), (10, 30), (0, 30)], "antonym", True, "every picture of “word 2”"),
        ([(0, 12), (14, 30), (0, 30)], "antonym", False, "by degree"),
        ([(0, 30), (30, 100)], "antonym", True, "every picture of the collection"),
        ([(0, 10), (10, 20), (20, 30), (0, 30)], "co-hyponym", True, "“word 3” divides exactly"),
        ([(0, 10), (10, 20), (0, 40)], "co-hyponym", False, "kinds of “word 2”"),
        ([(0, 20), (10, 30)], "overlap", False, "share 10 pictures"),
        ([(0, 20), (19, 40)], "unrelated", False, "only 1 picture"),
        ([(0, 20), (30, 40)], "unrelated", True, "no picture in common"),
        ([(0, 0), (0, 10)], "unrelated", True, "“word 0” has no members"),
    ],
)
def test_relations_of_spans_among_a_hundred_pictures(spans, kind, strict, sentence):
    members = np.array([[start <= picture < stop for picture in range(100)] for start, stop in spans])

    relation = set_relation(extensions_of(members), 0, 1)

    assert (relation.kind, relation.strict) == (kind, strict)
    assert sentence in relation.sentence
