"""Reloads the art when its files change, and says what is missing from the open level's."""

from pathlib import Path

from PySide6.QtCore import QObject

from editor.features.import_export.importing.watcher import Watcher
from editor.shell.workbench import Workbench
from editor.state.art_library import ArtView

NOTICE = "game art"


class ArtUpkeep(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench, self._library = workbench, workbench.art
        self._watched: set[Path] = set()
        self._told: set[str] = set()
        """Each note is shown once, as a game's levels tend to lack the same images."""
        self._shown = ""
        self._watcher = Watcher(workbench.jobs)
        self._watcher.changed.connect(self._check)
        self._library.changed.connect(self._follow)
        workbench.document.loaded.connect(self._told.clear)
        workbench.document.level_opened.connect(self._follow)
        workbench.closing.connect(self._watcher.stop)

    def _check(self) -> None:
        self._watcher.watch(self._watched)
        self._library.check_files()

    def _follow(self) -> None:
        if (files := self._library.files) != self._watched:
            self._watched = files
            self._watcher.schedule_check()  # One may have changed since it was read.
        level, wanted = self._workbench.document.level, self._library.view is not ArtView.MEANINGS
        loaded = self._library.loaded(level, is_open=True) if wanted else None
        # An unreadable source has a notice of its own.
        note = loaded.note if loaded and not loaded.error else ""
        if note == self._shown:
            return
        self._shown = note
        self._workbench.notices.dismiss(NOTICE)
        if note and note not in self._told:
            self._told.add(note)
            self._workbench.notices.post(NOTICE, f"{note}.")
