"""`python -m tests.editor.designer SCENE [FILE]` uses the real application."""

import sys

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor import app
from editor.window import MainWindow
from tests.editor import gestures


def paint_until_killed(workbench):
    gestures.drag(workbench, (3, 3), (6, 3))
    print(workbench.recovery.journal.path, flush=True)


def paint_save_and_quit(workbench):
    workbench.canvas.shows_grid = False
    gestures.keys("P")
    gestures.drag(workbench, (0, 0), (16, 5))
    gestures.keys("Ctrl+S")
    gestures.move(workbench, (19, 7))
    while workbench.canvas.grab() and not workbench.canvas.is_complete:
        pass
    # A seam would let the sky, which is blue in both themes, show through the brown ground.
    view, picture = workbench.canvas.view, workbench.canvas.grab().toImage()
    y = round(view.centre((0, 3)).y() * view.ratio)
    left, right = (round(view.point(x, 0).x() * view.ratio) for x in (3, 15))
    colours = (picture.pixelColor(x, y) for x in range(left, right))
    seams = sum(colour.blue() > colour.red() for colour in colours)
    print(QApplication.platformName(), view.ratio, seams, flush=True)
    gestures.keys("Ctrl+Q")


def act():
    window = next(each for each in QApplication.topLevelWidgets() if isinstance(each, MainWindow))
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    globals()[sys.argv[1]](window.workbench)


if __name__ == "__main__":
    application = QApplication([])
    QTimer.singleShot(0, act)
    sys.exit(app.run(sys.argv[2:]))
