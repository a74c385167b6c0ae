"""Real mouse and key events, aimed at the cells of a workbench's canvas."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def pixel(workbench, cell):
    return workbench.canvas.view.centre(cell).toPoint()


def press(workbench, cell, modifiers=PLAIN, button=LEFT):
    QTest.mousePress(workbench.canvas, button, modifiers, pixel(workbench, cell))


def move(workbench, cell, modifiers=PLAIN):
    move_to_pixel(workbench, pixel(workbench, cell), modifiers)


def move_to_pixel(workbench, point, modifiers=PLAIN):
    # QTest.mouseMove cannot hold a modifier.
    canvas, none = workbench.canvas, Qt.MouseButton.NoButton
    places = QPointF(point), QPointF(canvas.mapToGlobal(point))
    event = QMouseEvent(QMouseEvent.Type.MouseMove, *places, none, none, modifiers)
    QApplication.sendEvent(canvas, event)


def release(workbench, cell, modifiers=PLAIN, button=LEFT):
    QTest.mouseRelease(workbench.canvas, button, modifiers, pixel(workbench, cell))


def drag(workbench, *cells, modifiers=PLAIN, button=LEFT):
    """With one cell, a click."""
    press(workbench, cells[0], modifiers, button)
    for cell in cells[1:]:
        move(workbench, cell, modifiers)
    release(workbench, cells[-1], modifiers, button)


def wheel(workbench, point, notches, modifiers=PLAIN):
    canvas = workbench.canvas
    places = QPointF(point), QPointF(canvas.mapToGlobal(point))
    turn = QPoint(), QPoint(0, 120 * notches)
    state = Qt.MouseButton.NoButton, modifiers, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(canvas, QWheelEvent(*places, *turn, *state))


def keys(*names):
    """Type such as "Ctrl+Z" or "Enter" at whatever has the focus."""
    for name in names:
        combination = QKeySequence(name)[0]
        target = QApplication.focusWidget() or QApplication.activeWindow()
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
