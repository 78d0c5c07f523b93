"""The demo: its pictures, its catalogue and its starter vocabulary."""

import csv
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import ladeca
from ladeca.errors import LadecaError
from ladeca_app.demo import draw_demo, open_demo
from ladeca_app.demo.colours import LIGHTS
from ladeca_app.demo.papers import line_print
from ladeca_app.demo.portfolio import file_name
from ladeca_app.demo.scene import Scene
from ladeca_app.demo.starter import IDEAS
from ladeca_app.demo.works import SUBJECTS, TECHNIQUES

COUNT = 80


class StoppedError(Exception):
    pass


def stop_at(stage_word, step):
    def progress(stage, done, total):
        if stage_word in stage and done >= step:
            raise StoppedError

    return progress


def read(catalogue):
    return list(csv.DictReader(catalogue.read_text(encoding="utf-8").splitlines()))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    return draw_demo(tmp_path_factory.mktemp("drawn") / "pictures", COUNT)


def test_every_subject_comes_in_every_technique(catalogue):
    rows = read(catalogue)

    assert list(rows[0]) == ["file", "title", "artist", "date", "technique", "keywords", "subject"]
    assert sorted(path.name for path in catalogue.parent.glob("*.jpg")) == [row["file"] for row in rows]
    assert {(row["subject"], row["technique"]) for row in rows} == {(s, t) for s in SUBJECTS for t in TECHNIQUES}


def test_the_pictures_differ_and_none_is_blank(catalogue):
    pictures = [np.asarray(Image.open(path)) for path in catalogue.parent.glob("*.jpg")]

    assert len({picture.tobytes() for picture in pictures}) == COUNT
    assert all(np.ptp(picture) > 100 and 500 < max(picture.shape) <= 640 for picture in pictures)
    assert {np.sign(picture.shape[0] - picture.shape[1]) for picture in pictures} == {-1, 0, 1}


def test_the_catalogue_has_no_anachronism(catalogue):
    dated = [(int(row["date"].removeprefix("c. ")[:4]), row) for row in read(catalogue) if row["date"]]

    assert min(year for year, row in dated if row["technique"] == "pointillism") >= 1880
    assert min(year for year, row in dated if row["subject"] == "abstract") >= 1910
    assert max(year for year, row in dated if "profile" in row["keywords"]) < 1600


def test_an_interrupted_drawing_resumes_and_ends_the_same(tmp_path, catalogue):
    with pytest.raises(StoppedError):
        draw_demo(tmp_path, 8, stop_at("Drawing", 3))
    steps = []

    resumed = draw_demo(tmp_path, 8, lambda stage, done, total: steps.append(done))

    assert steps == [4, 5, 6, 7, 8]
    assert read(resumed) == read(catalogue)[:8]
    assert all(
        contents(tmp_path)[row["file"]] == (catalogue.parent / row["file"]).read_bytes() for row in read(resumed)
    )


def test_a_lost_picture_is_drawn_again(tmp_path):
    draw_demo(tmp_path, 3)
    before = contents(tmp_path)
    (tmp_path / file_name(1)).unlink()

    draw_demo(tmp_path, 3)

    assert contents(tmp_path) == before


def test_a_demo_of_no_pictures_is_refused(tmp_path):
    with pytest.raises(LadecaError, match="at least one picture"):
        draw_demo(tmp_path, 0)


@pytest.mark.parametrize(("angle", "along"), [(0, 1), (np.pi / 2, 0)])
def test_engraved_lines_follow_the_grain(angle, along):
    scene = Scene(200, 200, LIGHTS["noon"], np.random.default_rng(0))
    scene.paint(scene.band(), "ffffff")
    scene.paint(scene.band(0, 0.05), "000000")
    scene.paint(scene.band(0.3, 0.9), "a8a8a8", angle=angle)

    hatching = line_print(scene)[80:160, 40:160, 1].astype(float)

    assert np.abs(np.diff(hatching, axis=1 - along)).mean() > 3 * np.abs(np.diff(hatching, axis=along)).mean()


def test_importing_the_demo_does_not_load_the_painters():
    code = "import sys, ladeca_app.demo; sys.exit(bool({'ladeca_app.demo.scene', 'numba'} & set(sys.modules)))"

    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_each_showpiece_is_an_example_of_its_word(catalogue):
    rows = read(catalogue)

    for idea in IDEAS:
        row = rows[idea.showpiece]
        assert idea.term in (row["technique"], *row["keywords"].split("; ")), idea.name


@pytest.fixture
def folder(tmp_path, catalogue):
    shutil.copytree(catalogue.parent, tmp_path / "pictures")
    return tmp_path


def test_the_demo_opens_with_its_words_and_is_then_left_alone(folder):
    art = open_demo(folder, COUNT)
    words = ladeca.Vocabulary(art)

    assert len(art) == COUNT
    assert set(words) == {idea.name for idea in IDEAS}
    for idea in IDEAS:
        word = words[idea.name]
        assert word.description
        assert art.image(word.representative).metadata["file"] == file_name(idea.showpiece)
        assert all(idea.fits(art.image(example)) for example in word.positives)
        assert not any(idea.fits(art.image(example)) for example in word.negatives)

    del words["sea"]
    steps = []
    again = open_demo(folder, COUNT, lambda *step: steps.append(step))

    assert steps == []
    assert "sea" not in ladeca.Vocabulary(again)


def test_an_interrupted_demo_resumes_and_leaves_her_changes_alone(folder):
    with pytest.raises(StoppedError):
        open_demo(folder, COUNT, stop_at("words", 3))
    words = ladeca.Vocabulary(ladeca.open(folder / "demo.ladeca"))
    del words["sea"]
    words.rename("mountains", "alps")
    words["trees"] = words["trees"].with_details(description="Mine")

    words = ladeca.Vocabulary(open_demo(folder, COUNT))

    assert set(words) == {idea.name for idea in IDEAS} - {"sea", "mountains"} | {"alps"}
    assert words["trees"].description == "Mine"
