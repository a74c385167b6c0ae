"""Paints over the coins and keys that have been taken, and the doors that have opened."""

from PySide6.QtGui import QPainter

from editor.canvas.terrain import TerrainCache
from editor.widgets import LevelPainter
from editor.widgets.svg import svg_image
from solver_core.model import DOORS, KEYS, TILES, Cell, Level, Rect, Tile

_OPEN_DOOR_OPACITY = 0.22


class RemovedTiles:
    def __init__(self, level: Level) -> None:
        self._level = self._without = level
        self._terrain = TerrainCache()
        self._taken: tuple[int, frozenset[Cell]] = (0, frozenset())
        self.tiles: dict[Cell, Tile] = {}

    def set(self, keys: int, coins: frozenset[Cell] = frozenset()) -> None:
        if (keys, coins) != self._taken:
            self._taken = keys, coins
            opened = [tile for tile in (*KEYS, *DOORS) if TILES[tile].key & keys]
            self.tiles = {cell: tile for tile in opened for cell in self._level.find(tile)}
            self.tiles |= dict.fromkeys(coins, Tile.COIN)
            self._without = self._level.with_tiles(dict.fromkeys(self.tiles, Tile.EMPTY))

    def paint(self, painter: QPainter, art: LevelPainter, visible: Rect, grid: bool) -> None:
        for cell, tile in self.tiles.items():
            if not visible.covers(cell):
                continue
            x, y, size = cell[0] * art.size, cell[1] * art.size, art.size
            painter.save()
            painter.setClipRect(x, y, size, size)
            self._terrain.paint(painter, art, self._without, Rect(*cell, 1, 1), grid)
            if tile in DOORS:
                painter.setOpacity(_OPEN_DOOR_OPACITY)
                painter.drawImage(x, y, svg_image(f"tiles/{tile.art}", size, size))
            painter.restore()
