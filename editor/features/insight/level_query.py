"""A query about the level on the canvas, asked again whenever that or the chosen player changes."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QDockWidget, QWidget

from editor.canvas.overlays.subject import Subject
from editor.shell.workbench import Workbench
from editor.state.query import Query
from solver_core.runtime.job import Job

if TYPE_CHECKING:
    from solver_core.analysis.cache import AnalysisCache

T = TypeVar("T")
Finder = Callable[["AnalysisCache", Subject, Job], T]


class LevelQuery(Query[T]):
    """It never holds the answer for another level, not even as a stale one."""

    asked: Subject | None
    answered: Subject | None

    def __init__(self, workbench: Workbench, title: str, find: Finder[T] | None) -> None:
        super().__init__(workbench.jobs, title)
        self._workbench, self._find = workbench, find
        self._analysis = workbench.require(_SharedAnalysis)
        workbench.document.loaded.connect(self.clear)
        for signal in (
            workbench.document.changed,
            workbench.document.level_opened,
            workbench.view.skill_changed,
            workbench.view.character_changed,
            workbench.canvas.preview_changed,
            workbench.theme.changed,
        ):
            signal.connect(self._follow)
        self.changed.connect(workbench.actions.refresh_soon)
        self._follow()

    def use(self, find: Finder[T] | None) -> None:
        self._find = find
        self.clear()
        self._follow()

    def run_while_visible(self, panel: QWidget) -> None:
        """Be inactive while the panel's dock is closed or behind another tab."""

        def attach() -> None:
            dock = panel.parentWidget()
            assert isinstance(dock, QDockWidget)
            dock.visibilityChanged.connect(self.set_active)
            self.set_active(not dock.visibleRegion().isEmpty())

        self.set_active(False)
        QTimer.singleShot(0, self, attach)

    def _follow(self) -> None:
        subject, analysis = shown_subject(self._workbench), self._analysis
        if self.asked and self.asked.level.id != subject.level.id:
            with QSignalBlocker(self):  # The views hear of it once, with the new question.
                self.clear()
        if find := self._find:
            self.ask(subject, lambda job: find(analysis.of(subject), subject, job))


class _SharedAnalysis:
    """Gives every query the same findings for the level that was asked about last."""

    def __init__(self, workbench: Workbench) -> None:
        self._graphs = workbench.figures.solver.graphs
        self._latest: tuple[object, AnalysisCache] | None = None
        self._lock = threading.Lock()
        self._workbench = workbench
        workbench.document.changed.connect(self._drop_outdated)
        workbench.document.level_opened.connect(self._drop_outdated)

    def of(self, subject: Subject) -> "AnalysisCache":
        """For worker threads only: it imports numba."""
        from solver_core.analysis.cache import AnalysisCache

        key = subject.level, subject.characters
        with self._lock:
            latest = self._latest
            if latest is None or latest[0] != key:
                latest = self._latest = key, AnalysisCache(self._graphs.solver(*key))
            return latest[1]

    def _drop_outdated(self) -> None:
        """Its graphs would otherwise stay in memory while the new ones are built."""
        subject, latest = shown_subject(self._workbench), self._latest
        if latest and latest[0] != (subject.level, subject.characters):
            self._latest = None


def shown_subject(workbench: Workbench) -> Subject:
    """The level on the canvas, which may be a preview, for the chosen character and skill."""
    pack, view, canvas = workbench.document.pack, workbench.view, workbench.canvas
    return Subject.of(pack, canvas.level, view.character, view.skill, workbench.theme.colours)
