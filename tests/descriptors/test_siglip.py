import subprocess
import sys

import numpy as np
import pytest

import ladeca
from drawn_collections import drawn, named
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.siglip import towers, weights


def reference_tower(square):
    """SigLIP's pooled vector in plain NumPy, with none of the graph's short cuts."""
    w = weights.tower_weights("vision_model")

    def dense(x, name):
        return x @ w[f"{name}.weight"].T + w[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-6)
        return x * w[f"{name}.weight"] + w[f"{name}.bias"]

    def attend(*qkv):
        q, k, v = (x.reshape(len(x), 12, 64).swapaxes(0, 1) for x in qkv)
        logits = q @ k.swapaxes(1, 2) / 8
        odds = np.exp(logits - logits.max(-1, keepdims=True))
        return (odds / odds.sum(-1, keepdims=True) @ v).swapaxes(0, 1).reshape(-1, 768)

    def mlp(x, name):
        h = dense(x, f"{name}.fc1")
        return dense(h / 2 * (1 + np.tanh(0.79788456 * (h + 0.044715 * h * h * h))), f"{name}.fc2")

    tiles = (square.astype(np.float32) / 127.5 - 1).reshape(14, 16, 14, 16, 3)
    x = np.einsum("aybxc,ocyx->abo", tiles, w["embeddings.patch_embedding.weight"], optimize=True).reshape(196, 768)
    x += w["embeddings.patch_embedding.bias"] + w["embeddings.position_embedding.weight"]
    for layer in (f"encoder.layers.{n}" for n in range(12)):
        h = norm(x, f"{layer}.layer_norm1")
        x += dense(attend(*(dense(h, f"{layer}.self_attn.{p}_proj") for p in "qkv")), f"{layer}.self_attn.out_proj")
        x += mlp(norm(x, f"{layer}.layer_norm2"), f"{layer}.mlp")
    x = norm(x, "post_layernorm")
    maps, biases = (np.split(w[f"head.attention.in_proj_{part}"], 3) for part in ("weight", "bias"))
    qkv = (given @ m.T + b for given, m, b in zip((w["head.probe"][0], x, x), maps, biases, strict=True))
    pooled = dense(attend(*qkv), "head.attention.out_proj")
    return (pooled + mlp(norm(pooled, "head.layernorm"), "head.mlp"))[0]


@pytest.mark.usefixtures("model")
def test_the_int8_tower_agrees_with_the_published_network():
    square = Picture(np.asarray(drawn("blue", "discs", 0))).square

    assert np.corrcoef(towers.encode_picture(square)[0], reference_tower(square))[0, 1] > 0.99


@pytest.mark.parametrize(("saturating", "chosen"), [((), 8), ((8,), 7), ((8, 7), 32)])
def test_arithmetic_that_saturates_is_not_trusted(monkeypatch, saturating, chosen):
    rng = np.random.default_rng(0)
    exact = rng.normal(size=(8, 768))
    monkeypatch.setattr(towers, "_reference", lambda: exact)
    monkeypatch.setattr(towers, "_image_session", lambda bits: bits)
    monkeypatch.setattr(
        towers, "_encode", lambda bits, _: exact + rng.normal(size=(8, 768)) * (0.5 if bits in saturating else 0.05)
    )

    assert towers._checked_image_session.__wrapped__() == chosen


def test_a_phrase_finds_pictures_and_forms_a_word(studied_art):
    assert len(named(ladeca.search(studied_art, phrase="vertical stripes")[:20], "stripes")) == 20

    word = ladeca.form(studied_art, "dots", phrase="polka dots")
    best = word.closest(studied_art, 15)
    assert len(named(best, "discs")) == 15
    assert word.explain(studied_art, best[0]).contributions[0].function == "subject"


def test_pictures_that_await_the_network_get_a_sensible_verdict_and_are_filled_in_later(studied_art, art):
    word = ladeca.form(
        studied_art, "blue", named(studied_art.images, "blue")[::4], named(studied_art.images, "red")[::8]
    )
    assert (word.uses_network, art.awaiting_network) == (True, 60)
    assert set(word.members(art)) == set(named(art.images, "blue"))

    art.describe()

    assert word.scores(art) == pytest.approx(word.scores(studied_art), abs=1e-5)


def test_without_the_model_a_phrase_waits_and_examples_do_the_work(art, caplog):
    with pytest.raises(ladeca.LadecaError, match="start from a few pictures"):
        ladeca.form(art, "red", phrase="red")

    word = ladeca.form(art, "red", ["red-discs-0.png"], phrase="red")

    assert (word.phrase, word.uses_network) == ("red", False)
    assert "keeps the phrase for later" in caplog.text


def test_importing_the_library_switches_telemetry_off_and_loads_nothing_heavy():
    script = """
import os, sys
os.environ.pop("ORT_DISABLE_TELEMETRY", None), os.environ.pop("HF_HUB_DISABLE_TELEMETRY", None)
import ladeca
assert os.environ["ORT_DISABLE_TELEMETRY"] == os.environ["HF_HUB_DISABLE_TELEMETRY"] == "1"
print(*{"cv2", "huggingface_hub", "numba", "onnxruntime", "scipy", "sklearn", "torch"} & set(sys.modules))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "\n"
