"""Places the entities that a map gives whole, as Leapcount's own export does."""

from collections.abc import Sequence

from solver_core.formats.importer.items import Item
from solver_core.formats.maps.draft import OUTSIDE, Draft
from solver_core.model import Entity


def is_whole_entity(item: Item) -> bool:
    """A mapping that gives it another meaning wins."""
    return item.obj.entity is not None and item.meaning is item.obj.symbol.guess


def whole_entities(draft: Draft, items: Sequence[Item]) -> list[Entity]:
    for item in items:
        if (entity := item.obj.entity) and any(map(draft.contains, entity.points)):
            item.entities.append(entity.mapped(draft.clamped))
            if item.entities[-1] != entity:
                draft.note("points outside the level were moved onto its edge", item.label)
        else:
            draft.warn(OUTSIDE, item.label)
    return [entity for item in items for entity in item.entities]
