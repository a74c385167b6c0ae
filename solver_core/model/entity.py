"""What all entities share. An entity is a thing placed on the grid that is not a tile."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from solver_core.model.fields import Field, check_fields, field_values
from solver_core.model.grid import Cell, Rect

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

    at: Cell
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False, kw_only=True)
    """Keys of the pack file that this version does not know."""

    def __post_init__(self) -> None:
        check_fields(self, self.FIELDS)

    def named_points(self) -> Iterator[tuple[str, Cell]]:
        """Each of its cells that must lie in the grid, with its name for an error message."""
        return ((key, getattr(self, key)) for key in self.POINTS)

    @cached_property
    def points(self) -> tuple[Cell, ...]:
        return tuple(cell for _, cell in self.named_points())

    @cached_property
    def bounds(self) -> Rect:
        """The smallest block that holds every cell that it ever covers."""
        xs, ys = zip(*self.points, strict=True)
        return Rect.spanning((min(xs), min(ys)), (max(xs), max(ys)))

    @cached_property
    def content_key(self) -> Hashable:
        return field_values(self, frozenset({"extra"}))

    def mapped(self, move: Callable[[Cell], Cell]) -> Self:
        """A copy with `move` applied to each point."""
        moved: dict[str, Any] = {key: move(getattr(self, key)) for key in self.POINTS}
        return replace(self, **moved)

    def moved(self, across: int, down: int) -> Self:
        return self.mapped(lambda cell: (cell[0] + across, cell[1] + down))
