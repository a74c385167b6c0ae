"""Shares a long list of work, such as a pack's levels, among processes on every core.

Threads are not enough, as a small level spends most of its time in Python. This process works
through the list itself, and starts others only once it sees that they will repay their start.
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from typing import Generic, TypeVar

from solver_core.errors import LeapcountError
from solver_core.runtime.job import Cancelled, Job
from solver_core.runtime.parallel import core_count, limited_threads

T = TypeVar("T")

SECONDS_WORTH_SHARING = 2.0
"""The least work that must be left. A process takes up to half of that to start."""
_PROCESSES_TO_SHARE_IT = 8
"""The most that so little work is shared among."""
_BYTES_PER_PROCESS = 2 << 30
"""Twice what an analysis at the memory limits takes."""
_POLL_SECONDS = 0.02


def run_in_pool(tasks: Sequence[Callable[[Job], T]], labels: Sequence[str], job: Job) -> list[T]:
    """The tasks' results in order, or the error of the first that fails. Both must pickle."""
    pool = _Pool(tasks, labels, job)
    try:
        return pool.run()
    finally:
        pool.stop()


def most_processes() -> int:
    """One for each core, as far as the memory goes."""
    if sys.platform == "win32":
        return min(core_count(), 8)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return max(min(core_count(), memory // _BYTES_PER_PROCESS), 1)


class _Pool(Generic[T]):
    """Only the calling thread reports to `job`. Each other process is fed by a thread."""

    def __init__(
        self, tasks: Sequence[Callable[[Job], T]], labels: Sequence[str], job: Job
    ) -> None:
        self._tasks, self._labels, self._job = tasks, labels, job
        self._outcomes: list[Future[T]] = [Future() for _ in tasks]
        self._untaken = list(reversed(range(len(tasks))))
        self._handed_back: list[int] = []
        self._finished: list[int] = []
        self._feeders: list[threading.Thread] = []
        self._helping = job.silent()
        self._most_processes = most_processes()
        self._runs, self._seconds, self._longest = 0, 0.0, 0.0

    def run(self) -> list[T]:
        results = []
        for index, outcome in enumerate(self._outcomes):
            while not outcome.done():
                if (ours := _popped(self._handed_back, self._untaken)) is None:
                    self._report(index, 0)
                    wait([outcome], _POLL_SECONDS)
                else:
                    self._run_here(ours)
                    self._add_processes()
            results.append(outcome.result())
        return results

    def stop(self) -> None:
        self._helping.cancel()
        for feeder in self._feeders:
            feeder.join()

    @property
    def _threads_each(self) -> int:
        return max(core_count() // (len(self._feeders) + 1), 1)

    def _report(self, index: int, fraction: float | None, text: str = "") -> None:
        done = (len(self._finished) + (fraction or 0)) / len(self._tasks)
        self._job.report(done, text or self._labels[index])

    def _run_here(self, index: int) -> None:
        began, processor = time.monotonic(), time.process_time()
        self._report(index, 0)
        with limited_threads(self._threads_each):
            step = self._job.reporting_to(partial(self._report, index))
            self._settle(index, partial(self._tasks[index], step))
        # More processes save neither what threads already save, nor time lost to a busy machine.
        seconds = min(time.monotonic() - began, time.process_time() - processor)
        self._runs, self._seconds = self._runs + 1, self._seconds + seconds
        self._longest = max(self._longest, seconds)

    def _add_processes(self) -> None:
        # The longest task is left out, as it probably loaded or compiled the kernels.
        usual = (self._seconds - self._longest) / max(self._runs - 1, 1)
        left = len(self._untaken)
        worthwhile = int(usual * left / SECONDS_WORTH_SHARING) * _PROCESSES_TO_SHARE_IT
        wanted = min(worthwhile, left, self._most_processes)
        while len(self._feeders) + 1 < wanted:
            self._feeders.append(threading.Thread(target=self._feed, name="leapcount-pool"))
            self._feeders[-1].start()

    def _feed(self) -> None:
        from solver_core.runtime.processes import worker_process

        # If no process can be started, the others do its share.
        with suppress(OSError, Cancelled), worker_process() as run_there:
            while (index := _popped(self._untaken)) is not None:
                work = partial(_run_as_helper, self._tasks[index], self._threads_each)
                if not self._settle(index, partial(run_there, work, self._helping)):
                    self._handed_back.append(index)
                    while not wait([self._outcomes[index]], _POLL_SECONDS).done:
                        self._helping.check()

    def _settle(self, index: int, run: Callable[[], T]) -> bool:
        """Returns False if the task needs a kernel that only this process may compile."""
        try:
            self._outcomes[index].set_result(run())
        except NotCompiled:
            return False
        except Exception as error:
            self._untaken.clear()
            self._outcomes[index].set_exception(error)
        self._finished.append(index)
        return True


class NotCompiled(LeapcountError):
    """A kernel is not in the cache. Only the first process compiles, so none is compiled twice."""


def _run_as_helper(task: Callable[[Job], T], threads: int, job: Job) -> T:
    from solver_core.runtime.compiled import compiling_refused

    with limited_threads(threads), compiling_refused(NotCompiled):
        return task(job.silent())


def _popped(*stacks: list[int]) -> int | None:
    """From the first that is not empty. Threads may share them."""
    for stack in stacks:
        with suppress(IndexError):
            return stack.pop()
    return None
