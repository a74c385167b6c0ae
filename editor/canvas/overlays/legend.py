"""A scene's title and legend entries, flowing in as few lines as fit."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QImage, QPainter

from editor.canvas.overlays.scene import LegendEntry, OverlayScene
from editor.canvas.viewport import Viewport
from editor.widgets import Colours, faded
from editor.widgets.svg import blank_image

_PADDING, _SPACING, _SWATCH = 6, 12, 14
_ALIGNMENT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip


def legend_image(
    scene: OverlayScene,
    colours: Colours,
    font: QFont,
    widest: float,
    ratio: float = 1,
    note: str = "",
) -> QImage:
    """A `note` says why the scene is out of date, and dims the rest."""
    bold = QFont(font)
    bold.setBold(True)
    line = max(QFontMetricsF(font).height(), _SWATCH) + 2
    entries = [(LegendEntry(scene.title), bold), *((entry, font) for entry in scene.legend)]
    entries += [(LegendEntry(note), bold)] if note else []

    placed: list[tuple[LegendEntry, QFont, QRectF]] = []
    at, room = QPointF(_PADDING, _PADDING / 2), widest - 2 * _PADDING
    for entry, face in entries:
        metrics, indent = QFontMetricsF(face), _indent(entry)
        text = metrics.elidedText(entry.text, Qt.TextElideMode.ElideRight, room - indent)
        width = indent + metrics.horizontalAdvance(text)
        if placed and at.x() + width > widest - _PADDING:
            at = QPointF(_PADDING, at.y() + line)
        placed.append((entry._replace(text=text), face, QRectF(at.x(), at.y(), width, line)))
        at += QPointF(width + _SPACING, 0)
    right = max(box.right() for _, _, box in placed)
    whole = QRectF(0, 0, math.ceil(right + _PADDING), math.ceil(at.y() + line + _PADDING / 2))

    image = blank_image(math.ceil(whole.width() * ratio), math.ceil(whole.height() * ratio))
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(colours.border)
        painter.setBrush(faded(colours.base, 0.93))
        painter.drawRoundedRect(whole.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        for index, (entry, face, box) in enumerate(placed):
            painter.setOpacity(0.45 if note and index < len(placed) - 1 else 1)
            painter.setFont(face)
            painter.setPen(colours.text)
            painter.drawText(box.adjusted(_indent(entry), 0, 0, 0), _ALIGNMENT, entry.text)
            if entry.swatch:
                top = round(box.center().y() - _SWATCH / 2)
                painter.save()
                entry.swatch.paint(painter, Viewport(_SWATCH, round(box.left()), top, 10**4, 10**4))
                painter.restore()
    return image


def _indent(entry: LegendEntry) -> float:
    return entry.columns * _SWATCH + 5 if entry.swatch else 0
