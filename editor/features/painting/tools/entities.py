"""What the tools for movers, portals and checkpoints share: one selected entity."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar, cast

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPen

from editor.canvas.marks import caption
from editor.canvas.tool import Pointer
from editor.canvas.viewport import Viewport
from editor.features.painting.tools.tool_state import EditingTool, ToolState
from solver_core.model import Cell, Entity, Level, Rect
from solver_core.model.editing.placing import shown_blocks, with_entity

E = TypeVar("E", bound=Entity)
Slot = tuple[type[Entity], int]
"""A kind of entity, and an index in the level's list of that kind."""


class EntityTool(EditingTool, Generic[E]):
    KINDS: ClassVar[tuple[type[Entity], ...]]
    """From the bottom up, as they are drawn."""

    def __init__(self, state: ToolState) -> None:
        super().__init__(state)
        self.slot: Slot | None = None
        self._selected: E | None = None
        self.document.level_opened.connect(lambda: self.slot and self.select(None))

    @property
    def selected(self) -> E | None:
        if self.slot and self._selected:
            entity = self.entity_in(self.slot)
            # After an undo it is still the same entity if it is still in the same place.
            return entity if entity and entity.at == self._selected.at else None
        return None

    def entity_in(self, slot: Slot) -> E | None:
        entities = self.document.level.entities_of(slot[0])
        return cast(E, entities[slot[1]]) if slot[1] < len(entities) else None

    def select(self, slot: Slot | None) -> None:
        self.slot, self._selected = slot, self.entity_in(slot) if slot else None
        self.state.changed.emit()

    def select_at(self, cell: Cell) -> bool:
        """Select the entity drawn at `cell`, and say whether there is one."""
        if slot := self.body_at(cell):
            self.select(slot)
        return slot is not None

    def change(self, **fields: Any) -> None:
        """Set fields of the selected entity. Successive changes to them are one undo step."""
        if (slot := self.slot) and (entity := self.selected):
            self.document.edit_level(
                f"Change {entity.noun}",
                lambda level: with_entity(level, *slot, replace(entity, **fields)),
                gesture=(self.document.level.id, slot, entity.at, *fields),
            )
            self.select(slot)

    def put(self, text: str, slot: Slot, entity: E, base: Level | None = None) -> bool:
        """As part of the gesture, put `entity` in `slot` and select it."""
        allowed = self.edit(text, lambda _: with_entity(base or self.base, *slot, entity))
        if allowed:
            self.select(slot)
        return allowed

    def delete_selected(self) -> None:
        if (slot := self.slot) and (entity := self.selected):
            self.select(None)
            self.document.edit_level(
                f"Remove {entity.noun}", lambda level: with_entity(level, *slot, None)
            )

    def cancel(self) -> None:
        super().cancel()
        self.select(None)

    def right_click(self, pointer: Pointer) -> None:
        if self.select_at(pointer.cell):
            self.delete_selected()

    def body_at(self, cell: Cell) -> Slot | None:
        return self._preferred(
            [
                slot
                for slot, entity in self._entities()
                if entity.bounds.covers(cell) and any(b.covers(cell) for b in shown_blocks(entity))
            ]
        )

    def handle_at(self, cell: Cell) -> Slot | None:
        """The entity that has a point other than its first at `cell`."""
        return self._preferred([slot for slot, each in self._entities() if cell in each.points[1:]])

    def paint_selection(self, painter: QPainter, view: Viewport, entity: E, text: str) -> None:
        self.frame(painter, view, entity.block_at(entity.at))
        for point in entity.points[1:]:
            if point != entity.at:
                paint_handle(self, painter, view, point)
        paint_caption(painter, view, entity.block_at(entity.at), text)

    def _entities(self) -> Iterator[tuple[Slot, Entity]]:
        for kind in self.KINDS:
            for index, entity in enumerate(self.document.level.entities_of(kind)):
                yield (kind, index), entity

    def _preferred(self, slots: list[Slot]) -> Slot | None:
        """The selected one, or else the topmost."""
        return self.slot if self.slot in slots else next(reversed(slots), None)


def paint_handle(
    tool: EditingTool, painter: QPainter, view: Viewport, cell: Cell, *, adds: bool = False
) -> None:
    """A dot to drag. One that `adds` a point is hollow, with a plus sign."""
    colours, centre, radius = tool.canvas.theme.colours, view.centre(cell), max(view.scale / 4, 4)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colours.accent, 1.5) if adds else QPen(colours.on_accent, 2))
    painter.setBrush(colours.base if adds else colours.accent)
    painter.drawEllipse(centre, radius, radius)
    if adds:
        for arm in (QPointF(radius / 2, 0), QPointF(0, radius / 2)):
            painter.drawLine(centre - arm, centre + arm)
    painter.restore()


def paint_caption(painter: QPainter, view: Viewport, block: Rect, text: str) -> None:
    """Above `block`, and clear of the canvas's sides."""
    box, margin = view.box(*block), painter.fontMetrics().horizontalAdvance(text) / 2 + 40
    if box.right() > 0 and box.left() < view.width:
        painter.save()
        x = max(min(box.center().x(), view.width - margin), margin)
        caption(painter, QPointF(x, box.top()), text)
        painter.restore()
