"""Shows an import's guessed meanings beside a preview, and lets the designer correct them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLabel,
    QSplitter,
    QWidget,
)

from editor.features.import_export.importing.cell_menu import CellMenu
from editor.features.import_export.importing.choices_view import ChoicesView
from editor.features.import_export.importing.legend_box import LegendBox
from editor.features.import_export.importing.meaning_dialog import MappingTarget, MeaningDialog
from editor.features.import_export.importing.meanings_view import MeaningsView
from editor.features.import_export.importing.notes_view import ImportNotesView
from editor.features.import_export.importing.players_box import PlayersBox
from editor.features.import_export.importing.preview import Preview
from editor.features.import_export.importing.verdicts_view import VerdictsView
from editor.shell.workbench import Workbench
from editor.state.art_library import ArtLibrary
from editor.widgets import ElidedLabel, plain_label
from editor.widgets.controls import push_button
from editor.widgets.layouts import NO_MARGINS, column, row
from solver_core.errors import LeapcountError
from solver_core.formats.importer import Imported
from solver_core.formats.maps.correction import Correction
from solver_core.formats.maps.legends import LegendChoice
from solver_core.formats.maps.mapping import (
    MappingData,
    corrected,
    corrections_in,
    load_mapping,
    save_mapping,
)
from solver_core.formats.maps.meanings import MappingKey, Meaning, Section
from solver_core.formats.overwrite import MAPPING, OverwriteGuard
from solver_core.formats.text.reader import LegendError
from solver_core.model import Cell, Pack
from solver_core.model.editing.packs import with_players
from solver_core.phrasing import listed
from solver_core.runtime.job import Job

Reader = Callable[[LegendChoice | None, bool, Pack, Job], Imported]
"""Imports with a legend, with worlds joined or not, and with a pack's mapping and characters."""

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
        self._shown = Imported(Pack(), (), {}, ())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        # Each widget is made inside its pane, as moving it there would restyle it.
        middle = _splitter(Qt.Orientation.Horizontal, self)
        left, right = (_splitter(Qt.Orientation.Vertical, middle) for _ in range(2))
        upper, lower = QWidget(left), QWidget(left)
        self.problem = plain_label(parent=self, role="bad", wrap=True)
        self.problem.hide()
        self._legend_row = QWidget(lower)
        self.legend_box = LegendBox(workbench.files.folder, self._legend_row)
        self.legend_box.changed.connect(self.read)
        self.players = PlayersBox(workbench, pack, upper)
        self.players.changed.connect(self._change_players)
        self.players.failed.connect(self._show_problem)
        self.replacing = plain_label(parent=upper, role="warning", wrap=True)
        self.replacing.hide()
        self.joins_worlds = QCheckBox("&Join each world’s rooms into one level", upper)
        self.joins_worlds.setToolTip("By their positions, for a game whose rooms connect")
        self.joins_worlds.toggled.connect(self.read)
        self.joins_worlds.hide()
        self.tally = ElidedLabel(parent=upper, role="heading")
        self.levels = VerdictsView(workbench, upper)
        self.levels.changed.connect(self._show_level)
        self.levels.tally_changed.connect(self.tally.setText)
        self.meanings = MeaningsView(lower)
        self.meanings.chosen.connect(self._correct)
        self.meanings.settings_asked.connect(
            lambda key, now: self._ask_meaning(MappingTarget(key.name, key), now)
        )
        self.choices = ChoicesView(lower)
        self.choices.edited.connect(self._use_mapping)
        self.choices.edit_asked.connect(self._ask_meaning)
        # Its own library, as its mapping is not yet the pack's.
        art = ArtLibrary(workbench.jobs, pack, self)
        self.finished.connect(art.forget)
        self.preview = Preview(workbench.theme, art, right)
        self.preview.picture.picked.connect(self._offer_cell)
        self.notes = ImportNotesView(right)
        self._status = ElidedLabel(parent=self, role="muted")
        self.load_button = push_button("Load &mapping…", self, self._load_mapping)
        self.save_button = push_button("&Save mapping…", self, self._save_mapping)
        self.save_button.setToolTip("Write your choices as a file for --mapping, as CI needs")
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self.ok_button = self._buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.ok_button.setDefault(True)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        self._lay_out(middle, upper, lower)
        for splitter, sizes in ((middle, [470, 760]), (left, [230, 380]), (right, [450, 160])):
            splitter.setSizes(sizes)
        self.finished.connect(lambda: workbench.jobs.cancel(JOB))
        self.finished.connect(self.levels.stop)
        self.meanings.setFocus()

    @property
    def legend(self) -> LegendChoice | None:
        return self.legend_box.choice

    def with_players(self, pack: Pack) -> Pack:
        """`pack` with the characters that were chosen here."""
        return with_players(pack, self.players.choice)

    def read(self) -> None:
        self._set_result(None, "Reading…")
        self.levels.forget_verdicts()
        settings = replace(self.with_players(self._pack), mapping=self.mapping)
        self._workbench.jobs.start(
            JOB,
            partial(self._read, self.legend, self.joins_worlds.isChecked(), settings),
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
        self.joins_worlds.setVisible(imported.has_worlds)
        self.meanings.show_tallies(imported.usage, corrections_in(self.mapping).entries)
        self._show(imported)

    def show_error(self, error: Exception) -> None:
        self._set_result(None, "")
        self._show(replace(self._shown, pack=Pack(), notes=()))
        self._show_problem(error)
        if isinstance(error, LegendError):
            self.meanings.show_tallies({}, {})
            self._legend_row.show()
            self.legend_box.setFocus()

    def _show(self, imported: Imported) -> None:
        self._shown = imported
        self.choices.show_mapping(self.mapping, imported.usage)
        self.notes.show_notes(imported.notes)
        self.levels.show_pack(imported.pack)

    def _show_level(self) -> None:
        level = self.levels.level
        id_ = level.id if level else ""
        objects, problems = self._shown.objects.get(id_, ()), self.levels.problems.get(id_, ())
        self.preview.show_level(level, self._shown.pack, objects, problems)
        self.notes.show_level(id_)

    def _set_result(self, imported: Imported | None, status: str) -> None:
        self.imported = imported
        self.ok_button.setEnabled(imported is not None)
        self._status.setText(status)

    def _show_problem(self, error: Exception) -> None:
        if not isinstance(error, LeapcountError):
            self._workbench.notices.report(error)
        self.problem.setText(str(error))
        self.problem.show()

    def _change_players(self) -> None:
        old, new = self._pack.characters, self.players.choice.characters
        gone = [it.label for it in old if it not in new] if self._pack.levels else []
        self.replacing.setText(f"They replace {listed(gone)} in the whole pack." if gone else "")
        self.replacing.setVisible(bool(gone))
        self.read()

    def _use_mapping(self, mapping: MappingData) -> None:
        self.mapping = mapping
        self.read()

    def _correct(self, key: MappingKey, meaning: Meaning | None) -> None:
        self._use_mapping(corrected(self.mapping, key, meaning))

    def _ask_meaning(self, target: MappingTarget, now: Correction) -> None:
        dialog = MeaningDialog(target.label, [target], now, self)
        dialog.accepted.connect(lambda: self._use_mapping(dialog.applied_to(self.mapping)))
        dialog.open()

    def _offer_cell(self, cell: Cell, on_screen: QPoint) -> None:
        if level := self.preview.level:
            # The picture may be older than the mapping, while that is being read.
            shown = replace(self._shown, pack=replace(self._shown.pack, mapping=self.mapping))
            here = self.preview.picture.objects_at(cell)
            CellMenu(shown, level, cell, here, self._use_mapping, self).popup(on_screen)

    def _load_mapping(self) -> None:
        folder = str(self._workbench.files.folder)
        if name := QFileDialog.getOpenFileName(self, "Load mapping", folder, _MAPPING_FILES)[0]:
            try:
                self._use_mapping(load_mapping(Path(name)))
            except LeapcountError as error:
                self._show_problem(error)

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
                self._status.setText(
                    f"Saved {Path(name).name}. Give it to commands with --mapping."
                )

    def _lay_out(self, middle: QWidget, upper: QWidget, lower: QWidget) -> None:
        legend = _caption("&Legend", self.legend_box), (self.legend_box, 1)
        row(*legend, on=self._legend_row, margins=NO_MARGINS)
        self._legend_row.hide()

        hint = "Click a row, or press Space, to change what it means. Your choices are bold."
        who = row(_caption("&Who plays", self.players), (self.players, 1))
        levels = who, self.replacing, self.joins_worlds, self.tally, self.levels
        column(*levels, on=upper, margins=NO_MARGINS)
        help_ = plain_label(hint, lower, role="muted", wrap=True)
        column(self._legend_row, self.meanings, self.choices, help_, on=lower, margins=NO_MARGINS)
        bottom = row(self.load_button, self.save_button, (self._status, 1), self._buttons)
        column(self.problem, (middle, 1), bottom, on=self)
        self.resize(self.screen().availableSize().boundedTo(QSize(1260, 680)))
        order = (
            self.players,
            self.joins_worlds,
            self.levels,
            self.legend_box,
            self.meanings,
            self.choices,
            self.preview.views,
            self.preview.picture,
            self.notes.text,
            self.load_button,
        )
        for first, second in pairwise(order):
            self.setTabOrder(first, second)


def _caption(text: str, field: QWidget) -> QLabel:
    label = QLabel(text)
    label.setBuddy(field)
    return label


def _splitter(direction: Qt.Orientation, parent: QWidget) -> QSplitter:
    return QSplitter(direction, parent, childrenCollapsible=False, handleWidth=8)
