"""Runs the window's event loop, and measures its stalls and frames."""

import statistics
import time
from itertools import pairwise

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

FRAME_MS = 16
STALL_MS = 50
_FRAMES = 120


def run_until(done, each_frame=None):
    """Run the event loop, and return its stalls in milliseconds: by the clock, and of CPU."""
    loop, stalls, last = QEventLoop(), [], (time.perf_counter(), time.thread_time())

    def turn():
        nonlocal last
        now = time.perf_counter(), time.thread_time()
        stalls.append([(end - start) * 1000 for start, end in zip(last, now, strict=True)])
        if done():
            loop.quit()
        last = time.perf_counter(), time.thread_time()  # `done` is not the window's work.

    for interval, slot in ((4, turn), (FRAME_MS, each_frame)):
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
    wall, cpu = zip(*stalls, strict=True)
    print(f"{name}: by the clock {_summary(wall)}; of the window's CPU {_summary(cpu)}")


def _summary(stalls):
    over = sum(stall > STALL_MS for stall in stalls)
    return f"longest {max(stalls):.0f} ms, {over} over {STALL_MS} in {sum(stalls) / 1000:.1f} s"


def show_frames(name, advance):
    """The CPU a frame is all that the window's thread did, the panels' own updates too."""
    drawn = []

    def frame():
        advance()
        QApplication.sendPostedEvents()
        drawn.append(time.perf_counter())

    wall, cpu = zip(*run_until(lambda: len(drawn) >= _FRAMES, frame), strict=True)
    gaps = [1000 * (end - start) for start, end in pairwise(drawn)]
    print(
        f"{name}: {1000 / statistics.mean(gaps):.0f} frames a second of {1000 / FRAME_MS:.0f}"
        f" asked, {sum(cpu) / len(drawn):.1f} ms of CPU each; 95% come within"
        f" {statistics.quantiles(gaps, n=20)[-1]:.0f} ms, longest stall {max(wall):.0f} ms"
        f" ({max(cpu):.0f} ms of CPU)"
    )
