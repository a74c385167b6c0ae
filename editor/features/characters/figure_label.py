"""A figure that stays in place, dimmed, until the new one arrives."""

from PySide6.QtCore import QVariantAnimation
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from editor.features.characters.card_text import CardLine
from editor.widgets import ElidedLabel, faded, set_role, tooltip

_DIMMED = 0.4
_FADE_MS = 120
"""Dimming at once would make figures blink on every cell of a stroke."""


class FigureLabel(ElidedLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent=parent)
        self.line = CardLine()
        self._fade = QVariantAnimation(self, startValue=1.0, endValue=_DIMMED, duration=_FADE_MS)
        self._fade.valueChanged.connect(self._redraw)

    @property
    def opacity(self) -> float:
        return float(self._fade.currentValue()) if self.line.stale else 1.0

    def show_line(self, line: CardLine) -> None:
        if line == self.line:
            return
        if not line.stale:
            self._fade.stop()
        elif not self.line.stale:
            self._fade.start()
        self.line = line
        self.setText(line.text)
        warning = "From before the last edit" if line.stale and line.tip else ""
        self.setToolTip(tooltip(line.tip, warning))
        set_role(self, line.role)
        self.update()

    def ink(self) -> QColor:
        return faded(super().ink(), self.opacity)

    def _redraw(self) -> None:
        self.update()
