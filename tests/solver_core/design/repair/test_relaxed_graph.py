"""The proofs rest on this: no real move under any changes is missing from the relaxed graph."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from solver_core.design.repair.changes import changed, changes_within
from solver_core.design.repair.editable_grid import editable_grid_of, toggle
from solver_core.design.repair.relaxed_graph import build_relaxed_graph, start_at
from solver_core.model import Rect
from solver_core.movement.collision import build_collision_map
from solver_core.movement.simulator import Simulator
from solver_core.movement.state import ENDINGS, WIN, pack, unpack
from solver_core.movement.step import ACTIONS
from solver_core.runtime.job import Job
from tests.effort import seeds
from tests.solver_core.design.repair.worlds import busy_world, random_character, random_level


def world(seed, busy=False):
    """A level, a character, all the changes allowed, and the indexes of some of them."""
    chance = random.Random(seed)
    if busy:
        level, character = busy_world(chance, 7, 6)
    else:
        level, character = random_level(chance, 7, 6), random_character(chance)
    changes = list(changes_within(level, [Rect(0, 0, level.width, level.height)], [character]))
    share = chance.choice((0.1, 0.3, 0.6))
    by_cell = {
        (change.cell, change.enemy): index
        for index, change in chance.sample(list(enumerate(changes)), len(changes))
    }
    return level, character, changes, {i for i in by_cell.values() if chance.random() < share}


@pytest.mark.parametrize("seed", seeds(15))
def test_making_changes_gives_the_flags_of_the_changed_level(seed):
    level, character, changes, made = world(seed, busy=seed % 2)
    level = replace(level, enemies=())
    made = [index for index in made if not changes[index].removes_enemy]
    grid = editable_grid_of(level, character, changes, Job())
    keys = grid.world.collision.keys & seed
    for change in made:
        toggle(grid, keys, change)
    fresh = build_collision_map(changed(level, (changes[index] for index in made)), character)
    assert np.array_equal(grid.world.collision.cells[keys], fresh.cells[keys])


def check_real_moves_are_foreseen(seed, busy):
    """Returns the number of states checked."""
    level, character, changes, made = world(seed, busy)
    simulator = Simulator(changed(level, (changes[index] for index in made)), character)
    if (start := simulator.begin(level.start)) is None:
        return 0
    openings = start_at(level, character, changes, level.start)
    assert start in [state for needs, state in openings.items() if made.issuperset(needs)], seed
    relaxed = build_relaxed_graph(level, character, changes, [openings], Job())
    node_of = {state: node for node, state in enumerate(relaxed.states.tolist())}
    queue, seen, chance = [start], {start, WIN}, random.Random(seed)
    for state in queue:
        node = node_of[state]
        foreseen = {state} | {
            int(relaxed.states[relaxed.targets[move]])
            for move in range(*relaxed.first_move[node : node + 2])
            if made.issuperset(relaxed.needs[slice(*relaxed.first_need[move : move + 2])])
        }
        ticks = chance.sample(range(1, 60), 3 if level.lifts else 1)
        for tick, direction, action in product(ticks, (-1, 0, 1), range(ACTIONS)):
            result = simulator.play_tick(state, tick, direction, action).result
            if result >= ENDINGS and result not in foreseen:
                # The relaxed graph spares it an enemy's harm.
                result = pack(unpack(result)._replace(hearts=unpack(result).hearts + 1))
                assert level.enemies
            if result == WIN or result >= ENDINGS:
                assert result in foreseen, (seed, unpack(state), tick, direction, action)
                if result not in seen and len(queue) < 150:
                    seen.add(result)
                    queue.append(result)
    return len(queue)


@pytest.mark.parametrize(("busy", "count"), [(False, 25), (True, 10)])
def test_every_real_move_is_foreseen_with_only_changes_that_were_made(busy, count):
    assert sum(check_real_moves_are_foreseen(seed, busy) for seed in range(count)) > 15 * count
