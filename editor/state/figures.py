"""The live solver on the GUI thread, with the figures from before the latest edits."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from editor.state.document import Document
from editor.state.view_state import ViewState
from solver_core.live.scheduler import LiveProgress, LiveSolver
from solver_core.model import LevelAnalysis, Pack, Result, Status

T = TypeVar("T")
_MIN_DELAY_MS, _INTERVAL_MS = 8, 33
_SLOW_INTERVAL_MS = 120
"""Between updates that concern only other levels or progress, which are less urgent."""
_COUNTS = ("log_total", "total", "log_winning", "winning")


@dataclass(frozen=True, slots=True)
class Figure(Generic[T]):
    value: T
    moves: int
    """The budget that it was computed with."""
    stale: bool
    """It is from before the last edit, and must not look current."""


@dataclass(frozen=True, slots=True)
class _PastResult:
    result: Result
    moves: int

    @property
    def known(self) -> set[object]:
        """The figures that it has, to tell when a newer result replaces them all."""
        counts = (name for name in _COUNTS if getattr(self.result, name) is not None)
        return {*self.result.clear, *counts}


class LiveFigures(QObject):
    """Recounts after every change to the pack, the open level or the shown skill."""

    changed = Signal()
    """Figures arrived or went stale, or progress moved. At most every other frame."""
    _woken = Signal()

    def __init__(self, document: Document, view: ViewState) -> None:
        super().__init__(document)
        self._document = document
        self._view = view
        self._history: dict[tuple[str, str], list[_PastResult]] = {}
        """By level and character: results from before recent edits, the newest first."""
        self._counted: Pack | None = None
        self._baseline: LevelAnalysis | None = None
        self._baseline_pack: Pack | None = None
        self._has_news = False
        self._announced: LevelAnalysis | None = None
        self.overtaken: LevelAnalysis | None = None
        """The latest figures from earlier in a drag that outruns the solver. They are stale."""
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._since_announced = QElapsedTimer()
        self._since_announced.start()
        self._timer.timeout.connect(self._announce_now)
        self._woken.connect(self._solver_changed)
        self.solver = LiveSolver(self._wake, start=False)
        document.loaded.connect(self._forget)
        document.changed.connect(self._pack_changed)
        document.level_opened.connect(self._recount)
        view.skill_changed.connect(self._recount)
        self._recount()

    @property
    def idle(self) -> bool:
        """Whether the solver has nothing left to do, and `changed` has announced all of it."""
        return self.solver.wait(0) and not (self._has_news or self._timer.isActive())

    def analysis(self, level_id: str) -> LevelAnalysis | None:
        """What is known so far about the level as it is now. Never stale."""
        return self.solver.analysis(level_id)

    def rated(self, level_id: str) -> LevelAnalysis | None:
        """The `analysis`, once every card can show its difficulty or why it has none."""
        analysis, slip = self.analysis(level_id), self._view.slip
        results = analysis.results.values() if analysis else ()
        done = sum(slip in result.clear or result.status is not Status.OK for result in results)
        return analysis if done == len(self._document.pack.characters) else None

    @property
    def has_priority(self) -> bool:
        """Whether other work should wait, as the open level's cards are still being computed."""
        progress = self.progress()
        return not (self.rated(self._document.level.id) or progress.stopped or progress.error)

    @property
    def has_verdict(self) -> bool:
        """Whether the chosen character's verdict on the open level is in."""
        analysis = self.analysis(self._document.level.id)
        return analysis is not None and self._view.character.id in analysis.results

    def figure(
        self, level_id: str, character_id: str, pick: Callable[[Result], T | None]
    ) -> Figure[T] | None:
        """What `pick` takes from the current result, or else from the latest one that had it."""
        history = self._history.get((level_id, character_id), [])
        analysis = self.analysis(level_id)
        current = analysis.results.get(character_id) if analysis else None
        if analysis and current:
            history = _with_newest(history, _PastResult(current, analysis.moves))
        for each in history:
            if (value := pick(each.result)) is not None:
                return Figure(value, each.moves, stale=each.result is not current)
        return None

    def baseline(self) -> LevelAnalysis | None:
        """The open level's figures before the last undo step, as far as they were known then.

        If its `moves` is not the current budget, the change came with a new budget.
        """
        baseline = self._baseline
        return baseline if baseline and baseline.level_id == self._document.level.id else None

    def progress(self) -> LiveProgress:
        return self.solver.progress()

    def _pack_changed(self) -> None:
        previous = self._document.previous
        dragging = previous is not None and previous is self._baseline_pack
        if previous is not self._baseline_pack:
            self._baseline_pack = previous
            self._baseline = self.analysis(self._document.level.id) if previous else None
        self._recount(dragging=dragging)

    def _recount(self, *, dragging: bool = False) -> None:
        document, old = self._document, self._counted
        pack = self._counted = document.pack
        if old and old is not pack:
            unchanged = set(map(id, pack.all_levels)) if pack.characters == old.characters else ()
            for level in old.all_levels:
                if id(level) not in unchanged:
                    self._record(self.analysis(level.id))  # To show, dimmed, until it is recounted.
        self.solver.update(pack, document.level.id, self._view.slip, dragging=dragging)
        self._announce_soon(_INTERVAL_MS)

    def _wake(self) -> None:
        """Called on the solver's threads."""
        self._has_news = True
        self._woken.emit()

    def _solver_changed(self) -> None:
        is_known = self.analysis(self._document.level.id) is self._announced
        self._announce_soon(_SLOW_INTERVAL_MS if is_known else _INTERVAL_MS)

    def _announce_soon(self, interval: int) -> None:
        wait = max(interval - self._since_announced.elapsed(), _MIN_DELAY_MS)
        if not self._timer.isActive() or wait < self._timer.remainingTime():
            self._timer.start(wait)

    def _announce_now(self) -> None:
        self._has_news = False
        self._since_announced.restart()
        self._announced = self.analysis(self._document.level.id)
        known, self.overtaken = self.overtaken, self.solver.overtaken()
        if self.overtaken is not known:
            self._record(self.overtaken)
        self.changed.emit()

    def _record(self, analysis: LevelAnalysis | None) -> None:
        if analysis:
            for character_id, result in analysis.results.items():
                key, newest = (analysis.level_id, character_id), _PastResult(result, analysis.moves)
                self._history[key] = _with_newest(self._history.get(key, []), newest)

    def _forget(self) -> None:
        self._history.clear()
        self._counted = None


def _with_newest(history: list[_PastResult], newest: _PastResult) -> list[_PastResult]:
    """`newest` first, and then older results only for the figures that it still lacks."""
    more_to_come = newest.result.status in (Status.OK, Status.UNBEATABLE)
    return [newest, *(old for old in history if more_to_come and old.known - newest.known)][:4]
