"""Describing pictures on a Dask cluster. Workers get paths or thumbnails, and only this program writes to the store."""

import logging
import os
import re
import socket
import time
import uuid
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import cache, partial
from importlib.metadata import version
from itertools import islice
from typing import Any

from distributed import Client, KilledWorker, Security
from distributed.client import ClosedClientError

from ladeca.collection.scans import file_stamp
from ladeca.collection.workers import HERE, R, T, Work, Workers, prepare
from ladeca.comparison.registry import descriptors
from ladeca.descriptors.descriptor import Descriptor
from ladeca.errors import ClusterError, ModelUnavailableError
from ladeca.parallel import one_thread
from ladeca.progress import Progress, silent
from ladeca.sources.files import PictureFile
from ladeca.wording import quoted

VERSION = version("ladeca")
BATCH = 16
"""Pictures in one task. That is about a second's work, beside which a task's own cost vanishes."""
AHEAD = 3
"""Tasks under way for each of the workers' threads."""
CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 10
NEXT_WORKER_SECONDS = 120
POLL_SECONDS = 1.0
_ADDRESS = re.compile(r"(tcp://|tls://)?[^/\s]+:[0-9]{1,5}")
_GO_ON = "What was done is kept: run the same command again to go on."

log = logging.getLogger(__name__)
logging.getLogger("distributed.batched").setLevel(logging.WARNING)  # it notes a closed connection with a traceback


@contextmanager
def connected(address: str, progress: Progress) -> Iterator["Cluster"]:
    """The cluster, once it is known to have workers that describe pictures as this computer does."""
    if not _ADDRESS.fullmatch(address):
        raise ClusterError(f"“{address}” is not a scheduler's address, such as tcp://10.0.0.5:8786.")
    if address.startswith("tls://") and not Security().get_connection_args("client")["ssl_context"]:
        raise ClusterError("A tls:// address needs certificates. Name them in Dask's settings: distributed.comm.tls.")
    progress("Looking for the cluster", 0, 0)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise ClusterError(f"Dask cannot use the address {address}: {error}") from error
    except OSError as error:
        raise ClusterError(
            f"No Dask scheduler answers at {address}. Check the address, and that `dask scheduler` is running there."
        ) from error
    try:
        cluster = Cluster(client, address)
        cluster.check(progress)
        yield cluster
    finally:
        client.close()


class Cluster(Workers):
    """Dask itself gives the tasks of a worker that dies to the others."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._threads, self._counted, self._forgotten = 0, 0.0, 0.0

    def check(self, progress: Progress) -> None:
        """Refuse now what would otherwise fail hours into the work."""
        with self._in_touch():
            self._count_threads(FIRST_WORKER_SECONDS, progress)
            # `version` is from the standard library, so it runs even where LadeCA is missing.
            try:
                theirs = self._client.run_on_scheduler(version, "ladeca")
            except ImportError:
                theirs = None
            _check_version(f"The scheduler at {self._address}", theirs, VERSION)
            for worker, theirs in self._client.run(version, "ladeca", on_error="return").items():
                if not isinstance(theirs, OSError):  # it has just gone, and Dask will notice
                    _check_version(f"The worker at {worker}", theirs, VERSION)
            keys = tuple(descriptor.key for descriptor in descriptors("pixels", "network"))
            for fault in self._client.run(_check_descriptors, keys, on_error="return").values():
                if fault and not isinstance(fault, OSError):
                    raise fault

    def can_read(self, files: Sequence[PictureFile]) -> bool:
        with self._in_touch():
            return all(
                theirs == file_stamp(path)
                for path in {os.fspath(file.path) for file in (*files[:1], *files[-1:])}
                for theirs in self._client.run(file_stamp, path, on_error="ignore").values()
            )

    def map(
        self, work: Work[T, R], items: Iterable[T], wanted: Sequence[Descriptor], progress: Progress
    ) -> Generator[R, None, None]:
        task = partial(_work_on, VERSION, tuple(descriptor.key for descriptor in wanted), work)
        waiting = iter(items)
        pending: deque[tuple[list[T], Any]] = deque()
        while True:
            with self._in_touch():
                room = AHEAD * self._count_threads(NEXT_WORKER_SECONDS, progress)
                self._forget_messages()
            while len(pending) < room and (batch := list(islice(waiting, BATCH))):
                with self._in_touch():
                    # Inside a partial, Dask neither hashes the batch nor searches it for other tasks.
                    pending.append((batch, self._client.submit(partial(task, batch), key=f"ladeca-{uuid.uuid4().hex}")))
            if not pending:
                return
            with self._in_touch():
                outcome = _outcome(pending[0][1])
            if outcome is None:
                continue
            batch, _ = pending.popleft()
            if isinstance(outcome, KilledWorker):
                log.warning("Workers keep dying on some pictures, perhaps short of memory. This computer does those.")
                outcome = HERE.map(work, batch, wanted, progress)
            elif isinstance(outcome, BaseException):
                raise outcome
            yield from outcome

    def _count_threads(self, patience: float, progress: Progress) -> int:
        """Workers come and go, and without any Dask would wait for ever."""
        start = time.monotonic()
        while not self._threads or time.monotonic() - self._counted > POLL_SECONDS:
            self._threads, self._counted = sum(self._client.nthreads().values()), time.monotonic()
            if not self._threads:
                if self._counted - start >= patience:
                    raise ClusterError(
                        f"The scheduler at {self._address} has no workers. "
                        f"Start some with `dask worker {self._address}`. {_GO_ON}"
                    )
                progress("Waiting for workers", 0, 0)
                time.sleep(POLL_SECONDS)
        return self._threads

    def _forget_messages(self) -> None:
        """Each of Dask's connections keeps its last 1,000 messages. With our thumbnails, that is 500 MB a worker."""
        if time.monotonic() - self._forgotten > POLL_SECONDS:
            self._client.run_on_scheduler(_forget_on_scheduler)
            if connection := self._client.scheduler_comm:  # None while it reconnects
                connection.recent_message_log.clear()
            self._forgotten = time.monotonic()

    @contextmanager
    def _in_touch(self) -> Iterator[None]:
        try:
            if self._client.status != "running":
                raise ConnectionError
            yield
        except (OSError, CancelledError, ClosedClientError) as error:
            raise ClusterError(f"The scheduler at {self._address} no longer answers. {_GO_ON}") from error


def _forget_on_scheduler(dask_scheduler: Any) -> None:
    for connection in dask_scheduler.stream_comms.values():
        connection.recent_message_log.clear()


def _outcome(future: Any) -> Any:
    """A task's results or its error; None if it is still under way. Only the connection's own errors are raised."""
    try:
        error = future.exception(timeout=POLL_SECONDS)
        return error or future.result(timeout=NEXT_WORKER_SECONDS)  # its worker may die before it is fetched
    except TimeoutError:
        return None


def _check_version(who: str, theirs: object, ours: str) -> None:
    if theirs != ours:
        has = f"LadeCA {theirs}" if isinstance(theirs, str) else "no LadeCA"
        raise ClusterError(f"{who} has {has}, and this computer has {ours}. Install the same there, and restart it.")


# What follows runs on the workers. Importing this module there has switched the libraries' telemetry off.


def _work_on(ours: str, keys: tuple[str, ...], work: Work[T, R], batch: Sequence[T]) -> list[R]:
    wanted = _ready(ours, keys)
    with one_thread:
        return [work(item, wanted) for item in batch]


@cache
def _ready(ours: str, keys: tuple[str, ...]) -> list[Descriptor]:
    """Checked once more, since a worker may have joined late."""
    _check_version(_this_worker(), VERSION, ours)
    _check_descriptors(keys)
    known = _known()
    wanted = [known[key] for key in keys]
    try:
        prepare(wanted, silent)
    except ModelUnavailableError as error:
        raise ModelUnavailableError(f"{_this_worker()} lacks a model. {error}") from None
    return wanted


def _check_descriptors(keys: Iterable[str]) -> None:
    known = _known()
    if missing := [key.partition(".")[0] for key in keys if key not in known]:
        raise ClusterError(
            f"{_this_worker()} lacks {quoted(missing)}, or has another version of it. Install the same functions "
            "there and restart it. For those of a script, start it with `--preload script.py`."
        )


def _known() -> dict[str, Descriptor]:
    return {descriptor.key: descriptor for descriptor in descriptors("pixels", "network")}


def _this_worker() -> str:
    return f"A worker on {socket.gethostname()}"
