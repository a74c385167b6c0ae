"""What hazards and enemies do to a move."""

from solver_core.movement.body import Body
from solver_core.movement.collision import HARMFUL, PATROLLED, STOMPABLE
from solver_core.movement.state import (
    CAUGHT,
    ENDINGS,
    ONE_HEART,
    PIT,
    SPIKED,
    WIN,
    State,
    unpack,
    with_phase,
)
from solver_core.movement.step import Move
from solver_core.runtime.compiled import inlined

# How a move meets the enemies. Of several meetings, the largest counts.
UNMET, STOMPED, HARMED = range(3)


@inlined
def meeting_with(stomp: bool, falling: bool, spiky: bool) -> int:
    """With one enemy, at one place of a track."""
    return STOMPED if stomp and falling and not spiky else HARMED


@inlined
def may_meet_enemy(move: Move) -> bool:
    """Whether the move's outcome can depend on where the enemies are."""
    return move.touched & (HARMFUL | PATROLLED) == PATROLLED and move.result != PIT


@inlined
def may_stomp(body: Body, move: Move) -> bool:
    return may_meet_enemy(move) and body.stomp and move.touched & STOMPABLE != 0


@inlined
def resolve_harm(body: Body, before: State, move: Move, meeting: int) -> int:
    """The packed state or the ending that a move leads to."""
    result = move.result
    if move.touched & HARMFUL or meeting == HARMED:
        loss = SPIKED if move.touched & HARMFUL else CAUGHT
        if result < ENDINGS:
            return loss if result == WIN and before.hearts < 2 else result
        return result - ONE_HEART if unpack(result).hearts > 1 else loss
    return with_phase(result, body.bounce) if meeting == STOMPED and result >= ENDINGS else result
