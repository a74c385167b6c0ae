"""What the lifts near each place are doing on each tick.

An *arrangement* is the motions of the lifts that could affect a move from some place. A *zone* is
the places that have the same arrangement on every tick. Lifts that are far apart fall into
different zones, so their periods never multiply.
"""

import math
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.errors import TooLargeError
from solver_core.model import Level
from solver_core.model.limits import MAX_MOVES
from solver_core.movement.body import Body
from solver_core.movement.collision import SKY
from solver_core.movement.lifts import MOTION
from solver_core.movement.movers import ABSENT, Movers, entries_during, ticks_to_repeat
from solver_core.runtime.compiled import inlined
from solver_core.runtime.job import Job

MAX_SCHEDULE_SIZE = 40_000_000
NO_ZONE = -1
LAST_TICK = MAX_MOVES + 1
"""No play looks further ahead, so a longer period is cut off here."""
_FEW_MOTIONS = 128

ZONE = np.dtype([(name, np.int32) for name in ("first", "count", "first_tick", "period")])
"""Its arrangements are `count` from `first`, and its schedule `period` from `first_tick`."""

_Motion = tuple[int, ...]
"""The fields of a `MOTION`."""
_Schedule = NDArray[np.intp]
"""By tick, less 1, over one period: a motion's number, or -1 while the lift is absent."""


class LiftZones(NamedTuple):
    zone_at: NDArray[np.int32]
    """By row + `SKY` and column. Empty if the level has no lifts."""
    zones: NDArray[np.void]
    schedules: NDArray[np.uint16]
    """The arrangement on each tick, counted from the first of its zone."""
    first_motion: NDArray[np.int32]
    """By arrangement, and one more: where its motions begin."""
    motions: NDArray[np.void]


@inlined
def zone_of(zones: LiftZones, x: int, y: int) -> int:
    return int(zones.zone_at[max(y + SKY, 0), x])


@inlined
def arrangement_on(zones: LiftZones, zone: int, tick: int) -> int:
    """Counted from the first of the zone."""
    record = zones.zones[zone]
    return int(zones.schedules[record["first_tick"] + (tick - 1) % record["period"]])


def find_lift_zones(level: Level, lifts: Movers, body: Body, job: Job) -> LiftZones:
    if not level.lifts:
        return NO_LIFTS
    motions: list[_Motion] = []
    schedules, sets_by_lift = [], []
    for index in range(len(lifts.records)):
        job.check()
        first = len(motions)
        schedules.append(_schedule(lifts, index, body.speed, motions))
        sets_by_lift.append((1 << len(motions)) - (1 << first))

    numbers: dict[int, int] = {}

    @cache
    def zone_number(in_reach: int) -> int:
        # The places near one short lift share a zone, as fewer zones are less work on each tick.
        alone = sets_by_lift[motions[in_reach.bit_length() - 1][0]]
        shared = in_reach & alone == in_reach and alone.bit_count() <= _FEW_MOTIONS
        return numbers.setdefault(alone if shared else in_reach, len(numbers))

    in_reach = _motions_in_reach(level, motions, body, job)
    zone_at, near = np.full(in_reach.shape, NO_ZONE, np.int32), in_reach.nonzero()
    zone_at[near] = list(map(zone_number, in_reach[near]))

    zones, by_tick, size = [], [np.zeros(0, np.uint16)], 0
    arrangements: list[list[int]] = []
    for motion_set in numbers:
        job.check()
        near_lifts = [
            it for it, own in zip(schedules, sets_by_lift, strict=True) if own & motion_set
        ]
        found, schedule = _arrangements(near_lifts, motion_set, len(motions))
        zones.append((len(arrangements), len(found), 0, len(schedule)))
        arrangements += found
        by_tick.append(schedule)
        if (size := size + len(schedule) + 10 * len(found)) > MAX_SCHEDULE_SIZE:
            raise TooLargeError(
                "The lifts here have more arrangements than fit in memory. Use fewer or shorter "
                "lifts, or give those near each other routes that take equally long."
            )
    records = np.array(zones, ZONE)
    records["first_tick"] = records["period"].cumsum() - records["period"]
    return LiftZones(
        zone_at,
        records,
        np.concatenate(by_tick),
        np.cumsum([0, *map(len, arrangements)], dtype=np.int32),
        np.array(motions, MOTION)[[number for each in arrangements for number in each]],
    )


NO_LIFTS = LiftZones(
    np.zeros((0, 0), np.int32),
    np.zeros(0, ZONE),
    np.zeros(0, np.uint16),
    np.zeros(1, np.int32),
    np.zeros(0, MOTION),
)


def _schedule(lifts: Movers, index: int, speed: int, motions: list[_Motion]) -> _Schedule:
    """Also adds the lift's distinct motions to `motions`."""
    lift = lifts.records[index]
    ticks = np.arange(1, min(ticks_to_repeat(lift, speed), LAST_TICK) + 1)
    entries, steps = entries_during(lift, speed, ticks)
    _, samples, sample_of = np.unique(entries << 8 | steps, return_index=True, return_inverse=True)
    by_cells: dict[tuple[tuple[int, int], ...], int] = {((ABSENT, 0),): -1}
    first, length, numbers = int(lift["first"]), int(lift["length"]), []
    cycle = [(x, y) for x, y in lifts.positions[first : first + length].tolist()]
    for entry, count in zip(entries[samples].tolist(), steps[samples].tolist(), strict=True):
        passed = (cycle[(entry + step) % length] for step in range(count + 1))
        cells = tuple(cell for cell, _ in groupby(passed))  # A wait is no step.
        if cells not in by_cells:
            by_cells[cells] = len(motions)
            xs, ys = zip(*(cell for cell in cells if cell[0] != ABSENT), strict=True)
            right = max(xs) + int(lift["width"]) - 1
            motions.append((index, entry, count, min(xs), min(ys), right, max(ys)))
        numbers.append(by_cells[cells])
    return np.array(numbers, np.intp)[sample_of]


def _motions_in_reach(
    level: Level, motions: list[_Motion], body: Body, job: Job
) -> NDArray[np.object_]:
    """By place: the motions that a move from there might meet, as the bits of an integer."""
    slack = 1 + max((steps for _, _, steps, *_ in motions), default=0)  # A slope, and a ride.
    across, up, down = body.dash + slack, slack - int(body.rows.min()), slack + int(body.rows.max())

    def places_near(left: int, top: int, right: int, bottom: int) -> tuple[slice, slice]:
        """Those from which one move may bring a foot into this box."""
        rows = slice(max(top - down + SKY, 0), bottom + up + SKY + 1)
        return rows, slice(max(left - body.width + 1 - across, 0), right + across + 1)

    in_reach = np.zeros((SKY + level.height, level.width), object)
    for number, (*_, left, top, right, bottom) in enumerate(motions):
        job.check()
        in_reach[places_near(left, top - 1, right, bottom - 1)] |= 1 << number
    for portal in level.portals * 2:  # A move can go through one, and then ride into another.
        (x, y), (to_x, to_y) = portal.at, portal.to
        in_reach[places_near(x, y, x, y + body.height - 1)] |= in_reach[to_y + SKY, to_x]
    return in_reach


def _arrangements(
    schedules: list[_Schedule], motion_set: int, motion_count: int
) -> tuple[list[list[int]], NDArray[np.uint16]]:
    """The combinations of these motions that occur, and which of them does on each tick."""
    period = min(math.lcm(*map(len, schedules)), LAST_TICK)
    bits = np.frombuffer(motion_set.to_bytes(motion_count // 8 + 1, "little"), np.uint8)
    in_set = np.unpackbits(bits, bitorder="little").view(np.bool_)
    seen = np.array([np.resize(np.where(in_set[each], each, -1), period) for each in schedules])
    by_tick = np.zeros(period, np.intp)
    for numbers in seen:
        combined = by_tick * (motion_count + 1) + numbers
        _, samples, by_tick = np.unique(combined, return_index=True, return_inverse=True)
    found = [[number for number in each if number >= 0] for each in seen[:, samples].T.tolist()]
    return found, by_tick.astype(np.uint16)
