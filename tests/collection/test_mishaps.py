"""What befalls files and collections in ordinary use: renumbering, odd names, a second table, a disk gone read-only."""

import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

import ladeca
from drawn_collections import drawn
from ladeca import LadecaError
from ladeca.collection.collection import opened_for_adding
from ladeca.errors import NotFoundError, StorageError


@pytest.fixture
def shelf(new_collection, tmp_path):
    """A collection, and a way to put pictures of those colours at 1.png, 2.png … and add them. Returns their ids."""
    art, folder = new_collection(), tmp_path / "scans"

    def put(*colours, size=(128, 96)):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for number, colour in enumerate(colours, 1):
            drawn(colour, "discs", 0, size).save(folder / f"{number}.png")
        put.report = art.add(folder, network=False)
        return [art.image(f"{number}.png").id for number in range(1, len(colours) + 1)]

    return art, put


def test_killed_interrupted_or_out_of_room_a_command_can_be_run_again():
    """Once for each of adding, rescanning, saving words, importing them, and fetching."""
    script = Path(__file__).parents[2] / "benchmarks" / "mishaps.py"
    done = subprocess.run([sys.executable, script, "--moments", "5"], capture_output=True, text=True)
    assert (done.returncode, done.stdout.count(" met\n")) == (0, 3), done.stdout + done.stderr


EARLY_CTRL_C = """
import threading
from ladeca.parallel import one_thread

def start(thread, start=threading.Thread.start):
    start(thread)
    raise KeyboardInterrupt

threading.Thread.start = start
with one_thread:
    pass
"""


def test_ctrl_c_ends_the_program_even_while_a_thread_is_being_started():
    done = subprocess.run([sys.executable, "-c", EARLY_CTRL_C], capture_output=True, text=True, timeout=40)
    assert done.stderr.endswith("KeyboardInterrupt\n")


def test_a_picture_that_takes_another_s_number_does_not_take_its_judgement(shelf):
    art, put = shelf
    red, blue, _ = put("red", "blue", "green")
    word = ladeca.form(art, "blue", [blue], [red])

    put("blue", "green")

    assert blue in word.members(art).ids
    assert (word.correct(art).positives, word.correct(art).negatives) == ((blue,), (red,))
    with pytest.raises(NotFoundError):
        art.image(red)


@pytest.mark.parametrize("order", [("blue", "red"), ("green", "red", "blue")])
def test_earlier_scans_follow_their_picture_to_another_name(shelf, order):
    art, put = shelf
    first = put("red", "blue", size=(120, 90))
    second = put("red", "blue")

    put(*order)

    assert art.select(first).ids == second


def test_an_earlier_scan_that_is_put_back_inherits_again(shelf):
    art, put = shelf
    (first,), (second,) = put("red"), put("red", size=(120, 90))

    put("red")

    assert art.select([first, second]).ids == [first, first]


def test_two_copies_that_are_both_rescanned_keep_the_old_id(shelf):
    art, put = shelf
    old, _ = put("red", "red")
    new, _ = put("red", "red", size=(120, 90))

    assert art.image(old).id == new


def test_she_is_told_when_a_rescan_ends_her_crop(shelf):
    art, put = shelf
    art.set_crop(put("red")[0], ladeca.Box(0, 0, 0.5, 0.5))

    put("red", size=(120, 90))

    assert put.report.notes == ["Your own crop no longer applies to 1 picture whose file has changed."]


def test_a_second_catalogue_says_that_it_displaces_columns(art, scans, tmp_path):
    (tmp_path / "tags.csv").write_text("file,tags\nred-discs-0.png,round\n")
    corrected = shutil.copy(scans / "catalogue.csv", tmp_path / "corrected.csv")

    assert art.add(catalogue=corrected, network=False).notes == []
    (note,) = art.add(catalogue=tmp_path / "tags.csv", network=False).notes
    assert note.startswith(f"For 1 file, its rows take the place of those from {corrected}.")


def test_a_name_may_begin_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    drawn("red", "discs", 0).save("~scan.png")
    (tmp_path / "~list.csv").write_text("file,title\n~scan.png,Red\n")

    with opened_for_adding("~art") as art:
        art.add(tmp_path / "~scan.png", catalogue="~list.csv", network=False)
        assert art.image("~scan.png").title == "Red"
    assert (tmp_path / "~art").is_dir()


def test_an_empty_name_is_not_the_current_folder(new_collection, scans, monkeypatch):
    monkeypatch.chdir(scans)
    with pytest.raises(LadecaError, match="Name a folder"):
        new_collection().add("")


def test_a_catalogue_alone_asks_for_the_pictures(new_collection, scans):
    with pytest.raises(LadecaError, match="no pictures for this catalogue"):
        new_collection().add(catalogue=scans / "catalogue.csv")


def test_a_collection_that_cannot_be_begun_is_not_left_behind(tmp_path, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(sqlite3, "connect", full)
    with pytest.raises(StorageError, match="No space"), opened_for_adding(tmp_path / "new"):
        pass
    assert not (tmp_path / "new").exists()


def test_a_read_only_collection_can_be_read_but_not_changed(art, words, monkeypatch):
    expected = len(words.evaluate("red"))
    art.close()
    before = sorted(art.path.iterdir())
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions would not hold for an administrator

    assert words.count("red") == expected
    assert sorted(art.path.iterdir()) == before
    with pytest.raises(StorageError, match="read-only"):
        words.rename("red", "rot")


def test_a_broken_character_is_refused_before_it_spoils_an_export(art, words):
    broken = "caf\udce9"
    for attempt in (lambda: words.set_details("red", description=broken), lambda: art.field_values(broken)):
        with pytest.raises(LadecaError, match=r"caf\?.* broken character"):
            attempt()
    assert words["red"].description == ""
