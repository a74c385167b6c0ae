"""Walking up and down slopes."""

from solver_core.movement.collision import BLOCKED, IN_SLOPE, ON_SLOPE
from solver_core.movement.world import Place, World, has, is_supported, place_at
from solver_core.runtime.compiled import inlined


@inlined
def along_slope(world: World, keys: int, here: Place, ahead: Place) -> Place:
    """Where a grounded body goes when it steps toward `ahead`."""
    if has(world, ahead, IN_SLOPE):
        above = place_at(world, keys, ahead.x, ahead.y - 1)
        if not has(world, above, BLOCKED):
            return above
    if has(world, here, ON_SLOPE) and not _can_stand(world, ahead):
        below = place_at(world, keys, ahead.x, ahead.y + 1)
        if _can_stand(world, below):
            return below
    return ahead


@inlined
def _can_stand(world: World, place: Place) -> bool:
    return not has(world, place, BLOCKED) and is_supported(world, place, False)
