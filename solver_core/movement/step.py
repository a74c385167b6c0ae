"""One tick of movement, in the steps that docs/rules.md numbers. Harm comes afterwards."""

from typing import NamedTuple

from solver_core.movement.body import Body
from solver_core.movement.collision import (
    AFLOAT,
    ANY_KEY,
    BESIDE_WALL,
    BLOCKED,
    DROPS_THROUGH,
    GOAL,
    HARMFUL,
    HEART,
    IN_PIT,
    NO_WAY_DOWN,
    ON_SPRING,
    STOMPABLE,
    SUPPORTED,
)
from solver_core.movement.state import GROUNDED, PIT, RISE, WIN, State, pack
from solver_core.movement.tracks import NO_TRACK, extended
from solver_core.movement.world import Place, World, has, place_at
from solver_core.runtime.compiled import inlined

NO_ACTION, JUMP, UP, DOWN, DASH = range(5)
ACTIONS = 5
DIRECTIONS = (0, 1, -1)
MAX_DEGREE = len(DIRECTIONS) * (ACTIONS - 1)
"""The most moves that a state has: a dash needs the air, and up and down need the ground."""

SPRING_HEIGHT = 8
_ENDED = GOAL | IN_PIT


class Move(NamedTuple):
    result: int
    """A packed state, `WIN` or `PIT`, before any harm."""
    track: int
    touched: int
    """The flags of all the track's places. `STOMPABLE` only from those entered by falling."""


class _Progress(NamedTuple):
    """A move as far as it has got."""

    place: Place
    track: int
    touched: int


def first_state(world: World, x: int, y: int) -> int | None:
    """The state in which a play begins at (x, y), or None if the body does not fit there."""
    body, place = world.body, place_at(world, 0, x, y)
    if has(world, place, BLOCKED):
        return None
    phase = GROUNDED if has(world, place, SUPPORTED) else body.drop
    return int(pack(State(x, y, phase, body.air_jumps, min(body.dash, 1), 0, body.hearts)))


@inlined
def can_use(body: Body, state: State, flags: int, action: int) -> bool:
    """False when the action is sure to act as none. `flags` are those of the state's place."""
    if action == JUMP:
        if state.phase >= body.descent:
            by_wall = body.wall_jump and flags & BESIDE_WALL != 0
            return body.jumps and (state.air_jumps > 0 or by_wall)
        return body.jumps and (state.phase == GROUNDED or state.phase >= RISE)
    if action == DASH:
        return bool(state.phase != GROUNDED and state.dash_ready != 0)
    return action == NO_ACTION or state.phase == GROUNDED


@inlined
def step(world: World, state: State, direction: int, action: int) -> Move:
    body, phase, air_jumps, dash_ready = world.body, state.phase, state.air_jumps, state.dash_ready
    began = place_at(world, state.keys, state.x, state.y)
    now = _Progress(began, NO_TRACK, 0)
    if direction < 0 and body.forward_only:
        direction = 0

    dashes = action == DASH and direction != 0 and can_use(body, state, began.flags, DASH)
    now = _move_sideways(world, state, now, direction, body.dash if dashes else abs(direction))
    if dashes:
        phase, dash_ready = body.drop, 0
    elif not now.touched & _ENDED:
        phase, air_jumps = _choose_phase(world, state, action == JUMP, began, now.place)
        now, phase = _move_vertically(world, state, now, phase, action)
    if now.touched & _ENDED:
        return Move(PIT if now.touched & IN_PIT else WIN, now.track, now.touched)

    if phase == GROUNDED or phase >= body.descent:
        if has(world, now.place, SUPPORTED):
            phase, air_jumps, dash_ready = GROUNDED, body.air_jumps, min(body.dash, 1)
        elif phase == GROUNDED:
            phase = body.drop

    if now.track == NO_TRACK:
        now = _noted(world, state, now, began, False)
    keys = state.keys | now.touched & ANY_KEY
    hearts = body.hearts + 1 if now.touched & HEART else state.hearts
    result = State(now.place.x, now.place.y, phase, air_jumps, dash_ready, keys, hearts)
    return Move(pack(result), now.track, now.touched)


@inlined
def _move_sideways(
    world: World, state: State, now: _Progress, direction: int, cells: int
) -> _Progress:
    for _ in range(cells):
        ahead = place_at(world, state.keys, now.place.x + direction, now.place.y)
        if has(world, ahead, BLOCKED):
            break
        now = _noted(world, state, now, ahead, False)
        if now.touched & _ENDED:
            break
    return now


@inlined
def _choose_phase(
    world: World, state: State, jump: bool, began: Place, here: Place
) -> tuple[int, int]:
    """The phase and air jumps after the sideways step from `began` to `here`."""
    body, phase, air_jumps = world.body, state.phase, state.air_jumps
    jump = jump and body.jumps
    if phase == GROUNDED:
        if has(world, began, ON_SPRING):
            return SPRING_HEIGHT, air_jumps
        if jump:
            return RISE, air_jumps
        return GROUNDED if has(world, here, SUPPORTED) else body.drop, air_jumps
    if jump and phase >= body.descent:
        if body.wall_jump and has(world, began, BESIDE_WALL):
            return RISE, air_jumps
        if air_jumps:
            return RISE, air_jumps - 1
    if not jump and RISE <= phase < body.descent:
        return body.drop, air_jumps
    return phase, air_jumps


@inlined
def _move_vertically(
    world: World, state: State, now: _Progress, phase: int, action: int
) -> tuple[_Progress, int]:
    """Returns the phase too, which advances, or ends a rise at a roof."""
    body, airborne = world.body, phase != GROUNDED
    rows = int(body.rows[phase]) if airborne else _climb(world, now.place, action)
    phase, down = int(body.following[phase]), rows > 0
    for _ in range(abs(rows)):
        if airborne and down and has(world, now.place, SUPPORTED):
            break
        ahead = place_at(world, state.keys, now.place.x, now.place.y + (1 if down else -1))
        if has(world, ahead, BLOCKED):
            return now, body.descent if airborne and not down else phase
        now = _noted(world, state, now, ahead, down)
        if now.touched & _ENDED:
            break
    return now, phase


@inlined
def _climb(world: World, place: Place, action: int) -> int:
    """The rows that a grounded body tries to move: -1, 0 or 1."""
    if action == UP:
        return -1 if has(world, place, AFLOAT) else 0
    if action != DOWN or has(world, place, NO_WAY_DOWN):
        return 0
    return int(world.body.climb or has(world, place, DROPS_THROUGH | AFLOAT))


@inlined
def _noted(world: World, state: State, now: _Progress, place: Place, falling: bool) -> _Progress:
    """The move with one more place on its track."""
    track = extended(world.tracks, now.track, place.x - state.x, place.y - state.y, falling)
    touched = now.touched | place.flags & ~(HARMFUL if falling else HARMFUL | STOMPABLE)
    if not touched & HARMFUL and has(world, place, HARMFUL):  # More harm would change nothing.
        touched |= HARMFUL
    return _Progress(place, track, touched)
