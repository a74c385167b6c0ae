"""Sky, tiles and grid, cached as images of small chunks so that a frame only copies them."""

import math
import time
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QLine, QRect, Qt
from PySide6.QtGui import QImage, QPainter

from editor.widgets import LevelPainter
from solver_core.model import Level, Rect
from solver_core.model.editing.shapes import bounds, overlap

if TYPE_CHECKING:
    from solver_core.game_art.level_art import LevelArt

CHUNK_SECONDS = 0.012
"""How long a frame may spend on new chunks. The rest follow in further frames."""
_CHUNK_PIXELS = 192
_SPARE_CHUNKS = 64
_JOIN_REACH = 1
"""A tile's picture depends on its neighbours this far away."""
_SMALLEST_GRID = 8


class _TerrainChunk(NamedTuple):
    rows: tuple[str, ...]
    game: "LevelArt | None"
    """The level's rows and its art when the chunk was last checked."""
    block: Rect
    image: QImage


class TerrainCache:
    def __init__(self) -> None:
        self._look: tuple[object, ...] = ()
        self._game: object = None
        self._chunks: dict[Rect, _TerrainChunk] = {}
        self._before_zoom: list[_TerrainChunk] = []
        self._last_cells: Rect | None = None

    def paint(
        self,
        painter: QPainter,
        art: LevelPainter,
        level: Level,
        cells: Rect,
        grid: bool,
        seconds: float = math.inf,
    ) -> bool:
        """Paint at least `cells`, in the coordinates of `art`. Returns whether that is finished.

        Once `seconds` have gone on new chunks, the rest keep their old pictures until another call.
        """
        side = max(_CHUNK_PIXELS // art.size, 1)
        blocks, game = _blocks(level, cells, side), art.game_art(level)
        self._drop_outdated(art, level, grid, blocks)
        deadline, finished, has_drawn = time.perf_counter() + seconds, True, False
        for block in blocks:
            chunk = self._chunks.pop(block, None)
            if chunk and _still_fits(chunk, level, game):
                chunk = _TerrainChunk(level.rows, game, block, chunk.image)
            elif finished:
                chunk = _TerrainChunk(level.rows, game, block, _picture(art, level, block, grid))
                finished, has_drawn = time.perf_counter() < deadline, True
            if chunk:
                self._chunks[block] = chunk
                painter.drawImage(block.x * art.size, block.y * art.size, chunk.image)
            else:
                self._paint_stopgap(painter, art, block)
        last, self._last_cells = self._last_cells, cells
        # One chunk a frame, or a whole column of them would come into view in the same frame.
        if last and not has_drawn and (ahead := self._next_missing(level, last, cells, side)):
            image = _picture(art, level, ahead, grid)
            self._chunks[ahead] = _TerrainChunk(level.rows, game, ahead, image)
        while len(self._chunks) > len(blocks) + _SPARE_CHUNKS:
            del self._chunks[next(iter(self._chunks))]
        if finished:
            self._before_zoom.clear()
        return finished

    def _next_missing(self, level: Level, last: Rect, cells: Rect, side: int) -> Rect | None:
        """A block that is about to come into view, if the view keeps moving as it has."""
        x, y = (
            now + side * ((now > before) - (now < before))
            for before, now in zip(last[:2], cells[:2], strict=True)
        )
        ahead = _blocks(level, cells._replace(x=x, y=y), side)
        return next((block for block in ahead if block not in self._chunks), None)

    def _drop_outdated(self, art: LevelPainter, level: Level, grid: bool, seen: list[Rect]) -> None:
        look = level.id, level.width, level.height, replace(art, game=None), art.game is None, grid
        if look != self._look:
            kept = [*self._before_zoom, *self._chunks.values()][-4 * _SPARE_CHUNKS :]
            self._before_zoom = kept if look[:3] == self._look[:3] else []
            self._chunks.clear()
        elif art.game is not self._game:  # Chunks out of sight would keep the old art in memory.
            self._chunks = {it: self._chunks[it] for it in seen if it in self._chunks}
        self._look, self._game = look, art.game

    def _paint_stopgap(self, painter: QPainter, art: LevelPainter, block: Rect) -> None:
        painter.save()
        painter.setClipRect(box := _box(block, art.size), Qt.ClipOperation.IntersectClip)
        painter.fillRect(box, art.colours.surround if art.game else art.colours.sky)
        for old in self._before_zoom:
            if overlap(old.block, block):
                painter.drawImage(_box(old.block, art.size), old.image)
        painter.restore()


def _blocks(level: Level, cells: Rect, side: int) -> list[Rect]:
    """The cells of each chunk that holds some of `cells`."""
    left, top, width, height = overlap(cells, bounds(level)) or (0, 0, 0, 0)
    return [
        Rect(x, y, min(side, level.width - x), min(side, level.height - y))
        for x in range(left - left % side, left + width, side)
        for y in range(top - top % side, top + height, side)
    ]


def _still_fits(chunk: _TerrainChunk, level: Level, game: "LevelArt | None") -> bool:
    if chunk.rows is level.rows and chunk.game is game:
        return True
    if not _same_around(chunk.rows, level.rows, chunk.block):
        return False
    return not (game and chunk.game) or game.draws_alike(chunk.game, chunk.block)


def _same_around(old: tuple[str, ...], new: tuple[str, ...], block: Rect) -> bool:
    columns = slice(max(block.x - _JOIN_REACH, 0), block.x + block.width + _JOIN_REACH)
    lines = slice(max(block.y - _JOIN_REACH, 0), block.y + block.height + _JOIN_REACH)
    return old[lines] == new[lines] or all(
        before[columns] == now[columns] for before, now in zip(old[lines], new[lines], strict=True)
    )


def _box(block: Rect, size: int) -> QRect:
    return QRect(*(length * size for length in block))


def _picture(art: LevelPainter, level: Level, block: Rect, grid: bool) -> QImage:
    box = _box(block, art.size)
    image = QImage(box.size(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.translate(-box.topLeft())
        art.paint_backdrop(painter, level, block)
        art.paint_tiles(painter, level, block)
        if grid and art.size >= _SMALLEST_GRID:
            painter.setPen(art.colours.grid)
            painter.setOpacity(0.6 if art.game else 1)  # Stronger lines pass for seams in the art.
            columns = range(box.left(), box.right(), art.size)
            rows = range(box.top(), box.bottom(), art.size)
            painter.drawLines([QLine(x, box.top(), x, box.bottom()) for x in columns])
            painter.drawLines([QLine(box.left(), y, box.right(), y) for y in rows])
    return image
