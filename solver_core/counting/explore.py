"""Finds every state that a character may reach, and the distinct moves of each."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.errors import TooLargeError
from solver_core.movement.collision import TOP
from solver_core.movement.harm import (
    HARMED,
    STOMPED,
    UNMET,
    may_meet_enemy,
    may_stomp,
    resolve_harm,
)
from solver_core.movement.state import ENDINGS, State, unpack
from solver_core.movement.step import ACTIONS, DIRECTIONS, MAX_DEGREE, Move, can_use, step
from solver_core.movement.world import World, place_at
from solver_core.runtime.compiled import inlined, kernel
from solver_core.runtime.job import Job

MAX_STATES = 2_000_000
MAX_CONTACTS = 2_000_000

MOVE = np.dtype([("track", np.uint16), ("direction", np.int8), ("action", np.int8)])
"""A move's track, and the simplest input that makes it."""
CONTACT = np.dtype([(name, np.uint32) for name in ("move", "plain", "harmed", "stomped")])
"""A move that an enemy may meet, and the node that it leads to in each case."""

_STATES_PER_SLICE = 20_000
_MAX_NEW_STATES = 3 * MAX_DEGREE
_EXPANDED, _FOUND, _CONTACTS = range(3)


class Exploration(NamedTuple):
    """A move graph with its nodes in the order found. The arrays mean what `MoveGraph`'s do."""

    states: NDArray[np.int64]
    earliest: NDArray[np.int32]
    first_move: NDArray[np.uint32]
    targets: NDArray[np.uint32]
    moves: NDArray[np.void]
    contacts: NDArray[np.void]


def explore(world: World, starts: Sequence[int], job: Job) -> Exploration:
    """Search breadth first from distinct packed states, which become the first nodes."""
    counts = np.array([ENDINGS, ENDINGS + len(starts), 0])
    room = max(_likely_states(world), 2 * len(starts))
    found = Exploration(
        states=_grown(np.array([*range(ENDINGS), *starts], np.int64), room),
        earliest=np.zeros(room, np.int32),
        first_move=np.zeros(room + 1, np.uint32),
        targets=np.empty(6 * room, np.uint32),
        moves=np.empty(6 * room, MOVE),
        contacts=np.empty(room, CONTACT),
    )
    table = _table_for(found, counts[_FOUND], job)
    seen = np.empty(MAX_DEGREE, np.int64)
    while counts[_EXPANDED] < counts[_FOUND]:
        job.check()
        if not _expand(world, found, table, counts, seen):
            found = _with_more_room(found, counts)
            if len(table) < 2 * len(found.states):
                table = _table_for(found, counts[_FOUND], job)
        if counts[_FOUND] > MAX_STATES or counts[_CONTACTS] > MAX_CONTACTS:
            raise TooLargeError(
                "This character has more states here than fit in memory. Split the level, use "
                "fewer kinds of key or shorter enemy routes, or give it fewer hearts or air jumps."
            )
    nodes, moves = counts[_FOUND], found.first_move[counts[_FOUND]]
    return Exploration(
        found.states[:nodes],
        found.earliest[:nodes],
        found.first_move[: nodes + 1],
        found.targets[:moves],
        found.moves[:moves],
        found.contacts[: counts[_CONTACTS]],
    )


def _likely_states(world: World) -> int:
    body, (_, rows, columns) = world.body, world.collision.cells.shape
    flights = (body.air_jumps + 1) * (2 if body.dash else 1)
    likely = 4 * (rows - TOP) * columns * flights * body.hearts
    return int(max(min(likely, MAX_STATES // 4), 256))


def _grown(array: NDArray[Any], size: int) -> NDArray[Any]:
    grown = np.empty(size, array.dtype)
    grown[: len(array)].view(np.uint8)[:] = array.view(np.uint8)  # Records copy slowly.
    return grown


def _with_more_room(found: Exploration, counts: NDArray[np.int64]) -> Exploration:
    """Double the arrays that are more than three quarters full."""
    nodes, moves = counts[_FOUND], found.first_move[counts[_EXPANDED]]
    if 4 * nodes > 3 * len(found.states):
        room = 2 * len(found.states)
        found = found._replace(
            states=_grown(found.states, room),
            earliest=_grown(found.earliest, room),
            first_move=_grown(found.first_move, room + 1),
        )
    if 4 * moves > 3 * len(found.moves):
        room = 2 * len(found.moves)
        found = found._replace(targets=_grown(found.targets, room), moves=_grown(found.moves, room))
    if 4 * counts[_CONTACTS] > 3 * len(found.contacts):
        found = found._replace(contacts=_grown(found.contacts, 2 * len(found.contacts)))
    return found


def _table_for(found: Exploration, nodes: int, job: Job) -> NDArray[np.uint32]:
    """A hash table from state to node, at most half full when `found.states` is."""
    table = np.zeros(1 << (2 * len(found.states) - 1).bit_length(), np.uint32)
    for start in range(ENDINGS, nodes, 8 * _STATES_PER_SLICE):
        job.check()
        _enter(found.states, table, start, min(start + 8 * _STATES_PER_SLICE, nodes))
    return table


@inlined
def _slot(states: NDArray[np.int64], table: NDArray[np.uint32], state: int) -> Any:
    """Where the table holds this state's node, or the empty slot where it would."""
    mask = np.uint64(len(table) - 1)
    slot = (np.uint64(state) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(38)) & mask
    while table[slot] != 0 and states[table[slot]] != state:
        slot = (slot + np.uint64(1)) & mask
    return slot


@kernel
def _enter(states: NDArray[np.int64], table: NDArray[np.uint32], start: int, stop: int) -> None:
    for node in range(start, stop):
        table[_slot(states, table, states[node])] = node


@inlined
def _node(
    found: Exploration, table: NDArray[np.uint32], counts: NDArray[np.int64], state: int, tick: int
) -> Any:
    """The node of a state or ending. A state seen for the first time joins the queue."""
    if state < ENDINGS:
        return np.uint32(state)
    slot = _slot(found.states, table, state)
    if table[slot] == 0:
        node = table[slot] = np.uint64(counts[_FOUND])
        found.states[node] = state
        found.earliest[node] = tick
        counts[_FOUND] += 1
    return table[slot]


@kernel
def _expand(
    world: World,
    found: Exploration,
    table: NDArray[np.uint32],
    counts: NDArray[np.int64],
    seen: NDArray[np.int64],
) -> bool:
    """Add the moves of the next queued states. Returns False when an array needs more room."""
    for _ in range(_STATES_PER_SLICE):
        node = counts[_EXPANDED]
        if node == counts[_FOUND]:
            break
        first = int(found.first_move[node])
        if (
            counts[_FOUND] + _MAX_NEW_STATES > len(found.states)
            or first + MAX_DEGREE > len(found.moves)
            or counts[_CONTACTS] + MAX_DEGREE > len(found.contacts)
        ):
            return False
        state, tick = unpack(found.states[node]), found.earliest[node] + 1
        here = place_at(world, state.keys, state.x, state.y)
        degree = 0
        for action in range(ACTIONS):
            if not can_use(world.body, state, here.flags, action):
                continue
            for direction in DIRECTIONS:
                move = step(world, state, direction, action)
                if _is_new(seen, degree, move.result << 16 | move.track):
                    record = found.moves[np.uint64(first + degree)]
                    record["track"], record["direction"] = move.track, direction
                    record["action"] = action
                    _add_targets(world, found, table, counts, state, move, first + degree, tick)
                    degree += 1
        found.first_move[node + 1] = first + degree
        counts[_EXPANDED] += 1
    return True


@inlined
def _add_targets(
    world: World,
    found: Exploration,
    table: NDArray[np.uint32],
    counts: NDArray[np.int64],
    state: State,
    move: Move,
    index: int,
    tick: int,
) -> None:
    """Record where the move with this index leads, however it meets the enemies."""
    body = world.body
    plain = _node(found, table, counts, resolve_harm(body, state, move, UNMET), tick)
    found.targets[np.uint64(index)] = plain
    if may_meet_enemy(move):
        contact = found.contacts[counts[_CONTACTS]]
        counts[_CONTACTS] += 1
        harmed = resolve_harm(body, state, move, HARMED)
        stomped = resolve_harm(body, state, move, STOMPED if may_stomp(body, move) else UNMET)
        contact["move"], contact["plain"] = index, plain
        contact["harmed"] = _node(found, table, counts, harmed, tick)
        contact["stomped"] = _node(found, table, counts, stomped, tick)


@inlined
def _is_new(seen: NDArray[np.int64], count: int, move: int) -> bool:
    """Inputs that give the same move count once. A new move is added to `seen`."""
    index = 0
    while index < count:
        if seen[np.uint64(index)] == move:
            return False
        index += 1
    seen[np.uint64(count)] = move
    return True
