"""Runs Z3 so that a cancel, a deadline or Ctrl-C always stops it."""

import math
import time
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import z3

from solver_core.job import Job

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
    """Checks one `Solver` or `Optimize` on a second thread, while the calling thread watches."""

    def __init__(self, solver: z3.Solver | z3.Optimize, job: Job) -> None:
        solver.set(ctrl_c=False)
        self._solver, self._job = solver, job
        self._thread = ThreadPoolExecutor(1, "z3")

    def satisfiable(self, *assumptions: Any, deadline: float = math.inf) -> bool:
        """Raises `Cancelled`, or `Undecided` once `time.monotonic` passes the deadline."""
        self._require_time(deadline)
        answer = self._thread.submit(self._solver.check, *assumptions)
        try:
            while not wait([answer], _POLL_SECONDS).done:
                self._require_time(deadline)
        finally:
            # An interrupt that comes before the check has begun is lost, so repeat it.
            while not answer.done():
                getattr(self._solver, "interrupt", self._solver.ctx.interrupt)()
                wait([answer], _POLL_SECONDS)
        if answer.result() == z3.unknown:
            raise Undecided(self._solver.reason_unknown())
        return bool(answer.result() == z3.sat)

    def _require_time(self, deadline: float) -> None:
        self._job.check()
        if time.monotonic() >= deadline:
            raise Undecided("timeout")
