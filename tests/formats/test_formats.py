"""Every format that has been released opens, and says what it said when it was made. Never make one again to pass."""

import json
import tarfile
from pathlib import Path

import pytest

import ladeca
from formats.reading import COLLECTION, EXPECTED, VOCABULARY, portable_readings, readings
from ladeca.collection.database import FORMAT
from ladeca.semantics.portable import import_vocabulary

TOLERANCE = 1e-4  # processors round sums differently


@pytest.fixture(params=range(1, FORMAT + 1), ids="format {}".format)
def specimen(request, tmp_path):
    with tarfile.open(Path(__file__).with_name(f"{request.param}.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    with ladeca.open(tmp_path / COLLECTION) as art:
        yield art, json.loads((tmp_path / EXPECTED).read_text("utf-8"))


def assert_same(found, expected):
    assert found["facts"] == expected["facts"]
    assert found["scores"] == {name: pytest.approx(s, abs=TOLERANCE) for name, s in expected["scores"].items()}


@pytest.mark.parametrize("scored_anew", [False, True])
def test_the_collection_says_the_same(specimen, scored_anew):
    art, expected = specimen
    if scored_anew:
        assert ladeca.check(art).damage == []

    for part, found in readings(art).items():
        assert_same(found, expected[part])


def test_the_vocabulary_file_says_the_same(specimen):
    art, expected = specimen
    words = ladeca.Vocabulary(art)
    for name in reversed(list(words)):
        del words[name]
    with art.database.transaction():  # so that nothing but the file can supply the words
        for table in ("blobs", "scores", "members", "settings WHERE name = 'semantic fields'"):
            art.database.write(f"DELETE FROM {table}")

    import_vocabulary(words, art.path.with_name(VOCABULARY))

    assert_same(portable_readings(words), expected["words"])


def test_its_words_can_be_taken_further(specimen):
    art, _ = specimen
    words, picture = ladeca.Vocabulary(art), art.image("blue-discs-1.png")

    for name in words.simple_names():
        assert picture in words.update_word(name, lambda word: word.correct(art, [picture])).members(art)
        words.undo(name)
    assert words.count(words.restore("dropped")) == len(art) - words.count("red")
