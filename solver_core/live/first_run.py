"""Figures for the open level while the kernels are compiled for the first time.

A small level is interpreted long before the compiler is done. That happens in a child process,
where it cannot hold up the window.
"""

import contextlib
import pickle
import subprocess
import threading
from collections.abc import Callable
from dataclasses import replace

from solver_core.live.level_results import LevelResults
from solver_core.model import Level, LevelAnalysis
from solver_core.runtime.kernels import start_module

_MAX_CELLS = 3000


def _is_worth_interpreting(level: Level) -> bool:
    """On a large level, or one with lifts, the compiler would be done first."""
    return level.width * level.height <= _MAX_CELLS and not level.lifts


class FirstRun:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._changed = threading.Condition()
        self._wanted: tuple[LevelResults, float] | None = None
        self._child: subprocess.Popen[bytes] | None = None
        self._is_over = False
        self._latest: tuple[LevelResults, LevelAnalysis] | None = None

    def follow(self, entry: LevelResults | None, slip: float) -> None:
        """Work on this level from now on."""
        fits = entry is not None and _is_worth_interpreting(entry.level)
        with self._changed:
            wanted = (entry, slip) if entry and fits and not self._is_over else None
            if wanted != self._wanted:
                self._wanted = wanted
                if self._child:
                    self._child.kill()
            self._changed.notify()

    def finish(self) -> None:
        """End `run`. What it has found can still be read."""
        self._is_over = True
        self.follow(None, 0)

    def analysis(self, entry: LevelResults, level_id: str) -> LevelAnalysis | None:
        analysed, analysis = self._latest or (None, None)
        if analysis is None or analysed is not entry:
            return None
        return analysis if analysis.level_id == level_id else replace(analysis, level_id=level_id)

    def run(self) -> None:
        """The work of one thread, until `finish`."""
        done = None
        while True:
            with self._changed:
                while not self._is_over and self._wanted in (None, done):
                    self._changed.wait()
                if self._wanted is None:
                    return
                done = self._wanted
            # The compiled solver gives the same figures later, and reports what goes wrong.
            with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
                self._interpret(*done)
            done = done if done is self._wanted else None

    def _interpret(self, entry: LevelResults, slip: float) -> None:
        settings = {"NUMBA_DISABLE_JIT": "1"}
        with start_module("solver_core.live.interpreter", settings=settings) as child:
            assert child.stdin and child.stdout
            with self._changed:
                self._child = child
                if self._wanted != (entry, slip):
                    child.kill()
            pickle.dump((entry.level, entry.characters, slip), child.stdin)
            child.stdin.flush()
            while True:
                self._latest = entry, pickle.load(child.stdout)
                self._on_change()
