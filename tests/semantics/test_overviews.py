import numpy as np
import pytest
from PIL import Image

import ladeca
from drawn_collections import named, names
from ladeca.semantics import clustering, kohonen
from ladeca.semantics.arrangement import arrangement, move_word, rearrange
from ladeca.semantics.contrast import Side, contrast
from ladeca.semantics.distribution import share_by, share_over_time, timeline
from ladeca.semantics.topology import smallest_cover, topology
from ladeca.words import citing


def kinds(images):
    return {image.path.stem.rpartition("-")[0] for image in images}


def test_a_first_vocabulary_has_a_word_for_each_kind_of_picture(art):
    words = ladeca.Vocabulary(art)

    kept = clustering.accept(words, clustering.propose(words, count=6))

    assert [(len(kinds(words.evaluate(name))), words.count(name)) for name in kept] == [(1, 10)] * 6
    assert citing.counts(words, kept[0]).confirmed == 0


def test_a_word_splits_along_its_prototypes_and_the_parts_are_named_from_the_catalogue(art, words):
    words.add(
        ladeca.form(
            art, "either", named(art.images, "red")[::2] + named(art.images, "blue")[::2], named(art.images, "green")
        )
    )

    proposals = clustering.split(words, "either", 2)

    assert sorted(sorted(kinds(p.images)) for p in proposals) == [
        ["blue-discs", "blue-stripes"],
        ["red-discs", "red-stripes"],
    ]
    assert all(p.images[0].metadata["colour"] in p.name.lower() and p.name.startswith("either: ") for p in proposals)


def test_refining_splits_the_coarsest_cells(art, taught):
    words = ladeca.Vocabulary(art)
    words.add(taught("red"))
    assert smallest_cover(words, "blue-discs-0.png").expression == "~red"

    clustering.refine(words, largest=10, steps=10)

    assert topology(words).cells[0].size <= 10


def test_one_picture_cannot_be_split(art, words):
    with pytest.raises(ladeca.LadecaError, match="nothing to split"):
        clustering.propose(words, art.images[:1])


def test_the_map_restores_a_grid_from_its_neighbourhoods():
    places = np.random.default_rng(0).permutation(np.argwhere(np.ones((3, 6))))
    steps = np.abs(places[:, None] - places).sum(axis=2)

    grid = kohonen.word_grid(0.3**steps, np.ones(18))

    assert sorted(grid.ravel()) == list(range(18))
    assert {*steps[grid[1:], grid[:-1]].ravel(), *steps[grid[:, 1:], grid[:, :-1]].ravel()} == {1}


def test_the_arrangement_is_kept_as_words_move_come_and_go(words):
    first = arrangement(words).places
    move_word(words, "red", *first["blue"])
    words.rename("discs", "dots")
    words.add(words.compound("red & dots", "cherries"))

    places = arrangement(words).places

    assert [places[name] for name in ("red", "blue", "dots")] == [first[name] for name in ("blue", "red", "discs")]
    assert len(set(places.values())) == 4
    del words["cherries"]
    rearrange(words)
    assert arrangement(words).places["red"] == first["red"]


@pytest.mark.parametrize("exact", [1000, 0])
def test_a_wall_holds_every_picture_once_among_its_like(art, monkeypatch, exact):
    monkeypatch.setattr(kohonen, "EXACT_WALL", exact)

    images, columns = kohonen.wall(art, art.images)

    kind = [kinds([image]) for image in images]
    pairs = [(i, i + 1) for i in range(59) if (i + 1) % columns] + [(i, i + columns) for i in range(60 - columns)]
    assert sorted(images.positions) == list(range(60))
    assert np.mean([kind[a] == kind[b] for a, b in pairs]) > 0.5  # by chance, 9 in 59


def test_shares_over_time_and_by_artist(art, words):
    periods, undated = timeline(art, words.evaluate("red"))

    assert [(period.first, len(period.images)) for period in periods] == [(year, 2) for year in range(1600, 1700, 10)]
    assert len(undated) == 0
    assert {share[1:] for share in share_over_time(words, "red")} == {(2, 6)}
    assert share_by(words, "red & discs") == [("Master of the Reds", 10, 20)]


def test_two_subsets_compare_with_the_largest_difference_first(art, words):
    differences, warnings = contrast(words, Side(art, words.evaluate("red")), Side(art, words.evaluate("~red")))

    assert [(d.word, d.shares) for d in differences] == [("red", (1, 0)), ("blue", (0, 0.5)), ("discs", (0.5, 0.5))]
    assert names(differences[2].members[0]) == names(named(art.images, "red-discs"))
    assert warnings == []


def test_a_side_unlike_the_basis_set_gets_a_warning(art, words, new_collection, tmp_path):
    other, rng = new_collection("fog"), np.random.default_rng(0)
    for seed in range(8):
        Image.fromarray(rng.integers(0, 255, (5, 5), np.uint8)).resize((128, 96)).save(tmp_path / f"{seed}.png")
    other.add(sorted(tmp_path.glob("*.png")))

    differences, (warning,) = contrast(words, art, other)

    assert {difference.unlike_basis for difference in differences} == {(False, True)}
    assert "“fog”" in warning


def test_a_side_that_the_network_has_not_studied_gets_a_warning(art, studied_art):
    words = ladeca.Vocabulary(studied_art)
    words.add(ladeca.form(studied_art, "red", named(studied_art.images, "red")[::5]))

    assert not any("SigLIP" in warning for warning in contrast(words, studied_art, studied_art).warnings)
    assert "yet to study 60 pictures of “art”" in contrast(words, studied_art, art).warnings[-1]
