"""Running the two towers. Their graphs are built once and kept in the user's cache folder."""

import logging
import threading
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ladeca.arrays import Floats, Pixels
from ladeca.descriptors.networks.running import cached_file, session_of
from ladeca.descriptors.picture import SIDE
from ladeca.descriptors.siglip import graphs, weights
from ladeca.parallel import cores

GRAPH_VERSION = 1
END_OF_TEXT = 1
# Bits, and the agreement with float32 that they must reach. Sound 8-bit sums reach 0.994. On x86 without VNNI they
# saturate and reach 0.988, as 7 bits do, which cannot saturate and are as fast.
PRECISIONS = {8: 0.991, 7: 0.98}

log = logging.getLogger(__name__)
_loading = threading.Lock()


def encode_picture(square: Pixels) -> Floats:
    """Shape (8, 768): the pooled vector; mean and log spread of the tokens at layers 3, 6 and 9; the last mean."""
    return _encode(image_session(), square)


def _encode(session: Any, square: Pixels) -> Floats:
    across = SIDE // graphs.PATCH
    patches = square.reshape(across, graphs.PATCH, across, graphs.PATCH, 3).transpose(0, 2, 4, 1, 3)
    signal = patches.reshape(1, graphs.PATCHES, -1).astype(np.float32) / np.float32(127.5) - 1
    pooled, *tapped, last = session.run(None, {"patches": signal})
    # Spreads span orders of magnitude, so only their logarithms survive storage in one byte.
    moments = [moment for (tokens,) in tapped for moment in (tokens.mean(axis=0), np.log(tokens.std(axis=0) + 1e-4))]
    return np.stack([pooled.ravel(), *moments, last[0].mean(axis=0)])


@lru_cache(maxsize=256)
def encode_phrase(phrase: str) -> Floats:
    """A unit vector (768,) in the space of the pictures' pooled vectors."""
    with _loading:
        tokenizer, session = _text_session()
    tokens = np.full((1, graphs.TOKENS), END_OF_TEXT, np.int64)
    ids = tokenizer.encode(phrase).ids[: graphs.TOKENS - 1]
    tokens[0, : len(ids)] = ids
    vector: Floats = session.run(None, {"tokens": tokens})[0].ravel()
    return vector / np.linalg.norm(vector)


def image_session() -> Any:
    """The fastest image tower that agrees with float32 on this processor. Threads may share it."""
    with _loading:
        return _checked_image_session()


@cache
def _checked_image_session() -> Any:
    reference = _reference()
    for bits, least in PRECISIONS.items():
        session = _image_session(bits)
        if agreement(_encode(session, _test_card()), reference) >= least:
            return session
        log.info("%d-bit arithmetic is not accurate on this processor, so a safer kind is used.", bits)
    return _image_session(32)


def agreement(blocks: Floats, reference: Floats) -> float:
    """The lowest correlation between a block and its float32 reference."""
    return float(np.min([np.corrcoef(block, exact)[0, 1] for block, exact in zip(blocks, reference, strict=True)]))


def _test_card() -> Pixels:
    """Ramps, rings and a chequer: enough variety to drive every layer hard."""
    y, x = np.mgrid[:SIDE, :SIDE]
    rings = 127 + 127 * np.sin(np.hypot(x - 80, y - 140) / 6)
    return np.dstack([x, rings, np.where((x // 28 + y // 28) % 2, y, 30)]).astype(np.uint8)


def _reference() -> Floats:
    """The test card in float32. It is worked out once, and holds for any processor."""
    blocks: Floats = np.load(_cached("reference.npy", _write_reference))
    return blocks


def _write_reference(path: Path) -> None:
    graph = graphs.image_tower(weights.tower_weights("vision_model"), 32).SerializeToString()
    with path.open("wb") as file:
        np.save(file, _encode(session_of(graph, threads=1), _test_card()))


def _image_session(bits: int) -> Any:
    def write(path: Path) -> None:
        path.write_bytes(graphs.image_tower(weights.tower_weights("vision_model"), bits).SerializeToString())

    # One picture a thread is faster than one picture on all threads.
    return session_of(_cached(f"image-{bits}.onnx", write), threads=1)


@cache
def _text_session() -> tuple[Any, Any]:
    from tokenizers import Tokenizer

    def write(path: Path) -> None:
        path.write_bytes(graphs.text_tower(weights.tower_weights("text_model")).SerializeToString())

    tokenizer = Tokenizer.from_file(str(weights.fetch()[weights.TOKENIZER])).compile()
    return tokenizer, session_of(_cached("text.onnx", write), threads=cores())


def _cached(name: str, write: Callable[[Path], None]) -> Path:
    return cached_file(f"siglip-{weights.REVISION[:8]}-{GRAPH_VERSION}-{name}", write)
