"""A cache that threads can share."""

import threading
from collections.abc import Hashable
from operator import itemgetter
from typing import Generic, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class Recent(Generic[T]):
    """The values that were used most lately, as far as their sizes fit its capacity. The latest always does."""

    def __init__(self, capacity: int) -> None:
        self._kept: LRUCache[Hashable, tuple[T, float]] = LRUCache(capacity, itemgetter(1))
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            return self._kept[key][0] if key in self._kept else None

    def put(self, key: Hashable, value: T, size: int = 1) -> None:
        with self._lock:
            self._kept[key] = value, min(size, self._kept.maxsize)
