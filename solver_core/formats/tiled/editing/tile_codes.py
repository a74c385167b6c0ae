"""Translates between one map's GIDs and codes that hold for all the maps of a game."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from solver_core.errors import InvalidValueError, LeapcountError
from solver_core.formats.maps.editable import TileCode
from solver_core.formats.maps.map_format import ImportContext
from solver_core.formats.maps.records import validate
from solver_core.formats.maps.sources import absolute
from solver_core.formats.tiled import records
from solver_core.formats.tiled.tile_data import GID_MASK
from solver_core.formats.tiled.tilesets import load_tileset

_SIDES = range(0, 8, 2)


class TileCodes:
    def __init__(
        self, path: Path, listed: Sequence[records.Tileset], context: ImportContext
    ) -> None:
        self.tilesets: dict[str, records.Tileset] = {}
        """Those that could be read."""
        self._firsts: dict[str, int] = {}
        self._in_order: list[tuple[int, str]] = []
        for entry in sorted(listed, key=lambda it: it.firstgid):
            name = entry.source or f"{entry.name}:{entry.image}"
            with suppress(LeapcountError):
                file, tileset = load_tileset(path, entry, context)
                name = absolute(file).as_posix() if entry.source else name
                self.tilesets[name] = tileset
            self._firsts[name] = entry.firstgid
            self._in_order.append((entry.firstgid, name))

    def code(self, gid: int) -> TileCode:
        """It keeps the GID's flips."""
        found = bisect_right(self._in_order, gid & GID_MASK, key=lambda it: it[0])
        first, name = self._in_order[found - 1]
        return TileCode(name, gid - first)

    def gid(self, code: TileCode) -> int | None:
        """None if the map lacks the tileset, or leaves no room for that tile of it."""
        if code.tileset not in self._firsts or not isinstance(code.tile, int):
            return None
        gid = code.tile + self._firsts[code.tileset]
        return gid if self.code(gid) == code else None

    @property
    def first_free(self) -> int | None:
        """The first GID after those of all its tilesets. None if the last one's size is unknown."""
        if not self._in_order:
            return 1
        first, name = self._in_order[-1]
        last = self.tilesets.get(name)
        if last is None or not last.tilecount:
            return None
        return first + max(last.tilecount, max(last.by_id, default=0) + 1)

    def listed(self) -> Iterator[tuple[TileCode, records.TiledTile]]:
        for name, tileset in self.tilesets.items():
            yield from ((TileCode(name, id_), tile) for id_, tile in tileset.by_id.items())

    def terrain_sets(self) -> Iterator[dict[TileCode, int]]:
        """One for each colour of each Wang set."""
        for name, tileset in self.tilesets.items():
            for wang_ids in _wang_sets(tileset):
                by_colour: defaultdict[int, dict[TileCode, int]] = defaultdict(dict)
                for id_, colours in wang_ids.items():
                    for colour in set(colours) - {0}:
                        by_colour[colour][TileCode(name, id_)] = _joins(colours, colour)
                yield from by_colour.values()


class _WangTile(Struct):
    tileid: int
    wangid: str | list[int]


class _WangSet(Struct):
    wangtiles: list[_WangTile] = []


def _wang_sets(tileset: records.Tileset) -> Iterator[dict[int, list[int]]]:
    """Each has its tiles' eight colours, clockwise from the top. A damaged one is left out."""
    with suppress(InvalidValueError, ValueError):
        for it in validate(tileset.wangsets or [], list[_WangSet]):
            yield {tile.tileid: _colours(tile.wangid) for tile in it.wangtiles}
        yield {id_: _corners(it.terrain) for id_, it in tileset.by_id.items() if it.terrain}


def _colours(given: str | list[int]) -> list[int]:
    """Before Tiled 1.5, XML had them as the digits of a number."""
    if isinstance(given, str) and given.startswith("0x"):
        return [int(given, 16) >> 4 * it & 15 for it in range(8)]
    listed = given.split(",") if isinstance(given, str) else given
    return [*map(int, listed), *[0] * 8][:8]


def _corners(given: object) -> list[int]:
    """Before Tiled 1.5, a tile had the number of a terrain, if any, at each corner."""
    numbers = (int(it.strip() or -1) + 1 for it in str(given).strip("[]").split(","))
    top_left, top_right, bottom_left, bottom_right = numbers
    return [0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left]


def _joins(colours: Sequence[int], colour: int) -> int:
    """A set may colour only corners or only edges. The others then follow from them."""
    has = [it == colour for it in colours]
    for side in _SIDES:
        has[side] = has[side] or has[side - 1] or has[side + 1]
    if not any(colours[1::2]):
        for side in _SIDES:
            has[side - 1] = has[side] and has[side - 2]
    return sum(it << bit for bit, it in enumerate(has))
