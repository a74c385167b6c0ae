"""The cells in which neither a repair nor a tuning may add a tile."""

from collections.abc import Iterable, Sequence

from solver_core.model import Cell, Character, Level
from solver_core.movement.movers import covered_cells


def body_cells(places: Iterable[Cell], characters: Sequence[Character]) -> set[Cell]:
    """The cells that any of the characters covers at any of these places."""
    sizes = {(each.width, each.height) for each in characters}
    return {
        (x + right, y - up)
        for x, y in places
        for width, height in sizes
        for right in range(width)
        for up in range(height)
    }


def reserved_cells(level: Level, characters: Sequence[Character]) -> set[Cell]:
    """Portals, the routes of lifts, and room for a body at each checkpoint and portal's exit."""
    arrivals = [each.to for each in level.portals] + [each.at for each in level.checkpoints]
    routes = {(x, y) for lift in level.lifts for x, y in covered_cells(lift).tolist()}
    return {each.at for each in level.portals} | routes | body_cells(arrivals, characters)
