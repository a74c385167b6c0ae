"""Decides which step each worker takes next: the newest edit wins, the open level goes first."""

import logging
import os
import threading
import time
from collections import deque
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from solver_core.live.disk_cache import DiskCache
from solver_core.live.drag_throttle import DragThrottle
from solver_core.live.level_results import Depth, LevelResults, SolverStage, SolverStep, StepJob
from solver_core.live.result_cache import ResultCache
from solver_core.model import LevelAnalysis, Pack
from solver_core.runtime.folders import cache_folder
from solver_core.runtime.job import Cancelled, Job
from solver_core.runtime.kernels import (
    IN_CHILD_PROCESSES,
    compile_kernels,
    kernel_packages,
    load_kernels,
)
from solver_core.runtime.priority import give_way

_log = logging.getLogger(__name__)

_SECONDS_BETWEEN_PROGRESS = 0.1
_UNSEEN = (SolverStage.EXPLORE, SolverStage.REMEMBER)


class LiveProgress(NamedTuple):
    ready: bool
    """False while the kernels compile or load."""
    levels_done: int
    levels: int
    counting: float | None
    """The fraction done of the focused level's exact counts, while they take long."""
    stopped: bool
    error: str | None


class LiveSolver:
    """Recounts a pack after every `update`. No method but `wait…` and `close` waits for a worker.

    `on_change` is called on a worker thread whenever there is something new to read.
    """

    def __init__(
        self,
        on_change: Callable[[], None],
        *,
        workers: int | None = None,
        disk_cache: bool = True,
        start: bool = True,
    ) -> None:
        self._on_change = on_change
        self._store = DiskCache(cache_folder() / "results") if disk_cache else None
        self._lock = threading.Lock()
        self._work_offered = threading.Condition(self._lock)
        self._work_finished = threading.Condition(self._lock)
        self._shelf = ResultCache()
        self._focus: LevelResults | None = None
        self._wake = DragThrottle()
        self._slip = 0.0
        self._unrated: list[LevelResults] = []
        """One for each level that lacked its chances when last asked."""
        self._agenda: deque[tuple[LevelResults, Depth]] = deque()
        self._in_hand: set[LevelResults] = set()
        """The sheets that hold graphs."""
        self._long_count: float | None = None
        """The fraction done of the one slow count that may run: a core stays free for the rest."""
        self._progress_told = 0.0
        self._ready = self._stopped = False
        self._load_error: str | None = None
        self.kernels_loaded = False
        """Whether other work can use every kernel without compiling it a second time."""
        self._busy_workers = 0
        self._lifetime = Job()
        self._workers = workers or min(max(os.cpu_count() or 2, 2), 4)
        self._threads = [
            threading.Thread(target=target, name="leapcount-solver", daemon=True)
            for target in (self._load, *[self._work] * self._workers)
        ]
        if start:
            self.start()

    def start(self) -> None:
        """Begin, unless it has. Loading numba holds the GIL a lot, so a window goes first."""
        for thread in self._threads:
            if thread.ident is None and not self._lifetime.cancelled:
                thread.start()

    def update(self, pack: Pack, focus: str | None, slip: float, *, dragging: bool = False) -> None:
        """Work on this pack from now on, the level with the id `focus` first.

        With `dragging`, the edit before this one may finish, and is then given by `overtaken`.
        """
        with self._lock:
            before = self._shelf.current.get(focus or "")
            self._shelf.show(pack)
            self._focus, self._slip = self._shelf.current.get(focus or ""), float(slip)
            self._unrated = list(self._shelf.current.values())
            if not dragging or self._focus is None or self._focus.has_chances(self._slip):
                self._wake.clear()
            elif focus and before and before is not self._focus:
                self._wake.overtake(before, focus, self._slip)
            self._plan()

    def analysis(self, level_id: str) -> LevelAnalysis | None:
        """What is known so far of a level of the latest pack."""
        with self._lock:
            sheet = self._shelf.current.get(level_id)
            return sheet.analysis(level_id) if sheet else None

    def overtaken(self) -> LevelAnalysis | None:
        """The latest figures of the focused level as it was earlier in this drag."""
        return self._wake.rated

    def progress(self) -> LiveProgress:
        with self._lock:
            sheets = self._shelf.current.values()
            self._unrated = [each for each in self._unrated if not each.has_chances(self._slip)]
            errors = (sheet.error for sheet in sheets if sheet.error)
            return LiveProgress(
                ready=self._ready,
                levels_done=len(sheets) - len(self._unrated),
                levels=len(sheets),
                counting=self._counting(),
                stopped=self._stopped,
                error=self._load_error or next(errors, None),
            )

    def stop(self) -> None:
        """Drop all work until the next `update` or `resume`."""
        with self._lock:
            self._stopped = True
            self._agenda.clear()
            self._wake.clear()
            self._cancel(lambda _: True)
            self._work_finished.notify_all()
        self._on_change()

    def resume(self) -> None:
        with self._lock:
            self._plan()
        self._on_change()

    def wait(self, timeout: float | None = None) -> bool:
        """Wait until there is nothing left to do. Returns False if the time ran out first."""
        with self._lock:
            return self._work_finished.wait_for(self._is_idle, timeout)

    def close(self) -> None:
        self._lifetime.cancel()
        with self._lock:
            self._cancel(lambda _: True)
            self._work_offered.notify_all()
        for thread in self._threads:
            if thread.is_alive():
                thread.join()

    def _plan(self) -> None:
        focus = [self._focus] if self._focus else []
        others = [sheet for sheet in self._shelf.current.values() if sheet is not self._focus]
        self._stopped = False
        self._agenda = deque(
            (sheet, depth)
            for sheets, depths in (
                (focus, (Depth.CHANCE, Depth.SIZE)),
                (others, (Depth.CHANCE, Depth.SIZE)),
                (focus, (Depth.DIGITS,)),
            )
            for depth in depths
            for sheet in sheets
        )
        urgent = self._focus is not None and not self._focus.has(Depth.SIZE, self._slip)
        self._cancel(
            lambda sheet: (
                sheet not in (self._focus, self._wake.sheet)
                and (urgent or sheet.is_counting_slowly() or sheet not in others)
            )
        )
        self._work_offered.notify()

    def _cancel(self, unwanted: Callable[[LevelResults], bool]) -> None:
        for sheet in filter(unwanted, self._in_hand):
            sheet.cancel()

    def _is_idle(self) -> bool:
        return not self._busy_workers and (bool(self._load_error) or not self._agenda)

    def _counting(self) -> float | None:
        sheet = self._focus
        if sheet is None or self._long_count is None or not sheet.is_counting_slowly():
            return None
        results = [sheet.results[id_] for id_ in sheet.slow_to_count]
        done = sum((each.winning is not None) + (each.total is not None) for each in results)
        return (done + self._long_count) / (2 * len(results))

    def _load(self) -> None:
        give_way()
        try:
            load_kernels("counting", self._lifetime)
            import_module("solver_core.live.steps")  # Here, so as not to hold the lock for it.
            with self._lock:
                self._ready = True
                self._work_offered.notify()
            self._announce()
            for package in kernel_packages():
                if package not in IN_CHILD_PROCESSES:
                    load_kernels(package, self._lifetime)
            self.kernels_loaded = True
            self._announce()
            for package in IN_CHILD_PROCESSES:
                compile_kernels(package, self._lifetime)
        except Cancelled:
            pass
        except Exception as error:
            _log.exception("A kernel could not be loaded")
            with self._lock:
                if not self._ready:
                    self._load_error = f"The solver could not start: {error}"
                self._work_finished.notify_all()
            self.kernels_loaded = True  # Each job then meets the error for itself.
            self._announce()

    def _announce(self) -> None:
        if self._shelf.current:  # Before the first update, the listener may not be ready.
            self._on_change()

    def _work(self) -> None:
        give_way()
        while claimed := self._await_step():
            self._take(*claimed)
            with self._lock:
                self._busy_workers -= 1

    def _await_step(self) -> tuple[LevelResults, SolverStep, Job] | None:
        with self._lock:
            while not self._lifetime.cancelled:
                if self._ready and (claimed := self._claim_step()):
                    self._busy_workers += 1
                    self._work_offered.notify()  # There may be a step for another worker too.
                    return claimed
                self._work_finished.notify_all()
                self._work_offered.wait()
        return None

    def _claim_step(self) -> tuple[LevelResults, SolverStep, Job] | None:
        self._wake.settle(self._slip)
        if self._wake.sheet:
            return self._claim_overtaken_step(self._wake.sheet)
        while self._agenda and self._agenda[0][0].has(self._agenda[0][1], self._slip):
            if self._agenda[0][0].running:
                break  # A step that is running may lead to another.
            self._agenda.popleft()
        for sheet, depth in self._agenda:
            for step in sheet.missing(depth, self._slip):
                if step not in sheet.running and not (
                    sheet.is_slow(step) and self._long_count is not None
                ):
                    return sheet, step, self._begin(sheet, step)
            if sheet is self._focus and sheet.is_unsettled():
                return None  # Its next steps are moments away: keep the workers free for them.
        return None

    def _claim_overtaken_step(
        self, sheet: LevelResults
    ) -> tuple[LevelResults, SolverStep, Job] | None:
        if len(sheet.running) < max(self._workers - 1, 1):  # The drag itself needs a core.
            for step in sheet.missing(Depth.CHANCE, self._slip):
                if step not in sheet.running:
                    return sheet, step, self._begin(sheet, step)
        return None

    def _begin(self, sheet: LevelResults, step: SolverStep) -> Job:
        from solver_core.live.steps import provide_solver

        job: Job = StepJob(sheet)
        if sheet.is_slow(step):
            job, self._long_count = Job(self._note_long_count), 0.0
        sheet.running[step] = job
        provide_solver(sheet)
        self._in_hand.add(sheet)
        for idle in [each for each in self._in_hand if not each.running]:
            if idle not in (self._focus, self._wake.sheet):
                idle.solver = None
                self._in_hand.remove(idle)
        return job

    def _note_long_count(self, fraction: float | None, _: str) -> None:
        self._long_count = fraction or 0.0
        if time.monotonic() > self._progress_told + _SECONDS_BETWEEN_PROGRESS:
            self._progress_told = time.monotonic()
            self._on_change()

    def _take(self, sheet: LevelResults, step: SolverStep, job: Job) -> None:
        from solver_core.live.steps import take_step

        record = None
        try:
            record = take_step(sheet, step, self._store, job)
        except Cancelled:
            pass
        except Exception as error:
            _log.exception("The solver failed on level %r", sheet.level.id)
            sheet.error = f"The solver failed on {sheet.level.label}: {error!r}"
        with self._lock:
            if record:
                sheet.amend(record)
            del sheet.running[step]
            self._wake.settle(self._slip)
            if sheet.is_slow(step):
                self._long_count = None
        if sheet.error or (record and step.stage not in _UNSEEN):
            self._on_change()
