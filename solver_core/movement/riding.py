"""Being carried by a lift."""

from typing import Any

from solver_core.movement.collision import BLOCKED, SUPPORTED
from solver_core.movement.entering import CUT_SHORT, PartialMove, enter, neighbour
from solver_core.movement.lifts import is_below, note_look
from solver_core.movement.movers import ABSENT, position_of
from solver_core.movement.state import State
from solver_core.movement.world import World, has
from solver_core.runtime.compiled import inlined, rarely_called


@rarely_called
def ride(world: World, state: State, now: PartialMove) -> PartialMove:
    """Follow the first lift that carries the body on this tick."""
    lifts = world.lifts
    note_look(lifts, now.place.x, now.place.y, world.body.width)
    for index in range(lifts.selection[0]["first"], lifts.selection[0]["stop"]):
        now, carried = _follow(world, state, now, lifts.motions[index])
        if carried:
            break
    return now


@inlined
def _follow(world: World, state: State, now: PartialMove, motion: Any) -> tuple[PartialMove, bool]:
    movers, carried = world.lifts.movers, False
    lift = movers.records[motion["lift"]]
    for entry in range(motion["entry"], motion["entry"] + motion["steps"]):
        before, after = position_of(movers, lift, entry), position_of(movers, lift, entry + 1)
        if after[0] == ABSENT or after == before:
            continue
        if not is_below(lift, before, now.place.x, now.place.y, world.body.width):
            continue
        right, down = after[0] - before[0], after[1] - before[1]
        if down >= 0 and has(world, now.place, SUPPORTED):
            continue
        carried = True
        for x, y in ((right, 0), (0, down)):
            if (x or y) and not (y > 0 and has(world, now.place, SUPPORTED)):
                ahead = neighbour(world, state, now, x, y)
                if not has(world, ahead, BLOCKED):
                    now = enter(world, state, now, ahead, False)
                    if now.touched & CUT_SHORT:
                        return now, True
    return now, carried
