"""The edits that change a lift's speed or width."""

from collections.abc import Iterator
from dataclasses import replace

from solver_core.analysis.difference import entity_name
from solver_core.design.tune.edit import Edit
from solver_core.design.tune.level_features import LevelFeatures
from solver_core.model import Lift
from solver_core.model.limits import MAX_ENEMY_SPEED, MAX_MOVER_WIDTH
from solver_core.phrasing import plural

_SPEED_FACTOR = 1.5


def lift_edits(features: LevelFeatures, *, harder: bool) -> Iterator[Edit]:
    """Both speeds are tried either way: a slow lift is easier to board, but longer to ride."""
    for lift in features.level.lifts:
        name = entity_name(lift)
        for verb, factor in (("Slow", 1 / _SPEED_FACTOR), ("Speed up", _SPEED_FACTOR)):
            changed = replace(lift, speed=min(round(lift.speed * factor, 1), MAX_ENEMY_SPEED))
            if lift.period > 1 and changed != lift:
                yield Edit(f"{verb} {name} to speed {changed.speed:g}", harder, (), lift, changed)
        for width in (lift.width - 1,) if harder else (lift.width + 1, lift.width + 2):
            if 1 <= width <= MAX_MOVER_WIDTH and (resized := _resized(features, lift, width)):
                text = f"{'Narrow' if harder else 'Widen'} {name} to {plural(width, 'tile')}"
                yield Edit(text, harder, (), lift, resized)


def _resized(features: LevelFeatures, lift: Lift, width: int) -> Lift | None:
    """A lift that travels sideways still reaches both ends of its route. Others need room."""
    growth, resized = width - lift.width, replace(lift, width=width)
    columns = [x for x, _ in lift.points]
    if max(columns) - min(columns) > abs(growth):
        options = [resized.mapped(lambda c: (c[0] - growth * (c[0] == max(columns)), c[1]))]
    else:
        options = [resized, resized.moved(-growth, 0)]
    covered = set(lift.bounds.cells())
    for option in options:
        is_inside = all(map(features.level.contains, option.points))
        if is_inside and all(map(features.is_open, set(option.bounds.cells()) - covered)):
            return option
    return None
