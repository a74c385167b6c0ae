"""A level: an immutable grid of tiles with its starts, enemies and budget."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, NamedTuple

from solver_core.errors import InvalidValueError
from solver_core.model import limits
from solver_core.model.tiles import Tile

Cell = tuple[int, int]
"""Column and row, from the top left."""

_NOT_A_TILE = re.compile(f"[^{re.escape(''.join(Tile))}]")


class Rect(NamedTuple):
    """A block of cells."""

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def spanning(cls, a: Cell, b: Cell) -> "Rect":
        return cls(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]) + 1, abs(a[1] - b[1]) + 1)

    def covers(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.x < self.width and 0 <= cell[1] - self.y < self.height

    def cells(self) -> Iterator[Cell]:
        for y in range(self.y, self.y + self.height):
            for x in range(self.x, self.x + self.width):
                yield x, y


@dataclass(frozen=True, slots=True)
class Enemy:
    """Walks from `at` to `to` and back for ever, at `speed` tiles a second."""

    at: Cell
    to: Cell
    speed: int = 2
    spiky: bool = False
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False, kw_only=True)

    def __post_init__(self) -> None:
        limits.require_range("speed", self.speed, 0, limits.MAX_ENEMY_SPEED)
        if self.at[0] != self.to[0] and self.at[1] != self.to[1]:
            raise InvalidValueError(
                f"to {list(self.to)} must share a row or a column with at {list(self.at)}"
            )

    @property
    def span(self) -> int:
        """The steps from one end of the route to the other."""
        return abs(self.to[0] - self.at[0]) + abs(self.to[1] - self.at[1])

    def position(self, steps: float) -> tuple[float, float]:
        """Where it is after `steps` steps; a fraction lies between two cells."""
        if not self.span:
            return self.at
        out = self.span - abs(steps % (2 * self.span) - self.span)
        (x, y), (to_x, to_y) = self.at, self.to
        return x + (to_x - x) // self.span * out, y + (to_y - y) // self.span * out


@dataclass(frozen=True, slots=True)
class Source:
    """The file that a level was imported from, and follows."""

    path: str
    """Absolute. The pack file holds it relative to its own folder."""
    part: str = ""
    """Which level of the file, when it holds several."""
    imported: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """What the last import gave, to tell local edits from changes in the source."""


@dataclass(frozen=True, slots=True)
class Level:
    id: str
    rows: tuple[str, ...]
    _: KW_ONLY
    name: str = ""
    start: Cell | None = None
    starts: Mapping[str, Cell] = field(default_factory=dict, hash=False)
    """Starts that replace the shared one, by character id."""
    enemies: tuple[Enemy, ...] = ()
    ceiling: bool = False
    moves: int | None = None
    """The budget of ticks. None is automatic."""
    characters: tuple[str, ...] | None = None
    """The ids that the level is meant for. None is all."""
    locks: tuple[Rect, ...] = ()
    """Regions that repairs and tuning leave alone."""
    source: Source | None = None
    variant_of: str | None = None
    """On a variant: the id of the level that it stands in for."""
    variant_slip: float | None = None
    """On a variant: the slip of the players that it is made for."""
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Keys of the pack file that this version does not know."""

    def __post_init__(self) -> None:
        if not self.id:
            raise InvalidValueError("id must not be empty")
        object.__setattr__(self, "rows", tuple(self.rows))
        object.__setattr__(self, "enemies", tuple(self.enemies))
        self._check_rows()
        self._check_places()
        if self.moves is not None:
            limits.require_range("moves", self.moves, 1, limits.MAX_MOVES)
        if self.variant_slip is not None:
            limits.require_range("variant_slip", self.variant_slip, 0, 1)

    def _check_rows(self) -> None:
        limits.require_size(self.width if self.rows else 0, self.height)
        for y, row in enumerate(self.rows):
            if len(row) != self.width:
                raise InvalidValueError(f"row {y} has {len(row)} cells, but row 0 has {self.width}")
            if found := _NOT_A_TILE.search(row):
                raise InvalidValueError(
                    f"row {y}, column {found.start()}: {found.group()!r} is not a tile"
                )

    def _check_places(self) -> None:
        limits.require_at_most(len(self.enemies), limits.MAX_ENEMIES, "enemies in a level")
        if self.start is not None:
            self._require_inside("start", self.start)
        for character_id, cell in self.starts.items():
            self._require_inside(f"starts[{character_id!r}]", cell)
        for index, enemy in enumerate(self.enemies):
            self._require_inside(f"enemies[{index}].at", enemy.at)
            self._require_inside(f"enemies[{index}].to", enemy.to)

    def _require_inside(self, key: str, cell: Cell) -> None:
        if not self.contains(cell):
            raise InvalidValueError(
                f"{key} {list(cell)} is outside the {self.width}×{self.height} grid"
            )

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def tile(self, cell: Cell) -> Tile:
        """The tile at `cell`. Cells outside the grid are empty."""
        return Tile(self.rows[cell[1]][cell[0]]) if self.contains(cell) else Tile.EMPTY

    def find(self, tile: Tile) -> list[Cell]:
        """Every cell that holds `tile`, row by row."""
        pattern = re.compile(re.escape(tile))
        return [
            (hit.start(), y) for y, row in enumerate(self.rows) for hit in pattern.finditer(row)
        ]

    def start_of(self, character_id: str) -> Cell | None:
        return self.starts.get(character_id, self.start)

    def is_meant_for(self, character_id: str) -> bool:
        return self.characters is None or character_id in self.characters

    def is_locked(self, cell: Cell) -> bool:
        return any(lock.covers(cell) for lock in self.locks)

    def with_tiles(self, tiles: Mapping[Cell, str]) -> "Level":
        """A copy with these cells painted. Cells outside the grid are passed over."""
        changed: defaultdict[int, dict[int, str]] = defaultdict(dict)
        for (x, y), tile in tiles.items():
            if self.contains((x, y)):
                changed[y][x] = tile
        rows = list(self.rows)
        for y, painted in changed.items():
            row = list(rows[y])
            for x, tile in painted.items():
                row[x] = tile
            rows[y] = "".join(row)
        return replace(self, rows=tuple(rows))
