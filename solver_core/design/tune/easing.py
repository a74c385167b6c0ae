"""The edits that should make a level easier."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from solver_core.design.proposal import place_name
from solver_core.design.tune.edit import Edit, columns_name
from solver_core.design.tune.level_features import Ledge, LevelFeatures, TileRun
from solver_core.model import Tile

_LONGEST_BRIDGE = 10
_COLUMNS_BETWEEN_HEARTS = 12


def easing_edits(features: LevelFeatures) -> Iterator[Edit]:
    for ledge in features.ledges():
        yield from _safer_gap(features, ledge)
    yield from _fewer_spikes(features)
    yield from _easier_enemies(features)
    yield from _hearts(features)


def _safer_gap(features: LevelFeatures, ledge: Ledge) -> Iterator[Edit]:
    level, gap, y = features.level, ledge.gap, ledge.y
    tile, name = level.tile((ledge.x, y)), columns_name(gap)
    # The new ground is as thick as the old, so that it looks like part of it.
    rows = list(takewhile(lambda row: level.tile((ledge.x, row)) is tile, range(y, level.height)))
    for width in (1, 2):
        cells = [(x, row) for x in gap[:width] for row in rows]
        closes = width == len(gap)
        if width <= len(gap) and features.are_empty(cells) and not (closes and gap.step < 0):
            side = "left" if gap.step > 0 else "right"
            narrows = f"Narrow the gap at {name} by {width} from the {side}"
            text = f"Close the gap at {name}" if closes else narrows
            yield Edit.painting(text, cells, tile, harder=False)
    if gap.step > 0 and 2 < len(gap) <= _LONGEST_BRIDGE:
        text = f"Bridge the gap at {name}"
        yield Edit.painting(text, TileRun(gap, y).cells, Tile.PLATFORM, harder=False)
    if gap.step > 0 and len(gap) > 3:
        middle = gap[(len(gap) - 2) // 2 :][: 2 + len(gap) % 2]
        text = f"Add a platform in the gap at {name}"
        yield Edit.painting(text, TileRun(middle, y).cells, Tile.PLATFORM, harder=False)


def _fewer_spikes(features: LevelFeatures) -> Iterator[Edit]:
    for xs, y in features.spike_beds:
        parts = [xs, xs[:1], xs[-1:], xs[: len(xs) // 2], xs[len(xs) // 2 :]]
        for part in dict.fromkeys(filter(None, parts)):
            text = f"Remove the spikes at {columns_name(part)}, row {y}"
            yield Edit.painting(text, TileRun(part, y).cells, Tile.EMPTY, harder=False)


def _easier_enemies(features: LevelFeatures) -> Iterator[Edit]:
    for enemy in features.level.enemies:
        name = f"the enemy at {place_name(enemy.at)}"
        yield Edit(f"Remove {name}", False, removed=enemy)
        if enemy.spiky:
            yield Edit(f"Take the spikes off {name}", False, (), enemy, replace(enemy, spiky=False))
        if enemy.speed > 1 and enemy.span:
            slower = replace(enemy, speed=enemy.speed // 2)
            yield Edit(f"Slow {name} to speed {slower.speed}", False, (), enemy, slower)
        if enemy.speed and enemy.span > 2:
            x, y = enemy.position(enemy.span // 2)
            shorter = replace(enemy, to=(int(x), int(y)))
            yield Edit(f"Halve the route of {name}", False, (), enemy, shorter)


def _hearts(features: LevelFeatures) -> Iterator[Edit]:
    """On the busiest floor of each part of the level."""
    places = [cell for cell in features.floor_cells if cell not in features.patrolled]
    places.sort(key=lambda cell: -features.traffic[cell[1], cell[0]])
    served = set()
    for x, y in places:
        part = (x // _COLUMNS_BETWEEN_HEARTS, y // _COLUMNS_BETWEEN_HEARTS)
        edit = Edit(f"Add a heart at {place_name((x, y))}", False, (((x, y), Tile.HEART),))
        if part not in served and features.are_empty([(x, y)]) and features.allows(edit):
            served.add(part)
            yield edit
