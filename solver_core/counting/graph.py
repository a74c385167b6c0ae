"""The move graph of one character on one level, as flat arrays.

The graph does not depend on the tick. A `Timeline` redirects the few moves that do: those that an
enemy meets, and those to a state that has several nodes because lifts change its moves. So the
graph holds every state that *some* timing of the movers could lead to, and its distances are
lower bounds.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.distances import NEVER, distances_from
from solver_core.counting.explore import MOVE, Exploration, explore
from solver_core.counting.grouping import Groups, Ids, group
from solver_core.counting.lift_zones import find_lift_zones
from solver_core.counting.switches import Switches, index_switches
from solver_core.errors import TooLargeError
from solver_core.model import Character, Level, Tile
from solver_core.movement.body import Body
from solver_core.movement.collision import PATROLLED, SIDE, SKY, TOP, Flags, precomputed
from solver_core.movement.legs import WHOLE_LEVEL, Leg
from solver_core.movement.movers import Movers, movers_of
from solver_core.movement.state import ENDINGS, WIN, unpack
from solver_core.movement.step import MAX_DEGREE, first_state
from solver_core.movement.tracks import (
    FEW_TRACKS,
    MANY_TRACKS,
    NO_TRACK,
    TrackTable,
    end_of,
    ends_of,
    longest_track,
    new_track_table,
)
from solver_core.movement.world import World, world_of
from solver_core.runtime.compiled import inlined, kernel, slices
from solver_core.runtime.job import Job

MAX_TOUCHES = 12_000_000
_ONE = np.uint64(1)


class MoveGraph(NamedTuple):
    """Nodes 0 to 3 are the endings of `movement.state`; the rest are states.

    Nodes are sorted by degree (their number of moves) and then by `earliest`. A sweep thus runs
    over stretches of one degree, in loops of fixed length, and can skip both ends of each.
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
    switches: Switches
    has_lifts: bool

    @property
    def depends_on_tick(self) -> bool:
        return bool(len(self.contacts) or len(self.switches.records))

    @property
    def is_cut_off(self) -> bool:
        """Whether some states were given no moves, as they lie beyond a horizon."""
        return bool(self.first_of_degree[1] > ENDINGS)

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

    def move_ends(self) -> tuple[NDArray[np.int16], ...]:
        """By move: the column and the row in which its track ends."""
        before, (across, down) = unpack(self.states), ends_of(self.tracks, self.moves["track"])
        x, y = (line.astype(np.int16)[self.sources] for line in (before.x, before.y))
        return x + across, y + down


@inlined
def cell_number(width: int, x: int, y: int) -> int:
    return (y + SKY) * width + x


def build_graph(
    level: Level,
    character: Character,
    job: Job,
    also_from: Sequence[int] = (),
    *,
    leg: Leg = WHOLE_LEVEL,
    horizon: int = NEVER,
) -> MoveGraph | None:
    """The graph of the plays from the character's start, and from any further packed states.

    It is right for budgets up to `horizon`. Returns None if there is no start or the body does
    not fit there. Raises `TooLargeError`.
    """
    varied = level.lifts or level.portals or any(Tile.SLOPE in row for row in level.rows)
    tracks = new_track_table(MANY_TRACKS if varied else FEW_TRACKS)
    world, cell = world_of(level, character, tracks, leg), leg.start(level, character.id)
    start = None if cell is None else first_state(world, *cell, leg.keys)
    if start is None:
        return None
    world = world._replace(collision=precomputed(world.collision, world.body))
    zones = find_lift_zones(level, world.lifts.movers, world.body, job)
    found = explore(world, zones, list(dict.fromkeys((start, *also_from))), horizon, job)
    nodes, node_of_row, first_of_degree = _sorted_by_degree(found, job)
    found.switches["node"] = node_of_row[found.first_row[found.switches["node"]]]
    choices, count = node_of_row[found.choices], len(nodes.states)
    switches = index_switches(
        zones, found.switches, choices, nodes.targets, nodes.contacts, count, job
    )
    to_win = _ticks_to_win(nodes, bool(len(choices)), job)
    nearest_win = to_win.copy()
    for first, last in pairwise(first_of_degree.tolist()):
        if first < last:
            np.minimum.accumulate(to_win[first:last], out=nearest_win[first:last])
    return MoveGraph(
        start=switches.node_on(int(node_of_row[ENDINGS]), 1),
        width=level.width,
        height=level.height,
        body=world.body,
        to_win=to_win,
        nearest_win=nearest_win,
        first_of_degree=first_of_degree,
        tracks=tracks,
        touches=_touches(nodes, tracks, world, level, job),
        enemies=movers_of(level.enemies),
        switches=switches,
        has_lifts=bool(level.lifts),
        **nodes._asdict(),
    )


class _Nodes(NamedTuple):
    """The arrays of a `MoveGraph` that come straight from the exploration."""

    states: NDArray[np.int64]
    main_node: Ids
    earliest: NDArray[np.int32]
    first_move: Ids
    sources: Ids
    targets: Ids
    moves: NDArray[np.void]
    contacts: NDArray[np.void]


def _sorted_by_degree(found: Exploration, job: Job) -> tuple[_Nodes, Ids, NDArray[np.int64]]:
    """Make a node of each row. Also returns the node of each row, and `first_of_degree`."""
    degrees = np.diff(found.first_move).astype(np.uint8)
    order = np.argsort(degrees, kind="stable")
    job.check()
    degrees = degrees[order]
    node_of_row = np.empty(len(order), np.uint32)
    node_of_row[order] = np.arange(len(order), dtype=np.uint32)
    one_row_each = len(order) == len(found.states)
    node_of_state = node_of_row if one_row_each else node_of_row.take(found.first_row[:-1])
    job.check()
    nodes = _Nodes(
        states=np.empty(len(order), np.int64),
        main_node=np.empty(len(order), np.uint32),
        earliest=np.empty(len(order), np.int32),
        first_move=np.zeros_like(found.first_move),
        sources=np.empty_like(found.targets),
        targets=np.empty_like(found.targets),
        moves=np.empty(len(found.moves), MOVE),
        contacts=np.empty_like(found.contacts),
    )
    np.cumsum(degrees, dtype=np.uint32, out=nodes.first_move[1:])
    contact = 0
    for start, stop in slices(len(found.states), job, cost=60):
        contact = _renumber(found, node_of_row, node_of_state, nodes, start, stop, contact)
    return nodes, node_of_row, np.searchsorted(degrees, np.arange(MAX_DEGREE + 2, dtype=np.uint8))


@kernel
def _renumber(
    old: Exploration,
    node_of_row: Ids,
    node_of: Ids,
    new: _Nodes,
    start: int,
    stop: int,
    contact: int,
) -> int:
    """Copy the rows of a range of states, with their contacts. Returns the next contact."""
    for state in range(np.uint64(start), np.uint64(stop)):
        for row in range(np.uint64(old.first_row[state]), np.uint64(old.first_row[state + _ONE])):
            node = node_of_row[row]
            new.states[node], new.earliest[node] = old.states[state], old.earliest[state]
            new.main_node[node] = node_of[state]
            first, last = old.first_move[row], old.first_move[row + _ONE]
            shift = np.int64(new.first_move[node]) - np.int64(first)
            for old_move in range(first, last):
                move = np.uint64(old_move + shift)
                new.sources[move], new.targets[move] = node, node_of[old.targets[old_move]]
                new.moves[move] = old.moves[old_move]
            while contact < len(old.contacts) and old.contacts[contact]["move"] < last:
                before, after = old.contacts[contact], new.contacts[contact]
                after["move"] = before["move"] + shift
                after["plain"] = node_of[before["plain"]]
                after["harmed"] = node_of[before["harmed"]]
                after["stomped"] = node_of[before["stomped"]]
                contact += 1
    return contact


def _ticks_to_win(nodes: _Nodes, merge: bool, job: Job) -> NDArray[np.int32]:
    """With `merge`, the nodes of one state count as one."""
    sources = nodes.main_node.take(nodes.sources) if merge else nodes.sources
    # Harm opens no way that its absence would not, but a stomp may.
    stomps = nodes.contacts[nodes.contacts["stomped"] != nodes.contacts["plain"]]
    edges = [(nodes.targets, sources), (stomps["stomped"].copy(), sources[stomps["move"]])]
    to_win = distances_from(WIN, group(edges, len(nodes.states), job), job)
    return to_win.take(nodes.main_node) if merge else to_win


def _touches(nodes: _Nodes, tracks: TrackTable, world: World, level: Level, job: Job) -> Groups:
    body, flags = world.body, world.collision.cells[0]
    most_each = longest_track(tracks) * body.width * body.height if len(nodes.contacts) else 1
    pairs, total = [], 0
    for start, stop in slices(len(nodes.contacts), job, cost=20 * most_each):
        cells, entries = np.empty((2, (stop - start) * most_each), np.uint32)
        count = _list_touches(nodes, tracks, flags, body, start, stop, cells, entries)
        pairs.append((cells[:count].copy(), entries[:count].copy()))
        if (total := total + count) > MAX_TOUCHES:
            raise TooLargeError(
                "Enemies cross more of this character's moves than fit in memory. Split the "
                "level, or use fewer enemies or shorter routes."
            )
    return group(pairs, cell_number(level.width, 0, level.height), job)


@kernel
def _list_touches(
    graph: _Nodes,
    tracks: TrackTable,
    flags: Flags,
    body: Body,
    start: int,
    stop: int,
    cells: Ids,
    entries: Ids,
) -> int:
    """List the patrolled cells that a range of contacts touch. Returns how many there are."""
    width = flags.shape[1] - 2 * SIDE
    count = 0
    for contact in range(start, stop):
        move = graph.contacts[contact]["move"]
        state, track = unpack(graph.states[graph.sources[move]]), int(graph.moves[move]["track"])
        while track != NO_TRACK:
            across, down, falling, track = end_of(tracks, track)
            left, feet = state.x + across, state.y + down
            for y in range(max(feet - body.height + 1, -SKY), feet + 1):
                for x in range(left, left + body.width):
                    if flags[y + TOP, x + SIDE] & PATROLLED:
                        cells[count] = cell_number(width, x, y)
                        entries[count] = 2 * contact + falling
                        count += 1
    return count
