"""What Tiled draws for a map."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from solver_core.formats.maps.artwork import (
    Artwork,
    Cutout,
    CutoutLayer,
    Tint,
    multiplied,
    parse_colour,
)
from solver_core.formats.maps.image_files import ImageFiles
from solver_core.formats.maps.meanings import MappingKey
from solver_core.formats.maps.shapes import Shape
from solver_core.formats.maps.transform import Point, Transform
from solver_core.formats.tiled import records, tile_data
from solver_core.formats.tiled.nesting import NestedLayer, chunks_of
from solver_core.formats.tiled.objects import ObjectReader
from solver_core.formats.tiled.placement import tile_on_layer, tile_on_object
from solver_core.formats.tiled.tilesets import FoundTile, Tilesets
from solver_core.model import Rect


@dataclass(frozen=True, slots=True)
class TiledArtist:
    """Parallax is ignored and an animation shows its first frame, as in Tiled's own pictures."""

    path: Path
    map: records.TiledMap
    layers: Sequence[tuple[MappingKey | None, NestedLayer]]
    tilesets: Tilesets
    objects: ObjectReader
    bounds: Rect
    """The level, in the map's cells."""

    def __call__(self, images: ImageFiles) -> Artwork:
        drawn = []
        for key, nested in self.layers:
            if all(it.visible is not False for it in nested.chain):
                if nested.layer.type == "tilelayer":
                    drawn.append(self._tiles(key, nested, images))
                elif nested.layer.type == "imagelayer":
                    drawn.append(CutoutLayer.of(key, self._image(nested, images)))
                else:
                    drawn.append(CutoutLayer.of(key, self._objects(nested, images), True))
        shift = -self.bounds.x, -self.bounds.y
        return Artwork([it.moved(shift) for it in drawn], parse_colour(self.map.backgroundcolor))

    @property
    def _grid(self) -> Point:
        return self.map.tilewidth, self.map.tileheight

    def _to_cells(self, transform: Transform) -> Transform:
        return transform.scaled(1 / self._grid[0], 1 / self._grid[1])

    def _tiles(
        self, key: MappingKey | None, nested: NestedLayer, images: ImageFiles
    ) -> CutoutLayer:
        found = [np.zeros((0, 3), np.int64)]
        for chunk in chunks_of(nested.layer, self.map):
            gids = tile_data.decode(chunk.data, nested.layer, chunk.width, chunk.height)
            y, x = np.nonzero(gids)
            found.append(np.column_stack((x + chunk.x, y + chunk.y, gids[y, x])))
        tiles, order = np.concatenate(found), self.map.renderorder or ""
        across, down = -1 if "left" in order else 1, -1 if "up" in order else 1
        tiles = tiles[np.lexsort((across * tiles[:, 0], down * tiles[:, 1]))]
        used, which = np.unique(tiles[:, 2], return_inverse=True)
        cutouts, tint = [], _tint(nested)
        for gid in used.tolist():
            tile = self.tilesets.find(gid)
            cutout = picture_of(tile, images)
            to_cell = tile_on_layer(tile.tileset, cutout.crop[2:], gid, self._grid)
            to_middle = self._to_cells(to_cell).moved(-0.5, -0.5)
            cutouts.append(cutout._replace(transform=to_middle, tint=tint))
        offset = np.array(nested.offset(self._grid), np.float64) / self._grid
        return CutoutLayer(key, cutouts, which, tiles[:, :2].astype(np.float64) + offset + 0.5)

    def _objects(self, nested: NestedLayer, images: ImageFiles) -> Iterator[tuple[Cutout, Point]]:
        listed, tint, offset = nested.layer.objects, _tint(nested), nested.offset(self._grid)
        for given in listed if nested.layer.draworder == "index" else sorted(listed, key=_depth):
            whole, tile = self.objects.completed(given)
            if tile and whole.visible is not False:
                cutout = picture_of(tile, images)
                size = cutout.crop[2:]
                to_map = self._to_cells(tile_on_object(tile.tileset, size, whole).moved(*offset))
                x, y = Shape.box(0, 0, *size).transformed(to_map).middle
                own = tint if whole.opacity is None else multiplied(tint, opacity=whole.opacity)
                yield cutout._replace(transform=to_map.moved(-x, -y), tint=own), (x, y)

    def _image(self, nested: NestedLayer, images: ImageFiles) -> Iterator[tuple[Cutout, Point]]:
        layer, grid = nested.layer, self._grid
        if not layer.image:
            return
        image = images.find(self.path, layer.image, parse_colour(layer.transparentcolor))
        if not image.path:
            return
        # Tiled once wrote an image layer's offset as x and y, in pixels.
        x, y = np.add(nested.offset(grid), (layer.x, layer.y)).tolist()
        left, top, (width, height) = 0.0, 0.0, image.size
        if layer.repeatx:
            left, width = self.bounds.x * grid[0] - x, math.ceil(self.bounds.width * grid[0])
        if layer.repeaty:
            top, height = self.bounds.y * grid[1] - y, math.ceil(self.bounds.height * grid[1])
        to_map, window = self._to_cells(Transform().moved(x, y)), (left, top, width, height)
        yield Cutout(image, Rect(0, 0, *image.size), to_map, _tint(nested), window), (0, 0)


def _depth(obj: records.TiledObject) -> float:
    return obj.y


def _tint(nested: NestedLayer) -> Tint:
    opacity = math.prod(1 if it.opacity is None else it.opacity for it in nested.chain)
    return multiplied(*(parse_colour(it.tintcolor) for it in nested.chain), opacity=opacity)


def picture_of(tile: FoundTile, images: ImageFiles) -> Cutout:
    """The tile's part of its image, not placed yet."""
    tileset, (owner, id_, own) = tile.tileset, tile.picture
    width, height = map(int, tile.size)
    if own.image and not tileset.image:
        image = images.find(owner, own.image)
        if image.path and not own.width:  # The image counts, not its recorded size.
            width, height = image.size
        return Cutout(image, Rect(own.x, own.y, width, height), Transform())
    image = images.find(owner, tileset.image, parse_colour(tileset.transparentcolor))
    margin, spacing = tileset.margin or 0, tileset.spacing or 0
    row, column = divmod(id_, max((image.size[0] - margin + spacing) // (width + spacing), 1))
    x, y = margin + column * (width + spacing), margin + row * (height + spacing)
    return Cutout(image, Rect(x, y, width, height), Transform())
