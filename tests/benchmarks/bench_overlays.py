"""How soon each overlay follows an edit, what it costs to paint, and the memory that it takes.

Run as `python -m tests.benchmarks.bench_overlays [follow] [paint] [memory]`. All of it goes through
the real window, with the three starter characters being recounted meanwhile.
"""

import gc
import os
import resource
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtWidgets import QApplication

from editor.canvas.overlays.catalogue import OVERLAYS
from editor.features.insight.overlays import Overlays
from editor.window import MainWindow
from solver_core.model import RUNNER, STARTER_CHARACTERS, Pack
from tests.benchmarks.levels import SCREEN, mario, stretched

EDITS, FRAMES = 5, 60


@contextmanager
def window_on(level, characters=STARTER_CHARACTERS, chosen="runner"):
    window = MainWindow(Pack(levels=(level,), characters=characters))
    window.show()
    window.workbench.view.choose_character(chosen)
    try:
        yield window.workbench, window.workbench.findChild(Overlays)
    finally:
        window.workbench.document.mark_saved(None, window.workbench.document.pack)
        window.close()


def wait(overlays):
    """Seconds until the overlay is current and painted."""
    start = time.perf_counter()
    while overlays.query.stale:
        QApplication.processEvents()
        time.sleep(0.002)
    QApplication.processEvents()
    return time.perf_counter() - start


def follow(level):
    print(f"{level.id}, Runner: from an edit to the overlay on screen, wall time")
    with window_on(level) as (workbench, overlays):
        cells = ((x % level.width, x // level.width) for x in range(10_000))
        for name in OVERLAYS:
            overlays.show(name)
            wait(overlays)
            times, cpu = [], time.process_time()
            for _ in range(EDITS):
                # Each edit is a new one, so that no cache has the answer.
                edited = workbench.document.level.with_tiles({next(cells): "="})
                start = time.perf_counter()
                workbench.document.edit_level("Paint", edited)
                wait(overlays)
                times.append(1000 * (time.perf_counter() - start))
            cpu = 1000 * (time.process_time() - cpu) / EDITS
            wall = f"median {statistics.median(times):5.0f} ms, worst {max(times):5.0f}"
            print(f"  {name:8} {wall}   ({cpu:.0f} ms of CPU on all threads)")


def paint(level):
    """Storeys joined by ladders, so that every overlay has something to show all over."""
    floor = stretched(level, 1000)
    storey = [row.replace("G", ".") for row in floor.rows]
    rows = [*["." * 1000] * 2, *storey * 6, *floor.rows]
    enemies = [
        replace(e, at=(e.at[0], e.at[1] + 86), to=(e.to[0], e.to[1] + 86)) for e in floor.enemies
    ]
    tall = replace(floor, rows=rows, enemies=enemies, start=(1, 97), moves=1200, source=None)
    tall = tall.with_tiles({(x, y): "H" for x in range(3, 1000, 40) for y in range(2, 98)})
    print("1000×100: a frame of the canvas, in ms of CPU: first after a zoom / median / worst")
    with window_on(tall, (RUNNER,)) as (workbench, overlays):
        canvas = workbench.canvas

        def frame(change):
            start = time.thread_time()
            change()
            canvas.repaint()
            return 1000 * (time.thread_time() - start)

        for name in ("", *OVERLAYS):
            overlays.show(name)
            wait(overlays)
            figures = []
            for scale in (0.5, 8, 24):
                canvas.camera.zoom_to(scale)
                first = frame(lambda: canvas.reveal((100, 95), flash=False))
                step = 1 if scale < 1 else 16
                times = [frame(lambda s=step: canvas.camera.pan(-s, 0)) for _ in range(FRAMES)]
                median = statistics.median(times)
                figures.append(f"{scale:3} px: {first:5.1f} /{median:5.1f} /{max(times):5.1f}")
            print(f"  {name or 'none':8}", "   ".join(figures))


def memory(level):
    print("1000×14, Agile: each overlay in turn, with every panel")
    with window_on(stretched(level, 1000), chosen="agile") as (workbench, overlays):
        workbench.actions["panel.hardness"].trigger()
        for name in OVERLAYS:
            overlays.show(name)
            seconds = wait(overlays)
            print(f"  {name:8} {seconds:5.1f} s {overlays.query.error_text}")
        workbench.actions["panel.routes"].trigger()
        until = time.perf_counter() + 0.5
        while time.perf_counter() < until or not workbench.jobs.idle:
            QApplication.processEvents()
            time.sleep(0.01)
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    print(f"  the whole process peaked at {peak / 1e6:.0f} MB")


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    gc.disable()  # As in the application, which collects on a timer.
    application, level = QApplication([]), mario() or SCREEN
    for part in (follow, memory, paint):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as state:
                os.environ["LEAPCOUNT_STATE"] = state
                part(replace(level, source=None))
            gc.collect()
    application.quit()


if __name__ == "__main__":
    main()
