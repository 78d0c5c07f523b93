"""Reading concepts from RDF: plain SKOS, SKOS-XL labels, and Getty's own properties."""

import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote
from xml.parsers import expat

from ladeca.errors import LadecaError
from ladeca.progress import Progress, silent
from ladeca.sources.archives import OversizedError, check_sizes
from ladeca_indexes.thesauri.stored import Concept

SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
GVP = "http://vocab.getty.edu/ontology#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"

TYPE, VALUE, FORM = f"{RDF}type", f"{RDF}value", f"{SKOS_XL}literalForm"
NARROWER, NOTATION, REPLACED_BY = f"{SKOS}narrower", f"{SKOS}notation", "http://purl.org/dc/terms/isReplacedBy"
# In each of these lists the earlier property has the last word.
PREFERRED = [f"{GVP}prefLabelGVP", f"{SKOS}prefLabel", f"{SKOS_XL}prefLabel"]
ALTERNATIVE = [f"{SKOS}altLabel", f"{SKOS_XL}altLabel", f"{SKOS}hiddenLabel"]
NOTES = [f"{SKOS}scopeNote", f"{SKOS}definition"]
BROADER = [*(f"{GVP}broader{kind}" for kind in ("Preferred", "Generic", "Partitive", "Instantial")), f"{SKOS}broader"]
READ = {TYPE, VALUE, FORM, NARROWER, NOTATION, REPLACED_BY, *PREFERRED, *ALTERNATIVE, *NOTES, *BROADER}
ORGANISING = {f"{GVP}GuideTerm", f"{GVP}Hierarchy", f"{GVP}Facet"}
CONCEPTS = {f"{SKOS}Concept", f"{GVP}Concept", f"{GVP}ObsoleteSubject", *ORGANISING}

# JSON-LD and N3 are left out, since reading them can fetch other documents.
FORMATS = {".ttl": "turtle", ".nt": "nt", ".rdf": "xml", ".xml": "xml", ".owl": "xml", ".skos": "xml"}
EXPORT_PARTS = ("Subjects.nt", "Terms.nt", "HierarchicalRels.nt", "ScopeNotes.nt")
LINES_AT_ONCE = 20_000
LARGEST_GRAPH = 1_000_000_000
"""Turtle and RDF/XML are held whole, in many times their size. N-Triples are read line by line."""
MOST_BYTES = 50_000_000_000
LONGEST_LINE = 10_000_000
NO_ADDRESS = "http://thesaurus.invalid/"


class _Statements:
    """Those triples that say something of use, by property and subject. An object is (language, text)."""

    def __init__(self) -> None:
        self.of: dict[str, dict[str, list[tuple[str | None, str]]]] = {name: defaultdict(list) for name in READ}

    def triple(self, subject: Any, name: Any, value: Any) -> None:
        """rdflib's name for taking one. A resource has the language None, and plain text the language ""."""
        if str(name) in READ and (str(name) != TYPE or str(value) in CONCEPTS):
            language = (value.language or "").lower() if hasattr(value, "language") else None
            self.of[str(name)][str(subject)].append((language, str(value).encode(errors="replace").decode()))

    def resources(self, uri: str, *names: str) -> list[str]:
        return [value for name in names for _, value in sorted(self.of[name].get(uri, ()), key=str)]

    def texts(self, uri: str, *names: str) -> Iterator[tuple[str, str]]:
        """Getty's labels and notes are resources, whose text is one more step away."""
        for name in names:
            for language, value in sorted(self.of[name].get(uri, ()), key=str):
                further = self.of[FORM].get(value) or self.of[VALUE].get(value, [])
                for tag, text in further if language is None else [(language, value)]:
                    yield tag or "", " ".join(text.split())


def read_concepts(paths: Iterable[Path], name: str, progress: Progress = silent) -> dict[str, Concept]:
    """From RDF files, folders of them, and zip files such as Getty's export.

    Relative URIs are completed from the thesaurus's name. By the file's path they would change whenever it is loaded
    from another place, and exports would give that path away.
    """
    base = f"{NO_ADDRESS}{quote(name.casefold(), safe='')}/"
    statements = _Statements()
    for path in paths:
        for file in sorted(p for p in path.rglob("*") if p.suffix.lower() in FORMATS) if path.is_dir() else [path]:
            _read_file(file, base, statements, progress)
    concepts = {
        uri: _concept(uri, statements)
        for uri in sorted(statements.of[TYPE])
        if ":" in uri  # a blank node cannot be cited
    }
    for uri in concepts:
        for child in statements.resources(uri, NARROWER):
            if child in concepts:
                concepts[child].parents.append(uri)
    if not concepts:
        raise LadecaError("There is no term in that. A thesaurus needs resources of the type skos:Concept, with URIs.")
    return concepts


def _concept(uri: str, statements: _Statements) -> Concept:
    preferred, types = list(statements.texts(uri, *PREFERRED)), set(statements.resources(uri, TYPE))
    return Concept(
        code=next((text for _, text in statements.texts(uri, NOTATION)), ""),
        labels=dict(reversed(preferred)),
        synonyms=[*preferred, *statements.texts(uri, *ALTERNATIVE)],
        notes=dict(reversed(list(statements.texts(uri, *NOTES)))),
        parents=statements.resources(uri, *BROADER),
        assignable=not types & {*ORGANISING, f"{GVP}ObsoleteSubject"},
        successor=next(iter(statements.resources(uri, REPLACED_BY)), None),
    )


def _read_file(path: Path, base: str, statements: _Statements, progress: Progress) -> None:
    from rdflib import Graph

    suffix = path.suffix.lower()
    if suffix not in (*FORMATS, ".zip"):
        raise LadecaError(
            f"Cannot read {path.name} as a thesaurus. LadeCA reads Turtle (.ttl), N-Triples (.nt), RDF/XML (.rdf) "
            "and Getty's export (.zip)."
        )
    progress(f"Reading {path.name}", 0, 0)
    try:
        with path.open("rb") as file:
            batches = _export(file) if suffix == ".zip" else _lines(file, path.name) if suffix == ".nt" else None
            if batches is None:
                if path.stat().st_size > LARGEST_GRAPH:
                    raise OversizedError(f"it is larger than {LARGEST_GRAPH // 10**9} GB. Convert it to N-Triples.")
                if (
                    FORMATS[suffix] == "xml"
                ):  # expat refuses entities that expand hugely, but rdflib takes minutes first
                    expat.ParserCreate().ParseFile(file)
                    file.seek(0)
                for triple in Graph().parse(file, publicID=base, format=FORMATS[suffix]):
                    statements.triple(*triple)
            for part, batch in batches or ():
                _parse_lines(batch, statements)
                progress(f"Reading {part}", 0, 0)
    except OSError as error:
        raise LadecaError(f"Cannot read {path}: {error.strerror or error}.") from error
    except OversizedError as error:
        raise LadecaError(f"{path.name} cannot be read: {error}") from error
    except (MemoryError, RecursionError):
        raise LadecaError(f"{path.name} is too large for this computer's memory, or nested too deeply.") from None
    except _faults() as error:
        raise LadecaError(f"{path.name} is damaged, or not what its name says: {str(error)[:300]}") from error


def _faults() -> tuple[type[Exception], ...]:
    """rdflib's parsers share no kind of error. The one for Turtle meets a file that ends early with an IndexError."""
    import zlib
    from xml.sax import SAXException

    from rdflib.exceptions import Error

    of_formats = SAXException, expat.ExpatError, zipfile.BadZipFile, zlib.error
    return Error, SyntaxError, ValueError, LookupError, AssertionError, *of_formats


def _export(file: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(file) as export:
        members = [member for member in export.infolist() if member.filename.endswith(EXPORT_PARTS)]
        check_sizes(members, MOST_BYTES)
        for member in members:
            with export.open(member) as part:
                yield from _lines(part, member.filename)


def _lines(file: IO[bytes], name: str) -> Iterator[tuple[str, bytes]]:
    """Batches of N-Triples. Most of Getty's millions of lines are about sources and editors, and are not parsed."""
    wanted = {f"<{name}>".encode() for name in READ}
    useful = (line for line in _bounded(file) if wanted.intersection(line.split(None, 2)[1:2]))
    while batch := b"".join(islice(useful, LINES_AT_ONCE)):
        yield name, batch


def _bounded(file: IO[bytes]) -> Iterator[bytes]:
    while line := file.readline(LONGEST_LINE + 1):
        if len(line) > LONGEST_LINE:
            raise OversizedError(f"a line of it is longer than {LONGEST_LINE // 10**6} MB.")
        yield line


def _parse_lines(lines: bytes, statements: Any) -> None:
    from rdflib.plugins.parsers.ntriples import W3CNTriplesParser

    W3CNTriplesParser(statements).parsestring(lines.decode("utf-8-sig"))
