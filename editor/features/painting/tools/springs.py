"""The tool that places springs and sets how high they throw."""

from PySide6.QtGui import QPainter

from editor.canvas.tool import Pointer
from editor.canvas.viewport import Viewport
from editor.features.painting.tools.entities import paint_caption, paint_handle
from editor.features.painting.tools.tool_state import EditingTool, ToolState
from solver_core.model import Cell, Level, Rect, Spring, Tile
from solver_core.model.editing.painting import paint
from solver_core.model.editing.placing import spring_at, springs_in, with_spring_height
from solver_core.model.limits import MAX_SPRING_HEIGHT
from solver_core.phrasing import plural


class SpringTool(EditingTool):
    def __init__(self, state: ToolState) -> None:
        super().__init__(state)
        self.height = Spring.height
        """Of the selected spring, and of the next one."""
        self._cell: Cell | None = None
        self.document.level_opened.connect(lambda: self._select(None))

    @property
    def selected(self) -> Spring | None:
        return spring_at(self.document.level, self._cell) if self._cell else None

    def set_height(self, height: int) -> None:
        self.height = height
        if spring := self.selected:
            self.document.edit_level(
                "Change spring",
                lambda level: with_spring_height(level, spring.at, height),
                gesture=(self.document.level.id, Spring, spring.at),
            )

    def begin(self, pointer: Pointer) -> None:
        cell = pointer.cell
        in_column = springs_in(self.base, Rect(*cell, 1, 1))
        if grabbed := next((each for each in in_column if cell in (each.at, _top(each))), None):
            self.height = grabbed.height
            self._select(grabbed.at)
        else:
            self._select(cell if self.base.contains(cell) else None)

    def extend(self, pointer: Pointer) -> None:
        if not (cell := self._cell):
            return
        old = spring_at(self.base, cell)
        if pointer.cell[1] != self.anchor[1] or self.anchor != cell:
            self.height = min(max(cell[1] - pointer.cell[1], 1), MAX_SPRING_HEIGHT)

        def placed(_: Level) -> Level:
            level = paint(self.base, [Rect(*cell, 1, 1)], Tile.SPRING)
            return with_spring_height(level, cell, self.height)

        self.edit("Change spring" if old else "Add spring", placed)
        self.state.changed.emit()

    def cancel(self) -> None:
        super().cancel()
        self._select(None)

    def right_click(self, pointer: Pointer) -> None:
        self._select(pointer.cell)
        self.delete_selected()

    def delete_selected(self) -> None:
        if spring := self.selected:
            self.document.edit_level(
                "Remove spring", lambda level: paint(level, [spring.bounds], Tile.EMPTY)
            )

    def paint(self, painter: QPainter, view: Viewport) -> None:
        level = self.document.level
        for each in springs_in(level, view.visible(level)):
            paint_handle(self, painter, view, _top(each))
        if spring := self.selected:
            self.frame(painter, view, spring.bounds)
            text = f"Throws {plural(spring.height, 'row')} up"
            paint_caption(painter, view, Rect(*_top(spring), 1, 1), text)
        super().paint(painter, view)

    def _select(self, cell: Cell | None) -> None:
        self._cell = cell
        self.state.changed.emit()


def _top(spring: Spring) -> Cell:
    return spring.at[0], spring.at[1] - spring.height
