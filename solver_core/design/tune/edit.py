"""One small change to a level, such as adding a row of spikes."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from solver_core.analysis.clusters import bounds
from solver_core.model import ENTITY_KINDS, Cell, Checkpoint, Entity, Level, Tile
from solver_core.model.grid import describe_area

_NOUNS = {
    Tile.SOLID: ("ground", "the ground"),
    Tile.PLATFORM: ("a platform", "the platform"),
    Tile.SPIKES: ("spikes", "the spikes"),
    Tile.HEART: ("a heart", "the heart"),
}
"""For adding the tile, and for removing it."""
_SAME_PLACE = 6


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
    erased: Tile | None = None

    @classmethod
    def adding(cls, tile: Tile, cells: list[Cell]) -> "Edit":
        """Fills a block of empty cells. The text is made from the cells, so it cannot be wrong."""
        text = f"Add {_NOUNS[tile][0]} at {describe_area(bounds(cells))}"
        return cls(text, tile is Tile.SPIKES, tuple((cell, tile) for cell in sorted(cells)))

    @classmethod
    def erasing(cls, tile: Tile, cells: list[Cell]) -> "Edit":
        """Empties a block of cells that all hold `tile`."""
        text = f"Remove {_NOUNS[tile][1]} at {describe_area(bounds(cells))}"
        tiles = tuple((cell, Tile.EMPTY) for cell in sorted(cells))
        return cls(text, tile is not Tile.SPIKES, tiles, erased=tile)

    @property
    def subject(self) -> str:
        """The kind of thing that it changes. Ground and platforms are one kind."""
        if entity := self.removed or self.added:
            return entity.KEY
        tile = self.erased or self.tiles[0][1]
        return Tile.SOLID if tile is Tile.PLATFORM else tile

    @property
    def helps_later(self) -> bool:
        """A new heart or checkpoint leaves the place where it stands as dangerous as it was."""
        is_heart = any(tile is Tile.HEART for _, tile in self.tiles)
        return is_heart or isinstance(self.added, Checkpoint)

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

    def is_same_idea(self, other: "Edit") -> bool:
        """The same kind of thing in about the same place. A heart is one idea wherever it lies."""
        return self.subject == other.subject and (
            self.subject == Tile.HEART
            or any(math.dist(a, b) <= _SAME_PLACE for a in self.cells for b in other.cells)
        )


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
