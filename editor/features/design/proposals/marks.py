"""Marks the changes of the previewed proposal: + added, × removed, ~ altered."""

from collections.abc import Iterator
from enum import Enum, auto

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from editor.canvas.marks import caption, outline
from editor.canvas.viewport import Viewport
from editor.features.design.proposals.review import Review
from editor.shell.workbench import Workbench
from solver_core.analysis.difference import Difference
from solver_core.model import Cell, Tile

OVER_THE_ACTORS = 60
_SIGN_RADIUS = 7
_SMALLEST_BOX = 12


class ChangeMark(Enum):
    ADDED = auto()
    REMOVED = auto()
    ALTERED = auto()


_STROKES = {
    ChangeMark.ADDED: ((-4, 0, 4, 0), (0, -4, 0, 4)),
    ChangeMark.REMOVED: ((-3, -3, 3, 3), (-3, 3, 3, -3)),
    ChangeMark.ALTERED: ((-4, 1, -2, -2), (-2, -2, 2, 2), (2, 2, 4, -1)),
}


def marks_of(difference: Difference) -> Iterator[tuple[Cell, ChangeMark]]:
    for cell, old, new in difference.tiles:
        yield cell, _mark(was=old is not Tile.EMPTY, stays=new is not Tile.EMPTY)
    for cell, before, after in difference.entities:
        yield after.at if after else cell, _mark(was=before is not None, stays=after is not None)


def _mark(was: bool, stays: bool) -> ChangeMark:
    if not was:
        return ChangeMark.ADDED
    return ChangeMark.ALTERED if stays else ChangeMark.REMOVED


def paint_changes(review: Review, workbench: Workbench, painter: QPainter, view: Viewport) -> None:
    if review.previewing and review.difference:
        paint_difference(painter, view, review.difference, workbench)
        enter = "adds them all" if review.keeps_all else "applies it"
        text = f"Previewing: {review.names[review.index]} · Ctrl+Enter {enter} · Esc goes back"
        paint_caption(painter, text, workbench)


def paint_difference(
    painter: QPainter, view: Viewport, difference: Difference, workbench: Workbench
) -> None:
    """A mover's whole route is outlined too, as the change may show at its far end."""
    colours = workbench.theme.colours
    inks = {
        ChangeMark.ADDED: colours.good,
        ChangeMark.REMOVED: colours.bad,
        ChangeMark.ALTERED: colours.warning,
    }
    spare = max(_SMALLEST_BOX - view.scale, 0) / 2
    for _, before, after in difference.entities:
        if (entity := after or before) and entity.bounds.width * entity.bounds.height > 1:
            ink = inks[_mark(was=before is not None, stays=after is not None)]
            outline(painter, view.box(*entity.bounds), ink, dashed=True)
    visible = view.visible(workbench.canvas.level)
    boxes = [
        (view.box(*cell).adjusted(-spare, -spare, spare, spare), mark)
        for cell, mark in marks_of(difference)
        if visible.covers(cell)
    ]
    for box, mark in boxes:
        gone = mark is ChangeMark.REMOVED
        outline(painter, box, inks[mark], fill=0.3 if gone else 0.1, dashed=gone)
    for box, mark in boxes:
        _paint_sign(painter, box, mark, inks[mark], colours.base)


def paint_caption(painter: QPainter, text: str, workbench: Workbench) -> None:
    room = workbench.canvas.label_area
    caption(
        painter, QPointF(room.center().x(), room.top() + 2 * painter.fontMetrics().height()), text
    )


def _paint_sign(
    painter: QPainter, box: QRectF, mark: ChangeMark, ink: QColor, paper: QColor
) -> None:
    """The sign goes in the middle of an emptied cell, and otherwise on a corner to hide less."""
    centre = box.center() if mark is ChangeMark.REMOVED else box.topRight()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(ink)
    painter.setPen(QPen(paper, 1))
    painter.drawEllipse(centre, _SIGN_RADIUS, _SIGN_RADIUS)
    painter.setPen(QPen(paper, 1.8, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
    painter.drawLines([QLineF(*stroke).translated(centre) for stroke in _STROKES[mark]])
