"""The time and memory that checking one level and character may take."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from solver_core.runtime.job import Job


class OutOfTime(Exception):
    """The time limit has passed. The enclosing job goes on."""


class OutOfMemory(Exception):
    """Not a `TooLargeError`, which the engine would catch, changing the automatic budget."""


class ResourceLimit(Job):
    """A job that gives up when it has taken too long or too much memory."""

    def __init__(self, whole: Job, seconds: float) -> None:
        super().__init__()
        self._whole = whole
        self._deadline = time.monotonic() + seconds
        self._most_bytes: int | None = None

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def check(self) -> None:
        self._whole.check()
        if self.seconds_left <= 0:
            raise OutOfTime
        if self._most_bytes is not None and tracemalloc.get_traced_memory()[0] > self._most_bytes:
            raise OutOfMemory

    def silent(self) -> Job:
        return self

    @contextmanager
    def memory_limit(self, most_bytes: int) -> Iterator[Callable[[], int]]:
        """Also raise `OutOfMemory` once the arrays made within the block pass a size.

        Yields a function that returns their current size.
        """
        ours = not tracemalloc.is_tracing()
        if ours:
            tracemalloc.start()
        before = tracemalloc.get_traced_memory()[0]
        self._most_bytes = before + most_bytes
        try:
            yield lambda: tracemalloc.get_traced_memory()[0] - before
        finally:
            self._most_bytes = None
            if ours:
                tracemalloc.stop()
