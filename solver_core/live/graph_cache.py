"""Lets the live solver and every view share one graph for each level and character."""

import threading
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from solver_core.live.level_results import characters_key, content_key
from solver_core.model import Character, Level
from solver_core.runtime.memo import Memo

if TYPE_CHECKING:
    from solver_core.counting.kept_chances import KeptChances
    from solver_core.counting.solver import LevelSolver


class GraphCache:
    """Holds the open level's graphs, and any other level's only while a solver is using them.

    The open level's solvers also keep its chances from one edit to the next.
    """

    def __init__(self) -> None:
        self._memos: WeakValueDictionary[Hashable, Memo] = WeakValueDictionary()
        self._pinned: Memo | None = None
        self._kept: KeptChances | None = None
        self._lock = threading.Lock()

    def pin(self, key: Hashable) -> None:
        """Keep the graphs of the level with this `content_key`, in place of the last one's."""
        self._pinned = self._memo(key)

    def solver(self, level: Level, characters: Sequence[Character]) -> "LevelSolver":
        """For worker threads only: it imports numba."""
        from solver_core.counting.kept_chances import KeptChances
        from solver_core.counting.solver import LevelSolver

        memo = self._memo(content_key(level, characters_key(characters)))
        self._kept = self._kept or KeptChances()
        return LevelSolver(level, characters, memo, self._kept if memo is self._pinned else None)

    def _memo(self, key: Hashable) -> Memo:
        with self._lock:
            return self._memos.setdefault(key, Memo())
