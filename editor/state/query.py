"""The one way for a view to ask for a result and to know whether it is up to date."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from editor.state.jobs import JobRunner
from solver_core.errors import LeapcountError
from solver_core.runtime.job import Job

T = TypeVar("T")

_DELAY_MS = 40
"""Edits that come faster than this are one stroke, during which nothing starts."""


class Query(QObject, Generic[T]):
    """The latest answer to a question that keeps changing, computed on a worker thread.

    The work waits for a pause in the edits and for the cards' figures. It shows in the status bar
    under its unique `title`, and stops and resumes with the counts. An `immediate` query, for
    work that the pointer or a playtest is waiting on, does none of this.
    """

    changed = Signal()
    published = Signal(object)
    """The work has handed over a partial result."""

    def __init__(
        self, jobs: JobRunner, title: str, *, immediate: bool = False, delay_ms: int = _DELAY_MS
    ) -> None:
        super().__init__(jobs)
        self.value: T | None = None
        self.error: Exception | None = None
        """Why there is no value, such as a level with no goal."""
        self.stale = False
        """A newer question is still unanswered, so `value` and `error` must not look current."""
        self.stopped = False
        """The designer cancelled the work."""
        self.active = True
        self.needs_only_verdict = False
        """The work is so light that it need not wait for the rest of the cards' figures."""
        self.asked: Any = None
        self.answered: Any = None
        """The question that `value` or `error` belongs to."""
        self._jobs, self._title, self._immediate = jobs, title, immediate
        self._work: Callable[[Job], T] | None = None
        self._running = False
        self._counts_stopped = jobs.figures.progress().stopped
        self._delay = jobs.timer(delay_ms, self._follow_figures)
        self._delay.setParent(self)
        if not immediate:
            jobs.figures.changed.connect(self._follow_figures)

    @property
    def note(self) -> str:
        """Why the value is out of date, or nothing if it is not."""
        return "" if not self.stale else "stopped" if self.stopped else "updating…"

    @property
    def error_text(self) -> str:
        return (str(self.error) or type(self.error).__name__) if self.error else ""

    def ask(self, question: object, work: Callable[[Job], T]) -> None:
        """Answer with `work`, unless an equal question was the last and has not been stopped."""
        if question != self.asked or self.stopped:
            note, self.asked, self._work, self.stale = self.note, question, work, True
            self._restart()
            if self.note != note:  # So a stroke redraws the views once, not at every cell.
                self.changed.emit()

    def clear(self) -> None:
        """Forget the question and the answer."""
        if self.asked is not None:
            self._cancel()
            self.asked = self._work = None
            self._answer(None)

    def set_active(self, active: bool) -> None:
        """An inactive query does no work, and stays stale until it is active again."""
        if active != self.active:
            self.active = active
            self._restart()
            self.changed.emit()

    def _restart(self) -> None:
        self._cancel()
        if self._immediate:
            self._start_if_due()
        elif self.stale and self.active:
            self._delay.start()

    def _cancel(self) -> None:
        self._running = self.stopped = False
        self._delay.stop()
        self._jobs.cancel(self._title)

    def _follow_figures(self) -> None:
        was_stopped = self._counts_stopped
        self._counts_stopped = self._jobs.figures.progress().stopped
        if self.stale and self._counts_stopped != was_stopped:
            if self._counts_stopped:
                self._cancel()
                self.stopped = True
            elif self.stopped:
                self._restart()
            self.changed.emit()
        self._start_if_due()

    def _start_if_due(self) -> None:
        held = self._running or self.stopped or self._delay.isActive() or not self.active
        if self._work and not held and self._is_its_turn():
            self._running = True
            self._jobs.start(
                self._title,
                self._work,
                self._answer,
                title="" if self._immediate else self._title,
                on_partial=self.published.emit,
                on_error=self._fail,
                on_cancel=self._note_cancel,
            )

    def _is_its_turn(self) -> bool:
        figures = self._jobs.figures
        is_early = self._immediate or (self.needs_only_verdict and figures.has_verdict)
        return is_early or not figures.has_priority

    def _answer(self, value: T | None, error: Exception | None = None) -> None:
        self.value, self.error, self.answered = value, error, self.asked
        self._work, self._running, self.stale = None, False, False
        self.changed.emit()

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, LeapcountError):
            self._jobs.failed.emit(self._title, error)
        self._answer(None, error.with_traceback(None))  # Its frames may hold whole graphs.

    def _note_cancel(self) -> None:
        if self._running:  # Otherwise the query cancelled the job itself.
            self._running, self.stopped = False, True
            self.changed.emit()
