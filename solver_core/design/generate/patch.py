"""The piece of a level's grid that one segment draws on."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from solver_core.design.generate.settings import Ingredient, Part
from solver_core.design.generate.terrain_limits import TerrainLimits
from solver_core.design.tile_sets import OPEN, SOLID_TERRAIN
from solver_core.model import Cell, Entity, Tile

Grid = list[list[Tile]]


@dataclass(frozen=True, slots=True)
class Patch:
    """x runs from 0 in the direction of play. y runs upward, from 0 just above the floor.

    A terrain method leaves its first and last columns as level floor, so that any two join.
    """

    grid: Grid
    entities: list[Entity]
    """Those of this patch alone."""
    limits: TerrainLimits
    random: Random
    origin: Cell
    direction: int
    width: int
    depth: int
    """Rows of ground under the floor."""
    sky: int
    """Rows of air above it."""

    @property
    def columns(self) -> range:
        return range(self.width)

    @property
    def inside(self) -> range:
        return range(1, self.width - 1)

    @property
    def can_dig(self) -> bool:
        """Only in the bottom storey: higher up, a fall would cost time and not a life."""
        return self.has(Ingredient.GAPS) and self.cell(0, -self.depth)[1] == len(self.grid) - 1

    def has(self, part: Part) -> bool:
        return self.limits.has(part)

    def cell(self, x: int, y: int) -> Cell:
        return self.origin[0] + self.direction * x, self.origin[1] - y

    def corner(self, x: int, y: int, width: int) -> Cell:
        """The left cell of a run of `width` that begins at x, whichever way play goes."""
        return min(self.cell(x, y), self.cell(x + width - 1, y))

    def tile(self, x: int, y: int) -> Tile | None:
        """None outside the patch."""
        if 0 <= x < self.width and -self.depth <= y < self.sky:
            return self.grid[self.origin[1] - y][self.origin[0] + self.direction * x]
        return None

    def is_open(self, x: int, y: int) -> bool:
        return self.tile(x, y) in OPEN

    def surface(self, x: int) -> int:
        """The y just above the column's ground: −`depth` in a pit."""
        y = -self.depth
        while self.tile(x, y) in SOLID_TERRAIN:
            y += 1
        return y

    def cliff_height(self) -> int:
        """More than the weakest jumper gets onto, if there is room."""
        least = int(self.limits.climb) + 1 if self.limits.needs_help(self.sky) else 0
        return min(max(self.random.randint(4, 6), least), self.limits.tallest_cliff(self.sky))

    def fill(self, xs: Iterable[int], ys: Iterable[int], tile: Tile) -> None:
        """Whatever falls outside the patch is left out."""
        columns = [self.origin[0] + self.direction * x for x in xs if 0 <= x < self.width]
        for y in ys:
            if -self.depth <= y < self.sky:
                row = self.grid[self.origin[1] - y]
                for column in columns:
                    row[column] = tile

    def put(self, x: int, y: int, tile: Tile) -> None:
        self.fill([x], [y], tile)

    def ground(self, xs: Iterable[int], top: int) -> None:
        """Raise or lower the ground so that one stands at `top`."""
        for x in xs:
            self.fill([x], range(top, self.surface(x)), Tile.EMPTY)
            self.fill([x], range(-self.depth, top), Tile.SOLID)

    def overhang(self, xs: range, bottom: int) -> None:
        """Rock from the top of the level down to `bottom`, wider where it hangs from."""
        self.fill(xs, range(bottom, self.sky), Tile.SOLID)
        flare = max(self.sky - 2, bottom + self.limits.body + 2)
        self.fill([xs.start - 1, xs.stop], range(flare, self.sky), Tile.SOLID)

    def chasm(self, xs: range, rim: int = 0) -> None:
        """A pit if one can be dug, or else a trench."""
        if self.can_dig:
            self.ground(xs, -self.depth)
        else:
            self.trench(xs, rim)

    def trench(self, xs: range, rim: int = 0) -> None:
        """A dip one row below `rim`, if the ground is deep enough, with spikes if allowed."""
        bottom = max(rim - 1, 1 - self.depth)
        self.ground(xs, bottom)
        self.spikes(xs, bottom)

    def spikes(self, xs: Iterable[int], y: int = 0) -> None:
        if self.has(Ingredient.SPIKES):
            self.fill(xs, [y], Tile.SPIKES)

    def coins(self, xs: Iterable[int], y: int) -> None:
        if self.has(Ingredient.COINS):
            self.fill([x for x in xs if self.is_open(x, y)], [y], Tile.COIN)

    def arc(self, over: range, y: int = 0) -> None:
        """Coins along the jump that crosses these columns from a floor at `y`."""
        if over:
            self.coins([over.start - 1, over.stop], y + 1)
            self.coins(over, y + 2)

    def centred(self, length: int) -> range:
        length = min(length, len(self.inside))
        start = (self.width - length) // 2
        return range(start, start + length)

    def spaced(self, length: int, between: int, most: int = 3) -> list[range]:
        """As many runs of `length` columns as fit, `between` apart, in the middle."""
        length = min(length, len(self.inside))
        count = min((len(self.inside) + between) // (length + between), most)
        whole = self.centred(count * (length + between) - between)
        return [range(x, x + length) for x in whole[:: length + between]] if length else []
