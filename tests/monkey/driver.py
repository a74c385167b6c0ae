"""Plays a script of gestures inside the application's own event loop, and stops at any fault."""

import faulthandler
import logging
import os
import signal
import sys
import threading
import time
import traceback
import warnings
from collections import deque

from PySide6.QtCore import QObject, QThread, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from editor import app
from editor.window import MainWindow
from tests.monkey.inputs import rest

TIMEOUT_SECONDS = 240
"""Long enough to compile the kernels on a busy machine. Anything longer is a hang."""
_OFFSCREEN_WARNING = "This plugin does not support"


def until(done, what):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not done():
        assert time.monotonic() < deadline, f"hung waiting for {what}"
        yield rest(10)


def perform(script, paths):
    """Run the application on `paths` with the gestures of `script(window)`. Returns its status."""
    if os.environ.get("QT_QPA_PLATFORM") == "offscreen":
        os.environ["QT_QPA_PLATFORM"] += ":configfile=tests/monkey/screen.json"
    application = QApplication([])
    driver = Driver(application)
    QTimer.singleShot(0, driver, lambda: driver.begin(script))
    status = app.run(paths)
    if application.platformName() == "offscreen":
        # That platform frees what was copied after Python has ended, which crashes.
        application.clipboard().clear()
    return status


class Driver(QObject):
    """The script only yields gestures, so it runs on while a modal dialog blocks one."""

    def __init__(self, parent):
        super().__init__(parent)
        self._trail = deque(maxlen=60)
        self._began = time.monotonic()
        self._blocked_at = [0]
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._next)
        faulthandler.enable()
        warnings.simplefilter("error")
        qInstallMessageHandler(self._qt_says)
        handler = logging.Handler(logging.WARNING)
        handler.emit = lambda record: self.fail(handler.format(record))
        logging.getLogger().addHandler(handler)

    def begin(self, script):
        window = next(w for w in QApplication.topLevelWidgets() if isinstance(w, MainWindow))
        sys.excepthook = lambda _, error, __: self._raised(error)
        sys.unraisablehook = threading.excepthook = lambda raised: self._raised(raised.exc_value)
        window.workbench.notices.report_bug = lambda *words: self.fail("\n".join(words))
        signal.signal(signal.SIGTERM, lambda *_: self.fail("told to stop"))
        self._script = script(window)
        self._timer.start()

    def fail(self, why):
        print("The last gestures:", *self._trail, sep="\n  ", file=sys.stderr)
        print(f"FAULT: {why}", file=sys.stderr, flush=True)
        os._exit(1)

    def _next(self):
        depth = QThread.currentThread().loopLevel()
        if depth <= self._blocked_at[-1]:  # QTest turns the loop in the middle of a gesture.
            self._timer.start(1)
            return
        faulthandler.dump_traceback_later(TIMEOUT_SECONDS, exit=True)
        if gesture := next(self._script, None):
            if gesture.words:
                self._trail.append(f"{time.monotonic() - self._began:8.2f} {gesture.words}")
            self._timer.start(gesture.then_rest_ms)
            self._blocked_at.append(depth)
            gesture.make()
            self._blocked_at.pop()

    def _raised(self, error):
        self.fail("".join(traceback.format_exception(error)))

    def _qt_says(self, kind, _, message):
        harmless = kind in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg)
        if not (harmless or message.startswith(_OFFSCREEN_WARNING)):
            self.fail(f"Qt warns: {message}\n{''.join(traceback.format_stack(limit=8))}")
