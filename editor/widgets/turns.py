"""Spreads slow work, such as showing a large dialog, over several turns of the event loop."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

_PAUSE_MS = 2
"""With none, Qt would take the next step before other timers and input."""


def in_turns(owner: QObject, *steps: Callable[[], object]) -> None:
    """Take each step in a later turn of its own, for as long as `owner` lives."""

    def take_first() -> None:
        steps[0]()
        in_turns(owner, *steps[1:])

    if steps:
        QTimer.singleShot(_PAUSE_MS, owner, take_first)


def paint_next_turn(window: QWidget) -> None:
    """Let input in between a change to the whole window and its painting, which are both slow."""
    window.update()  # While Qt awaits this request, it makes no other.
    QCoreApplication.removePostedEvents(window, QEvent.Type.UpdateRequest)
    in_turns(window, lambda: QCoreApplication.postEvent(window, QEvent(QEvent.Type.UpdateRequest)))


def bring_up(window: QWidget, *steps: Callable[[], object]) -> None:
    """Show a window in front. The first time, that follows `steps` and its `preparations`."""

    def show() -> None:
        window.show()
        window.raise_()
        window.activateWindow()

    if window.windowHandle():
        show()
    else:
        in_turns(window, *steps, *preparations(window), show)


def preparations(window: QWidget) -> tuple[Callable[[], object], ...]:
    """The slow steps that showing a window for the first time would take all at once."""
    return window.ensurePolished, lambda: (layout := window.layout()) and layout.activate()
