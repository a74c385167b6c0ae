"""Starts the editor."""

import gc
import os
import sys
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from editor.heap import release_free_pages, share_one_heap
from editor.safety import CrashHandler, GarbageCollector
from editor.shell.files.opening import TOUR, Opened, read_pack
from editor.shell.files.recent import RecentFiles
from editor.shell.workbench import Workbench, open_settings
from editor.window import MainWindow
from solver_core.errors import FileError, LeapcountError
from solver_core.formats.importer import is_pack_file
from solver_core.model import Pack
from solver_core.runtime.priority import note_turn

_IDLE_MS, _TURN_MS = 1000, 8


def run(paths: Sequence[str | Path] = ()) -> int:
    """Show the window until it is closed, and return the exit status."""
    share_one_heap()
    application = QApplication.instance() or QApplication(sys.argv[:1])
    application.setApplicationName("Leapcount")
    GarbageCollector(application)
    window = start([Path(path).absolute() for path in paths])
    CrashHandler(window).install()
    _follow_background_work(window.workbench)
    gc.freeze()
    return application.exec()


def start(paths: Sequence[Path]) -> MainWindow:
    """Show a window on the given files, or else the last pack, or else the sample."""
    is_one_pack = len(paths) == 1 and is_pack_file(paths[0])
    recent = () if paths else RecentFiles(open_settings()).paths()
    last = islice((path for path in recent if is_pack_file(path) and os.access(path, os.R_OK)), 1)
    opened, error = _first_readable([*(paths if is_one_pack else last), TOUR])
    window = MainWindow(opened.pack)
    workbench = window.workbench
    workbench.files.show(opened)
    if error:
        workbench.notices.report(error, "Cannot open")
    try:
        workbench.recovery.offer_abandoned_work()
    except FileError as failure:
        workbench.notices.report(failure, "Cannot look for unsaved work")
    room = window.screen().availableSize()
    if not workbench.settings.contains("geometry") and room.width() <= window.width():
        window.resize(window.size().boundedTo(room))
        window.setWindowState(Qt.WindowState.WindowMaximized)
    window.show()
    if paths and not is_one_pack:
        QTimer.singleShot(0, window, lambda: workbench.files.open(paths))
    return window


def _follow_background_work(workbench: Workbench) -> None:
    """Workers give way to the window while they are busy. Afterwards their memory is released."""
    turns = QTimer(workbench, interval=_TURN_MS)
    idle = QTimer(workbench, singleShot=True, interval=_IDLE_MS)

    def on_work() -> None:
        idle.start()
        if not turns.isActive():
            turns.start()

    def on_idle() -> None:
        turns.stop()
        note_turn(expect_more=False)
        release_free_pages()

    turns.timeout.connect(note_turn)
    idle.timeout.connect(on_idle)
    for signal in (workbench.figures.changed, workbench.jobs.changed):
        signal.connect(on_work)


def _first_readable(paths: Sequence[Path]) -> tuple[Opened, LeapcountError | None]:
    first_error = None
    for path in paths:
        try:
            return read_pack(path), first_error
        except LeapcountError as error:
            first_error = first_error or error
    return Opened(Pack()), first_error
