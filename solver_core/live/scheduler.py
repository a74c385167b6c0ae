"""Decides which step each worker takes next: the newest edit wins, the open level goes first."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from solver_core.live.drag_throttle import DragThrottle
from solver_core.live.first_run import FirstRun
from solver_core.live.graph_cache import GraphCache
from solver_core.live.level_results import (
    Depth,
    LevelResults,
    ResultCache,
    SolverStage,
    SolverStep,
    StepJob,
)
from solver_core.model import LevelAnalysis, Pack
from solver_core.runtime import kernels
from solver_core.runtime.disk_cache import DiskCache
from solver_core.runtime.folders import cache_folder
from solver_core.runtime.job import Cancelled, Job
from solver_core.runtime.parallel import core_count, limited_threads
from solver_core.runtime.priority import lower_priority

_log = logging.getLogger(__name__)

_SECONDS_BETWEEN_PROGRESS = 0.1
_SILENT_STAGES = (SolverStage.EXPLORE, SolverStage.SAVE)
_Claim = tuple[LevelResults, SolverStep, Job]


class LiveLimits(NamedTuple):
    quick_count: int = 600_000_000
    """An exact count that costs less than this, about a second, needs no magnitude first."""
    drag_grace_seconds: float = 0.15
    """The longest that an overtaken edit may delay the newest one, once the drag pauses."""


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
    """Recounts a pack after every `update`. No method but `wait` and `close` waits for a worker.

    `on_change` is called on a worker thread whenever there is something new to read.
    """

    def __init__(
        self,
        on_change: Callable[[], None],
        *,
        workers: int | None = None,
        disk_cache: bool = True,
        start: bool = True,
        limits: LiveLimits | None = None,
    ) -> None:
        self._on_change = on_change
        self._limits = limits or LiveLimits()
        self.graphs = GraphCache()
        self._disk = DiskCache(cache_folder() / "results") if disk_cache else None
        self._lock = threading.Lock()
        self._work_offered = threading.Condition(self._lock)
        self._work_finished = threading.Condition(self._lock)
        self._results = ResultCache()
        self._focus: LevelResults | None = None
        self._throttle = DragThrottle(self._limits.drag_grace_seconds)
        self._first_run = FirstRun(self._announce)
        self._slip = 0.0
        self._unrated: list[LevelResults] = []
        """The levels that lacked their clear chances at the last `progress`."""
        self._queue: deque[tuple[LevelResults, Depth]] = deque()
        self._active: set[LevelResults] = set()
        """The entries that hold graphs."""
        self._slow_count: float | None = None
        """The fraction done of the one slow count that may run: a core stays free for the rest."""
        self._last_progress = 0.0
        self._ready = self._stopped = False
        self._load_error: str | None = None
        self.kernels_loaded = False
        """Whether other work can use every kernel without compiling it a second time."""
        self._busy_workers = 0
        self._lifetime = Job()
        self._workers = workers or min(max(core_count(), 2), 4)
        self._threads = [
            threading.Thread(target=target, name="leapcount-solver", daemon=True)
            for target in (self._load, self._interpret, *[self._work] * self._workers)
        ]
        if start:
            self.start()

    def start(self) -> None:
        """Start the threads, once. Loading numba holds the GIL a lot, so show the window first."""
        for thread in self._threads:
            if thread.ident is None and not self._lifetime.cancelled:
                thread.start()

    def update(self, pack: Pack, focus: str | None, slip: float, *, dragging: bool = False) -> None:
        """Work on this pack from now on, the level with the id `focus` first.

        With `dragging`, the edit before this one may finish, and is then given by `overtaken`.
        """
        with self._lock:
            before = self._results.current.get(focus or "")
            self._results.update(pack)
            self._focus, self._slip = self._results.current.get(focus or ""), float(slip)
            self.graphs.pin(self._focus.key if self._focus else None)
            self._first_run.follow(self._focus, self._slip)
            self._unrated = list(self._results.current.values())
            if not dragging or self._focus is None or self._focus.has_chances(self._slip):
                self._throttle.clear()
            elif focus and before and before is not self._focus:
                self._throttle.overtake(before, focus, self._slip)
            self._plan()

    def analysis(self, level_id: str) -> LevelAnalysis | None:
        """What is known so far of a level of the latest pack."""
        with self._lock:
            entry = self._results.current.get(level_id)
            if entry is None:
                return None
            interpreted = self._first_run.analysis(entry, level_id)
            is_superseded = interpreted is None or entry.has_chances(self._slip)
            return entry.analysis(level_id) if is_superseded else interpreted

    def overtaken(self) -> LevelAnalysis | None:
        """The latest figures of the focused level as it was earlier in this drag."""
        return self._throttle.rated

    def progress(self) -> LiveProgress:
        with self._lock:
            entries = self._results.current.values()
            self._unrated = [each for each in self._unrated if not each.has_chances(self._slip)]
            errors = (entry.error for entry in entries if entry.error)
            return LiveProgress(
                ready=self._ready,
                levels_done=len(entries) - len(self._unrated),
                levels=len(entries),
                counting=self._counting(),
                stopped=self._stopped,
                error=self._load_error or next(errors, None),
            )

    def stop(self) -> None:
        """Drop all work until the next `update` or `resume`."""
        with self._lock:
            self._stopped = True
            self._queue.clear()
            self._throttle.clear()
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
        self._first_run.finish()
        with self._lock:
            self._cancel(lambda _: True)
            self._work_offered.notify_all()
        for thread in self._threads:
            if thread.is_alive():
                thread.join()

    def _plan(self) -> None:
        focus = [self._focus] if self._focus else []
        others = [entry for entry in self._results.current.values() if entry is not self._focus]
        self._stopped = False
        self._queue = deque(
            (entry, depth)
            for entries, depths in (
                (focus, (Depth.CHANCE, Depth.SIZE)),
                (others, (Depth.CHANCE, Depth.SIZE)),
                (focus, (Depth.DIGITS,)),
            )
            for depth in depths
            for entry in entries
        )
        urgent = self._focus is not None and not self._focus.has(Depth.SIZE, self._slip)
        self._cancel(
            lambda entry: (
                entry not in (self._focus, self._throttle.entry)
                and (urgent or entry.is_counting_slowly() or entry not in others)
            )
        )
        self._work_offered.notify()

    def _cancel(self, unwanted: Callable[[LevelResults], bool]) -> None:
        for entry in filter(unwanted, self._active):
            entry.cancel()

    def _is_idle(self) -> bool:
        return not self._busy_workers and (bool(self._load_error) or not self._queue)

    def _counting(self) -> float | None:
        entry = self._focus
        if entry is None or self._slow_count is None or not entry.is_counting_slowly():
            return None
        results = [entry.results[id_] for id_ in entry.slow_to_count]
        done = sum((each.winning is not None) + (each.total is not None) for each in results)
        return (done + self._slow_count) / (2 * len(results))

    def _interpret(self) -> None:
        if not kernels.is_compiled("counting"):
            self._first_run.run()

    def _load(self) -> None:
        lower_priority()
        try:
            kernels.load_kernels("counting", self._lifetime)
            import_module("solver_core.live.steps")  # Now, so that no worker waits for the import.
            with self._lock:
                self._ready = True
                self._work_offered.notify()
            self._first_run.finish()
            self._announce()
            for package in kernels.kernel_packages():
                if package not in kernels.IN_CHILD_PROCESSES:
                    kernels.load_kernels(package, self._lifetime)
            self.kernels_loaded = True
            self._announce()
            for package in kernels.IN_CHILD_PROCESSES:
                kernels.compile_kernels(package, self._lifetime)
        except Cancelled:
            pass
        except Exception as error:
            _log.exception("A kernel could not be loaded")
            self._first_run.finish()
            with self._lock:
                if not self._ready:
                    self._load_error = f"The solver could not start: {error}"
                self._work_finished.notify_all()
            self.kernels_loaded = True  # Each job then meets the error for itself.
            self._announce()

    def _announce(self) -> None:
        if self._results.current:  # Before the first update, the listener may not be ready.
            self._on_change()

    def _work(self) -> None:
        lower_priority()
        while claimed := self._await_step():
            self._take(*claimed)
            with self._lock:
                self._busy_workers -= 1

    def _await_step(self) -> _Claim | None:
        with self._lock:
            while not self._lifetime.cancelled:
                if self._ready and (claimed := self._claim_step()):
                    self._busy_workers += 1
                    self._work_offered.notify()  # There may be a step for another worker too.
                    return claimed
                self._work_finished.notify_all()
                self._work_offered.wait()
        return None

    def _claim_step(self) -> _Claim | None:
        self._throttle.check(self._slip)
        if self._throttle.entry:
            return self._claim_overtaken_step(self._throttle.entry)
        while self._queue and self._queue[0][0].has(self._queue[0][1], self._slip):
            if self._queue[0][0].running:
                break  # A step that is running may lead to another.
            self._queue.popleft()
        for entry, depth in self._queue:
            for step in entry.missing(depth, self._slip):
                if step not in entry.running and not (
                    entry.is_slow(step) and self._slow_count is not None
                ):
                    return entry, step, self._begin(entry, step)
            if entry is self._focus and not entry.has_chances(self._slip):
                return None  # Keep the cores free for its next steps, and for its sweeps to share.
        return None

    def _claim_overtaken_step(self, entry: LevelResults) -> _Claim | None:
        if len(entry.running) < max(self._workers - 1, 1):  # The drag itself needs a core.
            for step in entry.missing(Depth.CHANCE, self._slip):
                if step not in entry.running:
                    return entry, step, self._begin(entry, step)
        return None

    def _begin(self, entry: LevelResults, step: SolverStep) -> Job:
        job: Job = StepJob(entry)
        if entry.is_slow(step):
            job, self._slow_count = Job(self._note_slow_count), 0.0
        entry.running[step] = job
        entry.solver = entry.solver or self.graphs.solver(entry.level, entry.characters)
        self._active.add(entry)
        for idle in [each for each in self._active if not each.running]:
            if idle not in (self._focus, self._throttle.entry):
                idle.solver = None
                self._active.remove(idle)
        return job

    def _note_slow_count(self, fraction: float | None, _: str) -> None:
        self._slow_count = fraction or 0.0
        if time.monotonic() > self._last_progress + _SECONDS_BETWEEN_PROGRESS:
            self._last_progress = time.monotonic()
            self._on_change()

    def _take(self, entry: LevelResults, step: SolverStep, job: Job) -> None:
        from solver_core.live.steps import take_step

        record = None
        try:
            with limited_threads(max(core_count() - entry.is_slow(step), 1)):
                record = take_step(entry, step, self._disk, self._limits.quick_count, job)
        except Cancelled:
            pass
        except Exception as error:
            _log.exception("The solver failed on level %r", entry.level.id)
            entry.error = f"The solver failed on {entry.level.label}: {error!r}"
        with self._lock:
            if record:
                entry.record_step(record)
            del entry.running[step]
            self._throttle.check(self._slip)
            if entry.is_slow(step):
                self._slow_count = None
        if entry.error or (record and step.stage not in _SILENT_STAGES):
            self._on_change()
