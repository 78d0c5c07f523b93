"""SigLIP's two towers, written out as ONNX graphs from the published weights."""

from collections.abc import Mapping

import numpy as np
import onnx
from onnx import TensorProto, helper

from ladeca.arrays import Floats
from ladeca.descriptors.networks.graph import CONTRIB, Graph

WIDTH = 768
HEADS = 12
LAYERS = 12
PATCH = 16
PATCHES = 196
TOKENS = 64
TAPPED_LAYERS = (3, 6, 9)
GELU_DEPTH = 0.17  # how far GELU dips below zero


class _Tower(Graph):
    """Collects the nodes of one transformer. `bits` is the precision of its weights; 32 means float."""

    def __init__(self, weights: Mapping[str, Floats], bits: int) -> None:
        super().__init__()
        self.weights = weights
        self.bits = bits

    def parameters(self, name: str) -> tuple[Floats, Floats]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def exact(self, x: str, weight: Floats, bias: Floats) -> str:
        return self.add("Add", self.add("MatMul", x, weight.T), bias)

    def dense(self, x: str, weight: Floats, bias: Floats, *, token_by_token: bool = False) -> str:
        if self.bits == 32:
            return self.exact(x, weight, bias)
        scale = np.maximum(np.abs(weight).max(axis=1), 1e-12) / np.float32(2 ** (self.bits - 1) - 1)
        codes = np.rint(weight.T / scale).astype(np.int8)
        if not token_by_token:
            return self.add("DynamicQuantizeMatMul", x, codes, scale, "", bias, domain=CONTRIB)
        peak = self.add("Max", self.add("ReduceMax", x, [-1]), np.float32(GELU_DEPTH))
        product = self.add("DynamicQuantizeMatMul", self.add("Div", x, peak), codes, scale, domain=CONTRIB)
        return self.add("Add", self.add("Mul", product, peak), bias)

    def normalised(self, x: str, name: str) -> str:
        return self.add("LayerNormalization", x, *self.parameters(name), epsilon=1e-6)

    def attention(self, x: str, name: str) -> str:
        parts = [self.parameters(f"{name}.{part}_proj") for part in "qkv"]
        mixed = self.add(
            "MultiHeadAttention", *(self.dense(x, *part) for part in parts), num_heads=HEADS, domain=CONTRIB
        )
        return self.dense(mixed, *self.parameters(f"{name}.out_proj"))

    def feed_forward(self, x: str, name: str) -> str:
        hidden = self.add("FastGelu", self.dense(x, *self.parameters(f"{name}.fc1")), domain=CONTRIB)
        # A few tokens are huge here. On one scale with them, all the others would round to nothing.
        return self.dense(hidden, *self.parameters(f"{name}.fc2"), token_by_token=True)

    def layer(self, x: str, index: int) -> str:
        name = f"encoder.layers.{index}"
        x = self.add("Add", x, self.attention(self.normalised(x, f"{name}.layer_norm1"), f"{name}.self_attn"))
        return self.add("Add", x, self.feed_forward(self.normalised(x, f"{name}.layer_norm2"), f"{name}.mlp"))


def image_tower(weights: Mapping[str, Floats], bits: int) -> onnx.ModelProto:
    """From "patches" (1, 196, 768) to the pooled vector and the tokens of the tapped layers and the last one."""
    tower = _Tower(weights, bits)
    kernel, bias = tower.parameters("embeddings.patch_embedding")
    x = tower.exact("patches", kernel.reshape(WIDTH, -1), bias + weights["embeddings.position_embedding.weight"])
    tapped = []
    for index in range(LAYERS):
        x = tower.layer(x, index)
        if index + 1 in TAPPED_LAYERS:
            tapped.append(x)
    x = tower.normalised(x, "post_layernorm")
    source = helper.make_tensor_value_info("patches", TensorProto.FLOAT, [1, PATCHES, WIDTH])
    return tower.finish(source, [_pooled(tower, x), *tapped, x])


def _pooled(tower: _Tower, tokens: str) -> str:
    """Attention pooling. Its one query is a constant, so no token need be projected to a key or a value."""
    weights = tower.weights
    to_query, to_key, to_value = weights["head.attention.in_proj_weight"].reshape(3, HEADS, -1, WIDTH)
    query_bias, _, value_bias = weights["head.attention.in_proj_bias"].reshape(3, HEADS, -1)
    query = (to_query @ weights["head.probe"].ravel() + query_bias) / np.float32((WIDTH / HEADS) ** 0.5)
    logits = tower.add("MatMul", tokens, np.einsum("hd,hdw->wh", query, to_key))
    attention = tower.add("Softmax", tower.add("Transpose", logits, perm=[0, 2, 1]))
    mixed = tower.add("Reshape", tower.add("MatMul", attention, tokens), [HEADS, 1, WIDTH])
    values = tower.add("Add", tower.add("MatMul", mixed, to_value.transpose(0, 2, 1)), value_bias[:, None])
    x = tower.exact(tower.add("Reshape", values, [1, 1, WIDTH]), *tower.parameters("head.attention.out_proj"))
    return tower.add("Add", x, tower.feed_forward(tower.normalised(x, "head.layernorm"), "head.mlp"))


def text_tower(weights: Mapping[str, Floats]) -> onnx.ModelProto:
    """From "tokens" (1, 64) to a vector in the pooled vector's space. Always float: int8 ruins this tower."""
    tower = _Tower(weights, bits=32)
    x = tower.add("Gather", weights["embeddings.token_embedding.weight"], "tokens")
    x = tower.add("Add", x, weights["embeddings.position_embedding.weight"])
    for index in range(LAYERS):
        x = tower.layer(x, index)
    last = tower.add("Gather", tower.normalised(x, "final_layer_norm"), TOKENS - 1, axis=1)
    source = helper.make_tensor_value_info("tokens", TensorProto.INT64, [1, TOKENS])
    return tower.finish(source, [tower.exact(last, *tower.parameters("head"))])
