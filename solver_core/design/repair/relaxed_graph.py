"""A character's move graph over every version of a level at once.

Each move is labelled with the changes that it needs. It is a relaxation: a play may pick moves
that need a cell both changed and unchanged, and no moving enemy harms it. So changes that open no
way here open none in the real level, while those that do must still be shown to the engine.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.grouping import Ids
from solver_core.design.clearance import body_cells
from solver_core.design.repair import what_if
from solver_core.design.repair.changes import Change, changed
from solver_core.design.repair.editable_grid import editable_grid_of
from solver_core.errors import TooLargeError
from solver_core.model import TILES, Cell, Character, Level, Tile
from solver_core.movement.state import WIN
from solver_core.movement.step import first_state
from solver_core.movement.world import world_of
from solver_core.runtime.job import Job

MAX_STATES = 600_000
MAX_MOVES = 6_000_000
_STATES_PER_SLICE = 1_000


Start = Mapping[tuple[int, ...], int]
"""The packed states in which a play may begin, by the changes that each needs."""


class RelaxedGraph(NamedTuple):
    """Node 0 is `WIN`. A node for each start comes next, with a move to each of its states."""

    states: NDArray[np.int64]
    first_move: Ids
    """By node, and one more: its moves are `first_move[node]` up to `first_move[node + 1]`."""
    targets: Ids
    first_need: Ids
    """The same by move, into `needs`."""
    needs: NDArray[np.int32]
    """Indexes of changes."""


def start_at(level: Level, character: Character, changes: Sequence[Change], place: Cell) -> Start:
    """A change may make room for the body, or decide whether it begins on the ground."""
    x, y = place
    body = body_cells([place], [character])
    walls = {cell for cell in body if TILES[level.tile(cell)].is_solid(character)}
    below = {(x + right, y + 1) for right in range(character.width)}

    def changes_in(cells: set[Cell], *, removals: bool) -> list[int]:
        return [
            index
            for index, (cell, tile, enemy) in enumerate(changes)
            if enemy < 0 and cell in cells and (tile is Tile.EMPTY) == removals
        ]

    # Any one new floor holds the body up, and it falls only if every old one has gone.
    floors = {cell for cell in below if TILES[level.tile(cell)].floor}
    new_floors = ([index] for index in changes_in(below, removals=False))
    dug = changes_in(walls, removals=True)
    start: dict[tuple[int, ...], int] = {}
    for footing in ([], changes_in(floors, removals=True), *new_floors):
        needs = tuple(sorted(dug + footing))
        version = changed(level, (changes[index] for index in needs))
        state = first_state(world_of(version, character), x, y)
        if state is not None and state != start.get(tuple(dug)):
            start[needs] = state
    return start


def build_relaxed_graph(
    level: Level, character: Character, changes: Sequence[Change], starts: Sequence[Start], job: Job
) -> RelaxedGraph:
    """Search breadth first from the starts. Raises `TooLargeError`."""
    grid, buffers = editable_grid_of(level, character, changes, job), what_if.new_buffers()
    room = 64 * _STATES_PER_SLICE
    out = what_if.Moves(
        np.empty(_STATES_PER_SLICE, np.uint32),
        np.empty(room, np.int64),
        np.empty(room, np.uint32),
        np.empty(8 * room + 2 * what_if.MAX_TRIALS * what_if.MAX_NEEDS, np.int32),
    )
    openings = [opening for start in starts for opening in start.items()]
    expanded, total = 1 + len(starts), 0
    states = [WIN] * expanded + sorted({state for _, state in openings})
    node_of = {state: node for node, state in enumerate(states)} | {WIN: WIN}
    degrees = [np.array([0, *map(len, starts)], np.uint32)]
    targets = [np.array([node_of[state] for _, state in openings], np.uint32)]
    sizes = [np.array([len(needed) for needed, _ in openings], np.uint32)]
    needs = [np.array([change for needed, _ in openings for change in needed], np.int32)]
    while expanded < len(states):
        job.check()
        batch = np.array(states[expanded : expanded + _STATES_PER_SLICE], np.int64)
        done, moves, written = what_if.list_moves(grid, batch, buffers, out)
        expanded, total = expanded + done, total + moves
        if done == what_if.OVERFLOWED or len(states) > MAX_STATES or total > MAX_MOVES:
            raise TooLargeError("there are more moves to weigh than fit in memory")
        results, positions = np.unique(out.results[:moves], return_inverse=True)
        for state in results.tolist():
            if state not in node_of:
                node_of[state] = len(states)
                states.append(state)
        nodes = np.fromiter(map(node_of.__getitem__, results.tolist()), np.uint32, len(results))
        degrees.append(out.degrees[:done].copy())
        targets.append(nodes[positions])
        sizes.append(out.sizes[:moves].copy())
        needs.append(out.needs[:written].copy())
    return RelaxedGraph(
        np.array(states, np.int64),
        _offsets(degrees),
        np.concatenate(targets),
        _offsets(sizes),
        np.concatenate(needs),
    )


def _offsets(lengths: list[Ids]) -> Ids:
    return np.concatenate([np.zeros(1, np.uint32), *lengths]).cumsum(dtype=np.uint32)
