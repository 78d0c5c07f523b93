"""Originals and collections are moved, renamed, retagged and lost, and the work done on them stays."""

import os
import shutil

import pytest
from PIL import Image, PngImagePlugin

import ladeca
from drawn_collections import draw_folder, drawn
from ladeca_app.cli import main
from ladeca_indexes import Index


@pytest.fixture
def scans(tmp_path):
    return draw_folder(tmp_path / "scans", range(2))


@pytest.fixture
def art(new_collection, scans):
    art = new_collection()
    art.add(scans, catalogue=scans / "catalogue.csv", network=False)
    ladeca.Vocabulary(art).add(ladeca.form(art, "red", ["red-discs-0.png", "green-discs-0.png"], ["blue-discs-0.png"]))
    return art


def retag(path):
    tags = PngImagePlugin.PngInfo()
    tags.add_text("Copyright", "Print room")
    with Image.open(path) as image:
        image.save(path, pnginfo=tags)


def test_moved_and_renamed_originals_are_relinked_and_nothing_is_added(art, scans, tmp_path):
    before = [(image.id, image.metadata) for image in art.images]
    moved = shutil.copytree(scans, tmp_path / "disk" / "prints", copy_function=shutil.copy)
    shutil.rmtree(scans)
    (moved / "red-discs-0.png").rename(moved / "renamed.png")
    (moved / "blue-discs-1.png").unlink()
    drawn("red", "discs", 9).save(moved / "stranger.png")

    assert art.relink(tmp_path / "disk") == (11, 0, 1)

    assert [(image.id, image.metadata) for image in art.images] == before
    assert list(art.originals(art.image("renamed.png"))) == [moved / "renamed.png"]
    assert ladeca.search(art, "renamed") == [art.image("renamed.png")]
    assert ladeca.check(art).repaired == []


@pytest.mark.parametrize("moved_too", [False, True])
def test_a_retagged_file_keeps_its_record_judgements_notes_and_terms(art, scans, moved_too):
    words, index, old = ladeca.Vocabulary(art), Index(art), art.image("green-discs-0.png")
    words.update_word("red", lambda word: word.with_note(old, "Red at heart"))
    term = index.add_term("dots")
    index.judge(term, yes=[old])
    retag(old.path)

    if moved_too:
        assert art.relink(scans.rename(scans.with_name("moved"))) == (12, 1, 0)
    else:
        art.add(scans, network=False)

    new = art.image("green-discs-0.png")
    assert (new.id != old.id, new.metadata, len(art)) == (True, old.metadata, 12)
    assert new in words.evaluate("red")
    assert words["red"].notes_in(art) == {new.id: "Red at heart"}
    assert index.pictures(term) == [new]


def test_a_name_alone_links_nothing(art, scans, tmp_path):
    shutil.rmtree(scans)
    (tmp_path / "others").mkdir()
    drawn("blue", "stripes", 9).save(tmp_path / "others" / "red-discs-0.png")

    assert art.relink(tmp_path / "others") == (0, 0, 12)


def test_another_picture_of_the_same_size_is_not_taken_for_the_original(new_collection, tmp_path):
    art, path = new_collection(), tmp_path / "1.tif"
    drawn("red", "discs", 0).save(path)
    art.add(path, network=False)
    os.utime(path, (0, 0))
    assert list(art.originals(art.images[0])) == [path]

    drawn("blue", "discs", 0).save(path)

    assert list(art.originals(art.images[0])) == []


def test_a_removed_picture_goes_on_teaching(art):
    words, gone = ladeca.Vocabulary(art), art.image("red-discs-0.png")
    scores = dict(zip(art.images.ids, words["red"].scores(art), strict=True))

    art.remove(gone)

    assert words["red"].scores(art).tolist() == [scores[id_] for id_ in art.images.ids]
    assert gone.id in words["red"].correct(art, ["red-discs-1.png"]).prototypes


def test_a_moved_collection_does_everything_without_its_originals(art, scans, tmp_path):
    art.close()
    moved = art.path.rename(tmp_path / "elsewhere")
    shutil.rmtree(scans)

    for command in (
        ["word", "correct", "red", "--yes", "red-stripes-1.png"],
        ["crop", "red-discs-1.png", "--box", "0", "0", "0.5", "0.5"],
        ["classify", "fit", "--by", "figure"],
        *(["export", "red", tmp_path / name] for name in ("red.csv", "red.zip", "red.html")),
        ["publish", tmp_path / "site"],
        ["vocabulary", "export", tmp_path / "red.ladeca-words"],
        ["word", "delete", "red"],
        ["word", "restore", "red"],
        ["check"],
    ):
        with pytest.raises(SystemExit, match="0"):
            main(["--collection", str(moved), *map(str, command)])
