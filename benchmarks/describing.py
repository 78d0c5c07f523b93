"""Pictures described a second: all of `art.add` against the bare network in PyTorch float32, both on all cores.

Ours includes reading, hashing, decoding, cropping, thumbnails, every default descriptor and the store. The peer's
time includes none of that: it gets finished tensors, and its best kernels and way of using the cores count.
Then the same for originals of 24 million pixels, which lie in the system's cache.
"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image

import harness
import ladeca
import large_files
import torch_tower
from ladeca.descriptors.learned import subject
from ladeca.parallel import cores

PEER_PICTURES, LARGE_PICTURES = 48, 8
TARGET = 2.5
# Threads for each batch, batches at once, and pictures in a batch.
WAYS = {"16 on all cores": (cores(), 1, 16), "1 on each core": (1, cores(), 1), "4 on each core": (1, cores(), 4)}


class Speed(NamedTuple):
    rate: float
    processor_seconds: float
    """For one picture. Other programs disturb this less than they do the rate."""

    def __str__(self):
        return f"{self.rate:.1f} a second, {1000 * self.processor_seconds:.0f} ms of processor each"


def speed(job, pictures):
    start = time.process_time()
    return Speed(pictures / harness.seconds(job), (time.process_time() - start) / pictures)


def peer(files):
    """The best speed of each kind of kernel, and the pooled vectors."""
    squares = [Image.open(file).convert("RGB").resize((224, 224), Image.Resampling.BICUBIC) for file in files]
    pixels = torch.from_numpy(np.stack(squares)).permute(0, 3, 1, 2).contiguous() / 127.5 - 1
    vectors = []

    def run(kernels, way):
        threads, workers, size = WAYS[way]
        torch.set_num_threads(threads)
        pooled = torch_tower.network(torch_tower.LAYERS[kernels], size)
        with ThreadPoolExecutor(workers) as pool:
            list(pool.map(pooled, pixels[: workers * size].split(size)))
            found = speed(lambda: vectors.append(torch.cat(list(pool.map(pooled, pixels.split(size))))), len(pixels))
        harness.figure(f"PyTorch float32 {kernels}, the network alone, {way}", str(found))
        return found

    best = {kernels: max(run(kernels, way) for way in WAYS) for kernels in torch_tower.LAYERS}
    assert all(torch.allclose(found, vectors[0], atol=1e-2) for found in vectors)
    return best, vectors[0].numpy()


def large_originals(files):
    images = list(large_files.mosaics(files, LARGE_PICTURES))
    for kind in large_files.WRITERS:
        with tempfile.TemporaryDirectory() as scratch, ladeca.open(Path(scratch, "large"), create=True) as art:
            paths = large_files.written(kind, images, Path(scratch))
            megabytes = np.mean([path.stat().st_size for path in paths]) / 1e6
            found = speed(lambda art=art, paths=paths: art.add(paths), len(paths))
            assert len(art) == len(paths)
        harness.figure(f"LadeCA, everything, 24 million pixels: {kind}, {megabytes:.0f} MB", str(found))


def main():
    folder = harness.parser(__doc__).parse_args().data / "smk"
    files = sorted((folder / "images").iterdir())
    with tempfile.TemporaryDirectory() as scratch:
        with ladeca.open(Path(scratch, "first"), create=True) as art:
            art.add(files[:4])  # loads the model and the compiled kernels, as the peer's first batch does
        with ladeca.open(Path(scratch, "smk"), create=True) as art:
            ours = speed(lambda: art.add(folder, catalogue=folder / "data.csv"), len(files))
            sample = art.select(files[:PEER_PICTURES])
            uncropped = [image.crop is None for image in sample]
            vectors = art.snapshot().table[subject.key].take(sample.positions).values()
            size = sum(file.stat().st_size for file in art.path.rglob("*.*")) / len(art)
    theirs, exact = peer(files[:PEER_PICTURES])
    cosines = (vectors * exact).sum(axis=1) / np.linalg.norm(exact, axis=1)
    harness.figure("LadeCA, everything", str(ours))
    harness.figure("our stored pooled vector against PyTorch's: mean cosine", f"{cosines[uncropped].mean():.3f}")
    harness.figure("on disk, a picture", f"{size / 1000:.0f} kB")
    harness.figure("LadeCA over PyTorch as it comes", f"{ours.rate / theirs['as it comes'].rate:.2f} times")
    lead = ours.rate / max(theirs.values()).rate
    harness.figure("LadeCA over PyTorch at its best", f"{lead:.2f} times", f"at least {TARGET}", lead >= TARGET)
    large_originals(files)
    harness.finish()


if __name__ == "__main__":
    main()
