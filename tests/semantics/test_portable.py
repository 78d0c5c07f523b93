import io
import json
import zipfile

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from drawn_collections import draw_folder, named, names
from ladeca import LadecaError, Vocabulary
from ladeca.semantics import fields
from ladeca.semantics.arrangement import arrangement, move_word
from ladeca.semantics.networks import representative
from ladeca.semantics.portable import INDEX, export_vocabulary, import_vocabulary
from ladeca.semantics.statements import state, statements
from ladeca.words.examples import digest_of


@pytest.fixture
def file(words, tmp_path):
    words.add(words.compound("red & discs", "cherries", "Round and red"))
    state(words, "red", "antonym", "blue")
    fields.keep_field(words, "colours", ["red", "blue"])
    move_word(words, "red", 4, 4)
    export_vocabulary(words, tmp_path / "words.ladeca-words")
    return tmp_path / "words.ladeca-words"


@pytest.fixture
def theirs(new_collection, tmp_path):
    other = new_collection("theirs")
    other.add(draw_folder(tmp_path / "their scans", [60, 61]))
    return Vocabulary(other)


def parts_of(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file


def test_a_vocabulary_arrives_whole_and_can_be_corrected(art, words, file, theirs):
    assert import_vocabulary(theirs, file).added == list(words)

    assert all(np.array_equal(theirs[name].scores(theirs.art), words[name].scores(theirs.art)) for name in words)
    assert (statements(theirs), fields.user_fields(theirs)) == (statements(words), fields.user_fields(words))
    assert arrangement(theirs).places == arrangement(words).places
    assert theirs.art.thumbnail(theirs["red"].representative) == art.thumbnail(words["red"].representative)
    theirs.update_word("red", lambda word: word.correct(theirs.art, ["red-discs-60.png"]))
    assert names(theirs.evaluate("cherries")) == names(named(theirs.art.images, "red-discs"))


def test_a_representative_that_stayed_behind_gives_way_to_a_picture_that_can_be_shown(art, words, file, theirs):
    unjudged = next(
        image
        for image in art.images
        if all(image.id not in w.positives + w.negatives for w in words["cherries"].simple_parts)
    )
    for name in ("red", "cherries"):
        words.set_details(name, representative=unjudged.id)
    export_vocabulary(words, file)
    import_vocabulary(theirs, file)

    assert representative(words, "red") == unjudged.id
    assert representative(theirs, "red") == words["red"].prototypes[0]
    assert representative(theirs, "cherries") == theirs.evaluate("cherries")[0].id


def test_importing_changes_no_word_and_adds_none_twice(words, file, theirs):
    theirs["red"] = words["blue"]

    assert import_vocabulary(theirs, file).renamed == {"red": "red 2"}
    assert theirs["cherries"].expression == '"red 2" & discs'
    assert theirs["red"].positives == words["blue"].positives
    assert import_vocabulary(theirs, file).added == []


def test_the_file_holds_no_path_and_no_catalogue_text(file, scans):
    assert not [secret for secret in (scans.name, "red-discs", "Master of") if secret.encode() in file.read_bytes()]


def test_a_newer_or_damaged_file_is_refused_and_changes_nothing(file, theirs):
    parts = parts_of(file)
    blob = next(name for name in parts if name.startswith("blobs/"))

    with pytest.raises(LadecaError, match="newer LadeCA"):
        import_vocabulary(theirs, zipped(parts | {INDEX: b'{"format": 2}'}))
    for broken in (io.BytesIO(file.read_bytes()[:5000]), zipped(parts | {blob: b"other"}), io.BytesIO(b"text")):
        with pytest.raises(LadecaError, match="damaged"):
            import_vocabulary(theirs, broken)
    assert not theirs


JUNK = st.recursive(
    st.none() | st.integers(-2, 2) | st.floats() | st.text(max_size=3), lambda c: st.lists(c, max_size=3), max_leaves=4
)


@settings(suppress_health_check=list(HealthCheck), max_examples=60)
@given(st.data())
def test_any_outline_is_refused_or_gives_a_word_that_works(file, theirs, data):
    parts = parts_of(file)
    entry = json.loads(parts[INDEX])["words"][0]
    outline = json.loads(parts[f"blobs/{entry['manifest']}"])
    outline[data.draw(st.sampled_from(sorted(outline)))] = data.draw(JUNK)
    forged = json.dumps(outline).encode()
    index = {
        "format": 1,
        "words": [entry | {"manifest": digest_of(forged)}],
        "statements": [],
        "fields": {},
        "places": {},
    }
    before = len(theirs)

    try:
        added = import_vocabulary(
            theirs, zipped(parts | {INDEX: json.dumps(index), f"blobs/{digest_of(forged)}": forged})
        ).added
    except LadecaError:
        added = []

    assert len(theirs) == before + len(added)
    for name in added:
        assert np.isfinite(theirs[name].scores(theirs.art)).all()
        assert theirs[name].explain(theirs.art, theirs.art.images[0]).summary


def test_words_that_are_alike_in_name_and_content_all_arrive(words, theirs, tmp_path):
    for name in ("rot 2", "rot dark", "rot"):
        words[name] = words["red"]
    words.add(words.compound("red & discs"))
    export_vocabulary(words, tmp_path / "words")

    assert import_vocabulary(theirs, tmp_path / "words").added == list(words)
    assert import_vocabulary(theirs, tmp_path / "words").unchanged == list(words)
