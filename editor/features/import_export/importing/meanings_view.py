"""The list of layers, tiles, values and objects, in which the designer corrects meanings."""

from collections import Counter
from collections.abc import Mapping
from functools import cache

from natsort import natsorted, ns
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTreeWidget, QTreeWidgetItem, QWidget

from editor.features.import_export.importing.meaning_labels import (
    correction_label,
    label_of,
    meaning_icon,
)
from editor.widgets import tooltip
from solver_core.formats.importer.building import Usage
from solver_core.formats.maps.correction import SETTINGS_OF, Correction
from solver_core.formats.maps.meanings import MappingKey, Meaning, Section

NAME, COUNT, MEANING = range(3)

_TITLES = {
    Section.LAYERS: "Layers",
    Section.VALUES: "IntGrid values",
    Section.CLASSES: "Tile classes",
    Section.OBJECTS: "Objects",
    Section.TILES: "Other tiles",
    Section.LETTERS: "Letters",
}
_MAX_EXPANDED_TILES, _MAX_EXPANDED_ROWS = 8, 300


class MeaningsView(QTreeWidget):
    chosen = Signal(object, object)
    """A `MappingKey` and its new meaning, which is None to go back to the guess."""
    settings_asked = Signal(object, object)
    """A `MappingKey` and its `Correction`, or its guess as one."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: dict[MappingKey, QTreeWidgetItem] = {}
        self._tallies: Mapping[MappingKey, Usage] = {}
        self._corrections: Mapping[MappingKey, Correction] = {}
        self._icon = cache(meaning_icon)
        self.setHeaderLabels(["In the file", "Count", "Means"])
        self.setAccessibleName("Meanings")
        self.setUniformRowHeights(True)
        self.setStyleSheet("QTreeView::item { padding: 2px 0; }")
        self.setIndentation(14)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        letter = self.fontMetrics().horizontalAdvance("0")
        self.setColumnWidth(COUNT, 9 * letter)
        self.setColumnWidth(MEANING, 24 * letter)
        self.itemExpanded.connect(self._fill)
        self.itemClicked.connect(self._offer_choices)

    def show_tallies(
        self, tallies: Mapping[MappingKey, Usage], corrections: Mapping[MappingKey, Correction]
    ) -> None:
        same = tallies.keys() == self._tallies.keys()
        self._tallies, self._corrections = tallies, corrections
        if same:
            for key in self.rows:
                self._describe(key)
            return
        self.clear()
        self.rows.clear()
        sizes = Counter(key.section for key in tallies)
        for section in filter(sizes.get, Section):
            heading = QTreeWidgetItem(self, [f"{_TITLES[section]} ({sizes[section]:,})"])
            heading.setData(NAME, Qt.ItemDataRole.UserRole, section.value)
            heading.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            heading.setFirstColumnSpanned(True)
            _set_bold(heading, NAME, True)
            most = _MAX_EXPANDED_TILES if section is Section.TILES else _MAX_EXPANDED_ROWS
            heading.setExpanded(sizes[section] <= most)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_F2) and (row := self.currentItem()):
            self._offer_choices(row)
        else:
            super().keyPressEvent(event)

    def _fill(self, heading: QTreeWidgetItem) -> None:
        """Rows are made when first seen, as a project may use thousands of tiles."""
        if heading.childCount():
            return
        section = Section(heading.data(NAME, Qt.ItemDataRole.UserRole))
        keys = [key for key in self._tallies if key.section is section]
        if section is not Section.LAYERS:
            keys = natsorted(keys, key=lambda key: key.name, alg=ns.IGNORECASE)
        for key in keys:
            label = self._tallies[key].label
            name = label if section in (Section.TILES, Section.LETTERS) else key.name
            row = self.rows[key] = QTreeWidgetItem(heading, [name])
            row.setToolTip(NAME, tooltip(key.name))
            row.setTextAlignment(COUNT, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self._describe(key)

    def _describe(self, key: MappingKey) -> None:
        row, tally, correction = self.rows[key], self._tallies[key], self._corrections.get(key)
        meant = [correction.meaning] if correction else list(tally.guesses)
        if meant == [Meaning.AS_LAYER] and len(tally.became) == 1:
            meant = list(tally.became)
        text = ", ".join(label_of(meaning, key.section) for meaning in meant)
        if correction and correction.meaning is not Meaning.AS_LAYER:
            text = correction_label(correction, key.section)
        if correction and correction.meaning not in (Meaning.AS_LAYER, *tally.became):
            text += " (but in scenery)"
        row.setText(COUNT, f"{tally.count:,} ")
        row.setText(MEANING, f"{text} ▾")
        row.setIcon(MEANING, self._icon(meant[0]))
        origin = "Your choice" if correction else "Guessed"
        row.setToolTip(MEANING, tooltip(f"{origin}: {text}\nClick or press Space to change it"))
        _set_bold(row, MEANING, correction is not None)

    def _offer_choices(self, row: QTreeWidgetItem) -> None:
        key = next((key for key, item in self.rows.items() if item is row), None)
        if key is None:
            row.setExpanded(not row.isExpanded())
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        correction = self._corrections.get(key)
        current = correction or Correction(self._tallies[key].became.most_common(1)[0][0])
        if settings := SETTINGS_OF.get(current.meaning):
            entry = menu.addAction(f"Set its {', '.join(settings[:3])}…")
            entry.triggered.connect(lambda: self.settings_asked.emit(key, current))
        guess = ", ".join(label_of(it, key.section) for it in self._tallies[key].guesses)
        for meaning in (None, *key.section.choices):
            entry = menu.addAction(label_of(meaning, key.section) if meaning else f"Guess: {guess}")
            entry.triggered.connect(lambda *_, meaning=meaning: self.chosen.emit(key, meaning))
            if meaning:
                entry.setIcon(self._icon(meaning))
            else:
                menu.addSeparator()
            if meaning is (correction and correction.meaning):
                menu.setActiveAction(entry)
        box = self.visualRect(self.indexFromItem(row, MEANING))
        menu.popup(self.viewport().mapToGlobal(box.bottomLeft()))


def _set_bold(item: QTreeWidgetItem, column: int, bold: bool) -> None:
    font = item.font(column)
    font.setBold(bold)
    item.setFont(column, font)
