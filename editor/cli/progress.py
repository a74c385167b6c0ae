"""Progress on standard error: a bar on a terminal, or a line every few seconds in a log."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from editor.cli.output import plain
from solver_core.runtime.job import Job, ProgressListener

SECONDS_BEFORE_FIRST_LINE = 2.0
_SECONDS_BETWEEN_LINES = 5.0


@contextmanager
def progress(title: str) -> Iterator[Job]:
    """A job that shows its progress. It is cancelled on exit, so that Ctrl-C stops its threads."""
    with _bar(title) if sys.stderr.isatty() else _log_lines(title) as listener:
        job = Job(listener)
        try:
            yield job
        finally:
            job.cancel()


@contextmanager
def _bar(title: str) -> Iterator[ProgressListener]:
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.BarColumn(bar_width=24),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
        bars.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as display:
        task = display.add_task(plain(title), total=None)

        def show(fraction: float | None, text: str) -> None:
            total = None if fraction is None else 1
            display.update(task, total=total, completed=fraction, description=_label(title, text))

        yield show


@contextmanager
def _log_lines(title: str) -> Iterator[ProgressListener]:
    """Printed on a timer, as steps such as compiling report nothing for a long while."""
    latest, finished = plain(title), threading.Event()

    def note(fraction: float | None, text: str) -> None:
        nonlocal latest
        latest = _label(title, text) + ("" if fraction is None else f" ({fraction:.0%})")

    def print_lines() -> None:
        pause = SECONDS_BEFORE_FIRST_LINE
        with suppress(OSError):
            while not finished.wait(pause):
                print(latest, file=sys.stderr, flush=True)
                pause = _SECONDS_BETWEEN_LINES

    printer = threading.Thread(target=print_lines, name="progress", daemon=True)
    printer.start()
    try:
        yield note
    finally:
        finished.set()
        printer.join()


def _label(title: str, text: str) -> str:
    return plain(f"{title}: {text}" if text else title)
