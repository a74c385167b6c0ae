"""Applies what a mapping says about a level as a whole."""

import numpy as np

from solver_core.formats.maps.draft import Concern, Draft
from solver_core.model import SOLIDS, Cell, Rect, Tile

_THICKEST_FLOOR = 3


def extend_ladders(draft: Draft, wanted: bool | None) -> None:
    """Continues each ladder up through the floor above it, if there is room on top."""
    floors = (Tile.SOLID, Tile.BRICK, Tile.PLATFORM)
    for x, y in draft.find(Tile.LADDER):
        top = y
        while draft.tile((x, top - 1)) in floors:
            top -= 1
        if 0 < y - top <= _THICKEST_FLOOR and top > 0 and not draft.is_wall((x, top - 1)):
            if wanted:
                draft.letters[top:y, x] = ord(Tile.LADDER)
            elif wanted is None and y - top == 1 and not draft.is_exported:
                note = 'ladders end under a floor, unless the mapping has "ladders_through_floors"'
                draft.note(note, "ladders", concern=Concern.UNKNOWN)


def set_start(draft: Draft, given: Cell, origin: Cell) -> None:
    if cell := _inside(draft, "start", given, origin):
        if draft.start not in (None, cell):
            draft.note(f"the mapping's start replaces the one at {list(draft.start or ())}")
        if draft.is_wall(cell):
            draft.warn(f"the mapping's start, {list(given)}, is inside a wall")
        draft.start = cell


def set_goal(draft: Draft, given: Cell | str, origin: Cell) -> None:
    """A cell, or the open cells of an edge."""
    if isinstance(given, str):
        block = _edge(draft, given)
        free = ~np.isin(draft.view(block), [ord(tile) for tile in SOLIDS])
        if not free.any():
            draft.warn(f"the mapping's goal is the {given} edge, which is all wall")
            return
    elif cell := _inside(draft, "goal", given, origin):
        block, free = Rect(*cell, 1, 1), np.ones((1, 1), np.bool_)
    else:
        return
    if others := [cell for cell in draft.find(Tile.GOAL) if not block.covers(cell)]:
        draft.note(f"the mapping's goal replaces the one at {list(others[0])}")
        draft.letters[draft.letters == ord(Tile.GOAL)] = ord(Tile.EMPTY)
    draft.view(block)[free] = ord(Tile.GOAL)


def _edge(draft: Draft, name: str) -> Rect:
    if name in ("left", "right"):
        return Rect(0 if name == "left" else draft.width - 1, 0, 1, draft.height)
    return Rect(0, 0 if name == "top" else draft.height - 1, draft.width, 1)


def _inside(draft: Draft, option: str, given: Cell, origin: Cell) -> Cell | None:
    cell = given[0] - origin[0], given[1] - origin[1]
    if draft.contains(cell):
        return cell
    size = f"{draft.width}×{draft.height}"
    draft.warn(f"the mapping's {option}, {list(given)}, is outside the {size} level")
    return None
