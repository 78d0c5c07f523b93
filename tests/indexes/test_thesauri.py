import io
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from ladeca import LadecaError
from ladeca_indexes import Thesauri, catalogue
from ladeca_indexes.nearness import catalogue_lineage
from ladeca_indexes.thesauri.aat import aat, install_aat
from ladeca_indexes.thesauri.thesauri import load_skos

AAT, GVP = "http://vocab.getty.edu/aat/", "http://vocab.getty.edu/ontology#"
RDF, XL = "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "http://www.w3.org/2008/05/skos-xl#"
SHIPS = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
:ship a skos:Concept; skos:prefLabel "ships"@en, "Schiffe"@de; skos:narrower :cog; skos:broader :cog .
:cog a skos:Concept; skos:prefLabel "cogs"@en; skos:altLabel "Hanse kogge"; skos:notation "S1" ."""


def codes(thesauri, uris):
    return [thesauri.term(uri).code for uri in uris]


@pytest.fixture
def thesauri():
    return Thesauri()


@pytest.mark.parametrize("text", ["coast", "Küste", "kuste", "25H13", "25H13 coast", "http://iconclass.org/25H13"])
def test_iconclass_is_searched_in_its_languages(thesauri, text):
    assert thesauri.search(text, language="de")[0].code == "25H13"
    assert thesauri.search(text, language="de")[0].label == "Küste"


def test_a_notation_before_the_words_puts_its_branch_first(thesauri):
    assert thesauri.search("25H13 xyzzy")[0].code == "25H13"
    assert thesauri.search("46C24 rigging")[0].code.startswith("46C241")
    assert thesauri.search("61B2(WEYDEN, Rogier van der)11 portrait")[0].code.startswith("61B2(WEYDEN")


def test_a_term_can_be_named_as_it_is_printed(thesauri):
    assert thesauri.one("25H13 coast").code == "25H13"
    with pytest.raises(LadecaError, match="There is no term"):
        thesauri.one("25H13 mountains")


def test_what_is_typed_is_never_an_operator(thesauri):
    assert thesauri.search('coast" OR (NEAR * \x00') == []
    assert thesauri.search("  ") == []


def test_a_doubled_letter_has_two_parents(thesauri):
    assert codes(thesauri, thesauri.parents(thesauri.one("31AA231").uri)) == ["31AA23", "31A231"]


def test_keys_are_levels(thesauri):
    lion = thesauri.one("25F23(LION)(+12)")
    assert lion.label == "beasts of prey, predatory animals: lion (+ heraldic animals)"
    assert codes(thesauri, thesauri.lineage(lion.uri))[1:4] == ["25F23(LION)(+1)", "25F23(LION)", "25F23(...)"]
    assert lion.uri in thesauri.children(thesauri.parents(lion.uri)[0])


def test_a_new_name_fills_its_slot_without_the_network(thesauri, monkeypatch):
    monkeypatch.delattr("urllib.request.urlopen")
    sitter = thesauri.one("61B2(wd:Q5598)11(+51)")
    assert "(wd:Q5598)" in sitter.label
    assert {"61B2(wd:Q5598)", "61B2(...)11", "61B2", "6"} <= set(codes(thesauri, thesauri.lineage(sitter.uri)))


def test_a_colon_joins_terms_outside_brackets_only(thesauri):
    assert [term.code for term in thesauri.find("12A27(Deut. 21:22-23):25H13")] == ["12A27(Deut. 21:22-23)", "25H13"]


@pytest.mark.parametrize("text", ["25Z", "1(+1)", "25H13(+999)", "25H13(NAME)"])
def test_unknown_notations_are_refused(thesauri, text):
    with pytest.raises(LadecaError, match="no such term"):
        thesauri.find(text)


def test_a_skos_file_with_a_cycle_loads(tmp_path):
    (tmp_path / "ships.ttl").write_text(SHIPS)
    load_skos(tmp_path, [tmp_path / "ships.ttl"])
    thesauri = Thesauri(tmp_path)
    (cog,) = thesauri.search("kogge", "ships")
    assert (cog, cog.label) == (thesauri.one("S1"), "cogs")
    assert [thesauri.term(uri, "de").label for uri in thesauri.lineage(cog.uri)] == ["cogs", "Schiffe"]
    assert len(thesauri.named("ships").children(None)) == 1


RDF_XML = f"""<r:RDF xmlns:r="{RDF}" xmlns:s="http://www.w3.org/2004/02/skos/core#">
<s:Concept r:about="cog"><s:prefLabel>cogs%s</s:prefLabel></s:Concept></r:RDF>"""


@pytest.mark.parametrize(
    ("name", "text"),
    [("Old ships.ttl", SHIPS.replace("http://example.org/", "")), ("Old ships.rdf", RDF_XML % "")],
    ids=["turtle", "xml"],
)
def test_relative_uris_do_not_depend_on_where_the_file_lies(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert load_skos(tmp_path, [tmp_path / name]).labelled("cogs") == ["http://thesaurus.invalid/old%20ships/cog"]


def test_a_thesaurus_reads_no_other_file_and_fetches_nothing(tmp_path):
    (tmp_path / "other.txt").write_text(" from a file")
    with serving(b" from a server", kind="text/plain") as url:
        entities = f'<!ENTITY file SYSTEM "{(tmp_path / "other.txt").as_uri()}"> <!ENTITY web SYSTEM "{url}">'
        (tmp_path / "ships.rdf").write_text(f'<!DOCTYPE r SYSTEM "{url}" [{entities}]>' + RDF_XML % "&file;&web;")
        ships = load_skos(tmp_path, [tmp_path / "ships.rdf"])
    assert [term.label for term in ships.search("cogs")] == ["cogs"]


@pytest.mark.parametrize(
    ("name", "text"), [("a.ttl", SHIPS[:150]), ("a.rdf", "<rdf"), ("a.zip", "no"), ("a.nt", ""), ("a.pdf", "")]
)
def test_a_bad_file_is_explained_and_the_earlier_thesaurus_stays(tmp_path, name, text):
    (tmp_path / "ships.ttl").write_text(SHIPS)
    (tmp_path / name).write_text(text)
    load_skos(tmp_path, [tmp_path / "ships.ttl"])
    with pytest.raises(LadecaError):
        load_skos(tmp_path, [tmp_path / name], "ships")
    assert len(Thesauri(tmp_path).named("ships")) == 2


def tiny_export():
    """Invented terms in the layout of Getty's export: 1 is a guide term, 3 is under 2 and 1, and 4 has become 3."""
    kinds = {1: "GuideTerm", 2: "Concept", 3: "Concept", 4: "ObsoleteSubject"}
    labels = {1: "<views by theme>", 2: "views", 3: r"caf\u00E9 views"}
    node = {n: f"<{AAT}30000000{n}>" for n in kinds}
    parts = {
        "1Subjects": [f"{node[n]} <{RDF}type> <{GVP}{kinds[n]}>" for n in (1, 2, 3)],
        "2Terms": [f"{node[n]} <{XL}prefLabel> <{AAT}term/{n}>" for n in labels]
        + [f'<{AAT}term/{n}> <{XL}literalForm> "{text}"@en' for n, text in labels.items()],
        "HierarchicalRels": [
            f"{node[a]} <{GVP}broader{how}> {node[b]}"
            for a, how, b in [(3, "Generic", 1), (3, "Preferred", 2), (2, "Preferred", 1)]
        ],
        "ObsoleteSubjects": [
            f"{node[4]} <{RDF}type> <{GVP}{kinds[4]}>",
            f"{node[4]} <http://purl.org/dc/terms/isReplacedBy> {node[3]}",
        ],
    }
    with zipfile.ZipFile(data := io.BytesIO(), "w") as export:
        for name, lines in parts.items():
            export.writestr(f"AATOut_{name}.nt", "".join(f"{line} .\n" for line in lines))
    return data.getvalue()


@contextmanager
def serving(body, status=200, kind="application/zip", missing=0):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body) + missing))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/explicit.zip"
        finally:
            server.shutdown()


def test_the_aat_is_downloaded_and_indexed(index):
    with pytest.raises(LadecaError, match="ladeca index aat"):
        index.terms("aat:300000003")
    with serving(tiny_export()) as url:
        install_aat(url=url)
    thesauri = index.thesauri
    cited = ["300000003", "aat:300000003", "http://vocab.getty.edu/page/aat/300000003", "300000004", "Café views"]
    assert {thesauri.one(text).uri for text in cited} == {f"{AAT}300000003"}
    assert codes(thesauri, thesauri.parents(f"{AAT}300000003")) == ["300000002", "300000001"]
    assert [term.label for term in thesauri.search("views", "AAT")] == ["views", "café views"]
    with pytest.raises(LadecaError, match="only organises"):
        index.terms("300000001")


def test_a_catalogue_that_cites_more_of_the_aat_than_is_installed_is_told_so(index, recatalogue, tmp_path):
    (tmp_path / "explicit.zip").write_bytes(tiny_export())
    install_aat([tmp_path / "explicit.zip"])
    recatalogue(lambda name: "http://vocab.getty.edu/page/aat/300000009|http://vocab.getty.edu/page/ia/900000001")
    with pytest.raises(LadecaError, match=r"AAT on this computer lacks .*300000009"):
        catalogue.read_field(index, "Iconclass")


@pytest.mark.parametrize(
    ("reply", "cause"),
    [({"status": 429}, "429"), ({"kind": "text/html"}, "a web page"), ({"missing": 9}, "Cannot download")],
)
def test_a_failed_download_leaves_nothing(reply, cause):
    with serving(tiny_export(), **reply) as url, pytest.raises(LadecaError, match=cause):
        install_aat(url=url)
    assert aat() is None


def test_records_are_read_again_when_the_aat_is_installed(art, recatalogue, tmp_path):
    recatalogue(lambda name: f"{AAT}300000003")
    assert not art.snapshot().table[catalogue_lineage.key].known.any()

    (tmp_path / "explicit.zip").write_bytes(tiny_export())
    install_aat([tmp_path / "explicit.zip"])

    assert art.snapshot().table[catalogue_lineage.key].known.all()
