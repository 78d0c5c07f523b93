import io

import networkx
import numpy as np
import pytest

import ladeca
from drawn_collections import named
from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.table import encode
from ladeca.semantics import fields, networks
from ladeca.semantics.pictures import relate_pictures, related_pictures
from ladeca.semantics.relations import confusable, disagreements, relate, relations
from ladeca.semantics.statements import retract, state, statements
from ladeca.semantics.word_based import LEAST_OWN_SCORE, word_relatedness
from ladeca.words.anchor import Anchor
from ladeca.words.classifier import Classifier
from ladeca.words.examples import Example
from ladeca.words.lesson import Lesson

PLACE = Descriptor("place", list)


def word_on_a_line(places, slope, bias):
    """Its pictures are numbers, and it scores x as tanh(slope * x + bias)."""
    prototypes = tuple(Example(str(x), {PLACE.key: encode(PLACE, [x])}.copy, bytes) for x in places)
    anchor = Anchor({PLACE.key: np.array([slope], np.float32)}, {PLACE.key: 0.0}, bias)
    return ladeca.Word("word", Lesson(), Classifier(anchor, None, prototypes, (), 0.0, 1.0, {}))


def test_word_based_relatedness_worked_by_hand():
    a, b = word_on_a_line([-1, 0.5, 3], slope=0, bias=1), word_on_a_line([1, 2], slope=1, bias=0)

    found = word_relatedness([a, b])

    # For b, -1 scores below zero, 0.5 has its best ratio with the weaker prototype, and 3 is clipped to 1.
    assert found[0, 1] == pytest.approx((0 + np.tanh(0.5) / np.tanh(1) + 1) / 3)
    assert [found[1, 0], found[0, 0], found[1, 1]] == pytest.approx([1, 1, 1])


def test_word_based_relatedness_equals_the_formula_on_learned_words(art, words):
    muddled = [
        ladeca.form(art, "m", art.images[n:50:4], art.images[n + 1 : 50 : 4]).deviate(widen=-0.3) for n in (0, 2)
    ]
    all_words = [*words.values(), *muddled]

    def by_formula(a, b):
        scores = np.tanh(b.classifier.prototype_margins(a.classifier.prototype_table))
        own = np.tanh(np.diag(b.classifier.prototype_margins(b.classifier.prototype_table))).clip(LEAST_OWN_SCORE)
        best = (scores / own[:, None]).clip(0, 1).max(axis=0)
        return np.where(np.isin(a.prototypes, b.prototypes), 1, best).mean()

    found = word_relatedness(all_words)

    assert found == pytest.approx(np.array([[by_formula(a, b) for b in all_words] for a in all_words]), abs=1e-3)
    assert np.diag(found) == pytest.approx(1)


def test_expressions_relate_by_their_members_alone(words):
    relation = relate(words, "red & discs", "red")

    assert (relation.kind, relation.set_based, relation.word_based) == ("hyponym", (1, 0.5), None)
    assert relate(words, "red", "discs").set_based == (0.5, pytest.approx(1 / 3))
    assert relate(words, "red", "discs", within=words.evaluate("discs")).set_based == (1, pytest.approx(1 / 3))


def test_the_two_measures_disagree_where_the_reference_set_bends_a_word(art, words):
    assert not [r for r in disagreements(words) if {r.first, r.second} == {"red", "blue"}]

    bent = disagreements(words, within=words.evaluate("red & discs"))

    assert [{r.first, r.second} for r in bent] == [{"red", "discs"}]
    assert bent[0].disagreement > 0


def test_a_new_word_is_warned_of_those_that_it_would_be_confused_with(art, words):
    new = ladeca.form(art, "cherries", named(art.images, "red-discs")[:4], named(art.images, "stripes")[::4])

    assert [confusion.word for confusion in confusable(words, new)][:2] == ["red", "discs"]
    assert [confusion.word for confusion in confusable(words, words["red"])] == ["discs"]


def test_stated_relations_survive_renaming_and_show_beside_the_measured(words):
    state(words, "red", "antonym", "blue", "Warm and cold.")
    words.rename("red", "warm")

    (relation,) = [relation for relation in relations(words) if relation.stated]
    assert relation.stated.sentence == "You say that “warm” is the opposite of “blue”. Warm and cold."
    retract(words, "blue", "warm")
    assert statements(words) == []


@pytest.fixture
def families(words):
    for colour in ("red", "blue"):
        words.add(words.compound(f"{colour} & discs", f"{colour} discs"))
        words.add(words.compound(f"{colour} & ~discs", f"{colour} stripes"))
    words["red discs"] = words.compound("red & discs", description="<b>\x0b&")
    return words


def test_fields_are_found_and_the_users_edits_stay(families):
    def field_of(name):
        return next((field for field in fields.semantic_fields(families) if name in field.words), None)

    assert field_of("red stripes") == field_of("red") != field_of("blue") == field_of("blue stripes")
    fields.keep_field(families, "warm", ["red", "red discs"], replacing=field_of("red").name)
    families.rename("red", "scarlet")

    assert field_of("scarlet") == ("warm", ("scarlet", "red discs"), True)
    assert field_of("red stripes") is None
    fields.reset_fields(families)
    assert field_of("red stripes") == field_of("scarlet")


def test_fields_relate_by_the_union_of_their_words(families):
    fields.keep_field(families, "colours", ["red", "blue"])
    fields.keep_field(families, "fruit", ["red discs", "blue discs"])

    (relation,) = [r for r in fields.field_relations(families) if {r.first, r.second} == {"colours", "fruit"}]

    assert (relation.first, relation.kind, relation.set_based) == ("fruit", "hyponym", (1, 0.5))


def test_the_network_reads_back_from_graphml(families):
    graph = networkx.read_graphml(io.BytesIO(networks.graphml(networks.word_network(families))))

    assert graph.edges["word:red discs", "word:red"]["relation"] == "hyponym"
    assert graph.nodes["word:red discs"]["description"] == "<b>&"
    assert any(kind == "field" for _, kind in graph.nodes(data="kind"))


def test_cells_that_differ_by_one_word_are_linked(words):
    graph = networks.cell_network(words)

    links = {(graph.nodes[a]["label"], graph.nodes[b]["label"]) for a, b in graph.edges}
    assert links == {(f"{c} & discs", part) for c in ("red", "blue") for part in (c, "discs")} | {
        (word, "no word") for word in words
    }


def test_pictures_relate_in_three_ways(art, words):
    near, far = (relate_pictures(words, "red-discs-1.png", other) for other in ("red-discs-2.png", "blue-discs-2.png"))
    same = relate_pictures(words, "red-discs-1.png", "red-discs-1.png", "red")

    assert (far.shared, far.only_first, far.only_second, far.by_words) == (["discs"], ["red"], ["blue"], 1 / 3)
    assert same[3:] == pytest.approx([1, 1, 1], abs=1e-4)
    assert all(a > b for a, b in zip(near[3:], far[3:], strict=True))
    for way in ("words", "prototypes", "weights"):
        assert len(named(related_pictures(words, "red-discs-1.png", way)[:8], "red-discs")) == 8
