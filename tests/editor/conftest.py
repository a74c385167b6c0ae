"""Windows for tests, and the check that none leaves a thread, process or widget behind."""

import gc
import math
import multiprocessing
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from editor.window import MainWindow
from solver_core.model import Level, Pack
from tests.editor.scripted_solver import ScriptedSolver

FLAT = Level("flat", ("." * 20,) * 5 + ("." * 18 + "G.",) + ("#" * 20,) * 2, start=(1, 5))


@pytest.fixture(autouse=True)
def _collect_on_this_thread():
    """As in the application: a collection on a worker thread could destroy a QObject there."""
    gc.disable()
    yield
    gc.collect(1)
    gc.enable()


@pytest.fixture
def open_window(qtbot, monkeypatch):
    """`open_window(pack, features=[...])` shows a window, and returns its workbench.

    Without `features` all are installed. The default pack has one flat level of 20×8.
    """
    monkeypatch.setattr("editor.canvas.canvas.CHUNK_SECONDS", math.inf)  # Every frame is whole.
    threads = set(threading.enumerate())
    widgets = set(QApplication.topLevelWidgets())
    children = set(multiprocessing.active_children())
    windows = []

    def open_(pack=None, features=None, start_solver=True):
        window = MainWindow(pack or Pack(levels=(FLAT,)), features)
        windows.append(window)
        if start_solver:
            window.workbench.figures.solver.start()
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window.workbench

    yield open_
    for window in windows:
        window.close_keeping_work()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not set(threading.enumerate()) - threads, "a thread outlived its window"
    assert not set(multiprocessing.active_children()) - children, "a process outlived its window"
    if set(QApplication.topLevelWidgets()) - widgets:
        gc.collect()
    leaked = [each for each in set(QApplication.topLevelWidgets()) - widgets if each.isVisible()]
    assert not leaked, "a widget outlived its window"


@pytest.fixture
def settle(qtbot):
    """`settle(workbench)` waits until the figures, the jobs and their timers are done and shown."""

    def wait(workbench):
        def idle():
            QApplication.processEvents()  # Layouts and repaints follow the last result.
            return workbench.idle

        qtbot.waitUntil(idle, timeout=180_000)

    return wait


@pytest.fixture
def open_scripted(open_window, monkeypatch):
    """`open_window`, with a `ScriptedSolver` as `workbench.figures.solver`."""
    monkeypatch.setattr("editor.state.figures.LiveSolver", ScriptedSolver)
    return open_window


@pytest.fixture
def bench(open_window):
    """A window on one flat level of 20×8, with only the features that edit it."""
    yield open_window(features=["painting", "view", "levels", "help"])
    QApplication.clipboard().clear()
