"""Asks where an export goes, runs it in the background, and reports the outcome."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from editor.shell.files.prompts import ask
from editor.shell.workbench import Workbench
from editor.state.tasks import in_process
from solver_core.export.export import Export, Exported, ExportFormat
from solver_core.export.selection import Selection
from solver_core.formats.file_names import file_stems
from solver_core.phrasing import plural

_LAST_FOLDER = "export/folder"
_TO_A_FOLDER = (ExportFormat.TEXT, ExportFormat.TILED)


class Exporter(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench = workbench

    def ask_and_start(self, kind: ExportFormat) -> None:
        document, view = self._workbench.document, self._workbench.view
        if kind.is_formula:
            selection = Selection.of(document.pack, [document.level.id], [view.character.id])
            name = f"{document.level.id}-{view.character.id}"
        else:
            selection = Selection.of(document.pack)
            name = document.path.stem if document.path else document.pack.name or "levels"
        if path := self._ask_where(kind, file_stems([name])[name]):
            # The designer is asked before any file is replaced, which stands in for --force.
            export = Export(selection, kind, path, force=True)
            self._workbench.jobs.start(
                f"check export {kind} {path}",
                export.check,
                partial(self._confirm_and_start, export),
                title="Exporting",
                needs_kernels=False,
            )

    def _ask_where(self, kind: ExportFormat, stem: str) -> Path | None:
        workbench = self._workbench
        beside = workbench.document.path.parent if workbench.document.path else Path.home()
        folder = str(workbench.settings.value(_LAST_FOLDER, str(beside)))
        dialog = QFileDialog(workbench.window, f"Export as {kind.upper()}", folder)
        if kind in _TO_A_FOLDER:
            dialog.setWindowTitle("Export to a folder")
            dialog.setFileMode(QFileDialog.FileMode.Directory)
        else:
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            # It would ask even about a file that the export then refuses to replace.
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            dialog.setNameFilter(f"{kind.upper()} (*{kind.suffix})")
            dialog.setDefaultSuffix(kind.suffix)
            dialog.selectFile(stem + kind.suffix)
        path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
        dialog.deleteLater()
        if path:
            workbench.settings.setValue(_LAST_FOLDER, str(path if path.is_dir() else path.parent))
        return path

    def _confirm_and_start(self, export: Export, existing: list[Path]) -> None:
        names = ", ".join(file.name for file in existing[:5]) + (", …" if existing[5:] else "")
        question = f"Replace {plural(len(existing), 'file')}?"
        if existing and not ask(self._workbench.window, question, names, "", "Replace"):
            return
        self._workbench.jobs.start(
            f"export {export.format} {export.path}",
            in_process(export.run),
            lambda exported: self._announce(export.path, exported),
            title="Exporting",
            needs_kernels=export.format not in _TO_A_FOLDER,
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
