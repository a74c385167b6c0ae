"""Carries the edits made here over to a fresh import of the same level."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from solver_core.formats.importer.baseline import last_import, legend_of, omissions_of
from solver_core.formats.maps.realignment import IN_DOUBT, Realignment, landmarks, realign
from solver_core.formats.maps.shapes import view_of
from solver_core.formats.worlds.rearranging import rearranged
from solver_core.model import ENTITY_KINDS, Cell, Entity, Level, Rect, Tile
from solver_core.model.acceptance import moved_acceptances
from solver_core.model.editing.placing import add_entities
from solver_core.model.editing.shapes import bounds, overlap
from solver_core.model.intent import moved_marks
from solver_core.phrasing import plural
from solver_core.tile_art import letters_of

SETTINGS = {
    "name": "name",
    "ceiling": "ceiling",
    "moves": "budget",
    "characters": "list of characters",
}
"""The fields of a level that a map may give, with what the designer calls them."""
_IN_PLACE = Realignment.by((0, 0))


@dataclass(frozen=True, slots=True)
class Merge:
    ours: Level
    """The source's changes, with every edit made here on top."""
    theirs: Level
    """The source's tiles and entities. Starts, goals and settings made here are still kept."""
    clash: str = ""
    """Why the designer has to choose. Without it, `ours` loses nothing."""


def merge(local: Level, fresh: Level) -> Merge | None:
    """None if the source gives what it gave last time."""
    then, now = last_import(local), last_import(fresh)
    if then == now:
        relabelled = replace(local, source=fresh.source)
        same = all(part(local) == part(fresh) for part in (legend_of, omissions_of))
        return None if same else Merge(relabelled, relabelled)
    if then is None or now is None:
        mine = replace(local, source=fresh.source)
        same = (local.rows, local.entities) == (fresh.rows, fresh.entities)
        clash = "" if same else "there is no record of which edits were made here"
        return Merge(mine, _EditTransfer(local, fresh, fresh, _IN_PLACE).with_settings(), clash)
    base, old, new = then.level, then.origin, now.origin
    if (local.width, local.height) != (base.width, base.height):
        # Edits are found by comparing cells, so first align the old import with the edited level.
        base = _reframed(base, alignment(base, local), local)
        moves = Realignment.by(alignment(local, fresh))
        theirs = _EditTransfer(local, base, fresh, moves).with_settings()
        return Merge(replace(local, source=fresh.source), theirs, "it was resized here")
    clashes: list[str] = []
    moves = _IN_PLACE
    if base.rooms:
        local, base, clashes = rearranged(local, base, fresh)
    elif replace(local, source=None) != base:
        moves = realign(landmarks(base), landmarks(fresh), (old[0] - new[0], old[1] - new[1]))
    transfer = _EditTransfer(local, base, fresh, moves)
    theirs = transfer.with_settings()
    ours = transfer.with_other_edits(theirs)
    return Merge(ours, theirs, ", and ".join(dict.fromkeys(clashes + transfer.clashes)))


def without_edits(level: Level) -> Level | None:
    """A linked level as its source has it. None if that is how it plays already.

    Settings made here are kept, and so are a start and a goal that the source has no way to give.
    """
    if not (imported := last_import(level)):
        return None
    fresh = imported.level
    base = _reframed(fresh, alignment(fresh, level), level)
    moves = Realignment.by(alignment(level, fresh))
    kept = _EditTransfer(level, base, fresh, moves).with_settings()
    if fresh.start or fresh.starts:
        kept = replace(kept, start=fresh.start, starts=fresh.starts)
    if fresh.find(Tile.GOAL):
        kept = replace(kept, rows=fresh.rows)
    return None if replace(kept, source=level.source) == level else kept


class _EditTransfer:
    """Moves what differs between `local` and `base` onto `fresh`."""

    def __init__(self, local: Level, base: Level, fresh: Level, moves: Realignment) -> None:
        self._local, self._base, self._fresh, self._moves = local, base, fresh, moves
        self.clashes: list[str] = []

    def with_settings(self) -> Level:
        """The fresh import with the starts, goals, locks, marks and settings made here."""
        local, base, fresh = self._local, self._base, self._fresh
        start = fresh.start
        if local.start != base.start:
            start = local.start and self._placed(local.start)
        starts = {
            id_: cell
            for id_, cell in fresh.starts.items()
            if local.starts.get(id_) == base.starts.get(id_)
        } | {
            id_: self._placed(cell)
            for id_, cell in local.starts.items()
            if cell != base.starts.get(id_)
        }
        goals = set(local.find(Tile.GOAL)) - set(base.find(Tile.GOAL))
        settings = {
            key: getattr(fresh if getattr(local, key) == getattr(base, key) else local, key)
            for key in SETTINGS
        }

        def moved(block: Rect) -> Rect | None:
            return overlap(self._moves.block(block), bounds(fresh))

        return local.with_entities(
            fresh.entities,
            rows=fresh.rows,
            rooms=fresh.rooms,
            source=fresh.source,
            start=start,
            starts=starts,
            locks=tuple(filter(None, map(moved, local.locks))),
            marks=moved_marks(local.marks, moved),
            accepted=moved_acceptances(local.accepted, bounds(local), moved),
            **settings,
        ).with_tiles({self._placed(cell): Tile.GOAL for cell in goals})

    def with_other_edits(self, level: Level) -> Level:
        kept: list[Entity] = []
        added: list[Entity] = []
        painted = level.with_tiles(self._tiles())
        for kind in ENTITY_KINDS:
            theirs, mine = self._entities(kind)
            if len(theirs) + len(mine) > kind.LIMIT:
                self.clashes.append(f"together they have too many {kind.KEY}")
            kept += theirs
            added += mine[: kind.LIMIT - len(theirs)]
        return add_entities(painted.with_entities(kept), added)

    def _tiles(self) -> dict[Cell, str]:
        edited = np.argwhere(letters_of(self._local) != letters_of(self._base)).tolist()
        tiles, both = {}, 0
        for y, x in edited:
            mine, cell = self._local.rows[y][x], self._moved((x, y))
            if mine != Tile.GOAL and self._is_inside(cell):
                tiles[cell] = mine
                both += self._fresh.rows[cell[1]][cell[0]] not in (mine, self._base.rows[y][x])
        if both:
            self.clashes.append(f"{plural(both, 'cell')} changed both here and there")
        return tiles

    def _entities(self, kind: type[Entity]) -> tuple[list[Entity], list[Entity]]:
        """Those of the fresh import that stay, and those that were added here."""
        here, then = self._local.entities_of(kind), self._base.entities_of(kind)
        for entity in set(here) ^ set(then):
            for point in entity.points:
                self._note_doubt(point)
        local, old = (self._moves.entities(it) for it in (here, then))
        fresh = list(self._fresh.entities_of(kind))
        if fresh == old:  # The local list is taken whole, which keeps its order.
            return [], self._those_inside(local)
        mine, base, theirs = Counter(local), Counter(old), Counter(fresh)
        added = self._those_inside(((mine - base) - (theirs - base)).elements())
        removed = (base - mine) - (base - theirs)
        kept = []
        for entity in fresh:
            removed[entity] -= 1
            if removed[entity] < 0:
                kept.append(entity)
        taken = {entity.at for entity in added if kind.TILE}
        replaced = (base - mine) & (base - theirs) and (added or (theirs - base) - (mine - base))
        if replaced or any(entity.at in taken for entity in kept):
            self.clashes.append(f"{kind.NOUN} changed both here and there")
        if kind.IN_PLAY_ORDER and [e for e in local if base[e]] != [e for e in old if mine[e]]:
            self.clashes.append(f"the {kind.KEY} were reordered here and changed there")
        return [entity for entity in kept if entity.at not in taken], added

    def _those_inside(self, entities: Iterable[Entity]) -> list[Entity]:
        return [entity for entity in entities if all(map(self._is_inside, entity.points))]

    def _moved(self, cell: Cell) -> Cell:
        self._note_doubt(cell)
        return self._moves.cell(cell)

    def _note_doubt(self, edited: Cell) -> None:
        if self._moves.is_in_doubt(edited) and self._fresh.contains(self._moves.cell(edited)):
            self.clashes.append(IN_DOUBT)

    def _is_inside(self, cell: Cell) -> bool:
        if not self._fresh.contains(cell):
            self.clashes.append("some edits made here now lie outside it")
        return self._fresh.contains(cell)

    def _placed(self, cell: Cell) -> Cell:
        """Moved, and kept on the grid."""
        x, y = self._moved(cell)
        self._is_inside((x, y))
        return min(max(x, 0), self._fresh.width - 1), min(max(y, 0), self._fresh.height - 1)


def _size(level: Level) -> tuple[int, int]:
    return level.width, level.height


def shifted_letters(level: Level, shift: Cell, frame: Level) -> NDArray[np.uint8]:
    """The letters of `level`, moved and cut to the size of `frame`."""
    laid = np.full((frame.height, frame.width), ord(Tile.EMPTY), np.uint8)
    if block := overlap(Rect(*shift, *_size(level)), bounds(frame)):
        view_of(laid, block)[:] = view_of(letters_of(level), block, shift)
    return laid


def alignment(old: Level, new: Level) -> Cell:
    """How far the content moved in a resize: the likely shift under which most tiles agree."""
    if _size(old) == _size(new):
        return 0, 0
    wanted = letters_of(new)
    before, after = (it != ord(Tile.EMPTY) for it in (letters_of(old), wanted))
    across, down = (_likely_shifts(before.sum(axis), after.sum(axis)) for axis in (0, 1))
    return max(
        product(across, down),
        key=lambda shift: int((shifted_letters(old, shift, new) == wanted).sum()),
    )


def _likely_shifts(old: NDArray[np.int64], new: NDArray[np.int64]) -> list[int]:
    """Given the tiles in each line: either end, the middle, and where those counts step alike."""
    growth = len(new) - len(old)
    short, long = sorted((np.diff(old), np.diff(new)), key=len)
    misfits = np.abs(sliding_window_view(long, len(short)) - short).sum(axis=1)
    closest = int(misfits.argmin()) * (1 if growth > 0 else -1)
    return list(dict.fromkeys((0, growth, growth // 2, closest)))


def _reframed(level: Level, shift: Cell, frame: Level) -> Level:
    def moved(cell: Cell | None) -> Cell | None:
        there = cell and (cell[0] + shift[0], cell[1] + shift[1])
        return there if there and frame.contains(there) else None

    return level.with_entities(
        (),
        rows=tuple(row.tobytes().decode() for row in shifted_letters(level, shift, frame)),
        start=moved(level.start),
        starts={id_: there for id_, cell in level.starts.items() if (there := moved(cell))},
    )
