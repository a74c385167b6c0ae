"""What the tools share: their settings, and a base class that makes a drag one undo step."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPainter

from editor.canvas.marks import outline
from editor.canvas.tool import Pointer, Tool
from editor.canvas.viewport import Viewport
from editor.shell.workbench import Workbench
from solver_core.model import Cell, Level, Rect, Tile
from solver_core.model.editing.clips import Clip


class ToolState(QObject):
    """The tools' settings."""

    changed = Signal()
    picked = Signal()
    """A tile or a stamp was chosen, so the toolbox should switch to a tool that paints."""

    cell_picked = Signal(object)
    """The designer wants more of what is in this cell."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.workbench = workbench
        self.tile = Tile.SOLID
        self.stamp: Clip | None = None
        """A block captured from a level. While there is one, it is painted in place of `tile`."""
        self.brush_size = 1

    def pick(self, tile: Tile) -> None:
        self.tile = tile
        self.use_stamp(None)

    def use_stamp(self, stamp: Clip | None) -> None:
        self.stamp = stamp
        self.changed.emit()
        self.picked.emit()

    def set_brush_size(self, size: int) -> None:
        self.brush_size = size
        self.changed.emit()


class EditingTool(Tool):
    """Edits at every step of a drag, so that the figures move while the button is down."""

    def __init__(self, state: ToolState) -> None:
        self.state = state
        self.document = state.workbench.document
        self.canvas = state.workbench.canvas
        self.base = self.document.level
        """The level when the gesture began."""
        self.anchor: Cell = (0, 0)
        """Where it began."""
        self._gesture: object | None = None
        self._after_last_edit = self.base

    @property
    def dragging(self) -> bool:
        # An undo or a re-import in mid-drag ends the gesture, which would otherwise overwrite it.
        return self._gesture is not None and self.document.level is self._after_last_edit

    def begin(self, pointer: Pointer) -> None:
        """Prepare for a gesture."""

    def extend(self, pointer: Pointer) -> None:
        """Continue the gesture to `pointer`. The first call is for the press itself."""

    def press(self, pointer: Pointer) -> None:
        self.base = self._after_last_edit = self.document.level
        self.anchor = pointer.cell
        self._gesture = object()
        self.begin(pointer)
        self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self.dragging:
            self.extend(pointer)

    def release(self, pointer: Pointer) -> None:
        self._gesture = None

    def cancel(self) -> None:
        self.document.abandon(self._gesture)
        self._gesture = None

    def right_click(self, pointer: Pointer) -> None:
        if self.document.level.contains(pointer.cell):
            self.state.cell_picked.emit(pointer.cell)

    def edit(self, text: str, change: Callable[[Level], Level]) -> bool:
        """Change the open level as part of the gesture."""
        allowed = self.document.edit_level(text, change, gesture=self._gesture)
        self._after_last_edit = self.document.level
        return allowed

    def paint(self, painter: QPainter, view: Viewport) -> None:
        if cell := self.hovered():
            self.frame(painter, view, Rect(*cell, 1, 1))

    def hovered(self) -> Cell | None:
        hover = self.canvas.hover
        return hover if hover and self.document.level.contains(hover) else None

    def frame(self, painter: QPainter, view: Viewport, cells: Rect) -> None:
        outline(painter, view.box(*cells), self.canvas.theme.colours.accent)
