"""The move graph of one character on one level, as flat arrays.

Enemies leave the graph alone: a `Timeline` redirects the few moves that they meet on each tick.
So the graph holds every state that *some* timing of the enemies could lead to, and its distances
are lower bounds.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.distances import distances_from
from solver_core.counting.explore import MOVE, Exploration, explore
from solver_core.counting.grouping import Groups, Ids, group
from solver_core.errors import TooLargeError
from solver_core.model import Character, Level
from solver_core.movement.body import Body
from solver_core.movement.collision import PATROLLED, SIDE, SKY, TOP, Flags, precomputed
from solver_core.movement.movers import Movers, movers_of
from solver_core.movement.state import ENDINGS, WIN, unpack
from solver_core.movement.step import MAX_DEGREE, first_state
from solver_core.movement.tracks import (
    FEW_TRACKS,
    NO_TRACK,
    TrackTable,
    end_of,
    ends_of,
    new_track_table,
)
from solver_core.movement.world import World, world_of
from solver_core.runtime.compiled import inlined, kernel, slices
from solver_core.runtime.job import Job

MAX_TOUCHES = 12_000_000


class MoveGraph(NamedTuple):
    """Nodes 0 to 3 are the endings of `movement.state`; the rest are states.

    Nodes are sorted by degree (their number of moves) and then by `earliest`. A sweep thus runs
    over stretches of one degree, in loops of fixed length, and can skip both ends of each.
    """

    start: int
    width: int
    height: int
    body: Body
    states: NDArray[np.int64]
    """By node: the packed state."""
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

    @property
    def nbytes(self) -> int:
        return sum(getattr(part, "nbytes", 0) for part in (*self, *self.touches))

    def move_ends(self) -> tuple[NDArray[np.int16], ...]:
        """By move: the column and the row in which its track ends."""
        before, (across, down) = unpack(self.states), ends_of(self.tracks, self.moves["track"])
        x, y = (line.astype(np.int16)[self.sources] for line in (before.x, before.y))
        return x + across, y + down


@inlined
def cell_number(width: int, x: int, y: int) -> int:
    return (y + SKY) * width + x


def build_graph(
    level: Level, character: Character, job: Job, also_from: Sequence[int] = ()
) -> MoveGraph | None:
    """The graph of the plays from the character's start, and from any further packed states.

    Returns None if there is no start or the body does not fit there. Raises `TooLargeError`.
    """
    tracks, cell = new_track_table(FEW_TRACKS), level.start_of(character.id)
    world = world_of(level, character, tracks)
    start = None if cell is None else first_state(world, *cell)
    if start is None:
        return None
    world = world._replace(collision=precomputed(world.collision, world.body))
    found = explore(world, list(dict.fromkeys((start, *also_from))), job)
    start_node, first_of_degree, sources, found = _sorted_by_degree(found, job)
    to_win = _ticks_to_win(found, sources, job)
    nearest_win = to_win.copy()
    for first, last in pairwise(first_of_degree.tolist()):
        if first < last:
            np.minimum.accumulate(to_win[first:last], out=nearest_win[first:last])
    return MoveGraph(
        start=start_node,
        width=level.width,
        height=level.height,
        body=world.body,
        to_win=to_win,
        nearest_win=nearest_win,
        first_of_degree=first_of_degree,
        sources=sources,
        tracks=tracks,
        touches=_touches(found, sources, tracks, world, level, job),
        enemies=movers_of(level.enemies),
        **found._asdict(),
    )


def _sorted_by_degree(
    found: Exploration, job: Job
) -> tuple[int, NDArray[np.int64], Ids, Exploration]:
    """Returns the start's new node, `first_of_degree`, `sources` and the renumbered graph."""
    degrees = np.diff(found.first_move).astype(np.uint8)
    order = np.argsort(degrees, kind="stable")
    job.check()
    degrees = degrees[order]
    node_of = np.empty(len(order), np.uint32)
    node_of[order] = np.arange(len(order), dtype=np.uint32)
    job.check()
    ordered = Exploration(
        states=np.empty_like(found.states),
        earliest=np.empty_like(found.earliest),
        first_move=np.zeros_like(found.first_move),
        targets=np.empty_like(found.targets),
        moves=np.empty(len(found.moves), MOVE),
        contacts=np.empty_like(found.contacts),
    )
    np.cumsum(degrees, dtype=np.uint32, out=ordered.first_move[1:])
    sources = np.empty_like(found.targets)
    contact = 0
    for start, stop in slices(len(order), job, cost=60):
        contact = _renumber(found, node_of, ordered, sources, start, stop, contact)
    first_of_degree = np.searchsorted(degrees, np.arange(MAX_DEGREE + 2, dtype=np.uint8))
    return int(node_of[ENDINGS]), first_of_degree, sources, ordered


@kernel
def _renumber(
    old: Exploration,
    node_of: Ids,
    new: Exploration,
    sources: Ids,
    start: int,
    stop: int,
    contact: int,
) -> int:
    """Copy a range of old nodes with their moves and contacts. Returns the next contact."""
    for old_node in range(start, stop):
        node = node_of[old_node]
        new.states[node], new.earliest[node] = old.states[old_node], old.earliest[old_node]
        first, last = old.first_move[old_node], old.first_move[old_node + 1]
        shift = np.int64(new.first_move[node]) - np.int64(first)
        for old_move in range(first, last):
            move = np.uint64(old_move + shift)
            sources[move], new.targets[move] = node, node_of[old.targets[old_move]]
            new.moves[move] = old.moves[old_move]
        while contact < len(old.contacts) and old.contacts[contact]["move"] < last:
            before, after = old.contacts[contact], new.contacts[contact]
            after["move"] = before["move"] + shift
            after["plain"] = node_of[before["plain"]]
            after["harmed"] = node_of[before["harmed"]]
            after["stomped"] = node_of[before["stomped"]]
            contact += 1
    return contact


def _ticks_to_win(graph: Exploration, sources: Ids, job: Job) -> NDArray[np.int32]:
    # Harm opens no way that its absence would not, but a stomp may.
    stomps = graph.contacts[graph.contacts["stomped"] != graph.contacts["plain"]]
    edges = [(graph.targets, sources), (stomps["stomped"].copy(), sources[stomps["move"]])]
    return distances_from(WIN, group(edges, len(graph.states), job), job)


def _touches(
    graph: Exploration, sources: Ids, tracks: TrackTable, world: World, level: Level, job: Job
) -> Groups:
    body, flags = world.body, world.collision.cells[0]
    longest_track = max(body.dash, 1 + int(np.abs(body.rows).max()))
    most_each = longest_track * body.width * body.height
    pairs, total = [], 0
    for start, stop in slices(len(graph.contacts), job, cost=20 * most_each):
        cells, entries = np.empty((2, (stop - start) * most_each), np.uint32)
        count = _list_touches(graph, sources, tracks, flags, body, start, stop, cells, entries)
        pairs.append((cells[:count].copy(), entries[:count].copy()))
        if (total := total + count) > MAX_TOUCHES:
            raise TooLargeError(
                "Enemies cross more of this character's moves than fit in memory. Split the "
                "level, or use fewer enemies or shorter routes."
            )
    return group(pairs, cell_number(level.width, 0, level.height), job)


@kernel
def _list_touches(
    graph: Exploration,
    sources: Ids,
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
        state, track = unpack(graph.states[sources[move]]), int(graph.moves[move]["track"])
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
