"""Keeps a finding up to date with the edits, behind the live figures and off the GUI thread."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QDockWidget, QWidget

from editor.canvas.overlays.subject import Subject
from editor.shell.workbench import Workbench
from solver_core.errors import LeapcountError
from solver_core.model import LevelAnalysis, Status
from solver_core.runtime.job import Job

if TYPE_CHECKING:
    from solver_core.analysis.cache import AnalysisCache

T = TypeVar("T")
Finder = Callable[["AnalysisCache", Subject, Job], T]

_PAUSE_MS = 40
"""Edits that come faster than this are one stroke, during which nothing starts."""


class Dossiers:
    """Hands every view the same dossier of the level that was asked about last."""

    def __init__(self) -> None:
        self._latest: AnalysisCache | None = None
        self._lock = threading.Lock()

    def about(self, subject: Subject) -> "AnalysisCache":
        """For workers only: it imports the engine."""
        from solver_core.analysis.cache import AnalysisCache

        with self._lock:
            latest, wanted = self._latest, (subject.level, subject.characters)
            if latest is None or (latest.level, latest.characters) != wanted:
                latest = self._latest = AnalysisCache(*wanted)
            return latest


class Follower(QObject, Generic[T]):
    """What a finder says about the shown level. It works only while it has one and is `active`."""

    changed = Signal()

    def __init__(
        self, workbench: Workbench, dossiers: Dossiers, title: str, find: Finder[T] | None
    ) -> None:
        super().__init__(workbench)
        self._workbench, self._dossiers, self._title, self._find = workbench, dossiers, title, find
        self._active = True
        self._asked: Subject | None = None
        self._stopped = self._solver_was_stopped = False
        self.value: T | None = None
        self.subject: Subject | None = None
        """What `value` or `refusal` is about."""
        self.refusal = ""
        """Why there is no value, such as a level with no goal."""
        self.stale = False

        self._pause = workbench.jobs.timer(_PAUSE_MS, self._start)
        for signal in (
            workbench.document.changed,
            workbench.document.level_opened,
            workbench.view.skill_changed,
            workbench.view.character_changed,
            workbench.canvas.preview_changed,
            workbench.theme.changed,
        ):
            signal.connect(self._follow)
        workbench.document.loaded.connect(self._begin_again)
        workbench.figures.changed.connect(self._follow_solver)
        workbench.closing.connect(self._pause.stop)
        self._follow()

    @property
    def note(self) -> str:
        """Why the value is out of date, or nothing if it is not."""
        return "" if not self.stale else "stopped" if self._stopped else "updating…"

    def use(self, find: Finder[T] | None) -> None:
        self._find = find
        self._begin_again()

    def set_active(self, active: bool) -> None:
        if active != self._active:
            self._active = active
            if self.stale:
                self._ask()

    def work_while_seen(self, panel: QWidget) -> None:
        """Rest while the panel's dock is closed or behind another tab."""

        def attach() -> None:
            dock = panel.parentWidget()
            assert isinstance(dock, QDockWidget)
            dock.visibilityChanged.connect(self.set_active)
            self.set_active(not dock.visibleRegion().isEmpty())

        self.set_active(False)
        QTimer.singleShot(0, self, attach)

    @property
    def active(self) -> bool:
        return self._active

    def _begin_again(self) -> None:
        self._asked = self.subject = None
        self._follow()

    def _follow(self) -> None:
        subject = shown_subject(self._workbench)
        if subject == self._asked and not self._stopped:
            return
        before, self._asked = self._asked, subject
        waiting = self.stale and not (self._stopped or self._workbench.jobs.is_running(self._title))
        if waiting and before and before.level.id == subject.level.id:
            self._start_soon()  # The views know that it is stale: a stroke need not redraw them.
            return
        if self.subject is None or self.subject.level.id != subject.level.id:
            self.value, self.subject, self.refusal = None, None, ""
        self._ask()

    def _follow_solver(self) -> None:
        """The designer's Cancel and Resume for the counts go for this too."""
        stopped = self._workbench.figures.progress().stopped
        was_stopped, self._solver_was_stopped = self._solver_was_stopped, stopped
        if self.stale and stopped and not was_stopped:
            self._pause.stop()
            self._workbench.jobs.cancel(self._title)
            self._note_stop()
        elif self.stale and was_stopped and not stopped:
            self._ask()

    def _ask(self) -> None:
        self._workbench.jobs.cancel(self._title)
        self.stale, self._stopped = self._find is not None, False
        self._start_soon()
        self.changed.emit()

    def _start_soon(self) -> None:
        self._pause.stop()
        if self.stale and self._active:
            self._pause.start()

    def _start(self) -> None:
        subject, find, solver = self._asked, self._find, self._workbench.figures.solver
        assert subject is not None and find is not None
        dossiers, previewed = self._dossiers, self._workbench.canvas.preview is not None

        def is_due() -> bool:
            analysis = solver.analysis(subject.level.id)
            return previewed or is_rated(analysis, len(subject.characters), subject.skill.slip)

        def work(job: Job) -> T:
            while not is_due() and not solver.wait(0.01):  # The cards' figures go first.
                job.check()
            return find(dossiers.about(subject), subject, job)

        self._workbench.jobs.start(
            self._title,
            work,
            partial(self._show, subject),
            # The status bar has better words for the wait while the solver is being prepared.
            title=self._title if solver.progress().ready else "",
            on_error=partial(self._fail, subject),
            on_cancel=self._note_stop,
        )

    def _show(self, subject: Subject, value: T | None, refusal: str = "") -> None:
        self.value, self.subject, self.refusal, self.stale = value, subject, refusal, False
        self.changed.emit()
        self._workbench.actions.refresh()

    def _fail(self, subject: Subject, error: Exception) -> None:
        if not isinstance(error, LeapcountError):
            self._workbench.notices.report(error, self._title)
        self._show(subject, None, str(error) or type(error).__name__)

    def _note_stop(self) -> None:
        self._stopped = True
        self.changed.emit()


def shown_subject(workbench: Workbench) -> Subject:
    """The level on the canvas, which may be a preview, for the chosen character and skill."""
    pack, view, canvas = workbench.document.pack, workbench.view, workbench.canvas
    return Subject.of(pack, canvas.level, view.character, view.skill, workbench.theme.colours)


def is_rated(analysis: LevelAnalysis | None, character_count: int, slip: float) -> bool:
    """Whether every character's card shows its difficulty, or why it has none."""
    results = analysis.results.values() if analysis else ()
    return len(results) == character_count and all(
        slip in result.clear or result.status is not Status.OK for result in results
    )
