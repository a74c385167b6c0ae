"""The parts of a window that many tests look at."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from editor.features import characters, curve
from editor.features.design import proposals


def cards_of(workbench):
    return workbench.require(characters.install)


def curve_of(workbench):
    return workbench.require(curve.install)


def proposals_of(workbench):
    return workbench.require(proposals.install)


def finish_layout():
    """Each pass can ask the enclosing layout for another, so go as deep as widgets nest."""
    for _ in range(10):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
