"""Opens and saves the document, and asks before any work could be lost."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QDialog, QWidget

from editor.shell.files import prompts
from editor.shell.files.opening import Opened, fingerprint, is_missing, read_pack
from editor.shell.files.recent import RecentFiles
from editor.shell.files.saving import ChangedOnDiskError, SavedPack, Saver, SaveRequest
from editor.shell.notices import Notices
from editor.state.document import Document
from editor.state.jobs import JobRunner
from solver_core.errors import LeapcountError
from solver_core.formats.importer import SUFFIXES, is_pack_file
from solver_core.model import Pack, fresh_id
from solver_core.model.editing.packs import made_editable
from solver_core.runtime.job import Job

Opener = Callable[[Sequence[Path]], bool]
"""Is offered files that are not packs, and returns whether it opened them."""


class Files(QObject):
    saving = Signal(object)
    saved = Signal(object)
    not_saved = Signal()

    def __init__(
        self,
        window: QWidget,
        document: Document,
        settings: QSettings,
        jobs: JobRunner,
        notices: Notices,
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._jobs, self._notices = window, document, jobs, notices
        self.recent = RecentFiles(settings)
        self.openers: list[Opener] = []
        self._saver = Saver(jobs, self)
        self._saver.saved.connect(self._note_saved)
        self._saver.failed.connect(self._note_failure)
        self._may_ask = True
        self._reported: str | None = None
        self._renamed: tuple[Path, str] | None = None
        document.level_opened.connect(self._remember_level)

    @property
    def fingerprint(self) -> str | None:
        return self._saver.fingerprint

    @property
    def title(self) -> str:
        document = self._document
        return document.path.name if document.path else document.pack.name or "Untitled"

    @property
    def folder(self) -> Path:
        """Where a file dialog should start."""
        path = self._document.path or next(iter(self.recent.paths()), None)
        return path.parent if path else Path.home()

    def new(self) -> None:
        self.take(Opened(made_editable(Pack())))

    def choose_and_open(self) -> None:
        self.open(prompts.choose_files(self._window, self.folder, SUFFIXES))

    def open(self, paths: Sequence[Path]) -> None:
        """Open a pack or import other files. The open work stays until they have been read."""
        paths = [Path(os.path.normpath(path.absolute())) for path in paths]
        if len(paths) == 1 and is_pack_file(paths[0]):
            self._read(f"Opening {paths[0].name}", lambda _: read_pack(paths[0]), self.take)
            return
        if len(paths) == 1 and os.access(paths[0], os.R_OK):
            self.recent.add(paths[0])
        for opener in self.openers if paths else ():
            if opener(paths):
                break

    def take(self, opened: Opened) -> bool:
        """Make `opened` the document, unless the designer would rather keep unsaved work."""
        on_disk = self.fingerprint
        if not self.may_discard():
            return False
        # Answering "Save" may just have replaced the file that `opened` was read from.
        saved_over = opened.path == self._document.path and self.fingerprint != on_disk
        if opened.modified or not (opened.path and saved_over):
            self.show(opened)
        return True

    def show(self, opened: Opened) -> None:
        """Make `opened` the document, with no questions."""
        self._close_dialogs()
        self._notices.clear()
        self._saver.fingerprint = opened.fingerprint
        level_id = ""
        if opened.path:
            self.recent.add(opened.path)
            level_id = self.recent.level_in(opened.path)
        self._document.size_guard = opened.size_guard
        self._document.load(opened.pack, opened.path, modified=opened.modified, level_id=level_id)

    def may_discard(self) -> bool:
        """Whether the document can be closed. Asks the designer if it has unsaved work."""
        if not self.finish_saving():
            return False
        path = self._document.path
        missing = path is not None and is_missing(path)
        self._show_if_missing(missing)
        if not self._document.modified:
            return True
        if missing:
            question = f"“{self.title}” has been deleted or moved. Save it again?"
            detail = "This window may have the last copy."
        else:
            question, detail = (
                f"Save the changes to “{self.title}”?",
                "Otherwise they will be lost.",
            )
        answer = self._ask(question, detail, "Save", "Discard")
        if answer != "Save":
            return answer is not None
        # A linked level may follow its source during the save, so look again.
        return self.save() and self.may_discard()

    def revert(self) -> None:
        """Read the file again, as a step that can be undone."""
        if path := self._document.path:
            self._read(f"Opening {path.name}", lambda _: read_pack(path), self._reverted)

    def save(self) -> bool:
        """Begin to save the pack as it is now. Returns False if the designer chose no file."""
        path = self._saver.destination or self._document.path
        return self._write(path, may_replace=False) if path else self.save_as()

    def save_as(self) -> bool:
        name = fresh_id(self._document.pack.name, ()) + prompts.SUFFIX
        suggestion = self._document.path or self.folder / name
        path = prompts.choose_destination(self._window, suggestion)
        return path is not None and self._write(path, may_replace=True)

    def finish_saving(self, *, may_ask: bool = True) -> bool:
        """Wait for any save that is under way, and return False if it fails."""
        self._may_ask &= may_ask
        return self._saver.finish()

    def notice_change_on_disk(self) -> None:
        path, known = self._document.path, self.fingerprint

        def compare(state: tuple[bool, str | None]) -> None:
            missing, found = state
            if self._saver.destination or (path, known) != (self._document.path, self.fingerprint):
                return
            self._show_if_missing(missing)
            if found not in (None, known, self._reported):
                self._reported = found
                text = f"“{self.title}” was changed by another program."
                self._notices.post("changed on disk", text, "warning", {"Reload": self.revert})

        if path:
            self._jobs.start(
                "compare with disk",
                lambda _: (is_missing(path), fingerprint(path)),
                compare,
                needs_kernels=False,
            )

    def _show_if_missing(self, missing: bool) -> None:
        self._document.set_file_missing(missing)
        if missing:
            text = f"“{self.title}” has been deleted or moved. This window may have the last copy."
            buttons = {"Save": self.save, "Save as…": self.save_as}
            self._notices.post("missing", text, "warning", buttons)
        else:
            self._notices.dismiss("missing")

    def _remember_level(self) -> None:
        if self._document.path:
            self.recent.set_level(self._document.path, self._document.level.id)

    def _read(
        self, title: str, read: Callable[[Job], Opened], then: Callable[[Opened], object]
    ) -> None:
        def take(opened: Opened) -> None:
            if self._saver.requests == saves:
                then(opened)
            else:  # It may be what the file held before that save.
                self._read(title, read, then)

        self.finish_saving()
        saves, report = self._saver.requests, partial(self._notices.report, doing="Cannot open")
        self._jobs.start("open", read, take, title=title, on_error=report, needs_kernels=False)

    def _reverted(self, opened: Opened) -> None:
        document = self._document
        if opened.path and opened.path == document.path:
            self._close_dialogs()
            if document.apply("Revert", opened.pack):
                self._saver.fingerprint = opened.fingerprint
                self._mark_saved(opened.path, document.pack)

    def _close_dialogs(self) -> None:
        """A dialog that was opened while a file was loading refers to the old pack."""
        for dialog in reversed(self._window.findChildren(QDialog)):
            if dialog.isModal() and dialog.isVisible():
                dialog.reject()

    def _write(self, path: Path, *, may_replace: bool) -> bool:
        self._saver.save(SaveRequest(self._document.pack, path, may_replace))
        self.saving.emit(path)
        return True

    def _note_saved(self, saved: SavedPack) -> None:
        path, notice = saved.path, saved.renaming_notice
        self._mark_saved(path, saved.pack)
        self.recent.add(path)
        if notice and (path, notice) != self._renamed:
            self._renamed = path, notice
            self._notices.post("renamed keys", notice, "warning")
        self._remember_level()
        for note in saved.backups:
            self._notices.post("backup", f"Saved, and {note}.")
        self.saved.emit(path)

    def _note_failure(self, path: Path, error: Exception) -> None:
        self.not_saved.emit()
        if isinstance(error, ChangedOnDiskError) and self._may_ask:
            answer = self._ask(
                str(error), "Saving would undo that change.", "Save as…", "Overwrite"
            )
            if answer == "Overwrite":
                self._write(path, may_replace=True)
            elif answer:
                self.save_as()
        elif isinstance(error, LeapcountError):
            text = f"Not saved. {error}. Your work is still open, and the old file is as it was."
            self._notices.post("error", text, "error", {"Save as…": self.save_as})
        else:
            self._notices.report(error, "Not saved")

    def _mark_saved(self, path: Path, pack: Pack) -> None:
        self._document.mark_saved(path, pack)
        for key in ("error", "changed on disk", "missing"):
            self._notices.dismiss(key)

    def _ask(self, question: str, detail: str, safe: str, risky: str) -> str | None:
        return prompts.ask(self._window, question, detail, safe, risky)
