"""Finds every state that a character may reach, and the distinct moves of each.

A state has one *row* of moves for when no lift is near. If lifts can change its moves, it has a
further row for each different set of moves that some arrangement of them gives.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.grouping import Ids
from solver_core.counting.lift_zones import NO_ZONE, LiftZones, zone_of
from solver_core.counting.lookalikes import Lookalikes, earlier_lookalike, lookalikes_of
from solver_core.counting.state_table import fill_table, slot_of
from solver_core.errors import TooLargeError
from solver_core.movement.harm import (
    HARMED,
    STOMPED,
    UNMET,
    may_meet_enemy,
    may_stomp,
    resolve_harm,
)
from solver_core.movement.lifts import could_be_seen, forget_looks, has_looked, select
from solver_core.movement.state import ENDINGS, State, unpack
from solver_core.movement.step import ACTIONS, DASH, DIRECTIONS, MAX_DEGREE, Move, can_use, step
from solver_core.movement.tracks import TrackTable, is_nearly_full, require_room
from solver_core.movement.world import World, place_at
from solver_core.runtime.compiled import inlined, kernel
from solver_core.runtime.job import Job

MAX_STATES = 4_000_000
MAX_CONTACTS = 2_000_000
MAX_CHOICES = 30_000_000

MOVE = np.dtype([("track", np.uint16), ("direction", np.int8), ("action", np.int8)])
"""A move's track, and the simplest input that makes it."""
CONTACT = np.dtype([(name, np.uint32) for name in ("move", "plain", "harmed", "stomped")])
"""A move that an enemy may meet, and where it leads in each case."""
SWITCH = np.dtype([(name, np.uint32) for name in ("node", "zone", "first_choice")])
"""A state whose moves depend on the lifts. It has a choice for each arrangement of its zone."""

Horizon = NDArray[np.int32]
"""By column: the last tick on which moves from there are of interest."""

_ROWS_PER_SLICE = 20_000
_EXPANDED, _STATES, _ROWS, _CONTACTS, _SWITCHES, _CHOICES = range(6)


class Exploration(NamedTuple):
    """States are numbered in the order found, and moves lead to those numbers."""

    states: NDArray[np.int64]
    earliest: NDArray[np.int32]
    first_row: Ids
    """By state, and one more."""
    first_move: Ids
    """By row, and one more."""
    targets: Ids
    moves: NDArray[np.void]
    contacts: NDArray[np.void]
    switches: NDArray[np.void]
    choices: Ids
    """The row that holds in an arrangement."""


class _Explorer(NamedTuple):
    found: Exploration
    table: Ids
    counts: NDArray[np.int64]
    seen: NDArray[np.int64]
    """The moves of the row being written, before harm."""
    lookalikes: Lookalikes


def explore(
    world: World, zones: LiftZones, starts: Sequence[int], horizon: Horizon, likely: int, job: Job
) -> Exploration:
    """Search breadth first from distinct packed states, which come first after the endings.

    A state gets no moves if no play reaches it before the horizon of its column. The arrays
    begin with room for `likely` states.
    """
    counts = np.array([ENDINGS, ENDINGS + len(starts), ENDINGS, 0, 0, 0])
    room = max(min(likely, MAX_STATES // 8), 256, 2 * len(starts))
    found = Exploration(
        states=_grown(np.array([*range(ENDINGS), *starts], np.int64), room),
        earliest=np.zeros(room, np.int32),
        first_row=_grown(np.arange(ENDINGS + 1, dtype=np.uint32), room),
        first_move=np.zeros(room, np.uint32),
        targets=np.empty(6 * room, np.uint32),
        moves=np.empty(6 * room, MOVE),
        contacts=np.empty(room, CONTACT),
        switches=np.empty(0, SWITCH),
        choices=np.empty(0, np.uint32),
    )
    world = world._replace(lifts=world.lifts._replace(motions=zones.motions))
    table, seen = np.zeros(0, np.uint32), np.empty(MAX_DEGREE, np.int64)
    most_rows, tracks = 1 + int(zones.zones["count"].max(initial=0)), world.tracks
    assert tracks is not None
    lookalikes = lookalikes_of(world)
    while counts[_EXPANDED] < counts[_STATES]:
        job.check()
        found = _with_room(found, counts, most_rows)
        if len(table) < 2 * len(found.states):
            table = fill_table(found.states, counts[_STATES], job)
        work = _Explorer(found, table, counts, seen, lookalikes)
        _expand(world, tracks, zones, work, most_rows, horizon)
        require_room(tracks)
        if (
            max(counts[_STATES], counts[_ROWS]) > MAX_STATES
            or counts[_CONTACTS] > MAX_CONTACTS
            or counts[_CHOICES] > MAX_CHOICES
        ):
            raise TooLargeError(
                "This character has more states here than fit in memory. Split the level, use "
                "fewer kinds of key or shorter routes, or give it fewer hearts or air jumps."
            )
    arrays: Sequence[Any] = found
    sizes = _sizes(found, counts)
    return Exploration(*(array[:size] for array, size in zip(arrays, sizes, strict=True)))


def _sizes(found: Exploration, counts: NDArray[np.int64]) -> tuple[int, ...]:
    """How much of each array is in use."""
    states, rows, contacts = counts[_STATES], counts[_ROWS], counts[_CONTACTS]
    moves, switches = int(found.first_move[rows]), counts[_SWITCHES]
    return states, states, states + 1, rows + 1, moves, moves, contacts, switches, counts[_CHOICES]


def _with_room(found: Exploration, counts: NDArray[np.int64], rows: int) -> Exploration:
    """Grow the arrays that are nearly full, or too full for a state with this many rows."""
    moves = MAX_DEGREE * rows
    most_added = 3 * moves, 3 * moves, 3 * moves, rows, moves, moves, moves, rows - 1, rows - 1
    old: Sequence[Any] = found
    arrays: list[Any] = [
        array if used + max(more, used // 4) <= len(array) else _grown(array, 2 * (used + more))
        for array, used, more in zip(old, _sizes(found, counts), most_added, strict=True)
    ]
    return Exploration(*arrays)


def _grown(array: NDArray[Any], size: int) -> NDArray[Any]:
    grown = np.empty(size, array.dtype)
    grown[: len(array)].view(np.uint8)[:] = array.view(np.uint8)  # Records copy slowly.
    return grown


@inlined
def _has_room(found: Exploration, counts: NDArray[np.int64], rows: int) -> bool:
    moves, states = MAX_DEGREE * rows, min(len(found.states), len(found.first_row) - 1)
    return bool(
        counts[_STATES] + 3 * moves <= states
        and counts[_ROWS] + rows < len(found.first_move)
        and found.first_move[counts[_ROWS]] + moves <= len(found.moves)
        and counts[_CONTACTS] + moves <= len(found.contacts)
        and counts[_SWITCHES] + rows - 1 <= len(found.switches)
        and counts[_CHOICES] + rows - 1 <= len(found.choices)
    )


@kernel
def _expand(
    world: World, tracks: TrackTable, zones: LiftZones, work: _Explorer, rows: int, horizon: Horizon
) -> None:
    """Add the rows of the next queued states, each of which may have up to `rows`."""
    found, counts, lifts, written = work.found, work.counts, world.lifts, 0
    while counts[_EXPANDED] < counts[_STATES] and written < _ROWS_PER_SLICE:
        if not _has_room(found, counts, rows):
            return
        number, first_row = counts[_EXPANDED], counts[_ROWS]
        state, tick = unpack(found.states[number]), found.earliest[number] + 1
        if tick <= horizon[state.x]:
            layer = state.keys & world.collision.keys
            model = earlier_lookalike(work.lookalikes, layer, state, number)
            if model != number:
                _copy_row(work, model, number, tick)
                written += 1
                continue
        select(lifts, 0, 0)
        forget_looks(lifts)
        zone, arrangement, count = NO_ZONE, -1, 0  # Arrangement -1 has no lifts.
        while arrangement < count:
            if is_nearly_full(tracks):
                return
            row, first, stop = first_row, 0, 0
            if arrangement >= 0:
                first = zones.first_motion[zones.zones[zone]["first"] + arrangement]
                stop = zones.first_motion[zones.zones[zone]["first"] + arrangement + 1]
            if arrangement < 0 or could_be_seen(lifts, first, stop):
                select(lifts, first, stop)
                row = _add_row(world, work, state, tick, first_row, tick <= horizon[state.x])
                written += 1
            if arrangement >= 0:
                found.choices[counts[_CHOICES] + arrangement] = row
            elif has_looked(lifts):
                zone = zone_of(zones, state.x, state.y)
                count = 0 if zone == NO_ZONE else zones.zones[zone]["count"]
            arrangement += 1
        if counts[_ROWS] > first_row + 1:
            switch = found.switches[counts[_SWITCHES]]
            switch["node"], switch["zone"], switch["first_choice"] = number, zone, counts[_CHOICES]
            counts[_SWITCHES] += 1
            counts[_CHOICES] += count
        found.first_row[number + 1] = counts[_ROWS]
        counts[_EXPANDED] += 1


@inlined
def _copy_row(work: _Explorer, model: int, number: int, tick: int) -> None:
    """Expand a state by giving it the moves of one that looks the same."""
    found, counts = work.found, work.counts
    row, shift = counts[_ROWS], found.states[number] - found.states[model]
    move, copied = np.uint64(found.first_move[row]), found.first_row[model]
    for old in range(np.uint64(found.first_move[copied]), np.uint64(found.first_move[copied + 1])):
        target = found.states[found.targets[old]]
        found.targets[move] = _number_of(work, target + shift * (target >= ENDINGS), tick)
        found.moves[move] = found.moves[old]
        move += np.uint64(1)
    found.first_move[row + 1] = move
    found.first_row[number + 1] = counts[_ROWS] = row + 1
    counts[_EXPANDED] += 1


@inlined
def _add_row(
    world: World, work: _Explorer, state: State, tick: int, first_row: int, in_time: bool
) -> int:
    """Returns the row with the state's moves: a new one, unless one from `first_row` has them."""
    found, counts = work.found, work.counts
    row, contacts = counts[_ROWS], counts[_CONTACTS]
    first, degree = int(found.first_move[row]), 0
    here = place_at(world, state.keys, state.x, state.y)
    for action in range(ACTIONS if in_time else 0):
        if not can_use(world, state, here.flags, action):
            continue
        for direction in DIRECTIONS:
            if action == DASH and direction == 0:
                continue
            move = step(world, state, direction, action)
            if _is_new(work.seen, degree, move.result << 16 | move.track):
                record = found.moves[np.uint64(first + degree)]
                record["track"], record["direction"] = move.track, direction
                record["action"] = action
                _add_targets(world, work, state, move, first + degree, tick)
                degree += 1
    found.first_move[row + 1] = first + degree
    for earlier in range(first_row, row):
        if _same_moves(found, earlier, row):
            counts[_CONTACTS] = contacts
            return earlier
    counts[_ROWS] += 1
    return int(row)


@inlined
def _add_targets(
    world: World, work: _Explorer, state: State, move: Move, index: int, tick: int
) -> None:
    """Record where the move with this index leads, however it meets the enemies."""
    body, found = world.body, work.found
    plain = _number_of(work, resolve_harm(body, state, move, UNMET), tick)
    found.targets[np.uint64(index)] = plain
    if may_meet_enemy(move):
        contact = found.contacts[work.counts[_CONTACTS]]
        work.counts[_CONTACTS] += 1
        stomped = resolve_harm(body, state, move, STOMPED if may_stomp(body, move) else UNMET)
        contact["move"], contact["plain"] = index, plain
        contact["harmed"] = _number_of(work, resolve_harm(body, state, move, HARMED), tick)
        contact["stomped"] = _number_of(work, stomped, tick)


@inlined
def _number_of(work: _Explorer, state: int, tick: int) -> Any:
    """The number of a state or ending. A state seen for the first time joins the queue."""
    if state < ENDINGS:
        return np.uint32(state)
    found, table = work.found, work.table
    slot = slot_of(found.states, table, state)
    if table[slot] == 0:
        number = table[slot] = np.uint64(work.counts[_STATES])
        found.states[number], found.earliest[number] = state, tick
        work.counts[_STATES] += 1
    return table[slot]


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


@inlined
def _same_moves(found: Exploration, one: int, other: int) -> bool:
    first, stop = np.int64(found.first_move[one]), np.int64(found.first_move[one + 1])
    shift = found.first_move[other] - first
    if found.first_move[other + 1] - stop != shift:
        return False
    for move in range(first, stop):
        a, b = found.moves[move], found.moves[move + shift]
        same_input = a["direction"] == b["direction"] and a["action"] == b["action"]
        same_target = found.targets[move] == found.targets[move + shift]
        if not (same_input and same_target and a["track"] == b["track"]):
            return False
    return True
