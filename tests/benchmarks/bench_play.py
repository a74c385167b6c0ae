"""What routes and crowds cost a worker, and what a playtest and ghosts cost the window's thread.

Run as `python -m tests.benchmarks.bench_play`. Times are CPU time, painting included.
"""

import os
import resource
import statistics
import tempfile
import time
from dataclasses import replace

from PySide6.QtWidgets import QApplication

from editor.features.playtest.ghosts.replay import Replay
from editor.features.playtest.mode import PlayMode
from editor.window import MainWindow
from solver_core.analysis.ghosts import find_teams
from solver_core.analysis.warm_up import warm_up
from solver_core.counting.solver import LevelSolver
from solver_core.model import RUNNER, STARTER_CHARACTERS, Enemy, Level, Pack
from solver_core.playtest.game import GameStage
from solver_core.runtime.job import Job
from tests.benchmarks.levels import SCREEN, mario, stretched

LARGEST = Level(
    "2048×146, three doors, 2,000 enemies",
    ("ABC".ljust(2048, "."), *["." * 2048] * 143, "..abc".ljust(2047, "o") + "G", "#" * 2048),
    start=(0, 144),
    enemies=tuple(Enemy((x + 47, 144), (0, 144), speed=1) for x in range(2000)),
)


def milliseconds(work):
    start = time.thread_time()
    work()
    return 1000 * (time.thread_time() - start)


def time_searches(level):
    for kind in ("shortest", "safest", "crowd"):

        def search(kind=kind):
            solver = LevelSolver(level, STARTER_CHARACTERS)
            find_teams(solver, [RUNNER.id], kind, 0.25, 0, Job())

        print(f"{level.id}: Runner's {kind}, from scratch: {milliseconds(search):.0f} ms")


def report_frames(title, canvas, elapse):
    times = [milliseconds(lambda: (elapse(1 / 60), canvas.repaint())) for _ in range(180)]
    print(f"{title}: median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms")


def time_window(level, ghosts):
    window = MainWindow(Pack(levels=(level,)), ["playtest"])
    window.show()
    workbench = window.workbench
    workbench.view.choose_character(RUNNER.id)
    if not ghosts:  # Stopping the counts would stop the search for ghosts too.
        workbench.figures.solver.stop()
    QApplication.processEvents()
    mode = PlayMode(workbench, None, whole_pack=False)
    print(f"{level.id}: beginning a playtest: {milliseconds(mode.begin):.0f} ms")

    def run_on(seconds):
        if mode.game.stage is GameStage.OVER:
            mode.obey("retry")
        mode.button_down("RIGHT", 1)
        mode.elapse(seconds)

    report_frames(f"{level.id}: a playtest frame", workbench.canvas, run_on)
    if ghosts:
        replay = workbench.findChild(Replay)
        replay.choose(kind="crowd")
        replay.start_race()
        while replay.ghosts is None:
            time.sleep(0.01)
            QApplication.processEvents()
        report_frames(f"{level.id}: a frame of racing crowds", workbench.canvas, replay.elapse)
    window.close()


def main():
    warm_up()
    level = mario() or replace(stretched(SCREEN, 200), id="200×14")
    time_searches(level)
    time_searches(stretched(level, 1000))
    print(f"peak memory so far: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as os.environ["LEAPCOUNT_STATE"]:
        application = QApplication([])
        time_window(level, ghosts=True)
        time_window(LARGEST, ghosts=False)
        application.shutdown()


if __name__ == "__main__":
    main()
