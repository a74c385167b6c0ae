"""How much work a search may still do."""

import time
from typing import NamedTuple

from solver_core.runtime.job import Job


class RepairLimits(NamedTuple):
    """A search normally ends by the work that it has done. The timeout is a backstop."""

    timeout: float = 60.0
    whole_level_states: int = 400_000
    """The whole level is searched if its cells times the character's phases are at most this."""
    # Units of work for each stage of the search in one window.
    to_guess: int = 500_000
    to_prove: int = 700_000
    to_block_trap: int = 3_000_000
    to_find_any: int = 6_000_000


DEFAULT_LIMITS = RepairLimits()


class WorkMeter:
    """Counts work, not time, so that a busy machine gives the same answer until the deadline.

    One unit is about the work of finding the moves of one state.
    """

    def __init__(self, job: Job, limits: RepairLimits) -> None:
        self.job, self.limits = job, limits
        self.deadline = time.monotonic() + limits.timeout
        self.spent = 0
        self._allowed = 0

    def allow(self, units: int) -> None:
        """Begin a stage that may spend this many units."""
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
