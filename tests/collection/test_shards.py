"""What is kept by shard equals what is computed afresh, whatever changes."""

import shutil
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ladeca
from drawn_collections import drawn, named
from ladeca.arrays import best_first
from ladeca.classifiers.duplicates import fingerprint
from ladeca.collection import shards, snapshot
from ladeca.comparison import registry
from ladeca.descriptors.descriptor import Descriptor
from ladeca.geometry import Box
from ladeca.upkeep.checking import check
from ladeca.words.classifier import Classifier
from ladeca.words.deriving import from_values

SIZE = 8


@given(st.lists(st.floats(width=32, allow_infinity=False) | st.sampled_from([0.0, -0.0, 0.5, -0.5]), max_size=30))
def test_ranking_equals_a_stable_sort(values):
    scores = np.array(values, np.float32)
    positions = np.arange(len(scores))[::2]
    assert best_first(scores, positions).tolist() == positions[np.argsort(-scores[positions], kind="stable")].tolist()


@pytest.fixture
def folder(scans, tmp_path):
    return shutil.copytree(scans, tmp_path / "scans")


@pytest.fixture
def sharded(monkeypatch, new_collection, folder):
    """Three scored words on 60 pictures in 8 shards: by pixels, by the catalogue too, and from a field."""
    monkeypatch.setattr(shards, "SHARD_SIZE", SIZE)
    monkeypatch.setattr(snapshot, "SHARD_SIZE", SIZE)
    art = new_collection()
    art.add(folder, catalogue=folder / "catalogue.csv", network=False)
    words, red, blue = ladeca.Vocabulary(art), named(art.images, "red")[::7], named(art.images, "blue")[::7]
    words.add(ladeca.form(art, "red", red, [*blue, "red-discs-1.png"]))
    words.add(ladeca.form(art, "read", red, blue, groups=["global", "metadata"]))
    words.add(from_values(art, "discs", "figure", ["discs"]))
    for name in words:
        words.count(name)
    return words


def add(art, folder):
    drawn("red", "discs", 99).save(folder / "new.png")
    art.add(folder / "new.png", network=False)


def rescan(art, folder):
    drawn("red", "discs", 98).save(folder / "red-discs-1.png")
    art.add(folder, network=False)


def recatalogue(art, folder):
    table = folder / "catalogue.csv"
    table.write_text(table.read_text("utf-8").replace("1650,green,discs", "1950,green,stripes"), "utf-8")
    art.add(catalogue=table, network=False)


def remove(art, _):
    art.remove(art.images[5:18])


def crop(art, _):
    art.set_crop("green-discs-3.png", Box(0, 0, 0.1, 0.1))


@pytest.mark.parametrize("change", [add, rescan, recatalogue, remove, crop])
def test_kept_scores_follow_every_change(sharded, folder, change):
    change(sharded.art, folder)
    kept = {name: (sharded.membership(name), sharded[name].scores(sharded.art)) for name in sharded}

    for table in ("members", "scores"):
        sharded.art.database.write(f"DELETE FROM {table}")
    with ladeca.open(sharded.art.path) as afresh:
        for name, (members, scores) in kept.items():
            expected = ladeca.Vocabulary(afresh)[name].scores(afresh)
            assert scores == pytest.approx(expected, abs=1e-5)
            assert members.tolist() == (expected >= 0).tolist()


def test_a_new_picture_costs_its_shard_alone(sharded, folder, monkeypatch):
    scored, margins = [], Classifier.margins
    monkeypatch.setattr(Classifier, "margins", lambda self, table: scored.append(len(table)) or margins(self, table))
    add(sharded.art, folder)

    with ladeca.open(sharded.art.path) as later:
        ladeca.Vocabulary(later).evaluate("red | discs")

    assert scored == [6, 6]  # pictures 56 to 61, once for each word


def test_a_few_records_are_described_as_they_are_among_all(sharded):
    key, positions = ladeca.functions()["same_artist"].descriptor.key, np.array([40, 3, 21])
    with ladeca.open(sharded.art.path) as art:
        few = art.snapshot().table.take(positions)[key].encoded()
        assert not any(shard.computed for shard in art.snapshot().shards)
        assert few == art.snapshot().table[key].take(positions).encoded()
    assert len(set(few)) == 3


@pytest.mark.parametrize(("step", "count"), [(1, 3), (2, 4), (9, 5), (3, 100)])
def test_the_lowest_ids_are_found_by_either_route(art, step, count):
    among = np.arange(len(art)) % step == 0
    assert art.snapshot().lowest_ids(among, count) == sorted(art.images[among].ids)[:count]


@pytest.mark.parametrize("left", [0, 1])
def test_words_work_when_every_shard_or_all_but_one_is_empty(sharded, left):
    art = sharded.art
    art.remove(art.images[left:])
    for name in sharded:
        assert len(sharded[name].scores(art)) == len(sharded.membership(name)) == left
        assert len(sharded.evaluate(name)) + len(sharded[name].others(art)) == left
        assert len(sharded[name].suggest(art)) <= left
    assert len(ladeca.search(art, years=(1000, 2000))) == left
    assert not check(art).damage


def test_a_change_that_is_rolled_back_leaves_no_trace(sharded):
    art, before = sharded.art, sharded.evaluate("read | discs").ids
    with suppress(KeyboardInterrupt), art.database.transaction():
        art.remove(art.images[:2])
        sharded.evaluate("read | discs")
        raise KeyboardInterrupt
    gone = art.images[2:4].ids  # from the same shard, which so gets the revision that was taken back
    art.remove(gone)

    assert sharded.evaluate("read | discs").ids == [id_ for id_ in before if id_ not in gone]


def test_fitting_a_classifier_makes_no_word_score_again(sharded, monkeypatch):
    counts = [sharded.count(name) for name in sharded]
    ladeca.Classifiers(sharded.art).fit("colour", "anyxi")
    monkeypatch.setattr(Classifier, "margins", lambda *_: pytest.fail("scored again"))

    with ladeca.open(sharded.art.path) as art:
        assert [ladeca.Vocabulary(art).count(name) for name in sharded] == counts


def test_a_derived_descriptor_follows_a_lazy_one_that_is_filled_in(art, monkeypatch):
    monkeypatch.setattr(registry, "_registered", dict(ladeca.functions()))
    derived = Descriptor(
        "seen",
        lambda table: np.where(table[fingerprint.key].known, 1.0, np.nan)[:, None],
        source="derived",
        needs=(fingerprint,),
    )

    @ladeca.comparison_function(derived)
    def seen(_one, others):
        """Whether they have a fingerprint."""
        return others[:, 0]

    assert not art.snapshot().table[derived.key].known.any()
    assert art.described([derived], only=np.arange(2)).table[derived.key].known.sum() == 2
