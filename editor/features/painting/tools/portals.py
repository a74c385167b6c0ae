"""The tool that places portals and moves their ends."""

from dataclasses import replace
from typing import Any

from PySide6.QtGui import QPainter

from editor.canvas.tool import Pointer
from editor.canvas.viewport import Viewport
from editor.features.painting.tools.entities import EntityTool, Slot
from solver_core.model import Cell, Portal
from solver_core.model.editing.placing import surfaced
from solver_core.model.editing.shapes import clamped

_EXIT_DISTANCE = 4
"""A click puts the exit this far off, where it can be seen and dragged."""


class PortalTool(EntityTool[Portal]):
    KINDS = (Portal,)
    touch = False
    """Of the selected portal, and of the next one."""
    _grabbed: tuple[Slot, Portal] | None = None
    _by_exit = _dragged = False

    def choose(self, touch: bool) -> None:
        self.touch = touch
        self.select(None)

    def select(self, slot: Slot | None) -> None:
        if slot and (portal := self.entity_in(slot)):
            self.touch = portal.touch
        super().select(slot)

    def change(self, **fields: Any) -> None:
        self.touch = fields.get("touch", self.touch)
        super().change(**fields)
        self.state.changed.emit()

    def begin(self, pointer: Pointer) -> None:
        cell = pointer.cell
        # With Shift a new portal begins even at an exit, to make a way back.
        body, exit_ = self.body_at(cell), None if pointer.shift else self.handle_at(cell)
        slot = exit_ if exit_ and exit_ == self.slot else body or exit_
        self._grabbed, self._by_exit, self._dragged = None, slot is None or slot == exit_, False
        if slot and (portal := self.entity_in(slot)):
            self._grabbed = slot, portal
        elif self.base.contains(cell):
            self._grabbed = (Portal, len(self.base.portals)), self._new_portal(cell)

    def extend(self, pointer: Pointer) -> None:
        if self._grabbed is None:
            return
        slot, portal = self._grabbed
        self._dragged |= pointer.cell != self.anchor
        if self._dragged:
            cell = surfaced(self.base, clamped(self.base, pointer.cell))
            portal = replace(portal, to=cell) if self._by_exit else replace(portal, at=cell)
        text = "Add portal" if slot[1] == len(self.base.portals) else "Move portal"
        if not self.put(text, slot, portal):
            self._grabbed = None

    def right_click(self, pointer: Pointer) -> None:
        self.select(self.body_at(pointer.cell) or self.handle_at(pointer.cell))
        self.delete_selected()

    def paint(self, painter: QPainter, view: Viewport) -> None:
        if portal := self.selected:
            text = f"{'On touch' if portal.touch else 'With up'}, to {portal.to[0]}, {portal.to[1]}"
            self.paint_selection(painter, view, portal, text)
        if (cell := self.hovered()) and not self.dragging:
            if not (self.body_at(cell) or self.handle_at(cell)):
                with self.canvas.art(painter) as art:
                    painter.setOpacity(0.55)
                    art.paint_portal(painter, self._new_portal(cell))
            super().paint(painter, view)

    def _new_portal(self, cell: Cell) -> Portal:
        level = self.document.level
        x, y = surfaced(level, cell)
        across = _EXIT_DISTANCE if x + _EXIT_DISTANCE < level.width else -_EXIT_DISTANCE
        return Portal((x, y), surfaced(level, clamped(level, (x + across, y))), self.touch)
