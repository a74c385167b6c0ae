"""One small, named change to a level, such as adding a row of spikes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from solver_core.model import Cell, Enemy, Level, Tile


@dataclass(frozen=True, slots=True)
class Edit:
    text: str
    harder: bool
    """The intended effect. The real effect has to be measured."""
    tiles: tuple[tuple[Cell, Tile], ...] = ()
    removed: Enemy | None = None
    added: Enemy | None = None

    @classmethod
    def painting(cls, text: str, cells: Iterable[Cell], tile: Tile, *, harder: bool) -> "Edit":
        return cls(text, harder, tuple((cell, tile) for cell in cells))

    @property
    def cells(self) -> list[Cell]:
        """Those that it paints, and those on the routes of the enemies that it affects."""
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
    """Edits that are made together must not touch the same enemy or cell."""
    tiles: dict[Cell, Tile] = {}
    enemies = list(level.enemies)
    for edit in edits:
        tiles.update(edit.tiles)
        index = enemies.index(edit.removed) if edit.removed else len(enemies)
        enemies[index : index + 1] = [edit.added] if edit.added else []
    return replace(level.with_tiles(tiles), enemies=tuple(enemies))


def columns_name(xs: range) -> str:
    first, last = sorted((xs[0], xs[-1]))
    return f"column {first}" if first == last else f"columns {first}–{last}"
