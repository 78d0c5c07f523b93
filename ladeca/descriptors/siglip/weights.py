"""Getting the published model: from a folder of the user's, the local cache or huggingface.co, in that order."""

import os
from pathlib import Path
from typing import Any

from ladeca.arrays import Floats
from ladeca.errors import ModelUnavailableError
from ladeca.progress import Progress, silent

REPOSITORY = "google/siglip-base-patch16-224"
REVISION = "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed"
WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"
SETTING = "LADECA_MODEL"
MEGABYTE = 1_000_000


def model_is_here() -> bool:
    """Whether the SigLIP model can be used without a download."""
    return all(_local(name) for name in (WEIGHTS, TOKENIZER))


def _local(name: str) -> Path | None:
    if setting := os.environ.get(SETTING):
        return Path(setting, name) if setting != "off" and Path(setting, name).is_file() else None
    from huggingface_hub import try_to_load_from_cache

    cached = try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
    return Path(cached) if isinstance(cached, str) else None


def fetch(progress: Progress = silent) -> dict[str, Path]:
    """The model's files by name, downloaded if need be."""
    return {name: _local(name) or _download(name, progress) for name in (TOKENIZER, WEIGHTS)}


def _download(name: str, progress: Progress) -> Path:
    if setting := os.environ.get(SETTING):
        cause = "switches it off" if setting == "off" else f"names the folder {setting}, which has no file {name}"
        raise ModelUnavailableError(f"The SigLIP model cannot be used: the setting {SETTING} {cause}.")
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    stopped: list[Exception] = []

    class Relay(tqdm):  # type: ignore[misc]
        def display(self, *_: Any, **__: Any) -> None:
            try:
                progress("Downloading the SigLIP model (MB)", self.n // MEGABYTE, (self.total or 0) // MEGABYTE)
            except Exception as stop:
                stopped.append(stop)
                self.disable = True
                raise

    try:
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION, token=False, tqdm_class=Relay))
    except Exception as error:  # the hub's client raises its own, its HTTP library's and the system's
        if stopped:
            raise stopped[0] from None
        raise ModelUnavailableError(
            "The SigLIP model (about 800 MB) could not be downloaded from huggingface.co. "
            f"Check the connection and the free disk space ({type(error).__name__})."
        ) from error


def tower_weights(tower: str) -> dict[str, Floats]:
    """The weights of "vision_model" or "text_model", without that prefix."""
    from safetensors import SafetensorError, safe_open

    path, prefix = fetch()[WEIGHTS], f"{tower}."
    try:
        with safe_open(path, "numpy") as file:
            names = file.keys()
            return {name.removeprefix(prefix): file.get_tensor(name) for name in names if name.startswith(prefix)}
    except SafetensorError as error:
        raise ModelUnavailableError(f"The model file {path} is damaged. Delete it, and it is fetched again.") from error
