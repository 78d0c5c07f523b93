"""A fitted method as bytes, and back. The bytes travel with words, so they may be a stranger's."""

import json
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError

from ladeca.classifiers.classes import MOST_CLASSES
from ladeca.classifiers.methods import method_named, name_of
from ladeca.classifiers.state import State
from ladeca.errors import LadecaError

if TYPE_CHECKING:
    from ladeca.classifiers.method import Method

HEADER = "header.json"
MOST_FEATURES = 100_000


class Unpacked(NamedTuple):
    name: str
    method: "Method"
    current: bool
    """False if it learned from descriptors of another version. Then the method is unfitted, but for its classes."""


def packed(name: str, method: "Method") -> bytes:
    header = {
        "name": name,
        "method": name_of(method),
        "parameters": method.get_params(),
        "classes": method.classes_.tolist(),
        "features": method.n_features_in_,
        "descriptors": [descriptor.key for descriptor in method.descriptors()],
    }
    arrays = {key: np.array(values, order="C") for key, values in method.state().items()}
    return safetensors.numpy.save(arrays | {HEADER: np.frombuffer(json.dumps(header).encode(), np.uint8)})


def unpacked(data: bytes) -> Unpacked:
    try:
        arrays = safetensors.numpy.load(data)
        header = json.loads(arrays.pop(HEADER).tobytes())
        _check(header)
        method = method_named(header["method"], **header["parameters"])
        method.classes_, method.n_features_in_ = np.array(header["classes"]), header["features"]
        if current := header["descriptors"] == [descriptor.key for descriptor in method.descriptors()]:
            method.restore(State(arrays))
    except (SafetensorError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise LadecaError(f"A classifier's data is damaged, or comes from a newer LadeCA ({error}).") from error
    return Unpacked(header["name"], method, current)


def _check(header: Any) -> None:
    classes, features = header["classes"], header["features"]
    if not all(isinstance(text, str) for text in (header["name"], header["method"], *classes)):
        raise ValueError("a name is no text")
    if classes != sorted(set(classes)) or not 2 <= len(classes) <= MOST_CLASSES:
        raise ValueError("its classes are impossible")
    if not isinstance(features, int) or not 0 < features <= MOST_FEATURES:
        raise ValueError("its number of features is impossible")
    if not all(isinstance(value, str | int | float | None) for value in header["parameters"].values()):
        raise ValueError("a setting is no plain value")
