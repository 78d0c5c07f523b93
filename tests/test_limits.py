"""The limits are those that the docs state, and past each the refusal names it."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path

import pytest
import xlsxwriter
from PIL import Image
from waitress.adjustments import Adjustments

from ladeca import LadecaError
from ladeca.classifiers import classes
from ladeca.collection.search import LONGEST_QUERY
from ladeca.semantics import clustering, portable
from ladeca.sources import archives, catalogue, dates, decoding
from ladeca.sources.catalogue import read_catalogue, table, workbooks
from ladeca.sources.remote import fetching, works
from ladeca.sources.remote.iiif import walking
from ladeca.words import deriving, expressions, keeping, names
from ladeca_app.exports import plate
from ladeca_app.web import arranging, guard
from ladeca_indexes.thesauri import skos

LIMITS = {
    "a picture": [decoding.PIXEL_LIMIT],
    "a TIFF file": [decoding.MOST_PAGES],
    "a catalogue": [catalogue.LARGEST_FILE, workbooks.MOST_BYTES],
    "its table": [table.MOST_ROWS, table.MOST_COLUMNS, table.MOST_CELLS],
    "a cell": [csv.field_size_limit()],
    "a date": [dates.LONGEST],
    "a word's name": [names.LONGEST_NAME],
    "an expression": [expressions.LONGEST, expressions.DEEPEST],
    "compounds": [keeping.DEEPEST_COMPOUND],
    "words from one field": [deriving.MOST_VALUES],
    "a search": [LONGEST_QUERY],
    "a vocabulary file": [portable.MOST_WORDS, portable.MOST_BYTES, portable.LARGEST_PART],
    "a thesaurus": [skos.LARGEST_GRAPH, skos.MOST_BYTES, skos.LONGEST_LINE],
    "a workbook": [archives.ALWAYS_UNPACKED, archives.MOST_EXPANSION],
    "an import": [works.USUAL_LIMIT],
    "a download": [
        fetching.LARGEST_DOCUMENT,
        fetching.LARGEST_PICTURE,
        fetching.LONGEST_TRANSFER,
        fetching.MOST_REDIRECTS,
    ],
    "a IIIF collection": [walking.DEEPEST, walking.MOST_BARREN],
    "a classifier": [classes.MOST_CLASSES],
    "clusters": [clustering.MOST_CLUSTERS],
    "a wall": [arranging.LARGEST_WALL],
    "a plate": [plate.MOST_PICTURES],
    "a request": [guard.LARGEST_REQUEST, Adjustments.max_request_body_size],
}
UNITS = {"": 1, "MB": 10**6, "GB": 10**9, "MiB": 2**20, "GiB": 2**30}


def test_the_docs_state_the_limits_of_the_code():
    page = (Path(__file__).parent.parent / "docs" / "limits.md").read_text("utf-8")
    rows = re.findall(r"^\| (.*)", page, re.MULTILINE)[1:]

    for row, (subject, limits) in zip(rows, LIMITS.items(), strict=True):
        assert row.startswith(subject)
        stated = re.findall(r"(\d[\d,]*) ?([MG]i?B|)", row)
        assert [int(number.replace(",", "")) * UNITS[unit] for number, unit in stated] == limits


def packed(path, name, data, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        archive.writestr(name, data)
    return path


@pytest.mark.parametrize(
    ("module", "limit", "text", "message"),
    [
        (catalogue, "LARGEST_FILE", "a,b\n1,2\n", "it is larger than"),
        (table, "MOST_ROWS", "a\n1\n2\n3\n4\n", "more than 3 rows"),
        (table, "MOST_ROWS", json.dumps([{"a": 1}] * 4), "more than 3 rows"),
        (table, "MOST_COLUMNS", "a,b,c,d\n1\n", "more than 3 columns"),
        (table, "MOST_CELLS", "a,b\n1,2\n", "more than 3 cells"),
        (table, "MOST_CELLS", '[{"a": 1}, {"b": 2}]', "more than 3 cells"),
    ],
)
def test_a_catalogue_past_a_limit(tmp_path, monkeypatch, module, limit, text, message):
    monkeypatch.setattr(module, limit, 3)
    (tmp_path / "table").write_text(text)
    with pytest.raises(LadecaError, match=message):
        read_catalogue(tmp_path / "table")


def test_an_overlong_cell_is_placed(tmp_path):
    (tmp_path / "table").write_text(f"id,text\na,sea\nb,{'x' * 131_073}\n")
    with pytest.raises(LadecaError, match="line 3 has more than 131,072 characters"):
        read_catalogue(tmp_path / "table")


def test_a_stray_cell_in_the_far_corner_of_a_sheet(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "file")
        sheet.write("CZ1000000", "stray")
    with pytest.raises(LadecaError, match="spans more than 100,000,000 cells"):
        read_catalogue(tmp_path / "a.xlsx")


@pytest.mark.parametrize("kind", ["workbook", "vocabulary", "thesaurus"])
def test_an_archive_that_expands_hugely_is_not_unpacked(tmp_path, monkeypatch, words, kind):
    read = {
        "workbook": read_catalogue,
        "vocabulary": lambda path: portable.import_vocabulary(words, path),
        "thesaurus": lambda path: skos.read_concepts([path], "mine"),
    }[kind]
    monkeypatch.setattr(archives, "ALWAYS_UNPACKED", 1000)

    with pytest.raises(LadecaError, match="more than 200 times its size"):
        read(packed(tmp_path / "a.zip", "Terms.nt", b" " * 10**6))
    with pytest.raises(LadecaError, match="damaged"):
        read(packed(tmp_path / "a.zip", "Terms.nt", b" ", zipfile.ZIP_BZIP2))


@pytest.mark.parametrize(
    ("limit", "message"),
    [("MOST_WORDS", "more than 2 words"), ("MOST_BYTES", "unpacks to"), ("LARGEST_PART", "a part")],
)
def test_a_vocabulary_that_could_not_be_read_is_not_written(words, monkeypatch, tmp_path, limit, message):
    portable.export_vocabulary(words, file := io.BytesIO())
    monkeypatch.setattr(portable, limit, 2)

    with pytest.raises(LadecaError, match=message):
        portable.import_vocabulary(words, file)
    with pytest.raises(LadecaError, match=message):
        portable.export_vocabulary(words, tmp_path / "words")
    assert not (tmp_path / "words").exists()


@pytest.mark.parametrize(("name", "limit"), [("a.ttl", "LARGEST_GRAPH"), ("a.nt", "LONGEST_LINE")])
def test_a_thesaurus_past_a_limit(tmp_path, monkeypatch, name, limit):
    monkeypatch.setattr(skos, limit, 10)
    (tmp_path / name).write_text("<a:b> <a:c> <a:d> .\n")
    with pytest.raises(LadecaError, match=r"cannot be read: .* than 0 [MG]B"):
        skos.read_concepts([tmp_path / name], "mine")


def test_xml_entities_that_expand_hugely(tmp_path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    (tmp_path / "a.rdf").write_text(f'<!DOCTYPE r [<!ENTITY e0 "0123456789">{entities}]><r>&e9;</r>')
    with pytest.raises(LadecaError, match="amplification"):
        skos.read_concepts([tmp_path / "a.rdf"], "mine")


def test_a_tiff_of_too_many_pages(tmp_path, monkeypatch):
    page = Image.new("L", (3, 3))
    page.save(tmp_path / "a.tif", save_all=True, append_images=[page] * 2)

    monkeypatch.setattr(decoding, "MOST_PAGES", 3)
    assert len(list(decoding.read_pages(tmp_path / "a.tif", area=9))) == 3
    monkeypatch.setattr(decoding, "MOST_PAGES", 2)
    with pytest.raises(LadecaError, match="more than 2 pages"):
        next(decoding.read_pages(tmp_path / "a.tif", area=9))
