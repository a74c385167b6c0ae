"""The edits that should make a level easier, and those that should make it harder."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from random import Random

from solver_core.analysis.difference import entity_name, place_name
from solver_core.design.tune.checkpoints import new_checkpoints
from solver_core.design.tune.edit import Edit
from solver_core.design.tune.level_features import Ledge, LevelFeatures, TileRun
from solver_core.design.tune.lifts import lift_edits
from solver_core.model import Cell, Enemy, Level, Tile
from solver_core.model.grid import line
from solver_core.model.limits import MAX_ENEMIES, MAX_ENEMY_SPEED

_LONGEST_BRIDGE = 10
_COLUMNS_BETWEEN_HEARTS = 12
_DEEPEST_PIT = 8


def easing_edits(features: LevelFeatures) -> Iterator[Edit]:
    for ledge in features.ledges():
        yield from _safer_gap(features, ledge)
    yield from _fewer_spikes(features)
    yield from _easier_enemies(features)
    yield from _hearts(features)
    yield from lift_edits(features, harder=False)
    yield from new_checkpoints(features)


def _safer_gap(features: LevelFeatures, ledge: Ledge) -> Iterator[Edit]:
    level, gap, y = features.level, ledge.gap, ledge.y
    tile = level.tile((ledge.x, y))
    # The new ground is as thick as the old, so that it looks like part of it.
    rows = list(takewhile(lambda row: level.tile((ledge.x, row)) is tile, range(y, level.height)))
    if tile is not Tile.SOLID:
        tile, rows = Tile.PLATFORM, [y]
    blocks = [(tile, [(x, row) for x in gap[:width] for row in rows]) for width in (1, 2)]
    if 2 < len(gap) <= _LONGEST_BRIDGE:
        blocks.append((Tile.PLATFORM, TileRun(gap, y).cells))
    if len(gap) > 2:
        middle = gap[(len(gap) - 2) // 2 :][: 2 + len(gap) % 2]
        blocks.append((Tile.PLATFORM, TileRun(middle, y).cells))
        # One stepping stone, at the height of the ledge or part of the way up a jump.
        blocks += [(Tile.PLATFORM, [((gap[0] + gap[-1]) // 2, y - up)]) for up in range(3)]
    for new, cells in blocks:
        if features.are_empty(cells):
            yield Edit.adding(new, cells)


def _fewer_spikes(features: LevelFeatures) -> Iterator[Edit]:
    for xs, y in features.spike_beds:
        parts = [xs, xs[:1], xs[-1:], xs[: len(xs) // 2], xs[len(xs) // 2 :]]
        for part in filter(None, parts):
            yield Edit.erasing(Tile.SPIKES, TileRun(part, y).cells)


def _easier_enemies(features: LevelFeatures) -> Iterator[Edit]:
    for enemy in features.level.enemies:
        name = entity_name(enemy)
        yield Edit(f"Remove {name}", False, removed=enemy)
        if enemy.spiky:
            yield Edit(f"Take the spikes off {name}", False, (), enemy, replace(enemy, spiky=False))
        if enemy.speed > 1 and enemy.period > 1:
            slower = replace(enemy, speed=max(enemy.speed // 2, 1))
            yield Edit(f"Slow {name} to speed {slower.speed:g}", False, (), enemy, slower)
        if enemy.speed and enemy.span > 2 and not enemy.via:
            shorter = replace(enemy, to=line(enemy.at, enemy.to)[enemy.span // 2])
            text = f"Shorten the route of {name} to end at {place_name(shorter.to)}"
            yield Edit(text, False, (), enemy, shorter)


def _hearts(features: LevelFeatures) -> Iterator[Edit]:
    """On the busiest floor of each part of the level."""
    places = [cell for cell in features.floor_cells if cell not in features.patrolled]
    places.sort(key=lambda cell: -features.traffic[cell[1], cell[0]])
    served = set()
    for x, y in places:
        part = (x // _COLUMNS_BETWEEN_HEARTS, y // _COLUMNS_BETWEEN_HEARTS)
        edit = Edit.adding(Tile.HEART, [(x, y)])
        if part not in served and features.are_empty([(x, y)]) and features.allows(edit):
            served.add(part)
            yield edit


def hardening_edits(features: LevelFeatures, random: Random) -> Iterator[Edit]:
    for xs, y in features.floors:
        for start in range(len(xs)):
            for length in (1, 2, 3, 4):
                part = TileRun(xs[start : start + length], y)
                if len(part.xs) == length and random.random() < 0.5:
                    yield from _floor_hazards(features, part, 0 < start < len(xs) - length)
            yield from _enemies_on_floor(features, TileRun(xs[start : start + 5], y), random)
    for ledge in features.ledges():
        x = random.choice(ledge.gap)
        yield from _new_enemy(features, [(x, ledge.y - up) for up in range(4, -1, -1)], random)
    yield from _wider_gaps(features)
    yield from _more_spikes(features)
    yield from _harder_enemies(features)
    yield from lift_edits(features, harder=True)
    for cell in features.level.find(Tile.HEART):
        if not any(mark.area.covers(cell) for mark in features.level.marks):
            yield Edit.erasing(Tile.HEART, [cell])


def _floor_hazards(features: LevelFeatures, part: TileRun, is_mid_floor: bool) -> Iterator[Edit]:
    if not features.patrolled.isdisjoint(part.cells):
        return
    if is_mid_floor and features.are_empty(part.cells):
        yield Edit.adding(Tile.SPIKES, part.cells)
    shafts = [_shaft(features.level, x, part.y + 1) for x in part.xs]
    if is_mid_floor and all(shafts):
        yield Edit.erasing(Tile.SOLID, [cell for shaft in shafts for cell in shaft])
    for height in range(2, 6):
        roof = TileRun(part.xs, part.y - height)
        is_roofed = all(features.level.tile((x, y - 1)) is Tile.SOLID for x, y in roof.cells)
        if is_roofed and features.are_empty(roof.cells):
            yield Edit.adding(Tile.SPIKES, roof.cells)


def _shaft(level: Level, x: int, top: int) -> list[Cell]:
    """The cells to clear for a pit, or none unless they are plain ground all the way down."""
    cells = [(x, y) for y in range(top, level.height)]
    is_plain = len(cells) <= _DEEPEST_PIT and all(level.tile(c) is Tile.SOLID for c in cells)
    return cells if is_plain else []


def _enemies_on_floor(features: LevelFeatures, floor: TileRun, random: Random) -> Iterator[Edit]:
    (x, *_), y = floor
    height = random.randint(2, 3)
    yield from _new_enemy(features, floor.cells[::-1], random)
    flight = [(column, y - height) for column in range(x, x + 4)]
    for route in (flight, [(x, y - up) for up in range(4)]):
        if random.random() < 0.4:
            yield from _new_enemy(features, route, random)


def _new_enemy(features: LevelFeatures, route: list[Cell], random: Random) -> Iterator[Edit]:
    is_free = features.patrolled.isdisjoint(route) and all(map(features.is_open, route))
    if len(route) > 2 and is_free and len(features.level.enemies) < MAX_ENEMIES - 100:
        spiky = random.random() < 0.5
        enemy = Enemy(route[0], route[-1], random.choice((1, 2, 3, 5)), spiky)
        noun = "a spiky enemy" if spiky else "an enemy"
        text = f"Add {noun} from {place_name(enemy.at)} to {place_name(enemy.to)}"
        yield Edit(text, True, added=enemy)


def _wider_gaps(features: LevelFeatures) -> Iterator[Edit]:
    for x, y, _, floor_length in features.ledges():
        is_platform = features.level.tile((x, y)) is Tile.PLATFORM
        cells = [(x, y)] if is_platform else _shaft(features.level, x, y)
        if cells and floor_length > 2 and (x, y - 1) not in features.patrolled:
            yield Edit.erasing(features.level.tile((x, y)), cells)


def _more_spikes(features: LevelFeatures) -> Iterator[Edit]:
    places = set(features.floor_cells)
    for xs, y in features.spike_beds:
        for cell in ((xs[0] - 1, y), (xs[-1] + 1, y)):
            if cell in places and cell not in features.patrolled and features.are_empty([cell]):
                yield Edit.adding(Tile.SPIKES, [cell])


def _harder_enemies(features: LevelFeatures) -> Iterator[Edit]:
    for enemy in features.level.enemies:
        name = entity_name(enemy)
        if not enemy.spiky:
            yield Edit(f"Put spikes on {name}", True, (), enemy, replace(enemy, spiky=True))
        if enemy.period > 1 and enemy.speed < MAX_ENEMY_SPEED:
            faster = replace(enemy, speed=min(2 * enemy.speed + 1, MAX_ENEMY_SPEED))
            yield Edit(f"Speed up {name} to speed {faster.speed:g}", True, (), enemy, faster)
