import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
from PIL import Image

import ladeca
from drawn_collections import draw_folder, drawn, named, names
from ladeca.comparison.registry import descriptors
from ladeca.geometry import WHOLE
from ladeca.upkeep.checking import check


@pytest.fixture
def folder(tmp_path):
    return draw_folder(tmp_path / "scans", range(2))


def contents(art):
    """All that a collection knows of its pictures."""
    table = art.snapshot().table
    columns = {descriptor.key: table[descriptor.key].encoded() for descriptor in descriptors("pixels")}
    return [(image.id, image.paths, image.rows, art.thumbnail(image)) for image in art.images], columns


def test_pictures_get_their_own_rows_and_originals_stay_as_they_were(new_collection, folder):
    def fingerprints():
        return {f: (hashlib.sha256(f.read_bytes()).digest(), f.stat().st_mtime_ns) for f in folder.iterdir()}

    before, art = fingerprints(), new_collection()
    report = art.add(folder, catalogue=folder / "catalogue.csv")

    assert (report.added, report.skipped, report.key) == (12, [], "file")
    assert all(image.metadata["file"] == image.path.name for image in art.images)
    assert art.image("red-discs-1.png").years == (1610, 1610)
    assert fingerprints() == before


def test_without_the_model_the_report_says_so(new_collection, folder):
    report = new_collection().add(folder)

    assert report.awaiting_network == 12
    assert "Words work without it" in " ".join(report.summary())


def test_a_broken_file_is_skipped_and_shifts_no_row(new_collection, folder):
    broken, art = folder / "green-discs-0.png", new_collection()
    broken.write_bytes(broken.read_bytes()[:300])

    report = art.add(folder, catalogue=folder / "catalogue.csv")

    assert [path for path, _ in report.skipped] == [broken]
    assert report.skipped[0].reason
    assert len(art) == 11
    assert all(image.metadata["file"] == image.path.name for image in art.images)


def test_a_second_run_reads_only_what_is_new_or_changed(new_collection, folder):
    art, totals = new_collection(), set()
    art.add(folder)
    drawn("red", "discs", 50).save(folder / "new.png")
    drawn("red", "discs", 51).save(folder / "red-discs-0.png")

    report = art.add(folder, progress=lambda stage, done, total: totals.add(total))

    assert (report.added, report.changed, report.unchanged, len(art)) == (1, 1, 11, 13)
    assert max(totals) == 2


def test_a_corrected_catalogue_changes_records_and_describes_nothing(new_collection, folder):
    art, catalogue = new_collection(), folder / "catalogue.csv"
    art.add(folder, catalogue=catalogue)
    rows = art.snapshot().rows
    catalogue.write_text(catalogue.read_text().replace("Master of the Reds", "Ruber"))

    art.add(catalogue=catalogue)

    assert names(ladeca.search(art, "ruber")) == names(named(art.images, "red"))
    assert not ladeca.search(art, "reds", where={"artist": "Master of the Reds"})
    assert np.array_equal(art.snapshot().rows, rows)


def test_the_users_choice_of_roles_outlasts_a_reload(new_collection, folder):
    art = new_collection()
    art.add(folder, catalogue=folder / "catalogue.csv", roles={"artist": "colour"})
    art.add(folder, catalogue=folder / "catalogue.csv")

    assert art.image("red-discs-0.png").artist == "red"


def test_the_same_bytes_are_one_picture_with_both_paths_and_rows(new_collection, tmp_path):
    drawn("red", "discs", 0).save(tmp_path / "a.png")
    shutil.copy(tmp_path / "a.png", tmp_path / "b.png")
    (tmp_path / "c.csv").write_text("file,title\na.png,First\nb.png,Second\n")
    art = new_collection()

    report = art.add(tmp_path, catalogue=tmp_path / "c.csv")

    (image,) = art.images
    assert [path.name for path in image.paths] == ["a.png", "b.png"]
    assert [row["title"] for row in image.rows] == ["First", "Second"]
    assert (report.added, report.duplicates) == (1, [tmp_path / "b.png"])


def test_each_page_of_a_tiff_is_a_picture(new_collection, tmp_path):
    drawn("red", "discs", 0).save(tmp_path / "book.tif", save_all=True, append_images=[drawn("blue", "discs", 0)])
    art = new_collection()
    art.add(tmp_path / "book.tif")

    assert [image.page for image in art.images] == [0, 1]
    assert len(set(art.images.ids)) == 2


def test_a_rescanned_file_keeps_its_judgements(new_collection, folder):
    art = new_collection()
    art.add(folder)
    old = art.image("blue-discs-0.png")
    word = ladeca.form(art, "odd", ["red-discs-0.png", "red-stripes-0.png", old], ["blue-discs-1.png"])
    drawn("blue", "discs", 0, (160, 120)).save(old.path)

    art.add(folder)

    new = art.image("blue-discs-0.png")
    assert new.id != old.id
    assert art.image(old.id) == new
    assert new in word.members(art)
    assert new not in word.correct(art, negatives=[new]).members(art)


def test_renumbered_files_keep_their_own_identity(new_collection, tmp_path):
    art, scans = new_collection(), tmp_path / "scans"
    scans.mkdir()
    drawn("red", "discs", 0).save(scans / "1.png")
    art.add(scans)
    red = art.images[0].id
    (scans / "1.png").rename(scans / "2.png")
    drawn("blue", "discs", 0).save(scans / "1.png")

    art.add(scans)

    assert art.image(red).path.name == "2.png"
    assert len(art) == 2


def test_moved_originals_are_found_again_with_their_rows(new_collection, folder):
    art = new_collection()
    art.add(folder, catalogue=folder / "catalogue.csv")
    moved = folder.rename(folder.with_name("moved"))
    assert art.view("red-discs-0.png").startswith(b"\xff\xd8")

    report = art.add(moved)

    assert (report.added, report.unchanged) == (0, 12)
    assert all(image.paths == (moved / image.metadata["file"],) for image in art.images)


def test_an_interrupted_run_resumes_to_the_same_collection(new_collection, folder):
    def stop(stage, done, total):
        if done == 5:
            raise KeyboardInterrupt

    whole, resumed = new_collection("whole"), new_collection("resumed")
    whole.add(folder, catalogue=folder / "catalogue.csv")
    with pytest.raises(KeyboardInterrupt):
        resumed.add(folder, catalogue=folder / "catalogue.csv", progress=stop)
    assert len(resumed) == 5

    assert resumed.add(folder, catalogue=folder / "catalogue.csv").added == 7
    assert contents(resumed) == contents(whole)


CRASH = """
import os, sys, ladeca
from ladeca.collection import adding
adding.COMMIT_SECONDS = 0
flushes, flush = iter(range(int(sys.argv[3]), -1, -1)), os.fsync
os.fsync = lambda file: flush(file) if next(flushes) else os._exit(9)
ladeca.open(sys.argv[1], create=True).add(sys.argv[2])
"""


@pytest.mark.parametrize("flushes", [0, 47, 150])
def test_a_crash_in_the_middle_of_a_commit_loses_nothing(new_collection, folder, tmp_path, flushes):
    path = tmp_path / "crashed.ladeca"
    assert subprocess.run([sys.executable, "-c", CRASH, path, folder, str(flushes)]).returncode == 9
    whole, crashed = new_collection("whole"), new_collection("crashed")
    assert check(crashed).damage == []

    whole.add(folder)
    crashed.add(folder)

    assert contents(crashed) == contents(whole)


def test_a_newer_format_is_refused_and_left_alone(art):
    art.close()
    with closing(sqlite3.connect(art.path / "collection.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    before = (art.path / "collection.sqlite").read_bytes()

    with pytest.raises(ladeca.LadecaError, match=r"newer LadeCA \(format 99"):
        ladeca.open(art.path)
    assert (art.path / "collection.sqlite").read_bytes() == before


def test_opening_needs_a_collection_and_creating_needs_a_folder_of_its_own(tmp_path, scans):
    with pytest.raises(ladeca.LadecaError, match="no collection"):
        ladeca.open(tmp_path / "absent")
    with pytest.raises(ladeca.LadecaError, match="holds other files"):
        ladeca.open(scans, create=True)
    assert not (tmp_path / "absent").exists()


def test_a_column_that_was_cut_short_is_named_and_never_read(art):
    art.close()
    os.truncate(art.path / "columns" / "1.bin", 10)

    with pytest.raises(ladeca.LadecaError, match="cut short"):
        ladeca.form(art, "red", ["red-discs-0.png"])


def test_a_mount_is_left_out_and_the_user_can_overrule_that(new_collection, tmp_path):
    picture, scan, art = drawn("red", "discs", 0, (300, 200)), Image.new("RGB", (500, 400), "#e8e4da"), new_collection()
    scan.paste(picture, (100, 100))
    scan.save(tmp_path / "mounted.png")
    picture.save(tmp_path / "bare.png")
    art.add(tmp_path)

    def colour_likeness():
        function = ladeca.functions()["colours"]
        values = art.snapshot().table[function.descriptor.key].values()
        return function(values[:1], values[1:]).item()

    assert art.image("mounted.png").crop == pytest.approx((0.2, 0.25, 0.8, 0.75), abs=0.02)
    assert colour_likeness() > 0.8
    art.set_crop("mounted.png", WHOLE)
    assert (art.image("mounted.png").crop, art.image("mounted.png").crop_by_user) == (None, True)
    assert colour_likeness() < 0.2  # seven tenths of the scan are mount
    art.add(tmp_path)
    assert art.image("mounted.png").crop is None
    with pytest.raises(ladeca.LadecaError, match="inside the scan"):
        art.set_crop("mounted.png", ladeca.Box(0.5, 0, 0.4, 1))


def test_a_picture_is_named_by_id_path_or_an_unambiguous_end(new_collection, tmp_path):
    for name, colour in (("a", "red"), ("b", "blue")):
        (tmp_path / "in" / name).mkdir(parents=True)
        drawn(colour, "discs", 0).save(tmp_path / "in" / name / "001.png")
    art = new_collection()
    art.add(tmp_path / "in")
    first = art.images[0]

    assert first.metadata == {"folder": "a"}
    assert [art.image(name) for name in (first, first.id, first.path, "a/001.png", "a\\001.PNG")] == [first] * 5
    with pytest.raises(ladeca.LadecaError, match="fits several"):
        art.image("001.png")
    with pytest.raises(KeyError, match="no picture"):
        art.image("01.png")


def test_another_programs_additions_show_at_once(art, tmp_path):
    drawn("red", "discs", 99).save(tmp_path / "late.png")
    with ladeca.open(art.path) as other:
        other.add(tmp_path / "late.png")

    assert art.images[-1].path.name == "late.png"
