"""Keeps this window's journal up to date, and offers to recover work after a crash."""

import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from editor.shell.files.files import Files
from editor.shell.files.journal import Journal, JournalHeader, abandoned_journals
from editor.shell.files.opening import Opened
from editor.shell.notices import Notices
from editor.state.document import Document
from editor.state.jobs import JobRunner
from solver_core.errors import FileError, LeapcountError

_DELAY_MS = 1000


class Recovery(QObject):
    def __init__(self, files: Files, document: Document, jobs: JobRunner, notices: Notices) -> None:
        super().__init__(files)
        self._files, self._document, self._jobs, self._notices = files, document, jobs, notices
        self.journal = Journal()
        self._offered: list[Journal] = []
        self._writing = threading.Lock()
        self._latest_write = 0
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._record_in_background)
        self._document.file_changed.connect(self._schedule)

    def record_now(self) -> bool:
        """Bring the journal up to date before returning, and say whether that worked."""
        try:
            self._prepare_write()()
        except LeapcountError as error:
            self._warn(error)
            return False
        return True

    def offer_abandoned_work(self) -> None:
        for journal in abandoned_journals():
            self._offered.append(journal)
            buttons: dict[str, Callable[[], object]] = {}
            try:
                header = journal.header()
            except FileError as error:
                text = str(error)
            else:
                when = time.strftime("%d %b at %H:%M", time.localtime(header.time))
                text = f"Unsaved work on “{header.title}” was left behind on {when}."
                buttons["Recover"] = partial(self._recover, journal, header)
            key = f"recovery {journal.path.stem}"
            buttons["Discard"] = journal.clear
            self._notices.post(key, text, "warning", buttons, outlives_pack=True)

    def close(self, *, keep: bool) -> None:
        """With `keep`, unsaved work stays on disk to be offered next time."""
        self._timer.stop()
        if keep:
            self.record_now()
        else:
            self.journal.clear()
        for journal in (self.journal, *self._offered):
            journal.release()

    def _schedule(self) -> None:
        if not self._document.modified:
            self._timer.start(0)
        elif not self._timer.isActive():  # Not restarted, or constant edits would delay it.
            self._timer.start(_DELAY_MS)

    def _record_in_background(self) -> None:
        if not (self._document.modified or self._latest_write):
            return
        try:
            record = self._prepare_write()
        except FileError as error:
            self._warn(error)
            return
        self._jobs.start(
            "journal",
            lambda _: record(),
            lambda _: self._notices.dismiss("journal"),
            on_error=self._warn,
            needs_kernels=False,
        )

    def _prepare_write(self) -> Callable[[], None]:
        """Snapshot the document, and return a function that writes it from any thread."""
        document, files = self._document, self._files
        path = str(document.path) if document.path else None
        header = JournalHeader(files.title, path, files.fingerprint, document.level.id, time.time())
        pack, modified = document.pack, document.modified
        if modified:
            self.journal.claim()
        number = self._latest_write = self._latest_write + 1

        def record() -> None:
            with self._writing:
                if number != self._latest_write:
                    return
                if modified:
                    self.journal.write(header, pack)
                else:
                    self.journal.clear()

        return record

    def _recover(self, journal: Journal, header: JournalHeader) -> None:
        try:
            pack = journal.pack()
        except FileError as error:
            self._notices.report(error, "Cannot recover")
            return
        path = Path(header.path) if header.path else None
        if self._files.take(Opened(pack, path, header.fingerprint, modified=True)):
            self._document.open_level(header.level_id)
            if self.record_now():
                journal.clear()

    def _warn(self, error: Exception) -> None:
        if "journal" not in self._notices.shown:
            text = f"Unsaved work would not survive a crash, so save often. {error}"
            self._notices.post("journal", text, "warning", outlives_pack=True)
