"""Work on every core. Threads suffice: decoders, OpenCV, ONNX Runtime and our kernels release the GIL."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ContextDecorator, ExitStack
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from ladeca.arrays import Floats, Integers

T = TypeVar("T")
R = TypeVar("R")
Kernel = TypeVar("Kernel", bound=Callable[..., Any])
SHORTEST_RUN, LONGEST_RUN = 16384, 65536


def cores() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(work: Callable[[T], R], items: Iterable[T], ahead: int = 8) -> Generator[R, None, None]:
    """`map` on all cores. Each runs only so far `ahead` of the reader, so memory stays flat and stopping is quick."""
    pool = ThreadPoolExecutor(cores(), thread_name_prefix="ladeca")
    pending: deque[Future[R]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > ahead * cores():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def in_chunks(work: Callable[[Integers], Floats], items: Integers, size: int) -> Floats:
    """`work(items)`, done piece by piece on all cores. Its last axis must be that of the items."""
    with one_thread:
        if len(items) <= size:
            return work(items)
        return np.concatenate(list(in_order(work, np.array_split(items, -(-len(items) // size)))), axis=-1)


def in_runs(work: Callable[[slice], Floats], count: int) -> Floats:
    """The same for a scan of `count` pictures, in runs so long that starting one costs nothing."""
    pieces = cores() * -(-count // (LONGEST_RUN * cores())) if count > SHORTEST_RUN else 1
    runs = [slice(count * piece // pieces, count * (piece + 1) // pieces) for piece in range(pieces)]
    with one_thread:
        return work(runs[0]) if pieces == 1 else np.concatenate(list(in_order(work, runs)))


class _OneThread(ContextDecorator):
    """Holds BLAS to one thread for as long as any thread is inside.

    Its own threads fight with ours, gain nothing on small matrices, and make sums depend on the number of cores.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._inside = 0
        self._limit = ExitStack()

    @cached_property
    def _controller(self) -> Any:
        import scipy.linalg  # noqa: F401  it brings a BLAS of its own, which must be loaded to be found
        from threadpoolctl import ThreadpoolController

        return ThreadpoolController()

    def _limited(self) -> ExitStack:
        """threadpoolctl lets only the thread that set a limit lift it, but our threads enter and leave in any order."""
        controller, limit = self._controller, ExitStack()
        with ExitStack() as stack:  # a pool that Ctrl-C catches starting would keep the program from ending
            keeper = stack.enter_context(ThreadPoolExecutor(1, thread_name_prefix="ladeca-blas"))
            keeper.submit(lambda: limit.enter_context(controller.limit(limits=1, user_api="blas"))).result()
            stack.callback(lambda: keeper.submit(limit.close).result())
            return stack.pop_all()

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._limit = self._limited()
            self._inside += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                self._limit.close()


one_thread = _OneThread()


def kernel(function: Kernel) -> Kernel:
    """Compile a hot loop with Numba: cached on disk, free of the GIL, and free to reorder sums. NaN stays NaN."""
    import numba

    flags = {"reassoc", "contract", "nsz", "arcp"}
    return cast(Kernel, numba.njit(cache=True, nogil=True, fastmath=flags, error_model="numpy")(function))
