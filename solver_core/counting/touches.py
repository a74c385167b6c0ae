"""Which moves touch each cell that an enemy passes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.distances import NEVER
from solver_core.counting.grouping import Groups, Ids, group
from solver_core.counting.nodes import Nodes
from solver_core.errors import TooLargeError
from solver_core.model import Level
from solver_core.movement.body import Body
from solver_core.movement.collision import PATROLLED, SIDE, SKY, TOP, Flags
from solver_core.movement.state import unpack
from solver_core.movement.tracks import NO_TRACK, TrackTable, end_of, longest_track
from solver_core.movement.world import World
from solver_core.runtime.compiled import inlined, kernel, slices
from solver_core.runtime.job import Job

MAX_TOUCHES = 12_000_000


class _Listing(NamedTuple):
    cells: Ids
    entries: Ids
    nearest: NDArray[np.int32]
    """By column: the least `earliest` and the least `to_win` of the nodes that touch it."""


@inlined
def cell_number(width: int, x: int, y: int) -> int:
    return (y + SKY) * width + x


def find_touches(
    nodes: Nodes, tracks: TrackTable, world: World, level: Level, job: Job
) -> tuple[Groups, NDArray[np.int32]]:
    """A `MoveGraph`'s `touches` and `nearest_to_enemy`."""
    body, flags = world.body, world.collision.cells[0]
    most_each = longest_track(tracks) * body.width * body.height if len(nodes.contacts) else 1
    pairs, total, nearest = [], 0, np.full((level.width + 1, 2), NEVER, np.int32)
    for start, stop in slices(len(nodes.contacts), job, cost=20 * most_each):
        cells, entries = np.empty((2, (stop - start) * most_each), np.uint32)
        out = _Listing(cells, entries, nearest)
        count = _list_touches(nodes, tracks, flags, body, start, stop, out)
        pairs.append((cells[:count].copy(), entries[:count].copy()))
        if (total := total + count) > MAX_TOUCHES:
            raise TooLargeError(
                "Enemies cross more of this character's moves than fit in memory. Split the "
                "level, or use fewer enemies or shorter routes."
            )
    boxes = (enemy.bounds for enemy in level.enemies)
    edges = [edge for x, _, width, _ in boxes for edge in (x, min(x + width, level.width))]
    by_enemy = np.minimum.reduceat(nearest, np.array(edges, np.intp))[::2].copy()
    return group(pairs, cell_number(level.width, 0, level.height), job), by_enemy


@kernel
def _list_touches(
    nodes: Nodes, tracks: TrackTable, flags: Flags, body: Body, start: int, stop: int, out: _Listing
) -> int:
    """List the patrolled cells that a range of contacts touch. Returns how many there are."""
    width, count = flags.shape[1] - 2 * SIDE, 0
    for contact in range(start, stop):
        move = nodes.contacts[contact]["move"]
        node, track = nodes.sources[move], int(nodes.moves[move]["track"])
        state = unpack(nodes.states[node])
        while track != NO_TRACK:
            across, down, falling, track = end_of(tracks, track)
            left, feet = state.x + across, state.y + down
            for y in range(max(feet - body.height + 1, -SKY), feet + 1):
                for x in range(left, left + body.width):
                    if flags[y + TOP, x + SIDE] & PATROLLED:
                        out.cells[count] = cell_number(width, x, y)
                        out.entries[count] = 2 * contact + falling
                        out.nearest[x, 0] = min(out.nearest[x, 0], nodes.earliest[node])
                        out.nearest[x, 1] = min(out.nearest[x, 1], nodes.to_win[node])
                        count += 1
    return count
