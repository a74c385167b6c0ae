"""What write-back asks of a map format. Cells and layers are numbered as in the `SourceMap`."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.maps.sources import SourceFiles
from solver_core.formats.maps.transform import Point
from solver_core.model import Cell, Entity, Level

NEIGHBOURS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""Clockwise from the top. A tile's *joins* have a bit for each that is of the same terrain."""


class TileCode(NamedTuple):
    """What a cell of a layer holds, named so that it is the same in all the maps of a game."""

    tileset: str
    tile: Hashable


class LayerTiles(NamedTuple):
    cells: NDArray[np.int32]
    """For each cell of the map, an index into `codes`, or -1."""
    codes: Sequence[TileCode]
    has_edges: bool = True
    """Its tiles are pictures. Mere values, such as dirt and stone, must not be mended."""


class ObjectRef(NamedTuple):
    layer: int
    number: int
    """`MapObject.index`."""


class LinkTo(NamedTuple):
    """A property's value that refers to an added object: by its name if it is given one."""

    addition: int
    """Its index in `MapPatch.added`."""


@dataclass(frozen=True, slots=True)
class ObjectPatch:
    """Changes to an object. Lengths are in cells."""

    shift: Point = (0, 0)
    size: Point | None = None
    """Of a rectangle, whose top left corner stays."""
    points: tuple[Point, ...] | None = None
    """The vertices of a line or a polygon. For an entity with point fields: its way."""
    properties: Mapping[str, Any] = field(default_factory=dict)
    """By their names in snake case, and in the game's own units."""
    name: str | None = None


class Resizing(NamedTuple):
    """For each column and row of the resized map, the old one that it is, or -1."""

    columns: Sequence[int]
    rows: Sequence[int]


class Loan(NamedTuple):
    """Asks for an empty layer like one of another map, and for the tileset of something on it."""

    lender: "EditableMap"
    layer: int
    sample: object
    """A `TileCode`, or the model of an object."""


class Addition(NamedTuple):
    layer: int
    model: object
    """What to copy, from `EditableMap.model` or `EditableMap.blank_models`."""
    patch: ObjectPatch = ObjectPatch()


@dataclass(frozen=True, slots=True)
class MapPatch:
    """None empties a cell, or removes an object."""

    tiles: dict[int, dict[Cell, TileCode | None]] = field(default_factory=dict)
    objects: dict[ObjectRef, ObjectPatch | None] = field(default_factory=dict)
    added: list[Addition] = field(default_factory=list)
    properties: dict[str, Any] = field(default_factory=dict)
    """Of the map itself."""
    resizing: Resizing | None = None
    loan: Loan | None = None
    """Neither it nor `resizing` can be combined with other changes."""


class ExportedMap(Protocol):
    """A map in Leapcount's own conventions, which hold anything exactly. None says otherwise."""

    def start(self, character: str, cell: Cell) -> MapPatch | None:
        """Adds one."""

    def entity(self, ref: ObjectRef | None, entity: Entity | None) -> MapPatch | None:
        """Adds, changes or removes one."""

    def settings(self, level: Level, fields: Sequence[str]) -> MapPatch:
        """Sets these fields of a level, such as its budget."""


class EditableMap(Protocol):
    """One map as it was read. It never changes."""

    can_resize: bool

    def tiles(self, layer: int) -> LayerTiles | None:
        """None for a layer that cannot be painted cell by cell."""

    def holds(self, layer: int, code: TileCode) -> bool:
        """Whether a tile, perhaps from another map, can be put on the layer."""

    def listed_tiles(self, layer: int) -> list[TileCode]:
        """Those that the tilesets say something about, whether or not any map uses them."""

    def terrain_sets(self) -> list[dict[TileCode, int]]:
        """For each terrain that a tileset defines, the joins of its tiles."""

    def model(self, ref: ObjectRef) -> object:
        """The object, in a form that can be copied into this map or another of the game."""

    def blank_models(self) -> list[Addition]:
        """One object of each kind that the game defines, whether or not any map uses it."""

    def takes(self, layer: int, model: object) -> bool:
        """Whether a copy of the object can be put on the layer."""

    @property
    def exported(self) -> ExportedMap | None:
        """None unless Leapcount wrote the map."""

    def apply(self, patch: MapPatch, files: SourceFiles) -> list[str]:
        """Put the patched map among the files. Returns what the designer should know."""


def tidy(number: float) -> float:
    """As an editor would write it: whole if it is, and without rounding errors."""
    rounded = round(number, 6)
    return int(rounded) if rounded == int(rounded) else rounded
