"""The live solver as the window sees it: on the GUI thread, with a memory of what it showed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

from editor.document import Document
from editor.view_state import ViewState
from solver_core.live import LiveProgress, LiveSolver
from solver_core.model import LevelAnalysis, Pack, Result, Status

T = TypeVar("T")
_SOONEST_MS, _BETWEEN_MS = 8, 33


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
        known = (name for name in ("log_total", "total") if getattr(self.result, name) is not None)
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
        self._timer = QTimer(self, singleShot=True)
        self._since_announced = QElapsedTimer()
        self._since_announced.start()
        self._timer.timeout.connect(self._tell)
        self._woken.connect(self._announce)
        self.solver = LiveSolver(self._woken.emit, start=False)
        """Background jobs call its `wait_ready(job)` before they use the engine."""
        document.loaded.connect(self._seen.clear)
        document.changed.connect(self._pack_changed)
        document.level_opened.connect(self._recount)
        view.skill_changed.connect(self._recount)
        self._recount()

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
            newest = _Seen(current, analysis.moves)
            more_to_come = current.status in (Status.OK, Status.UNBEATABLE)
            seen[:] = [
                newest,
                *(old for old in seen if more_to_come and old.stages - newest.stages),
            ]
            del seen[4:]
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
        if previous is not self._baseline_pack:
            self._baseline_pack = previous
            self._baseline = self.analysis(self._document.level.id) if previous else None
        self._recount()

    def _recount(self) -> None:
        document = self._document
        self.solver.update(document.pack, focus=document.level.id, slip=self._view.slip)
        self._announce()

    def _announce(self) -> None:
        if not self._timer.isActive():
            self._timer.start(max(_BETWEEN_MS - self._since_announced.elapsed(), _SOONEST_MS))

    def _tell(self) -> None:
        self._since_announced.restart()
        self.changed.emit()
