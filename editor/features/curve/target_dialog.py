"""Edits the target curve's points as numbers, and its tolerance and offsets."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QListWidget, QScrollArea, QWidget

from editor.state.document import Document
from editor.widgets import ElidedLabel, plain_label
from editor.widgets.controls import OffsetBox, ShareBox, push_button
from editor.widgets.edit_dialog import EditDialog
from editor.widgets.layouts import column, row
from solver_core.design.generate.curves import PRESETS, reshaped
from solver_core.model import Pack, TargetCurve
from solver_core.model.target import Point

_ABOUT = "The curve stretches from the first level to the last, however many there are."
_ABOUT_OFFSETS = "How much harder than the curve each should find a level."


class TargetDialog(EditDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(document, parent, "Target curve", "Change the target curve")
        self.problem.hide()
        pack = document.pack
        curve = pack.target or reshaped(None, next(iter(PRESETS)), len(pack.levels))
        self._points = list(curve.points)

        self.presets = QComboBox(self, placeholderText="Start from a preset")
        self.presets.setAccessibleName("Preset")
        self.presets.addItems(list(PRESETS))
        self.points = QListWidget(self)
        self.points.setAccessibleName("Points")
        self.position = ShareBox(0, "% of the way", "The point's position", self)
        self.difficulty = ShareBox(0, "%", "The point's difficulty", self)
        self.add_button = push_button("&Add", self, self._add, "add")
        self.remove_button = push_button("&Remove", self, self._remove, "delete")
        self.tolerance = ShareBox(curve.tolerance, " points", "Tolerance", self)
        self.tolerance.setPrefix("± ")
        self._characters = QScrollArea(self, widgetResizable=True)
        self._characters.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._characters.setWidget(QWidget(self._characters))
        self.offsets = {
            each.id: OffsetBox(curve.offsets.get(each.id, 0), each, self)
            for each in pack.characters
        }
        self._lay_out()

        self.presets.textActivated.connect(self._use_preset)
        self.points.currentRowChanged.connect(self._show_point)
        for box in (self.position, self.difficulty):
            box.setKeyboardTracking(False)
        self.position.valueChanged.connect(lambda value: self._move(position=value / 100))
        self.difficulty.valueChanged.connect(lambda value: self._move(difficulty=value / 100))
        self._show(self._points, 0)
        self.points.setFocus()

    def _lay_out(self) -> None:
        point = QFormLayout()
        point.addRow("&Position", self.position)
        point.addRow("&Difficulty", self.difficulty)
        heading = partial(plain_label, parent=self, role="heading")
        note = partial(plain_label, parent=self, role="muted", wrap=True)
        tools = row(self.add_button, self.remove_button)
        left = column(heading("Points"), self.presets, (self.points, 1), point, tools, spacing=6)

        band = QFormLayout()
        band.addRow("&Tolerance", self.tolerance)
        characters = QFormLayout(self._characters.widget())
        for each in self._document.pack.characters:
            name = ElidedLabel(each.label, self)
            name.setFixedWidth(100)
            characters.addRow(name, self.offsets[each.id])
        tolerance = heading("Band"), band, note("Levels outside it are problems.", wrap=False)
        offsets = heading("Characters"), note(_ABOUT_OFFSETS), (self._characters, 1)
        halves = row((left, 1), (column(*tolerance, 8, *offsets, spacing=6), 1), spacing=18)
        self.body.insertLayout(0, column(note(_ABOUT), (halves, 1)), 1)
        for first, second in pairwise((self.tolerance, *self.offsets.values(), self.buttons)):
            self.setTabOrder(first, second)
        self.resize(600, 420)

    def _show(self, points: Iterable[Point], index: int) -> None:
        self._points = list(points)
        self.points.clear()
        self.points.addItems(
            [f"{100 * y:.3g}% at {100 * x:.3g}% of the way" for x, y in self._points]
        )
        self.points.setCurrentRow(index)
        self.remove_button.setEnabled(len(self._points) > 1)

    def _show_point(self, index: int) -> None:
        if index >= 0:
            boxes = self.position, self.difficulty
            for box, share in zip(boxes, self._points[index], strict=True):
                with QSignalBlocker(box):
                    box.setValue(100 * share)

    def _move(self, position: float | None = None, difficulty: float | None = None) -> None:
        index, points = self.points.currentRow(), self._points[:]
        x, y = points[index]
        points[index] = moved = (
            x if position is None else round(position, 4),
            y if difficulty is None else round(difficulty, 4),
        )
        points.sort(key=lambda point: point[0])
        self._show(points, points.index(moved))

    def _add(self) -> None:
        """Halfway to the next point, or to the one before the last."""
        points = self._points
        index = min(self.points.currentRow(), len(points) - 2)
        if index < 0:
            self._show(sorted([points[0], (float(points[0][0] < 1), points[0][1])]), 1)
            return
        (left, low), (right, high) = points[index : index + 2]
        middle = round((left + right) / 2, 4), round((low + high) / 2, 4)
        self._show([*points[: index + 1], middle, *points[index + 1 :]], index + 1)

    def _remove(self) -> None:
        index = self.points.currentRow()
        self._show(self._points[:index] + self._points[index + 1 :], max(index - 1, 0))

    def _use_preset(self, name: str) -> None:
        level_count = len(self._document.pack.levels)
        self._show(reshaped(TargetCurve(tuple(self._points)), name, level_count).points, 0)

    def edited(self, pack: Pack) -> Pack:
        for box in (self.position, self.difficulty):
            box.interpretText()
        offsets = {id_: box.share for id_, box in self.offsets.items() if box.share}
        return replace(pack, target=TargetCurve(tuple(self._points), self.tolerance.share, offsets))
