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

_IDLE_MS = 1000


def run(paths: Sequence[str | Path] = ()) -> int:
    """Show the window until it is closed, and return the exit status."""
    share_one_heap()
    application = QApplication.instance() or QApplication(sys.argv[:1])
    application.setApplicationName("Leapcount")
    GarbageCollector(application)
    window = start([Path(path).absolute() for path in paths])
    CrashHandler(window).install()
    _release_memory_when_idle(window.workbench)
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


def _release_memory_when_idle(workbench: Workbench) -> None:
    timer = QTimer(workbench, singleShot=True, interval=_IDLE_MS)
    timer.timeout.connect(release_free_pages)
    for signal in (workbench.figures.changed, workbench.jobs.changed):
        signal.connect(lambda: timer.start())


def _first_readable(paths: Sequence[Path]) -> tuple[Opened, LeapcountError | None]:
    first_error = None
    for path in paths:
        try:
            return read_pack(path), first_error
        except LeapcountError as error:
            first_error = first_error or error
    return Opened(Pack()), first_error
