"""What changed between two levels, and that in words."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from solver_core.analysis import clusters
from solver_core.model import Cell, Entity, Level, Rect, Tile


class TileChange(NamedTuple):
    cell: Cell
    old: Tile
    new: Tile


class EntityChange(NamedTuple):
    cell: Cell
    old: Entity | None
    new: Entity | None


class Difference(NamedTuple):
    """The changes between two levels of one size."""

    tiles: tuple[TileChange, ...]
    entities: tuple[EntityChange, ...]

    @classmethod
    def between(cls, old: Level, new: Level) -> "Difference":
        tiles = (
            TileChange((x, y), Tile(was), Tile(now))
            for y, (old_row, new_row) in enumerate(zip(old.rows, new.rows, strict=True))
            if old_row != new_row
            for x, (was, now) in enumerate(zip(old_row, new_row, strict=True))
            if was != now
        )
        return cls(tuple(sorted(tiles)), tuple(_entity_changes(old, new)))

    @property
    def size(self) -> int:
        return len(self.tiles) + len(self.entities)

    @property
    def cells(self) -> list[Cell]:
        """Where the changes are, from left to right."""
        return sorted({cell for cell, _, _ in (*self.tiles, *self.entities)})

    @property
    def bounds(self) -> Rect | None:
        return clusters.bounds(cells) if (cells := self.cells) else None

    def sentences(self) -> Iterator[str]:
        """One for each change, such as "Add a platform at column 4, row 7"."""
        for cell, old, new in self.tiles:
            if old is Tile.EMPTY:
                yield f"Add {_noun(new, 'a')} at {place_name(cell)}"
            elif new is Tile.EMPTY:
                yield f"Remove {_noun(old, 'the')} at {place_name(cell)}"
            else:
                yield f"Replace {_noun(old, 'the')} at {place_name(cell)} with {_noun(new, 'a')}"
        for cell, before, after in self.entities:
            if before:
                yield f"{'Change' if after else 'Remove'} {entity_name(before)}"
            elif after:
                yield f"Add {after.NOUN} at {place_name(cell)}"


def _entity_changes(old: Level, new: Level) -> Iterator[EntityChange]:
    """An entity was altered if a new one of its kind is in its cell, next to it or on its route."""
    before, after = Counter(old.entities), Counter(new.entities)
    removed, added = list((before - after).elements()), list((after - before).elements())
    successors: dict[int, Entity] = {}
    for reach in (0, 1):
        for index, entity in enumerate(removed):
            alike = (each for each in added if each.KEY == entity.KEY)
            near = [
                each
                for each in alike
                if math.dist(each.at, entity.at) <= reach
                or (reach and each.bounds == entity.bounds)
            ]
            if near and index not in successors:
                successors[index] = near[0]
                added.remove(near[0])
    for index, entity in enumerate(removed):
        yield EntityChange(entity.at, entity, successors.get(index))
    yield from (EntityChange(entity.at, None, entity) for entity in added)


def place_name(cell: Cell) -> str:
    return f"column {cell[0]}, row {cell[1]}"


def entity_name(entity: Entity) -> str:
    """Such as "the lift at column 4, row 7"."""
    return f"the {entity.noun} at {place_name(entity.at)}"


def _noun(tile: Tile, article: str) -> str:
    if tile is Tile.SPIKES:
        return "the spikes" if article == "the" else "spikes"
    name = "solid tile" if tile is Tile.SOLID else tile.label[0].lower() + tile.label[1:]
    return f"{article} {name}"
