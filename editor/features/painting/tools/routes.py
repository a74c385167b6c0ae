"""The tool that places enemies and lifts, moves them and draws their routes."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from PySide6.QtGui import QPainter

from editor.canvas.tool import Pointer
from editor.canvas.viewport import Viewport
from editor.features.painting.tools.entities import EntityTool, Slot, paint_handle
from editor.features.painting.tools.tool_state import ToolState
from solver_core.model import Cell, Enemy, Lift, Mover, Rect
from solver_core.model.editing import routes
from solver_core.model.editing.placing import surfaced, with_entity
from solver_core.model.editing.shapes import clamped, straightened
from solver_core.model.grid import line_cells, line_length
from solver_core.model.limits import MAX_VIA_POINTS
from solver_core.phrasing import plural


class RouteTool(EntityTool[Mover]):
    KINDS = (Lift, Enemy)

    def __init__(self, state: ToolState) -> None:
        super().__init__(state)
        self.preset = routes.PATROL
        self._next = self.preset.mover
        self._grabbed: tuple[Slot, Mover] | None = None
        self._point: int | None = None
        """The index of the point being dragged, or None for the whole route."""
        self._text = ""
        self._dragged = False

    @property
    def settings(self) -> Mover:
        """The selected mover, or else the one that the next is modelled on."""
        return self.selected or self._next

    def choose(self, preset: routes.MoverPreset) -> None:
        self.preset, self._next = preset, preset.mover
        self.select(None)

    def select(self, slot: Slot | None) -> None:
        if slot and (mover := self.entity_in(slot)):
            self.preset, self._next = routes.preset_of(mover), mover
        super().select(slot)

    def change(self, **fields: Any) -> None:
        self._next = replace(self.settings, **fields)
        super().change(**fields)
        self.state.changed.emit()

    def begin(self, pointer: Pointer) -> None:
        cell, level = pointer.cell, self.base
        self._grabbed, self._point, self._dragged = None, None, False
        self._text = "Change route"
        if self._add_point(pointer):
            return
        body, handle = self.body_at(cell), self.handle_at(cell)
        if not (body or handle) and self.preset is routes.PATROL:
            body = self.body_at(surfaced(level, cell))
        if (slot := body or handle) and (mover := self.entity_in(slot)):
            self._grabbed = slot, mover
            # The end of a short route may lie under a wide body.
            if handle == slot and cell != mover.at:
                self._point = mover.points.index(cell, 1)
            elif pointer.shift or pointer.control:
                self._point = len(mover.points) - 1 if pointer.shift else 0
            else:
                self._text = f"Move {mover.noun}"
        elif level.contains(cell):
            mover = self._new_mover(cell)
            self._grabbed = (type(mover), len(level.entities_of(type(mover)))), mover
            self._point, self._text = len(mover.points) - 1, f"Add {mover.noun}"
        else:
            self.select(None)

    def extend(self, pointer: Pointer) -> None:
        if self._grabbed is None:
            return
        slot, mover = self._grabbed
        self._dragged |= pointer.cell != self.anchor
        if self._dragged:
            mover = self._dragged_to(mover, pointer)
        if not self.put(self._text, slot, mover):
            self._grabbed = None

    def right_click(self, pointer: Pointer) -> None:
        slot, cell = self.handle_at(pointer.cell), pointer.cell
        mover = self.entity_in(slot) if slot else None
        if slot and mover and cell != mover.at and self.body_at(cell) in (None, slot):
            points = list(mover.points)
            points.remove(cell)
            shorter = routes.with_points(mover, points)
            self.document.edit_level(
                "Remove point", lambda level: with_entity(level, *slot, shorter)
            )
            self.select(slot)
        else:
            super().right_click(pointer)

    def paint(self, painter: QPainter, view: Viewport) -> None:
        middles = {}
        if mover := self.selected:
            middles = _middles(mover)
            for middle in middles:
                paint_handle(self, painter, view, middle, adds=True)
            self.paint_selection(painter, view, mover, _summary(mover))
        cell = self.hovered()
        if not cell or self.dragging:
            return
        if mover and Pointer(cell, self.canvas.modifiers).shift:
            self.frame(painter, view, mover.block_at(cell))
            painter.drawLine(view.centre(mover.to), view.centre(cell))
        elif not (cell in middles or self.body_at(cell) or self.handle_at(cell)):
            new = self._new_mover(cell)
            with self.canvas.art(painter) as art:
                painter.setOpacity(0.55)
                art.paint_routes(painter, [new])
                art.paint_mover(painter, self.document.level, replace(new, offset=0))
        self.frame(painter, view, Rect(*cell, 1, 1))

    def _add_point(self, pointer: Pointer) -> bool:
        """Shift+click adds a point at the end, and a plus handle inserts one."""
        slot, mover, cell = self.slot, self.selected, clamped(self.base, pointer.cell)
        if not (slot and mover) or self.body_at(cell) not in (None, slot):
            return False
        points = list(mover.points if mover.span else mover.points[:1])
        index = _middles(mover).get(cell)
        if pointer.shift and cell not in points:
            index = len(points)
        if index is None:
            return False
        if len(mover.via) == MAX_VIA_POINTS:
            self.document.refused.emit(f"A route has at most {MAX_VIA_POINTS + 2} points")
            return True
        points.insert(index, cell)
        self._grabbed = slot, routes.with_points(mover, points)
        self._point, self._text = index, "Add point"
        return True

    def _dragged_to(self, mover: Mover, pointer: Pointer) -> Mover:
        level, cell = self.base, clamped(self.base, pointer.cell)
        (x, y), points = mover.at, list(mover.points)
        if self._point is None:
            at = x + cell[0] - self.anchor[0], y + cell[1] - self.anchor[1]
            return routes.moved_mover(level, mover, clamped(level, at))
        is_new = mover.at == self.anchor and self._text == f"Add {mover.noun}"
        if is_new and self.preset is routes.SAW:
            # Round a rectangle, which has only two corners after a straight drag.
            points = list(dict.fromkeys([(x, y), (cell[0], y), cell, (x, cell[1])]))
        elif pointer.shift:
            points[self._point] = straightened(points[self._point - 1], cell)
        else:
            points[self._point] = cell
        return routes.with_points(mover, points)

    def _new_mover(self, cell: Cell) -> Mover:
        return routes.placed_mover(self.document.level, self.preset, self._next, cell)


def _middles(mover: Mover) -> dict[Cell, int]:
    """The middle of each line of the route, with the index that a new point there would have."""
    middles = (
        (line_cells(a, b, [line_length(a, b) // 2])[0], index)
        for index, (a, b) in enumerate(pairwise(mover.corners), 1)
    )
    body = mover.block_at(mover.at)
    return {cell: n for cell, n in middles if cell not in mover.points and not body.covers(cell)}


def _summary(mover: Mover) -> str:
    if not mover.speed:
        return "Stands still, as its speed is 0"
    if mover.span:
        return f"{plural(mover.span, 'tile')}, repeating every {mover.period / mover.speed:.1f} s"
    if mover.repeat == "restart":
        there, gone = (mover.wait + 1) / mover.speed, mover.gone / mover.speed
        return f"There for {there:.1f} s, gone for {gone:.1f} s"
    return "Stands still. Shift+click gives it a route"
