"""What the last import of a linked level gave, as kept in `Source.imported`."""

import base64
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from solver_core.formats.maps.source_map import SourceMap
from solver_core.formats.maps.sources import absolute
from solver_core.model import Cell, Enemy, Level, Source, limits

_MOST_BYTES = 32 * limits.MAX_CELLS


class Baseline(msgspec.Struct, tag_field="version", tag=2):
    """Fields are stored by name, so that one added to `Level` or an entity needs no new version."""

    level: Level
    origin: Cell


class _BaselineVersion1(msgspec.Struct, array_like=True):
    rows: tuple[str, ...]
    name: str
    start: Cell | None
    starts: dict[str, Cell]
    enemies: list[tuple[Cell, Cell, int, bool]]
    ceiling: bool
    moves: int | None
    characters: tuple[str, ...] | None
    origin: Cell

    def upgraded(self) -> Baseline:
        values = msgspec.structs.asdict(self)
        values["enemies"] = [Enemy(*enemy) for enemy in self.enemies]
        origin = values.pop("origin")
        return Baseline(Level("baseline", **values), origin)


def linked(level: Level, source_map: SourceMap, omissions: Sequence[str] = ()) -> Level:
    """The freshly imported level, linked to the file that it came from."""
    snapshot = Baseline(replace(level, source=None), source_map.origin)
    # Packed into one line, since it would otherwise double the pack and every diff of it.
    packed = base64.b64encode(zlib.compress(msgspec.json.encode(snapshot))).decode()
    imported: dict[str, Any] = {} if source_map.legend is None else {"legend": source_map.legend}
    if omissions:
        imported["omissions"] = list(omissions)
    source = Source(
        absolute(source_map.path).as_posix(), source_map.part, imported | {"level": packed}
    )
    return replace(level, source=source)


def legend_of(level: Level) -> str | dict[str, str] | None:
    """The legend with which a linked text grid was read."""
    kept = level.source.imported.get("legend") if level.source else None
    return kept if isinstance(kept, str | dict) else None


def omissions_of(level: Level) -> list[str]:
    """The notes of a linked level's last import that could change a verdict."""
    kept = level.source.imported.get("omissions") if level.source else None
    return list(map(str, kept)) if isinstance(kept, list | tuple) else []


def source_cell(level: Level, cell: Cell) -> Cell:
    """A cell of a freshly imported level, as its source and a mapping count it."""
    x, y = found.origin if (found := last_import(level)) else (0, 0)
    return cell[0] + x, cell[1] + y


def can_have_art(level: Level) -> bool:
    """Whether it is linked to a map, rather than to a text grid or to nothing."""
    return level.source is not None and legend_of(level) is None


def last_import(level: Level) -> Baseline | None:
    """The level as it was imported, with its origin. None if the record is absent or damaged."""
    imported: Mapping[str, Any] = level.source.imported if level.source else {}
    try:
        packed = base64.b64decode(str(imported.get("level", "")))
        data = zlib.decompressobj().decompress(packed, _MOST_BYTES)
        if data.startswith(b"["):
            found = msgspec.json.decode(data, type=_BaselineVersion1).upgraded()
        else:
            found = msgspec.json.decode(data, type=Baseline)
    except (ValueError, RecursionError, zlib.error, msgspec.DecodeError):
        return None
    return Baseline(replace(found.level, id=level.id), found.origin)
