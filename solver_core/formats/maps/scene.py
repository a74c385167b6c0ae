"""A level as its file has it, in no format's terms and before any meaning is settled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.maps.meanings import MappingKey, Meaning
from solver_core.formats.maps.shapes import Point, Shape
from solver_core.model import Cell, Rect

if TYPE_CHECKING:
    from solver_core.formats.maps.draft import Draft


@dataclass(frozen=True, slots=True)
class MapTile:
    """A kind of letter, tile or object, with what its names and properties suggest."""

    kind: MappingKey
    label: str
    guess: Meaning = Meaning.AS_LAYER
    passable: bool = False
    """It says that it does not collide, so a solid layer does not make it solid."""
    collides: bool = False
    """It says that it does."""
    unmodelled: str = ""
    """What the rules cannot express about it: "slopes"."""
    pictured: bool = False
    """The guess rests on nothing but the name of its image."""
    span: tuple[int, int] = (1, 1)
    """The cells that a large tile covers, rightward and upward from its own."""


@dataclass(frozen=True, slots=True)
class MapObject:
    """An object or entity. Positions are in cells."""

    mark: MapTile
    shape: Shape
    sprite: bool = False
    """The shape is the frame of a picture, not an area or a track."""
    patrol: tuple[Point, ...] = ()
    """The places that it moves to."""
    speed: int | None = None
    character: str = ""
    """On a start: whose it is."""
    exact: bool = False
    """It names its cell, so it stays there even inside a wall."""


@dataclass(frozen=True, slots=True)
class Grid:
    """Cells that hold positions in `marks`, or -1 for nothing."""

    cells: NDArray[np.int32]
    marks: Sequence[MapTile]
    corner: Cell = (0, 0)

    @staticmethod
    def indexed(values: NDArray[np.int64]) -> tuple[list[int], NDArray[np.int32]]:
        """The values above 0 that occur, and cells that hold positions in that list."""
        used, cells = np.unique(np.append(values, 0), return_inverse=True)
        return used[1:].tolist(), cells[:-1].astype(np.int32).reshape(values.shape) - 1

    def block(self) -> Rect:
        """Around the cells that hold something."""
        y, x = np.nonzero(self.cells >= 0)
        left, top = self.corner[0] + int(x.min()), self.corner[1] + int(y.min())
        return Rect(left, top, int(np.ptp(x)) + 1, int(np.ptp(y)) + 1)


@dataclass(slots=True)
class MapLayer:
    kind: MappingKey | None = None
    """None in a format that has no layers."""
    guess: Meaning = Meaning.EMPTY
    grids: list[Grid] = field(default_factory=list)
    things: list[MapObject] = field(default_factory=list)
    unmodelled: str = ""
    nameless: bool = False
    """Nothing says what it is."""
    ambiguous: bool = False
    """It is named for platforms, which in some games are one-way and in others all the terrain."""
    moves: bool = False

    def blocks(self) -> list[Rect]:
        return [grid.block() for grid in self.grids] + [it.shape.frame() for it in self.things]

    def moved(self, dx: int, dy: int) -> "MapLayer":
        def shifted(points: tuple[Point, ...]) -> tuple[Point, ...]:
            return tuple((x + dx, y + dy) for x, y in points)

        grids = [replace(it, corner=(it.corner[0] + dx, it.corner[1] + dy)) for it in self.grids]
        things = [
            replace(
                thing,
                shape=replace(thing.shape, points=shifted(thing.shape.points)),
                patrol=shifted(thing.patrol),
            )
            for thing in self.things
        ]
        return replace(self, grids=grids, things=things)

    @property
    def tile_count(self) -> int:
        return sum(int((grid.cells >= 0).sum()) for grid in self.grids)

    @property
    def marks(self) -> list[MapTile]:
        in_grids = [mark for grid in self.grids for mark in grid.marks]
        return in_grids + [thing.mark for thing in self.things]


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
    id: str = ""
    optional: bool = False
    """It was only listed by another file, and may be a menu rather than a level."""
    order: int | None = None
    """Its place in the order of play, if the file says."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Further fields of `Level` that the file gives."""
    legend: str | Mapping[str, str] | None = None
    """How to read a text grid again."""
    conventions: Callable[["Draft"], None] | None = None
    """Adds what the game implies and the file leaves unsaid."""
    notes: list[str] = field(default_factory=list)

    def place(self, whole_path: bool = False) -> str:
        """How messages name it."""
        file = str(self.path) if whole_path else self.path.name
        return f"{file}: level {self.name!r}" if self.part else file
