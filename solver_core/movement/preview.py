"""The shape of a character's jump."""

from solver_core.model import Cell, Character, Level, Tile
from solver_core.movement.simulator import Simulator
from solver_core.movement.state import GROUNDED, RISE, unpack
from solver_core.movement.step import JUMP, NO_ACTION


def full_jump(character: Character) -> list[Cell]:
    """Where a held running jump on flat ground is after each tick, from (0, 0), y downward."""
    width = 2 * character.jump_distance + 2
    simulator = Simulator(Level("flat", (Tile.EMPTY * width, Tile.SOLID * width)), character)
    state = simulator.begin((0, 0))
    assert state is not None
    places = [(0, 0)]
    action = JUMP
    while character.jump_height:
        state = simulator.play_tick(state, len(places), 1, action).result
        now = unpack(state)
        places.append((now.x, now.y))
        if now.phase == GROUNDED:
            break
        action = JUMP if RISE <= now.phase < simulator.body.descent else NO_ACTION
    return places
