"""Chooses the arcs that clear the same gaps on the grid as a true jump does.

A body W cells wide clears a gap of m + W − 1 to a ledge, where m is the last tick after which it is
at or above that ledge. So each ledge's true gap says on which tick the descent has to pass it.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate, chain, pairwise, repeat, takewhile
from math import ceil

from solver_core.fitting.trajectory import DEEPEST_LEDGE, Trajectory, whole
from solver_core.model import Character
from solver_core.model.character import MAX_ARC_ROWS, MAX_ARC_TICKS, Arc

_DEEPEST_FITTED = -32
"""Below this the last entry of the descent repeats."""


def with_arcs(character: Character, trajectory: Trajectory, margin: float = 0) -> Character:
    """`margin` is added to the height of the jump and to every gap, in tiles."""

    def last_tick(ledge: int) -> int:
        return whole(trajectory.gap(ledge) + margin) - character.width + 1

    apex = trajectory.apex()
    top = _top(trajectory, 0, margin)
    # The time above the top ledge is split at the true apex, because a bump on a ceiling skips
    # to the descent. A slow fall may need every entry of the descent, though.
    ticks = last_tick(top) - whole(trajectory.fall_time(max(apex - top, 0)))
    ticks = max(ticks, min(last_tick(top), last_tick(DEEPEST_LEDGE) + 2 - MAX_ARC_TICKS))
    rise = _rise(top, ticks, apex, trajectory.velocity / trajectory.gravity)
    descent = _descent(trajectory, top, len(rise), last_tick)
    character = replace(character, rise=rise, descent=descent, air_rise=None)
    return _with_air_rise(character, trajectory, margin) if character.air_jumps else character


def grid_gaps(character: Character, air_jumps: int = 0) -> dict[int, int]:
    """The widest gap that its own arcs clear to each ledge, from the highest to the deepest."""
    rise, descent = character.rise or (), character.descent or (1,)
    air_rise = character.air_rise or rise
    top = sum(rise) + air_jumps * sum(air_rise)
    depths = range(top - DEEPEST_LEDGE + 1)
    fall = accumulate(chain(descent, repeat(descent[-1])))
    fallen = list(takewhile(depths.__contains__, fall))
    one_fall = [sum(rows <= depth for rows in fallen) for depth in depths]
    falls = one_fall
    for _ in range(air_jumps):
        falls = [
            max(falls[depth - last] + one_fall[last] for last in range(depth + 1))
            for depth in depths
        ]
    rising = len(rise) + air_jumps * len(air_rise)
    return {top - depth: rising + falls[depth] + character.width - 1 for depth in depths}


def _top(trajectory: Trajectory, air_jumps: int, margin: float) -> int:
    return max(whole(trajectory.apex(air_jumps) + margin), 0)


def _rise(rows: int, ticks: int, apex: float, time_to_apex: float) -> Arc:
    """Follows the parabola up to `rows`, and hangs there for the rest of `ticks`."""
    ticks = min(max(ticks, 1, ceil(rows / MAX_ARC_ROWS)), MAX_ARC_TICKS)
    heights = [0]
    for tick in range(1, ticks + 1):
        share = min(tick / min(time_to_apex, ticks), 1)
        nearest = whole(max(apex, rows) * share * (2 - share) + 0.5)
        heights.append(min(max(nearest, 1), rows, heights[-1] + MAX_ARC_ROWS))
    return tuple(upper - lower for lower, upper in pairwise(heights))


def _descent(
    trajectory: Trajectory, top: int, rise_ticks: int, last_tick: Callable[[int], int]
) -> Arc:
    entries: list[int] = []
    height = top
    while height >= _DEEPEST_FITTED and len(entries) < MAX_ARC_TICKS - 1:
        tick = rise_ticks + len(entries) + 1
        enough = (rows for rows in range(MAX_ARC_ROWS) if last_tick(height - rows) >= tick)
        entries.append(next(enough, MAX_ARC_ROWS))
        height -= entries[-1]
    # The entry that repeats is rounded up, so that it errs towards too short a reach.
    speed = trajectory.fall_speed(max(trajectory.apex() - min(height, _DEEPEST_FITTED), 0))
    last = min(max(-whole(-speed), 1), MAX_ARC_ROWS)
    while entries and entries[-1] == last:
        entries.pop()
    return (*entries, last)


def _with_air_rise(character: Character, trajectory: Trajectory, margin: float) -> Character:
    """The air jumps make up the rows that the first jump lost to rounding.

    They share the first jump's descent, so only their length is free. It is the longest that
    clears no gap wider than the true one.
    """
    jumps = character.air_jumps
    rows = (_top(trajectory, jumps, margin) - _top(trajectory, 0, margin)) // jumps
    apex, time_to_apex = (
        trajectory.apex(1) - trajectory.apex(),
        trajectory.air_velocity / trajectory.gravity,
    )
    shortest = _rise(rows, 1, apex, time_to_apex)
    gaps = grid_gaps(replace(character, air_rise=shortest), jumps)
    spare = min(whole(trajectory.gap(ledge, jumps) + margin) - gap for ledge, gap in gaps.items())
    rise, descent = character.rise or (), character.descent or (1,)
    if spare < 0 and not descent[0] and len(rise) < MAX_ARC_TICKS:
        # A tick of hanging in the descent counts for every jump; in the rise, only for the first.
        shifted = replace(character, rise=(*rise, 0), descent=descent[1:])
        return _with_air_rise(shifted, trajectory, margin)
    air_rise = _rise(rows, len(shortest) + spare // jumps, apex, time_to_apex)
    return replace(character, air_rise=None if air_rise == rise else air_rise)
