"""The generator's tabs of choices: characters, tiles and weights."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFormLayout, QGridLayout, QScrollArea, QSlider, QWidget

from editor.widgets import badge_of, menu_text, plain_label, tooltip
from editor.widgets.controls import OffsetBox
from editor.widgets.layouts import STRETCH, column, row
from solver_core.model import Pack

E = TypeVar("E", bound=StrEnum)
_LONGEST_NAME = 110


class CheckBoxes(QWidget, Generic[E]):
    """A check box for each member of an enumeration."""

    def __init__(self, members: Iterable[E], tips: Mapping[E, str], parent: QWidget) -> None:
        super().__init__(parent)
        self.boxes: dict[E, QCheckBox] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 6)
        grid.setHorizontalSpacing(0)  # An empty column has none, which would shift the others.
        for index, member in enumerate(members):
            box = self.boxes[member] = QCheckBox(member.capitalize(), self)
            box.setChecked(True)
            box.setToolTip(tooltip(tips.get(member, "")))
            grid.addWidget(box, *divmod(index, 3))
        for index in range(3):
            grid.setColumnStretch(index, 1)

    @property
    def chosen(self) -> frozenset[E]:
        return frozenset(member for member, box in self.boxes.items() if box.isChecked())


class CharacterChoices(QScrollArea):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.boxes: dict[str, QCheckBox] = {}
        self.offsets: dict[str, OffsetBox] = {}
        self._shown: object = None

    def follow(self, pack: Pack) -> None:
        offsets = pack.target.offsets if pack.target else {}
        if (pack.characters, offsets) == self._shown:
            return
        self._shown = pack.characters, offsets
        left_out = {id_ for id_, box in self.boxes.items() if not box.isChecked()}
        self.boxes, self.offsets, page = {}, {}, QWidget(self)
        form = QFormLayout(page)
        about = "Who must be able to win, and how much harder than the target each should find it."
        form.addRow(plain_label(about, page, role="muted", wrap=True))
        for each in pack.characters:
            name = self.fontMetrics().elidedText(
                each.label, Qt.TextElideMode.ElideRight, _LONGEST_NAME
            )
            box = self.boxes[each.id] = QCheckBox(menu_text(name), page)
            box.setIcon(badge_of(pack, each.id).icon())
            offset = self.offsets[each.id] = OffsetBox(offsets.get(each.id, 0), each, page)
            box.setChecked(True)
            box.toggled.connect(offset.setEnabled)
            box.setChecked(each.id not in left_out)
            form.addRow(box, offset)
        self.setWidget(page)


class WeightSlider(QWidget):
    """A slider from `lowest` to 1, with words for its two ends."""

    def __init__(
        self, title: str, ends: tuple[str, str], lowest: int, value: int, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.slider = QSlider(Qt.Orientation.Horizontal, self)
        self.slider.setRange(4 * lowest, 4)
        self.slider.setValue(4 * value)
        self.slider.setPageStep(1)
        self.slider.setTickPosition(QSlider.TickPosition.TicksBelow)
        self.slider.setAccessibleName(title)
        low, high = (plain_label(end, self, role="muted") for end in ends)
        parts = plain_label(title, self), self.slider, row(low, STRETCH, high)
        column(*parts, on=self, spacing=0, margins=(0, 0, 0, 8))

    @property
    def value(self) -> float:
        return self.slider.value() / 4
