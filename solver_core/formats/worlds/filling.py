"""Fills what lies between a world's rooms, and notes what joining them assumes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.shapes import view_of
from solver_core.model import SOLIDS, Room, Tile
from solver_core.model.rooms import room_at
from solver_core.phrasing import listed

PIT_DEPTH = 12
"""The rows of spikes under an opening in a floor. Several, so that spare hearts are no help."""


def fill_between(rooms: Sequence[Room], draft: Draft) -> None:
    """Outside the rooms is rock, except that a fall out of the world stays deadly."""
    outside = np.ones_like(draft.letters, np.bool_)
    for room in rooms:
        view_of(outside, room.area)[:] = False
    draft.letters[outside] = ord(Tile.SOLID)
    is_open = ~np.isin(draft.letters, [ord(tile) for tile in SOLIDS])

    over_pit = is_open & _shifted(outside, -1)
    pit = _shifted(over_pit, 1)
    has_rock_below = ~_shifted(~outside, -1)
    for _ in range(PIT_DEPTH - 1):  # Rock is left between a pit and any room below it.
        pit |= _shifted(pit, 1) & outside & has_rock_below
    draft.letters[pit] = ord(Tile.SPIKES)

    walled = _shifted(outside, 1) | _shifted(outside.T, 1).T | _shifted(outside.T, -1).T
    walled[0] = True  # By the ceiling.
    if names := _rooms_with(rooms, is_open & walled):
        draft.note(f"openings that lead to no room are closed, in {listed(names)}")
    if names := _rooms_with(rooms, over_pit):
        draft.note(f"pits that lead to no room have spikes below them, in {listed(names)}")
    if len(names := _rooms_with(rooms, draft.letters == ord(Tile.GOAL))) > 1:
        draft.note(f"a goal in any of these rooms wins the whole world: {listed(names)}")
    if draft.start and (first := room_at(rooms, draft.start)):
        draft.note(f"the start is in {first.name}")


def _shifted(cells: NDArray[np.bool_], down: int) -> NDArray[np.bool_]:
    """Moved by one row, with False in the row that is uncovered."""
    moved = np.roll(cells, down, axis=0)
    moved[0 if down > 0 else -1] = False
    return moved


def _rooms_with(rooms: Sequence[Room], cells: NDArray[np.bool_]) -> list[str]:
    return [room.name for room in rooms if view_of(cells, room.area).any()]
