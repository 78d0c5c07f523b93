"""Each test damages a collection, and expects `check` to give back what it held before."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

import ladeca
from drawn_collections import draw_folder
from ladeca.errors import DamageError
from ladeca.words.citing import editions, freeze
from ladeca_app.cli import main


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    scans = draw_folder(folder / "scans", range(3))
    with ladeca.open(folder / "art.ladeca", create=True) as art:
        art.add(scans, catalogue=scans / "catalogue.csv", network=False)
        art.set_crop("red-discs-2.png", ladeca.Box(0.1, 0.1, 0.8, 0.9))
        words = ladeca.Vocabulary(art)
        words.add(ladeca.form(art, "red", ["red-discs-0.png", "red-stripes-0.png"], ["blue-discs-0.png"]))
        words.update_word("red", lambda word: word.correct(art, negatives=["green-discs-0.png"]))
        freeze(words, "red")
        words.count("red")
    return art.path


@pytest.fixture
def path(sound, tmp_path):
    return shutil.copytree(sound, tmp_path / "art.ladeca")


def held(path):
    with ladeca.open(path) as art:
        words = ladeca.Vocabulary(art)
        word = words["red"]
        return {
            "pictures": [(image.id, image.years, art.thumbnail(image)) for image in art.images],
            "found": ladeca.search(art, "stripes", where={"colour": ["red"]}).ids,
            "scores": word.scores(art).tolist(),
            "members": words.membership("red").tolist(),
            "learned again": word.correct(art).scores(art).tolist(),
            "edition": editions(words, "red")[0].word.scores(art).tolist(),
            "history": words.history("red"),
        }


def checked(path):
    with ladeca.open(path) as art:
        return ladeca.check(art)


def overwrite(file, start, size=40):
    with file.open("r+b") as opened:
        opened.seek(start)
        opened.write(b"\x5a" * size)


def execute(path, statement):
    with closing(sqlite3.connect(path / "collection.sqlite")) as database, database:
        return database.execute(statement).fetchall()


def overwrite_page(path, table):
    ((page,),) = execute(path, f"SELECT rootpage FROM sqlite_schema WHERE name = '{table}'")
    overwrite(path / "collection.sqlite", (page - 1) * 4096, 4096)


def overwrite_the_largest_blob(path):
    ((data,),) = execute(path, "SELECT data FROM blobs ORDER BY length(data) DESC LIMIT 1")
    file = path / "collection.sqlite"
    overwrite(file, file.read_bytes().index(data[len(data) // 2 :][:64]) // 4096 * 4096, 4096)


DAMAGE = {
    "bytes of a descriptor": lambda path: overwrite(path / "columns" / "1.bin", 100),
    "a descriptor cut short": lambda path: os.truncate(path / "columns" / "2.bin", 10),
    "bytes of a thumbnail": lambda path: overwrite(path / "thumbnails.bin", 2000),
    "all but the database": lambda path: (shutil.rmtree(path / "columns"), (path / "thumbnails.bin").unlink()),
    "filters": lambda path: execute(path, "UPDATE cells SET value = 'rod' WHERE value = 'red'"),
    "years": lambda path: execute(path, "UPDATE pictures SET first_year = 1"),
    "the search index": lambda path: execute(path, "DELETE FROM texts_data WHERE id > 10"),
    "a page of the filters": lambda path: overwrite_page(path, "cells"),
    "a page of the shards": lambda path: overwrite_page(path, "shards"),
    "a page of an index": lambda path: overwrite_page(path, "files_by_picture"),
    "a page of a word": overwrite_the_largest_blob,
    "all of a word but its outlines": lambda path: execute(
        path, "UPDATE blobs SET data = zeroblob(rowid) WHERE digest NOT IN (SELECT manifest FROM steps)"
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_what_can_be_derived_is_rebuilt_exactly(sound, path, damage):
    DAMAGE[damage](path)

    findings = checked(path)

    assert findings.repaired
    assert findings.damage == []
    assert held(path) == held(sound)
    assert checked(path).summary()[0] == "No damage found."


def test_kept_scores_are_not_trusted(sound, path):
    for table in ("scores", "members"):
        execute(path, f"UPDATE {table} SET data = zeroblob(length(data))")
    assert held(path) != held(sound)

    checked(path)

    assert held(path) == held(sound)


def test_damage_is_never_read_as_if_it_were_sound(path):
    overwrite(path / "thumbnails.bin", 2000)
    execute(path, "UPDATE blobs SET data = zeroblob(length(data))")

    with ladeca.open(path) as art:
        for attempt in (lambda: art.thumbnail(art.images[0]), lambda: ladeca.Vocabulary(art)["red"]):
            with pytest.raises(DamageError, match="ladeca check"):
                attempt()


def test_a_thumbnail_without_its_original_is_named(path):
    overwrite(path / "thumbnails.bin", 2000)
    execute(path, "UPDATE files SET size = 0")

    (damage,) = checked(path).damage

    assert "Of 1 picture" in damage
    assert "blue-discs-0.png" in damage


def test_lost_judgements_are_reported_and_the_step_before_remains(path):
    execute(path, "UPDATE blobs SET data = 'x' WHERE digest = (SELECT manifest FROM steps WHERE number = 2)")

    assert "ladeca word undo" in checked(path).damage[0]
    with ladeca.open(path) as art:
        assert len(ladeca.Vocabulary(art).undo("red").negatives) == 1
    assert checked(path).damage == []


@pytest.mark.parametrize(
    "harm", [lambda p: overwrite_page(p, "steps"), lambda p: overwrite(p / "collection.sqlite", 0)]
)
def test_a_database_beyond_repair_is_left_as_it_is(path, capsys, harm):
    harm(path)
    before = (path / "collection.sqlite").read_bytes()

    with pytest.raises(SystemExit, match="1"):
        main(["--collection", str(path), "check"])

    assert "go back to a backup" in capsys.readouterr().out
    assert (path / "collection.sqlite").read_bytes() == before


def test_the_database_is_not_rebuilt_under_another_program(path):
    overwrite_page(path, "cells")
    with ladeca.open(path):
        assert "another program" in checked(path).damage[0]
    assert checked(path).damage == []


def test_a_sound_collection_can_be_checked_where_it_is_read_only(path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert checked(path).summary()[0] == "No damage found."


def test_a_backup_holds_what_was_saved_while_the_collection_is_in_use(path, tmp_path):
    with ladeca.open(path) as art:
        words = ladeca.Vocabulary(art)
        words.set_details("red", description="Only in the log so far")
        ladeca.back_up(art, tmp_path / "backup")
        for taken in (tmp_path / "backup", path / "inside"):
            with pytest.raises(ladeca.LadecaError, match="does not exist yet"):
                ladeca.back_up(art, taken)

    assert held(tmp_path / "backup") == held(path)
    assert checked(tmp_path / "backup").summary()[0] == "No damage found."


def test_a_backup_can_be_saved_to_while_it_is_being_read(path, tmp_path, monkeypatch):
    monkeypatch.setattr("ladeca.collection.database.PATIENCE_SECONDS", 0)
    with ladeca.open(path) as art:
        ladeca.back_up(art, tmp_path / "backup")

    with ladeca.open(tmp_path / "backup") as reader, ladeca.open(reader.path) as writer, reader.database.one_moment():
        before = ladeca.Vocabulary(reader)["red"].description
        ladeca.Vocabulary(writer).set_details("red", description="Saved meanwhile")
        assert ladeca.Vocabulary(reader)["red"].description == before != ladeca.Vocabulary(writer)["red"].description
