"""The dark boxes ("plates") of a head-up display, each made of rows of small parts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from editor.widgets import DARK, Badge, faded
from editor.widgets.svg import svg_image

# The plates are dark in both themes, as they lie on the level's sky.
INK, SOFT, GOOD, WARNING, BAD = QColor("white"), DARK.muted, DARK.good, DARK.warning, DARK.bad
_PLATE = QColor(16, 20, 28, 228)
_GAP, _PADDING = 6, 10


class PlatePart(NamedTuple):
    width: float
    paint: Callable[[QPainter, QRectF], None]


def words(text: str, colour: QColor = INK, *, bold: bool = False, scale: float = 1) -> PlatePart:
    font = _font(bold, scale)
    metrics = QFontMetricsF(font)
    shown = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, 520)

    def paint(painter: QPainter, box: QRectF) -> None:
        painter.setFont(font)
        painter.setPen(colour)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, shown)

    return PlatePart(metrics.horizontalAdvance(shown), paint)


def figure(text: str, widest: str, colour: QColor = INK) -> PlatePart:
    """A changing number, with room for the widest so that its plate keeps its width."""
    part, room = words(text, colour, bold=True), words(widest, bold=True).width
    return part._replace(width=max(part.width, room))


def key_cap(text: str) -> PlatePart:
    label = words(text, bold=True, scale=0.85)

    def paint(painter: QPainter, box: QRectF) -> None:
        _fill(painter, _centred(box, box.height() - 10), faded(INK, 0.2), 4)
        label.paint(painter, box)

    return PlatePart(max(label.width + 10, 18), paint)


def picture(name: str, opacity: float = 1) -> PlatePart:
    def paint(painter: QPainter, box: QRectF) -> None:
        box = _centred(box.adjusted(-2, 0, 2, 0), 20)
        side = round(20 * painter.device().devicePixelRatioF())
        painter.setOpacity(opacity)
        painter.drawImage(box, svg_image(name, side, side))
        painter.setOpacity(1)

    return PlatePart(16, paint)


def shape(badge: Badge) -> PlatePart:
    return PlatePart(14, lambda painter, box: badge.paint(painter, box.center(), 13))


def meter(share: float, colour: QColor) -> PlatePart:
    def paint(painter: QPainter, box: QRectF) -> None:
        bar = _centred(box, 6)
        _fill(painter, bar, faded(INK, 0.2), 3)
        bar.setWidth(bar.width() * share)
        _fill(painter, bar, colour, 3)

    return PlatePart(56, paint)


def space(width: float = 4) -> PlatePart:
    return PlatePart(width, lambda painter, box: None)


def width_of(parts: Sequence[PlatePart]) -> float:
    return sum(part.width + _GAP for part in parts) - _GAP + 2 * _PADDING


def row_height() -> float:
    return round(QFontMetricsF(QFont()).height()) + 12


def paint_plate(
    painter: QPainter, at: QPointF, across: float, *rows: Sequence[PlatePart]
) -> QRectF:
    """`at` is on the plate's top edge: at its left end if `across` is 0, at its right if 1."""
    width, height = max(map(width_of, rows)), row_height()
    plate = QRectF(round(at.x() - across * width), at.y(), width, height * len(rows))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(faded(INK, 0.16))
    painter.setBrush(_PLATE)
    painter.drawRoundedRect(plate.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
    for index, parts in enumerate(rows):
        x = plate.left() + _PADDING + (width - width_of(parts)) * (across == 0.5) / 2
        for part in parts:
            part.paint(painter, QRectF(x, plate.top() + index * height, part.width, height))
            x += part.width + _GAP
    return plate


def _font(bold: bool, scale: float) -> QFont:
    font = QFont()
    font.setBold(bold)
    font.setPointSizeF(font.pointSizeF() * scale)
    return font


def _centred(box: QRectF, height: float) -> QRectF:
    return QRectF(box.left(), box.center().y() - height / 2, box.width(), height)


def _fill(painter: QPainter, box: QRectF, colour: QColor, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(box, radius, radius)
