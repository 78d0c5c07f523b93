"""The index as a table that a collection system can take back, and the vocabulary as SKOS."""

import re
from pathlib import Path
from typing import IO, Any

from ladeca.collection.facets import check_field
from ladeca.collection.images import Image, printable
from ladeca.collection.targets import check_target
from ladeca.errors import LadecaError
from ladeca.files import replacing
from ladeca.semantics.statements import statements
from ladeca.tables import write_table
from ladeca_indexes.catalogue import TERM_WORDS
from ladeca_indexes.index import Index
from ladeca_indexes.thesauri import temporary

COLUMNS = ("accession number", "term URI", "source", "date", "notation", "label", "thesaurus", "word", "picture id")
RDF_FORMATS = {"ttl": "turtle", "rdf": "xml", "xml": "xml", "nt": "nt", "jsonld": "json-ld"}
RELATIONS = {
    "synonym": "closeMatch",
    "hyponym": "broader",
    "co-hyponym": "related",
    "antonym": "related",
    "related": "related",
}

_ACCESSION = re.compile(r"accession|inventa|inventor|^inv\b|object.?n(umber|ummer|o\b)", re.IGNORECASE)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_index(
    index: Index,
    target: Path | IO[bytes],
    format: str | None = None,
    *,
    confirmed: bool = False,
    key: str | None = None,
) -> int:
    """A row for each picture and term, as CSV or xlsx. Returns the number of rows.

    confirmed: leave out the guesses of words.
    key: the catalogue's column with the accession numbers, if its heading does not say so.
    """
    if isinstance(target, Path):
        check_target(index.art.database, target)
    if key:
        check_field(index.art.database, key)
    rows = [
        (number, term.uri, source, time[:10], term.code, term.label, term.thesaurus, word, image.id)
        for image, term, source, word, time in index.assignments(confirmed=confirmed)
        for number in _accession_numbers(image, key)
    ]
    write_table(target, COLUMNS, rows, format)
    return len(rows)


def _accession_numbers(image: Image, key: str | None) -> list[str]:
    """One for each of the picture's catalogue rows. Failing that, what the catalogue knows it by, or its file name."""
    for column in [key] if key else [*filter(_ACCESSION.search, image.record.columns), image.record.key]:
        if numbers := [row[column] for row in image.rows if column and row.get(column)]:
            return list(dict.fromkeys(numbers))
    return [printable(image.path.name)]


def write_skos(
    index: Index, target: Path | IO[bytes], format: str | None = None, *, base: str = "", language: str = "en"
) -> int:
    """Her words as one concept scheme, and her temporary terms as another. Returns the number of concepts.

    base: the address under which she will publish the words. Without it, their URIs are URNs.
    """
    if isinstance(target, Path):
        check_target(index.art.database, target)
        with replacing(target) as file:
            return write_skos(index, file, format or target.suffix[1:].lower(), base=base, language=language)
    if format not in RDF_FORMATS:
        raise LadecaError(f"SKOS is written to a file whose name ends with one of: .{', .'.join(RDF_FORMATS)}.")
    if base and not re.fullmatch(r"[A-Za-z][A-Za-z0-9+.-]*:[^\s<>\"{}|\\^`]+", base):
        raise LadecaError(f"“{base}” is no address. It should look like https://example.org/words/")
    if not re.fullmatch(r"[A-Za-z]{2,8}(-[A-Za-z0-9]{1,8})*", language):
        raise LadecaError(f"“{language}” is no language tag. It should look like en, de or pt-BR.")
    _graph(index, base, language).serialize(target, format=RDF_FORMATS[format], encoding="utf-8")
    return len(index.words) + len(index.thesauri.temporary.terms())


def _graph(index: Index, base: str, language: str) -> Any:
    from rdflib import DCTERMS, RDF, SKOS, Graph, Literal, URIRef

    graph, words, thesauri = Graph(), index.words, index.thesauri
    base = base or f"urn:ladeca:{index.art.snapshot().identity}:"
    base += "" if base[-1] in "/#:" else "/"
    hers, provisional = URIRef(f"{base}words"), URIRef(f"{base}temporary-terms")

    def describe(node: URIRef, kind: URIRef, label: str, note: str = "", scheme: URIRef | None = None) -> None:
        graph.add((node, RDF.type, kind))
        for name, text in (SKOS.prefLabel, label), (SKOS.definition, note):
            if text:
                graph.add((node, name, Literal(_NOT_IN_XML.sub(" ", text), lang=language)))
        if scheme:
            graph.add((node, SKOS.inScheme, scheme))

    def link(node: URIRef, relation: URIRef, uri: str) -> None:
        graph.add((node, relation, URIRef(uri)))
        for thesaurus in thesauri.all():
            if thesaurus.notice and thesaurus.name == thesauri.term(uri).thesaurus:
                graph.add((hers, DCTERMS.rights, Literal(thesaurus.notice, lang="en")))

    describe(hers, SKOS.ConceptScheme, f"Words of {printable(index.art.name)}")
    numbers = words.numbers()
    nodes = {number: URIRef(f"{base}word-{number}") for number in numbers.values()}
    for name, number in numbers.items():
        describe(nodes[number], SKOS.Concept, name, words[name].description, hers)
    for said in statements(words):
        graph.add((nodes[numbers[said.first]], SKOS[RELATIONS[said.kind]], nodes[numbers[said.second]]))
    for key, number in index.journal.latest(TERM_WORDS).items():
        if number in nodes:
            link(nodes[number], SKOS.closeMatch, key.partition(" ")[0])
    for category in index.categories():  # all of its pictures have the term, but others may have it too
        for uri in category.terms:
            link(nodes[numbers[category.word]], SKOS.broadMatch, uri)
    for term in thesauri.temporary.terms():
        describe(provisional, SKOS.ConceptScheme, f"Temporary terms of {printable(index.art.name)}")
        describe(URIRef(term.uri), SKOS.Concept, term.label, term.note, provisional)
        for uri in thesauri.parents(term.uri):
            link(
                URIRef(term.uri),
                SKOS.broader if thesauri.term(uri).thesaurus == temporary.NAME else SKOS.broadMatch,
                uri,
            )
    return graph
