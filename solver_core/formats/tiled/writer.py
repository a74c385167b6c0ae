"""Writes levels as Tiled maps, which import again as the same levels."""

import re
from collections.abc import Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from solver_core.formats.disk import make_folder, read_bytes, write_atomically
from solver_core.formats.file_names import file_stems
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.tiled import own_keys
from solver_core.model import TILES, Cell, Level, Pack
from solver_core.runtime.folders import resource
from solver_core.runtime.job import Job

TILE_PIXELS = 32
SHEET_NAME = "leapcount-tiles.png"
SHEET_COLUMNS = 6
GIDS = {Meaning.of_tile(tile): kind.gid for tile, kind in TILES.items() if kind.gid} | {
    Meaning.START: 16,
    Meaning.WALKER: 17,
    Meaning.SPIKY_WALKER: 18,
}
"""The tileset's numbers, row by row from 1. Games read them, so a released one never changes."""
SHEET_ROWS = -(-max(GIDS.values()) // SHEET_COLUMNS)

_CSV = {tile.value: str(kind.gid) for tile, kind in TILES.items()}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Value = str | float | bool


def export_tiled(pack: Pack, folder: Path, job: Job | None = None) -> list[Path]:
    """Write a `.tmx` for each level, and the tileset's image. Returns the files."""
    job = job or Job()
    levels = pack.levels
    stems = file_stems(level.id for level in levels)
    paths = [folder / f"{stems[level.id]}.tmx" for level in levels]
    make_folder(folder)
    for order, (level, path) in enumerate(zip(levels, paths, strict=True), 1):
        job.report(order / len(levels), level.label)
        root = _map(level, order)
        indent(root, " ")
        text = _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
        write_atomically(path, f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode())
    write_atomically(folder / SHEET_NAME, read_bytes(resource("tiled", SHEET_NAME)))
    return [*paths, folder / SHEET_NAME]


def _add(parent: Element, tag: str, **attributes: Value) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def _add_properties(parent: Element, values: Mapping[str, Value | None]) -> None:
    properties = SubElement(parent, "properties")
    for name, value in sorted(values.items()):
        if isinstance(value, str):
            _add(properties, "property", name=name, value=value)
        elif value is not None:
            kind = type(value).__name__
            _add(properties, "property", name=name, type=kind, value=str(value).lower())


def _map(level: Level, order: int) -> Element:
    size = {"width": level.width, "height": level.height}
    root = _add(
        Element("file"),
        "map",
        version="1.8",
        tiledversion="1.8.2",
        orientation="orthogonal",
        renderorder="right-down",
        **size,
        tilewidth=TILE_PIXELS,
        tileheight=TILE_PIXELS,
        infinite=0,
        backgroundcolor="#cfe8fa",
        nextlayerid=3,
    )
    meant_for = level.characters
    settings: dict[str, Value | None] = {
        own_keys.ID: level.id,
        own_keys.NAME: level.name,
        own_keys.ORDER: order,
        own_keys.CEILING: level.ceiling,
        own_keys.MOVES: level.moves,
        own_keys.CHARACTERS: None if meant_for is None else "\n".join(meant_for),
    }
    _add_properties(root, settings)
    _add_tileset(root)
    rows = (",".join(_CSV[tile] for tile in row) for row in level.rows)
    data = _add(_add(root, "layer", id=1, name="Terrain", **size), "data", encoding="csv")
    data.text = "\n" + ",\n".join(rows) + "\n"
    actors = _add(root, "objectgroup", id=2, name="Actors")
    _add_actors(actors, level)
    root.set("nextobjectid", str(len(actors) + 1))
    return root


def _add_tileset(root: Element) -> None:
    tileset = _add(
        root,
        "tileset",
        firstgid=1,
        name="leapcount",
        tilewidth=TILE_PIXELS,
        tileheight=TILE_PIXELS,
        tilecount=SHEET_ROWS * SHEET_COLUMNS,
        columns=SHEET_COLUMNS,
    )
    width, height = SHEET_COLUMNS * TILE_PIXELS, SHEET_ROWS * TILE_PIXELS
    _add(tileset, "image", source=SHEET_NAME, width=width, height=height)
    for meaning in sorted(GIDS, key=GIDS.__getitem__):
        _add(tileset, "tile", id=GIDS[meaning] - 1, type=meaning.value)


def _add_actors(layer: Element, level: Level) -> None:
    def add(meaning: Meaning, cell: Cell, properties: Mapping[str, Value]) -> None:
        made = _add(
            layer,
            "object",
            id=len(layer) + 1,
            type=meaning.value,
            gid=GIDS[meaning],
            x=cell[0] * TILE_PIXELS,
            y=(cell[1] + 1) * TILE_PIXELS,  # A tile object stands on its position.
            width=TILE_PIXELS,
            height=TILE_PIXELS,
        )
        if properties:
            _add_properties(made, properties)

    if level.start:
        add(Meaning.START, level.start, {})
    for character_id, cell in level.starts.items():
        add(Meaning.START, cell, {own_keys.CHARACTER: character_id})
    for enemy in level.enemies:
        route = {
            own_keys.PATROL_X: enemy.to[0] - enemy.at[0],
            own_keys.PATROL_Y: enemy.to[1] - enemy.at[1],
            own_keys.SPEED: enemy.speed,
        }
        add(Meaning.SPIKY_WALKER if enemy.spiky else Meaning.WALKER, enemy.at, route)
