"""Asks where an export goes, runs it in the background, and reports the outcome."""

from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from editor.features.import_export.exporting.options_dialog import ExportOptionsDialog
from editor.features.import_export.exporting.pictures import PictureExport
from editor.shell.files.prompts import ask
from editor.shell.workbench import Workbench
from solver_core.export.export import Export, Exported, ExportFormat
from solver_core.export.selection import Selection
from solver_core.formats.file_names import file_stems
from solver_core.formats.tiled.own_tileset import DEFAULT_TILE_SIZE
from solver_core.phrasing import plural
from solver_core.runtime.processes import in_process

_LAST_FOLDER = "export/folder"
_TILED_SIZE, _PICTURE_SIZE = "export/tiled_size", "export/picture_size"
_TO_A_FOLDER = (ExportFormat.TEXT, ExportFormat.TILED)


class Exporter(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench = workbench
        self._numbers = count()

    def ask_and_start(self, kind: ExportFormat, title: str) -> None:
        document, view = self._workbench.document, self._workbench.view
        selection, tile_size, name = Selection.of(document.pack), DEFAULT_TILE_SIZE, self._name()
        if kind.is_formula:
            selection = Selection.of(document.pack, [document.level.id], [view.character.id])
            name = f"{document.level.id}-{view.character.id}"
        elif kind in _TO_A_FOLDER or document.pack.variants:
            setting = _TILED_SIZE if kind is ExportFormat.TILED else ""
            if not (chosen := ExportOptionsDialog(self._workbench, title, setting).ask()):
                return
            selection, tile_size = chosen
        if path := self._ask_where(title, name, "" if kind in _TO_A_FOLDER else kind.suffix):
            # The designer is asked before any file is replaced, which stands in for --force.
            export = Export(selection, kind, path, tile_size=tile_size, force=True)
            self._check_and_start(export, needs_kernels=kind not in _TO_A_FOLDER)

    def ask_and_start_pictures(self, title: str) -> None:
        if not (chosen := ExportOptionsDialog(self._workbench, title, _PICTURE_SIZE).ask()):
            return
        selection, tile_size = chosen
        first, *others = selection.levels
        if path := self._ask_where(title, first.id, "" if others else ".png"):
            export = PictureExport(
                selection, path, tile_size, self._workbench.theme.colours, self._workbench.art.view
            )
            self._check_and_start(export, needs_kernels=False)

    def _name(self) -> str:
        document = self._workbench.document
        return document.path.stem if document.path else document.pack.name or "levels"

    def _ask_where(self, title: str, name: str, suffix: str) -> Path | None:
        """A file or, with no suffix, a folder."""
        workbench = self._workbench
        beside = workbench.document.path.parent if workbench.document.path else Path.home()
        folder = str(workbench.settings.value(_LAST_FOLDER, str(beside)))
        dialog = QFileDialog(workbench.window, title, folder)
        if suffix:
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            # It would ask even about a file that the export then refuses to replace.
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            dialog.setNameFilter(f"{suffix[1:].upper()} (*{suffix})")
            dialog.setDefaultSuffix(suffix)
            dialog.selectFile(file_stems([name])[name] + suffix)
        else:
            dialog.setWindowTitle(f"{title} to a folder")
            dialog.setFileMode(QFileDialog.FileMode.Directory)
        path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
        dialog.deleteLater()
        if path:
            workbench.settings.setValue(_LAST_FOLDER, str(path if path.is_dir() else path.parent))
        return path

    def _check_and_start(self, export: Export | PictureExport, needs_kernels: bool) -> None:
        jobs, key = self._workbench.jobs, f"export {next(self._numbers)}"

        def confirm_and_start(existing: list[Path]) -> None:
            names = ", ".join(file.name for file in existing[:5]) + (", …" if existing[5:] else "")
            question = f"Replace {plural(len(existing), 'file')}?"
            if not existing or ask(self._workbench.window, question, names, "", "Replace"):
                run, announce = in_process(export.run), partial(self._announce, export.path)
                jobs.start(key, run, announce, title="Exporting", needs_kernels=needs_kernels)

        jobs.start(
            f"check {key}", export.check, confirm_and_start, title="Exporting", needs_kernels=False
        )

    def _announce(self, path: Path, exported: Exported) -> None:
        what = f" {plural(len(exported.files), 'file')}" if len(exported.files) > 1 else ""
        notes = f" Note that {'; '.join(exported.warnings)}." if exported.warnings else ""
        self._workbench.notices.post(
            "export",
            f"Exported{what} to {path}.{notes}",
            "warning" if notes else "info",
            {"Open": lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(str(path)))},
        )
