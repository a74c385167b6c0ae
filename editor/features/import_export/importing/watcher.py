"""Tells when files may have changed, however their editor saves them."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from solver_core.formats.maps.sources import stamp_of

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
        self._watcher.fileChanged.connect(lambda: self._quiet.start())
        self._watcher.directoryChanged.connect(self.stir)
        # Network drives send no events, so coming back from the other editor counts as one.
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self._stir_if_active)

    def stir(self) -> None:
        """Only a write to a file puts the moment off, as a busy folder is never quiet."""
        if not self._quiet.isActive():
            self._quiet.start()

    def watch(self, files: Iterable[Path]) -> None:
        """Watch just these. Call it after each stir: a file that was replaced drops out."""
        files = set(files)
        folders = map(_nearest_folder, {file.parent for file in files})
        wanted = {path.as_posix() for path in (*files, *folders)}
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


def _nearest_folder(folder: Path) -> Path:
    """The one in which a missing file, or its missing folder, will show up again."""
    return next((it for it in (folder, *folder.parents) if stamp_of(it)), folder)
