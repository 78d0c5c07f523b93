"""One long job at a time, in the background."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ladeca import LadecaError
from ladeca.progress import Progress
from ladeca_app.web.wording import explained


@dataclass(frozen=True)
class Report:
    """What a job has to tell."""

    sentences: Sequence[str]
    skipped: Sequence[tuple[str, str]] = ()
    failed: bool = False
    catalogue: str | None = None
    """The one that was read, whose columns she may want to correct."""


@dataclass(frozen=True)
class Status:
    """Where the job is. With no stage, nothing is running."""

    stage: str = ""
    done: int = 0
    total: int = 0
    report: Report | None = None


Step = Callable[[Progress], Report | None]


class _StoppedError(Exception):
    pass


class Activity:
    def __init__(self) -> None:
        self.status = Status()
        self._stop = threading.Event()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def start(self, stage: str, *steps: Step) -> None:
        """Run the steps in turn. The report of one can be read while the next is running, and outlasts a stop."""
        with self._lock:
            if self.status.stage:
                raise LadecaError("LadeCA is still busy with other pictures. Wait for it to finish, or stop it first.")
            self.status = Status(stage)
            self._stop.clear()
            self._thread = threading.Thread(target=self._run, args=[steps], name="ladeca-job", daemon=True)
            self._thread.start()

    def stop(self) -> None:
        """Ask the job to stop at its next step."""
        self._stop.set()

    def finish(self) -> None:
        """Stop the job, and wait until it has put its work away."""
        self.stop()
        if self._thread:
            self._thread.join()

    def dismiss(self) -> None:
        """Drop the last job's report."""
        self._update(report=None)

    def _run(self, steps: Sequence[Step]) -> None:
        try:
            for step in steps:
                if report := step(self._progress):
                    self._update(report=report)
        except _StoppedError:
            self._add_to_report("Stopped.", "What was finished is kept, and the next run goes on from there.")
        except Exception as error:
            self._add_to_report(explained(error), failed=True)
        self._update(stage="", done=0, total=0)

    def _add_to_report(self, *sentences: str, failed: bool = False) -> None:
        earlier = self.status.report or Report([])
        self._update(report=replace(earlier, sentences=[*earlier.sentences, *sentences], failed=failed))

    def _progress(self, stage: str, done: int, total: int) -> None:
        if self._stop.is_set():
            raise _StoppedError
        self._update(stage=stage, done=done, total=total)

    def _update(self, **changes: Any) -> None:
        with self._lock:
            self.status = replace(self.status, **changes)
