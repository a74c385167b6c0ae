"""Paints over the coins and keys that have been taken, and the doors that have opened."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from editor.canvas.terrain import TerrainCache
from editor.widgets import LevelPainter
from editor.widgets.svg import svg_image
from solver_core.model import DOORS, KEYS, TILES, Cell, Level, Rect, Tile
from solver_core.model.editing.shapes import overlap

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
        seen = {cell: tile for cell, tile in self.tiles.items() if visible.covers(cell)}
        game, size = art.game_art(self._without) if seen else None, art.size
        painter.save()
        for cell in seen:
            # The game's picture of a coin or a door may reach past its cell.
            block = (game and overlap(game.erased_around(cell), visible)) or Rect(*cell, 1, 1)
            painter.setClipRect(QRect(*(length * size for length in block)))
            self._terrain.paint(painter, art, self._without, block, grid)
        painter.setClipping(False)
        painter.setOpacity(_OPEN_DOOR_OPACITY)
        for (x, y), tile in seen.items():
            if tile in DOORS:
                painter.drawImage(x * size, y * size, svg_image(f"tiles/{tile.art}", size, size))
        painter.restore()
