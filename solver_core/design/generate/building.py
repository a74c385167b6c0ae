"""Turns genes into a level: first the terrain, then the enemies that it has room for."""

from collections.abc import Iterable, Sequence, Set
from itertools import pairwise, product
from random import Random
from typing import NamedTuple, TypeVar

from solver_core.design.generate.enemies import EnemyType, place_enemies
from solver_core.design.generate.layout import Layout
from solver_core.design.generate.patch import Grid, Patch
from solver_core.design.generate.settings import Ingredient
from solver_core.design.generate.terrain import METHODS
from solver_core.model import Cell, Checkpoint, Enemy, Entity, Level, Lift, Portal, Tile

E = TypeVar("E", bound=Entity)


class Segment(NamedTuple):
    """The genes of one slot."""

    method: str
    intensity: int
    style: int
    """Seeds every choice that only affects the look."""
    elevation: int
    """The wanted height of its floor. The step from the previous segment may limit it."""
    enemies: tuple[EnemyType, ...] = ()


Genome = tuple[Segment, ...]


def build(layout: Layout, genome: Genome) -> Level:
    grid = [[Tile.EMPTY] * layout.width for _ in range(layout.height)]
    storeys = [_draw_storey(grid, layout, genome, index) for index in range(len(layout.storeys))]
    for below, above in pairwise(storeys):
        join_storeys(below[-1], above[0])
    plant_goal(storeys[-1][-1])
    entities: list[Entity] = []
    patches = (patch for storey in storeys for patch in storey[1:-1])
    for patch, segment in zip(patches, genome, strict=True):
        entities += patch.entities
        entities += place_enemies(patch, segment.enemies, Random(segment.style))
    has_signature = any(each.method == layout.theme.favourites[0] for each in genome)
    title = layout.title if has_signature else layout.spare_title
    return Level(
        title.id,
        tuple(map("".join, grid)),
        name=title.name,
        start=storeys[0][0].cell(int(layout.landing > layout.limits.body_width + 1), 0),
        enemies=_of_kind(entities, Enemy),
        lifts=_of_kind(entities, Lift),
        portals=_of_kind(entities, Portal),
        checkpoints=_of_kind(entities, Checkpoint),
        # Otherwise a good jumper could go over a gate or a cave.
        ceiling=Tile.SOLID in grid[0],
    )


def _of_kind(entities: Sequence[Entity], kind: type[E]) -> tuple[E, ...]:
    return tuple(each for each in entities if isinstance(each, kind))[: kind.LIMIT]


def _draw_storey(grid: Grid, layout: Layout, genome: Genome, index: int) -> list[Patch]:
    """Returns the storey's patches: the safe columns at each end, and the segments between."""
    storey, landing = layout.storeys[index], layout.landing

    def floored(start: int, width: int, elevation: int, style: int = 0) -> Patch:
        depth = storey.base + elevation
        sky = storey.height - depth
        origin = (start if storey.direction > 0 else layout.width - 1 - start, storey.top + sky - 1)
        patch = Patch(
            grid, [], layout.limits, Random(style), origin, storey.direction, width, depth, sky
        )
        patch.fill(patch.columns, range(-depth, 0), Tile.SOLID)
        return patch

    whole = floored(0, layout.width, 0)
    pairs = [pair for pair in zip(layout.slots, genome, strict=True) if pair[0].storey == index]
    elevations = _elevations(layout, [segment for _, segment in pairs]) or [0]
    patches = [floored(0, landing, elevations[0])]
    for (slot, segment), elevation in zip(pairs, elevations, strict=False):
        patches.append(floored(slot.start, slot.width, elevation, segment.style))
        METHODS[segment.method].draw(patches[-1], segment.intensity)
    patches.append(floored(layout.width - landing, landing, elevations[-1]))
    smooth_seams(whole, [slot.start for slot, _ in pairs[1:]])
    # Rock that hangs from much of the top looks odd unless a roof joins it up.
    is_rocky = 4 * grid[0].count(Tile.SOLID) > layout.width
    if (layout.theme.indoors or is_rocky) and storey is layout.storeys[-1]:
        movers = (it for patch in patches for it in patch.entities if isinstance(it, Enemy | Lift))
        routes = {cell for mover in movers for cell in mover.bounds.cells()}
        roof_over(whole, routes, Random(layout.title.id))
    return patches


def _elevations(layout: Layout, segments: Sequence[Segment]) -> list[int]:
    step = min(layout.limits.wall, 2) if layout.limits.has(Ingredient.STEPS) else 0
    elevations: list[int] = []
    for segment in segments:
        before = elevations[-1] if elevations else segment.elevation
        elevations.append(min(max(segment.elevation, before - step), before + step))
    return elevations


def smooth_seams(storey: Patch, seams: Iterable[int]) -> None:
    """Level the one-cell notches and stumps that are left where floors of two heights meet."""
    for x in (seam + side for seam in seams for side in (-1, 0)):
        left, own, right = (storey.surface(x + dx) for dx in (-1, 0, 1))
        is_bare = all(storey.is_open(x + dx, storey.surface(x + dx)) for dx in (-1, 0, 1))
        if is_bare and own < min(left, right):
            storey.ground([x], min(left, right))
        elif is_bare and own > max(left, right) and min(left, right) > -storey.depth:
            storey.ground([x], max(left, right))


def roof_over(storey: Patch, routes: Set[Cell], random: Random) -> None:
    """An uneven roof from end to end, which keeps clear of whatever stands or moves high up."""
    if not storey.has(Ingredient.ROOFS) or storey.sky < storey.limits.body + 6:
        return
    x, thickness = 0, 2
    while x < storey.width:
        run = range(x, min(x + random.randint(3, 6), storey.width))
        for column in run:
            below = range(storey.sky - thickness - storey.limits.body - 2, storey.sky)
            hangs = storey.tile(column, storey.sky - 1) is Tile.SOLID
            rows = thickness if hangs or all(storey.is_open(column, y) for y in below) else 1
            for y in range(storey.sky - 1, storey.sky - 1 - rows, -1):
                if storey.cell(column, y) in routes:
                    break
                storey.put(column, y, Tile.SOLID)
        x, thickness = run.stop, random.choice([n for n in (1, 2, 3) if abs(n - thickness) == 1])


def join_storeys(below: Patch, above: Patch) -> None:
    """Open a shaft in the outermost columns, with a ladder or a stack of platforms."""
    floor = above.cell(0, -1)[1]
    rows = range(floor, below.cell(0, 0)[1] + 1)
    if below.has(Ingredient.LADDERS):
        for row, x in product(rows, range(below.limits.body_width)):
            below.grid[row][above.cell(x, 0)[0]] = Tile.LADDER
        return
    for row in rows:
        is_rung = (row - floor) % min(below.limits.wall, 3) == 0
        for x in range(below.limits.body_width + 1):
            below.grid[row][above.cell(x, 0)[0]] = Tile.PLATFORM if is_rung else Tile.EMPTY


def plant_goal(patch: Patch) -> None:
    # A character that cannot turn back must not be able to overshoot it.
    x = patch.width - (2 if patch.limits.can_turn and patch.width > 2 else 1)
    patch.fill([x], range(3), Tile.GOAL)
