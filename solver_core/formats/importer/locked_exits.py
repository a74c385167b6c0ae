"""Puts a goal that needs a key behind a door, as a cell cannot be both."""

from solver_core.formats.importer.items import Item
from solver_core.formats.maps.draft import Draft
from solver_core.model import DOORS, KEYS, Cell, Rect, Tile


def lock_exit(draft: Draft, item: Item, door: Tile) -> None:
    """The goal is painted already, and the start is placed."""
    key = KEYS[DOORS.index(door)]
    goals = [cell for it in item.painted for cell in it.cells() if draft.tile(cell) == Tile.GOAL]
    if not draft.has(key):
        draft.warn("exits whose key is not in the level are always open", item.label)
    elif _sink(draft, goals, door):
        draft.note("exits that need a key are under a door in the floor", item.label)
    elif _enclose(draft, goals, door):
        draft.warn("exits that need a key are ringed by doors, which act as walls", item.label)
    else:
        draft.warn("exits that need a key have no room for a door; always open", item.label)


def _sink(draft: Draft, goals: list[Cell], door: Tile) -> bool:
    """A shut door in thick ground is a floor like any other, so no way past the exit changes."""
    for x, y in goals:
        hatch, pocket = (Rect(x, y + down, draft.body[0], 1) for down in (1, 2))
        around = filter(draft.contains, _neighbours([*pocket.cells()]))
        is_rock = all(draft.tile(it) == Tile.SOLID for it in (*pocket.cells(), *around))
        if is_rock and not any(draft.is_wall((across, y)) for across, _ in hatch.cells()):
            _fill(draft, goals, Tile.EMPTY)
            draft.view(hatch)[:], draft.view(pocket)[:] = ord(door), ord(Tile.GOAL)
            return True
    return False


def _enclose(draft: Draft, goals: list[Cell], door: Tile) -> bool:
    ring = [it for it in _neighbours(goals) if draft.contains(it) and not draft.is_wall(it)]
    width, height = draft.body
    starts = filter(None, (draft.start, *draft.starts.values()))
    bodies = [Rect(x, y + 1 - height, width, height) for x, y in starts]
    if any(draft.tile(it) in KEYS or any(body.covers(it) for body in bodies) for it in ring):
        return False
    _fill(draft, ring, door)
    return True


def _neighbours(cells: list[Cell]) -> set[Cell]:
    steps = (1, 0), (-1, 0), (0, 1), (0, -1)
    return {(x + across, y + down) for x, y in cells for across, down in steps}.difference(cells)


def _fill(draft: Draft, cells: list[Cell], tile: Tile) -> None:
    for x, y in cells:
        draft.letters[y, x] = ord(tile)
