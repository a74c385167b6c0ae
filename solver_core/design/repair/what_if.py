"""Every move that a state could make if tiles were changed, found by running the real `step`.

`step` logs each question that it asks about the level. A set of changes can alter a move only by
altering an answer, and some answer is the first to differ. So each run branches into one more
trial for every change that could make one of its answers the first to differ.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.lift_zones import NO_ZONE, zone_of
from solver_core.design.repair.editable_grid import MAX_READS, NO_CHANGE, EditableGrid, toggle
from solver_core.movement.collision import BESIDE_WALL, BLOCKED, DOORWAY, SIDE, TOP, flags_given
from solver_core.movement.harm import STOMPED, UNMET, may_stomp, resolve_harm
from solver_core.movement.lifts import could_be_seen, forget_looks, has_looked, select
from solver_core.movement.state import ENDINGS, PIT, WIN, State, unpack
from solver_core.movement.step import ACTIONS, DASH, DIRECTIONS, can_use, step
from solver_core.movement.world import has, place_at
from solver_core.runtime.compiled import inlined, kernel

MAX_TRIALS = 4096
MAX_NEEDS = 96
OVERFLOWED = -1

_TRIAL = np.dtype([(name, np.int64) for name in ("result", "bounce", "size", "digest", "read")])
"""A set of changes and the move that it gives. `digest` has a bit for each change, shared with
others, to rule out most subsets at once. Its branches leave the answers before `read` alone."""


class ScratchBuffers(NamedTuple):
    """Room for the work on one state."""

    trials: NDArray[np.void]
    needs: NDArray[np.int32]
    """By trial: its changes."""
    dug: NDArray[np.int32]
    """The changes that made room for the body."""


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
    needs = np.empty((MAX_TRIALS, MAX_NEEDS), np.int32)
    return ScratchBuffers(np.empty(MAX_TRIALS, _TRIAL), needs, np.empty(MAX_NEEDS, np.int32))


@kernel
def list_moves(
    grid: EditableGrid, states: NDArray[np.int64], work: ScratchBuffers, out: Moves
) -> tuple[int, int, int]:
    """List the moves of as many states as there is room for.

    Returns the numbers of states (or `OVERFLOWED`), moves and needs that it wrote.
    """
    moves = needs = 0
    for done in range(len(states)):
        if (
            done == len(out.degrees)
            or moves + 2 * MAX_TRIALS > len(out.results)
            or needs + 2 * MAX_TRIALS * MAX_NEEDS > len(out.needs)
        ):
            return done, moves, needs
        count = _try_state(grid, unpack(states[done]), work)
        if count == MAX_TRIALS:
            return OVERFLOWED, moves, needs
        first = moves
        for twice in range(2 * count):
            index = twice >> 1
            result = work.trials[index]["bounce"] if twice & 1 else work.trials[index]["result"]
            if result != PIT and result != states[done]:
                out.results[moves], out.sizes[moves] = result, work.trials[index]["size"]
                moves += 1
                for need in range(work.trials[index]["size"]):
                    out.needs[needs] = work.needs[index, need]
                    needs += 1
        out.degrees[done] = moves - first
    return len(states), moves, needs


@inlined
def _try_state(grid: EditableGrid, state: State, work: ScratchBuffers) -> int:
    """Fill the buffers with a state's trials. Returns how many there are."""
    body, collision = grid.world.body, grid.world.collision
    # A body inside a wall got there by a move that needed the wall gone, so that is taken as done.
    dug = 0
    for row in range(max(state.y - body.height + 1, 0) + TOP, state.y + TOP + 1):
        for column in range(state.x + SIDE, state.x + SIDE + body.width):
            if collision.cells[state.keys & collision.keys, row, column] & BLOCKED:
                work.dug[dug] = grid.options[row, column, 0]
                toggle(grid, state.keys, work.dug[dug])
                dug += 1
    zones, lifts = grid.zones, grid.world.lifts
    forget_looks(lifts)
    count, arrangement, last = 0, -1, -1  # Arrangement -1 has no lifts.
    while arrangement <= last and count < MAX_TRIALS:
        first, stop = zones.first_motion[max(arrangement, 0)], zones.first_motion[arrangement + 1]
        if arrangement < 0 or could_be_seen(lifts, first, stop):
            select(lifts, first, stop)
            count = _try_inputs(grid, state, work, count)
        if arrangement < 0 and has_looked(lifts) and zone_of(zones, state.x, state.y) != NO_ZONE:
            zone = zones.zones[zone_of(zones, state.x, state.y)]
            arrangement, last = zone["first"], zone["first"] + zone["count"] - 1
        else:
            arrangement += 1
    for index in range(dug):
        toggle(grid, state.keys, work.dug[index])
    return count


@inlined
def _try_inputs(grid: EditableGrid, state: State, work: ScratchBuffers, count: int) -> int:
    """Add the trials of every input, and keep only those that are the cheapest way to somewhere."""
    for action in range(ACTIONS):
        if can_use(grid.world, state, BESIDE_WALL | DOORWAY, action):  # A change may build a wall.
            for direction in DIRECTIONS:
                if (direction or action != DASH) and count < MAX_TRIALS:
                    count = _try_changes(grid, state, direction, action, work, count)
    if count == MAX_TRIALS:
        return count
    for index in range(count):
        trial = work.trials[index]
        if not _is_cheapest(work, count, index, trial["result"]):
            trial["result"] = PIT
        if not _is_cheapest(work, count, index, trial["bounce"]):
            trial["bounce"] = PIT
    kept = 0
    for index in range(count):
        if work.trials[index]["result"] != PIT or work.trials[index]["bounce"] != PIT:
            work.trials[kept] = work.trials[index]
            for need in range(work.trials[kept]["size"]):
                work.needs[kept, need] = work.needs[index, need]
            kept += 1
    return kept


@inlined
def _try_changes(
    grid: EditableGrid, state: State, direction: int, action: int, work: ScratchBuffers, first: int
) -> int:
    """Add one input's trials from `first` on. Returns the new count, at most `MAX_TRIALS`."""
    world, unchanged = grid.world, work.trials[first]
    unchanged["size"], unchanged["digest"], unchanged["read"] = 0, 0, 1
    index, count = first, first + 1
    while index < count < MAX_TRIALS:
        trial = work.trials[index]
        for need in range(trial["size"]):
            toggle(grid, state.keys, work.needs[index, need])
        grid.log.size[0] = 0
        # The first answer never changes, so no trial builds a wall where the body is.
        has(world, place_at(world, state.keys, state.x, state.y), BLOCKED)
        move = step(world, state, direction, action)
        # A moving enemy may always be stomped and never harms, as harm opens no way.
        trial["result"], trial["bounce"] = resolve_harm(world.body, state, move, UNMET), PIT
        if may_stomp(world.body, move) and move.result >= ENDINGS:
            trial["bounce"] = resolve_harm(world.body, state, move, STOMPED)
        if grid.log.size[0] > MAX_READS or trial["size"] == MAX_NEEDS:
            count = MAX_TRIALS
        else:
            for read in range(trial["read"], grid.log.size[0]):
                count = _branch(grid, state.keys, work, index, read, count)
        for need in range(trial["size"]):
            toggle(grid, state.keys, work.needs[index, need])
        index += 1
    return count


@inlined
def _branch(
    grid: EditableGrid, keys: int, work: ScratchBuffers, parent: int, index: int, count: int
) -> int:
    """Add the trials that work toward another answer to one read. Returns the new count.

    Any one cell can turn a no into a yes. To turn a yes into a no, every cell that gives it has
    to change, so it is enough to go on with the first of them.
    """
    body, collision, read = grid.world.body, grid.world.collision, grid.log.reads[index]
    cells = collision.cells[keys & collision.keys]
    for down in range(max(1 - body.height, -read["y"]), 2):
        for right in range(-1, body.width + 1):
            row, column = np.uint64(read["y"] + down + TOP), np.uint64(read["x"] + right + SIDE)
            asked = flags_given(body, right, down) & read["flags"]
            if not asked or (read["answer"] and not cells[row, column] & asked):
                continue
            for change in grid.options[row, column]:
                if change == NO_CHANGE:
                    break
                edit = grid.edits[change]
                if edit["flags"] & asked and not grid.changed[row, column, edit["of_enemy"]]:
                    first_read = _first_read_altered(grid, edit, cells[row, column], index)
                    if first_read >= 0 and count < MAX_TRIALS:
                        count += _add_trial(work, parent, change, first_read, count)
            if read["answer"]:
                return count
    return count


@inlined
def _first_read_altered(grid: EditableGrid, edit: Any, cell: int, latest: int) -> int:
    """-1 if the change turns an earlier no into a yes: that read's own branch covers it."""
    for index in range(latest):
        read = grid.log.reads[index]
        right, down = edit["column"] - SIDE - read["x"], edit["row"] - TOP - read["y"]
        flipped = flags_given(grid.world.body, right, down) & read["flags"] & edit["flags"]
        if flipped & cell:
            return index
        if flipped and not read["answer"]:
            return -1
    return latest


@inlined
def _add_trial(work: ScratchBuffers, parent: int, change: int, read: int, index: int) -> int:
    """Write a trial with one more change than its parent. Returns 0 if it is queued already."""
    trial, size = work.trials[index], work.trials[parent]["size"]
    for need in range(size):
        work.needs[index, need] = work.needs[parent, need]
    work.needs[index, size] = change
    trial["size"], trial["read"] = size + 1, read
    trial["digest"] = work.trials[parent]["digest"] | 1 << change % 63
    for other in range(parent + 1, index):
        if work.trials[other]["size"] > size and _is_subset(work, other, index):
            work.trials[other]["read"] = min(work.trials[other]["read"], read)
            return 0
    return 1


@inlined
def _is_cheapest(work: ScratchBuffers, count: int, index: int, result: int) -> bool:
    """Whether it survives, and no other trial gets there with part of its changes, or sooner."""
    if WIN < result < ENDINGS:
        return False
    size = work.trials[index]["size"]
    for rival in range(count):
        other = work.trials[rival]
        if (
            (other["result"] == result or other["bounce"] == result)
            and (other["size"] < size or rival < index)
            and _is_subset(work, rival, index)
        ):
            return False
    return True


@inlined
def _is_subset(work: ScratchBuffers, part: int, whole: int) -> bool:
    if work.trials[part]["digest"] & ~work.trials[whole]["digest"]:
        return False
    shared = 0
    for one in range(work.trials[part]["size"]):
        for other in range(work.trials[whole]["size"]):
            shared += work.needs[part, one] == work.needs[whole, other]
    return bool(shared == work.trials[part]["size"])
