import csv
import json

import numpy as np
import pytest
from rdflib import SKOS, Graph, Literal, URIRef

import ladeca
from drawn_collections import named, names
from ladeca.semantics.statements import statements
from ladeca.sources.records import Record
from ladeca_app.cli import main
from ladeca_indexes import catalogue, review, workflow
from ladeca_indexes.nearness import catalogue_lineage
from ladeca_indexes.writing import write_index, write_skos

TERMS = {"red": "25H13", "blue": "25H23", "green": "41E"}


@pytest.fixture
def indexed(index, recatalogue):
    recatalogue(lambda name: TERMS[name.partition("-")[0]])
    catalogue.read_field(index, "Iconclass")
    return index


def test_values_are_split_at_colons_and_unknown_ones_reported(index, recatalogue):
    recatalogue(lambda name: "61B2(WEYDEN, Rogier van der)11:25H13; 25Z" if "red" in name else "")
    assert catalogue.read_field(index, "Iconclass") == (2, ["25Z"])
    assert len(index.pictures("61B")) == len(index.pictures("25H13")) == 20


def test_own_keywords_become_temporary_terms(index):
    with pytest.raises(ladeca.LadecaError, match="temporary terms"):
        catalogue.read_field(index, "figure")
    assert catalogue.read_field(index, "figure", "temporary") == (2, [])
    assert names(index.pictures("discs")) == names(named(index.art.images, "discs"))


def test_words_follow_the_hierarchy_and_show_contradictions(indexed):
    formed = catalogue.form_words(indexed, "Iconclass")
    assert [name.split()[0] for name in formed] == [
        "2",
        "25",
        "25H",
        "25H1",
        "25H13",
        "25H2",
        "25H23",
        "4",
        "41",
        "41E",
    ]
    words, (landscapes, temperate) = indexed.words, formed[2:4]
    assert [words.count(name) for name in formed] == [40, 40, 40, 20, 20, 20, 20, 20, 20, 20]
    assert (temperate, "hyponym", landscapes, "", "ICONCLASS") in statements(words)
    assert (catalogue.contradictions(indexed), workflow.standing(indexed).granularity.mean) == ([], 20)

    words.update_word(landscapes, lambda word: word.correct(indexed.art, negatives="red-discs-0.png"))
    assert catalogue.form_words(indexed, "Iconclass") == formed
    (found,) = catalogue.contradictions(indexed)
    assert (found.narrower, found.broader, names(found.images)) == (temperate, landscapes, {"red-discs-0.png"})
    assert words.evaluate(found.expression) == found.images


def test_a_planted_slip_is_found_and_not_asked_twice(index, recatalogue):
    recatalogue(lambda name: "41E" if name == "red-discs-4.png" else TERMS[name.partition("-")[0]])
    catalogue.read_field(index, "Iconclass")
    found = {(queue.kind, queue.terms[0].code, *names(queue.images)) for queue in review.slips(index)}
    assert found == {("mistake", "41E", "red-discs-4.png"), ("omission", "25H13", "red-discs-4.png")}
    index.judge("41E", yes="red-discs-4.png")
    index.judge("25H13", no="red-discs-4.png")
    assert review.slips(index) == []


def test_nearness_is_the_overlap_of_ancestors():
    def described(notation, column="Iconclass"):
        return catalogue_lineage(Record(({column: notation},), {}))

    others = np.array([described(notation) for notation in ("25H13", "25H23", "41E")])
    # 25H13 and 25H23 have five levels each, and share 2, 25 and 25H.
    assert ladeca.functions()["nearness_in_hierarchy"](others[:1], others)[0] == pytest.approx([1, 2 * 3 / 5 - 1, -1])
    assert described("25", column="height") is None


def test_the_table_names_each_source_and_keeps_text_as_text(indexed, colour_word, tmp_path):
    colour_word("red")
    workflow.finish(indexed, "red", indexed.add_term("=1+1"))

    def rows(**options):
        write_index(indexed, tmp_path / "index.csv", **options)
        with (tmp_path / "index.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    assert sorted(row["source"] for row in rows()) == ["catalogue"] * 60 + ["user"] * 4 + ["word"] * 16
    assert {row["source"] for row in rows(confirmed=True)} == {"catalogue", "user"}
    assert {row["accession number"] for row in rows()} == {f"KMS{n}" for n in range(60)}
    assert {(row["label"], len(row["date"])) for row in rows() if row["word"] == "red"} == {("'=1+1", 10)}


def test_a_guess_that_comes_back_in_the_catalogue_is_still_a_guess(index, colour_word, recatalogue):
    colour_word("red")
    workflow.finish(index, "red", "25H13")
    recatalogue(lambda name: "25H13" if "red" in name else "")
    catalogue.read_field(index, "Iconclass")
    assert len(list(index.assignments(confirmed=True))) == 4


@pytest.mark.parametrize("name", ["words.ttl", "words.rdf"])
def test_rdflib_reads_the_skos(indexed, colour_word, tmp_path, name):
    catalogue.form_words(indexed, "Iconclass", least=30)
    colour_word("red")
    indexed.words.rename("red", 'red "<b>"')
    workflow.finish(indexed, 'red "<b>"', "25H13")
    assert write_skos(indexed, tmp_path / name, base="https://example.org/words") == 4

    graph = Graph().parse(data=(tmp_path / name).read_bytes(), format="xml" if "rdf" in name else "turtle")
    red, landscapes = (
        graph.value(None, SKOS.prefLabel, Literal(text, lang="en")) for text in ('red "<b>"', "25H landscapes")
    )
    assert red.startswith("https://example.org/words/")
    assert graph.value(red, SKOS.broadMatch) == URIRef("http://iconclass.org/25H13")
    assert graph.value(graph.value(landscapes, SKOS.broader), SKOS.closeMatch) == URIRef("http://iconclass.org/25")


def test_the_command_line_goes_from_a_set_to_a_table(art, capsys, tmp_path):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["--collection", str(art.path), "index", *map(str, arguments)])
        out, err = capsys.readouterr()
        assert ended.value.code == 0, err
        return json.loads(out) if "--json" in arguments else out

    assert run("search", "Küste", "--json")[0]["code"] == "25H13"
    assert "broader: 25H1 " in run("browse", "25H13")
    assert len(run("next", "--begin", "shore", "--json")["images"]) == 8
    count = run("assign", "shore", "25H13", "--json")["pictures"]
    assert run("status", "--json")["indexed"] == len(run("list", "--json")) == count
    assert run("export", tmp_path / "index.xlsx", "--json")["rows"] == count
    assert {queue["kind"] for queue in run("review", "--json")} <= {"mistake", "omission"}
    run("undo")
    assert "0 of 60" in run("status")
