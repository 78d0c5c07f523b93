"""What differs on macOS and Windows, as far as it can be shown on any system."""

import io
import locale
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from ladeca import LadecaError, Vocabulary
from ladeca.files import replacing, unchanging_sqlite
from ladeca.sources.remote.iiif.values import language
from ladeca.words.deriving import from_set
from ladeca_app.cli import main


@pytest.mark.parametrize("command", [["export", ""], ["index", "export"], ["network"], ["vocabulary", "export"]])
def test_no_command_writes_over_an_original_however_it_is_spelled(new_collection, scans, tmp_path, capsys, command):
    picture, catalogue, art = tmp_path / "a.png", tmp_path / "catalogue.csv", new_collection()
    picture.write_bytes((scans / "red-discs-0.png").read_bytes())
    catalogue.write_text("file,title\na.png,Discs\n", "utf-8")
    art.add(picture, catalogue=catalogue, network=False)
    if not (capitals := tmp_path / "Catalogue.CSV").exists():
        capitals.hardlink_to(catalogue)

    for target in (picture, catalogue, capitals, art.path / "collection.sqlite"):
        with pytest.raises(SystemExit, match="1"):
            main(["--collection", str(art.path), *command, str(target)])
        assert ("own folder" if target.parent == art.path else "never changes it") in capsys.readouterr().err


def test_a_result_that_goes_into_a_file_keeps_every_letter(art, monkeypatch):
    Vocabulary(art).add(from_set(art, "北斎", ["red-discs-0.png"]))
    monkeypatch.setattr("sys.stdout", redirected := io.TextIOWrapper(io.BytesIO(), "cp1252"))

    with pytest.raises(SystemExit, match="0"):
        main(["--collection", str(art.path), "word", "list"])

    assert "北斎" in redirected.buffer.getvalue().decode("utf-8")


def test_a_database_opens_on_a_network_drive_and_under_any_name(tmp_path):
    shared = PureWindowsPath(r"\\server\art\aat.sqlite")
    address = urlsplit(unchanging_sqlite(shared))
    assert (address.netloc, unquote(address.path)) == ("", str(shared))  # SQLite refuses a host

    with closing(sqlite3.connect(path := tmp_path / "é #1 %41.sqlite")) as database:
        database.execute("PRAGMA user_version = 7")
    with closing(sqlite3.connect(unchanging_sqlite(path), uri=True)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (7,)


def test_a_table_that_is_open_in_excel_is_kept_and_the_cause_is_named(tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "Access is denied")

    (table := tmp_path / "sea.csv").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", locked)

    with pytest.raises(LadecaError, match="close it there"), replacing(table) as file:
        file.write(b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(
    ("name", "tag"), [("German_Germany", "de"), ("Dutch_Netherlands", "nl"), ("da_DK", "da"), (None, "en")]
)
def test_the_computers_language_is_understood(monkeypatch, name, tag):
    monkeypatch.delenv("LADECA_LANGUAGE", raising=False)
    monkeypatch.setattr(locale, "getlocale", lambda: (name, None))

    assert language() == tag
