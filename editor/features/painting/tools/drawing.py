"""The tools that paint tiles."""

from functools import lru_cache, partial
from typing import ClassVar

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from editor.canvas.marks import caption, outline
from editor.canvas.tool import Pointer
from editor.canvas.viewport import Viewport
from editor.features.painting.tools.tool_state import EditingTool, ToolState
from editor.widgets import tile_swatch
from solver_core.model import Cell, Level, Rect, Tile
from solver_core.model.editing import clips
from solver_core.model.editing.clips import Clip
from solver_core.model.editing.painting import paint, paint_pattern, rub_out
from solver_core.model.editing.shapes import border, bounds, flood, overlap, straightened
from solver_core.model.grid import line

_swatch = lru_cache(maxsize=1)(tile_swatch)


class PickTool(EditingTool):
    """A click picks what is in a cell, and a drag captures a stamp."""

    def release(self, pointer: Pointer) -> None:
        was_dragging, block = self.dragging, self._block(pointer.cell)
        super().release(pointer)
        if was_dragging and block and block.width * block.height > 1:
            self.state.use_stamp(clips.copy(self.base, block))
        elif was_dragging:
            self.right_click(pointer)

    def paint(self, painter: QPainter, view: Viewport) -> None:
        if self.dragging and self.canvas.hover and (block := self._block(self.canvas.hover)):
            outline(painter, view.box(*block), self.canvas.theme.colours.accent, fill=0.16)
            show_size(painter, view, block)
        else:
            super().paint(painter, view)

    def _block(self, cell: Cell) -> Rect | None:
        return overlap(Rect.spanning(self.anchor, cell), bounds(self.base))


class TileTool(EditingTool):
    """Paints the chosen tile or stamp, and shows it under the pointer."""

    FIXED_TILE: ClassVar[Tile | None] = None
    """For a tool that paints this, whatever is chosen."""
    right_drag: PickTool

    def __init__(self, state: ToolState) -> None:
        super().__init__(state)
        self.right_drag = PickTool(state)

    @property
    def stamp(self) -> Clip | None:
        return None if self.FIXED_TILE else self.state.stamp

    def footprint(self, cell: Cell) -> Rect:
        return Rect(*cell, 1, 1)

    def ink(self) -> Tile:
        return self.FIXED_TILE or self.state.tile

    def lay(self, blocks: list[Rect]) -> None:
        """Make the level what it was when the gesture began, with these blocks painted."""
        tile = self.ink()
        if stamp := self.stamp:
            self.edit("Stamp", lambda _: paint_pattern(self.base, blocks, stamp.rows, self.anchor))
        else:
            self.edit(f"Paint {tile.label}", lambda _: paint(self.base, blocks, tile))

    def cancel(self) -> None:
        if self.stamp and not self.dragging:
            self.state.use_stamp(None)
        super().cancel()

    def paint(self, painter: QPainter, view: Viewport) -> None:
        if self.right_drag.dragging:
            self.right_drag.paint(painter, view)
            return
        if not (cell := self.hovered()):
            return
        if self.stamp and not self.dragging:
            self._paint_stamp(painter, view, self.stamp, self.footprint(cell)[:2])
        elif not self.dragging and self.ink() is not Tile.EMPTY:
            swatch = _swatch(self.ink(), max(round(view.scale * view.ratio), 1))
            painter.setOpacity(0.6)
            for each in self.footprint(cell).cells():
                painter.drawImage(view.box(*each), swatch)
            painter.setOpacity(1)
        self.frame(painter, view, self.footprint(cell))

    def _paint_stamp(self, painter: QPainter, view: Viewport, stamp: Clip, corner: Cell) -> None:
        alone = _alone(stamp)
        seen = view.visible(self.document.level)
        seen = seen._replace(x=seen.x - corner[0], y=seen.y - corner[1])
        if cells := overlap(seen, bounds(alone)):
            with self.canvas.art(painter) as art:
                painter.setOpacity(0.6)
                painter.translate(corner[0] * art.size, corner[1] * art.size)
                art.paint_tiles(painter, alone, cells)
                art.paint_fixtures(painter, alone, cells)
                art.paint_movers(painter, alone, cells)


class BrushTool(TileTool):
    def __init__(self, state: ToolState) -> None:
        super().__init__(state)
        self._last: Cell | None = None
        self._first_stamp: Cell = (0, 0)
        self._stamped: set[Cell] = set()
        self.document.level_opened.connect(self._forget)

    def footprint(self, cell: Cell) -> Rect:
        width, height = self.stamp.block[2:] if self.stamp else (self.state.brush_size,) * 2
        return Rect(cell[0] - (width - 1) // 2, cell[1] - (height - 1) // 2, width, height)

    def begin(self, pointer: Pointer) -> None:
        if not pointer.shift:
            self._forget()
        self._first_stamp, self._stamped = self.footprint(self._last or pointer.cell)[:2], set()

    def extend(self, pointer: Pointer) -> None:
        cells = line(self._last or pointer.cell, pointer.cell)
        self._last = pointer.cell
        self.lay([self.footprint(cell) for cell in cells])

    def lay(self, blocks: list[Rect]) -> None:
        tile = self.ink()
        if self.stamp:
            self.edit("Stamp", partial(self._with_stamps, self.stamp, blocks))
        else:
            self.edit(f"Paint {tile.label}", lambda level: paint(level, blocks, tile))

    def paint(self, painter: QPainter, view: Viewport) -> None:
        super().paint(painter, view)
        cell = self.hovered()
        if cell and self._last and Pointer(cell, self.canvas.modifiers).shift:
            painter.drawLine(view.centre(self._last), view.centre(cell))

    def _with_stamps(self, stamp: Clip, blocks: list[Rect], level: Level) -> Level:
        """A drag lays copies side by side, where one at every cell would smear."""
        left, top = self._first_stamp
        for x, y, width, height in blocks:
            across, down = round((x - left) / width), round((y - top) / height)
            if (corner := (left + across * width, top + down * height)) not in self._stamped:
                self._stamped.add(corner)
                level = clips.paste(level, stamp, corner)
        return level

    def _forget(self) -> None:
        self._last = None


class EraserTool(BrushTool):
    FIXED_TILE = Tile.EMPTY

    def lay(self, blocks: list[Rect]) -> None:
        self.edit("Erase", lambda level: rub_out(level, blocks))


class LineTool(TileTool):
    def extend(self, pointer: Pointer) -> None:
        end = straightened(self.anchor, pointer.cell) if pointer.shift else pointer.cell
        self.lay([Rect(*cell, 1, 1) for cell in line(self.anchor, end)])


class RectangleTool(TileTool):
    def extend(self, pointer: Pointer) -> None:
        block = Rect.spanning(self.anchor, pointer.cell)
        self.lay(border(block) if pointer.shift else [block])

    def paint(self, painter: QPainter, view: Viewport) -> None:
        if self.dragging and self.canvas.hover:
            block = Rect.spanning(self.anchor, self.canvas.hover)
            self.frame(painter, view, block)
            show_size(painter, view, block)
        else:
            super().paint(painter, view)


class FillTool(TileTool):
    def begin(self, pointer: Pointer) -> None:
        self.lay(list(flood(self.base, pointer.cell)))


@lru_cache(maxsize=1)
def _alone(stamp: Clip) -> Level:
    blank = Level("stamp", (Tile.EMPTY * stamp.block.width,) * stamp.block.height)
    return clips.paste(blank, stamp, (0, 0))


def show_size(painter: QPainter, view: Viewport, block: Rect) -> None:
    box = view.box(*block)
    foot = QPointF(box.center().x(), max(box.top(), 44))
    caption(painter, foot, f"{block.width} × {block.height}")
