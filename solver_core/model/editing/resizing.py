"""Adding and removing rows and columns, with starts, entities and marked blocks carried along."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from solver_core.model import GROUND, TILES, Cell, Level, Rect, Tile, limits
from solver_core.model.acceptance import moved_acceptances
from solver_core.model.editing.shapes import bounds
from solver_core.model.intent import moved_marks
from solver_core.model.tiles import Stretch


class Margins(NamedTuple):
    """The cells to add at each side, or when negative to cut off."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0


@dataclass(frozen=True, slots=True)
class _Splice:
    """Along one axis: `added` new lines take the place of `removed` lines at `index`."""

    index: int = 0
    removed: int = 0
    added: int = 0

    def keeps(self, line: int) -> bool:
        return not 0 <= line - self.index < self.removed

    def moved(self, line: int) -> int:
        """A line that is removed goes to the first one after the cut."""
        return line if line < self.index else max(line - self.removed, self.index) + self.added

    def span(self, first: int, length: int) -> tuple[int, int]:
        last = first + length - 1
        return self.moved(first), self.moved(last) - self.moved(first) + self.keeps(last)


def insert_columns(level: Level, x: int, count: int = 1, *, stretch: bool = True) -> Level:
    """Insert before column `x`. With `stretch`, terrain that crosses the cut carries on."""
    limits.require_size(level.width + count, level.height)
    before, after = max(x - 1, 0), min(x, level.width - 1)
    direction = Stretch.ACROSS if stretch else Stretch.NONE
    rows = (
        row[:x] + _between(row[before], row[after], direction) * count + row[x:]
        for row in level.rows
    )
    return _with_new_rows(level, tuple(rows), _Splice(x, added=count), _Splice())


def insert_rows(level: Level, y: int, count: int = 1, *, stretch: bool = True) -> Level:
    """Insert above row `y`. With `stretch`, terrain that crosses the cut carries on."""
    limits.require_size(level.width, level.height + count)
    above, below = level.rows[max(y - 1, 0)], level.rows[min(y, level.height - 1)]
    direction = Stretch.DOWN if stretch else Stretch.NONE
    row = "".join(_between(a, b, direction) for a, b in zip(above, below, strict=True))
    rows = (*level.rows[:y], *(row,) * count, *level.rows[y:])
    return _with_new_rows(level, rows, _Splice(), _Splice(y, added=count))


def delete_columns(level: Level, x: int, count: int = 1) -> Level:
    """Entities in them go too. A start in them moves to the nearest column that is left."""
    rows = tuple(row[:x] + row[x + count :] for row in level.rows)
    return _with_new_rows(level, rows, _Splice(x, removed=count), _Splice())


def delete_rows(level: Level, y: int, count: int = 1) -> Level:
    rows = (*level.rows[:y], *level.rows[y + count :])
    return _with_new_rows(level, rows, _Splice(), _Splice(y, removed=count))


def resize(level: Level, margins: Margins, *, stretch: bool = True) -> Level:
    left, top, right, bottom = margins
    limits.require_size(level.width + left + right, level.height + top + bottom)
    # Cutting comes first, so that no intermediate level is over a limit.
    cut_left, cut_top, cut_right, cut_bottom = (max(-margin, 0) for margin in margins)
    limits.require_size(level.width - cut_left - cut_right, level.height - cut_top - cut_bottom)
    level = delete_columns(level, level.width - cut_right, cut_right)
    level = delete_rows(level, level.height - cut_bottom, cut_bottom)
    level = delete_rows(delete_columns(level, 0, cut_left), 0, cut_top)
    level = insert_columns(level, level.width, max(right, 0), stretch=stretch)
    level = insert_columns(level, 0, max(left, 0), stretch=stretch)
    level = insert_rows(level, level.height, max(bottom, 0), stretch=stretch)
    return insert_rows(level, 0, max(top, 0), stretch=stretch)


def lost_entities(before: Level, after: Level) -> Counter[str]:
    """How many of each kind have gone, by noun. Marks count too, as they hold notes."""
    old, new = (
        Counter([each.noun for each in level.entities] + ["mark"] * len(level.marks))
        for level in (before, after)
    )
    return old - new


def cut_routes(level: Level, margins: Margins) -> int:
    """How many movers and portals `resize` keeps, but with a point moved into the level."""
    left, top, right, bottom = margins
    kept = Rect(-left, -top, level.width + left + right, level.height + top + bottom)
    return sum(kept.covers(e.at) and not all(map(kept.covers, e.points)) for e in level.entities)


def _between(a: str, b: str, direction: Stretch) -> str:
    """The tile that fills a gap opened between two neighbours."""
    if direction and {a, b} <= GROUND:
        return next((each for each in (a, b) if TILES[Tile(each)].stretch & direction), Tile.SOLID)
    return a if a == b and TILES[Tile(a)].stretch & direction else Tile.EMPTY


def _with_new_rows(level: Level, rows: tuple[str, ...], across: _Splice, down: _Splice) -> Level:
    if not (across.removed or across.added or down.removed or down.added):
        return level
    width, height = len(rows[0]) if rows else 0, len(rows)
    limits.require_size(width, height)

    def move(cell: Cell) -> Cell:
        return min(across.moved(cell[0]), width - 1), min(down.moved(cell[1]), height - 1)

    def move_point(at: Cell, to: Cell) -> Cell:
        # A route that ended in the cut now ends just short of it.
        x = across.index - 1 if not across.keeps(to[0]) and at[0] < to[0] else to[0]
        y = down.index - 1 if not down.keeps(to[1]) and at[1] < to[1] else to[1]
        return move((x, y))

    def move_block(block: Rect) -> Rect | None:
        (x, w), (y, h) = across.span(block.x, block.width), down.span(block.y, block.height)
        return Rect(x, y, w, h) if w > 0 and h > 0 else None

    kept = (each for each in level.entities if across.keeps(each.at[0]) and down.keeps(each.at[1]))
    return level.with_entities(
        (entity.mapped(partial(move_point, entity.at)) for entity in kept),
        rows=rows,
        start=move(level.start) if level.start else None,
        starts={id_: move(cell) for id_, cell in level.starts.items()},
        locks=tuple(filter(None, map(move_block, level.locks))),
        marks=moved_marks(level.marks, move_block),
        accepted=moved_acceptances(level.accepted, bounds(level), move_block),
        rooms=tuple(replace(it, area=area) for it in level.rooms if (area := move_block(it.area))),
    )
