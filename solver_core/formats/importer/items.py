"""An object or a tile of the source, once its meaning is settled."""

from dataclasses import dataclass, field
from typing import NamedTuple

from solver_core.formats.maps.correction import NO_SETTINGS, MeaningSettings
from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.meanings import MappingKey, Meaning, Section
from solver_core.formats.maps.source_map import MapLayer, MapObject
from solver_core.formats.maps.vocabulary import words
from solver_core.model import Cell, Entity, Rect, Tile


@dataclass(slots=True)
class Item:
    obj: MapObject
    meaning: Meaning
    settings: MeaningSettings = NO_SETTINGS
    corrected: bool = False
    """The mapping gives its meaning, or its layer is scenery, so it is not guessed at again."""
    singled_out: bool = False
    """The mapping picks it by its name or a property."""
    is_used: bool = False
    """It became nothing, for a reason that is known."""
    destination: MapObject | None = None
    """Where it leads, within the level."""
    next_level: str = ""
    """Or the other level to which it leads."""
    lock: Tile | None = None
    """For a goal or a portal that needs a key: the door that the key opens."""
    painted: list[Rect] = field(default_factory=list)
    """For an object that became tiles: where, though others may hide some."""
    cells: list[Cell] = field(default_factory=list)
    """For a spring, those that it became."""
    entities: list[Entity] = field(default_factory=list)
    """Those that it became."""

    def add(self, draft: Draft, entity: Entity) -> None:
        if draft.add(entity):
            self.entities.append(entity)

    @property
    def words(self) -> frozenset[str]:
        return words(self.obj.class_name) | words(self.obj.name) | words(self.label)

    @property
    def is_letter(self) -> bool:
        return self.obj.symbol.key.section is Section.LETTERS

    @property
    def label(self) -> str:
        return self.obj.symbol.label

    @property
    def block(self) -> Rect:
        return self.obj.shape.frame()

    @property
    def key(self) -> MappingKey:
        """The name that singles it out in a mapping for its level, if it has an id or a name."""
        obj, kind = self.obj, self.obj.symbol.key.name
        condition = f"[id={obj.id}]" if obj.id else f"[name={obj.name}]" if obj.name else ""
        return MappingKey(Section.OBJECTS, kind + condition)


class ResolvedLayer(NamedTuple):
    """A layer, with what it and everything on it came to mean."""

    layer: MapLayer
    meaning: Meaning
    symbols: list[list[Meaning]]
    """For each of its grids, by symbol."""
    objects: list[Item]
