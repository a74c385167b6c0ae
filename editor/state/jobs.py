"""The one job runner: work on threads, answers on the GUI thread, and the newest request wins."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from editor.state.figures import LiveFigures
from solver_core.runtime.job import Cancelled, Job, ProgressListener
from solver_core.runtime.priority import lower_priority

T = TypeVar("T")
_MOST_THREADS = 64
"""More than there are kinds of job, so that none waits for another."""


@dataclass(eq=False)
class JobRun:
    """One request, from when it is made until its work ends."""

    key: str
    title: str
    work: Callable[[Job], Any]
    on_done: Callable[[Any], object]
    on_partial: Callable[[Any], object] | None
    on_progress: ProgressListener | None
    on_error: Callable[[Exception], object] | None
    on_cancel: Callable[[], object] | None
    needs_kernels: bool
    fraction: float | None = None
    text: str = ""
    progress_is_posted: bool = False
    job: Job = field(init=False)
    future: Future[None] = field(init=False)


class JobRunner(QObject):
    """Runs one job per key at a time. Every callback is made on the GUI thread."""

    changed = Signal()
    """A job started, made progress or ended."""
    failed = Signal(str, object)
    """A job with no `on_error` raised: its title and the exception."""
    _posted = Signal(object)

    def __init__(self, figures: LiveFigures) -> None:
        super().__init__(figures)
        self.figures = figures
        self._running: dict[str, JobRun] = {}
        self._waiting: dict[str, JobRun] = {}
        self._closed = False
        # Starting a thread waits for a free core, so threads are kept for later jobs.
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "leapcount-job", lower_priority)
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        figures.changed.connect(self._launch_waiting)

    def start(
        self,
        key: str,
        work: Callable[[Job], T],
        on_done: Callable[[T], object],
        *,
        title: str = "",
        on_partial: Callable[[Any], object] | None = None,
        on_progress: ProgressListener | None = None,
        on_error: Callable[[Exception], object] | None = None,
        on_cancel: Callable[[], object] | None = None,
        needs_kernels: bool = True,
    ) -> None:
        """Run `work`, silently dropping any earlier job with this key. It must touch no Qt object.

        A job with a `title` shows its progress and a Cancel button in the status bar.
        It starts once the kernels are loaded, so that it does not compile them a second time.
        Work that runs none, such as reading a file, passes `needs_kernels=False`.
        """
        if self._closed:
            return
        run = JobRun(
            key, title, work, on_done, on_partial, on_progress, on_error, on_cancel, needs_kernels
        )
        run.job = Job(partial(self._note_progress, run), partial(self._post, run, on_partial))
        if key in self._running:
            self._running[key].job.cancel()
        self._waiting[key] = run
        self._launch_waiting()
        self.changed.emit()

    def timer(self, milliseconds: int, on_timeout: Callable[[], object]) -> QTimer:
        """A single-shot timer that counts as pending work while it runs, and stops on `close`."""
        timer = QTimer(self, singleShot=True, interval=milliseconds)
        timer.timeout.connect(on_timeout)
        return timer

    def cancel(self, key: str) -> None:
        """Stop the job, which then gets `on_cancel` and nothing else."""
        if run := self._current(key):
            run.job.cancel()
            self._waiting.pop(key, None)
            if run.on_cancel:
                run.on_cancel()
            self.changed.emit()

    def is_running(self, key: str) -> bool:
        return self._current(key) is not None

    @property
    def idle(self) -> bool:
        """Whether no job is running or waiting, and no `timer` is about to start one."""
        timing = any(timer.isActive() for timer in self.findChildren(QTimer))
        return not (self._running or self._waiting or timing)

    def titled(self) -> list[JobRun]:
        """The jobs that the designer should see."""
        runs = map(self._current, self._running | self._waiting)
        return [run for run in runs if run and run.title]

    def close(self) -> None:
        """Cancel everything and wait for it."""
        self._closed = True
        self._waiting.clear()
        for timer in self.findChildren(QTimer):
            timer.stop()
        for run in self._running.values():
            run.job.cancel()
        self._threads.shutdown()
        self._running.clear()

    def _current(self, key: str) -> JobRun | None:
        run = self._waiting.get(key) or self._running.get(key)
        return run if run and not run.job.cancelled else None

    def _launch_waiting(self) -> None:
        loaded = self.figures.solver.kernels_loaded
        for key, run in list(self._waiting.items()):
            if key not in self._running and (loaded or not run.needs_kernels):
                self._running[key] = self._waiting.pop(key)
                run.future = self._threads.submit(self._work, key)

    def _work(self, key: str) -> None:
        run = self._running[key]
        outcome: Callable[[], object] | None
        try:
            outcome = partial(run.on_done, run.work(run.job))
        except Cancelled:
            outcome = run.on_cancel
        except Exception as error:
            outcome = partial(run.on_error or partial(self._fail, run), error)
        self._posted.emit(partial(self._finish, run, outcome))

    def _finish(self, run: JobRun, outcome: Callable[[], object] | None) -> None:
        run.future.result()  # So that the worker is not the last to hold the callbacks' Qt objects.
        del self._running[run.key]
        self._launch_waiting()
        self.changed.emit()
        if outcome and not run.job.cancelled:
            outcome()

    def _fail(self, run: JobRun, error: Exception) -> None:
        self.failed.emit(run.title, error)

    def _note_progress(self, run: JobRun, fraction: float | None, text: str) -> None:
        run.fraction, run.text = fraction, text
        if not run.progress_is_posted:
            run.progress_is_posted = True
            self._post(run, self._show_progress, run)

    def _show_progress(self, run: JobRun) -> None:
        run.progress_is_posted = False
        if run.on_progress:
            run.on_progress(run.fraction, run.text)
        self.changed.emit()

    def _post(self, run: JobRun, callback: Callable[[Any], object] | None, value: object) -> None:
        if callback:
            self._posted.emit(lambda: run.job.cancelled or callback(value))

    def _deliver(self, call: Callable[[], object]) -> None:
        if not self._closed:
            call()
