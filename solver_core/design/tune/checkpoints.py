"""The edits that add a checkpoint."""

import math
from collections.abc import Iterator

from solver_core.analysis.difference import place_name
from solver_core.analysis.route import Route
from solver_core.design.tune.edit import Edit
from solver_core.design.tune.level_features import LevelFeatures
from solver_core.model import KEYS, TILES, Cell, Checkpoint
from solver_core.model.limits import MAX_CHECKPOINTS
from solver_core.movement.state import State, unpack

_TICKS_APART = 8
"""Along the route: from each other, from the old checkpoints and from both ends."""
_MOST_TRIED = 12
_NEAR = 5
"""A route that comes within this many cells needs no real detour, as a jump may pass overhead."""


def new_checkpoints(features: LevelFeatures) -> Iterator[Edit]:
    """On safe floor along the longest of the shortest routes, holding the keys found by then.

    Every other character's route passes nearby with the same keys.
    """
    old, routes = features.level.checkpoints, features.shortest_routes()
    if not routes or len(old) > MAX_CHECKPOINTS - _MOST_TRIED:
        return
    longest, *others = sorted(map(_states, routes), key=len, reverse=True)
    passed = [_tick_at(longest, each) for each in old]
    originals = [_tick_at(longest, each) for each in features.original.checkpoints]
    taken, spacing = [0, len(longest), *passed], max(_TICKS_APART, len(longest) / _MOST_TRIED)
    floor = set(features.floor_cells) - features.patrolled
    floor -= {portal.at for portal in features.level.portals}
    for tick, state in enumerate(longest):
        cell = state.x, state.y
        # A route may wait in one place for many ticks, as for a lift.
        stops = ((longest[other].x, longest[other].y) for other in taken if other < len(longest))
        if cell not in floor or any(abs(tick - other) < spacing for other in taken):
            continue
        if any(math.dist(cell, stop) < _NEAR for stop in stops):
            continue
        if all(_passes(route, cell, state.keys) for route in others):
            taken.append(tick)
            keys = "".join(key for key in KEYS if TILES[key].key & state.keys)
            holding = f", holding key{'s' * (len(keys) > 1)} {', '.join(keys.upper())}" * bool(keys)
            yield Edit(
                f"Add a checkpoint at {place_name(cell)}{holding}",
                False,
                added=Checkpoint(cell, keys),
                position=sum(other < tick for other in originals) + tick / len(longest),
            )


def _states(route: Route) -> list[State]:
    """By ticks played, up to the win."""
    return [unpack(state) for state in route.states[:-1].tolist()]


def _passes(states: list[State], cell: Cell, keys: int) -> bool:
    return any(each.keys == keys and math.dist((each.x, each.y), cell) <= _NEAR for each in states)


def _tick_at(states: list[State], checkpoint: Checkpoint) -> int:
    """When the route comes nearest to a checkpoint, with its keys if it ever has them."""

    def distance(tick: int) -> tuple[bool, float]:
        x, y, *_ = state = states[tick]
        return bool(checkpoint.key_bits & ~state.keys), math.dist((x, y), checkpoint.at)

    return min(range(len(states)), key=distance)
