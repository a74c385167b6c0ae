"""A level as read from a file of any format, before the designer's corrections are applied."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.maps.artwork import Artwork
from solver_core.formats.maps.image_files import ImageFiles
from solver_core.formats.maps.meanings import MappingKey, Meaning
from solver_core.formats.maps.records import MAX_LAYER_CELLS
from solver_core.formats.maps.shapes import Outline, Shape
from solver_core.formats.maps.transform import Point, Transform
from solver_core.model import Cell, Entity, Rect, Room, limits

if TYPE_CHECKING:
    from solver_core.formats.maps.draft import Draft

OWN_CELL = Rect(0, 0, 1, 1)


@dataclass(frozen=True, slots=True)
class MapSymbol:
    """A letter, tile, IntGrid value or type of object, with its guessed meaning."""

    key: MappingKey
    label: str
    guess: Meaning = Meaning.AS_LAYER
    passable: bool = False
    """It says that it does not collide, so a solid layer does not make it solid."""
    collides: bool = False
    """It says that it collides."""
    unmodelled: str = ""
    """What the rules cannot express about it: "pushing"."""
    from_image: bool = False
    """The guess is based only on the name of its image."""
    sloped: bool = False
    """If it is solid, it is a slope."""
    weak: bool = False
    """The guess yields to a layer that says what it holds."""
    marker: bool = False
    """It only shows where another object goes."""


@dataclass(frozen=True, slots=True)
class MapObject:
    """An object or entity. Positions are in cells."""

    symbol: MapSymbol
    shape: Shape
    sprite: bool = False
    """The shape is the frame of an image, not an area or a track."""
    patrol: tuple[Point, ...] = ()
    """The way of its centre, if it moves."""
    speed: float | None = None
    """In cells a second."""
    seconds: float | None = None
    """In place of a speed: the time that its way takes."""
    repeat: str = "bounce"
    backward: bool = False
    """It sets off toward the beginning of its way."""
    character: str = ""
    """For a start: the id of the character that it belongs to."""
    exact: bool = False
    """Its position is not adjusted, even inside a wall."""
    hitboxes: tuple[Shape, ...] = ()
    """The collision shapes of its tile."""
    id: str = ""
    """Tiled's `id` or LDtk's `iid`."""
    index: int = 0
    """Its place among all the objects of its layer in the file."""
    name: str = ""
    class_name: str = ""
    layer: str = ""
    properties: Mapping[str, Any] = field(default_factory=dict)
    """By their names in snake case. A reference to an object is its `id`."""
    entity: Entity | None = None
    """What it is, where the file gives every field."""

    @property
    def outline(self) -> Outline:
        return Outline(self.shape, self.hitboxes)

    def moved(self, dx: float, dy: float) -> "MapObject":
        return self.transformed(Transform().moved(dx, dy))

    def transformed(self, shift: Transform) -> "MapObject":
        outline = self.outline.transformed(shift)
        patrol = tuple(shift.apply(*point) for point in self.patrol)
        entity = self.entity and self.entity.mapped(shift.cell)
        return replace(
            self, shape=outline.frame, hitboxes=outline.hitboxes, patrol=patrol, entity=entity
        )


@dataclass(frozen=True, slots=True)
class Grid:
    """Each cell holds an index into `symbols`, or -1 if it is empty."""

    cells: NDArray[np.int32]
    symbols: Sequence[MapSymbol]
    corner: Cell = (0, 0)
    outlines: Sequence[Outline] = ()
    """For each symbol, relative to the cell that holds it. Without them, each fills its cell."""

    @staticmethod
    def indexed(values: NDArray[np.int64]) -> tuple[list[int], NDArray[np.int32]]:
        """The values above 0 that occur, and for each cell an index into that list."""
        used, cells = np.unique(np.append(values, 0), return_inverse=True)
        return used[1:].tolist(), cells[:-1].astype(np.int32).reshape(values.shape) - 1

    @property
    def area(self) -> Rect:
        return Rect(*self.corner, *self.cells.shape[::-1])

    def placed(self, footprints: Sequence[Sequence[Rect]]) -> NDArray[np.int64]:
        """Each symbol's blocks at every cell that holds it, as left, top, right and bottom."""
        y, x = np.nonzero(self.cells >= 0)
        lengths = np.array([len(it) for it in footprints])
        counts = lengths[self.cells[y, x]]
        limits.require_at_most(int(counts.sum()), MAX_LAYER_CELLS, "parts of tiles in a layer")
        # Row n of the result takes its block from its symbol's run in `blocks`.
        runs = (lengths.cumsum() - lengths)[self.cells[y, x]] - (counts.cumsum() - counts)
        blocks = np.array([block for it in footprints for block in it], np.int64).reshape(-1, 4)
        found: NDArray[np.int64] = blocks[runs.repeat(counts) + np.arange(counts.sum())]
        found[:, :2] += np.column_stack((x, y)).repeat(counts, axis=0) + self.corner
        found[:, 2:] += found[:, :2]
        return found

    def block(self) -> Rect:
        """The bounds of all its tiles."""
        frames = [[it.frame.frame()] for it in self.outlines] or [[OWN_CELL]] * len(self.symbols)
        edges = self.placed(frames)
        (left, top), (right, bottom) = edges[:, :2].min(0).tolist(), edges[:, 2:].max(0).tolist()
        return Rect(left, top, right - left, bottom - top)


@dataclass(slots=True)
class MapLayer:
    key: MappingKey | None = None
    """None in a format that has no layers."""
    guess: Meaning = Meaning.EMPTY
    grids: list[Grid] = field(default_factory=list)
    objects: list[MapObject] = field(default_factory=list)
    unmodelled: str = ""
    unidentified: bool = False
    """Neither its name nor its properties suggest a meaning."""
    ambiguous: bool = False
    """It is named for platforms, which in some games are one-way and in others all the terrain."""
    moves: bool = False
    parallax: bool = False
    no_collision: bool = False
    """Its name says so, which overrules tiles that collide on other layers."""

    def blocks(self) -> list[Rect]:
        return [grid.block() for grid in self.grids] + [it.shape.frame() for it in self.objects]

    def moved(self, dx: int, dy: int) -> "MapLayer":
        grids = [replace(it, corner=(it.corner[0] + dx, it.corner[1] + dy)) for it in self.grids]
        return replace(self, grids=grids, objects=[it.moved(dx, dy) for it in self.objects])

    @property
    def tile_count(self) -> int:
        return sum(int((grid.cells >= 0).sum()) for grid in self.grids)

    @property
    def symbols(self) -> list[MapSymbol]:
        in_grids = [symbol for grid in self.grids for symbol in grid.symbols]
        return in_grids + [obj.symbol for obj in self.objects]


class PlacedRoom(NamedTuple):
    """One map of a joined world."""

    room: Room
    source_map: "SourceMap"
    scale: tuple[Fraction, Fraction]
    """The world's cells to one of its own, across and down."""

    def own_cell(self, cell: Cell) -> Cell:
        """The cell of `source_map` that holds a cell of the world."""
        area, (across, down) = self.room.area, self.scale
        return (cell[0] - area.x) // across, (cell[1] - area.y) // down


@dataclass(slots=True)
class SourceMap:
    path: Path
    name: str
    width: int
    height: int
    layers: list[MapLayer]
    """From back to front."""
    part: str = ""
    """Which level of the file, when it holds several."""
    origin: Cell = (0, 0)
    """Where the top left cell lies in the source, which moves when an infinite map grows."""
    cell_size: tuple[int, int] = (1, 1)
    """In pixels."""
    rooms: Sequence[PlacedRoom] = ()
    """For a joined world: the maps that its layers come from."""
    id: str = ""
    optional: bool = False
    """It was found through a world file, and may be a menu rather than a level."""
    order: int | None = None
    """Its place in the order of play, if the file says."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Further fields of `Level` that the file gives."""
    legend: str | Mapping[str, str] | None = None
    """How to read a text grid again."""
    conventions: Callable[["Draft"], None] | None = None
    """Applies the game's rules that the file does not record."""
    notes: list[str] = field(default_factory=list)
    artist: Callable[[ImageFiles], Artwork] | None = None
    """Describes its picture, in a format that has one."""

    def place(self, whole_path: bool = False) -> str:
        """Its name in messages."""
        file = str(self.path) if whole_path else self.path.name
        return f"{file}: level {self.name!r}" if self.part else file
