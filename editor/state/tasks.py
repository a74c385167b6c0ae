"""Runs a background job in a process of its own. It imports no Qt."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, TypeVar

from solver_core.errors import LeapcountError
from solver_core.runtime.job import Cancelled, Job

T = TypeVar("T")
_POLL_SECONDS = 0.02
_GRACE_SECONDS = 0.5
"""How long a cancelled process has to stop by itself."""
_PROCESS_THRESHOLD_BYTES = 100_000
"""Larger input is parsed in another process, as it would hold the GIL for several frames."""


def in_process(work: Callable[[Job], T]) -> Callable[[Job], T]:
    """`work`, run in a process of its own so that it cannot hold the window's GIL.

    It and its results must pickle, and its module should import no Qt. It may start processes.
    """

    def run(job: Job) -> T:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(work, theirs), name="leapcount-job")
        with ours:
            with theirs:
                process.start()
            try:
                result: T = _relay(ours, job)
            finally:
                ours.close()  # This tells the child to stop.
                _reap(process)
        return result

    return run


def reading(work: Callable[[Job], T], paths: Iterable[Path]) -> Callable[[Job], T]:
    """`work`, which parses these files: in a process of its own if they are large."""
    return in_process(work) if are_large(paths) else work


def are_large(paths: Iterable[Path]) -> bool:
    """Whether parsing them on a thread might hold up the window."""
    return sum(map(_estimated_bytes, paths)) >= _PROCESS_THRESHOLD_BYTES


def _estimated_bytes(path: Path) -> int:
    """A folder, a world or a project may stand for any number of files."""
    try:
        if path.is_dir() or path.suffix.lower() in (".world", ".ldtk"):
            return _PROCESS_THRESHOLD_BYTES
        return path.stat().st_size
    except (OSError, ValueError):
        return 0


def _relay(connection: Connection, job: Job) -> Any:
    while True:
        job.check()
        try:
            if not connection.poll(_POLL_SECONDS):
                continue
            kind, value = connection.recv()
        except (EOFError, OSError):
            raise LeapcountError("the worker stopped early; memory may have run out") from None
        match kind:
            case "progress":
                job.report(*value)
            case "partial":
                job.publish(value)
            case "error":
                raise value
            case _:
                return value


def _reap(process: BaseProcess) -> None:
    process.join(2 * _GRACE_SECONDS)
    if sys.platform != "win32" and process.pid and process.exitcode != 0:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.join()
    process.close()


def _serve(work: Callable[[Job], object], connection: Connection) -> None:
    if sys.platform != "win32":
        os.setpgid(0, 0)  # So that its own workers can be ended with it.
        os.nice(5)
    lock = threading.Lock()

    def send(kind: str, value: object) -> None:
        with lock, contextlib.suppress(OSError):
            connection.send((kind, value))

    job = Job(lambda *progress: send("progress", progress), lambda value: send("partial", value))
    threading.Thread(target=_watch_parent, args=(connection, job), daemon=True).start()
    try:
        send("done", work(job))
    except (LeapcountError, Cancelled) as error:
        send("error", error)
    except Exception:
        send("error", RuntimeError(f"in a worker process:\n{traceback.format_exc()}"))


def _watch_parent(connection: Connection, job: Job) -> None:
    """Stop when the parent closes the pipe, whether it cancelled or was killed."""
    with contextlib.suppress(EOFError, OSError):
        connection.recv()
    job.cancel()
    time.sleep(_GRACE_SECONDS)
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)
