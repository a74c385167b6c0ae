"""One tick of movement, in the steps that docs/rules.md numbers. Harm comes afterwards."""

from typing import NamedTuple

from solver_core.movement.body import Body
from solver_core.movement.collision import (
    AFLOAT,
    ANY_KEY,
    BESIDE_WALL,
    BLOCKED,
    DOORWAY,
    DROPS_THROUGH,
    HEART,
    IN_PIT,
    NO_WAY_DOWN,
    ON_SPRING,
    OVER_LIFT,
    WENT_THROUGH,
)
from solver_core.movement.entering import (
    CUT_SHORT,
    ENDED,
    PartialMove,
    enter,
    neighbour,
    through_portal,
    with_place,
)
from solver_core.movement.riding import ride
from solver_core.movement.slopes import along_slope
from solver_core.movement.state import GROUNDED, PIT, RISE, WIN, State, pack
from solver_core.movement.tracks import NO_TRACK
from solver_core.movement.world import (
    Place,
    World,
    has,
    is_on_lift,
    is_supported,
    place_at,
    spring_height,
)
from solver_core.runtime.compiled import inlined

NO_ACTION, JUMP, UP, DOWN, DASH = range(5)
ACTIONS = 5
DIRECTIONS = (0, 1, -1)
MAX_DEGREE = len(DIRECTIONS) * (ACTIONS - 1)
"""The most moves that a state has: a dash needs the air, and up and down need the ground."""


class Move(NamedTuple):
    result: int
    """A packed state, `WIN` or `PIT`, before any harm."""
    track: int
    touched: int
    """As in a `PartialMove`."""


class _Flight(NamedTuple):
    """The fields of a state that landing resets."""

    phase: int
    air_jumps: int
    late_jump: int
    dash_ready: int


def first_state(world: World, x: int, y: int, keys: int = 0) -> int | None:
    """The state in which a play begins at (x, y), or None if the body does not fit there."""
    place, flight = place_at(world, keys, x, y), _landed(world.body)
    if has(world, place, BLOCKED):
        return None
    if not is_supported(world, place, False):
        flight = _in_phase(flight, world.body.drop)
    return int(pack(State(x, y, *flight, keys, world.body.hearts)))


@inlined
def can_use(world: World, state: State, flags: int, action: int) -> bool:
    """False when the action is sure to act as none. `flags` are those of the state's place."""
    body, anywhere = world.body, world.collision.anywhere
    if action == JUMP:
        if state.phase >= body.descent:
            by_wall = body.wall_jump and flags & BESIDE_WALL != 0
            return body.jumps and (state.air_jumps + state.late_jump > 0 or by_wall)
        return body.jumps and (state.phase == GROUNDED or state.phase >= RISE)
    if action == DASH:
        return bool(state.phase != GROUNDED and state.dash_ready != 0)
    if action == UP:
        return bool(state.phase == GROUNDED and (anywhere & AFLOAT or flags & DOORWAY) != 0)
    if action == DOWN:
        return bool(state.phase == GROUNDED and (anywhere & AFLOAT != 0 or body.drop_through))
    return True


@inlined
def step(world: World, state: State, direction: int, action: int) -> Move:
    """The move for one input, with the lifts doing what `world.lifts` has selected."""
    body, began = world.body, place_at(world, state.keys, state.x, state.y)
    flight = _Flight(state.phase, state.air_jumps, state.late_jump, state.dash_ready)
    now = PartialMove(began, NO_TRACK, 0)
    if direction < 0 and body.forward_only:
        direction = 0

    if action == UP and state.phase == GROUNDED and began.flags & DOORWAY:
        now = through_portal(world, state, now, False)
    dashes = action == DASH and direction != 0 and can_use(world, state, began.flags, DASH)
    now = _move_sideways(world, state, now, direction, body.dash if dashes else abs(direction))
    if dashes:
        flight = _Flight(body.drop, flight.air_jumps, flight.late_jump, 0)
    elif not now.touched & CUT_SHORT:
        flight = _choose_phase(world, flight, action == JUMP and body.jumps, began, now.place)
        now, flight = _move_vertically(world, state, now, flight, action)
    now, flight = _settle(world, now, flight, False)

    if now.place.flags & OVER_LIFT and _can_land(body, flight) and not now.touched & ENDED:
        now, flight = _settle(world, ride(world, state, now), flight, True)
    if now.touched & ENDED:
        return Move(PIT if now.touched & IN_PIT else WIN, now.track, now.touched)

    if now.track == NO_TRACK:
        now = with_place(world, state, now, began, False)
    keys = state.keys | now.touched & ANY_KEY
    hearts = body.hearts + 1 if now.touched & HEART else state.hearts
    phase, air_jumps, late_jump, dash_ready = flight
    result = State(now.place.x, now.place.y, phase, air_jumps, late_jump, dash_ready, keys, hearts)
    return Move(pack(result), now.track, now.touched)


@inlined
def _move_sideways(
    world: World, state: State, now: PartialMove, direction: int, cells: int
) -> PartialMove:
    for _ in range(cells):
        if now.touched & CUT_SHORT:
            break
        ahead = neighbour(world, state, now, direction, 0)
        if state.phase == GROUNDED:
            ahead = along_slope(world, state.keys, now.place, ahead)
        if has(world, ahead, BLOCKED):
            break
        now = enter(world, state, now, ahead, False)
    return now


@inlined
def _choose_phase(world: World, flight: _Flight, jump: bool, began: Place, here: Place) -> _Flight:
    """After the sideways step from `began` to `here`."""
    body, (phase, air_jumps, late_jump, dash_ready) = world.body, flight
    falling = phase >= body.descent
    if phase == GROUNDED and has(world, began, ON_SPRING):
        phase, late_jump = spring_height(world, began), 0
    elif jump and (phase == GROUNDED or (falling and late_jump)):
        phase, late_jump = RISE, 0
    elif jump and falling and body.wall_jump and has(world, began, BESIDE_WALL):
        phase = RISE
    elif jump and falling and air_jumps:
        phase, air_jumps = body.air_rise, air_jumps - 1
    elif not is_supported(world, here, False) if phase == GROUNDED else _lets_go(body, phase, jump):
        phase = body.drop
    return _Flight(phase, air_jumps, late_jump, dash_ready)


@inlined
def _move_vertically(
    world: World, state: State, now: PartialMove, flight: _Flight, action: int
) -> tuple[PartialMove, _Flight]:
    body, airborne = world.body, flight.phase != GROUNDED
    rows = int(body.rows[flight.phase]) if airborne else _climb(world, now.place, action)
    phase, down = int(body.following[flight.phase]), rows > 0
    for _ in range(abs(rows)):
        if now.touched & CUT_SHORT or (airborne and down and is_supported(world, now.place, False)):
            break
        ahead = neighbour(world, state, now, 0, 1 if down else -1)
        if has(world, ahead, BLOCKED):
            return now, _in_phase(flight, body.descent if airborne and not down else phase)
        now = enter(world, state, now, ahead, down)
    return now, _in_phase(flight, phase)


@inlined
def _climb(world: World, place: Place, action: int) -> int:
    """The rows that a grounded body tries to move: -1, 0 or 1."""
    if action == UP:
        return -1 if has(world, place, AFLOAT) else 0
    if action != DOWN or has(world, place, NO_WAY_DOWN):
        return 0
    if is_on_lift(world, place, False):
        return int(world.body.drop_through)
    return int(world.body.climb or has(world, place, DROPS_THROUGH | AFLOAT))


@inlined
def _settle(
    world: World, now: PartialMove, flight: _Flight, lifts_moved: bool
) -> tuple[PartialMove, _Flight]:
    body = world.body
    if now.touched & WENT_THROUGH:
        now = PartialMove(now.place, now.track, now.touched & ~WENT_THROUGH)
        flight = _in_phase(flight, body.drop)
    if now.touched & ENDED or not _can_land(body, flight):
        return now, flight
    if is_supported(world, now.place, lifts_moved):
        return now, _landed(body)
    return now, _in_phase(flight, body.drop if flight.phase == GROUNDED else flight.phase)


@inlined
def _lets_go(body: Body, phase: int, jump: bool) -> bool:
    return not jump and RISE <= phase < body.descent


@inlined
def _can_land(body: Body, flight: _Flight) -> bool:
    return flight.phase == GROUNDED or flight.phase >= body.descent


@inlined
def _landed(body: Body) -> _Flight:
    return _Flight(GROUNDED, body.air_jumps, body.late_jump, min(body.dash, 1))


@inlined
def _in_phase(flight: _Flight, phase: int) -> _Flight:
    return _Flight(phase, flight.air_jumps, flight.late_jump, flight.dash_ready)
