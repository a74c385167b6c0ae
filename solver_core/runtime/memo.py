"""Values that are computed once, however many threads ask for them."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from solver_core.runtime.job import Job

T = TypeVar("T")

MAX_BYTES = 400 << 20
_CANCEL_CHECK_SECONDS = 0.02


class Memo:
    """Keeps `max_bytes` of the values that have `nbytes`, or the first if that alone is larger.

    The rest of those are computed again each time. Other values count as small, and are all kept.
    """

    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self._max_bytes, self._bytes = max_bytes, 0
        self._values: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def get(self, key: Hashable, job: Job, compute: Callable[[], T]) -> T:
        """A thread that finds another at work waits for it, and takes over if that is cancelled."""
        lock = self._locks.setdefault(key, threading.Lock())
        while not lock.acquire(timeout=_CANCEL_CHECK_SECONDS):
            job.check()
        try:
            value: T = self._values[key] if key in self._values else self._keep(key, compute())
            return value
        finally:
            lock.release()

    def _keep(self, key: Hashable, value: T) -> T:
        size = getattr(value, "nbytes", 0)
        if not (size and self._bytes) or self._bytes + size <= self._max_bytes:
            self._values[key] = value
            self._bytes += size
        return value
