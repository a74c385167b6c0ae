"""Signals when files may have changed, whichever way their editor saves them."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from editor.state.jobs import JobRunner
from solver_core.formats.maps.sources import stamp_of

_DEBOUNCE_MS = 150
"""A save is often several writes, or a delete and a rename."""


class Watcher(QObject):
    changed = Signal()
    """A file may have changed, and the writes have paused."""

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__(jobs)
        self._watcher = QFileSystemWatcher(self)
        self._folders: set[Path] = set()
        self._inodes: dict[str, int | None] = {}
        """Qt follows a file that is renamed away, so a name alone does not say what it watches."""
        self._debounce = jobs.timer(_DEBOUNCE_MS, self.changed.emit)
        self._watcher.fileChanged.connect(lambda: self._debounce.start())
        self._watcher.directoryChanged.connect(self._folder_changed)
        # Network drives send no events, so coming back from the other editor counts as one.
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self._check_if_active)

    def schedule_check(self) -> None:
        """Emit `changed` soon. Only writes to files postpone it: a folder may never go quiet."""
        if not self._debounce.isActive():
            self._debounce.start()

    def watch(self, files: Iterable[Path]) -> None:
        """Watch only these. Call it after each `changed`, as Qt drops a file that is replaced."""
        files = set(files)
        self._folders = {_nearest_folder(folder) for folder in {file.parent for file in files}}
        # Only the parent of a folder hears that it was renamed.
        ancestors = {parent for folder in self._folders for parent in folder.parents}
        inodes = {path.as_posix(): _inode(path) for path in (*files, *self._folders, *ancestors)}
        watched = {*self._watcher.files(), *self._watcher.directories()}
        kept = {
            name for name in watched if name in inodes and inodes[name] == self._inodes.get(name)
        }
        self._inodes = inodes
        if outdated := watched - kept:
            self._watcher.removePaths(list(outdated))
        if (new := inodes.keys() - kept) and len(self._watcher.addPaths(list(new))) < len(new):
            self.schedule_check()  # It may have changed while nobody was watching.

    def stop(self) -> None:
        self.watch(())
        self._debounce.stop()

    def _folder_changed(self, name: str) -> None:
        """An ancestor such as the home folder is often busy, and matters only if ours moved."""
        if Path(name) in self._folders or any(
            _inode(folder) != self._inodes[folder.as_posix()] for folder in self._folders
        ):
            self.schedule_check()

    def _check_if_active(self, state: Qt.ApplicationState) -> None:
        if state == Qt.ApplicationState.ApplicationActive and self._watcher.directories():
            self.schedule_check()


def _inode(path: Path) -> int | None:
    stamp = stamp_of(path)
    return stamp[2] if stamp else None


def _nearest_folder(folder: Path) -> Path:
    """The closest one that exists: a missing file or folder will reappear in it."""
    return next((it for it in (folder, *folder.parents) if stamp_of(it)), folder)
