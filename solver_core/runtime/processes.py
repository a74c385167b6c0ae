"""Runs work in another process, with its progress, errors and cancelling relayed."""

import contextlib
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, TypeVar

from solver_core.errors import LeapcountError
from solver_core.runtime.job import Cancelled, Job
from solver_core.runtime.start_up import hasten_process

T = TypeVar("T")
Runner = Callable[[Callable[[Job], T], Job], T]
"""Runs some work with a job, and gives its result."""

_POLL_SECONDS = 0.02
_GRACE_SECONDS = 0.5
"""How long a cancelled process has to stop by itself."""
_STOPPED = "the worker stopped early; memory may have run out"


def in_process(work: Callable[[Job], T]) -> Callable[[Job], T]:
    """`work`, run in a process of its own so that it cannot hold the window's GIL.

    It and its results must pickle, and its module should import no Qt. It may start processes.
    """

    def run(job: Job) -> T:
        with worker_process(niceness=5, seconds_to_stop=2 * _GRACE_SECONDS) as run_there:
            result: T = run_there(work, job)
        return result

    return run


@contextlib.contextmanager
def worker_process(niceness: int = 0, seconds_to_stop: float = 0) -> Iterator[Runner[Any]]:
    """A process that runs one piece of work after another. It ends with the block, or with us."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, niceness), name="leapcount-job")

    def run(work: Callable[[Job], T], job: Job) -> Any:
        try:
            ours.send(work)
        except OSError:
            raise LeapcountError(_STOPPED) from None
        return _relay(ours, job)

    with ours:
        with theirs, _without_ctrl_c():
            process.start()
        try:
            yield run
        finally:
            ours.close()  # This tells the child to stop.
            _reap(process, seconds_to_stop)


@contextlib.contextmanager
def _without_ctrl_c() -> Iterator[None]:
    """A child inherits this, so only we answer Ctrl-C, even while the child is starting."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Its own start would unblock the signal.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _relay(connection: Connection, job: Job) -> Any:
    while True:
        job.check()
        try:
            if not connection.poll(_POLL_SECONDS):
                continue
            kind, value = connection.recv()
        except (EOFError, OSError):
            raise LeapcountError(_STOPPED) from None
        match kind:
            case "progress":
                job.report(*value)
            case "partial":
                job.publish(value)
            case "error":
                raise value
            case _:
                return value


def _reap(process: BaseProcess, seconds_to_stop: float) -> None:
    process.join(seconds_to_stop)
    if sys.platform != "win32" and process.pid and process.exitcode != 0:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.join()
    process.close()


def _serve(connection: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    hasten_process()
    if sys.platform != "win32":
        os.setpgid(0, 0)  # So that its own workers can be ended with it.
        os.nice(niceness)
    lock = threading.Lock()

    def send(kind: str, value: object) -> None:
        with lock, contextlib.suppress(OSError):
            connection.send((kind, value))

    job = Job(lambda *progress: send("progress", progress), lambda value: send("partial", value))
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(connection, inbox, job), daemon=True).start()
    while message := inbox.get():
        try:
            send("done", pickle.loads(message)(job))
        except (LeapcountError, Cancelled) as error:
            send("error", error)
        except Exception:
            send("error", RuntimeError(f"in a worker process:\n{traceback.format_exc()}"))


def _listen(connection: Connection, inbox: SimpleQueue[bytes], job: Job) -> None:
    """Take work, and stop when the parent closes the pipe, whether it cancelled or was killed."""
    with contextlib.suppress(EOFError, OSError):
        while True:
            inbox.put(connection.recv_bytes())
    job.cancel()
    inbox.put(b"")
    time.sleep(_GRACE_SECONDS)
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)
