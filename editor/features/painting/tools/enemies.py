"""The tool that places enemies, moves them and draws their routes."""

from dataclasses import replace

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPen

from editor.canvas.marks import caption
from editor.canvas.tool import Pointer
from editor.canvas.viewport import Viewport
from editor.features.painting.tools.tool_state import EditingTool, ToolState
from solver_core.model import Cell, Enemy, Rect
from solver_core.model.editing.placing import moved_enemy, patrol_end, surfaced, with_entity
from solver_core.model.editing.shapes import clamped, straightened
from solver_core.phrasing import plural


class EnemyTool(EditingTool):
    def __init__(self, state: ToolState) -> None:
        super().__init__(state)
        # These are the settings of the selected enemy, and of the next one to be placed.
        self.speed: float = 2
        self.spiky = False
        self._selected: Enemy | None = None
        self._index = 0
        self._grabbed: Enemy | None = None
        self._by_handle = self._drawn = False
        self.document.level_opened.connect(lambda: self._select(None))

    @property
    def selected(self) -> Enemy | None:
        enemies = self.document.level.enemies
        if self._selected and self._index < len(enemies):
            enemy = enemies[self._index]
            # After an undo it is still the same enemy if it is still in the same place.
            return enemy if enemy.at == self._selected.at else None
        return None

    def set_kind(self, speed: float, spiky: bool) -> None:
        self.speed, self.spiky = speed, spiky
        if enemy := self.selected:
            changed = replace(enemy, speed=speed, spiky=spiky)
            self.document.edit_level(
                "Change enemy",
                lambda level: with_entity(level, Enemy, self._index, changed),
                gesture=(self.document.level.id, self._index, enemy.at, spiky),
            )

    def delete_selected(self) -> None:
        if self.selected:
            self._remove(self._index)

    def begin(self, pointer: Pointer) -> None:
        cell, level = pointer.cell, self.base
        body, handle = self._index_where(cell, "at"), self._index_where(cell, "to")
        if body is None and handle is None:
            body = self._index_where(surfaced(level, cell), "at")
        index = body if body is not None else handle
        self._by_handle, self._drawn = body is None or pointer.shift, False
        if index is not None:
            self._index, self._grabbed = index, level.enemies[index]
        else:
            self._index = len(level.enemies)
            self._grabbed = self._new_enemy(cell) if level.contains(cell) else None
        self._select(self._grabbed)

    def extend(self, pointer: Pointer) -> None:
        enemy, cell = self._grabbed, clamped(self.base, pointer.cell)
        if enemy is None:
            return
        if not self._by_handle:
            text, enemy = "Move enemy", moved_enemy(self.base, enemy, cell)
        else:
            text = "Add enemy" if self._index == len(self.base.enemies) else "Change route"
            self._drawn |= cell != self.anchor
            if self._drawn:
                enemy = replace(enemy, to=straightened(enemy.at, cell))
        if self.edit(text, lambda _: with_entity(self.base, Enemy, self._index, enemy)):
            self._select(enemy)
        else:
            self._grabbed = None

    def cancel(self) -> None:
        super().cancel()
        self._select(None)

    def right_click(self, pointer: Pointer) -> None:
        if (index := self._index_where(pointer.cell, "at")) is not None:
            self._remove(index)

    def paint(self, painter: QPainter, view: Viewport) -> None:
        if enemy := self.selected:
            self._paint_selected(painter, view, enemy)
        cell = self.hovered()
        if not cell or self.dragging:
            return
        if self._index_where(cell, "at") is None and self._index_where(cell, "to") is None:
            with self.canvas.art(painter) as art:
                painter.setOpacity(0.55)
                art.paint_route(painter, self._new_enemy(cell))
                art.paint_mover(painter, self.document.level, self._new_enemy(cell))
        super().paint(painter, view)

    def _paint_selected(self, painter: QPainter, view: Viewport, enemy: Enemy) -> None:
        colours = self.canvas.theme.colours
        self.frame(painter, view, Rect(*enemy.at, 1, 1))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if enemy.span:
            radius = max(view.scale / 4.5, 4)
            painter.setPen(QPen(colours.on_accent, 2))
            painter.setBrush(colours.accent)
            painter.drawEllipse(view.centre(enemy.to), radius, radius)
        text = f"{plural(enemy.span, 'tile')} at {enemy.speed} a second"
        if not enemy.span:
            text = "Stands still. Shift+drag gives it a route"
        box = view.box(*enemy.at)
        caption(painter, QPointF(box.center().x(), box.top()), text)
        painter.restore()

    def _new_enemy(self, cell: Cell) -> Enemy:
        cell = surfaced(self.document.level, cell)
        return Enemy(cell, patrol_end(self.document.level, cell), self.speed, self.spiky)

    def _index_where(self, cell: Cell, end: str) -> int | None:
        """Of several enemies with an end at `cell`, the selected one or else the topmost."""
        enemies = self.document.level.enemies
        found = [index for index, enemy in enumerate(enemies) if getattr(enemy, end) == cell]
        return self._index if self._index in found else max(found, default=None)

    def _remove(self, index: int) -> None:
        self._select(None)
        self.document.edit_level(
            "Remove enemy", lambda level: with_entity(level, Enemy, index, None)
        )

    def _select(self, enemy: Enemy | None) -> None:
        self._selected = enemy
        if enemy:
            self.speed, self.spiky = enemy.speed, enemy.spiky
        self.state.changed.emit()
