"""The tool that selects blocks and moves them, and the commands that act on the selection."""

from dataclasses import dataclass, replace

from PySide6.QtGui import QPainter, QPainterPath, QRegion, QTransform

from editor.canvas.marks import outline
from editor.canvas.tool import Pointer
from editor.canvas.viewport import Viewport
from editor.features.painting.tools import clipboard
from editor.features.painting.tools.drawing import show_size
from editor.features.painting.tools.tool_state import EditingTool, ToolState
from solver_core.errors import InvalidValueError
from solver_core.model import Cell, Level, Rect
from solver_core.model.editing import clips
from solver_core.model.editing.painting import erase
from solver_core.model.editing.shapes import around, bounds, clamped, overlap


@dataclass(frozen=True, slots=True)
class _Floating:
    """A clip lying on the level. Moving it again restores what it covered."""

    under: Level
    clip: clips.Clip
    corner: Cell

    @property
    def block(self) -> Rect:
        return Rect(*self.corner, self.clip.block.width, self.clip.block.height)

    def placed(self, x: int, y: int) -> "_Floating":
        """Moved to (x, y), and then clamped so that as much of it as possible is in the level."""
        spare_x = self.under.width - self.block.width
        spare_y = self.under.height - self.block.height
        return replace(self, corner=(sorted((0, x, spare_x))[1], sorted((0, y, spare_y))[1]))


class SelectTool(EditingTool):
    def __init__(self, state: ToolState) -> None:
        super().__init__(state)
        self._parts: tuple[Rect, ...] = ()
        self._floating: _Floating | None = None
        self._floats_on: Level | None = None
        self._carried: _Floating | None = None
        self._parts_before: tuple[Rect, ...] = ()
        self._adding = False
        self.document.level_opened.connect(self.select)

    @property
    def selection(self) -> tuple[Rect, ...]:
        whole = bounds(self.document.level)
        return tuple(filter(None, (overlap(part, whole) for part in self._parts)))

    def select(self, *parts: Rect) -> None:
        self._parts, self._floating = parts, None
        self.state.changed.emit()

    def select_all(self) -> None:
        self.select(bounds(self.document.level))

    def copy(self) -> None:
        if self.selection:
            clipboard.put(clips.copy(self.document.level, *self.selection))

    def delete(self, text: str = "Delete") -> None:
        if floating := self._still_floating():
            # A start that was being carried stays in its new place, as the eraser would leave it.
            self.document.edit_level(text, replace(floating.under, start=self.document.level.start))
        elif parts := self.selection:
            self.document.edit_level(text, lambda level: erase(level, parts))

    def cut(self) -> None:
        self.copy()
        self.delete("Cut")

    def paste(self, *, opaque: bool = False) -> None:
        try:
            clip = replace(clipboard.take(), opaque=opaque)
        except InvalidValueError as error:
            self.document.refused.emit(f"Paste: {error}")
            return
        level = self.document.level
        corner = self.hovered() or around(self.selection or [self.canvas.view.visible(level)])[:2]
        floating = _Floating(level, clip, corner).placed(*corner)
        if self._put_down("Paste", floating) and self.selection != self._parts:
            self.state.workbench.say(
                "The pasted block is larger than the level; the rest is left out"
            )

    def flip(self, *, vertically: bool) -> None:
        if floating := self._picked_up():
            clip = clips.flipped(floating.clip, vertically=vertically)
            self._put_down("Flip", replace(floating, clip=clip))

    def begin(self, pointer: Pointer) -> None:
        parts = self._parts_before = self.selection
        self._carried, self._adding = None, pointer.shift
        if self._adding:
            return
        if not self._covers(pointer.cell):
            self.select()
        elif pointer.control:
            self._carried = _Floating(self.base, clips.copy(self.base, *parts), around(parts)[:2])
        else:
            self._carried = self._picked_up()

    def extend(self, pointer: Pointer) -> None:
        (x, y), (from_x, from_y), carried = pointer.cell, self.anchor, self._carried
        if carried is None:
            if self.base.contains(self.anchor) or pointer.cell != self.anchor:
                corners = (clamped(self.base, cell) for cell in (self.anchor, pointer.cell))
                self.select(*(self._parts_before if self._adding else ()), Rect.spanning(*corners))
            return
        moved = carried.placed(carried.corner[0] + x - from_x, carried.corner[1] + y - from_y)
        if moved.corner != carried.corner:
            self._put_down("Copy" if carried.under is self.base else "Move", moved)
        elif self.document.level is not self.base:
            self.edit("Move", lambda _: self.base)
            self._keep_floating(carried)

    def cancel(self) -> None:
        parts = self._parts_before if self.dragging else ()
        super().cancel()
        self.select(*parts)

    def right_click(self, pointer: Pointer) -> None:
        self.select()

    def paint(self, painter: QPainter, view: Viewport) -> None:
        if parts := self.selection:
            colour = self.canvas.theme.colours.accent
            outline(painter, _union(parts, view), colour, fill=0.16, dashed=True)
            show_size(painter, view, parts[-1] if self.dragging and self._adding else around(parts))
        if not self.dragging and not self._covers(self.canvas.hover or (-1, -1)):
            super().paint(painter, view)

    def _covers(self, cell: Cell) -> bool:
        return any(part.covers(cell) for part in self.selection)

    def _still_floating(self) -> _Floating | None:
        return self._floating if self.document.level is self._floats_on else None

    def _picked_up(self) -> _Floating | None:
        parts = self.selection
        if not parts:
            return None
        return self._still_floating() or _Floating(
            *clips.cut_out(self.document.level, *parts), around(parts)[:2]
        )

    def _put_down(self, text: str, floating: _Floating) -> bool:
        allowed = self.edit(
            text, lambda _: clips.paste(floating.under, floating.clip, floating.corner)
        )
        if allowed:
            self._keep_floating(floating)
        return allowed

    def _keep_floating(self, floating: _Floating) -> None:
        self.select(*floating.clip.pasted_parts(floating.corner))
        self._floating, self._floats_on = floating, self.document.level


def _union(parts: tuple[Rect, ...], view: Viewport) -> QPainterPath:
    region, path = QRegion(), QPainterPath()
    for part in parts:
        region = region.united(QRegion(*part))
    path.addRegion(region)
    return QTransform(view.scale, 0, 0, view.scale, view.left, view.top).map(path.simplified())
