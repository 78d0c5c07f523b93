"""Catalogues that are read again, and columns that get other roles."""

import shutil

import pytest

from ladeca.collection.kinship import kinship_summary
from ladeca.collection.records import attached_catalogues, change_roles
from ladeca.errors import CatalogueError


@pytest.fixture
def boxes(scans, tmp_path):
    """Two folders, each with its own 1.png and 2.png and its own catalogue."""
    pictures = iter(sorted(scans.glob("*.png")))
    for box in "ab":
        (tmp_path / box).mkdir()
        for number in "12":
            shutil.copy(next(pictures), tmp_path / box / f"{number}.png")
        (tmp_path / f"{box}.csv").write_text(f"id,title,Hand,made\n1,{box}1,Monet,1872\n2,{box}2,Manet,1863\n")
    return tmp_path


@pytest.mark.parametrize("other", ["b.csv", None])
def test_a_corrected_catalogue_stays_with_its_own_folder(new_collection, boxes, other):
    art = new_collection()
    art.add(boxes / "a", catalogue=boxes / "a.csv", network=False)
    art.add(boxes / "b", catalogue=other and boxes / other, network=False)
    (boxes / "a.csv").write_text("id,title\n1,Sea\n2,Hill\n")

    art.add(catalogue=boxes / "a.csv", network=False)

    assert [image.title for image in art.images] == ["Sea", "Hill", *(["b1", "b2"] if other else ["1.png", "2.png"])]


def test_roles_change_without_the_file_and_outlast_its_return(new_collection, boxes):
    art = new_collection()
    for box in "ab":
        art.add(boxes / box, catalogue=boxes / f"{box}.csv", network=False)
    first, _ = attached_catalogues(art.database)
    first.path.rename(boxes / "away")

    change_roles(art.database, first, {"artist": "hand", "date": "made", "title": ""})

    expected = [("1.png", "Monet"), ("2.png", "Manet"), ("b1", ""), ("b2", "")]
    assert [(image.title, image.artist) for image in art.images] == expected
    assert art.year_span() == (1863, 1872)
    art.add(catalogue=(boxes / "away").rename(first.path), network=False)
    assert [(image.title, image.artist) for image in art.images] == expected
    with pytest.raises(CatalogueError, match="no column 'Maler'"):
        change_roles(art.database, first, {"artist": "Maler"})


def test_kin_whom_the_catalogue_lacks_are_named(art, tmp_path):
    (tmp_path / "kin.csv").write_bytes("a,b,degree\nMaster of the Reds,Dürer,0.5\n".encode("mac_roman"))
    art.set_kinship(tmp_path / "kin.csv")
    assert kinship_summary(art.database) == "The kinship table relates 2 artists. The catalogue does not have “dyrer”."
