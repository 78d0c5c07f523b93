import csv
import io
import json
import zipfile
from xml.sax.saxutils import escape

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from ladeca.errors import CatalogueError
from ladeca.sources.catalogue import Catalogue, read_catalogue

COLUMNS = ["file", "Künstler", "title"]
TABLE = [["007", "Gogh, Vincent van", "1984"], ["b.jpg", "Købke", "NA"], ["c.jpg", "", 'Sea; "calm" – €5']]
EXPECTED = Catalogue(COLUMNS, [dict(zip(COLUMNS, row, strict=True)) for row in TABLE])


@pytest.fixture
def read(tmp_path):
    def read(content, name="catalogue.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_catalogue(tmp_path / name)

    return read


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(rows, extra=""):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="r1" Type="{}/{}" Target="{}"/></Relationships>'
    body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as book:
        book.writestr("_rels/.rels", link.format(relations, "officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link.format(relations, "worksheet", "worksheets/s.xml"))
        sheets = '<sheets><sheet name="Works" sheetId="1" r:id="r1"/></sheets>'
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="{relations}">{sheets}</workbook>')
        book.writestr("xl/worksheets/s.xml", f"<worksheet><sheetData>{body}</sheetData>{extra}</worksheet>")
    return data.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_form_of_csv_gives_the_same_records(read, delimiter, encoding, end):
    catalogue = read(written([COLUMNS, *TABLE], delimiter=delimiter, lineterminator=end).encode(encoding))
    assert catalogue[:2] == EXPECTED[:2]
    assert bool(catalogue.notes) == (encoding == "cp1252")


@pytest.mark.parametrize(("encoding", "shown"), [("cp1252", "Dürer"), ("mac_roman", "DŸrer"), ("cp1250", "Dürer")])
def test_a_code_page_is_never_assumed_in_silence(read, encoding, shown):
    (note,) = read("file,artist\na.jpg,Albrecht Dürer\n".encode(encoding)).notes
    assert f"read as Windows-1252, which gives “{shown}”" in note


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ('id\ttitle\n007\t"Sea" at night\n', '"Sea" at night'),
        ('id,title\n007,Sea 5" x 7"\n', 'Sea 5" x 7"'),
        ('id,title\n="007",Sea\n', "Sea"),
        ("sep=;\nid;title\n007;a,b,c\n", "a,b,c"),
        ('"sep=^"\nid^title\n007^Sea\n', "Sea"),
        ("\ufeff\ufeffid,title\n007,Sea,\n\x1a", "Sea"),
        ("Object,Text,Time\nid,title,date\n007,Sea\n", "Sea"),
        (",id,title,artist,value 2024\n0,007,Sea,Monet,5\n1,008,Hill,Monet,6\n", "Sea"),
        ('[{"id": "007", "title": "Sea\\ud83d\\u0000"}]', "Sea?"),
    ],
)
def test_the_habits_of_exporting_programs(read, text, title):
    row = read(text).rows[0]
    assert (row["id"], row["title"]) == ("007", title)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("cell", ["© €5", "½ × ¾ in.", "ß§¶", "é", "charset=cp1252 Købke"])
def test_a_few_odd_signs_are_read_rightly_in_every_encoding(read, encoding, cell):
    assert read(f"“No.”,note\n1,{cell}\n".encode(encoding)).rows == [{"“No.”": "1", "note": cell}]


def test_a_workbook_gives_the_same_records(read):
    rows = [["My prints"], [], COLUMNS, ["007", "Gogh, Vincent van", 1984], *TABLE[1:]]
    assert read(workbook(rows), "a.xlsx") == EXPECTED


def test_sheets_that_are_not_read_are_named(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        for name, rows in (("Drawings", TABLE[:1]), ("Prints", TABLE)):
            sheet = book.add_worksheet(name)
            for number, row in enumerate([COLUMNS, *rows], 2):
                sheet.write_row(number, 3, row)
        sheet.merge_range(3, 6, 4, 6, "Bequest")
        book.add_worksheet("Empty")

    catalogue = read_catalogue(tmp_path / "a.xlsx")

    assert [list(row.values()) for row in catalogue.rows] == [
        [*row, note] for row, note in zip(TABLE, ["Bequest", "Bequest", ""], strict=True)
    ]
    assert catalogue.notes == ("Of the workbook's sheets only the largest, “Prints”, was read, and not “Drawings”.",)


def test_a_merged_cell_holds_for_all_its_rows(read):
    rows = [["id", "artist"], ["a", "Monet"], ["b"], ["c"]]
    catalogue = read(workbook(rows, '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>'), "a.xlsx")
    assert [row["artist"] for row in catalogue.rows] == ["Monet", "Monet", ""]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(EXPECTED.rows),
        json.dumps({"total": 3, "data": EXPECTED.rows}),
        "\n".join(map(json.dumps, EXPECTED.rows)),
        json.dumps({"columns": COLUMNS, "index": [0, 1, 2], "data": TABLE}),
        json.dumps({name: [row[name] for row in EXPECTED.rows] for name in COLUMNS}),
        json.dumps({name: dict(enumerate(row[name] for row in EXPECTED.rows)) for name in COLUMNS}),
    ],
)
def test_json_gives_the_same_records(read, text):
    assert read(text) == EXPECTED


@pytest.mark.parametrize(
    "document",
    [
        {"a.jpg": "Sea", "b.jpg": "Hill"},
        {"a.jpg": {"value": "Sea"}, "b.jpg": {"value": "Hill"}},
        {"value": {"a.jpg": "Sea", "b.jpg": "Hill"}},
    ],
)
def test_json_may_be_keyed_by_picture(read, document):
    assert read(json.dumps(document)).rows == [{"key": "a.jpg", "value": "Sea"}, {"key": "b.jpg", "value": "Hill"}]


def test_json_lists_and_objects_become_cells(read):
    text = '[{"id": 1.50, "tags": ["sea", "storm"], "by": [{"name": "A"}, {"name": "B"}]}, {"id": 2, "tags": null}]'
    assert read(text).rows == [
        {"id": "1.50", "tags": "sea | storm", "by.name": "A | B"},
        {"id": "2", "tags": "", "by.name": ""},
    ]


@pytest.mark.parametrize(
    "above", ["Prints\n", "Prints,,\n,,\n", "Prints, drawings 2024\n\n", "Exported:,May\n", "sep=,\n"]
)
def test_lines_above_the_header_are_passed_over(read, above):
    assert read(above + written([COLUMNS, *TABLE])) == EXPECTED


def test_empty_rows_spaces_and_short_rows(read):
    assert read(' id , artist ,date\n\n a , "Gogh, V." ,1888\n,,\nb\n').rows == [
        {"id": "a", "artist": "Gogh, V.", "date": "1888"},
        {"id": "b", "artist": "", "date": ""},
    ]


def test_names_of_groups_above_the_header(read):
    assert read("Details,Votes,\nfile,joy,fear\na.jpg,1,2\n").rows == [{"file": "a.jpg", "joy": "1", "fear": "2"}]


def test_what_only_looks_like_a_fault_is_read(read):
    assert read("file,title,date\na.jpg;b.jpg;c.jpg,,\nd.jpg,Sea,1650\n").rows[0]["file"] == "a.jpg;b.jpg;c.jpg"
    assert read("file,title\na.jpg, Sea,\nb.jpg,Hill,\n").rows[0] == {"file": "a.jpg", "title": "Sea"}


def test_no_column_is_lost_for_want_of_a_name(read):
    assert read(",id,tag,tag,\n0,a,x,y,\n").rows == [{"column 1": "0", "id": "a", "tag": "x", "tag (2)": "y"}]
    assert read("a.jpg,sea\nb.jpg,hill\n").rows[0] == {"column 1": "a.jpg", "column 2": "sea"}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.text('ab ,;"\t\nø北ŘΩ\x1b', max_size=9).map(str.strip), min_size=1, max_size=5), st.sampled_from(",;\t")
)
def test_any_text_survives(tmp_path_factory, titles, delimiter):
    path = tmp_path_factory.mktemp("table") / "a.csv"
    rows = [["id", "title"], *([f"k{number}", title] for number, title in enumerate(titles))]
    path.write_bytes(written(rows, delimiter=delimiter).encode())
    assert [row["title"] for row in read_catalogue(path).rows] == titles


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no rows"),
        ("file,title\n", "has no rows"),
        ('file,title\na.jpg,"Sea\nb.jpg,Hill\n', "line 2 is never closed"),
        ("file,artist,date\na.jpg,Monet,1872\nb.jpg,Gogh, V.,1888\n", "line 3 has 4 cells"),
        ('[{"file": "a.jpg"},\n{"file": }]', "broken on line 2"),
        ("[[1, 2]]", "list of records"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "no table"),
        ("file,title\na.jpg,Sea\0\nb.jpg,Hill\n", "line 2 holds a character that is no text"),
        ("file,artist\na.jpg,François\n".encode("mac_roman"), "neither Unicode nor Windows-1252"),
        ("<html><table><tr><td>a.jpg</td></tr></table></html>", "a web page"),
        ('file,title\na.jpg,"Sea" at night\n', "line 2 is never closed, or closes in the middle"),
        ('file,title\na.jpg,"The \\"Sea\\""\n', "line 2 is never closed, or closes in the middle"),
        ("file,artist,date\na.jpg,Monet,1872\nb.jpg,Gogh, Vincent van,\n", "line 3 has 4 cells"),
        ('file,artist,date\na.jpg,Monet,1872\n"b.jpg,""Gogh, V."",1888"\n', "holds a whole row"),
        (workbook([["file;title"], ["a.jpg;Sea"]]), "holds a whole row"),
        ("file,a.jpg,b.jpg\ntitle,Sea,Hill\n", "a column for each picture"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(read, content, message):
    with pytest.raises(CatalogueError, match=message):
        read(content)


def test_a_missing_catalogue_is_named(tmp_path):
    with pytest.raises(CatalogueError, match=r"no catalogue at .*absent\.csv"):
        read_catalogue(tmp_path / "absent.csv")
