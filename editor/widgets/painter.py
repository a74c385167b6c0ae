"""Paints levels and what stands in them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, groupby
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen

from editor.widgets.art_images import paint_art, paint_costume
from editor.widgets.badges import Badge, badge_of
from editor.widgets.colours import Colours, faded
from editor.widgets.mosaic import tiles_image
from editor.widgets.svg import draw_svg, svg_image
from solver_core.model import Cell, Enemy, Level, Mover, Pack, Portal, Rect, Spring
from solver_core.model.editing.placing import springs_in
from solver_core.model.editing.shapes import bounds, meet, overlap
from solver_core.tile_art import mover_sprites

if TYPE_CHECKING:
    from solver_core.game_art.art import GameArt
    from solver_core.game_art.level_art import LevelArt

Position = tuple[float, float]
"""A cell, or a place between cells."""

_SCENERY_WIDTH, _SCENERY_HEIGHT = 32, 6
_LARGEST_CACHED_SCENERY = 32
"""In pixels a cell. Larger scenery would take too much memory to cache."""
_SMALLEST_DETAIL = 4
"""Scenery and routes are left out below this many pixels a cell."""
_LARGEST_SPRITE = 6
"""In cells. A larger enemy is scaled up from this size, to keep the cached images small."""
_SMALLEST_NUMBERED = 14
_PORTAL = "#7a45d1", "#c9a5ff"
"""In the light and the dark theme."""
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
    game: "GameArt | None" = None
    """The art of the level's source, which is drawn in place of ours."""
    shows_meanings: bool = False
    """With `game`: our tiles and sprites lie over it."""

    def game_art(self, level: Level) -> "LevelArt | None":
        if self.game is None:
            return None
        from solver_core.game_art.level_art import level_art  # Start-up need not wait for Pillow.

        return level_art(self.game, level)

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
        self.paint_entities(painter, level, cells, routes=routes)
        self.paint_starts(painter, level, pack)

    def paint_backdrop(self, painter: QPainter, level: Level, cells: Rect | None = None) -> None:
        if not (cells := _inside(level, cells)):
            return
        box = QRect(*(length * self.size for length in cells))
        sky = QLinearGradient(0, 0, 0, level.height * self.size)
        sky.setColorAt(0, self.colours.sky)
        sky.setColorAt(1, self.colours.horizon)
        painter.fillRect(box, sky)
        if self.size < _SMALLEST_DETAIL or self.game:
            return
        painter.save()
        painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
        hills = level.height - _SCENERY_HEIGHT
        self._paint_scenery(painter, cells, "hills", hills, self.colours.hills)
        if hills >= _SCENERY_HEIGHT / 2:
            self._paint_scenery(painter, cells, "clouds", 0, self.colours.clouds)
        painter.restore()

    def paint_tiles(self, painter: QPainter, level: Level, cells: Rect | None = None) -> None:
        if not (cells := _inside(level, cells)):
            return
        if art := self.game_art(level):
            veil = self.colours if self.shows_meanings else None
            paint_art(painter, art, level, cells, self.size, veil)
        else:
            image = tiles_image(level, cells, self.size)
            painter.drawImage(cells.x * self.size, cells.y * self.size, image)

    def paint_entities(
        self,
        painter: QPainter,
        level: Level,
        cells: Rect | None = None,
        *,
        seconds: float = 0,
        routes: bool = True,
    ) -> None:
        """All of them, `seconds` into a play."""
        self.paint_fixtures(painter, level, cells, routes=routes)
        self.paint_movers(painter, level, cells, seconds=seconds, routes=routes)

    def paint_fixtures(
        self, painter: QPainter, level: Level, cells: Rect | None = None, *, routes: bool = True
    ) -> None:
        """Portals and checkpoints. With `routes`, also where portals lead and springs throw."""
        detailed = routes and self.size >= _SMALLEST_DETAIL
        if detailed:
            for spring in springs_in(level, cells or bounds(level)):
                self._paint_throw(painter, spring)
        for portal in level.portals:
            self.paint_portal(painter, portal, link=detailed)
        for number, checkpoint in enumerate(level.checkpoints, 1):
            self.paint_checkpoint(painter, checkpoint.at, number)

    def paint_movers(
        self,
        painter: QPainter,
        level: Level,
        cells: Rect | None = None,
        *,
        seconds: float = 0,
        routes: bool = True,
    ) -> None:
        """Lifts and enemies. With `routes`, one that is absent shows faintly."""
        movers = (*level.lifts, *level.enemies)
        seen = [mover for mover in movers if cells is None or meet(mover.bounds, cells)]
        if routes and self.size >= _SMALLEST_DETAIL:
            self.paint_routes(painter, seen)
        for mover in seen:
            steps = seconds * mover.speed
            if routes and mover.cell_after(int(steps)) is None:
                painter.save()
                painter.setOpacity(painter.opacity() * 0.35)
                self.paint_mover(painter, level, replace(mover, offset=0))
                painter.restore()
            self.paint_mover(painter, level, mover, steps)

    def paint_mover(self, painter: QPainter, level: Level, mover: Mover, steps: float = 0) -> None:
        """A mover after `steps` steps, which may be a fraction. An enemy faces the way it goes."""
        if (position := mover.position(steps)) is None:
            return
        if (art := self.game_art(level)) and (
            costume := art.game.costumes.of(level, mover, art.shift)
        ):
            paint_costume(painter, costume, position, self.size)
            if not self.shows_meanings:
                return
        heading = (mover.cell_after(int(steps) + 1) or position)[0] - position[0]
        left = heading < 0 if heading else mover.to[0] <= mover.at[0]
        left &= isinstance(mover, Enemy)
        for name, (x, y, width, height) in mover_sprites(level, mover):
            feet = position[0] + x, position[1] + y + height - 1
            self._paint_sprite(painter, name, feet, (width, height), left=left)

    def paint_routes(self, painter: QPainter, movers: Iterable[Mover]) -> None:
        """A dotted line through each mover's bottom left cell, with a ring at each point."""
        radius = self.size / 7
        for kind, moving in groupby((mover for mover in movers if mover.span), type):
            alike, colour = list(moving), self.colours.bad if kind is Enemy else self.colours.text
            with self._stroke(painter, faded(colour, 0.8), *(mover.corners for mover in alike)):
                painter.setBrush(self.colours.base)
                for point in chain.from_iterable(mover.points for mover in alike):
                    painter.drawEllipse(self.centre(point), radius, radius)

    def paint_portal(self, painter: QPainter, portal: Portal, *, link: bool = True) -> None:
        self._paint_sprite(painter, "portal_exit", portal.to)
        if link and portal.to != portal.at:
            self._paint_arrow(painter, QColor(_PORTAL[self.colours.dark]), portal.at, portal.to)
        self._paint_sprite(painter, "portal" if portal.touch else "doorway", portal.at)

    def paint_checkpoint(self, painter: QPainter, cell: Cell, number: int | None = None) -> None:
        self._paint_sprite(painter, "checkpoint", cell)
        if number:
            self._paint_number(painter, (cell[0] + 0.02, cell[1] - 0.16), number, QColor("white"))

    def paint_starts(self, painter: QPainter, level: Level, pack: Pack | None = None) -> None:
        """The shared start and, given the pack, each character's own."""
        costume = self.game.costumes.start if self.game and not self.shows_meanings else []
        if level.start is not None and costume:
            paint_costume(painter, costume, level.start, self.size)
            self._paint_sprite(painter, "start", level.start)
        elif level.start is not None:
            self.paint_start(painter, level.start)
        if pack is None:
            return
        for character in pack.characters:
            if cell := level.starts.get(character.id):
                badge = badge_of(pack, character.id)
                self.paint_start(painter, cell, badge, character.height, character.width)

    def paint_start(
        self,
        painter: QPainter,
        cell: Cell,
        badge: Badge | None = None,
        height: int = 1,
        width: int = 1,
    ) -> None:
        """One character's start, or with no badge the shared one."""
        if badge:
            self.paint_character(painter, cell, badge, height, width)
        else:
            self._paint_sprite(painter, "character", cell, colour=_SHARED_START)
            self._paint_sprite(painter, "start", cell)

    def paint_character(
        self,
        painter: QPainter,
        position: Position,
        badge: Badge,
        height: int = 1,
        width: int = 1,
        *,
        left: bool = False,
    ) -> None:
        """A character whose bottom left cell is `position`, with its badge on its chest."""
        name = "character" if height < 1.5 * width else "character_tall"
        self._paint_sprite(painter, name, position, (width, height), badge.colour, left=left)
        up, share = (0.34, 0.27) if name == "character" else (0.55, 0.4)
        chest = self.centre((position[0] + (width - 1) / 2, position[1] + 0.5 - up * height))
        across = share * min(width, height) * self.size
        badge._replace(colour="#ffffff").paint(painter, chest, across, QColor(_INK))

    def centre(self, position: Position) -> QPointF:
        return QPointF((position[0] + 0.5) * self.size, (position[1] + 0.5) * self.size)

    def _paint_throw(self, painter: QPainter, spring: Spring) -> None:
        """An arrow up to the highest ledge that the spring reaches."""
        (x, y), colour = spring.at, faded(self.colours.text, 0.55)
        self._paint_arrow(painter, colour, (x, y - 0.6), (x, y - 0.5 - spring.height))
        self._paint_number(painter, (x, y - 1), spring.height, self.colours.text, plate=True)

    def _paint_arrow(
        self, painter: QPainter, colour: QColor, start: Position, end: Position
    ) -> None:
        with self._stroke(painter, colour, (start, end)):
            back = QLineF(self.centre(end), self.centre(start)).angle()
            for turn in (-30, 30):
                barb = QLineF.fromPolar(self.size / 3, back + turn)
                painter.drawLine(barb.translated(self.centre(end)))

    @contextmanager
    def _stroke(
        self, painter: QPainter, colour: QColor, *lines: Sequence[Position]
    ) -> Iterator[None]:
        """Draws dotted lines, and leaves a solid pen for their ends."""
        width = max(self.size / 14, 1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour, width, Qt.PenStyle.DotLine))
        for points in lines:
            painter.drawPolyline([self.centre(point) for point in points])
        painter.setPen(QPen(colour, width))
        yield
        painter.restore()

    def _paint_number(
        self, painter: QPainter, place: Position, number: int, ink: QColor, *, plate: bool = False
    ) -> None:
        if self.size < _SMALLEST_NUMBERED:
            return
        box = QRectF(0, 0, 0.75 * self.size, 0.6 * self.size)
        box.moveCenter(self.centre(place))
        painter.save()
        if plate:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(self.colours.base, 0.85))
            painter.drawRoundedRect(box, self.size / 5, self.size / 5)
        font = painter.font()
        font.setPixelSize(round(self.size * 0.47))
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(ink)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, str(number))
        painter.restore()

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
