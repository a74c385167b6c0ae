"""How much work a search may still do."""

import time

from solver_core.runtime.job import Job


class Effort:
    """Counts work, not time, so that a busy machine gives the same answer until the deadline.

    A unit is about what it takes the engine to find the moves of one state.
    """

    def __init__(self, job: Job, timeout: float) -> None:
        self.job = job
        self.deadline = time.monotonic() + timeout
        self.spent = 0
        self._allowed = 0

    def allow(self, units: int) -> None:
        """Begin a stage that may do this much."""
        self._allowed = self.spent + units

    def spend(self, units: int) -> None:
        self.spent += units

    @property
    def out_of_time(self) -> bool:
        return time.monotonic() >= self.deadline

    @property
    def left(self) -> int:
        self.job.check()
        return 0 if self.out_of_time else max(self._allowed - self.spent, 0)
