"""Which mechanic each level brings in, and the terrain that shows it."""

from random import Random
from typing import NamedTuple

from solver_core.design.generate.mechanics import Mechanic, mechanics_in
from solver_core.design.generate.settings import GeneratorSettings
from solver_core.design.generate.terrain import CAMP, HOLLOW, VAULT, methods_that_fit
from solver_core.design.generate.terrain_limits import TerrainLimits

_ROOM_TO_PLAY = 10
"""The columns that a lesson must leave for the rest of its level."""


class Lesson(NamedTuple):
    shown_by: tuple[str, ...]
    """Terrain methods that, at intensity 0, show the mechanic safely."""
    tested_by: tuple[str, ...] = ()
    """Those that bring it back later in the level, with danger."""


_MACHINES = ("saws", "cannons", "crushers")
LESSONS = {
    Mechanic.SPIKES: Lesson(("spike beds",), ("spike beds", "thorn rock", "tunnel")),
    Mechanic.ENEMIES: Lesson((HOLLOW,), ("roost", "steps", "gaps")),
    Mechanic.SLOPES: Lesson(("hill",), ("hill",)),
    Mechanic.PLATFORMS: Lesson(("bridge",), ("bridge",)),
    Mechanic.ROUTED_ENEMIES: Lesson(_MACHINES, _MACHINES),
    Mechanic.BRICKS: Lesson(("brick mound",), ("brick mound",)),
    Mechanic.LADDERS: Lesson(("towers",), ("towers",)),
    Mechanic.SPRINGS: Lesson(("spring",), ("spring",)),
    Mechanic.WATER: Lesson(("pool",), ("pool",)),
    Mechanic.LIFTS: Lesson(("hoist",), ("ferry", "hoist")),
    Mechanic.HEARTS: Lesson(("shrine",)),
    Mechanic.KEYS: Lesson((VAULT,)),
    Mechanic.PORTALS: Lesson(("portal",), ("portal",)),
    Mechanic.CHECKPOINTS: Lesson((CAMP,)),
}
_PRIORITY = {
    Mechanic.SPIKES: 0,
    Mechanic.ENEMIES: 1,
    Mechanic.ROUTED_ENEMIES: 2,
    **dict.fromkeys((Mechanic.LIFTS, Mechanic.SLOPES, Mechanic.WATER), 3),
    **dict.fromkeys((Mechanic.PORTALS, Mechanic.CHECKPOINTS), 4),
    Mechanic.PLATFORMS: 5,
    **dict.fromkeys((Mechanic.BRICKS, Mechanic.LADDERS, Mechanic.SPRINGS, Mechanic.KEYS), 6),
    Mechanic.HEARTS: 7,
}
"""Which to teach when levels are few. Hazards come first, because targets need them."""
_CLIMBING_AIDS = (Mechanic.LADDERS, Mechanic.SPRINGS, Mechanic.LIFTS)


class TeachingStage(NamedTuple):
    """A level's place in the teaching order."""

    known: frozenset[Mechanic]
    new: Mechanic | None = None


def curriculum(
    settings: GeneratorSettings, room: int, sky: int, stairs: Mechanic | None
) -> list[TeachingStage]:
    """A stage for each level of `room` columns and `sky` rows. Tall ones begin with `stairs`."""
    limits, count = TerrainLimits.of(settings), len(settings.targets)
    possible = set(methods_that_fit(limits, room - _ROOM_TO_PLAY, sky))
    teachable = [
        mechanic
        for mechanic in Mechanic
        if mechanic.parts & limits.parts
        and possible.intersection(LESSONS[mechanic].shown_by)
        and (mechanic not in _CLIMBING_AIDS or limits.needs_help(sky))
    ]
    if not (settings.teaches and teachable):
        return [TeachingStage(frozenset(Mechanic))] * count
    known = mechanics_in(settings.earlier)
    unknown = [each for each in teachable if each not in known]
    Random(f"curriculum {settings.seed}").shuffle(unknown)
    unknown.sort(key=_PRIORITY.__getitem__)
    first = [stairs] if stairs and stairs not in known else []
    chosen = [each for each in unknown if each not in first][: count - len(first)]
    stages = []
    for new in (*first, *sorted(chosen, key=list(Mechanic).index)):
        stages.append(TeachingStage(known, new))
        known |= {new} if new else set()
    return stages + [TeachingStage(known)] * (count - len(stages))
