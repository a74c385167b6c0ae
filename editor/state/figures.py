"""The live solver as the window sees it: on the GUI thread, with a memory of what it showed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from editor.state.document import Document
from editor.state.view_state import ViewState
from solver_core.live import LiveProgress, LiveSolver
from solver_core.model import LevelAnalysis, Pack, Result, Status

T = TypeVar("T")
_SOONEST_MS, _BETWEEN_MS = 8, 33
_BETWEEN_OTHERS_MS = 120
"""For news of other levels and of progress, at which nobody is staring."""
_COUNTS = ("log_total", "total", "log_winning", "winning")


@dataclass(frozen=True, slots=True)
class Figure(Generic[T]):
    value: T
    moves: int
    """The budget that it was computed with."""
    stale: bool
    """It is from before the last edit, and must not look current."""


@dataclass(frozen=True, slots=True)
class _Seen:
    result: Result
    moves: int

    @property
    def stages(self) -> set[object]:
        """What is known in it, to tell when a newer result leaves nothing worth keeping."""
        known = (name for name in _COUNTS if getattr(self.result, name) is not None)
        return {*self.result.clear, *known}


class LiveFigures(QObject):
    """Recounts after every change to the pack, the open level or the shown skill."""

    changed = Signal()
    """Figures arrived or went stale, or progress moved. At most every other frame."""
    _woken = Signal()

    def __init__(self, document: Document, view: ViewState) -> None:
        super().__init__(document)
        self._document = document
        self._view = view
        self._seen: dict[tuple[str, str], list[_Seen]] = {}
        self._baseline: LevelAnalysis | None = None
        self._baseline_pack: Pack | None = None
        self._has_news = False
        self._told: LevelAnalysis | None = None
        self.overtaken: LevelAnalysis | None = None
        """The latest figures from earlier in a drag that outruns the solver. They are stale."""
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._since_announced = QElapsedTimer()
        self._since_announced.start()
        self._timer.timeout.connect(self._tell)
        self._woken.connect(self._hear_solver)
        self.solver = LiveSolver(self._wake, start=False)
        document.loaded.connect(self._seen.clear)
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

    def figure(
        self, level_id: str, character_id: str, pick: Callable[[Result], T | None]
    ) -> Figure[T] | None:
        """What `pick` takes from the current result, or else from the last one read that had it."""
        seen = self._seen.setdefault((level_id, character_id), [])
        analysis = self.analysis(level_id)
        current = analysis.results.get(character_id) if analysis else None
        if analysis and current and not (seen and seen[0].result is current):
            _note(seen, _Seen(current, analysis.moves))
        for each in seen:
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
        document = self._document
        self.solver.update(document.pack, document.level.id, self._view.slip, dragging=dragging)
        self._announce(_BETWEEN_MS)

    def _wake(self) -> None:
        """Called on the solver's threads."""
        self._has_news = True
        self._woken.emit()

    def _hear_solver(self) -> None:
        is_known = self.analysis(self._document.level.id) is self._told
        self._announce(_BETWEEN_OTHERS_MS if is_known else _BETWEEN_MS)

    def _announce(self, between: int) -> None:
        wait = max(between - self._since_announced.elapsed(), _SOONEST_MS)
        if not self._timer.isActive() or wait < self._timer.remainingTime():
            self._timer.start(wait)

    def _tell(self) -> None:
        self._has_news = False
        self._since_announced.restart()
        self._told = self.analysis(self._document.level.id)
        known, self.overtaken = self.overtaken, self.solver.overtaken()
        if self.overtaken and self.overtaken is not known:
            for character_id, result in self.overtaken.results.items():
                seen = self._seen.setdefault((self.overtaken.level_id, character_id), [])
                _note(seen, _Seen(result, self.overtaken.moves))
        self.changed.emit()


def _note(seen: list[_Seen], newest: _Seen) -> None:
    """Put `newest` first, and keep older results only for the figures that it still lacks."""
    more_to_come = newest.result.status in (Status.OK, Status.UNBEATABLE)
    seen[:] = [newest, *(old for old in seen if more_to_come and old.stages - newest.stages)][:4]
