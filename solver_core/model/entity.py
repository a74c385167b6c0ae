"""What all entities share. An entity is a thing placed on the grid that is not a tile."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from solver_core.model.fields import Field, check_fields, field_values
from solver_core.model.grid import Cell, Rect
from solver_core.model.tiles import Tile

AT = Field("at", "Position", "Its bottom left cell")


@dataclass(frozen=True)
class Entity:
    """Editing, merging and pack files use only what is declared here.

    A new kind is a subclass, a field of `Level` and an entry in `ENTITY_KINDS`.
    """

    KEY: ClassVar[str]
    """The field of `Level`, and the key in a pack file, that lists this kind."""
    NOUN: ClassVar[str]
    """With its article, as in "an enemy"."""
    LIMIT: ClassVar[int]
    """The most that a level may have."""
    FIELDS: ClassVar[tuple[Field, ...]]
    """In the order in which a pack file has them."""
    POINTS: ClassVar[tuple[str, ...]] = ("at",)
    """The fields that hold a cell."""
    RIGID: ClassVar[bool] = True
    """Its points move together. Otherwise each point stays with the terrain that it is on."""
    TILE: ClassVar[Tile | None] = None
    """For the settings of a tile: there is at most one in a cell, and it goes with the tile."""
    IN_PLAY_ORDER: ClassVar[bool] = False
    """The player reaches them in the order in which they are listed."""

    at: Cell
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False, kw_only=True)
    """Keys of the pack file that this version does not know."""

    def __post_init__(self) -> None:
        check_fields(self, self.FIELDS)

    @property
    def noun(self) -> str:
        """`NOUN` without its article."""
        return self.NOUN.partition(" ")[2]

    def named_points(self) -> Iterator[tuple[str, Cell]]:
        """Each of its cells that must lie in the grid, with its name for an error message."""
        return ((key, getattr(self, key)) for key in self.POINTS)

    @cached_property
    def points(self) -> tuple[Cell, ...]:
        return tuple(cell for _, cell in self.named_points())

    @property
    def size(self) -> tuple[int, int]:
        """The columns and rows that it covers, rightward and upward from its position."""
        return 1, 1

    def block_at(self, position: Cell) -> Rect:
        width, height = self.size
        return Rect(position[0], position[1] + 1 - height, width, height)

    @cached_property
    def bounds(self) -> Rect:
        """The smallest block that holds all that it ever covers. It may overhang the grid."""
        xs, ys = zip(*self.points, strict=True)
        width, height = self.size
        return Rect.spanning((min(xs), min(ys) + 1 - height), (max(xs) + width - 1, max(ys)))

    @cached_property
    def content_key(self) -> Hashable:
        return field_values(self, frozenset({"extra"}))

    def mapped(self, move: Callable[[Cell], Cell]) -> Self:
        """A copy with `move` applied to each point."""
        moved: dict[str, Any] = {key: move(getattr(self, key)) for key in self.POINTS}
        return replace(self, **moved)

    def moved(self, across: int, down: int) -> Self:
        return self.mapped(lambda cell: (cell[0] + across, cell[1] + down))
