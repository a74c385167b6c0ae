"""Shows an import's guessed meanings beside a preview, and lets the designer correct them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from editor.features.import_export.importing.legend_box import LegendBox
from editor.features.import_export.importing.meanings_view import MeaningsView
from editor.features.import_export.importing.notes_view import ImportNotesView
from editor.features.import_export.importing.preview import Preview
from editor.shell.workbench import Workbench
from editor.widgets import ElidedLabel, plain_label
from solver_core.errors import LeapcountError
from solver_core.formats.importer import Imported
from solver_core.formats.maps.legends import LegendChoice
from solver_core.formats.maps.mapping import corrected, corrections_in, load_mapping, save_mapping
from solver_core.formats.maps.meanings import MappingKey, Meaning, Section
from solver_core.formats.overwrite import MAPPING, OverwriteGuard
from solver_core.formats.text.reader import LegendError
from solver_core.model import Pack
from solver_core.runtime.job import Job

Reader = Callable[[LegendChoice | None, Pack, Job], Imported]
"""Imports with a legend, and with a pack's mapping and characters."""

JOB = "import preview"
_MAPPING_FILES = "Mappings (*.json);;All files (*)"


class ImportDialog(QDialog):
    def __init__(
        self, workbench: Workbench, title: str, verb: str, pack: Pack, read: Reader
    ) -> None:
        super().__init__(workbench.window)
        self._workbench, self._pack, self._read = workbench, pack, read
        self.mapping = pack.mapping
        self.imported: Imported | None = None
        """The result of the current choices. None while reading, or after a failure."""
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        self.problem = plain_label(parent=self, role="bad", wrap=True)
        self.problem.hide()
        self._legend_row = QWidget(self)
        self.legend_box = LegendBox(workbench.files.folder, self._legend_row)
        self.legend_box.changed.connect(self.read)
        self.meanings = MeaningsView(self)
        self.meanings.chosen.connect(self._correct)
        self.preview = Preview(workbench.theme, self)
        self.notes = ImportNotesView(self)
        self.preview.level_shown.connect(self.notes.show_level)
        self._status = ElidedLabel(parent=self, role="muted")
        self.load_button = QPushButton("Load &mapping…", self, autoDefault=False)
        self.load_button.clicked.connect(self._load_mapping)
        self.save_button = QPushButton("&Save mapping…", self, autoDefault=False)
        self.save_button.clicked.connect(self._save_mapping)
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self.ok_button = self._buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.ok_button.setDefault(True)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        self._lay_out()
        self.finished.connect(lambda: workbench.jobs.cancel(JOB))
        self.meanings.setFocus()

    @property
    def legend(self) -> LegendChoice | None:
        return self.legend_box.choice

    def read(self) -> None:
        self._set_result(None, "Reading…")
        self._workbench.jobs.start(
            JOB,
            partial(self._read, self.legend, replace(self._pack, mapping=self.mapping)),
            self.show_imported,
            on_progress=lambda _, text: self._status.setText(f"{text or 'Reading'}…"),
            on_error=self.show_error,
            needs_kernels=False,
        )

    def show_imported(self, imported: Imported) -> None:
        self._set_result(imported, "")
        self.problem.hide()
        if any(key.section is Section.LETTERS for key in imported.usage):
            self._legend_row.show()
        self.meanings.show_tallies(imported.usage, corrections_in(self.mapping).meanings)
        self.notes.show_notes(imported.notes)
        self.preview.show_pack(imported.pack)

    def show_error(self, error: Exception) -> None:
        self._set_result(None, "")
        self.notes.show_notes(())
        self.preview.show_pack(None)
        self._show_problem(error)
        if isinstance(error, LegendError):
            self.meanings.show_tallies({}, {})
            self._legend_row.show()
            self.legend_box.setFocus()

    def _set_result(self, imported: Imported | None, status: str) -> None:
        self.imported = imported
        self.ok_button.setEnabled(imported is not None)
        self._status.setText(status)

    def _show_problem(self, error: Exception) -> None:
        if not isinstance(error, LeapcountError):
            self._workbench.notices.report(error)
        self.problem.setText(str(error))
        self.problem.show()

    def _correct(self, key: MappingKey, meaning: Meaning | None) -> None:
        self.mapping = corrected(self.mapping, key, meaning)
        self.read()

    def _load_mapping(self) -> None:
        folder = str(self._workbench.files.folder)
        if name := QFileDialog.getOpenFileName(self, "Load mapping", folder, _MAPPING_FILES)[0]:
            try:
                self.mapping = load_mapping(Path(name))
            except LeapcountError as error:
                self._show_problem(error)
            else:
                self.read()

    def _save_mapping(self) -> None:
        suggestion = str(self._workbench.files.folder / "mapping.json")
        if name := QFileDialog.getSaveFileName(self, "Save mapping", suggestion, _MAPPING_FILES)[0]:
            try:
                pack = self.imported.pack if self.imported else self._pack
                OverwriteGuard(pack=pack, force=True).check({Path(name): MAPPING})
                save_mapping(self.mapping, Path(name))
            except LeapcountError as error:
                self._show_problem(error)
            else:
                self._status.setText(f"Saved {name}")

    def _lay_out(self) -> None:
        label = QLabel("&Legend", self._legend_row)
        label.setBuddy(self.legend_box)
        row = QHBoxLayout(self._legend_row)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(label)
        row.addWidget(self.legend_box, 1)
        self._legend_row.hide()

        hint = "Click a row, or press Space, to change what it means. Your choices are bold."
        left = _column(self._legend_row, self.meanings, plain_label(hint, role="muted", wrap=True))
        right = _split(Qt.Orientation.Vertical, self.preview, self.notes, 400, 150)
        bottom = QHBoxLayout()
        for widget in (self.load_button, self.save_button, self._status, self._buttons):
            bottom.addWidget(widget, 1 if widget is self._status else 0)
        column = QVBoxLayout(self)
        column.addWidget(self.problem)
        column.addWidget(_split(Qt.Orientation.Horizontal, left, right, 470, 680), 1)
        column.addLayout(bottom)
        self.resize(self.screen().availableSize().boundedTo(QSize(1180, 640)))
        order = (
            self.legend_box,
            self.meanings,
            self.preview.chooser,
            self.notes.text,
            self.load_button,
        )
        for first, second in pairwise(order):
            self.setTabOrder(first, second)


def _column(*widgets: QWidget) -> QWidget:
    holder = QWidget()
    column = QVBoxLayout(holder)
    column.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        column.addWidget(widget)
    return holder


def _split(direction: Qt.Orientation, first: QWidget, second: QWidget, *sizes: int) -> QSplitter:
    splitter = QSplitter(direction, childrenCollapsible=False, handleWidth=8)
    splitter.addWidget(first)
    splitter.addWidget(second)
    splitter.setSizes(list(sizes))
    return splitter
