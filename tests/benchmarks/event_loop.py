"""Runs the window's event loop, and measures its stalls and frames."""

import os
import statistics
import time
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

FRAME_MS = 16
STALL_MS = 50
_FRAMES = 120
_SCHEDULER_PATH = Path("/proc/thread-self/schedstat")
_SCHEDULER = _SCHEDULER_PATH.exists() and os.open(_SCHEDULER_PATH, os.O_RDONLY)


class Stall(NamedTuple):
    """The milliseconds between two turns of the event loop."""

    wall: float
    cpu: float
    """Used by the window's thread."""
    queued: float
    """Spent waiting for a core, which only Linux tells. The rest is mostly waiting for the GIL."""

    def __str__(self):
        return f"{self.wall:.0f} ms ({self.cpu:.0f} of CPU, {self.queued:.0f} waiting for a core)"


def _clocks():
    queued = int(os.pread(_SCHEDULER, 100, 0).split()[1]) / 1e9 if _SCHEDULER else 0
    return time.perf_counter(), time.thread_time(), queued


def run_until(done, each_frame=None):
    """Run the event loop, and return its stalls."""
    loop, stalls, last = QEventLoop(), [], _clocks()

    def turn():
        nonlocal last
        stalls.append(Stall(*(1000 * (b - a) for a, b in zip(last, _clocks(), strict=True))))
        if done():
            loop.quit()
        last = _clocks()  # `done` is not the window's work.

    def frame():
        turn()  # Two late frames may come between two ticks of the quicker timer.
        each_frame()

    for interval, slot in ((4, turn), (FRAME_MS, each_frame and frame)):
        if slot:
            timer = QTimer(loop, interval=interval, timerType=Qt.TimerType.PreciseTimer)
            timer.timeout.connect(slot)
            timer.start()
    loop.exec()
    for timer in loop.findChildren(QTimer):
        timer.stop()
    return stalls


def for_seconds(seconds):
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() > end


def after(action, done, then_seconds=0.1):
    """As `run_until`, with `action` done inside the loop so that its time counts."""
    acted = []
    QTimer.singleShot(0, lambda: acted.append(action()))
    return run_until(lambda: acted and done()) + run_until(for_seconds(then_seconds))


def show_stalls(name, stalls):
    print(f"{name}: {_summary(stalls)}")


def _summary(stalls):
    wall, cpu, _ = zip(*stalls, strict=True)
    return (
        f"longest stall {max(stalls)}, {sum(it > STALL_MS for it in wall)} over {STALL_MS}"
        f" in {sum(wall) / 1000:.1f} s; most CPU {max(cpu):.0f} ms"
    )


def show_frames(name, advance):
    """The CPU a frame is all that the window's thread did, the panels' own updates too."""
    drawn = []

    def frame():
        advance()
        QApplication.sendPostedEvents()
        drawn.append(time.perf_counter())

    stalls = run_until(lambda: len(drawn) >= _FRAMES, frame)
    gaps = [1000 * (end - start) for start, end in pairwise(drawn)]
    print(
        f"{name}: {1000 / statistics.mean(gaps):.0f} frames a second of {1000 / FRAME_MS:.0f}"
        f" asked, {sum(it.cpu for it in stalls) / len(drawn):.1f} ms of CPU each, 95% within"
        f" {statistics.quantiles(gaps, n=20)[-1]:.0f} ms\n    {_summary(stalls)}"
    )
