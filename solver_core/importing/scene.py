"""A level as its file has it, in no format's terms and before any meaning is settled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from solver_core.importing.meanings import Kind, Meaning
from solver_core.importing.shapes import Point, Shape
from solver_core.model import Cell

if TYPE_CHECKING:
    from solver_core.importing.draft import Draft


@dataclass(frozen=True, slots=True)
class Mark:
    """A kind of letter, tile or object, with what its names and properties suggest."""

    kind: Kind
    label: str
    guess: Meaning = Meaning.AS_LAYER
    passable: bool = False
    """It says that it does not collide, so a solid layer does not make it solid."""
    unmodelled: str = ""
    """What it is, in the plural, if the rules have no such thing: "slopes"."""


@dataclass(frozen=True, slots=True)
class Thing:
    """An object or entity. Positions are in cells."""

    mark: Mark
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
    marks: Sequence[Mark]
    corner: Cell = (0, 0)


@dataclass(slots=True)
class Layer:
    kind: Kind | None = None
    """None in a format that has no layers."""
    guess: Meaning = Meaning.EMPTY
    grids: list[Grid] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)
    unmodelled: str = ""

    @property
    def marks(self) -> list[Mark]:
        in_grids = [mark for grid in self.grids for mark in grid.marks]
        return in_grids + [thing.mark for thing in self.things]


@dataclass(slots=True)
class Scene:
    path: Path
    name: str
    width: int
    height: int
    layers: list[Layer]
    """From back to front."""
    part: str = ""
    """Which level of the file, when it holds several."""
    origin: Cell = (0, 0)
    """Where the top left cell lies in the source, which moves when an infinite map grows."""
    id: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Further fields of `Level` that the file gives."""
    legend: str | Mapping[str, str] | None = None
    """How to read a text grid again."""
    conventions: Callable[["Draft"], None] | None = None
    """Adds what the game implies and the file leaves unsaid."""
    notes: list[str] = field(default_factory=list)

    @property
    def place(self) -> str:
        """How messages name it."""
        return f"{self.path.name}, level {self.name}" if self.part else self.path.name
