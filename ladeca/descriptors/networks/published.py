"""Getting a published model: from a folder of the user's, the local cache or huggingface.co, in that order."""

import io
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ladeca.arrays import Floats
from ladeca.errors import ModelUnavailableError
from ladeca.progress import Progress, silent

WEIGHTS = "model.safetensors"
SETTING = "LADECA_MODEL"
MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Published:
    """A model's files at one commit of its repository."""

    title: str
    repository: str
    revision: str
    megabytes: int
    files: tuple[str, ...] = (WEIGHTS,)
    subfolder: str = ""
    """Where its files lie within the user's own folder of models."""

    def is_here(self) -> bool:
        """Whether it can be used without a download."""
        return all(self._local(name) for name in self.files)

    def fetch(self, progress: Progress = silent) -> dict[str, Path]:
        """Its files by name, downloaded if need be."""
        return {name: self._local(name) or self._download(name, progress) for name in self.files}

    def weights(self, prefix: str) -> dict[str, Floats]:
        """The weights whose names start so, without that prefix."""
        from safetensors import SafetensorError, safe_open

        path = self.fetch()[WEIGHTS]
        try:
            with safe_open(path, "numpy") as file:
                names = file.keys()
                return {name.removeprefix(prefix): file.get_tensor(name) for name in names if name.startswith(prefix)}
        except SafetensorError as error:
            raise ModelUnavailableError(
                f"The model file {path} is damaged. Delete it, and it is fetched again."
            ) from error

    def _local(self, name: str) -> Path | None:
        if setting := os.environ.get(SETTING):
            path = Path(setting, self.subfolder, name)
            return path if setting != "off" and path.is_file() else None
        from huggingface_hub import try_to_load_from_cache

        cached = try_to_load_from_cache(self.repository, name, revision=self.revision)
        return Path(cached) if isinstance(cached, str) else None

    def _download(self, name: str, progress: Progress) -> Path:
        if setting := os.environ.get(SETTING):
            lacking = f"names the folder {setting}, which has no file {Path(self.subfolder, name)}"
            cause = "switches it off" if setting == "off" else lacking
            raise ModelUnavailableError(f"The {self.title} model cannot be used: the setting {SETTING} {cause}.")
        from huggingface_hub import hf_hub_download
        from tqdm import tqdm

        stage = f"Downloading the {self.title} model (MB)"
        stopped: list[Exception] = []

        class Relay(tqdm):  # type: ignore[misc]
            def __init__(self, **options: Any) -> None:
                super().__init__(**options | {"file": io.StringIO()})

            def display(self, *_: Any, **__: Any) -> None:
                try:
                    progress(stage, self.n // MEGABYTE, (self.total or 0) // MEGABYTE)
                except Exception as stop:
                    stopped.append(stop)
                    self.disable = True
                    raise

        bar = None if progress is silent else Relay  # a wait of minutes is never silent: the hub then shows its own
        try:
            return Path(hf_hub_download(self.repository, name, revision=self.revision, token=False, tqdm_class=bar))
        except Exception as error:  # the hub's client raises its own, its HTTP library's and the system's
            if stopped:
                raise stopped[0] from None
            raise ModelUnavailableError(
                f"The {self.title} model (about {self.megabytes} MB) could not be downloaded from huggingface.co. "
                f"Check the connection and the free disk space ({type(error).__name__})."
            ) from error
