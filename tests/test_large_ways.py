"""What is done otherwise in a large collection, with the limits lowered to fit a small one."""

import json
import shutil
from collections import Counter

import numpy as np
import pytest
import typer

import jobs
import ladeca
from ladeca.classifiers import classifier
from ladeca.collection import facets, shards, snapshot
from ladeca.collection.likeness import likeness_to
from ladeca.semantics import clustering, pictures
from ladeca.semantics.contrast import Side, contrast
from ladeca_app.cli import app, common
from ladeca_indexes.likeness import Places


@pytest.mark.parametrize("few", [0, 2])
@pytest.mark.parametrize("step", [1, 7, 100])
def test_values_are_counted_alike_by_field_and_by_picture(art, monkeypatch, few, step):
    monkeypatch.setattr(facets, "FEW", few)
    art.remove(art.images[0])
    for within in art.images[::-step], art.images[:0]:
        counts = Counter(image.metadata["colour"] for image in within)
        expected = sorted(counts.items(), key=lambda item: (-item[1], item[0]))

        assert art.field_values("colour", within) == expected
        assert art.field_values("colour", within, limit=1) == expected[:1]
    assert sorted(count for _, count in art.field_values("colour")) == [19, 20, 20]


def test_many_ids_are_found_as_few_are(new_collection, scans, tmp_path, monkeypatch):
    art, files = new_collection(), [shutil.copy(path, tmp_path) for path in sorted(scans.glob("*.png"))[:3]]
    art.add(files, network=False)
    ids = art.select(files).ids
    art.remove(files[0])
    shutil.copy(sorted(scans.glob("*.png"))[3], files[1])
    art.add(files[1], network=False)
    replaced, kept = art.select(files[1:]).positions

    for many in 0, 10:
        monkeypatch.setattr(snapshot, "MANY_IDS", many)
        assert art.snapshot().locate([*ids, "nö, such"]).tolist() == [-1, replaced, kept, -1]


def test_words_from_the_clusters_of_a_sample_find_the_pictures_outside_it(art, monkeypatch):
    monkeypatch.setattr(clustering, "MOST_CLUSTERED", 40)
    words = ladeca.Vocabulary(art)

    proposals = clustering.propose(words, count=6)

    assert sum(len(proposal.images) for proposal in proposals) == 40
    assert [p.size_text for p in proposals] == [f"about {round(len(p.images) * 1.5)} pictures" for p in proposals]
    for name, proposal in zip(clustering.accept(words, proposals), proposals, strict=True):
        assert set(words[name].lesson.seeds[1]) == set(proposal.clustered.ids) - set(proposal.images.ids)
    assert words.count(" | ".join(f'"{name}"' for name in words)) > 40


@pytest.mark.parametrize("way", ["prototypes", "weights"])
def test_the_pictures_nearest_by_look_are_in_the_order_of_the_plain_ranking(art, words, monkeypatch, way):
    plain = pictures.related_pictures(words, art.images[3], way).positions.tolist()
    by_look = np.argsort(-likeness_to(art.snapshot(), np.array([3])), kind="stable").tolist()
    monkeypatch.setattr(pictures, "MOST_MATCHED", 25)

    found = pictures.related_pictures(words, art.images[3], way).positions.tolist()

    assert found == [position for position in plain if position in by_look[:25]] + by_look[25:]


def test_counts_from_kept_bits_equal_those_from_scores(art, words):
    words["either"] = words.compound("red | ~discs")
    sides = Side(art, art.images[::-2]), Side(art)

    kept, scored = (contrast(mapping, *sides).differences for mapping in (words, dict(words)))

    assert kept == scored
    assert [d.counts for d in kept] == [tuple(map(len, d.members)) for d in kept]


def test_a_picture_has_the_same_place_whenever_it_is_worked_out(art):
    whole, piecemeal = Places(art.snapshot())[art.images.positions], Places(art.snapshot())

    for some in [40, 2, 40], [], [7, 2, 59]:
        np.testing.assert_allclose(piecemeal[np.array(some, int)], whole[some], atol=1e-5)


def test_a_classifier_judges_only_the_first_pictures_unasked(new_collection, scans, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_SIZE", 16)
    monkeypatch.setattr(classifier, "JUDGED_AT_ONCE", 10)
    art = new_collection()
    art.add(scans, catalogue=scans / "catalogue.csv", network=False)
    fitted, steps = ladeca.Classifiers(art).fit("colour", "anyxi"), []

    assert np.isfinite(fitted.probabilities(art, None)[:, 0]).tolist() == [True] * 15 + [False] * 45
    shares = fitted.probabilities(art, lambda *step: steps.append(step[1:]))

    assert steps[-4:] == [(15, 60), (31, 60), (47, 60), (60, 60)]
    np.testing.assert_allclose(shares, fitted.method.predict_proba(fitted.method.features(art.snapshot().table)), 1e-5)
    np.testing.assert_array_equal(fitted.probabilities(art, None), shares)


@pytest.mark.parametrize("count", [0, 1, 3, 4, 7])
def test_long_lists_are_printed_in_pieces(capsys, monkeypatch, count):
    monkeypatch.setattr(common, "ROWS_AT_ONCE", 3)
    rows = [["x" * number, number] for number in range(1, count + 1)]

    common.show_json_list(iter(rows))
    assert json.loads(capsys.readouterr().out) == rows
    common.show_table(["a", "b"], iter(rows))
    assert capsys.readouterr().out.split() == ["a", "b", *(str(cell) for row in rows for cell in row)]


def test_every_command_is_timed():
    def names(command, path=()):
        inner = getattr(command, "commands", None)
        return [name for key in inner for name in names(inner[key], (*path, key))] if inner else [" ".join(path)]

    rows = [*jobs.COMMANDS, *jobs.LONG_COMMANDS, *jobs.SMALL_COMMANDS, *jobs.UNTIMED]
    timed = {" ".join(row.split()[:length]) for row in rows for length in (1, 2)}

    assert set(names(typer.main.get_command(app))) - timed == set()
