"""Finds the tile behind a GID."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any

from solver_core.errors import FileError, InvalidValueError
from solver_core.formats.maps.guessing import Clues
from solver_core.formats.maps.map_format import ImportContext
from solver_core.formats.maps.meanings import MappingKey, Section
from solver_core.formats.maps.records import validate
from solver_core.formats.maps.shapes import Outline, Shape
from solver_core.formats.maps.sources import errors_at
from solver_core.formats.maps.transform import Point, Transform
from solver_core.formats.maps.vocabulary import meaning_of
from solver_core.formats.tiled import records
from solver_core.formats.tiled.from_xml import as_json
from solver_core.formats.tiled.placement import shape_of
from solver_core.formats.tiled.properties import PropertyReader
from solver_core.formats.tiled.templates import Templates
from solver_core.formats.tiled.tile_data import GID_MASK

_MAX_GROWTH = 8
"""A GID that needs an image this many times larger than the recorded one is taken for damage."""


@dataclass(frozen=True, slots=True)
class MapContext:
    """What the tilesets, layers and objects of one map share."""

    importing: ImportContext
    grid: Point
    """The size of a cell in pixels."""
    properties: PropertyReader
    notes: list[str] = field(default_factory=list)

    def to_cells(self, transform: Transform) -> Transform:
        return transform.scaled(1 / self.grid[0], 1 / self.grid[1])


@dataclass(frozen=True, slots=True)
class FoundTile:
    tileset: records.Tileset
    key: MappingKey
    """Never by GID, which changes when another tileset grows."""
    class_name: str
    clues: Clues
    """Without the defaults of its class, as an object may have another class."""
    size: Point
    outline: Outline
    """In the pixels of its image."""
    picture: tuple[Path, int, records.TiledTile]
    """The tileset's file, and the id and record of the tile that is drawn for this one."""

    @property
    def label(self) -> str:
        return self.class_name or self.clues.image_name or self.key.name


class Tilesets:
    """The tilesets of one map or template."""

    def __init__(self, owner: Path, listed: Sequence[records.Tileset], map_: MapContext) -> None:
        listed = sorted(listed, key=lambda tileset: tileset.firstgid)
        self._firsts = [tileset.firstgid for tileset in listed]
        self._sets: list[_LoadedTileset | FileError] = []
        for tileset in listed:
            try:
                self._sets.append(_LoadedTileset(owner, tileset, map_))
            except FileError as error:
                # It matters only if a tile of it is used.
                self._sets.append(error)
                map_.notes.append(f"the tileset {tileset.source!r} is unreadable, but not used")

    def find(self, gid: int) -> FoundTile:
        gid &= GID_MASK
        # Among tilesets with the same first GID, all but the last are empty.
        index = bisect_right(self._firsts, gid) - 1
        if index < 0:
            raise InvalidValueError(f"GID {gid} is in no tileset")
        tileset = self._sets[index]
        if isinstance(tileset, FileError):
            raise tileset
        return tileset.find(gid - self._firsts[index], gid)


def load_tileset(
    owner: Path, entry: records.Tileset, context: ImportContext
) -> tuple[Path, records.Tileset]:
    """A tileset that a map or template lists, and the file that holds it."""
    if not entry.source:
        return owner, entry
    path = _locate(owner, entry.source, context)
    with errors_at(path):
        tileset = validate(as_json(context.sources.content(path), "tileset"), records.Tileset)
    tileset.name = tileset.name or path.stem
    return path, tileset


class _LoadedTileset:
    def __init__(self, owner: Path, tileset: records.Tileset, map_: MapContext) -> None:
        owner, tileset = load_tileset(owner, tileset, map_.importing)
        self._tileset, self._map, self._tiles = tileset, map_, tileset.by_id
        self._templates = Templates(owner, map_.importing.sources)
        self._is_collection = not tileset.image and any(it.image for it in self._tiles.values())
        self._found: dict[int, FoundTile] = {}
        self._file = owner

    def find(self, id_: int, gid: int) -> FoundTile:
        if id_ not in self._found:
            if id_ not in self._tiles:
                self._check_unlisted(id_, gid)
            self._found[id_] = self._read(id_, self._tiles.get(id_) or records.TiledTile())
        return self._found[id_]

    def _check_unlisted(self, id_: int, gid: int) -> None:
        """Tiled counts the tiles in the image, which may have grown since the tileset was saved."""
        name, count = self._tileset.name, _recorded_count(self._tileset)
        if self._is_collection or 0 < _MAX_GROWTH * count <= id_:
            raise InvalidValueError(
                f"GID {gid} is not a tile of the tileset {name!r}; if its image has grown, "
                "save the tileset again in Tiled"
            )
        if 0 < count <= id_:
            self._map.notes.append(
                f"tiles past the recorded end of the tileset {name!r} are read as plain ones"
            )

    def _read(self, id_: int, tile: records.TiledTile) -> FoundTile:
        size, reader = self._size(tile), self._map.properties
        objects = tile.objectgroup.objects if tile.objectgroup else []
        shapes = [self._templates.complete(it) for it in objects]
        # A point marks a place, such as a muzzle, and does not collide.
        hitboxes = tuple(it for it in map(shape_of, shapes) if len(it.points) > 1)
        properties: dict[str, Any] = {}
        for shape in shapes:
            properties |= reader.defaults(shape.class_name) | reader.values(shape.listed)
        older = records.WithProperties(properties=self._tileset.tileproperties.get(id_))
        clues = Clues(
            classes=[tile.class_name, *(shape.class_name for shape in shapes)],
            image_name=PureWindowsPath(tile.image).stem,
            properties=properties | reader.values(older.listed + tile.listed),
            shaped=bool(hitboxes),
            mixed=len({meaning_of(it.class_name) for it in shapes}) > 1,
        )
        key = MappingKey(Section.TILES, f"{self._tileset.name}#{id_}")
        if tile.class_name:
            key = MappingKey(Section.CLASSES, tile.class_name)
        outline = Outline(Shape.box(0, 0, *size), hitboxes)
        drawn = tile.animation[0].tileid if tile.animation else id_
        picture = self._file, drawn, self._tiles.get(drawn, tile)
        return FoundTile(self._tileset, key, tile.class_name, clues, size, outline, picture)

    def _size(self, tile: records.TiledTile) -> Point:
        tileset, grid = self._tileset, self._map.grid
        if self._is_collection and not (tile.width or tile.imagewidth):
            self._map.notes.append(
                f"the tileset {tileset.name!r} lacks the sizes of its images, so each is taken "
                "to be as large as the largest; save it again in Tiled"
            )
        return (
            tile.width or tile.imagewidth or tileset.tilewidth or grid[0],
            tile.height or tile.imageheight or tileset.tileheight or grid[1],
        )


def _recorded_count(tileset: records.Tileset) -> int:
    """0 if the file does not say."""
    if tileset.tilecount or not (tileset.tilewidth and tileset.tileheight):
        return tileset.tilecount
    return (tileset.imagewidth // tileset.tilewidth) * (tileset.imageheight // tileset.tileheight)


def _locate(owner: Path, source: str, context: ImportContext) -> Path:
    sources, name = context.sources, PureWindowsPath(source).name
    if name and not sources.locate(owner, source) and sources.locate(owner, name):
        context.warnings.append(
            f"{owner.name}: its tileset {source!r} is missing; the {name} beside it is used"
        )
        source = name
    return sources.named_by(owner, source, "tileset")
