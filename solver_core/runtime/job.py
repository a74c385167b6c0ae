"""Progress and cancellation for long work."""

from collections.abc import Callable
from typing import Any

from solver_core.runtime.priority import give_way

ProgressListener = Callable[[float | None, str], None]
"""Gets the fraction done (None when unknown) and what is being done, on the working thread."""


class Cancelled(Exception):
    """Raised inside long work once its job has been cancelled."""


class Job:
    """The handle that long work checks and reports to. Any thread may cancel it."""

    def __init__(
        self,
        on_progress: ProgressListener | None = None,
        on_partial: Callable[[Any], object] | None = None,
    ) -> None:
        self._on_progress, self._on_partial = on_progress, on_partial
        self._cancelled = False

    @property
    def cancelled(self) -> bool:
        return self._cancelled

    def cancel(self) -> None:
        self._cancelled = True

    def check(self) -> None:
        """Raise `Cancelled` if the work should stop."""
        give_way()
        if self.cancelled:
            raise Cancelled

    def report(self, fraction: float | None, text: str = "") -> None:
        """Report progress, after stopping if cancelled."""
        self.check()
        if self._on_progress:
            self._on_progress(fraction, text)

    def publish(self, partial: Any) -> None:
        """Hand over a result before the work ends. What a `part` publishes goes nowhere."""
        if self._on_partial:
            self._on_partial(partial)

    def part(self, start: float, end: float, text: str = "") -> "Job":
        """A job for one step: cancelled with this one, its progress filling `start` to `end`."""

        def forward(fraction: float | None, detail: str) -> None:
            self.report(start + (end - start) * (fraction or 0), text or detail)

        return _JobPart(self, forward)

    def reporting_to(self, on_progress: ProgressListener) -> "Job":
        """A job for one step: cancelled with this one, its progress sent elsewhere."""
        return _JobPart(self, on_progress)

    def silent(self) -> "Job":
        """A job for one step: cancelled with this one, its progress ignored."""
        return _JobPart(self, None)


class _JobPart(Job):
    def __init__(self, whole: Job, on_progress: ProgressListener | None) -> None:
        super().__init__(on_progress)
        self._whole = whole

    @property
    def cancelled(self) -> bool:
        return self._cancelled or self._whole.cancelled
