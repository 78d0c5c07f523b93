"""Fitted classifiers in a collection, in words, and as a stranger's bytes."""

import json
import subprocess
import sys
from dataclasses import replace
from textwrap import dedent

import numpy as np
import pytest
import safetensors.numpy

import ladeca
from drawn_collections import draw_folder, named, names
from ladeca import Classes, Classifiers, LadecaError, Vocabulary
from ladeca.classifiers.fitting import Study
from ladeca.classifiers.packing import HEADER, packed, unpacked
from ladeca.progress import silent
from ladeca.semantics.portable import export_vocabulary


def printed(code, *arguments):
    """By a new process, in which no fitted function is registered yet."""
    return json.loads(subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, check=True).stdout)


@pytest.fixture
def colour(art):
    return Classifiers(art).fit("colour")


@pytest.fixture
def unlabelled(new_collection, tmp_path):
    other = new_collection()
    other.add(draw_folder(tmp_path / "more", seeds=range(9, 13)), network=False)
    return other


@pytest.mark.parametrize("method", ["auto", "clauses", "anyxi", "c-lad", "emotion"])
def test_a_method_is_the_same_after_packing(art, method):
    study = Study(art, Classes("colour"), method, silent)
    features, fitted = study.sample.features, study.method.fit(study.sample.features, study.sample.labels)

    assert np.array_equal(unpacked(packed("x", fitted)).method.predict_proba(features), fitted.predict_proba(features))


def test_it_is_kept_and_the_same_labels_give_the_same_classifier(art, colour):
    with ladeca.open(art.path) as again:
        kept = Classifiers(again)["colour"]
        assert (kept.data, kept.evaluation) == (colour.data, colour.evaluation)
        assert Classifiers(again).refit("colour").data == colour.data
        del Classifiers(again)["colour"]
    with pytest.raises(KeyError, match="no classifier “colour”"):
        Classifiers(art)["colour"]


def test_it_judges_and_explains_pictures_of_another_collection(art, colour, unlabelled):
    assert names(colour.members(unlabelled)["red"]) == names(named(unlabelled.images, "red"))
    assert len(colour.members(unlabelled, new=True)["red"]) == 6  # two of the eight are in both collections

    verdict = colour.explain(unlabelled, "blue-discs-12.png")
    assert (verdict.name, verdict.label) == ("blue", None)
    assert verdict.alike[0].path.name == "blue-discs-9.png"


def test_a_labelled_picture_is_explained_as_it_was_judged_in_the_test(art):
    """Dates have nothing to do with these pictures, so a right verdict would mostly be one from memory."""
    Classifiers(art).fit("date")
    classifier = Classifiers(art)["date"]
    tested, members = classifier.evaluation, classifier.members(art)

    assert tested.accuracy < 0.5
    for id_, truth, index, confidence in zip(
        tested.ids, tested.truth, tested.verdicts, tested.confidences, strict=True
    ):
        verdict = classifier.explain(art, id_)
        assert (verdict.name, verdict.label) == (tested.classes[index], tested.classes[truth])
        assert verdict.probabilities[verdict.name] == pytest.approx(confidence, abs=1e-4)
        assert verdict.image in members[verdict.name]


def test_deleting_frees_all_of_it(art, colour):
    del Classifiers(art)["colour"]

    assert art.database.column("SELECT data FROM blobs") == []


def test_deleting_spares_what_a_word_holds_even_one_that_is_saved_later(art, colour):
    figure, words = Classifiers(art).fit("figure"), Vocabulary(art)
    words.add(colour.word(art, "red"))
    del words["red"]  # it can be restored
    discs = figure.word(art, "discs")
    del Classifiers(art)["colour"], Classifiers(art)["figure"]
    words.add(discs)

    assert {colour.data, figure.data} <= set(art.database.column("SELECT data FROM blobs"))


def test_a_picture_that_is_catalogued_otherwise_is_not_offered_as_unlabelled(art):
    classifier = Classifiers(art).fit(Classes("colour", only=["red", "blue"]), "clauses")

    assert sum(map(len, classifier.members(art).values())) == 60
    assert not any(classifier.members(art, new=True).values())
    assert "catalogued as “green”" in classifier.explain(art, "green-discs-0.png").about_label


def test_memberships_compare_pictures_by_their_overlap(colour):
    found = colour.function(np.array([[1.0, 0, 0]]), np.array([[1, 0, 0], [0.5, 0.5, 0], [0, 0, 1]]))

    assert found[0] == pytest.approx([1, 0, -1], abs=1e-6)


def test_a_class_becomes_a_word_that_finds_it_elsewhere(art, colour, unlabelled):
    word = colour.word(art, "green")

    assert word.classifier.function_weights[colour.function.name] > 0
    assert names(word.members(unlabelled)) == names(named(unlabelled.images, "green"))
    assert word.scores(unlabelled)[unlabelled.select("red-discs-9.png").positions] == pytest.approx(
        word.scores(art)[art.select("red-discs-9.png").positions]
    )


def test_a_class_of_words_becomes_a_word_without_judgements_in_her_name(art, colour):
    words = Vocabulary(art)
    words.add(colour.word(art, "red"))
    word = Classifiers(art).fit(Classes(words=["red"])).word(art, "red")

    assert (word.name, word.positives) == ("red 2", ())
    assert names(word.members(art)) == names(named(art.images, "red"))


def test_a_class_of_words_cannot_become_a_word_without_its_pictures(art, colour, new_collection, tmp_path):
    Vocabulary(art).add(colour.word(art, "red"))
    other = new_collection()
    other.add(draw_folder(tmp_path / "other", seeds=[20]), network=False)

    with pytest.raises(LadecaError, match="none of the pictures"):
        Classifiers(art).fit(Classes(words=["red"]), "clauses").word(other, "red")


def test_a_word_keeps_its_scores_in_a_new_process_after_a_refit(art, colour):
    extras = Classifiers(art).extras(["colour"])
    before = Vocabulary(art).add(ladeca.form(art, "red", ["red-discs-0.png"], extras=extras)).scores(art)
    assert Classifiers(art).fit("figure", name="colour").function.name not in extras

    code = (
        "import ladeca, sys; art = ladeca.open(sys.argv[1]); print(ladeca.Vocabulary(art)['red'].scores(art).tolist())"
    )
    assert printed(code, art.path) == before.tolist()
    assert not np.allclose(before, ladeca.form(art, "red", ["red-discs-0.png"]).scores(art))


def test_it_travels_with_a_word_in_a_vocabulary_file(art, colour, unlabelled, tmp_path):
    words = Vocabulary(art)
    expected = words.add(colour.word(art, "red")).scores(unlabelled)
    export_vocabulary(words, tmp_path / "red.ladeca-words")

    code = """
        import ladeca, sys
        from ladeca.semantics.portable import import_vocabulary
        words = ladeca.Vocabulary(ladeca.open(sys.argv[1]))
        import_vocabulary(words, sys.argv[2])
        print(words["red"].scores(words.art).tolist())
    """
    assert printed(dedent(code), unlabelled.path, tmp_path / "red.ladeca-words") == expected.tolist()


def test_analyses_are_kept_until_the_next_fit(art):
    classifiers = Classifiers(art)
    classifiers.fit("colour", "clauses", name="rules")
    charts = classifiers.analyse("rules")

    assert [chart.title for chart in Classifiers(art).analyses("rules")] == [chart.title for chart in charts] != []
    classifiers.refit("rules")
    assert classifiers.analyses("rules") == []


def tampered(data, header=(), **arrays):
    stored = safetensors.numpy.load(data)
    text = json.dumps(json.loads(stored[HEADER].tobytes()) | dict(header)).encode()
    return safetensors.numpy.save(stored | arrays | {HEADER: np.frombuffer(text, np.uint8)})


def test_damaged_data_is_refused(colour):
    faults = [
        b"",
        colour.data[:-1],
        tampered(colour.data, {"method": "os:system"}),
        tampered(colour.data, {"classes": ["red"]}),
        tampered(colour.data, {"classes": [1, 2, 3]}),
        tampered(colour.data, {"features": 10**12}),
        tampered(colour.data, {"parameters": {"network": "perhaps"}}),
        tampered(colour.data, {"parameters": []}),
        tampered(colour.data, biases=np.full((3, 3), np.nan)),
        tampered(colour.data, owners=np.array([7])),
        tampered(colour.data, mean=np.zeros(3)),
    ]
    for data in faults:
        with pytest.raises(LadecaError):
            unpacked(data)


def test_descriptors_of_another_version_are_never_compared(art, colour):
    stale = replace(colour, data=tampered(colour.data, {"descriptors": ["a.v0.u1"]}))

    key = stale.function.descriptor.key
    assert not art.snapshot().table[key].known.any()
    with pytest.raises(LadecaError, match="Fit it again"):
        stale.explain(art, "red-discs-0.png")


def test_importing_ladeca_does_not_import_scikit_learn():
    subprocess.run([sys.executable, "-c", "import ladeca, sys; sys.exit('sklearn' in sys.modules)"], check=True)
