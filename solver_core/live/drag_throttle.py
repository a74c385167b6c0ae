"""Keeps figures arriving during a drag that outruns the solver."""

import math
import time

from solver_core.live.level_results import LevelResults
from solver_core.model import LevelAnalysis


class DragThrottle:
    """Lets one edit at a time finish its clear chances after newer edits have overtaken it.

    Otherwise each edit would cancel the one before, and no figure would arrive until the drag ends.
    """

    def __init__(self, grace_seconds: float) -> None:
        self._grace_seconds = grace_seconds
        self.entry: LevelResults | None = None
        self.rated: LevelAnalysis | None = None
        """The figures of the last overtaken edit that finished."""
        self._level_id = ""

    def overtake(self, entry: LevelResults, level_id: str, slip: float) -> None:
        self.check(slip)
        if self.entry is None:
            self.entry, self._level_id = entry, level_id
        self.entry.deadline = time.monotonic() + self._grace_seconds
        self.check(slip)

    def check(self, slip: float) -> None:
        """Release the entry if it has its clear chances, or has passed its deadline."""
        if self.entry and self.entry.has_chances(slip):
            self.rated = self.entry.analysis(self._level_id)
            self._release()
        elif self.entry and self.entry.is_overdue:
            self.entry.cancel()
            self._release()

    def clear(self) -> None:
        self._release()
        self.rated = None

    def _release(self) -> None:
        if self.entry:
            self.entry.deadline = math.inf
        self.entry = None
