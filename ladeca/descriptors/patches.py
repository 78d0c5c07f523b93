"""Five patches of a picture, each as a frozen DenseNet-201 sees it.

Source: "CNN-Based Classification of Persian Miniature Paintings from Five Renowned Schools".
Departures: margins are found by LadeCA, not cropped by hand; patches are enlarged from the stored thumbnail.
"""

import threading
from functools import cache
from typing import Any

import numpy as np
from PIL import Image

from ladeca.arrays import Floats, Pixels
from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.networks.published import Published
from ladeca.descriptors.picture import Picture
from ladeca.geometry import Box
from ladeca.progress import Progress, silent

MODEL = Published(
    "DenseNet", "timm/densenet201.tv_in1k", "8d2e0f14ef7363343a1a15d6535db01e161ab3a9", 80, subfolder="densenet201"
)
GRAPH_VERSION = 1
SIDE = 256
PATCHES = {
    "top left": Box(0, 0, 0.5, 0.5),
    "top right": Box(0.5, 0, 1, 0.5),
    "bottom left": Box(0, 0.5, 0.5, 1),
    "bottom right": Box(0.5, 0.5, 1, 1),
    "centre": Box(0.25, 0.25, 0.75, 0.75),
}

_loading = threading.Lock()


def cut(picture: Picture) -> list[Pixels]:
    """The patches, each squashed to shape (256, 256, 3)."""
    image = Image.fromarray(picture.rgb)
    parts = [image.crop(box.pixels(*image.size)) for box in PATCHES.values()]
    return [np.asarray(part.resize((SIDE, SIDE), Image.Resampling.BICUBIC)) for part in parts]


def load_network(progress: Progress = silent) -> None:
    """Get DenseNet ready. The first time, that downloads the model and converts it."""
    MODEL.fetch(progress)
    progress("Preparing the DenseNet model", 0, 0)
    _session()


def _session() -> Any:
    with _loading:
        return _new_session()


@cache
def _new_session() -> Any:
    from ladeca.descriptors.densenet import densenet
    from ladeca.descriptors.networks.running import cached_file, session_of

    name = f"densenet-{MODEL.revision[:8]}-{GRAPH_VERSION}.onnx"
    graph = cached_file(name, lambda path: path.write_bytes(densenet(MODEL.weights("features.")).SerializeToString()))
    return session_of(graph, threads=1)


def _compute(picture: Picture) -> Floats:
    channels = [_session().run(None, {"pixels": patch[np.newaxis]})[0].ravel() for patch in cut(picture)]
    # Most channels are near zero and a few are large. As square roots, both survive storage in one byte.
    roots: Floats = np.sqrt(channels)
    return roots


patch_channels = Descriptor(
    "densenet_patches", _compute, source="network", compact=True, lazy=True, prepare=load_network
)
"""Shape (5, 1920), flattened: for each patch, the square root of each channel's mean."""
