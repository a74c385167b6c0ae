"""Sky, tiles and grid, cached as images of small chunks so that a frame only copies them."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QLine, QRect
from PySide6.QtGui import QImage, QPainter

from editor.widgets import LevelPainter
from solver_core.model import Level, Rect

_CHUNK_PIXELS = 192
_SPARE_CHUNKS = 64
_JOIN_REACH = 2
"""A tile's picture depends on its neighbours this far away."""
_SMALLEST_GRID = 8


class _TerrainChunk(NamedTuple):
    rows: tuple[str, ...]
    game: object
    """The level's rows and the game's art when the chunk was last checked."""
    content: object
    image: QImage


class TerrainCache:
    def __init__(self) -> None:
        self._look: object = None
        self._chunks: dict[tuple[int, int], _TerrainChunk] = {}

    def paint(
        self, painter: QPainter, art: LevelPainter, level: Level, cells: Rect, grid: bool
    ) -> None:
        """Paint at least `cells`, in the coordinates of `art`."""
        look = (replace(art, game=None), art.game is None, grid, level.width, level.height)
        if look != self._look:
            self._look = look
            self._chunks.clear()
        side = max(_CHUNK_PIXELS // art.size, 1)
        columns = range(cells.x - cells.x % side, cells.x + cells.width, side)
        rows = range(cells.y - cells.y % side, cells.y + cells.height, side)
        for x, y in product(columns, rows):
            chunk = self._chunks.pop((x, y), None)
            if chunk is None or chunk.rows is not level.rows or chunk.game is not art.game:
                block = Rect(x, y, min(side, level.width - x), min(side, level.height - y))
                content = _content(art, level, block)
                same = chunk is not None and chunk.content == content
                image = chunk.image if chunk and same else _picture(art, level, block, grid)
                chunk = _TerrainChunk(level.rows, art.game, content, image)
            self._chunks[x, y] = chunk
            painter.drawImage(x * art.size, y * art.size, chunk.image)
        while len(self._chunks) > len(columns) * len(rows) + _SPARE_CHUNKS:
            del self._chunks[next(iter(self._chunks))]


def _content(art: LevelPainter, level: Level, block: Rect) -> object:
    """What the picture of a block depends on."""
    columns = slice(max(block.x - _JOIN_REACH, 0), block.x + block.width + _JOIN_REACH)
    rows = slice(max(block.y - _JOIN_REACH, 0), block.y + block.height + _JOIN_REACH)
    game = art.game_art(level)
    return [row[columns] for row in level.rows[rows]], game and game.fingerprint(block)


def _picture(art: LevelPainter, level: Level, block: Rect, grid: bool) -> QImage:
    box = QRect(*(length * art.size for length in block))
    image = QImage(box.size(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.translate(-box.topLeft())
        art.paint_backdrop(painter, level, block)
        art.paint_tiles(painter, level, block)
        if grid and art.size >= _SMALLEST_GRID:
            painter.setPen(art.colours.grid)
            columns = range(box.left(), box.right(), art.size)
            rows = range(box.top(), box.bottom(), art.size)
            painter.drawLines([QLine(x, box.top(), x, box.bottom()) for x in columns])
            painter.drawLines([QLine(box.left(), y, box.right(), y) for y in rows])
    return image
