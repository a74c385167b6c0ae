"""Tells when files may have changed, however their editor saves them."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

_QUIET_MS = 150
"""A save is often several writes, or a delete and a rename."""


class Watcher(QObject):
    stirred = Signal()
    """Something happened, and has been over for a moment."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._watcher = QFileSystemWatcher(self)
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._quiet.timeout.connect(self.stirred)
        self._watcher.fileChanged.connect(self.stir)
        self._watcher.directoryChanged.connect(self.stir)
        # Network drives send no events, so coming back from the other editor counts as one.
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self._stir_if_active)

    def stir(self) -> None:
        self._quiet.start()

    def watch(self, files: Iterable[Path]) -> None:
        """Watch just these. Call it after each stir: a file that was replaced drops out."""
        # Its folder tells when a file comes back, and the one above when the folder does.
        wanted = {it.as_posix() for file in files for it in (file, *file.parents[:2])}
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if unwanted := watched - wanted:
            self._watcher.removePaths(list(unwanted))
        if (new := wanted - watched) and len(self._watcher.addPaths(list(new))) < len(new):
            self.stir()  # It may have changed while nobody was watching.

    def stop(self) -> None:
        self.watch(())
        self._quiet.stop()

    def _stir_if_active(self, state: Qt.ApplicationState) -> None:
        if state == Qt.ApplicationState.ApplicationActive and self._watcher.directories():
            self.stir()
