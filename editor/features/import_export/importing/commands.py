"""Opening other tools' files, importing them into the open pack, and reviewing the result."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from editor.features.import_export.importing.dialog import ImportDialog
from editor.features.import_export.importing.reading import preview_linked, read_files
from editor.features.import_export.importing.source_sync import SourceSync
from editor.shell.files.opening import Opened
from editor.shell.workbench import Workbench
from editor.widgets.turns import in_turns, preparations
from solver_core.formats.importer import SUFFIXES, Imported
from solver_core.formats.maps.meanings import Section
from solver_core.formats.text.reader import LegendError
from solver_core.model import Pack
from solver_core.model.editing.packs import add_levels, with_players
from solver_core.phrasing import plural

NOTICE = "imported"

_Taker = Callable[[Imported, bool], object]
"""Brings the levels in, and is told whether the designer has seen their notes."""


class ImportCommands:
    def __init__(self, workbench: Workbench, sync: SourceSync) -> None:
        self._workbench, self._sync = workbench, sync

    def open(self, paths: Sequence[Path]) -> bool:
        self._start(paths, Pack(), "Open", self._adopt)
        return True

    def choose_files(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        names, _ = QFileDialog.getOpenFileNames(
            self._workbench.window,
            "Import into this pack",
            str(self._workbench.files.folder),
            f"Text grids, Tiled and LDtk ({patterns});;All files (*)",
        )
        self._import(names)

    def choose_folder(self) -> None:
        window, folder = self._workbench.window, str(self._workbench.files.folder)
        name = QFileDialog.getExistingDirectory(window, "Import a folder", folder)
        self._import([name] if name else [])

    def review(self) -> None:
        document = self._workbench.document
        dialog = ImportDialog(
            self._workbench, "Import meanings and notes", "Apply", document.pack, preview_linked
        )

        def apply() -> None:
            if dialog.with_players(document.pack) != document.pack:
                document.apply("Change who plays", dialog.with_players)
            self._sync.change_meanings(dialog.mapping, dialog.legend)

        dialog.accepted.connect(apply)
        dialog.levels.prefer(document.level.id)
        dialog.read()
        dialog.open()

    def _import(self, names: Sequence[str]) -> None:
        if names:
            paths = [Path(name) for name in names]
            self._start(paths, self._workbench.document.pack, "Import", self._add)

    def _start(self, paths: Sequence[Path], into: Pack, verb: str, take: _Taker) -> None:
        read = partial(read_files, paths)

        def ask(fill: Callable[[ImportDialog], None]) -> None:
            what = paths[0].name if len(paths) == 1 else plural(len(paths), "file")
            dialog = ImportDialog(self._workbench, f"{verb} {what}", verb, into, read)
            dialog.accepted.connect(lambda: dialog.imported and take(dialog.imported, True))
            in_turns(dialog, partial(fill, dialog), *preparations(dialog), dialog.open)

        def show(imported: Imported) -> None:
            # A legend leaves nothing to guess, so text grids need no dialog.
            if any(key.section is not Section.LETTERS for key in imported.usage):
                ask(lambda dialog: dialog.show_imported(imported))
            else:
                take(imported, False)

        def fail(error: Exception) -> None:
            if isinstance(error, LegendError):
                ask(lambda dialog: dialog.show_error(error))
            else:
                self._workbench.notices.report(error, f"Cannot {verb.lower()}")

        work = partial(read, None, False, into)
        self._workbench.jobs.start(
            "open", work, show, title="Importing", on_error=fail, needs_kernels=False
        )

    def _adopt(self, imported: Imported, is_reviewed: bool) -> None:
        def take(opened: Opened) -> None:
            if self._workbench.files.take(opened) and not is_reviewed:
                self._announce_notes(imported)

        self._workbench.jobs.start(
            "open",
            lambda _: Opened(imported.pack, modified=True),
            take,
            title="Importing",
            needs_kernels=False,
        )

    def _add(self, imported: Imported, is_reviewed: bool) -> None:
        document, new = self._workbench.document, imported.pack
        old = document.pack
        text = f"Import {plural(len(new.levels), 'level')}"
        if not document.apply(
            text,
            lambda it: replace(add_levels(with_players(it, new), new.levels), mapping=new.mapping),
        ):
            return
        document.open_level(document.pack.levels[len(old.levels)].id)
        differs = (new.mapping, new.characters) != (old.mapping, old.characters)
        if differs and any(level.source for level in old.levels):
            self._sync.read_again()  # They apply to every linked level.
        if not is_reviewed:
            self._announce_notes(imported)

    def _announce_notes(self, imported: Imported) -> None:
        levels, notes = len(imported.pack.levels), len(imported.warnings)
        if not notes:
            return
        text = (
            f"Imported {plural(levels, 'level')}, "
            f"with {plural(notes, 'note')} on what was assumed or left out."
        )
        self._workbench.notices.post(NOTICE, text, "info", {"Review…": self.review})
