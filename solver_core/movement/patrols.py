"""The cells that enemies cover on each tick."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver_core.model import Level
from solver_core.runtime.compiled import inlined

PATROL = np.dtype([(name, np.int32) for name in ("x", "y", "dx", "dy", "span", "speed", "spiky")])
"""An enemy that starts at (x, y) and walks `span` steps of (dx, dy) before it turns."""


def patrols_of(level: Level) -> NDArray[np.void]:
    records = []
    for enemy in level.enemies:
        (x, y), (to_x, to_y), span = enemy.at, enemy.to, enemy.span if enemy.speed else 0
        heading = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
        records.append((x, y, *heading, span, enemy.speed, enemy.spiky))
    return np.array(records, PATROL)


@inlined
def covered(patrol: Any, character_speed: int, tick: int) -> tuple[int, int]:
    """The stretch of its route that an enemy covers during a tick, in steps from its start.

    Both ends are included.
    """
    span, speed = int(patrol["span"]), int(patrol["speed"])
    if span == 0:
        return 0, 0
    before = (tick - 1) * speed // character_speed
    first = before % (2 * span)
    last = first + tick * speed // character_speed - before
    from_step, to_step = span - abs(first - span), span - abs(last % (2 * span) - span)
    turns_at_start = last >= 2 * span
    turns_at_end = first <= span <= last or last >= 3 * span
    low = 0 if turns_at_start else min(from_step, to_step)
    return low, span if turns_at_end else max(from_step, to_step)
