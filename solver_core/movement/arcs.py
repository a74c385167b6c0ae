"""The rows that a character moves on each tick of a flight."""

from itertools import pairwise

from solver_core.model import Character


def ramp(height: int, ticks: int) -> tuple[int, ...]:
    """The steps of a parabola that covers `height` rows in `ticks` ticks, smallest first."""
    depths = [(2 * height * k * k + ticks * ticks) // (2 * ticks * ticks) for k in range(ticks + 1)]
    return tuple(sorted(lower - upper for upper, lower in pairwise(depths)))


def rise(character: Character) -> tuple[int, ...]:
    """Empty if the character cannot jump."""
    if character.descent or not character.jump_height:
        return character.rise or ()
    return ramp(character.jump_height, character.jump_distance // 2)[::-1]


def descent(character: Character) -> tuple[int, ...]:
    if character.descent or not character.jump_height:
        return character.descent or (1,)
    return ramp(character.jump_height, character.jump_distance - character.jump_distance // 2)
