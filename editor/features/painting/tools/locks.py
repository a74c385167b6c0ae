"""The tool that marks regions for repairs and tuning to leave alone."""

from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QPainter

from editor.canvas.marks import outline
from editor.canvas.tool import Pointer
from editor.canvas.viewport import Viewport
from editor.features.painting.tools.tool_state import EditingTool
from editor.widgets import faded, icon
from solver_core.model import Rect
from solver_core.model.editing.shapes import bounds, overlap

_ICON_SIZE = 14


class LockTool(EditingTool):
    def extend(self, pointer: Pointer) -> None:
        block = overlap(Rect.spanning(self.anchor, pointer.cell), bounds(self.base))
        locks = self.base.locks
        if block and not any(overlap(block, lock) == block for lock in locks):
            locks = (*(lock for lock in locks if overlap(block, lock) != lock), block)
        self.edit("Lock region", lambda level: replace(level, locks=locks))

    def right_click(self, pointer: Pointer) -> None:
        locks = tuple(lock for lock in self.document.level.locks if not lock.covers(pointer.cell))
        self.document.edit_level("Unlock region", lambda level: replace(level, locks=locks))

    def paint_locks(self, painter: QPainter, view: Viewport) -> None:
        """A layer: locks show faintly while other tools are in use."""
        if self.canvas.mode:
            return
        colour = faded(self.canvas.theme.colours.text, 0.8 if self.canvas.tool is self else 0.4)
        painter.setBrushOrigin(view.point(0, 0))
        screen = QRectF(-4, -4, view.width + 8, view.height + 8)
        for lock in self.canvas.level.locks:
            box = view.box(*lock).intersected(screen)
            if not box.isEmpty():
                painter.fillRect(box, QBrush(faded(colour, 0.5), Qt.BrushStyle.BDiagPattern))
                outline(painter, box, colour)
                if min(box.width(), box.height()) > _ICON_SIZE + 4:
                    corner = QRectF(box.x() + 2, box.y() + 2, _ICON_SIZE, _ICON_SIZE)
                    painter.fillRect(corner, self.canvas.theme.colours.base)
                    icon("lock").paint(painter, corner.toRect())
