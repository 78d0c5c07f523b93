"""Running graphs on ONNX Runtime. They are built once and kept in the user's cache folder."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import onnxruntime
from filelock import FileLock
from platformdirs import user_cache_path


def session_of(graph: Path | bytes, *, threads: int) -> Any:
    """A graph, ready to run. Threads may share it."""
    onnxruntime.disable_telemetry_events()  # a script may have imported it before our variable was set
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    slower = ["SkipLayerNormFusion"]  # the fused operator takes five times as long as its two parts
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"], disabled_optimizers=slower)


def cached_file(name: str, write: Callable[[Path], object]) -> Path:
    """The file of that name in the cache, which is written first if it is not there."""
    path = user_cache_path("ladeca", ensure_exists=True) / name
    with FileLock(f"{path}.lock"):
        if not path.exists():
            unfinished = path.with_suffix(".part")
            write(unfinished)
            with unfinished.open("r+b") as file:
                os.fsync(file.fileno())
            unfinished.replace(path)
    return path
