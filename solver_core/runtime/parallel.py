"""Runs tasks on every core. Kernels release the GIL, so threads are enough."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import Generic, NamedTuple, TypeVar

from solver_core.runtime.job import Job

T = TypeVar("T")

_SECONDS_BETWEEN_REPORTS = 0.02
_WORTH_A_THREAD = 0.01
"""In seconds. Starting threads, and sharing the GIL with them, costs a few milliseconds."""
_MOST_THREADS = 4
"""Each may take the whole memory budget of an analysis."""
_threads_allowed = ContextVar("threads_allowed", default=_MOST_THREADS)


class ParallelTask(NamedTuple, Generic[T]):
    run: Callable[[Job], T]
    seconds: float
    """A rough estimate."""
    text: str = ""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_limit() -> int:
    """How many threads one piece of work may use."""
    return min(core_count(), _threads_allowed.get())


@contextmanager
def limited_threads(most: int) -> Iterator[None]:
    """Keeps work off the cores that are meant for other work."""
    token = _threads_allowed.set(min(most, _threads_allowed.get()))
    try:
        yield
    finally:
        _threads_allowed.reset(token)


def run_all(tasks: Sequence[ParallelTask[T]], job: Job) -> list[T]:
    """The tasks' results, in order. Only the calling thread reports to `job`."""
    seconds = [task.seconds + 1e-6 for task in tasks]
    total, threads = sum(seconds), thread_limit()
    if threads == 1 or total - max(seconds, default=0) < _WORTH_A_THREAD:
        return _run_in_turn(tasks, [each / total for each in seconds], job)
    done, unfinished = [0.0] * len(tasks), dict(enumerate(tasks))

    def job_of(index: int) -> Job:
        return Job(lambda fraction, _: done.__setitem__(index, seconds[index] * (fraction or 0)))

    jobs = [job_of(index) for index in unfinished]
    job.check()
    with ThreadPoolExecutor(threads, "leapcount-task") as pool:
        try:
            longest_first = sorted(unfinished, key=seconds.__getitem__, reverse=True)
            futures = {
                index: pool.submit(copy_context().run, tasks[index].run, jobs[index])
                for index in longest_first
            }
            while unfinished:
                waited = (futures[index] for index in unfinished)
                wait(waited, _SECONDS_BETWEEN_REPORTS, FIRST_EXCEPTION)
                for index in [index for index in unfinished if futures[index].done()]:
                    futures[index].result()
                    done[index] = seconds[index]
                    del unfinished[index]
                text = next((task.text for task in unfinished.values()), "")
                job.report(min(sum(done) / total, 1), text)
        finally:
            for each in jobs:
                each.cancel()
    return [futures[index].result() for index in range(len(tasks))]


def _run_in_turn(tasks: Sequence[ParallelTask[T]], shares: list[float], job: Job) -> list[T]:
    results, done = [], 0.0
    for task, share in zip(tasks, shares, strict=True):
        results.append(task.run(job.part(done, min(done + share, 1), task.text)))
        done = min(done + share, 1)
    return results
