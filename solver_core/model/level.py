"""A level: an immutable grid of tiles with its starts, entities and budget."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from solver_core.errors import InvalidValueError
from solver_core.model import limits
from solver_core.model.acceptance import AcceptedProblem
from solver_core.model.entity import Entity
from solver_core.model.fields import field_values
from solver_core.model.fixtures import Checkpoint, Portal, Spring
from solver_core.model.grid import Cell, Rect
from solver_core.model.intent import Mark
from solver_core.model.movers import Enemy, Lift
from solver_core.model.rooms import Room
from solver_core.model.tiles import Tile, is_standing_place

ENTITY_KINDS: tuple[type[Entity], ...] = (Enemy, Lift, Portal, Spring, Checkpoint)

_WITHOUT_TILES = str.maketrans("", "", "".join(Tile))
_COSMETIC = frozenset(
    ("id", "name", "locks", "rooms", "source", "variant_of", "variant_slip", "extra")
) | {"marks", "accepted"}
"""The fields of `Level` that no figure depends on."""
_ENTITY_KEYS = frozenset(kind.KEY for kind in ENTITY_KINDS)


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
    """A grid of tiles with its starts, entities and budget."""

    id: str
    rows: tuple[str, ...]
    _: KW_ONLY
    name: str = ""
    start: Cell | None = None
    starts: Mapping[str, Cell] = field(default_factory=dict, hash=False)
    """Starts that replace the shared one, by character id."""
    enemies: tuple[Enemy, ...] = ()
    lifts: tuple[Lift, ...] = ()
    portals: tuple[Portal, ...] = ()
    springs: tuple[Spring, ...] = ()
    """The heights of spring tiles that do not throw the default height."""
    checkpoints: tuple[Checkpoint, ...] = ()
    """In the order of play."""
    ceiling: bool = False
    moves: int | None = None
    """The budget of ticks. None is automatic."""
    characters: tuple[str, ...] | None = None
    """The ids that the level is meant for. None is all."""
    locks: tuple[Rect, ...] = ()
    """Regions that repairs and tuning leave alone."""
    rooms: tuple[Room, ...] = ()
    """In a level that joins the maps of a world."""
    marks: tuple[Mark, ...] = ()
    accepted: tuple[AcceptedProblem, ...] = ()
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
        for key in _ENTITY_KEYS:
            object.__setattr__(self, key, tuple(getattr(self, key)))
        self._check_rows()
        self._check_starts()
        for kind in ENTITY_KINDS:
            self._check_entities(kind)
        limits.require_at_most(len(self.rooms), limits.MAX_ROOMS, "rooms in a level")
        limits.require_at_most(len(self.marks), limits.MAX_MARKS, "marks in a level")
        limits.require_at_most(len(self.accepted), limits.MAX_ACCEPTED, "accepted problems")
        if self.moves is not None:
            limits.require_range("moves", self.moves, 1, limits.MAX_MOVES)
        if self.variant_slip is not None:
            limits.require_range("variant_slip", self.variant_slip, 0, 1)

    def _check_rows(self) -> None:
        width = self.width if self.rows else 0
        limits.require_size(width, self.height)
        for y, row in enumerate(self.rows):
            if len(row) != width:
                raise InvalidValueError(f"row {y} has {len(row)} cells, but row 0 has {width}")
        # This runs at every edit, so the cells are tested all at once.
        if others := (cells := "".join(self.rows)).translate(_WITHOUT_TILES):
            y, x = divmod(cells.index(others[0]), width)
            raise InvalidValueError(f"row {y}, column {x}: {others[0]!r} is not a tile")

    def _check_starts(self) -> None:
        if self.start is not None:
            self._require_inside("start", self.start)
        for character_id, cell in self.starts.items():
            self._require_inside(f"starts[{character_id!r}]", cell)

    def _check_entities(self, kind: type[Entity]) -> None:
        entities, width, height = self.entities_of(kind), self.width, self.height
        limits.require_at_most(len(entities), kind.LIMIT, f"{kind.KEY} in a level")
        first_at: dict[Cell, int] = {}
        for index, entity in enumerate(entities):
            if kind.TILE and (first := first_at.setdefault(entity.at, index)) != index:
                raise InvalidValueError(
                    f"{kind.KEY}[{first}] and {kind.KEY}[{index}] are both at {list(entity.at)}"
                )
            # This runs at every edit, so points are examined only if the bounds reach outside.
            x, y, across, down = entity.bounds
            if x < 0 or y < 0 or x + across > width or y + down > height:
                for name, cell in entity.named_points():
                    self._require_inside(f"{kind.KEY}[{index}].{name}", cell)

    def _require_inside(self, key: str, cell: Cell) -> None:
        if not self.contains(cell):
            raise InvalidValueError(
                f"{key} {list(cell)} is outside the {self.width}×{self.height} grid"
            )

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def entities(self) -> tuple[Entity, ...]:
        """All of them, kind by kind."""
        return tuple(entity for kind in ENTITY_KINDS for entity in self.entities_of(kind))

    def entities_of(self, kind: type[Entity]) -> tuple[Entity, ...]:
        entities: tuple[Entity, ...] = getattr(self, kind.KEY)
        return entities

    @property
    def content_key(self) -> Hashable:
        """Everything in the level that its figures depend on. Its repr is the same in every run."""
        entities = tuple((entity.KEY, entity.content_key) for entity in self.entities)
        return field_values(self, _COSMETIC | _ENTITY_KEYS), entities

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

    def kind_of(self, enemy: Enemy) -> str:
        """It flies unless it keeps to a floor. The kinds also name the sprites."""
        below = self.tile((enemy.at[0], enemy.at[1] + 1))
        if enemy.at[1] == enemy.to[1] and is_standing_place(Tile.EMPTY, below):
            return "spiky" if enemy.spiky else "walker"
        return "flying_spiky" if enemy.spiky else "flying"

    def with_tiles(self, tiles: Mapping[Cell, str]) -> "Level":
        """A copy with these cells painted. Cells outside the grid are ignored."""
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

    def with_entities(self, entities: Iterable[Entity], **changes: Any) -> "Level":
        """A copy with exactly these entities, and with `changes` made to other fields."""
        by_kind: dict[str, Any] = {key: [] for key in _ENTITY_KEYS}
        for entity in entities:
            by_kind[entity.KEY].append(entity)
        return replace(self, **by_kind, **changes)
