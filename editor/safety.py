"""Garbage collection on the GUI thread, and saving work after a bug or a signal to quit."""

import gc
import signal
import sys
import threading
import traceback
from types import TracebackType

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QDialog

from editor.window import MainWindow

_COLLECT_MS = 250
_SWITCH_SECONDS = 0.0001
"""Painting releases the GIL at many Qt calls, and may wait this long to get it back."""


class GarbageCollector(QObject):
    """Collects garbage on the GUI thread alone: elsewhere it could destroy a widget.

    Its timer also lets Python see signals such as Ctrl+C while Qt is waiting for events.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._modules = 0
        gc.disable()
        sys.setswitchinterval(_SWITCH_SECONDS)
        timer = QTimer(self, interval=_COLLECT_MS)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        counts, thresholds = gc.get_count(), gc.get_threshold()
        if len(sys.modules) != self._modules:
            # A library has been loaded. Its objects stay for good, and looking through them
            # would stall the window at every full collection.
            self._modules = len(sys.modules)
            gc.freeze()
        elif counts[0] > thresholds[0]:
            gc.collect(max(age for age in range(3) if counts[age] > thresholds[age]))


class CrashHandler(QObject):
    """Writes the recovery journal after an uncaught exception, and on a signal to quit."""

    _caught = Signal(object)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._last_place = ""
        # Queued, as the exception may have come from another thread or from painting.
        self._caught.connect(self._report, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = self.catch
        threading.excepthook = lambda raised: self._caught.emit(raised.exc_value)
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if number := getattr(signal, name, None):
                signal.signal(number, lambda *_: QTimer.singleShot(0, self._quit))

    def catch(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        self._caught.emit(error)

    def _report(self, error: BaseException) -> None:
        workbench = self._window.workbench
        place = "".join(traceback.format_tb(error.__traceback__))
        if place == self._last_place and "error" in workbench.notices.shown:
            return  # A fault in painting comes again with every frame.
        self._last_place = place
        traceback.print_exception(error)
        workbench.recovery.record_now()
        workbench.notices.report(error)

    def _quit(self) -> None:
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QDialog):
            dialog.reject()
            QTimer.singleShot(0, self._quit)
        else:
            self._window.close_keeping_work()
