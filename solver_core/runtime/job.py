"""Progress and cancellation for long work."""

from collections.abc import Callable

ProgressListener = Callable[[float | None, str], None]
"""Gets the fraction done (None when unknown) and what is being done, on the working thread."""


class Cancelled(Exception):
    """Raised inside long work once its job has been cancelled."""


class Job:
    """The handle that long work polls and reports to. Any thread may cancel it."""

    def __init__(self, on_progress: ProgressListener | None = None) -> None:
        self._on_progress = on_progress
        self._cancelled = False

    @property
    def cancelled(self) -> bool:
        return self._cancelled

    def cancel(self) -> None:
        self._cancelled = True

    def check(self) -> None:
        """Raise `Cancelled` if the work should stop."""
        if self.cancelled:
            raise Cancelled

    def report(self, fraction: float | None, text: str = "") -> None:
        """Publish progress, after stopping if cancelled."""
        self.check()
        if self._on_progress:
            self._on_progress(fraction, text)

    def part(self, start: float, end: float, text: str = "") -> "Job":
        """A job for one step: cancelled with this one, its progress filling `start` to `end`."""

        def forward(fraction: float | None, detail: str) -> None:
            self.report(start + (end - start) * (fraction or 0), text or detail)

        return _JobPart(self, forward)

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
