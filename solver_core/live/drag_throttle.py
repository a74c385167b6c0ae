"""Keeps figures coming during a drag, whose edits follow each other faster than they are rated."""

import math
import time

from solver_core.live.level_results import LevelResults
from solver_core.model import LevelAnalysis

_PATIENCE_SECONDS = 0.15
"""The longest that an overtaken edit may hold up the newest one, once the drag pauses."""


class DragThrottle:
    """What a drag leaves behind: one overtaken edit at a time, which may finish its chances."""

    def __init__(self) -> None:
        self.sheet: LevelResults | None = None
        self.rated: LevelAnalysis | None = None
        """Of the last overtaken edit that got its chances."""
        self._level_id = ""

    def overtake(self, sheet: LevelResults, level_id: str, slip: float) -> None:
        self.settle(slip)
        if self.sheet is None:
            self.sheet, self._level_id = sheet, level_id
        self.sheet.wanted_until = time.monotonic() + _PATIENCE_SECONDS
        self.settle(slip)

    def settle(self, slip: float) -> None:
        """Let go of the sheet if it has its chances, or has had its time."""
        if self.sheet and self.sheet.has_chances(slip):
            self.rated = self.sheet.analysis(self._level_id)
            self._let_go()
        elif self.sheet and self.sheet.is_overdue:
            self.sheet.cancel()
            self._let_go()

    def clear(self) -> None:
        self._let_go()
        self.rated = None

    def _let_go(self) -> None:
        if self.sheet:
            self.sheet.wanted_until = math.inf
        self.sheet = None
