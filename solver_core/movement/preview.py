"""The shape of a character's longest flight.

In open air a move does not depend on the place, and higher is always better. So the rules are
played once from each state, and the search keeps only the best height by column and state.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from solver_core.model import Cell, Character, Level, Tile
from solver_core.movement import arcs
from solver_core.movement.simulator import Simulator
from solver_core.movement.state import pack, unpack
from solver_core.movement.step import DASH, JUMP, NO_ACTION

_ROOM = 24
"""More cells than one tick can cover, with the widest body."""
_UNREACHED = -(1 << 14)


def full_climb(character: Character) -> int:
    """The rows that a jump and all the air jumps rise together."""
    rise = arcs.rise(character)
    return sum(rise) + character.air_jumps * sum(character.air_rise or rise) if rise else 0


@lru_cache(maxsize=64)
def longest_flight(character: Character) -> tuple[Cell, ...]:
    """Where the body is after each tick, y downward, with air jumps, the late jump and the dash.

    It begins at (0, 0) on the last cell of a ledge, and ends at the furthest place that is not
    below the ledge.
    """
    source, target, across, up = np.array(list(_moves_rightward(character)), np.int16).T
    heights = _best_heights(source, target, across, up, full_climb(character))
    x = max(column for column, by_state in enumerate(heights) if by_state.max() >= 0)
    state = heights[x].argmax()
    places = [(x, -int(heights[x][state]))]
    while x:
        ways = [
            (heights[x - across[move]][source[move]], move)
            for move in np.flatnonzero((target == state) & (across <= x))
        ]
        height, move = max(way for way in ways if way[0] + up[way[1]] == heights[x][state])
        x, state = x - int(across[move]), source[move]
        places.append((x, -int(height)))
    return tuple(places[::-1])


def _moves_rightward(character: Character) -> Iterator[tuple[int, int, int, int]]:
    """The state before and after, and the cells across and up. State 0 stands on the ledge."""
    air = Tile.EMPTY * _ROOM
    simulator = Simulator(Level("ledge", (air, Tile.SOLID + air[1:], *[air] * _ROOM)), character)
    standing = simulator.begin((0, 0))
    assert standing is not None
    states, numbers = [standing], {standing: 0}
    for number, state in enumerate(states):
        before = unpack(state)
        for action in (NO_ACTION, JUMP, DASH):
            if simulator.can_use(before, action):
                after = unpack(int(simulator.play_tick(state, 1, 1, action).result))
                in_the_air = pack(after._replace(x=1, y=0))
                if in_the_air not in numbers:
                    numbers[in_the_air] = len(states)
                    states.append(in_the_air)
                yield number, numbers[in_the_air], after.x - before.x, before.y - after.y


def _best_heights(
    source: NDArray[np.int16],
    target: NDArray[np.int16],
    across: NDArray[np.int16],
    up: NDArray[np.int16],
    climb: int,
) -> list[NDArray[np.int16]]:
    """By column and then by state. It stops where every flight is too low to climb back."""
    count, longest = int(target.max()) + 1, int(across.max())
    ahead = np.full((longest + 1, count), _UNREACHED, np.int16)
    ahead[0, 0] = 0
    sources, arrivals = source.astype(np.intp), across.astype(np.intp) * count + target
    heights = []
    while ahead.max() >= -climb:
        heights.append(here := ahead[0].copy())
        here[here < -climb] = _UNREACHED
        np.maximum.at(ahead.reshape(-1), arrivals, here[sources] + up)
        ahead[:-1], ahead[-1] = ahead[1:], _UNREACHED
    return heights
