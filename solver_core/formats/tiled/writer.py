"""Writes levels as Tiled maps, which import again as the same levels."""

import re
from collections.abc import Callable
from pathlib import Path
from xml.etree.ElementTree import Element, indent, tostring

from solver_core.formats.disk import make_folder, write_atomically
from solver_core.formats.file_names import file_stems
from solver_core.formats.tiled import own_keys
from solver_core.formats.tiled.object_writer import TILE_PROPERTIES, ObjectWriter
from solver_core.formats.tiled.own_tileset import (
    DEFAULT_TILE_SIZE,
    GIDS,
    SHEET_COLUMNS,
    SHEET_ROWS,
    sheet_name,
    sheet_png,
)
from solver_core.formats.tiled.placement import FLIPPED_HORIZONTALLY
from solver_core.formats.tiled.xml_elements import Value, add_element, add_properties
from solver_core.model import GROUND, TILES, Level, Pack, Tile
from solver_core.runtime.job import Job

_CSV = {tile.value: str(kind.gid) for tile, kind in TILES.items()}
_GROUND = re.escape("".join(GROUND))
_FALLING_SLOPE = re.compile(f"(?<=[{_GROUND}]){Tile.SLOPE}(?![{_GROUND}])")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def export_tiled(
    pack: Pack,
    folder: Path,
    job: Job | None = None,
    tile_size: int = DEFAULT_TILE_SIZE,
    write: Callable[[Path, bytes], None] = write_atomically,
) -> list[Path]:
    """Write a `.tmx` for each level, and the tileset's image. Returns the files."""
    job = job or Job()
    levels = pack.levels
    stems = file_stems(level.id for level in levels)
    paths = [folder / f"{stems[level.id]}.tmx" for level in levels]
    make_folder(folder)
    for order, (level, path) in enumerate(zip(levels, paths, strict=True), 1):
        job.report(order / len(levels), level.label)
        root = _map(level, order, tile_size)
        indent(root, " ")
        text = _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
        write(path, f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode())
    write(sheet := folder / sheet_name(tile_size), sheet_png(tile_size))
    return [*paths, sheet]


def _map(level: Level, order: int, tile_size: int) -> Element:
    size = {"width": level.width, "height": level.height}
    root = add_element(
        Element("file"),
        "map",
        version="1.8",
        tiledversion="1.8.2",
        orientation="orthogonal",
        renderorder="right-down",
        **size,
        tilewidth=tile_size,
        tileheight=tile_size,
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
    add_properties(root, settings)
    _add_tileset(root, tile_size)
    rows = (",".join(_gids(row)) for row in level.rows)
    data = add_element(
        add_element(root, "layer", id=1, name="Terrain", **size), "data", encoding="csv"
    )
    data.text = "\n" + ",\n".join(rows) + "\n"
    actors = add_element(root, "objectgroup", id=2, name="Actors", color="#c2185b")
    ObjectWriter(actors, tile_size).add_all(level)
    root.set("nextobjectid", str(len(actors) + 1))
    return root


def _gids(row: str) -> list[str]:
    """A slope's picture rises to the right, so one that rises to the left is flipped."""
    gids = [_CSV[tile] for tile in row]
    for slope in _FALLING_SLOPE.finditer(row):
        gids[slope.start()] = str(TILES[Tile.SLOPE].gid | FLIPPED_HORIZONTALLY)
    return gids


def _add_tileset(root: Element, tile_size: int) -> None:
    tileset = add_element(
        root,
        "tileset",
        firstgid=1,
        name="leapcount",
        tilewidth=tile_size,
        tileheight=tile_size,
        tilecount=SHEET_ROWS * SHEET_COLUMNS,
        columns=SHEET_COLUMNS,
    )
    width, height = SHEET_COLUMNS * tile_size, SHEET_ROWS * tile_size
    add_element(tileset, "image", source=sheet_name(tile_size), width=width, height=height)
    for class_name in sorted(GIDS, key=GIDS.__getitem__):
        tile = add_element(tileset, "tile", id=GIDS[class_name] - 1, type=class_name)
        add_properties(tile, TILE_PROPERTIES.get(class_name, {}))
