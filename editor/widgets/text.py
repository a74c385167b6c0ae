"""Shows users' text as text. Left alone, Qt guesses at rich text and takes `&` for a mnemonic."""

import html
from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractScrollArea, QLabel, QWidget

Role = Literal["", "heading", "figure", "muted", "dimmed", "good", "warning", "bad"]

_SHORT_TOOLTIP = 60


def plain_label(
    text: str = "", parent: QWidget | None = None, *, role: Role = "", wrap: bool = False
) -> QLabel:
    label = QLabel(parent)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(wrap)
    label.setProperty("role", role)
    return label


def set_role(label: QWidget, role: Role) -> None:
    """Colour a label by what it means, in either theme."""
    if label.property("role") != role:
        label.setProperty("role", role)
        label.style().unpolish(label)
        label.style().polish(label)
        label.update()


def tooltip(text: str, title: str = "") -> str:
    """What to pass to `setToolTip`: escaped, with line breaks kept and long lines wrapped."""
    lines = [f"<b>{html.escape(title)}</b>"] if title else []
    lines += map(html.escape, text.splitlines())
    if not lines:
        return ""
    short = max(map(len, (title, *text.splitlines()))) <= _SHORT_TOOLTIP
    return f'<p style="white-space: {"pre" if short else "pre-wrap"}">{"<br>".join(lines)}</p>'


def menu_text(text: str) -> str:
    """For menus, buttons, check boxes and tabs."""
    return " ".join(text.replace("&", "&&").split())


def paint_placeholder(view: QAbstractScrollArea, text: str, colour: QColor) -> None:
    """From the `paintEvent` of an empty list: say what will appear in it."""
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    with QPainter(view.viewport()) as painter:
        painter.setPen(colour)
        painter.drawText(view.viewport().rect().adjusted(16, 0, -16, 0), flags, text)


class ElidedLabel(QLabel):
    """One line of plain text that ends in "…" rather than widen its panel."""

    def __init__(self, text: str = "", parent: QWidget | None = None, *, role: Role = "") -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.text()) + 2, metrics.height())

    def ink(self) -> QColor:
        return self.palette().color(self.foregroundRole())

    def paintEvent(self, event: QPaintEvent) -> None:
        box = self.contentsRect()
        line = " ".join(self.text().splitlines())
        shown = self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, box.width())
        with QPainter(self) as painter:
            painter.setPen(self.ink())
            painter.drawText(box, self.alignment(), shown)
