"""Runs Z3 so that a cancel, a deadline or Ctrl-C always stops it."""

import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

import z3

from solver_core.runtime.job import Job

T = TypeVar("T")
_POLL_SECONDS = 0.02


class Undecided(Exception):
    """Z3 stopped without an answer. The message is its reason."""


def new_context() -> z3.Context:
    """A context for one job. They are not thread-safe, so pass only plain data out of the job."""
    context = z3.Context()
    # Python may collect a term on one thread while Z3 works on another.
    z3.Z3_enable_concurrent_dec_ref(context.ref())
    return context


class Checker:
    """Runs the checks of one `Solver` or `Optimize` on a second thread, and watches over them."""

    def __init__(self, solver: z3.Solver | z3.Optimize, job: Job) -> None:
        solver.set(ctrl_c=False)
        self._solver, self._job = solver, job
        self._stopping = False

    def satisfiable(self, deadline: float = math.inf) -> bool:
        """One watched check."""
        return self.watch(self.check, deadline)

    def watch(self, work: Callable[[], T], deadline: float = math.inf) -> T:
        """Run work that calls `check` any number of times.

        Raises `Cancelled`, or `Undecided` once `time.monotonic` passes the deadline.
        """
        self._require_time(deadline)
        self._stopping = False
        with ThreadPoolExecutor(1, "z3") as thread:
            outcome = thread.submit(work)
            try:
                while not wait([outcome], _POLL_SECONDS).done:
                    self._require_time(deadline)
            finally:
                self._stopping = True
                # An interrupt that comes before a check has begun is lost, so repeat it.
                while not outcome.done():
                    getattr(self._solver, "interrupt", self._solver.ctx.interrupt)()
                    wait([outcome], _POLL_SECONDS)
        return outcome.result()

    def check(self) -> bool:
        """Whether there is a model. Call it only from work that is being watched."""
        answer = z3.unknown if self._stopping else self._solver.check()
        if answer == z3.unknown:
            raise Undecided(self._solver.reason_unknown())
        return bool(answer == z3.sat)

    def _require_time(self, deadline: float) -> None:
        self._job.check()
        if time.monotonic() >= deadline:
            raise Undecided("timeout")
