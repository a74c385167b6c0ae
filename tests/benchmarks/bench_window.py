"""How quickly the real window starts, draws and answers. Each scene is a process of its own.

    xvfb-run -a -s "-screen 0 1366x768x24" python -m tests.benchmarks.bench_window [SCENE…]

A stall is the time between two turns of the event loop. A frame is one input and all that it
leads to on the window's thread, painting included.
"""

import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor import app
from editor.window import MainWindow
from solver_core.formats import save_pack
from solver_core.model import Pack
from tests.benchmarks.levels import SCREEN, mario, stretched
from tests.editor import gestures

FRAME_MS = 16
OVERLAY = "overlay.reach"


def run_until(done, each_frame=None):
    """Run the event loop, and return its stalls in milliseconds: by the clock, and of CPU."""
    loop, stalls, last = QEventLoop(), [], (time.perf_counter(), time.thread_time())

    def turn():
        nonlocal last
        now = time.perf_counter(), time.thread_time()
        stalls.append([(end - start) * 1000 for start, end in zip(last, now, strict=True)])
        last = now
        if done():
            loop.quit()

    for interval, slot in ((1, turn), (FRAME_MS, each_frame or (lambda: None))):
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


def settled(workbench):
    return lambda: workbench.figures.solver.wait(0) and workbench.jobs.idle


def unseen(level):
    """The level with some random blocks in its top row, so that no cached result fits it."""
    return level.with_tiles({(x, 0): "#" for x in random.sample(range(level.width), 8)})


def stroke(workbench):
    """A step of an endless stroke that paints and rubs out a strip of sky."""
    seen, step = workbench.canvas.view.visible(workbench.document.level), 0
    cells = [(seen.x + 3 + n, seen.y + 2) for n in range(30)]

    def advance():
        nonlocal step
        lap, place = divmod(step, len(cells))
        if place == 0:
            gestures.release(workbench, cells[-1])
            workbench.actions["tool.eraser" if lap % 2 else "tool.brush"].trigger()
            gestures.press(workbench, cells[0])
        gestures.move(workbench, cells[place])
        step += 1

    return advance


def show_frames(name, advance):
    wall, cpu = [], []

    def frame():
        began, used = time.perf_counter(), time.thread_time()
        advance()
        QApplication.sendPostedEvents()
        wall.append((time.perf_counter() - began) * 1000)
        cpu.append((time.thread_time() - used) * 1000)

    began = time.perf_counter()
    run_until(lambda: len(wall) >= 240, frame)
    print(
        f"{name}: {len(wall) / (time.perf_counter() - began):.0f} frames a second of"
        f" {1000 / FRAME_MS:.0f} asked; median {statistics.median(wall):.1f} ms"
        f" ({statistics.median(cpu):.1f} of CPU), 95th percentile"
        f" {statistics.quantiles(wall, n=20)[-1]:.1f} ms"
    )


def show_stalls(name, stalls):
    wall, cpu = zip(*stalls, strict=True)
    print(
        f"{name}: longest stall {max(wall):.0f} ms (most CPU {max(cpu):.0f} ms),"
        f" {sum(stall > 50 for stall in wall)} over 50 ms in {sum(wall) / 1000:.1f} s"
        f" ({sum(cpu) / 1000:.1f} s of the window's CPU)"
    )


def start(workbench):
    workbench.canvas.repaint()
    seconds = time.time() - float(os.environ["LAUNCHED"])
    print(f"warm start: window drawn after {seconds:.2f} s ({time.thread_time():.2f} s of CPU)")
    workbench.jobs.start("load", workbench.figures.solver.wait_ready, lambda _: None)
    show_stalls("while the solver loads", run_until(settled(workbench)))


def frames(workbench):
    long = stretched(SCREEN, 1000)
    rows = (*["." * 1000] * 2, *long.rows * 7)
    enemies = [replace(e, at=(e.at[0], 97), to=(e.to[0], 97)) for e in long.enemies]
    workbench.adopt(Pack(levels=(replace(long, rows=rows, start=(1, 97), enemies=enemies),)))
    workbench.actions[OVERLAY].trigger()
    run_until(lambda: workbench.figures.progress().ready)
    run_until(lambda: workbench.jobs.idle)
    camera = workbench.canvas.camera
    show_frames("1000×100, scrolling", lambda: camera.pan(-24, 0))
    show_frames("1000×100, painting", stroke(workbench))
    workbench.canvas.controls.let_go()
    camera.zoom_to(3)
    show_frames("1000×100 zoomed out, scrolling", lambda: camera.pan(-4, 0))


def pack(workbench):
    levels = [replace(unseen(stretched(SCREEN, 60)), id=f"level-{n}") for n in range(200)]
    path = Path(os.environ["LEAPCOUNT_STATE"]) / "many.leap"
    save_pack(Pack(levels=tuple(levels)), path)
    run_until(settled(workbench))
    began = time.perf_counter()
    workbench.files.open([path])
    run_until(lambda: workbench.document.path == path)
    gestures.drag(workbench, (5, 5))
    workbench.canvas.repaint()
    assert workbench.document.modified
    print(f"200 levels: first edit drawn {time.perf_counter() - began:.2f} s after opening")
    show_stalls("while the curve fills in", run_until(settled(workbench)))


def painting(workbench):
    level = unseen(mario() or stretched(SCREEN, 202))
    workbench.adopt(Pack(levels=(level,)))
    run_until(settled(workbench))
    show_stalls(f"painting on {level.id}", run_until(for_seconds(8), stroke(workbench)))


def first_run(workbench):
    stalls = run_until(lambda: workbench.figures.progress().ready, stroke(workbench))
    show_stalls("painting during first-run compilation", stalls)


SCENES = {scene.__name__: scene for scene in (start, frames, pack, painting, first_run)}


def play(scene):
    window = next(each for each in QApplication.topLevelWidgets() if isinstance(each, MainWindow))
    try:
        QTest.qWaitForWindowExposed(window)
        scene(window.workbench)
        kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(
            f"    peak memory {kilobytes / (1024**2 if sys.platform == 'darwin' else 1024):.0f} MB"
        )
    finally:
        window.close_keeping_work()


def main(names):
    for warming in (["compileall", "-q", "editor", "solver_core"], ["solver_core.live.warm_up"]):
        subprocess.run([sys.executable, "-m", *warming], check=True)
    for name in names or SCENES:
        with tempfile.TemporaryDirectory() as folder:
            settings = {"LEAPCOUNT_STATE": folder, "SCENE": name, "LAUNCHED": str(time.time())}
            if name == "first_run":
                settings["LEAPCOUNT_CACHE"] = folder
            command = [sys.executable, "-m", __spec__.name]
            subprocess.run(command, env={**os.environ, **settings}, check=True)


if __name__ == "__main__":
    if "SCENE" in os.environ:
        application = QApplication([])
        QTimer.singleShot(0, lambda: play(SCENES[os.environ["SCENE"]]))
        app.run()
    else:
        main(sys.argv[1:])
