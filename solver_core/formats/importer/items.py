"""An object or a tile of the source, once its meaning is settled."""

from dataclasses import dataclass, field

from solver_core.formats.maps.correction import NO_SETTINGS, MeaningSettings
from solver_core.formats.maps.meanings import MappingKey, Meaning, Section
from solver_core.formats.maps.source_map import MapObject
from solver_core.model import Entity, Rect


@dataclass(slots=True)
class Item:
    obj: MapObject
    meaning: Meaning
    settings: MeaningSettings = NO_SETTINGS
    corrected: bool = False
    """The mapping gives its meaning."""
    singled_out: bool = False
    """The mapping picks it by its name or a property."""
    entities: list[Entity] = field(default_factory=list)
    """Those that it became."""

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
