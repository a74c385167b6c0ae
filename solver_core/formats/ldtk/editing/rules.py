"""The rules of LDtk's auto-layers: where each applies, and which tiles it puts there."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct, field
from numpy.typing import NDArray

from solver_core.formats.ldtk.records import Ratio
from solver_core.formats.maps.records import Count, Integer, Size

Mask = NDArray[np.bool_]

_ANYTHING = 1_000_001
_GROUP_STEP = 1_000
_OUTSIDE = -1


class Rule(Struct, rename="camel"):
    uid: Integer
    size: Annotated[int, Meta(ge=1, le=99)]
    pattern: list[Integer]
    active: bool = True
    tile_rects_ids: list[list[Count]] = []
    tile_ids: list[Count] | None = None
    """Before LDtk 1.5."""
    tile_mode: str = "Single"
    alpha: float | None = None
    chance: float = 1
    break_on_match: bool = False
    out_of_bounds_value: Integer | None = None
    flip_x: bool = False
    flip_y: bool = False
    checker: str = "None"
    x_modulo: Size = 1
    y_modulo: Size = 1
    x_offset: Integer | None = None
    """Absent in old versions, which also stop at the first flip that matches."""
    y_offset: Integer = 0
    pivot_x: Ratio = 0
    pivot_y: Ratio = 0
    tile_x_offset: Integer = 0
    tile_y_offset: Integer = 0
    tile_random_x_min: Integer = 0
    tile_random_x_max: Integer = 0
    tile_random_y_min: Integer = 0
    tile_random_y_max: Integer = 0
    perlin_active: bool = False

    @property
    def choices(self) -> list[list[int]]:
        """It picks one of these at each cell, and draws all its tiles."""
        if not self.tile_ids:
            return self.tile_rects_ids
        return [[it] for it in self.tile_ids] if self.tile_mode == "Single" else [self.tile_ids]

    @property
    def scatter(self) -> tuple[tuple[int, int, int], ...]:
        """Across and down: the fixed offset of its tiles, and the range of the random one."""
        return (
            (self.tile_x_offset, self.tile_random_x_min, self.tile_random_x_max),
            (self.tile_y_offset, self.tile_random_y_min, self.tile_random_y_max),
        )


class RuleGroup(Struct, rename="camel"):
    uid: Integer
    rules: list[Rule] = []
    active: bool = True
    is_optional: bool = False
    required_biome_values: list[str] = []
    biome_requirement_mode: int = 0

    def applies(self, optional: Sequence[int], biomes: Sequence[object] | None) -> bool:
        if self.active and self.required_biome_values and biomes is not None:
            test = all if self.biome_requirement_mode else any
            return test(it in biomes for it in self.required_biome_values)
        return (self.active and not self.is_optional) or self.uid in optional


class PixelData(Struct, rename="camel"):
    opaque_tiles: str = ""


class Sheet(Struct, rename="camel"):
    """The layout of a tileset's image."""

    tile_grid_size: Size = 16
    px_wid: Count = 0
    spacing: Count = 0
    padding: Count = 0
    pixel_data: PixelData | None = field(name="cachedPixelData", default=None)

    def cell(self, tile: int) -> tuple[int, int]:
        columns = -(-(self.px_wid - 2 * self.padding) // (self.tile_grid_size + self.spacing))
        row, column = divmod(tile, max(columns, 1))
        return column, row

    def source(self, tile: int) -> list[int]:
        return [self.padding + it * (self.tile_grid_size + self.spacing) for it in self.cell(tile)]

    def is_opaque(self, tile: int) -> bool:
        return bool(self.pixel_data and self.pixel_data.opaque_tiles[tile : tile + 1] == "1")


def matches(
    rule: Rule, values: NDArray[np.int64], groups: Mapping[int, int], seed: int
) -> NDArray[np.uint8]:
    """For each cell, a bit for each of the four flips in which the rule applies, noise aside."""
    height, width = values.shape
    y, x = np.mgrid[:height, :width]
    allowed = _on_beat(rule, x, y)
    if rule.chance < 1:
        allowed &= _random(seed + rule.uid, x, y, 100) < rule.chance * 100
    reach = rule.size // 2
    outside = _OUTSIDE if rule.out_of_bounds_value is None else rule.out_of_bounds_value
    padded = np.pad(values, reach, constant_values=outside)
    tests = {it: _passes(it, padded, groups) for it in set(rule.pattern) - {0}}
    found = np.zeros(values.shape, np.uint8)
    for flips in range(4):
        if (flips & 1 and not rule.flip_x) or (flips & 2 and not rule.flip_y):
            continue
        only_first = rule.break_on_match or rule.x_offset is None
        fits = allowed & (found == 0) if only_first else allowed.copy()
        for position, wanted in enumerate(rule.pattern[: rule.size**2]):
            if wanted:
                row, column = divmod(position, rule.size)
                column = rule.size - 1 - column if flips & 1 else column
                row = rule.size - 1 - row if flips & 2 else row
                fits &= tests[wanted][row : row + height, column : column + width]
        found[fits] |= 1 << flips
    return found


def _on_beat(rule: Rule, x: NDArray[np.int64], y: NDArray[np.int64]) -> Mask:
    """A rule may apply in every few rows or columns only."""
    across = (
        x + y // rule.y_modulo % 2 if rule.checker == "Horizontal" else x - (rule.x_offset or 0)
    )
    down = y + x // rule.x_modulo % 2 if rule.checker == "Vertical" else y - rule.y_offset
    found: Mask = (across % rule.x_modulo == 0) & (down % rule.y_modulo == 0)
    return found


def _passes(wanted: int, values: NDArray[np.int64], groups: Mapping[int, int]) -> Mask:
    """A pattern asks for a value, a group of values or any value. A minus forbids it."""
    if abs(wanted) == _ANYTHING:
        has = values != 0
    elif abs(wanted) >= _GROUP_STEP:
        group = abs(wanted) // _GROUP_STEP - 1
        has = np.isin(values, [value for value, it in groups.items() if it == group])
    else:
        has = values == abs(wanted)
    found: Mask = (has == (wanted > 0)) & (values != _OUTSIDE)
    return found


def _random(seed: int, x: Any, y: Any, count: int) -> Any:
    """LDtk's hash of a cell, with the rounding of JavaScript, in which it runs."""
    mixed = np.asarray(seed + x * 374761393 + y * 668265263, np.int64).astype(np.int32)
    mixed = ((mixed ^ mixed >> 13) * 1274126177.0).astype(np.int64).astype(np.int32)
    return (mixed ^ mixed >> 16) % count


def placed_tiles(
    rule: Rule,
    cell: tuple[int, int],
    flips: int,
    seed: int,
    sheet: Sheet,
    grid: int,
    pivot: tuple[float, float],
) -> Iterator[tuple[int, list[int]]]:
    """The tiles that a match draws, each with its position in pixels."""
    seed += rule.uid
    choices = rule.choices
    tiles = choices[_random(seed + (0 if rule.tile_ids else flips), *cell, len(choices))]
    for tile in tiles:
        position = []
        for axis, (fixed, low, high) in enumerate(rule.scatter):
            offset = fixed + low + int(_random(seed + (axis or flips), *cell, abs(high - low) + 1))
            if rule.tile_mode != "Single":
                places = [sheet.cell(it)[axis] for it in tiles]
                anchor = min(places) + (rule.pivot_x, rule.pivot_y)[axis] * (
                    max(places) - min(places)
                )
                offset += int((sheet.cell(tile)[axis] - anchor + pivot[axis]) * grid)
            position.append(cell[axis] * grid + (-offset if flips >> axis & 1 else offset))
        yield tile, position
