"""Finds the tile behind a GID."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from solver_core.errors import InvalidValueError
from solver_core.formats.maps.guessing import Clues
from solver_core.formats.maps.map_format import ImportContext
from solver_core.formats.maps.meanings import MappingKey, Section
from solver_core.formats.maps.records import validate
from solver_core.formats.maps.shapes import Shape
from solver_core.formats.maps.sources import beside, errors_at
from solver_core.formats.tiled import records
from solver_core.formats.tiled.from_xml import as_json


@dataclass(frozen=True, slots=True)
class FoundTile:
    tileset: records.Tileset
    id: int
    tile: records.TiledTile

    @property
    def image_name(self) -> str:
        return PureWindowsPath(self.tile.image).stem

    @property
    def class_name(self) -> str:
        return self.tile.type or self.tile.class_

    @property
    def key(self) -> MappingKey:
        """Never by GID, which changes when another tileset grows."""
        if self.class_name:
            return MappingKey(Section.CLASSES, self.class_name)
        return MappingKey(Section.TILES, f"{self.tileset.name}#{self.id}")

    @property
    def label(self) -> str:
        return self.class_name or self.image_name or self.key.name

    @property
    def size(self) -> tuple[int, int]:
        return (
            self.tile.imagewidth or self.tileset.tilewidth,
            self.tile.imageheight or self.tileset.tileheight,
        )

    @property
    def clues(self) -> Clues:
        shapes = self.tile.objectgroup.objects if self.tile.objectgroup else []
        older = self.tileset.tileproperties.get(self.id, {})
        properties = {key: value for shape in shapes for key, value in shape.values.items()}
        return Clues(
            classes=[self.class_name, *(shape.type or shape.class_ for shape in shapes)],
            image_name=self.image_name,
            properties=properties
            | records.WithProperties(properties=older).values
            | self.tile.values,
            shaped=bool(shapes),
            sloped=any(map(self._is_slope, shapes)),
        )

    def _is_slope(self, shape: records.TiledObject) -> bool:
        """A long diagonal edge. Short ones only round a corner off."""
        width, height = (3 * max(side, 1) for side in self.size)
        corners = shape.polygon or shape.polyline or []
        points = tuple((corner.x / width, corner.y / height) for corner in corners)
        return Shape(points, closed=bool(shape.polygon)).sloped


class Tilesets:
    """The tilesets of one map or template."""

    def __init__(
        self, owner: Path, listed: Sequence[records.Tileset], context: ImportContext
    ) -> None:
        listed = sorted(listed, key=lambda tileset: tileset.firstgid)
        self._firsts = [tileset.firstgid for tileset in listed]
        self._sets = [_external(owner, it.source, context) if it.source else it for it in listed]
        self._tiles = [
            it.tiles if isinstance(it.tiles, dict) else {tile.id: tile for tile in it.tiles}
            for it in self._sets
        ]

    def find(self, gid: int) -> FoundTile:
        # Among tilesets with the same first GID, all but the last are empty.
        index = bisect_right(self._firsts, gid) - 1
        if index < 0:
            raise InvalidValueError(f"GID {gid} is in no tileset")
        tileset, tiles, id_ = self._sets[index], self._tiles[index], gid - self._firsts[index]
        if id_ not in tiles and not _in_sheet(id_, tileset, tiles):
            raise InvalidValueError(f"GID {gid} is not a tile of the tileset {tileset.name!r}")
        return FoundTile(tileset, id_, tiles.get(id_) or records.TiledTile())


def _in_sheet(id_: int, tileset: records.Tileset, tiles: dict[int, records.TiledTile]) -> bool:
    if not tileset.image and any(tile.image for tile in tiles.values()):
        return False  # A collection of images lists every tile that it has.
    if tileset.tilecount is not None:
        return id_ < tileset.tilecount
    if tileset.imagewidth and tileset.imageheight and tileset.tilewidth and tileset.tileheight:
        columns = tileset.imagewidth // tileset.tilewidth
        return id_ < columns * (tileset.imageheight // tileset.tileheight)
    return True


def _external(owner: Path, source: str, context: ImportContext) -> records.Tileset:
    sources, name = context.sources, PureWindowsPath(source).name
    if name and not sources.watch(beside(owner, source)) and sources.watch(beside(owner, name)):
        context.warnings.append(
            f"{owner.name}: its tileset {source!r} is missing; the {name} beside it is used"
        )
        source = name
    path = sources.named_by(owner, source, "tileset")
    with errors_at(path):
        tileset = validate(as_json(sources.content(path), "tileset"), records.Tileset)
    tileset.name = tileset.name or path.stem
    return tileset
