"""A character's jumps from one standing place."""

from dataclasses import replace

import numpy as np

from solver_core.analysis.findings import Jumps
from solver_core.analysis.flights import Flights
from solver_core.analysis.grids import along_tracks, covered, grounded, places_of
from solver_core.counting.graph import build_graph
from solver_core.counting.grouping import Groups
from solver_core.counting.jump_reach import jump_reach
from solver_core.model import Cell, Character, Level
from solver_core.movement.arcs import rise
from solver_core.movement.simulator import Simulator
from solver_core.movement.state import ENDINGS, GROUNDED, RISE, SPIKED, unpack
from solver_core.movement.step import DASH, JUMP, NO_ACTION
from solver_core.runtime.job import Job

_LONGEST_ARC = 600
_MOST_PRESSES = 4


def find_jumps(level: Level, character: Character, origin: Cell, job: Job) -> Jumps | None:
    """None if the character cannot stand at `origin`."""
    if not level.contains(origin):
        return None
    # Only the columns within one flight matter, which keeps a long level quick.
    throw = max((spring.height for spring in level.springs), default=0)
    margin = jump_reach(character).widest_gap + level.height + character.width + 2 * throw
    margin = level.width if level.portals else margin
    left, right = max(origin[0] - margin, 0), min(origin[0] + margin + 1, level.width)
    rows, start = tuple(row[left:right] for row in level.rows), (origin[0] - left, origin[1])
    springs = tuple(
        replace(spring, at=(spring.at[0] - left, spring.at[1]))
        for spring in level.springs
        if left <= spring.at[0] < right
    )
    nearby = Level(
        level.id, rows, start=start, ceiling=level.ceiling, springs=springs, portals=level.portals
    )
    simulator = Simulator(nearby, character)
    state = simulator.begin(start)
    if state is None or unpack(state).phase != GROUNDED:
        return None
    graph = build_graph(nearby, character, job)
    assert graph is not None
    standing = grounded(graph)
    flights = Flights(Groups(graph.first_move, graph.targets), standing)
    found = np.zeros(len(graph.states), np.bool_)
    found[flights.explore(np.array([graph.start], np.uint32), job)] = True
    moving = found & ~standing
    moving[graph.start] = True

    cells, landings = np.zeros((2, level.height, level.width), np.bool_)
    made = moving[graph.sources] & (graph.targets != SPIKED)
    cells[:, left:right] = along_tracks(graph, made, job) > 0
    landings[:, left:right] = covered(places_of(graph, found & standing), character.width)
    arcs = [[(x + left, y) for x, y in arc] for arc in _arcs(simulator, state, character)]
    return Jumps(origin, arcs, cells, landings)


def _arcs(simulator: Simulator, state: int, character: Character) -> list[list[Cell]]:
    longest = len(rise(character))
    presses = {-(-longest * n // _MOST_PRESSES) for n in range(1, _MOST_PRESSES + 1)}
    plans = [(press, False) for press in sorted(presses)] + [(longest, True)]
    directions = (1,) if character.forward_only else (-1, 1)
    arcs = (_arc(simulator, state, direction, *plan) for direction in directions for plan in plans)
    return [list(arc) for arc in dict.fromkeys(arcs)]


def _arc(
    simulator: Simulator, state: int, direction: int, press: int, use_abilities: bool
) -> tuple[Cell, ...]:
    """Hold jump for `press` ticks. `use_abilities` adds air jumps at the peaks, then the dash."""
    now = unpack(state)
    places = [(now.x, now.y)]
    for tick in range(1, _LONGEST_ARC):
        action = JUMP if tick <= press else NO_ACTION
        if use_abilities and now.phase >= simulator.body.drop:
            action = JUMP if now.air_jumps else DASH
        elif use_abilities and RISE <= now.phase < simulator.body.descent:
            action = JUMP
        state, track, *_ = simulator.play_tick(state, tick, direction, action)
        places.append(track[-1])
        if state < ENDINGS or (now := unpack(state)).phase == GROUNDED:
            break
    return tuple(places)
