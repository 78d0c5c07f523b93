"""Pictures described a second: all of `art.add` against the bare network in PyTorch float32, both on all cores.

Ours includes reading, hashing, decoding, cropping, thumbnails, every default descriptor and the store. The peer's
time includes none of that: it gets finished tensors, and its better way of using the cores counts.
"""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch.nn import functional

import harness
import ladeca
from ladeca.descriptors.learned import subject
from ladeca.descriptors.siglip.weights import tower_weights
from ladeca.parallel import cores

PEER_PICTURES, BATCH = 96, 16


def network():
    """SigLIP's image tower on PyTorch's own fused operators, from pixels to the pooled vector."""
    weights = {name: torch.from_numpy(values) for name, values in tower_weights("vision_model").items()}

    def parameters(name):
        return weights[f"{name}.weight"], weights[f"{name}.bias"]

    def norm(x, name):
        return functional.layer_norm(x, (768,), *parameters(name), eps=1e-6)

    def attend(name, *qkv):
        mixed = functional.scaled_dot_product_attention(*(x.unflatten(2, (12, 64)).transpose(1, 2) for x in qkv))
        return functional.linear(mixed.transpose(1, 2).flatten(2), *parameters(f"{name}.out_proj"))

    def mlp(x, name):
        hidden = functional.gelu(functional.linear(x, *parameters(f"{name}.fc1")), approximate="tanh")
        return functional.linear(hidden, *parameters(f"{name}.fc2"))

    @torch.inference_mode()
    def pooled(pixels):
        x = functional.conv2d(pixels, *parameters("embeddings.patch_embedding"), stride=16).flatten(2).transpose(1, 2)
        x = x + weights["embeddings.position_embedding.weight"]
        for layer in (f"encoder.layers.{index}" for index in range(12)):
            h, name = norm(x, f"{layer}.layer_norm1"), f"{layer}.self_attn"
            x = x + attend(name, *(functional.linear(h, *parameters(f"{name}.{part}_proj")) for part in "qkv"))
            x = x + mlp(norm(x, f"{layer}.layer_norm2"), f"{layer}.mlp")
        x, probe = norm(x, "post_layernorm"), weights["head.probe"].expand(len(pixels), 1, 768)
        projections = (weights[f"head.attention.in_proj_{part}"].chunk(3) for part in ("weight", "bias"))
        x = attend("head.attention", *map(functional.linear, (probe, x, x), *projections))
        return (x + mlp(norm(x, "head.layernorm"), "head.mlp"))[:, 0]

    return pooled


def peer(files):
    """Its best rate, and its pooled vectors."""
    pooled = network()
    squares = [Image.open(file).convert("RGB").resize((224, 224), Image.Resampling.BICUBIC) for file in files]
    pixels = torch.from_numpy(np.stack(squares)).permute(0, 3, 1, 2).contiguous() / 127.5 - 1

    def rate(threads, workers, size):
        torch.set_num_threads(threads)
        with ThreadPoolExecutor(workers) as pool:
            list(pool.map(pooled, pixels[: workers * size].split(size)))
            return len(pixels) / harness.seconds(lambda: list(pool.map(pooled, pixels.split(size))))

    rates = {
        "in batches": rate(cores(), 1, BATCH),
        "a picture a thread": rate(1, cores(), 1),
        "4 a thread": rate(1, cores(), 4),
    }
    for way, value in rates.items():
        harness.figure(f"PyTorch float32, the network alone, {way}", f"{value:.1f} a second")
    return max(rates.values()), pooled(pixels[:BATCH]).numpy()


def main():
    folder = harness.parser(__doc__).parse_args().data / "smk"
    files = sorted((folder / "images").iterdir())
    with tempfile.TemporaryDirectory() as scratch:
        with ladeca.open(Path(scratch, "first"), create=True) as art:
            art.add(files[:4])  # loads the model and the compiled kernels, as the peer's first batch does
        with ladeca.open(Path(scratch, "smk"), create=True) as art:
            taken = harness.seconds(lambda: art.add(folder, catalogue=folder / "data.csv"))
            ours, sample = len(art) / taken, art.select(files[:BATCH])
            uncropped = [image.crop is None for image in sample]
            vectors = art.snapshot().table[subject.key].take(sample.positions).values()
            size = sum(file.stat().st_size for file in art.path.rglob("*.*")) / len(art)
    theirs, exact = peer(files[:PEER_PICTURES])
    cosines = (vectors * exact).sum(axis=1) / np.linalg.norm(exact, axis=1)
    harness.figure("LadeCA, everything", f"{ours:.1f} a second")
    harness.figure("our stored pooled vector against PyTorch's: mean cosine", f"{cosines[uncropped].mean():.3f}")
    harness.figure("on disk, a picture", f"{size / 1000:.0f} kB")
    harness.figure("LadeCA over the peer's best", f"{ours / theirs:.2f} times", "at least 2", ours >= 2 * theirs)
    harness.finish()


if __name__ == "__main__":
    main()
