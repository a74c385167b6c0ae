"""Each character's one colour and one shape."""

import math
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from editor.widgets.svg import blank_image
from solver_core.model import Pack


class Badge(NamedTuple):
    colour: str
    """As `#rrggbb`."""
    shape: int

    @property
    def path(self) -> QPainterPath:
        """The shape, about one unit wide around the origin: also a pyqtgraph symbol. Shared."""
        return _shapes()[self.shape]

    def paint(
        self, painter: QPainter, centre: QPointF, size: float, outline: QColor | None = None
    ) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(centre)
        painter.scale(size, size)
        if outline is not None:
            pen = QPen(outline, 0.2)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.strokePath(self.path, pen)
        painter.fillPath(self.path, QColor(self.colour))
        painter.restore()

    def icon(self) -> QIcon:
        image = blank_image(64, 64)
        with QPainter(image) as painter:
            self.paint(painter, QPointF(32, 32), 48)
        pixmap = QPixmap.fromImage(image)
        result = QIcon(pixmap)
        result.addPixmap(pixmap, QIcon.Mode.Selected)
        return result


def badge_of(pack: Pack, character_id: str) -> Badge:
    position = pack.characters.index(pack.character(character_id))
    return Badge(pack.colour_of(character_id), position)


@cache
def _shapes() -> tuple[QPainterPath, ...]:
    """One for each character that a pack can hold, the plainest first."""
    disc = _disc(0.48)
    square = _star(4, 0.6, turn=45)
    return (
        square,
        disc,
        _star(3, 0.64).translated(0, 0.12),
        _star(4, 0.58),
        _star(5, 0.62, 0.28),
        _star(3, 0.64, turn=180).translated(0, -0.12),
        _plus(),
        disc.subtracted(_disc(0.24)),
        _polygon((-0.45, -0.5), (0.45, -0.5), (0.1, 0), (0.45, 0.5), (-0.45, 0.5), (-0.1, 0)),
        _polygon((-0.5, -0.48), (0.1, -0.48), (0.55, 0), (0.1, 0.48), (-0.5, 0.48), (-0.1, 0)),
        square.subtracted(_star(4, 0.3, turn=45)),
        disc.subtracted(_disc(0.36).translated(0.28, -0.16)),
        _star(4, 0.62, 0.2),
        _polygon((0, -0.55), (0.5, 0), (0.2, 0), (0.2, 0.5), (-0.2, 0.5), (-0.2, 0), (-0.5, 0)),
        _polygon((-0.55, -0.22), (0.55, -0.22), (0.55, 0.22), (-0.55, 0.22)),
        _polygon(
            (0.3, -0.6), (0.12, -0.14), (0.48, -0.1), (-0.3, 0.6), (-0.12, 0.14), (-0.48, 0.1)
        ),
    )


def _polygon(*corners: tuple[float, float]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
    path.closeSubpath()
    return path


def _star(points: int, *radii: float, turn: float = 0) -> QPainterPath:
    """A regular polygon, or with two radii a star."""
    corners = radii * points
    angles = (math.radians(turn + 360 * index / len(corners)) for index in range(len(corners)))
    return _polygon(
        *((r * math.sin(a), -r * math.cos(a)) for r, a in zip(corners, angles, strict=True))
    )


def _disc(radius: float) -> QPainterPath:
    # Qt flattens curves this small too coarsely when it subtracts one path from another.
    return _star(32, radius)


def _plus() -> QPainterPath:
    across, down = QPainterPath(), QPainterPath()
    across.addRect(QRectF(-0.52, -0.17, 1.04, 0.34))
    down.addRect(QRectF(-0.17, -0.52, 0.34, 1.04))
    return across.united(down)
