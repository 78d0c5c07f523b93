"""SigLIP's image tower in PyTorch float32: the peer of describing.py."""

import torch
from torch.nn import functional

from ladeca.descriptors.siglip.weights import tower_weights


def plain_layer(weight, bias, rows, gelu):
    """As `torch.nn.Linear` runs it. On x86 that is Intel's MKL, which is slow on other makers' processors."""

    def layer(x):
        y = functional.linear(x, weight, bias)
        return functional.gelu(y, approximate="tanh") if gelu else y

    return layer


def packed_layer(weight, bias, rows, gelu):
    """As `torch.compile` runs it with frozen weights: on oneDNN, packed beforehand, and fused with its GELU."""
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, rows)
    after = ("gelu", [], "tanh") if gelu else ("none", [], "")
    return lambda x: torch.ops.mkldnn._linear_pointwise(x, packed, bias, *after)


LAYERS = {"as it comes": plain_layer} | ({"on oneDNN": packed_layer} if torch.backends.mkldnn.is_available() else {})


def network(make_layer, batch):
    """A function from pixels (batch, 3, 224, 224) to the pooled vectors."""
    weights = {name: torch.from_numpy(values) for name, values in tower_weights("vision_model").items()}
    layers = {}

    def parameters(name):
        return weights[f"{name}.weight"], weights[f"{name}.bias"]

    def prepare(name, weight, bias):
        layers[name] = make_layer(weight, bias, 196 * batch, name.endswith("fc1"))

    for name in [name.removesuffix(".weight") for name in weights if name.endswith(".weight")]:
        if name.endswith(("_proj", "fc1", "fc2")):
            prepare(name, *parameters(name))
    joined = (weights[f"head.attention.in_proj_{part}"].chunk(3) for part in ("weight", "bias"))
    for part, weight, bias in zip("qkv", *joined, strict=True):
        prepare(f"head.attention.{part}_proj", weight, bias)

    def norm(x, name):
        return functional.layer_norm(x, (768,), *parameters(name), eps=1e-6)

    def attend(name, queries, x):
        qkv = (layers[f"{name}.{part}_proj"](given) for part, given in zip("qkv", (queries, x, x), strict=True))
        mixed = functional.scaled_dot_product_attention(*(y.unflatten(2, (12, 64)).transpose(1, 2) for y in qkv))
        return layers[f"{name}.out_proj"](mixed.transpose(1, 2).flatten(2))

    def mlp(x, name):
        return layers[f"{name}.fc2"](layers[f"{name}.fc1"](x))

    @torch.inference_mode()
    def pooled(pixels):
        x = functional.conv2d(pixels, *parameters("embeddings.patch_embedding"), stride=16).flatten(2).transpose(1, 2)
        x = x.contiguous() + weights["embeddings.position_embedding.weight"]
        for layer in (f"encoder.layers.{index}" for index in range(12)):
            h = norm(x, f"{layer}.layer_norm1")
            x += attend(f"{layer}.self_attn", h, h)
            x += mlp(norm(x, f"{layer}.layer_norm2"), f"{layer}.mlp")
        x = attend("head.attention", weights["head.probe"].repeat(len(pixels), 1, 1), norm(x, "post_layernorm"))
        return (x + mlp(norm(x, "head.layernorm"), "head.mlp"))[:, 0]

    return pooled
