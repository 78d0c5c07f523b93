"""What every word guarantees, whatever it has learned."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import ladeca
from drawn_collections import draw_folder, named, names
from ladeca import parallel
from ladeca.words import classifier

ALL_GROUPS = ["global", "structure", "learned", "metadata"]


def muddled(art, **options):
    """A word that no descriptor explains, so that many pictures lie near its threshold."""
    return ladeca.form(art, "muddled", art.images[0:40:4], art.images[1:40:4], **options)


@pytest.mark.parametrize("part", ["red", "green", "stripes", "discs"])
def test_a_word_finds_its_idea_in_pictures_that_it_has_never_seen(taught, new_collection, tmp_path, part):
    unseen = new_collection()
    unseen.add(draw_folder(tmp_path / "unseen", range(20, 23)))

    assert names(taught(part).members(unseen)) == names(named(unseen.images, part))


def test_the_users_judgements_override_the_classifier_and_travel(art, taught, new_collection, scans):
    word = taught("red").correct(art, named(art.images, "red")[:-1], named(art.images, "blue")[1:])
    word = word.correct(art, ["blue-discs-0.png"], ["red-stripes-9.png"])
    other = new_collection()
    other.add([scans / "blue-discs-0.png", scans / "red-stripes-9.png"])

    for widen in (-1, 0, 1):
        assert names(word.deviate(widen=widen).members(other)) == {"blue-discs-0.png"}
    assert word.deviate(widen=1).learned_scores_in(other.snapshot())[1] > 0


def test_correcting_returns_a_new_word_and_the_latest_judgement_counts(art, taught):
    first, picture = taught("red"), art.image("green-discs-7.png")
    second = first.correct(art, [picture])
    third = second.correct(art, negatives=[picture.path])

    assert [picture.id in word.positives for word in (first, second, third)] == [False, True, False]
    assert third.correct(art, forget=picture).negatives == first.negatives
    with pytest.raises(ladeca.LadecaError, match="two different verdicts"):
        first.correct(art, [picture], [picture])
    with pytest.raises(ladeca.LadecaError, match="at least one picture"):
        first.correct(art, forget=first.positives)


@pytest.mark.parametrize("groups", [None, ALL_GROUPS])
def test_a_picture_scores_the_same_in_any_collection(art, new_collection, scans, tmp_path, groups):
    word, other = muddled(art, groups=groups), new_collection()
    before = word.scores(art)
    other.add([image.path for image in art.images[::-3]], catalogue=scans / "catalogue.csv")
    art.add(draw_folder(tmp_path / "more", range(30, 33)))

    assert word.scores(other) == pytest.approx(before[art.select(other.images).positions], abs=1e-5)
    assert word.scores(art)[:60] == pytest.approx(before, abs=1e-5)


def test_pictures_without_a_record_or_lines_still_get_a_sensible_verdict(art, taught, new_collection, scans, tmp_path):
    bare, word = new_collection(), taught("red", groups=ALL_GROUPS)
    for size in ((1, 1), (2000, 20)):
        Image.new("RGB", size, "grey").save(tmp_path / f"flat-{size[0]}.png")
    bare.add(scans, *tmp_path.glob("*.png"))
    unseen = names(named(art.images, "red")) - names(art.select(word.positives))

    found = names(word.members(bare))

    assert len(found & unseen) >= 0.75 * len(unseen)
    assert not [name for name in found if name.startswith(("blue", "green"))]
    assert np.isfinite(word.scores(bare)).all()


def test_the_same_input_gives_the_same_word_whatever_its_order_and_thread(art, new_collection, scans):
    backwards = new_collection()
    for seed in range(9, -1, -1):
        backwards.add(sorted(scans.glob(f"*-{seed}.png")))
    yes, no = art.images[0:40:4].ids, art.images[1:40:4].ids

    with ThreadPoolExecutor(3) as pool:
        formed = pool.map(
            lambda given: ladeca.form(*given), [(art, "w", yes, no), (backwards, "w", yes[::-1], no[::-1])] * 2
        )

    assert len({word.classifier.digest for word in formed}) == 1


@pytest.mark.parametrize("groups", [None, ALL_GROUPS])
def test_the_fast_path_equals_the_plain_definition(art, monkeypatch, groups):
    """The plain definition, one picture and one stump at a time, from decoded descriptors in float64."""
    monkeypatch.setattr(parallel, "SHORTEST_RUN", 3)
    monkeypatch.setattr(parallel, "LONGEST_RUN", 7)
    monkeypatch.setattr(classifier, "MATCH_CHUNK", 3)
    word, table = muddled(art, groups=groups), art.snapshot().table
    word = replace(word, learned=replace(word.learned, cap=classifier.MOST_CAP))
    model, expected, shares = word.classifier, [], []
    for position in range(len(art)):
        picture = table.take(np.array([position]))
        anchor = model.anchor.bias
        for key, weights in model.anchor.weights.items():
            for values in picture[key].values().astype(float):
                total = values @ weights if weights.ndim == 1 else weights[1] @ np.isin(weights[0], values)
                anchor += total - model.anchor.centres[key]
        votes = np.zeros(len(model.prototypes))
        for group in model.stumps:
            for p, threshold, softness, weight in zip(
                group.prototypes, group.thresholds, group.softness, group.weights, strict=True
            ):
                pair = model.prototype_table[group.key].take([p]).values(), picture[group.key].values()
                if all(map(len, pair)):
                    x = (ladeca.functions()[group.function](*pair).item() - threshold) / softness
                    votes[p] += np.nan_to_num(weight * x / np.hypot(1, x))
        x = (votes.max() - model.usual_vote) / model.vote_spread
        shares.append(model.cap * max(1 - (anchor / (3 * model.cap)) ** 2, 0) * x / np.hypot(1, x))
        expected.append(np.tanh(anchor + shares[-1]))

    assert np.count_nonzero(shares) > 5
    assert word.learned_scores_in(art.snapshot()) == pytest.approx(expected, abs=1e-4)


def test_a_saved_word_opens_unchanged_after_the_collection_has_moved(art, tmp_path):
    word = muddled(art, groups=ALL_GROUPS, description="No idea").deviate(widen=0.1, weights={"metadata": 2})
    ladeca.Vocabulary(art)["muddled"] = word
    scores = word.scores(art)
    art.close()

    with ladeca.open(shutil.move(art.path, tmp_path / "moved")) as moved:
        kept = ladeca.Vocabulary(moved)["muddled"]
        assert np.array_equal(kept.scores(moved), scores)
        assert (kept.positives, kept.description, kept.representative) == (
            word.positives,
            "No idea",
            word.representative,
        )
        assert np.array_equal(kept.correct(moved).scores(moved), scores)


def test_a_word_can_be_kept_and_corrected_where_its_examples_are_not(art, taught, new_collection, tmp_path):
    other, word = new_collection(), taught("red")
    other.add(draw_folder(tmp_path / "other", [40]))
    words = ladeca.Vocabulary(other)
    words.add(word)

    corrected = words.update_word("red", lambda kept: kept.correct(other, negatives=["blue-discs-40.png"]))

    assert names(corrected.members(art)) == names(named(art.images, "red"))
    assert other.thumbnail(word.representative) == art.thumbnail(word.representative)


def test_a_word_keeps_no_record_unless_it_reads_records(art, taught):
    def has_records(word):
        return any("catalogue" in key for example in word.lesson.examples + word.lesson.basis for key in example.rows)

    reading = taught("red", groups=ALL_GROUPS)

    assert [has_records(w) for w in (taught("red"), reading, reading.correct(art, groups=["global"]))] == [
        False,
        True,
        False,
    ]


def test_metadata_finds_what_pixels_cannot(art):
    third = [image for image in art.images if image.date == "1630"]

    word = ladeca.form(art, "of 1630", third[:4], art.images[5::10], groups=["metadata"])

    assert set(word.closest(art, 6)) == set(third)


def test_a_collection_of_one_picture_works(new_collection, scans, art):
    one = new_collection()
    one.add(scans / "red-discs-0.png")

    word = ladeca.form(one, "only", one.images)

    assert (len(word.members(one)), word.suggest(one, 5)) == (1, [])
    assert word.explain(one, one.images[0]).belongs
    assert np.isfinite(word.scores(art)).all()


def test_removing_pictures_changes_no_other_verdict_and_keeps_the_words_that_used_them(art, scans):
    words, word = ladeca.Vocabulary(art), muddled(art)
    before, example = dict(zip(art.images.ids, word.scores(art), strict=True)), art.image(word.representative)
    words.add(word)

    art.remove([example, art.images[-1]])

    assert words["muddled"].scores(art) == pytest.approx([before[id_] for id_ in art.images.ids], abs=1e-5)
    assert (len(art), len(ladeca.search(art, "study"))) == (58, 58)
    assert example.id in words["muddled"].correct(art).prototypes
    assert art.thumbnail(example.id).startswith(b"\xff\xd8")
    art.add(scans)
    assert example in words.evaluate("muddled")
