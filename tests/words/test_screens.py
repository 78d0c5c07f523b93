"""The first screens of a large collection are those of the exact order."""

from dataclasses import replace

import numpy as np
import pytest

import ladeca
from augmenting import augment
from drawn_collections import named
from ladeca.words import screens
from ladeca.words.calibration import AIM
from ladeca.words.classifier import Classifier


@pytest.fixture
def corrected(studied_art, monkeypatch):
    art = studied_art
    discs, stripes = named(art.images, "red-discs"), named(art.images, "red-stripes")
    augment(art, 12_000)
    monkeypatch.setattr(screens, "LARGE", 10_000)
    earlier = ladeca.form(art, "red discs", discs[:4], stripes[:4])
    earlier.scores(art)
    return art, earlier.correct(art, [discs[5], stripes[5]], discs[6:8], unsure=earlier.suggest(art, 1)), earlier


def test_first_screens_are_exact_although_most_pictures_are_not_scored(corrected, monkeypatch):
    art, word, earlier = corrected
    scanned, scan = [], Classifier.scanned
    monkeypatch.setattr(Classifier, "scanned", lambda self, table: scanned.append(len(table)) or scan(self, table))

    first = screens.first_screens(art, word, earlier)

    assert not first.whole
    assert sum(scanned) < len(art) / 2
    assert first.members.ids == word.members(art)[: screens.SCREEN].ids
    assert first.others.ids == word.others(art)[: screens.SCREEN].ids
    assert first.suggestions == word.suggest(art, 20)


def test_a_small_collection_comes_whole(art, taught):
    word = taught("red")
    first = screens.first_screens(art, word, word)
    assert first.whole
    assert len(first.members) + len(first.others) == len(art)


def test_pictures_that_she_has_seen_do_not_crowd_out_the_suggestions(corrected):
    art, word, earlier = corrected
    doubtful = art.images[np.argsort(np.abs(word.scores(art) - AIM))[:1500]]
    word = replace(word, lesson=replace(word.lesson, unsure=tuple(doubtful.ids)))

    first = screens.first_screens(art, word, earlier)

    assert not first.whole
    assert first.suggestions == word.suggest(art, 20)
