"""How far and how high a character jumps, measured by playing the rules on an empty level."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from solver_core.counting.graph import build_graph
from solver_core.model import Character, Level, Tile
from solver_core.movement.state import ENDINGS, unpack
from solver_core.runtime.job import Job


class JumpReach(NamedTuple):
    """In cells, using air jumps and the dash. Wall jumps are left out: they depend on the level."""

    widest_gap: int
    """Between two ledges of the same height."""
    highest_wall: int


@lru_cache(maxsize=64)
def jump_reach(character: Character) -> JumpReach:
    width = (character.jump_distance + 2) * (character.air_jumps + 2) * 2 + character.dash
    air = Tile.EMPTY * width
    rows = (air, Tile.SOLID + air[1:], *[air] * (character.jump_height * character.air_jumps))
    ledge = Level("ledge", rows, start=(0, 0))
    graph = build_graph(ledge, replace(character, wall_jump=False), Job())
    assert graph is not None
    before = unpack(graph.states[graph.sources])
    not_below_ledge = (before.y <= 0) & (graph.sources >= ENDINGS)
    furthest = graph.move_ends()[0][not_below_ledge].max()
    return JumpReach(int(furthest) - 1, -int(before.y[not_below_ledge].min()))
