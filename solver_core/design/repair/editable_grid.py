"""A level in which a kernel can make a change and undo it.

An enemy that stands still and cannot be stomped harms just as spikes do, so it is treated as
spikes. Other enemies harm no one here, and each lift may be anywhere on its route on any tick.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.lift_zones import LiftZones, find_lift_zones
from solver_core.design.repair.changes import Change
from solver_core.model import Cell, Character, Level
from solver_core.movement.collision import HARMFUL, SIDE, TOP, tile_flags
from solver_core.movement.world import READ, ReadLog, World, world_of
from solver_core.runtime.compiled import inlined
from solver_core.runtime.job import Job

NO_CHANGE = -1
MAX_READS = 1024

_EDIT = np.dtype([(name, np.int32) for name in ("row", "column", "flags", "of_enemy")])
"""A change as the flags of a cell that it flips."""


class EditableGrid(NamedTuple):
    """Rows and columns are those of the collision map."""

    world: World
    log: ReadLog
    zones: LiftZones
    options: NDArray[np.int32]
    """By row and column: the changes that may be made there, tiles first, and then `NO_CHANGE`."""
    edits: NDArray[np.void]
    """By change: its `_EDIT` record."""
    changed: NDArray[np.bool_]
    """By row and column, then tile or enemy: whether it has been changed."""


def editable_grid_of(
    level: Level, character: Character, changes: Sequence[Change], job: Job
) -> EditableGrid:
    log = ReadLog(np.zeros(MAX_READS, READ), np.zeros(1, np.int64))
    world = world_of(level, character)
    zones = find_lift_zones(level, world.lifts.movers, world.body, job)
    world = world._replace(log=log, lifts=world.lifts._replace(motions=zones.motions))
    cells, flags = world.collision.cells, tile_flags(character, 0).tolist()
    stationary: dict[Cell, int] = {}
    for index, enemy in enumerate(level.enemies):
        (x, y), stays = enemy.at, enemy.bounds[2:] == (1, 1) and enemy.repeat != "restart"
        stays |= not enemy.speed and enemy.size == (1, 1) and enemy.cell_after(0) == enemy.at
        if stays and (enemy.spiky or not character.stomp):
            if not cells[0, y + TOP, x + SIDE] & HARMFUL:
                stationary[x, y] = index
            cells[:, y + TOP, x + SIDE] |= HARMFUL

    edits = np.zeros(len(changes), _EDIT)
    by_cell: dict[Cell, list[int]] = {}
    for index, ((x, y), tile, enemy_index) in enumerate(changes):
        if enemy_index < 0:
            edits[index] = y + TOP, x + SIDE, flags[ord(level.rows[y][x])] ^ flags[ord(tile)], False
        elif stationary.get((x, y)) == enemy_index:
            edits[index] = y + TOP, x + SIDE, HARMFUL, True
        else:
            continue
        by_cell.setdefault((x, y), []).append(index)
    most = max(map(len, by_cell.values()), default=0)
    options = np.full((*cells.shape[1:], most + 1), NO_CHANGE, np.int32)
    for (x, y), indexes in by_cell.items():
        options[y + TOP, x + SIDE, : len(indexes)] = sorted(
            indexes, key=lambda index: changes[index].removes_enemy
        )
    return EditableGrid(
        world, log, zones, options, edits, np.zeros((*cells.shape[1:], 2), np.bool_)
    )


@inlined
def toggle(grid: EditableGrid, keys: int, change: int) -> None:
    """Make a change, or undo it, for a character that holds these keys."""
    edit, collision = grid.edits[np.uint64(change)], grid.world.collision
    row, column = np.uint64(edit["row"]), np.uint64(edit["column"])
    collision.cells[np.uint64(keys & collision.keys), row, column] ^= edit["flags"]
    grid.changed[row, column, np.uint64(edit["of_enemy"])] ^= True
