import os
import re
from pathlib import Path

import pytest

from ladeca.errors import CatalogueError
from ladeca.sources.catalogue import Catalogue
from ladeca.sources.matching import match_rows

ROOT = Path("/scans").resolve()


def match(files, key=None, **columns):
    rows = [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]
    return match_rows(Catalogue(list(columns), rows), [ROOT / name for name in files], key=key, base=ROOT)


def rows(files, **columns):
    return {path.relative_to(ROOT).as_posix(): found for path, found in match(files, **columns).rows.items()}


@pytest.mark.parametrize(
    ("key", "file"),
    [
        ("a", "x/a.jpg"),
        ("A.JPG", "a.jpg"),
        ("x\\a.jpg", "x/a.jpg"),
        ("./x/a", "x/a.jpg"),
        ("D:\\old\\a.jpg", "a.jpg"),
        ("caf\u00e9", "cafe\u0301.jpg"),
        ("a.tif", "a.jpg"),
        ("66.73", "66.73.jpg"),
        ("1922/45", "1922_45.jpg"),
        ("Sea, calm; #1.jpg", "Sea, calm; #1.jpg"),
        ("https://example.org/img/a%20b.jpg?size=2", "a b.jpg"),
    ],
)
def test_a_key_matches_however_it_is_spelled(key, file):
    assert rows([file, "other.jpg"], title=["Sea"], anything=[key]) == {file: [0]}


def test_keys_are_text():
    assert rows(["7.jpg", "007.jpg", "1966.jpg", "45.jpg"], id=["007", "1966.73", "1922/45"]) == {"007.jpg": [0]}


def test_rows_without_pictures_and_pictures_without_rows():
    found = match(["a.jpg", "c.jpg", "d.jpg"], file=["a", "b", "c", ""])
    assert (found.rows, found.unmatched) == ({ROOT / "a.jpg": [0], ROOT / "c.jpg": [2]}, [1, 3])


def test_columns_that_agree_need_no_choice():
    assert match(["a.jpg", "b.jpg"], id=["a", "b"], number=["a", "b"], pendant=["b", ""]).key == "id"


def test_columns_that_disagree_are_named_and_the_key_decides():
    columns = {"id": ["1", "2"], "Image": ["2.jpg", "1.jpg"]}
    with pytest.raises(CatalogueError, match=r"'Image'.*'id'.*--key"):
        match(["1.jpg", "2.jpg"], **columns)
    assert rows(["1.jpg", "2.jpg"], key="image", **columns) == {"1.jpg": [1], "2.jpg": [0]}
    with pytest.raises(CatalogueError, match=r"no column 'file'.*id, Image"):
        match(["1.jpg"], key="file", **columns)


def test_a_bare_name_in_two_folders_is_ambiguous():
    found = match(["1.jpg", "b/1.jpg"], file=["1.jpg"])
    assert (found.rows, found.unmatched) == ({}, [])
    assert found.ambiguous == [("1.jpg", [ROOT / "1.jpg", ROOT / "b/1.jpg"])]


def test_folders_tell_pictures_apart():
    files = ["a/1.jpg", "b/1.jpg", "old/a/1.jpg", "c/2.jpg"]
    assert rows(files, file=["b/1.jpg", "a/1.jpg", "d/2.jpg"]) == {"b/1.jpg": [0], "a/1.jpg": [1]}


def test_a_moved_tree_still_matches():
    keys = ["D:\\old\\1.jpg", "D:\\old\\b\\1.jpg"]
    assert rows(["1.jpg", "b/1.jpg"], file=keys) == {"1.jpg": [0], "b/1.jpg": [1]}


def test_two_rows_from_other_folders_do_not_share_a_picture():
    found = match(["1.jpg"], file=["a/1.jpg", "b/1.jpg"])
    assert (found.rows, [key for key, _ in found.ambiguous]) == ({}, ["a/1.jpg", "b/1.jpg"])


def test_extension_and_case_tell_pictures_apart_where_they_must():
    assert rows(["1.jpg", "1.tif"], file=["1.tif", "1.jpg", "1.png"]) == {"1.tif": [0], "1.jpg": [1]}
    assert rows(["1.jpg", "1.tif"], id=["1"]) == {"1.jpg": [0], "1.tif": [0]}
    if os.name != "nt":
        assert rows(["a.jpg", "A.jpg"], id=["A", "a"]) == {"A.jpg": [0], "a.jpg": [1]}


def test_several_rows_for_a_picture():
    assert rows(["a.jpg"], file=["a.jpg", "b.jpg", "A.jpg"]) == {"a.jpg": [0, 2]}


@pytest.mark.parametrize(
    "columns",
    [{"id": ["K1"]}, {"file": ["K1_recto.jpg; K1v.jpg"]}, {"recto": ["K1_recto.jpg"], "verso": ["K1v.jpg"]}],
)
def test_several_pictures_for_a_row(columns):
    assert rows(["K1_recto.jpg", "K1v.jpg", "K12.jpg"], **columns) == {"K1_recto.jpg": [0], "K1v.jpg": [0]}


def test_a_verso_with_its_own_row_keeps_it():
    assert rows(["K1.jpg", "K1v.jpg"], id=["K1", "K1v"]) == {"K1.jpg": [0], "K1v.jpg": [1]}


def test_no_match_shows_keys_beside_file_names():
    with pytest.raises(CatalogueError, match=r"DSC1\.jpg +scan-1\.jpg"):
        match(["scan-1.jpg"], title=["Sea"], photo=["DSC1.jpg"])


def test_a_long_catalogue_whose_folders_repeat_their_names():
    files = [f"box{box}/{number}.jpg" for box in range(4_000) for number in range(3)]
    assert rows(files, title=["Sea"] * len(files), file=files) == {file: [row] for row, file in enumerate(files)}
    assert rows(files[-1:], title=["Sea"] * len(files), file=files) == {files[-1]: [len(files) - 1]}


def test_a_number_that_a_spreadsheet_has_shortened_goes_to_no_other_work():
    files = ["66.7.jpg", "66.70.jpg", "66.71.jpg"]
    found = match(files, id=["66.7", "66.7", "66.71"])

    assert found.rows == {ROOT / "66.71.jpg": [2]}
    assert found.ambiguous == [("66.7", [ROOT / "66.7.jpg", ROOT / "66.70.jpg"])]
    assert rows(files, id=["66.70", "66.7"]) == {"66.70.jpg": [0], "66.7.jpg": [1]}


@pytest.mark.parametrize(
    ("file", "key"),
    [("007", "7"), ("7", "7.0"), ("120000000000", "1.2E+11"), ("3-12", "12-Mar"), ("1905-06", "Jun-05")],
)
def test_keys_that_became_numbers_or_dates_are_pointed_out(file, key):
    cause = f"turned keys into numbers or dates, such as “{key}”"
    examples, advice = match([f"{file}.jpg", "a.jpg"], id=[key, "a"]).notes
    assert f"“{key}”" in examples
    assert f"“{file}.jpg”" in examples
    assert cause in advice
    with pytest.raises(CatalogueError, match=re.escape(cause)):
        match([f"{file}.jpg"], id=[key])


def test_a_first_row_that_was_taken_for_the_header_is_pointed_out():
    assert "“a” was taken for a column's name" in match(["a.jpg", "b.jpg"], a=["b"]).notes[0]
