"""What the level list, the cards, the curve and the level painter cost the window's thread.

Run as `python -m tests.benchmarks.bench_panels`. Times are CPU time, painting included.
"""

import gc
import os
import statistics
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication

from editor.features.levels.view import LevelsView
from editor.widgets import LIGHT, LevelPainter, thumbnail
from editor.widgets.svg import blank_image
from editor.window import MainWindow
from solver_core.formats.pack import load_pack
from solver_core.model import Level, Rect
from solver_core.runtime.folders import resource
from tests.editor.panels import cards_of, curve_of

ROUNDS = 15


def report(title, work, prepare=lambda: None):
    times = []
    for _ in range(ROUNDS):
        prepare()
        start = time.thread_time()
        work()
        times.append(1000 * (time.thread_time() - start))
    print(f"{title:58} median {statistics.median(times):6.1f} ms   worst {max(times):6.1f} ms")


def painter(tour):
    sample = tour.levels[-1]
    rows = islice(cycle(sample.rows), 100)
    level = Level("large", tuple((row * 1000)[:1000] for row in rows))
    screen = blank_image(1366, 768)

    def paint(size):
        with QPainter(screen) as on_screen:
            cells = Rect(0, 0, 1366 // size + 1, 768 // size + 1)
            LevelPainter(LIGHT, size).paint_level(on_screen, level, cells)

    for size in (1, 4, 24, 96):
        report(f"1000×100, a screenful at {size} px a cell", lambda size=size: paint(size))
    report("1000×100, thumbnail", lambda: thumbnail(level, LIGHT, QSize(164, 56)))


def panels(tour, level_count, character_count):
    levels = islice(
        cycle(replace(level, starts={}, characters=None) for level in tour.levels), level_count
    )
    characters = islice(cycle(tour.characters), character_count)
    pack = replace(
        tour,
        levels=tuple(replace(level, id=f"level-{n}") for n, level in enumerate(levels)),
        characters=tuple(replace(each, id=f"character-{n}") for n, each in enumerate(characters)),
        variants=(),
        target=None,
    )
    window = MainWindow(pack, ["levels", "characters", "curve"])
    workbench, size = window.workbench, f"{level_count} levels, {character_count} characters"
    document, curve, cards = workbench.document, curve_of(workbench), cards_of(workbench)
    window.show()
    workbench.figures.solver.start()
    workbench.figures.solver.wait(600)
    QApplication.processEvents()
    first, dug = document.level, cycle((True, False))
    pit = first.with_tiles({(x, y): "." for x in (8, 9) for y in range(first.height)})

    def edit():
        document.edit_level("Dig", pit if next(dug) else first)
        workbench.figures.solver.wait(600)
        window.repaint()  # Or the canvas's share would be counted.

    report(f"{size}: cards after an edit", lambda: (cards.refresh(), cards.repaint()), edit)
    report(f"{size}: curve after an edit", lambda: (curve.redraw(), curve.repaint()), edit)
    report(f"{size}: level list", window.findChild(LevelsView).viewport().repaint)
    document.mark_saved(None, document.pack)
    window.close()


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    gc.disable()  # As in the application, which collects on a timer.
    application = QApplication([])
    tour = load_pack(resource("samples", "tour.leap"))
    with tempfile.TemporaryDirectory() as state:
        os.environ["LEAPCOUNT_STATE"] = state
        painter(tour)
        for sizes in ((12, 3), (200, 3), (1000, 16)):
            panels(tour, *sizes)
    application.quit()


if __name__ == "__main__":
    main()
