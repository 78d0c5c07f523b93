import json
import os
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import ladeca
from drawn_collections import named, names
from ladeca.words.stumps import likeness


def test_there_are_fifty_functions_in_four_groups():
    groups = Counter(function.group for function in ladeca.functions().values())

    assert set(groups) == {"global", "metadata", "structure", "learned"}
    assert groups.total() >= 50


def test_learned_functions_find_a_picture_most_like_itself(studied_art):
    table = studied_art.snapshot().table
    for function in (f for f in ladeca.functions().values() if f.descriptor.source == "network"):
        values = table[function.descriptor.key].values()
        found = likeness(function, table, table, (values.mean(axis=0), values.std(axis=0)))
        assert np.diag(found) == pytest.approx(1, abs=1e-4)
        assert found.min() < 0


def test_a_function_is_unknown_where_its_descriptor_is_missing(art):
    table = art.snapshot().table

    assert np.isnan(likeness(ladeca.functions()["subject"], table, table, None)).all()


@pytest.mark.usefixtures("own_functions")
def test_one_decorator_adds_a_function_that_words_use_on_pictures_that_are_there_already(art):
    @ladeca.comparison_function(lambda picture: [picture.rgb[..., 2].mean() / 255], group="learned")
    def blueness(one, others):
        """How much blue there is."""
        return 1 - 2 * np.abs(others - one)[:, 0]

    only_this = {name: 0 for name in ladeca.functions() if name != "blueness"}
    word = ladeca.form(art, "blue", named(art.images, "blue")[::3], named(art.images, "green")[::3], groups=["learned"])

    assert ladeca.functions()["blueness"].description == "How much blue there is."
    assert word.classifier.function_weights["blueness"] == pytest.approx(1)
    assert names(word.deviate(weights=only_this).members(art)) == names(named(art.images, "blue"))


@pytest.mark.usefixtures("own_functions")
def test_mistakes_in_a_new_function_are_named(art):
    def palette(one, others):
        return 1.0

    with pytest.raises(ladeca.LadecaError, match="exists already"):
        ladeca.comparison_function(lambda picture: [1.0])(palette)
    palette.__name__ = "constant"
    ladeca.comparison_function(lambda picture: [1.0])(palette)
    with pytest.raises(ladeca.LadecaError, match="'constant' must return one number for each"):
        ladeca.form(art, "red", ["red-discs-0.png"])


def test_an_installed_package_adds_functions_and_a_broken_one_is_left_out(tmp_path):
    (tmp_path / "gilding.py").write_text(
        "import ladeca\n"
        "@ladeca.comparison_function(lambda picture: [picture.aspect])\n"
        "def gilding(one, others):\n"
        "    return 1 - abs(others - one)[:, 0]\n"
    )
    (about := tmp_path / "gilding-1.dist-info").mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: gilding\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[ladeca.functions]\ngilding = gilding\nbroken = no_such_module\n")
    command = [sys.executable, "-m", "ladeca_app", "functions", "--json", "--collection", tmp_path / "none"]

    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True, text=True)

    assert "gilding" in [function["name"] for function in json.loads(done.stdout)]
    assert "'broken' were left out" in done.stderr
