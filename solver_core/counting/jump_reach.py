"""How far and how high a character jumps."""

from typing import NamedTuple

from solver_core.model import Character
from solver_core.movement import arcs
from solver_core.movement.preview import full_climb, longest_flight


class JumpReach(NamedTuple):
    """In cells, using air jumps, the late jump and the dash. Wall jumps depend on the level."""

    widest_gap: int
    """Between two ledges of the same height, over a deep pit."""
    highest_wall: int


def jump_reach(character: Character) -> JumpReach:
    furthest, _ = longest_flight(character)[-1]
    leaves_the_floor = any(arcs.rise(character))  # An air jump needs air.
    return JumpReach(furthest + character.width - 1, full_climb(character) * leaves_the_floor)
