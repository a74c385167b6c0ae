"""One tick of movement, and what harm and stomps do to its result. See docs/rules.md.

A track always runs sideways and then vertically, so two signed lengths describe it: `across`
and `down`.
"""

from solver_core.movement.body import Body
from solver_core.movement.collision import (
    ANY_KEY,
    BESIDE_WALL,
    BLOCKED,
    CLIMBS_UP,
    GOAL,
    HEART,
    IN_PIT,
    OVER_SPRING,
    STEPS_DOWN,
    SUPPORTED,
    CollisionMap,
    look,
)
from solver_core.movement.state import (
    BOUNCE,
    ENDINGS,
    GROUNDED,
    PIT,
    RISE,
    SPRING,
    WIN,
    State,
    pack,
    unpack,
)
from solver_core.runtime.compiled import inlined

NO_ACTION, JUMP, UP, DOWN, DASH = range(5)
ACTIONS = 5


def first_state(places: CollisionMap, body: Body, x: int, y: int) -> int | None:
    """The state in which a play begins at (x, y), or None if the body does not fit there."""
    here = look(places, 0, x, y)
    if here & BLOCKED:
        return None
    phase = GROUNDED if here & SUPPORTED else body.drop
    return pack(x, y, phase, body.air_jumps, min(body.dash, 1), 0, body.hearts)


@inlined
def can_use(body: Body, state: State, here: int, action: int) -> bool:
    """False when the action is sure to act as none. `here` holds the flags of the state's place."""
    if action == JUMP:
        if state.phase >= body.descent:
            return body.jumps and (state.air_jumps > 0 or here & BESIDE_WALL != 0)
        return body.jumps and (state.phase == GROUNDED or state.phase >= RISE)
    if action == DASH:
        return bool(state.phase != GROUNDED and state.dash_ready != 0)
    return action == NO_ACTION or state.phase == GROUNDED


@inlined
def step(
    places: CollisionMap, body: Body, state: State, direction: int, action: int
) -> tuple[int, int, int, int]:
    """Make the move for one input, before any harm.

    Returns the packed state, `WIN` or `PIT`; the track's `across` and `down`; and the flags of
    all the track's places together.
    """
    x, y, phase, air_jumps, dash_ready, keys, hearts = state
    began = here = look(places, keys, x, y)
    if direction < 0 and body.forward_only:
        direction = 0
    if not can_use(body, state, began, action):
        action = NO_ACTION
    dashing = action == DASH and direction != 0
    across = down = touched = 0

    while across != direction * (body.dash if dashing else 1):
        ahead = look(places, keys, x + across + direction, y)
        if ahead & BLOCKED:
            break
        across += direction
        here = ahead
        touched |= here
        if here & GOAL:
            return WIN, across, down, touched

    rows = 0
    if dashing:
        phase, dash_ready = body.drop, 0
    else:
        phase, air_jumps = _choose_phase(body, state, action == JUMP, began, here)
        if phase != GROUNDED:
            rows, phase = int(body.rows[phase]), int(body.following[phase])
        elif action == UP and here & CLIMBS_UP:
            rows = -1
        elif action == DOWN and here & STEPS_DOWN:
            rows = 1

    heading = 1 if rows > 0 else -1
    while down != rows:
        if rows > 0 and phase != GROUNDED and here & SUPPORTED:
            break
        ahead = look(places, keys, x + across, y + down + heading)
        if ahead & BLOCKED:
            if rows < 0 and phase != GROUNDED:
                phase = body.descent
            break
        down += heading
        here = ahead
        touched |= here
        if here & (GOAL | IN_PIT):
            return WIN if here & GOAL else PIT, across, down, touched

    if phase == GROUNDED and not here & SUPPORTED:
        phase = body.drop
    elif (phase == GROUNDED or phase >= body.descent) and here & SUPPORTED:
        phase, air_jumps, dash_ready = GROUNDED, body.air_jumps, min(body.dash, 1)

    touched |= here  # The track is the current place when none was entered.
    keys |= touched & ANY_KEY
    if touched & HEART:
        hearts = body.hearts + 1
    result = pack(x + across, y + down, phase, air_jumps, dash_ready, keys, hearts)
    return result, across, down, touched


@inlined
def _choose_phase(body: Body, state: State, jump: bool, began: int, here: int) -> tuple[int, int]:
    """The phase and air jumps after the sideways step from the place `began` to `here`."""
    phase, air_jumps = state.phase, state.air_jumps
    if phase == GROUNDED:
        if began & OVER_SPRING:
            return SPRING, air_jumps
        if jump:
            return RISE, air_jumps
        return GROUNDED if here & SUPPORTED else body.drop, air_jumps
    if jump and phase >= body.descent:
        return RISE, air_jumps if began & BESIDE_WALL else air_jumps - 1
    if not jump and RISE <= phase < body.descent:
        return body.drop, air_jumps
    return phase, air_jumps


@inlined
def harmed(before: State, result: int, loss: int) -> int:
    """What becomes of a move's result when it is harmed: `loss`, if that takes the last heart."""
    if result < ENDINGS:
        return loss if result == WIN and before.hearts < 2 else result
    x, y, phase, air_jumps, dash_ready, keys, hearts = unpack(result)
    return pack(x, y, phase, air_jumps, dash_ready, keys, hearts - 1) if hearts > 1 else loss


@inlined
def bounced(result: int) -> int:
    """What becomes of a move's result when it stomps an enemy."""
    if result < ENDINGS:
        return result
    x, y, _, air_jumps, dash_ready, keys, hearts = unpack(result)
    return pack(x, y, BOUNCE, air_jumps, dash_ready, keys, hearts)


@inlined
def track_length(across: int, down: int) -> int:
    return max(abs(across) + abs(down), 1)


@inlined
def track_place(x: int, y: int, across: int, down: int, index: int) -> tuple[int, int]:
    """A place on the track that leaves (x, y). It was entered moving down if it lies below y."""
    sideways = min(index + 1, abs(across))
    vertical = min(index + 1 - sideways, abs(down))
    return x + (sideways if across > 0 else -sideways), y + (vertical if down > 0 else -vertical)
