"""Gestures. They enter at the window, so that Qt routes them as it does a designer's."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from tests.editor.gestures import LEFT, PLAIN


class Gesture(NamedTuple):
    words: str
    make: Callable[[], object] = lambda: None
    then_rest_ms: int = 0


def rest(milliseconds):
    return Gesture("", then_rest_ms=milliseconds)


def modal_widget():
    """The popup or modal dialog that takes all input, if there is one."""
    return QApplication.activePopupWidget() or QApplication.activeModalWidget()


def name_of(widget):
    text = widget.accessibleName() or widget.property("text") or widget.objectName()
    return f"{type(widget).__name__} {text!r:.40} in {type(widget.window()).__name__}"


def mouse(verb, widget, point=None, button=LEFT, modifiers=PLAIN):
    """`verb` is Press, Move, Release, Click or DClick. The point may be outside the widget."""
    if not isValid(widget) or not widget.isVisible():
        return rest(0)
    point = widget.rect().center() if point is None else point
    window = widget.window()
    place = _in_window(widget, point)
    action = QTest.MouseAction[f"Mouse{verb}"]
    held = Qt.MouseButton.NoButton if verb == "Move" else button
    words = f"{verb} {held.name} {modifiers.name} at {point.toTuple()} of {name_of(widget)}"
    return Gesture(
        words, partial(QTest.mouseEvent, action, window.windowHandle(), held, modifiers, place)
    )


def wheel(widget, point, notches, modifiers=PLAIN):
    window = widget.window()
    place, turn = QPointF(_in_window(widget, point)), QPoint(0, 120 * notches)
    return Gesture(
        f"wheel {notches} {modifiers.name} on {name_of(widget)}",
        partial(QTest.wheelEvent, window.windowHandle(), place, turn, QPoint(), modifiers),
    )


def hover(widget, point):
    """What Qt sends when the pointer rests."""
    event = QHelpEvent(QEvent.Type.ToolTip, point, widget.mapToGlobal(point))
    return Gesture(f"hover on {name_of(widget)}", partial(QApplication.sendEvent, widget, event))


def key(name, verb="Click"):
    """Such as "Ctrl+Z", at whatever has the focus. `verb` is Press, Release or Click."""
    combination = QKeySequence(name)[0]

    def send(action):
        if window := modal_widget() or QApplication.activeWindow():
            modifiers = combination.keyboardModifiers()
            QTest.keyEvent(action, window.windowHandle(), combination.key(), modifiers)

    return Gesture(f"key {verb} {name}", partial(send, QTest.KeyAction[verb]))


def write(text):
    """Text in any script, as a keyboard layout delivers it."""

    def send():
        if target := QApplication.focusWidget():
            QApplication.sendEvent(target, QKeyEvent(QEvent.Type.KeyPress, 0, PLAIN, text))

    return Gesture(f"write {text!r:.60}", send)


def focus(widget):
    def give():
        widget.activateWindow()
        widget.setFocus()

    return Gesture(f"focus {name_of(widget)}", give, then_rest_ms=1)


def _in_window(widget, point):
    """QTest takes a null point for the window's centre, and warns of one outside it."""
    place = widget.mapTo(widget.window(), point)
    right, bottom = (side - 1 for side in widget.window().windowHandle().size().toTuple())
    return QPoint(min(max(place.x(), 1), right), min(max(place.y(), 1), bottom))
