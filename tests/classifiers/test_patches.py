import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from drawn_collections import drawn
from ladeca import Classifiers, Picture
from ladeca.classifiers.head import Head
from ladeca.classifiers.patches import Patches
from ladeca.descriptors import patches
from ladeca.descriptors.densenet import densenet
from ladeca.descriptors.networks.running import session_of
from ladeca.errors import ModelUnavailableError


def small_weights():
    """A DenseNet of two blocks of two layers, under the published names."""
    random, weights = np.random.default_rng(0), {}

    def add(conv, shape, norm, channels):
        weights[f"{conv}.weight"] = random.normal(0, (2 / np.prod(shape[1:])) ** 0.5, shape)
        weights.update({f"{norm}.{part}": random.uniform(0.5, 1.5, channels) for part in ("weight", "running_var")})
        weights.update({f"{norm}.{part}": random.normal(0, 0.2, channels) for part in ("bias", "running_mean")})

    add("conv0", (8, 3, 7, 7), "norm0", 8)
    add("transition1.conv", (8, 16, 1, 1), "transition1.norm", 16)
    add("unused", (1, 1), "norm5", 16)
    for block in (1, 2):
        for number, channels in ((1, 8), (2, 12)):
            layer = f"denseblock{block}.denselayer{number}"
            add(f"{layer}.conv1", (6, channels, 1, 1), f"{layer}.norm1", channels)
            add(f"{layer}.conv2", (4, 6, 3, 3), f"{layer}.norm2", 6)
    return {name: values.astype(np.float32) for name, values in weights.items()}


def small_session():
    return session_of(densenet(small_weights()).SerializeToString(), threads=1)


def test_the_graph_computes_a_densenet():
    weights, pixels = small_weights(), np.random.default_rng(1).integers(0, 256, (32, 48, 3), np.uint8)

    def windows(x, side, stride):
        padded = np.pad(x, [(side // 2,) * 2] * 2 + [(0, 0)])
        return sliding_window_view(padded, (side, side), (0, 1))[::stride, ::stride]

    def conv(x, name, stride=1):
        kernel = weights[f"{name}.weight"]
        return np.einsum("yxcij,ocij->yxo", windows(x, kernel.shape[-1], stride), kernel)

    def relu(x, name):
        mean, variance, gain, bias = (weights[f"{name}.{p}"] for p in ("running_mean", "running_var", "weight", "bias"))
        return np.maximum((x - mean) / np.sqrt(variance + 1e-5) * gain + bias, 0)

    def block(x, name):
        for layer in (f"{name}.denselayer1", f"{name}.denselayer2"):
            narrow = conv(relu(x, f"{layer}.norm1"), f"{layer}.conv1")
            x = np.dstack([x, conv(relu(narrow, f"{layer}.norm2"), f"{layer}.conv2")])
        return x

    x = (pixels / 255 - (0.485, 0.456, 0.406)) / (0.229, 0.224, 0.225)
    x = block(windows(relu(conv(x, "conv0", 2), "norm0"), 3, 2).max(axis=(3, 4)), "denseblock1")
    x = conv(relu(x, "transition1.norm"), "transition1.conv").reshape(4, 2, 6, 2, -1).mean(axis=(1, 3))
    expected = relu(block(x, "denseblock2"), "norm5").mean(axis=(0, 1))

    assert np.allclose(small_session().run(None, {"pixels": pixels[None]})[0].ravel(), expected, atol=1e-4)


def test_the_centre_patch_takes_a_quarter_of_each_corner():
    quarters = np.kron([[0, 60], [120, 180]], np.ones((50, 80))).astype(np.uint8)
    cut = patches.cut(Picture(np.dstack([quarters] * 3)))

    assert {patch.shape for patch in cut} == {(256, 256, 3)}
    assert [patch.mean() for patch in cut] == pytest.approx([0, 60, 120, 180, 90], abs=0.5)


def test_the_gradient_is_the_slope_of_the_loss():
    random = np.random.default_rng(0)
    head = Head(*(random.normal(size=shape) for shape in ((4, 6), 6, (6, 3), 3)))
    inputs, targets, kept = random.normal(size=(5, 4)), np.array([0, 1, 2, 0, 1]), random.integers(2, size=(5, 6)) * 2.0

    def loss(hidden, hidden_bias, output, output_bias):
        odds = np.exp(np.maximum(inputs @ hidden + hidden_bias, 0) * kept @ output + output_bias)
        return -np.log(odds[range(5), targets] / odds.sum(axis=1)).mean()

    nudges = [random.normal(0, 1e-7, weights.shape) for weights in head]
    expected = sum(
        (slope * nudge).sum() for slope, nudge in zip(head.gradient(inputs, targets, kept), nudges, strict=True)
    )
    assert loss(*map(np.add, head, nudges)) - loss(*head) == pytest.approx(expected, rel=1e-3)


def test_five_weak_patches_make_a_strong_verdict():
    """Means two deviations apart: one patch is right 84% of the time at best, and five together 99%."""
    random, labels = np.random.default_rng(0), np.array(["a", "b"] * 400)
    features = (random.normal(size=(800, 5, 4)) + (labels == "a")[:, None, None]).reshape(800, -1)
    method = Patches().fit(features[:400], labels[:400])

    (single,) = method.measures(features[400:], labels[400:]).values()
    assert 0.8 < single < 0.87
    assert method.score(features[400:], labels[400:]) > 0.96

    reasons = method.explain(np.repeat([2.0, 2.0, 2.0, -1.0, 2.0], 4))
    assert [caption[0] for _, caption in reasons.highlights[0].boxes] == list("aaaba")
    assert "Four of the five look most like “a”" in reasons.lay[0]
    assert reasons.lay[1] == "The bottom right looks more like “b”."


def test_it_is_evaluated_kept_and_explained_patch_by_patch(art, monkeypatch):
    session = small_session()
    monkeypatch.setattr(patches, "_new_session", lambda: session)
    monkeypatch.setattr(type(patches.MODEL), "fetch", lambda *_: {})
    Classifiers(art).fit("colour", "patches")
    classifier = Classifiers(art)["colour (patches)"]

    assert np.sum(classifier.evaluation.part_confusion, axis=1).tolist() == [100] * 3
    assert classifier.evaluation.accuracy > 0.9
    assert classifier.explain(art, "red-discs-0.png").name == "red"


def test_without_its_model_it_says_so(art):
    with pytest.raises(ModelUnavailableError, match="DenseNet model cannot be used"):
        Classifiers(art).evaluate("colour", "patches")


def test_the_published_network_tells_stripes_from_discs(model):
    try:
        patches.load_network()
    except ModelUnavailableError as error:
        pytest.skip(str(error))
    kinds = ("stripes", 0), ("stripes", 1), ("discs", 0)
    one, same, other = (patches.patch_channels(Picture(np.asarray(drawn("red", *kind)))) for kind in kinds)

    assert one.shape == (5, 1920)
    assert np.linalg.norm(one - same) < np.linalg.norm(one - other)
