"""The move graph of one character on one level, as flat arrays.

The graph does not depend on the tick. A `Timeline` redirects the few moves that do: those that an
enemy meets, and those to a state that has several nodes because lifts change its moves. So the
graph holds every state that *some* timing of the movers could lead to, and its distances are
lower bounds.
"""

import threading
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from solver_core.counting.distances import NEVER
from solver_core.counting.explore import Horizon, explore
from solver_core.counting.grouping import Groups, Ids
from solver_core.counting.lift_zones import NO_LIFTS, LiftZones, find_lift_zones
from solver_core.counting.nodes import sorted_by_degree, ticks_to_win
from solver_core.counting.switches import Switches, index_switches
from solver_core.counting.touches import find_touches
from solver_core.model import Character, Level, Tile
from solver_core.model.character import states_per_cell
from solver_core.movement.body import Body, body_of
from solver_core.movement.collision import precomputed
from solver_core.movement.legs import WHOLE_LEVEL, Leg
from solver_core.movement.movers import Movers, movers_of
from solver_core.movement.state import ENDINGS, unpack
from solver_core.movement.step import first_state
from solver_core.movement.tracks import (
    FEW_TRACKS,
    MANY_TRACKS,
    TrackTable,
    ends_of,
    new_track_table,
)
from solver_core.movement.world import world_of
from solver_core.runtime.job import Job

_UNPACKED_AT_ONCE = 1 << 15


class MoveGraph(NamedTuple):
    """Nodes 0 to 3 are the endings of `movement.state`; the rest are states.

    Nodes are sorted by degree (their number of moves) and then by `earliest`. A sweep thus runs
    over stretches of one degree, in loops of fixed length, and can skip both ends of each. The
    states that have several nodes come after all these.
    """

    start: int
    """The node at which plays begin."""
    width: int
    height: int
    body: Body
    states: NDArray[np.int64]
    """By node: the packed state."""
    main_node: Ids
    """By node: the node of the same state with no lift near. Moves lead to main nodes."""
    earliest: NDArray[np.int32]
    """By node: no play is there after fewer ticks."""
    to_win: NDArray[np.int32]
    """By node: no play wins from there in fewer ticks. `NEVER` if none can."""
    nearest_win: NDArray[np.int32]
    """By node: the least `to_win` of it and the nodes of its degree before it."""
    first_of_degree: NDArray[np.int64]
    """By degree, and one more: the first node with that many moves."""
    first_move: Ids
    """By node, and one more: its moves are `first_move[node]` up to `first_move[node + 1]`."""
    sources: Ids
    """By move: the node that it leaves."""
    targets: Ids
    """By move: the node that it leads to when it meets no enemy. Spikes have done their harm."""
    moves: NDArray[np.void]
    """By move: its `MOVE` record."""
    tracks: TrackTable
    contacts: NDArray[np.void]
    """A `CONTACT` record for each move that an enemy may meet."""
    touches: Groups
    """By cell number: 2 · contact, + 1 if the contact falls into the cell."""
    enemies: Movers
    nearest_to_enemy: NDArray[np.int32]
    """By enemy: bounds on `earliest` and `to_win` of the nodes whose moves it may meet."""
    switches: Switches
    has_lifts: bool
    is_cut_off: bool
    """Some states were not explored, as they lie past the horizon."""

    @property
    def depends_on_tick(self) -> bool:
        return bool(len(self.contacts) or len(self.switches.records))

    @property
    def main_start(self) -> int:
        """The main node of `start`, which is where a sweep leaves its result."""
        return int(self.main_node[self.start])

    @property
    def top_degree(self) -> int:
        return int(np.diff(self.first_move).max())

    @property
    def tick_cost(self) -> int:
        """About the work of sweeping one tick, in moves."""
        plain = int(self.first_move[self.first_of_degree[-1]])
        return plain + 20 * (len(self.switches.records) + len(self.enemies.records))

    @property
    def nbytes(self) -> int:
        return sum(
            getattr(part, "nbytes", 0)
            for part in (
                *self,
                *self.touches,
                *self.switches,
                *self.switches.arrivals,
                *self.switches.zones,
            )
        )

    def field(self, name: str) -> NDArray[np.int16]:
        """By node: one field of its `State`. Unpacking all states at once takes 64 bytes a node."""
        starts = range(0, len(self.states), _UNPACKED_AT_ONCE)
        parts = (unpack(self.states[start : start + _UNPACKED_AT_ONCE]) for start in starts)
        return np.concatenate([getattr(part, name).astype(np.int16) for part in parts])

    def move_ends(self) -> tuple[NDArray[np.int16], ...]:
        """By move: the column and the row in which its track ends."""
        across, down = ends_of(self.tracks, self.moves["track"])
        x, y = (self.field(name)[self.sources] for name in "xy")
        return x + across, y + down


def build_graph(
    level: Level,
    character: Character,
    job: Job,
    also_from: Sequence[int] = (),
    *,
    leg: Leg = WHOLE_LEVEL,
    horizon: Horizon | None = None,
    win_within: int = NEVER,
) -> MoveGraph | None:
    """The graph of the plays from the character's start, and from any further packed states.

    States get no moves if they lie past the `horizon`, or on no path of `win_within` ticks.
    Returns None if there is no start or the body does not fit there. Raises `TooLargeError`.
    """
    varied = level.lifts or level.portals or any(Tile.SLOPE in row for row in level.rows)
    tracks = new_track_table(MANY_TRACKS if varied else FEW_TRACKS)
    world, cell = world_of(level, character, tracks, leg), leg.start(level, character.id)
    start = None if cell is None else first_state(world, *cell, leg.keys)
    if start is None:
        return None
    world = world._replace(collision=precomputed(world.collision, world.body))
    zones = lift_zones_of(level, character, job) if level.lifts else NO_LIFTS
    horizon = np.full(level.width, NEVER, np.int32) if horizon is None else horizon
    likely = (
        2 * states_per_cell(character) * (level.height + 2) * int(np.count_nonzero(horizon > 0))
    )
    found = explore(world, zones, list(dict.fromkeys((start, *also_from))), horizon, likely, job)
    degrees, to_win = np.diff(found.first_move).astype(np.uint8), ticks_to_win(found, job)
    is_cut_off = not degrees[ENDINGS:].all()
    if win_within != NEVER:
        degrees *= np.repeat(found.earliest + to_win <= win_within, np.diff(found.first_row))
    nodes, node_of_row, first_of_degree = sorted_by_degree(found, degrees, to_win, job)
    switches = index_switches(zones, found, nodes, node_of_row, job)
    nearest_win = nodes.to_win.copy()
    for first, last in pairwise(first_of_degree.tolist()):
        if first < last:
            np.minimum.accumulate(nodes.to_win[first:last], out=nearest_win[first:last])
    touches, nearest_to_enemy = find_touches(nodes, tracks, world, level, job)
    return MoveGraph(
        start=switches.node_on(int(node_of_row[ENDINGS]), 1),
        width=level.width,
        height=level.height,
        body=world.body,
        is_cut_off=is_cut_off,
        nearest_win=nearest_win,
        first_of_degree=first_of_degree,
        tracks=tracks,
        touches=touches,
        nearest_to_enemy=nearest_to_enemy,
        enemies=movers_of(level.enemies),
        switches=switches,
        has_lifts=bool(level.lifts),
        **nodes._asdict(),
    )


def _zones_key(level: Level, character: Character, _: Job) -> Hashable:
    return level.lifts, level.portals, level.width, level.height, character.traits


def _zones_bytes(zones: LiftZones) -> int:
    return sum(array.nbytes for array in zones)


@cached(LRUCache(16 << 20, _zones_bytes), _zones_key, threading.Lock())
def lift_zones_of(level: Level, character: Character, job: Job) -> LiftZones:
    """They do not depend on the tiles, so most edits and every leg find them here."""
    return find_lift_zones(level, movers_of(level.lifts), body_of(character), job)
