import os

import pytest
from PIL import Image

from ladeca.errors import LadecaError
from ladeca.sources.files import find_files

needs_links = pytest.mark.skipif(os.name == "nt", reason="making links needs special rights on Windows")


def draw(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (2, 2)).save(root / name, "PNG")


def names(root, **options):
    return [file.path.relative_to(root.resolve()).as_posix() for file in find_files([root], **options).files]


def test_files_come_in_natural_order_with_their_folders(tmp_path):
    draw(tmp_path, "b/001.jpg", "10.jpg", "a/x/001.jpg", "2.JPG", "a/001.jpg", "a/001.tif")
    found = find_files([tmp_path, tmp_path / "a", tmp_path / "2.JPG"])
    assert [(file.path.name, file.folder) for file in found.files] == [
        ("2.JPG", ""), ("10.jpg", ""), ("001.jpg", "a"), ("001.tif", "a"), ("001.jpg", "a/x"), ("001.jpg", "b"),
    ]  # fmt: skip


def test_content_counts_but_a_false_picture_is_passed_on(tmp_path):
    draw(tmp_path, "bare", "wrong.dat")
    (tmp_path / "text.jpg").write_text("no picture")
    (tmp_path / "notes").write_text("BMW and other cars in the pictures")
    assert names(tmp_path) == ["bare", "text.jpg", "wrong.dat"]


def test_clutter_is_ignored_in_silence(tmp_path):
    draw(tmp_path, "scan.jpg", "._scan.jpg", "@eaDir/scan.jpg", ".thumbnails/a.png", "__MACOSX/a.jpg")
    for name in (".DS_Store", "Thumbs.db", "scan.txt", "scan.xmp", "catalogue.csv"):
        (tmp_path / name).write_text("x")
    assert names(tmp_path) == ["scan.jpg"]
    assert find_files([tmp_path]).skipped == []


def test_any_name_is_found(tmp_path):
    odd = ["it's #1 & 100% [a] (b).jpg", "北斎.jpg", "Ρόδος.png", "...and then.jpg"]
    draw(tmp_path, *odd)
    assert sorted(names(tmp_path)) == sorted(odd)


def test_a_camera_file_is_reported_and_not_taken_for_a_tiff(tmp_path):
    draw(tmp_path, "a.jpg")
    Image.new("RGB", (2, 2)).save(tmp_path / "a.NEF", "TIFF")
    found = find_files([tmp_path])
    assert len(found.files) == 1
    assert [(path.name, ".nef" in reason) for path, reason in found.skipped] == [("a.NEF", True)]


def test_collections_are_never_entered(tmp_path):
    draw(tmp_path, "a.jpg", "new/thumb.jpg", "old/inner/thumb.jpg")
    (tmp_path / "old/collection.sqlite").touch()
    assert names(tmp_path, exclude=tmp_path / "new") == ["a.jpg"]
    assert names(tmp_path / "old/inner", exclude=tmp_path / "old") == ["thumb.jpg"]


@needs_links
def test_links_give_each_picture_once(tmp_path):
    draw(tmp_path, "scans/real/a.jpg", "neighbour.jpg", "elsewhere/b.jpg")
    scans = tmp_path / "scans"
    links = {"real/loop": scans, "up": tmp_path, "alias": scans / "real", "more": tmp_path / "elsewhere"}
    for name, target in (links | {"gone.jpg": tmp_path / "nothing", "self": scans / "self"}).items():
        (scans / name).symlink_to(target)
    found = find_files([scans])
    assert {(file.path.name, file.folder) for file in found.files} == {("a.jpg", "real"), ("b.jpg", "more")}
    assert [path.name for path, _ in found.skipped] == ["gone.jpg", "self"]


def test_a_closed_folder_is_reported(tmp_path, monkeypatch):
    draw(tmp_path, "a.jpg", "closed/b.jpg")
    scandir = os.scandir

    def refuse(path):
        if str(path).endswith("closed"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse)
    found = find_files([tmp_path])
    assert len(found.files) == 1
    assert found.skipped == [(tmp_path.resolve() / "closed", "the folder cannot be opened (Permission denied)")]


def test_an_empty_or_missing_folder_is_named(tmp_path):
    with pytest.raises(LadecaError, match="no pictures in"):
        find_files([tmp_path])
    with pytest.raises(LadecaError, match=r"no folder or file at .*absent"):
        find_files([tmp_path / "absent"])
