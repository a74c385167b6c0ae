"""One small, named change to a level, such as adding a row of spikes."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from solver_core.model import ENTITY_KINDS, Cell, Entity, Level, Tile


@dataclass(frozen=True, slots=True)
class Edit:
    text: str
    harder: bool
    """The intended effect. The real effect has to be measured."""
    tiles: tuple[tuple[Cell, Tile], ...] = ()
    removed: Entity | None = None
    added: Entity | None = None
    position: float = math.inf
    """Where a new entity goes among those of its kind: 1.5 is between the first and the second."""

    @classmethod
    def painting(cls, text: str, cells: Iterable[Cell], tile: Tile, *, harder: bool) -> "Edit":
        return cls(text, harder, tuple((cell, tile) for cell in cells))

    @property
    def cells(self) -> list[Cell]:
        """Those that it paints, and those within the bounds of the entities that it affects."""
        routes = (each.bounds for each in (self.removed, self.added) if each)
        return [cell for cell, _ in self.tiles] + [cell for each in routes for cell in each.cells()]

    @property
    def size(self) -> float:
        """How much it alters the level: 1 for the slightest edit."""
        columns = len({x for (x, _), _ in self.tiles})
        return 1 + 0.15 * max(columns - 1, 0) + 0.2 * (bool(self.added) != bool(self.removed))

    @property
    def surroundings(self) -> set[Cell]:
        """Cells too close for another edit. New hazards leave room to land between them."""
        across = range(-2, 3) if self.harder else range(-1, 2)
        return {(x + dx, y + dy) for x, y in self.cells for dx in across for dy in (-1, 0, 1)}


def edited(level: Level, edits: Iterable[Edit]) -> Level:
    """Edits that are made together must not touch the same entity or cell."""
    tiles: dict[Cell, Tile] = {}
    ranked: list[tuple[float, Entity]] = [
        pair for kind in ENTITY_KINDS for pair in enumerate(level.entities_of(kind), 1)
    ]
    for edit in edits:
        tiles.update(edit.tiles)
        position = edit.position
        if edit.removed:
            position, _ = ranked.pop([entity for _, entity in ranked].index(edit.removed))
        if edit.added:
            ranked.append((position, edit.added))
    ranked.sort(key=lambda pair: pair[0])
    return level.with_tiles(tiles).with_entities(entity for _, entity in ranked)


def columns_name(xs: range) -> str:
    first, last = sorted((xs[0], xs[-1]))
    return f"column {first}" if first == last else f"columns {first}–{last}"
