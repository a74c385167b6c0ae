"""The entries of a mapping that have no row among the meanings."""

from collections.abc import Container, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QMenu, QWidget

from editor.features.import_export.importing.cell_menu import SWITCHES
from editor.features.import_export.importing.meaning_dialog import MappingTarget
from editor.features.import_export.importing.meaning_labels import correction_label, setting_text
from solver_core.formats.maps.correction import Correction
from solver_core.formats.maps.mapping import MappingData, corrected, corrections_in, with_option
from solver_core.formats.maps.meanings import MappingKey

_VISIBLE_ROWS = 4


class _MappingRow(NamedTuple):
    text: str
    level: str
    key: MappingKey | str
    """A string is the name of an option."""
    correction: Correction | None = None


class ChoicesView(QListWidget):
    """Hidden while there are none."""

    edited = Signal(object)
    """The new mapping."""
    edit_asked = Signal(object, object)
    """A `MappingTarget` and its `Correction`."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._mapping: MappingData = {}
        self._rows: list[_MappingRow] = []
        self.setAccessibleName("Your other choices")
        self.setToolTip("Click a choice to change or remove it")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setStyleSheet("QListView { font-weight: bold; }")
        self.itemClicked.connect(self._offer)
        self.hide()

    def show_mapping(self, mapping: MappingData, shown_elsewhere: Container[MappingKey]) -> None:
        self._mapping = mapping
        self._rows = [it for it in _rows(mapping) if it.level or it.key not in shown_elsewhere]
        self.clear()
        self.addItems([it.text for it in self._rows])
        self.setVisible(bool(self._rows))
        if self._rows:
            self.setFixedHeight(self.sizeHintForRow(0) * min(self.count(), _VISIBLE_ROWS) + 6)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.currentRow() >= 0 and event.key() == Qt.Key.Key_Delete:
            self._remove(self._rows[self.currentRow()])
        elif self.currentRow() >= 0 and event.key() in (Qt.Key.Key_Space, Qt.Key.Key_F2):
            self._offer()
        else:
            super().keyPressEvent(event)

    def _offer(self) -> None:
        row = self._rows[self.currentRow()]
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if isinstance(row.key, MappingKey):
            target = MappingTarget(row.key.name, row.key, row.level)
            menu.addAction("&Change…", lambda: self.edit_asked.emit(target, row.correction))
        menu.addAction("&Remove", partial(self._remove, row))
        menu.popup(self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).bottomLeft()))

    def _remove(self, row: _MappingRow) -> None:
        if isinstance(row.key, MappingKey):
            self.edited.emit(corrected(self._mapping, row.key, None, row.level))
        else:
            self.edited.emit(with_option(self._mapping, row.key, None, row.level))


def _rows(mapping: MappingData) -> Iterator[_MappingRow]:
    shared = corrections_in(mapping)
    for level, corrections in {"": shared, **shared.levels}.items():
        where = f", in level {level}" if level else ""
        for option, value in corrections.options.items():
            text = f"{value} edge" if isinstance(value, str) else setting_text(value)
            label = SWITCHES.get(option, option.replace("_", " ").capitalize())
            yield _MappingRow(f"{label}: {text or 'from the map'}{where}", level, option)
        for key, correction in corrections.entries.items():
            text = f"{key.name}: {correction_label(correction, key.section)}{where}"
            yield _MappingRow(text, level, key, correction)
