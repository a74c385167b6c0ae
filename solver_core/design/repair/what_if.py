"""Every move that a state could make if tiles were changed, found by running the real `step`.

For each input it starts from the level as it is, and tries one more change at a time among the
cells around the move's track. A set of changes is kept, and built on, if no part of it gives the
same move. A few changes do nothing until others join them, so those are always built on: a row
of spikes, a wall as tall as the body, and the walls to jump from.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.design.repair.editable_grid import (
    EMPTY,
    NO_CHANGE,
    SENTRIES,
    SOLID,
    SPIKE,
    TERRAIN,
    EditableGrid,
    blocks,
    paint,
)
from solver_core.movement.body import Body
from solver_core.movement.collision import BLOCKED, SPIKES, STOMPABLE, look
from solver_core.movement.state import ENDINGS, PIT, SPIKED, WIN, State, unpack
from solver_core.movement.step import (
    ACTIONS,
    DASH,
    JUMP,
    bounced,
    can_use,
    harmed,
    step,
    track_length,
    track_place,
)
from solver_core.runtime.compiled import inlined, kernel

MOST_TRIALS = 2048
MOST_NEEDS = 48
OVERFLOWED = -1

_TRIAL = np.dtype(
    [(name, np.int64) for name in ("result", "bounce", "across", "down", "size")], align=True
)


class ScratchBuffers(NamedTuple):
    """Room for the work on one state."""

    trials: NDArray[np.void]
    """A `_TRIAL` record for each set of changes kept: the move that it gives, and its size."""
    needs: NDArray[np.int32]
    """By trial: its changes."""
    queue: NDArray[np.int32]
    """The changes to try next, each with whether to keep it even if it does nothing."""


class Moves(NamedTuple):
    """The output, with no move that loses."""

    degrees: NDArray[np.uint32]
    """By state: its number of moves."""
    results: NDArray[np.int64]
    """By move: a packed state, or `WIN`."""
    sizes: NDArray[np.uint32]
    """By move: the number of changes that it needs."""
    needs: NDArray[np.int32]
    """Those changes, move after move."""


def new_buffers() -> ScratchBuffers:
    needs = np.empty((MOST_TRIALS, MOST_NEEDS), np.int32)
    return ScratchBuffers(np.empty(MOST_TRIALS, _TRIAL), needs, np.empty((256, 2), np.int32))


@kernel
def list_moves(
    ground: EditableGrid, body: Body, states: NDArray[np.int64], bench: ScratchBuffers, out: Moves
) -> tuple[int, int, int]:
    """List the moves of as many states as there is room for.

    Returns the numbers of states (or `OVERFLOWED`), moves and needs that it wrote.
    """
    moves = needs = 0
    for done in range(len(states)):
        if (
            done == len(out.degrees)
            or moves + 2 * MOST_TRIALS > len(out.results)
            or needs + 2 * MOST_TRIALS * MOST_NEEDS > len(out.needs)
        ):
            return done, moves, needs
        count = _try_inputs(ground, body, unpack(states[done]), bench)
        if count == MOST_TRIALS:
            return OVERFLOWED, moves, needs
        first = moves
        for twice in range(2 * count):
            index = twice >> 1
            result = bench.trials[index]["bounce"] if twice & 1 else bench.trials[index]["result"]
            survives = result == WIN or result >= ENDINGS
            if survives and result != states[done] and _is_cheapest(bench, count, index, result):
                out.results[moves], out.sizes[moves] = result, bench.trials[index]["size"]
                moves += 1
                for need in range(bench.trials[index]["size"]):
                    out.needs[needs] = bench.needs[index, need]
                    needs += 1
        out.degrees[done] = moves - first
    return len(states), moves, needs


@inlined
def _try_inputs(ground: EditableGrid, body: Body, state: State, bench: ScratchBuffers) -> int:
    """Fill the bench with a state's trials. Returns how many there are."""
    opened, row, column = state.keys & ground.places.doors, state.y + ground.places.sky, state.x + 1
    # A body inside a wall got there by a move that needed the wall gone, so that is taken as done.
    dug = 0
    for up in range(body.height):
        if blocks(ground, opened, row - up, column):
            paint(ground, opened, ground.options[TERRAIN, row - up, column, 0], True)
            dug |= 1 << up
    count = 0
    for action in range(ACTIONS):
        if can_use(body, state, -1, action):  # Any flag may yet be set by a change.
            for direction in (0, 1, -1):
                if direction or action != DASH:
                    count = _try_changes(ground, body, state, direction, action, bench, count)
    for up in range(body.height):
        if dug >> up & 1:
            paint(ground, opened, ground.options[TERRAIN, row - up, column, 0], False)
    return count


@inlined
def _try_changes(
    ground: EditableGrid,
    body: Body,
    state: State,
    direction: int,
    action: int,
    bench: ScratchBuffers,
    first: int,
) -> int:
    """Add one input's trials from `first` on. Returns the new count, at most `MOST_TRIALS`."""
    if first == MOST_TRIALS:
        return first
    opened = state.keys & ground.places.doors
    bench.trials[first]["size"] = 0
    _play(ground, body, state, direction, action, bench, first)
    parent, count = first, first + 1
    while parent < count:
        size = bench.trials[parent]["size"]
        for need in range(size):
            paint(ground, opened, bench.needs[parent, need], True)
        for queued in range(_queue_changes(ground, body, state, direction, action, bench, parent)):
            if count == MOST_TRIALS or size == MOST_NEEDS:
                count = MOST_TRIALS
                break
            change = bench.queue[queued, 0]
            paint(ground, opened, change, True)
            if not look(ground.places, state.keys, state.x, state.y) & BLOCKED:
                for need in range(size):
                    bench.needs[count, need] = bench.needs[parent, need]
                bench.needs[count, size], bench.trials[count]["size"] = change, size + 1
                _play(ground, body, state, direction, action, bench, count)
                count += _is_new(bench, first, count, bench.queue[queued, 1])
            paint(ground, opened, change, False)
        for need in range(size):
            paint(ground, opened, bench.needs[parent, need], False)
        parent += 1
    return count


@inlined
def _play(
    ground: EditableGrid,
    body: Body,
    state: State,
    direction: int,
    action: int,
    bench: ScratchBuffers,
    index: int,
) -> None:
    """Record a move. A patrol may always be stomped, and never harms: harm opens no way."""
    result, across, down, touched = step(ground.places, body, state, direction, action)
    trial = bench.trials[index]
    stomps = body.stomp and down > 0 and touched & (SPIKES | STOMPABLE) == STOMPABLE
    trial["result"] = harmed(state, result, SPIKED) if touched & SPIKES else result
    trial["bounce"] = bounced(result) if stomps and result >= ENDINGS else PIT
    trial["across"], trial["down"] = across, down


@inlined
def _queue_changes(
    ground: EditableGrid,
    body: Body,
    state: State,
    direction: int,
    action: int,
    bench: ScratchBuffers,
    index: int,
) -> int:
    """Queue the changes that might alter a trial's move. Returns how many there are."""
    across, down = bench.trials[index]["across"], bench.trials[index]["down"]
    row, column = state.y + ground.places.sky, state.x + 1
    corner, top = column + across, row - body.height + 1
    dashing, count = action == DASH, 0
    stopped = abs(across) < (body.dash if dashing else abs(direction))
    for y in range(top + min(down, 0) - 1, min(row + max(down, 0) + 2, len(ground.bare))):
        # A step into a new wall is no step, and the input without a direction covers that.
        walls = dashing or across == 0 or not top <= y <= row
        count = _queue_cell(ground, bench, count, y, corner, walls, False)
    for y in range(top, row + 1):
        for along in range(1, abs(across)):
            count = _queue_cell(ground, bench, count, y, column + along * direction, True, False)
        if stopped and ground.tiles[TERRAIN, y, corner + direction] != EMPTY:
            count = _queue_cell(ground, bench, count, y, corner + direction, False, body.height > 1)
    if action == JUMP and body.wall_jump and state.phase >= body.descent:
        for x in (column - 1, column + 1):
            count = _queue_cell(ground, bench, count, row, x, True, True)
    for along in range(track_length(across, down)):
        x, feet = track_place(column, row, across, down, along)
        for y in range(feet - body.height + 1, feet + 1):
            for layer in (TERRAIN, SENTRIES):
                if ground.tiles[layer, y, x] == SPIKE:
                    bench.queue[count, 0], bench.queue[count, 1] = ground.options[layer, y, x, 0], 1
                    return count + int(bench.queue[count, 0] != NO_CHANGE)
    return count


@inlined
def _queue_cell(
    ground: EditableGrid,
    bench: ScratchBuffers,
    count: int,
    row: int,
    column: int,
    walls: bool,
    always: bool,
) -> int:
    for slot in range(2):
        change, tile = (
            ground.options[TERRAIN, row, column, slot],
            ground.tiles[TERRAIN, row, column],
        )
        if change != NO_CHANGE and tile == ground.edits[change]["old"]:
            new = ground.edits[change]["new"]
            if walls or new != SOLID:
                bench.queue[count, 0] = change
                bench.queue[count, 1] = always and new in (EMPTY, SOLID)
                count += 1
    return count


@inlined
def _is_new(bench: ScratchBuffers, first: int, index: int, always: int) -> bool:
    trial = bench.trials[index]
    for earlier in range(first, index):
        other = bench.trials[earlier]
        if (
            other["result"] == trial["result"]
            and (other["across"] == trial["across"] and other["down"] == trial["down"])
            and (not always or other["size"] == trial["size"])
            and _is_part_of(bench, earlier, index)
        ):
            return False
    return True


@inlined
def _is_cheapest(bench: ScratchBuffers, count: int, index: int, result: int) -> bool:
    """Whether no other trial gets this result with part of the changes, or sooner with all."""
    size = bench.trials[index]["size"]
    for rival in range(count):
        other = bench.trials[rival]
        if (
            (other["result"] == result or other["bounce"] == result)
            and (other["size"] < size or rival < index)
            and _is_part_of(bench, rival, index)
        ):
            return False
    return True


@inlined
def _is_part_of(bench: ScratchBuffers, part: int, whole: int) -> bool:
    shared = 0
    for one in range(bench.trials[part]["size"]):
        for other in range(bench.trials[whole]["size"]):
            shared += bench.needs[part, one] == bench.needs[whole, other]
    return bool(shared == bench.trials[part]["size"])
