"""Draws what a play changes: the character, the enemies, and tiles that are taken or opened."""

from PySide6.QtGui import QPainter

from editor.canvas.canvas import Canvas
from editor.canvas.terrain import TerrainCache
from editor.features.playtest.actors import paint_enemies_at, paint_pose
from editor.widgets import Badge, LevelPainter
from editor.widgets.svg import svg_image
from solver_core.model import DOORS, KEYS, Cell, Rect, Tile
from solver_core.playtest.game import Game

_OPEN_DOOR_OPACITY = 0.22


class PlayPainter:
    def __init__(self, canvas: Canvas, game: Game, badge: Badge) -> None:
        self._canvas, self._game, self.badge = canvas, game, badge
        self._terrain = TerrainCache()
        self.restart()

    def restart(self) -> None:
        self._level = self._game.session.level
        self._ticks = self._keys = 0
        self.removed: dict[Cell, Tile] = {}
        """The coins and keys that have been taken, and the doors that have opened."""

    def catch_up(self) -> None:
        game, session, level = self._game, self._game.session, self._level
        removed = {
            (x, y - up): Tile.COIN
            for tick in range(self._ticks + 1, game.ticks + 1)
            for x, y in session.route.track(tick)
            for up in range(session.character.height)
            if level.tile((x, y - up)) is Tile.COIN
        }
        keys = game.pose.keys
        for bit, pair in enumerate(zip(KEYS, DOORS, strict=True)):
            if (keys & ~self._keys) >> bit & 1:
                removed |= {cell: tile for tile in pair for cell in level.find(tile)}
        self._ticks, self._keys = game.ticks, keys
        if removed:
            self.removed |= removed
            self._level = level.with_tiles(dict.fromkeys(removed, Tile.EMPTY))

    def paint(self, painter: QPainter) -> None:
        game, session = self._game, self._game.session
        visible = self._canvas.view.visible(session.level)
        with self._canvas.art(painter) as art:
            for cell, tile in self.removed.items():
                if visible.covers(cell):
                    self._paint_removed(painter, art, cell, tile)
            paint_enemies_at(painter, art, session.level, visible, game.seconds)
            paint_pose(painter, art, game.pose, self.badge, session.character.height)

    def _paint_removed(self, painter: QPainter, art: LevelPainter, cell: Cell, tile: Tile) -> None:
        x, y, size = cell[0] * art.size, cell[1] * art.size, art.size
        painter.save()
        painter.setClipRect(x, y, size, size)
        self._terrain.paint(painter, art, self._level, Rect(*cell, 1, 1), self._canvas.shows_grid)
        if tile in DOORS:
            painter.setOpacity(_OPEN_DOOR_OPACITY)
            painter.drawImage(x, y, svg_image(f"tiles/{tile.name.lower()}", size, size))
        painter.restore()
