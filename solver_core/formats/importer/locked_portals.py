"""Leads a portal that needs a key through a shaft of doors, as a portal has no lock of its own.

A portal does nothing while the body does not fit at its exit. So without the key, nothing about
the way past it changes. With the key, the body drops down the shaft into a second portal.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solver_core.formats.importer.items import Item
from solver_core.formats.maps.draft import Draft
from solver_core.model import DOORS, KEYS, Cell, Portal, Rect, Tile


def locked_way(draft: Draft, item: Item, door: Tile, to: Cell) -> Cell:
    """Where the portal must lead, so that only those with the key arrive at `to`."""
    if not draft.has(KEYS[DOORS.index(door)]):
        draft.warn("portals whose key is not in the level are always open", item.label)
        return to
    if not (shaft := _buried(draft, draft.body[0], draft.body[1] + 1, to)):
        draft.warn("portals that need a key have no room for a door; always open", item.label)
        return to
    draft.note("portals that need a key lead through doors buried in the ground", item.label)
    draft.view(shaft)[:] = ord(door)
    bottom = shaft.y + shaft.height - 1
    for x in range(shaft.x, shaft.x + shaft.width):
        draft.add(Portal((x, bottom), to, touch=True))
    return shaft.x, bottom - 1


def _buried(draft: Draft, width: int, height: int, near: Cell) -> Rect | None:
    """The nearest block that is solid, and has solid cells all round it."""
    rock = np.pad(draft.letters == ord(Tile.SOLID), ((1, height), (1, width)))
    y, x = np.nonzero(sliding_window_view(rock, (height + 2, width + 2)).all(axis=(2, 3)))
    if not len(x):
        return None
    nearest = np.hypot(x - near[0], y - near[1]).argmin()
    return Rect(int(x[nearest]), int(y[nearest]), width, height)
