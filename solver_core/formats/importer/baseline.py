"""What the last import of a linked level gave, as kept in `Source.imported`."""

import base64
import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec

from solver_core.formats.maps.source_map import SourceMap
from solver_core.formats.maps.sources import absolute
from solver_core.model import Cell, Enemy, Level, Source, limits

_MOST_BYTES = 4 * limits.MAX_CELLS


class _Baseline(msgspec.Struct, array_like=True):
    rows: tuple[str, ...]
    name: str
    start: Cell | None
    starts: dict[str, Cell]
    enemies: list[tuple[Cell, Cell, int, bool]]
    ceiling: bool
    moves: int | None
    characters: tuple[str, ...] | None
    origin: Cell


def linked(level: Level, scene: SourceMap) -> Level:
    """The freshly imported level, following the scene's file."""
    snapshot = _Baseline(
        level.rows,
        level.name,
        level.start,
        dict(level.starts),
        [(enemy.at, enemy.to, enemy.speed, enemy.spiky) for enemy in level.enemies],
        level.ceiling,
        level.moves,
        level.characters,
        scene.origin,
    )
    # Packed into one line, since it would otherwise double the pack and every diff of it.
    packed = base64.b64encode(zlib.compress(msgspec.json.encode(snapshot))).decode()
    imported: dict[str, Any] = {} if scene.legend is None else {"legend": scene.legend}
    source = Source(absolute(scene.path).as_posix(), scene.part, imported | {"level": packed})
    return replace(level, source=source)


def legend_of(level: Level) -> str | dict[str, str] | None:
    """The legend with which a linked text grid was read."""
    kept = level.source.imported.get("legend") if level.source else None
    return kept if isinstance(kept, str | dict) else None


def last_import(level: Level) -> tuple[Level, Cell] | None:
    """The level as it was imported, with its origin. None if the record is absent or damaged."""
    imported: Mapping[str, Any] = level.source.imported if level.source else {}
    try:
        packed = base64.b64decode(str(imported.get("level", "")))
        data = zlib.decompressobj().decompress(packed, _MOST_BYTES)
        found = msgspec.json.decode(data, type=_Baseline)
        return Level(
            level.id,
            found.rows,
            name=found.name,
            start=found.start,
            starts=found.starts,
            enemies=tuple(Enemy(*enemy) for enemy in found.enemies),
            ceiling=found.ceiling,
            moves=found.moves,
            characters=found.characters,
        ), found.origin
    except (ValueError, zlib.error, msgspec.DecodeError):
        return None
