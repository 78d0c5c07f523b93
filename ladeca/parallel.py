"""Work on every core. Threads suffice: decoders, OpenCV, ONNX Runtime and our kernels release the GIL."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar, cast

T = TypeVar("T")
R = TypeVar("R")
Kernel = TypeVar("Kernel", bound=Callable[..., Any])


def cores() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(work: Callable[[T], R], items: Iterable[T]) -> Generator[R, None, None]:
    """`map` on all cores. It runs only a little ahead of its reader, so memory stays flat and stopping is quick."""
    pool = ThreadPoolExecutor(cores(), thread_name_prefix="ladeca")
    pending: deque[Future[R]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > 8 * cores():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def kernel(function: Kernel) -> Kernel:
    """Compile a hot loop with Numba: cached on disk, free of the GIL, and free to reorder sums. NaN stays NaN."""
    import numba

    flags = {"reassoc", "contract", "nsz", "arcp"}
    return cast(Kernel, numba.njit(cache=True, nogil=True, fastmath=flags, error_model="numpy")(function))
