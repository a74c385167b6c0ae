"""The last steps in drawing a level: seams, the roof, links between storeys, goal and hearts."""

from collections.abc import Iterable
from random import Random

from solver_core.design.generate.patch import Patch
from solver_core.design.generate.settings import Ingredient
from solver_core.design.tile_sets import FOOTING
from solver_core.model import Tile


def smooth_seams(storey: Patch, seams: Iterable[int]) -> None:
    """Level the one-cell notches and stumps that are left where floors of two heights meet."""
    for x in (seam + side for seam in seams for side in (-1, 0)):
        left, own, right = (storey.surface(x + dx) for dx in (-1, 0, 1))
        is_bare = all(storey.is_open(x + dx, storey.surface(x + dx)) for dx in (-1, 0, 1))
        if is_bare and own < min(left, right):
            storey.ground([x], min(left, right))
        elif is_bare and own > max(left, right) and min(left, right) > -storey.depth:
            storey.ground([x], max(left, right))


def roof_over(storey: Patch, random: Random) -> None:
    """An uneven roof from end to end, which keeps clear of whatever stands high."""
    if not storey.has(Ingredient.ROOFS) or storey.sky < storey.limits.body + 6:
        return
    x, thickness = 0, 2
    while x < storey.width:
        run = range(x, min(x + random.randint(3, 6), storey.width))
        for column in run:
            below = range(storey.sky - thickness - storey.limits.body - 2, storey.sky)
            hangs = storey.tile(column, storey.sky - 1) is Tile.SOLID
            rows = thickness if hangs or all(storey.is_open(column, y) for y in below) else 1
            storey.fill([column], range(storey.sky - rows, storey.sky), Tile.SOLID)
        x, thickness = run.stop, random.choice([n for n in (1, 2, 3) if abs(n - thickness) == 1])


def join_storeys(below: Patch, above: Patch) -> None:
    """Open a shaft in the outermost columns, with a ladder or a stack of platforms."""
    floor = above.cell(0, -1)[1]
    rows = range(floor, below.cell(0, 0)[1] + 1)
    if below.has(Ingredient.LADDERS):
        for row in rows:
            below.grid[row][above.cell(0, 0)[0]] = Tile.LADDER
        return
    for row in rows:
        is_rung = (row - floor) % min(below.limits.wall, 3) == 0
        for x in (0, 1):
            below.grid[row][above.cell(x, 0)[0]] = Tile.PLATFORM if is_rung else Tile.EMPTY


def plant_goal(patch: Patch) -> None:
    # A character that cannot turn back must not be able to overshoot it.
    x = patch.width - (2 if patch.limits.can_turn and patch.width > 2 else 1)
    patch.fill([x], range(3), Tile.GOAL)


def place_heart(patch: Patch) -> None:
    """On the highest footing, as a reward for the climb."""
    spots = [
        (y, -abs(2 * x - patch.width), x)
        for x in patch.inside
        for y in range(patch.sky - 1)
        if patch.is_open(x, y) and patch.tile(x, y - 1) in FOOTING
    ]
    if spots:
        y, _, x = max(spots)
        patch.put(x, y, Tile.HEART)
