"""The tool that adds, moves, opens and removes marks."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPainter

from editor.canvas.tool import Pointer
from editor.canvas.viewport import Viewport
from editor.features.intent.dialog import MarkDialog
from editor.features.painting import EditingTool
from solver_core.model import Cell, Level, Mark, MarkRule, Rect
from solver_core.model.editing.placing import with_mark
from solver_core.model.editing.shapes import bounds, overlap


def mark_at(level: Level, cell: Cell | None) -> Mark | None:
    """The smallest, so that a mark inside another can be picked."""
    found = (mark for mark in level.marks if cell and mark.area.covers(cell))
    return min(found, key=lambda mark: mark.area.width * mark.area.height, default=None)


class MarkTool(EditingTool):
    _held: Mark | None = None
    _has_moved = False
    _drawn: Rect | None = None
    _in_dialog: Rect | None = None

    def begin(self, pointer: Pointer) -> None:
        self._held = None if pointer.shift else mark_at(self.base, pointer.cell)
        self._has_moved, self._drawn = False, None

    def extend(self, pointer: Pointer) -> None:
        level, held = self.base, self._held
        self._has_moved |= pointer.cell != self.anchor
        if held is None:
            self._drawn = overlap(Rect.spanning(self.anchor, pointer.cell), bounds(level))
        elif self._has_moved:
            x, y, width, height = held.area
            x = max(min(x + pointer.cell[0] - self.anchor[0], level.width - width), 0)
            y = max(min(y + pointer.cell[1] - self.anchor[1], level.height - height), 0)
            moved = replace(held, area=Rect(x, y, width, height))
            self.edit("Move mark", lambda _: with_mark(level, held, moved))

    def release(self, pointer: Pointer) -> None:
        clicked = None if self._has_moved else self._held
        mark = Mark(MarkRule.REQUIRED, self._drawn) if self._drawn else clicked
        if mark and self.dragging:
            # Later, since a change of tool or level also ends a gesture.
            QTimer.singleShot(0, self.state, partial(self._open, self.base, mark, not clicked))
        super().release(pointer)

    def _open(self, level: Level, mark: Mark, is_new: bool) -> None:
        if self.canvas.handler is self and self.document.level is level:
            dialog, self._in_dialog = MarkDialog(self.state.workbench, mark, is_new), mark.area
            dialog.finished.connect(self._dialog_closed)
            dialog.open()
            self.canvas.update()

    def _dialog_closed(self) -> None:
        self._in_dialog = None
        self.canvas.update()

    def right_click(self, pointer: Pointer) -> None:
        if mark := mark_at(self.document.level, pointer.cell):
            self.document.edit_level("Remove mark", lambda level: with_mark(level, mark, None))

    def paint(self, painter: QPainter, view: Viewport) -> None:
        if area := self._drawn if self.dragging else self._in_dialog:
            self.frame(painter, view, area)
        elif mark := mark_at(self.document.level, self.hovered()):
            self.frame(painter, view, mark.area)
        else:
            super().paint(painter, view)
