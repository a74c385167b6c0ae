"""The tools that paint tiles."""

from functools import lru_cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from editor.canvas.marks import caption
from editor.canvas.tool import Pointer
from editor.canvas.viewport import Viewport
from editor.features.painting.tools.tool_state import EditingTool, ToolState
from editor.widgets import tile_swatch
from solver_core.model import Cell, Rect, Tile
from solver_core.model.editing.painting import paint, rub_out
from solver_core.model.editing.shapes import border, flood, straightened
from solver_core.model.grid import line

_swatch = lru_cache(maxsize=1)(tile_swatch)


class TileTool(EditingTool):
    """Shows the chosen tile under the pointer."""

    def footprint(self, cell: Cell) -> Rect:
        return Rect(*cell, 1, 1)

    def ink(self) -> Tile:
        return self.state.tile

    def lay(self, blocks: list[Rect]) -> None:
        """Make the level what it was when the gesture began, with these blocks painted."""
        tile = self.ink()
        self.edit(f"Paint {tile.label}", lambda _: paint(self.base, blocks, tile))

    def paint(self, painter: QPainter, view: Viewport) -> None:
        if not (cell := self.hovered()):
            return
        if not self.dragging and self.ink() is not Tile.EMPTY:
            swatch = _swatch(self.ink(), max(round(view.scale * view.ratio), 1))
            painter.setOpacity(0.6)
            for each in self.footprint(cell).cells():
                painter.drawImage(view.box(*each), swatch)
            painter.setOpacity(1)
        self.frame(painter, view, self.footprint(cell))


class BrushTool(TileTool):
    def __init__(self, state: ToolState) -> None:
        super().__init__(state)
        self._last: Cell | None = None
        self.document.level_opened.connect(self._forget)

    def footprint(self, cell: Cell) -> Rect:
        size = self.state.brush_size
        return Rect(cell[0] - (size - 1) // 2, cell[1] - (size - 1) // 2, size, size)

    def begin(self, pointer: Pointer) -> None:
        if not pointer.shift:
            self._forget()

    def extend(self, pointer: Pointer) -> None:
        cells = line(self._last or pointer.cell, pointer.cell)
        self._last = pointer.cell
        self.lay([self.footprint(cell) for cell in cells])

    def lay(self, blocks: list[Rect]) -> None:
        tile = self.ink()
        self.edit(f"Paint {tile.label}", lambda level: paint(level, blocks, tile))

    def paint(self, painter: QPainter, view: Viewport) -> None:
        super().paint(painter, view)
        cell = self.hovered()
        if cell and self._last and Pointer(cell, self.canvas.modifiers).shift:
            painter.drawLine(view.centre(self._last), view.centre(cell))

    def _forget(self) -> None:
        self._last = None


class EraserTool(BrushTool):
    def ink(self) -> Tile:
        return Tile.EMPTY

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


class PickTool(EditingTool):
    def release(self, pointer: Pointer) -> None:
        if self.dragging:
            super().release(pointer)
            self.right_click(pointer)


def show_size(painter: QPainter, view: Viewport, block: Rect) -> None:
    box = view.box(*block)
    foot = QPointF(box.center().x(), max(box.top(), 44))
    caption(painter, foot, f"{block.width} × {block.height}")
