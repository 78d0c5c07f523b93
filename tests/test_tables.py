import csv
import io
import zipfile

import pytest
from python_calamine import CalamineWorkbook

from ladeca.errors import LadecaError
from ladeca.tables import write_table

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@SUM(A1)", " =1+1", "\t=1+1", "{=1+1}"]


def test_csv_disarms_formulas_and_leaves_other_cells_alone(tmp_path):
    plain = ["-500", "Küste, 海", 'a "b"\nc', "007"]

    write_table(tmp_path / "t.csv", ["=name"], [[text] for text in [*FORMULAS[:-1], *plain, -0.5, None, float("nan")]])

    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [row[0] for row in csv.reader(file)]
    assert cells == ["'=name", *("'" + text for text in FORMULAS[:-1]), *plain, "-0.5", "", ""]


def test_xlsx_holds_text_as_text_and_numbers_as_numbers():
    texts = [*FORMULAS, "007", "https://example.org/a", "<r><t>rich</t></r>", "<r></is></c><c><f>1+1</f></c></r>", "海"]
    file = io.BytesIO()

    write_table(file, ["text", "score"], [[text, 0.25] for text in texts], format="xlsx")

    with zipfile.ZipFile(file) as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")
    file.seek(0)
    rows = CalamineWorkbook.from_filelike(file).get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert rows == [["text", "score"], *([text, 0.25] for text in texts)]


@pytest.mark.parametrize(
    ("name", "cell", "cause"), [("t.doc", "a", ".csv or .xlsx"), ("t.xlsx", "a" * 40_000, "32,767")]
)
def test_a_table_that_cannot_be_written_leaves_the_old_file(tmp_path, name, cell, cause):
    (tmp_path / name).write_text("old")

    with pytest.raises(LadecaError, match=cause):
        write_table(tmp_path / name, ["title"], [[cell]])

    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
