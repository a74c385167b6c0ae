"""Writes packs off the GUI thread, one at a time and in the order asked."""

from collections import deque
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, Signal

from editor.shell.files.opening import fingerprint
from editor.state.jobs import JobRunner
from solver_core.errors import FileError
from solver_core.formats.overwrite import OverwriteGuard
from solver_core.formats.pack import save_pack
from solver_core.formats.pack.writing import renaming_notice
from solver_core.model import Pack
from solver_core.runtime.folders import is_sample
from solver_core.runtime.job import Job

_WITHOUT_INPUT = (
    QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents
    | QEventLoop.ProcessEventsFlag.WaitForMoreEvents
)


class ChangedOnDiskError(FileError):
    """Another program has written the file, and the designer has not agreed to replace it."""


class SaveRequest(NamedTuple):
    pack: Pack
    path: Path
    may_replace: bool
    """The designer has agreed to replace whatever is there."""


class SavedPack(NamedTuple):
    pack: Pack
    path: Path
    fingerprint: str | None
    backups: list[str]
    renaming_notice: str


class Saver(QObject):
    saved = Signal(object)
    failed = Signal(object, object)
    """The path, and the exception."""

    def __init__(self, jobs: JobRunner, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._queue: deque[SaveRequest] = deque()
        self._has_failed = False
        self.requests = 0
        """How many saves have been asked for."""
        self.fingerprint: str | None = None
        """The file's content hash when this window last read or wrote it."""

    @property
    def destination(self) -> Path | None:
        """Where the last unfinished save is going."""
        return self._queue[-1].path if self._queue else None

    def save(self, request: SaveRequest) -> None:
        self.requests += 1
        self._queue.append(request)
        if len(self._queue) == 1:
            self._start()

    def finish(self) -> bool:
        """Wait for the unfinished saves, and return False if the last of them failed.

        Meanwhile the window is drawn, and keeps its input for later.
        """
        if not self._queue:
            return True
        while self._queue:
            QCoreApplication.processEvents(_WITHOUT_INPUT)
        return not self._has_failed

    def _start(self) -> None:
        if self._queue:
            write = partial(_write, self._queue[0], self.fingerprint)
            self._jobs.start("save", write, self._done, on_error=self._fail, needs_kernels=False)

    def _done(self, saved: SavedPack) -> None:
        self._queue.popleft()
        self.fingerprint, self._has_failed = saved.fingerprint, False
        self._start()
        self.saved.emit(saved)

    def _fail(self, error: Exception) -> None:
        path, self._has_failed = self._queue[0].path, True
        self._queue = deque(it for it in self._queue if it.path != path)
        self._start()
        self.failed.emit(path, error)


def _write(request: SaveRequest, known: str | None, _: Job) -> SavedPack:
    """It cannot be cancelled."""
    pack, path, may_replace = request
    if is_sample(path):
        raise FileError(f"{path}: this folder holds the samples; choose another")
    found, backups = fingerprint(path), []
    if known and found == known:
        save_pack(pack, path)  # All that the file holds came from this document.
    elif may_replace or found is None:
        backups = OverwriteGuard(pack=pack, force=True).save_pack(pack, path)
    else:
        raise ChangedOnDiskError(f"“{path.name}” has changed on disk since it was opened.")
    return SavedPack(pack, path, fingerprint(path), backups, renaming_notice(pack))
