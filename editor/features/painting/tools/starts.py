"""The tool that places the shared start, and characters' own."""

from PySide6.QtGui import QPainter

from editor.canvas.tool import Pointer
from editor.canvas.viewport import Viewport
from editor.features.painting.tools.tool_state import EditingTool
from editor.widgets import badge_of
from solver_core.model import Cell, Character
from solver_core.model.editing.placing import with_start
from solver_core.model.editing.shapes import clamped


class StartTool(EditingTool):
    character_id: str | None = None
    """Whose start a click places. None is the shared one."""
    _moving: str | None = None

    def begin(self, pointer: Pointer) -> None:
        placed = self._placed_for(pointer)
        self._moving = placed.id if placed else self._owner_at(pointer.cell)

    def extend(self, pointer: Pointer) -> None:
        if self.base.contains(self.anchor):
            cell = clamped(self.base, pointer.cell)
            self.edit("Place start", lambda level: with_start(level, cell, self._moving))

    def right_click(self, pointer: Pointer) -> None:
        owner = self._owner_at(pointer.cell)
        if owner or self.document.level.start == pointer.cell:
            self.document.edit_level("Remove start", lambda level: with_start(level, None, owner))

    def paint(self, painter: QPainter, view: Viewport) -> None:
        cell = self.hovered()
        if cell and not self.dragging:
            character = self._placed_for(Pointer(cell, self.canvas.modifiers))
            with self.canvas.art(painter) as art:
                painter.setOpacity(0.6)
                if character:
                    badge = badge_of(self.document.pack, character.id)
                    art.paint_start(painter, cell, badge, character.height, character.width)
                else:
                    art.paint_start(painter, cell)
        super().paint(painter, view)

    def _placed_for(self, pointer: Pointer) -> Character | None:
        if pointer.shift:
            return self.state.workbench.view.character
        characters = self.document.pack.characters
        return next((each for each in characters if each.id == self.character_id), None)

    def _owner_at(self, cell: Cell) -> str | None:
        starts = self.document.level.starts
        return next((id_ for id_, start in starts.items() if start == cell), None)
