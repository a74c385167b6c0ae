"""Paints levels and what stands in them."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen

from editor.widgets.badges import Badge, badge_of
from editor.widgets.colours import Colours, faded
from editor.widgets.mosaic import tiles_image
from editor.widgets.svg import draw_svg, svg_image
from solver_core.model import Cell, Enemy, Level, Mover, Pack, Rect
from solver_core.model.editing.shapes import bounds, overlap

Position = tuple[float, float]
"""A cell, or a place between cells."""

_SCENERY_WIDTH, _SCENERY_HEIGHT = 32, 6
_LARGEST_CACHED_SCENERY = 32
"""In pixels a cell. Larger scenery would take too much memory to cache."""
_SMALLEST_DETAIL = 4
"""Scenery and routes are left out below this many pixels a cell."""
_LARGEST_SPRITE = 6
"""In cells. A larger enemy is scaled up from this size, to keep the cached images small."""
_INK = "#2b3040"
_SHARED_START = "#f4f6fa"


@dataclass(frozen=True, slots=True)
class LevelPainter:
    """Paints cell (x, y) at (x·size, y·size). It is cheap to make, and works on any thread.

    `size` is in device pixels, which avoids seams: on a scaled screen, first scale the
    QPainter by 1 / devicePixelRatio and translate it by whole pixels. `cells` limits the work to
    a block, and may reach outside the level.
    """

    colours: Colours
    size: int

    def paint_level(
        self,
        painter: QPainter,
        level: Level,
        cells: Rect | None = None,
        pack: Pack | None = None,
        *,
        routes: bool = True,
    ) -> None:
        self.paint_backdrop(painter, level, cells)
        self.paint_tiles(painter, level, cells)
        self.paint_enemies(painter, level, cells, routes=routes)
        self.paint_starts(painter, level, pack)

    def paint_backdrop(self, painter: QPainter, level: Level, cells: Rect | None = None) -> None:
        if not (cells := _inside(level, cells)):
            return
        box = QRect(*(length * self.size for length in cells))
        sky = QLinearGradient(0, 0, 0, level.height * self.size)
        sky.setColorAt(0, self.colours.sky)
        sky.setColorAt(1, self.colours.horizon)
        painter.fillRect(box, sky)
        if self.size < _SMALLEST_DETAIL:
            return
        painter.save()
        painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
        hills = level.height - _SCENERY_HEIGHT
        self._paint_scenery(painter, cells, "hills", hills, self.colours.hills)
        if hills >= _SCENERY_HEIGHT / 2:
            self._paint_scenery(painter, cells, "clouds", 0, self.colours.clouds)
        painter.restore()

    def paint_tiles(self, painter: QPainter, level: Level, cells: Rect | None = None) -> None:
        if cells := _inside(level, cells):
            image = tiles_image(level, cells, self.size)
            painter.drawImage(cells.x * self.size, cells.y * self.size, image)

    def paint_enemies(
        self, painter: QPainter, level: Level, cells: Rect | None = None, *, routes: bool = True
    ) -> None:
        """Each enemy where it begins."""
        seen = [enemy for enemy in level.enemies if cells is None or overlap(enemy.bounds, cells)]
        if routes and self.size >= _SMALLEST_DETAIL:
            for enemy in seen:
                self.paint_route(painter, enemy)
        for enemy in seen:
            self.paint_enemy(painter, level, enemy)

    def paint_enemy(self, painter: QPainter, level: Level, enemy: Enemy, steps: float = 0) -> None:
        """An enemy after `steps` steps, which may be a fraction, facing the way that it goes."""
        if (position := enemy.position(steps)) is None:
            return
        heading = (enemy.cell_after(int(steps) + 1) or position)[0] - position[0]
        left = heading < 0 if heading else enemy.to[0] <= enemy.at[0]
        self._paint_sprite(painter, level.kind_of(enemy), position, enemy.size, left=left)

    def paint_route(self, painter: QPainter, mover: Mover) -> None:
        """A dotted line to a ring at the far end."""
        if not mover.span:
            return
        colour = faded(self.colours.bad, 0.8)
        width = max(self.size / 14, 1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour, width, Qt.PenStyle.DotLine))
        painter.drawPolyline([self.centre(corner) for corner in mover.corners])
        painter.setPen(QPen(colour, width))
        painter.setBrush(self.colours.base)
        painter.drawEllipse(self.centre(mover.to), self.size / 7, self.size / 7)
        painter.restore()

    def paint_starts(self, painter: QPainter, level: Level, pack: Pack | None = None) -> None:
        """The shared start and, given the pack, each character's own."""
        if level.start is not None:
            self.paint_start(painter, level.start)
        if pack is None:
            return
        for character in pack.characters:
            if cell := level.starts.get(character.id):
                self.paint_start(painter, cell, badge_of(pack, character.id), character.height)

    def paint_start(
        self, painter: QPainter, cell: Cell, badge: Badge | None = None, height: int = 1
    ) -> None:
        """One character's start, or with no badge the shared one."""
        if badge:
            self.paint_character(painter, cell, badge, height)
        else:
            self._paint_sprite(painter, "character", cell, colour=_SHARED_START)
            self._paint_sprite(painter, "start", cell)

    def paint_character(
        self,
        painter: QPainter,
        position: Position,
        badge: Badge,
        height: int = 1,
        *,
        left: bool = False,
    ) -> None:
        """A character whose feet are in the cell at `position`, with its badge on its chest."""
        name = "character" if height == 1 else "character_tall"
        self._paint_sprite(painter, name, position, (1, height), badge.colour, left=left)
        below_centre, width = (0.16, 0.27) if height == 1 else (-0.6, 0.4)
        chest = self.centre((position[0], position[1] + below_centre))
        badge._replace(colour="#ffffff").paint(painter, chest, width * self.size, QColor(_INK))

    def centre(self, position: Position) -> QPointF:
        return QPointF((position[0] + 0.5) * self.size, (position[1] + 0.5) * self.size)

    def _paint_sprite(
        self,
        painter: QPainter,
        name: str,
        feet: Position,
        cells: tuple[int, int] = (1, 1),
        colour: str = _INK,
        *,
        left: bool = False,
    ) -> None:
        width, height = cells
        across, down = (min(length, _LARGEST_SPRITE) * self.size for length in cells)
        image = svg_image(f"sprites/{name}", across, down, colour, mirror=left)
        x, y = feet[0] * self.size, (feet[1] + 1 - height) * self.size
        painter.drawImage(QRect(round(x), round(y), width * self.size, height * self.size), image)

    def _paint_scenery(
        self, painter: QPainter, cells: Rect, name: str, row: int, colour: QColor
    ) -> None:
        if row >= cells.y + cells.height or row + _SCENERY_HEIGHT <= cells.y:
            return
        art, size = f"tiles/backdrop_{name}", self.size
        width, height = _SCENERY_WIDTH * size, _SCENERY_HEIGHT * size
        for x in range(cells.x - cells.x % _SCENERY_WIDTH, cells.x + cells.width, _SCENERY_WIDTH):
            if size <= _LARGEST_CACHED_SCENERY:
                painter.drawImage(
                    x * size, row * size, svg_image(art, width, height, colour.name())
                )
            else:
                draw_svg(painter, art, QRectF(x * size, row * size, width, height), colour.name())


def _inside(level: Level, cells: Rect | None) -> Rect | None:
    """The part of `cells` that lies in the level."""
    return overlap(cells, bounds(level)) if cells else bounds(level)
