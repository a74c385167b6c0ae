"""The edits that should make a level harder."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from solver_core.design.proposal import place_name
from solver_core.design.tune.edit import Edit, columns_name
from solver_core.design.tune.level_features import LevelFeatures, TileRun
from solver_core.model import Cell, Enemy, Tile
from solver_core.model.limits import MAX_ENEMIES, MAX_ENEMY_SPEED

_DEEPEST_PIT = 8


def hardening_edits(site: LevelFeatures, random: Random) -> Iterator[Edit]:
    for xs, y in site.floors:
        for start in range(len(xs)):
            for length in (1, 2, 3, 4):
                part = TileRun(xs[start : start + length], y)
                if len(part.xs) == length and random.random() < 0.5:
                    yield from _floor_hazards(site, part, 0 < start < len(xs) - length)
            if len(site.level.enemies) < MAX_ENEMIES - 100:
                yield from _new_enemies(site, TileRun(xs[start : start + 5], y), random)
    yield from _wider_gaps(site)
    yield from _more_spikes(site)
    yield from _fiercer_enemies(site)
    for cell in site.level.find(Tile.HEART):
        text = f"Remove the heart at {place_name(cell)}"
        yield Edit.painting(text, [cell], Tile.EMPTY, harder=True)


def _floor_hazards(site: LevelFeatures, part: TileRun, has_floor_beside: bool) -> Iterator[Edit]:
    if not site.patrolled.isdisjoint(part.cells):
        return
    name = columns_name(part.xs)
    if has_floor_beside and site.are_empty(part.cells):
        text = f"Add spikes at {name}, row {part.y}"
        yield Edit.painting(text, part.cells, Tile.SPIKES, harder=True)
    shafts = [_shaft(site, x, part.y + 1) for x in part.xs]
    if has_floor_beside and all(shafts):
        cells = [cell for shaft in shafts for cell in shaft]
        yield Edit.painting(f"Dig a pit at {name}", cells, Tile.EMPTY, harder=True)
    for height in range(2, 6):
        roof = TileRun(part.xs, part.y - height)
        is_roofed = all(site.level.tile((x, y - 1)) is Tile.SOLID for x, y in roof.cells)
        if is_roofed and site.are_empty(roof.cells):
            text = f"Hang spikes at {name}, row {roof.y}"
            yield Edit.painting(text, roof.cells, Tile.SPIKES, harder=True)


def _shaft(site: LevelFeatures, x: int, top: int) -> list[Cell]:
    """The cells to clear for a pit, or none unless they are plain ground all the way down."""
    cells = [(x, y) for y in range(top, site.level.height)]
    is_plain = len(cells) <= _DEEPEST_PIT and all(site.level.tile(c) is Tile.SOLID for c in cells)
    return cells if is_plain else []


def _new_enemies(site: LevelFeatures, floor: TileRun, random: Random) -> Iterator[Edit]:
    (x, *_), y = floor
    height = random.randint(2, 3)
    routes = {
        "walker": floor.cells[::-1],
        "flyer": [(column, y - height) for column in range(x, x + 4)],
        "hopper": [(x, y - up) for up in range(4)],
    }
    for noun, route in routes.items():
        is_free = site.patrolled.isdisjoint(route) and all(map(site.is_open, route))
        if len(route) > 2 and is_free and (noun == "walker" or random.random() < 0.4):
            spiky = random.random() < 0.5
            enemy = Enemy(route[0], route[-1], random.choice((1, 2, 3, 5)), spiky)
            text = f"Add a {'spiky ' * spiky}{noun} at {place_name(enemy.at)}"
            yield Edit(text, True, added=enemy)


def _wider_gaps(site: LevelFeatures) -> Iterator[Edit]:
    for x, y, gap, floor_length in site.ledges():
        is_plank = site.level.tile((x, y)) is Tile.PLATFORM
        cells = [(x, y)] if is_plank else _shaft(site, x, y)
        if cells and floor_length > 2 and (x, y - 1) not in site.patrolled:
            side = "left" if gap.step > 0 else "right"
            text = f"Widen the gap at {columns_name(gap)} by 1 to the {side}"
            yield Edit.painting(text, cells, Tile.EMPTY, harder=True)


def _more_spikes(site: LevelFeatures) -> Iterator[Edit]:
    places = {cell for floor in site.floors for cell in floor.cells}
    for xs, y in site.spike_beds:
        for cell in ((xs[0] - 1, y), (xs[-1] + 1, y)):
            if cell in places and cell not in site.patrolled and site.are_empty([cell]):
                text = f"Extend the spikes to {place_name(cell)}"
                yield Edit.painting(text, [cell], Tile.SPIKES, harder=True)


def _fiercer_enemies(site: LevelFeatures) -> Iterator[Edit]:
    for enemy in site.level.enemies:
        name = f"the enemy at {place_name(enemy.at)}"
        if not enemy.spiky:
            yield Edit(f"Put spikes on {name}", True, (), enemy, replace(enemy, spiky=True))
        if enemy.span and enemy.speed < MAX_ENEMY_SPEED:
            faster = replace(enemy, speed=min(2 * enemy.speed + 1, MAX_ENEMY_SPEED))
            yield Edit(f"Speed up {name} to {faster.speed}", True, (), enemy, faster)
