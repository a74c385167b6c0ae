"""What LDtk draws for a level, without the shapes and icons that only its editor has."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from pathlib import Path

from solver_core.formats.ldtk import records
from solver_core.formats.ldtk.tiles import entity_box, tile_in_cell
from solver_core.formats.maps.artwork import (
    Artwork,
    Cutout,
    CutoutLayer,
    SourceImage,
    multiplied,
    parse_colour,
)
from solver_core.formats.maps.image_files import ImageFiles
from solver_core.formats.maps.meanings import MappingKey
from solver_core.formats.maps.transform import Point, Transform
from solver_core.model import Rect

_Placed = Iterator[tuple[Cutout, Point]]


@dataclass(frozen=True, slots=True)
class LdtkArtist:
    path: Path
    defs: records.Defs
    level: records.LdtkLevel
    layers: Sequence[tuple[MappingKey | None, records.LdtkLayer]]
    """From back to front."""
    cell: int

    def __call__(self, images: ImageFiles) -> Artwork:
        drawn = [CutoutLayer.of(None, self._background(images))]
        for key, layer in self.layers:
            if layer.visible is not False and layer.entity_instances:
                drawn.append(CutoutLayer.of(key, self._entities(layer, images), True))
            elif layer.visible is not False:
                drawn.append(CutoutLayer.of(key, self._tiles(layer, images)))
        in_cells = [it.moved((0, 0), (1 / self.cell, 1 / self.cell)) for it in drawn]
        return Artwork(in_cells, parse_colour(self.level.bg_colour))

    def _tileset(self, uid: int | None) -> records.TilesetDef | None:
        """None for LDtk's own icons too, which are not among the project's files."""
        found = (it for it in self.defs.tilesets if it.uid == uid and not it.embed_atlas)
        return next(found, None)

    def _background(self, images: ImageFiles) -> _Placed:
        level = self.level
        if not (level.bg_rel_path and level.bg_position):
            return
        image = images.find(self.path, level.bg_rel_path)
        (x, y, width, height), scale = level.bg_position.crop_rect, level.bg_position.scale
        left, top = level.bg_position.top_left_px
        if level.bg_pos == "Repeat":
            left, top, scale, width, height = 0, 0, (1, 1), level.px_wid, level.px_hei
            x = level.bg_pivot_x * (image.size[0] - width)
            y = level.bg_pivot_y * (image.size[1] - height)
        if image.path:
            placing = Transform().moved(-x, -y).scaled(*scale).moved(left, top)
            whole = Rect(0, 0, *image.size)
            yield Cutout(image, whole, placing, window=(x, y, width, height)), (0, 0)

    def _tiles(self, layer: records.LdtkLayer, images: ImageFiles) -> _Placed:
        tiles, tileset = (
            layer.grid_tiles or layer.auto_layer_tiles,
            self._tileset(layer.tileset_uid),
        )
        if not (tiles and tileset):
            return
        image, grid = images.find(self.path, tileset.rel_path or ""), layer.grid_size
        size = tileset.tile_grid_size or grid
        found = (it for it in self.defs.layers if it.uid == layer.layer_def_uid)
        definition = next(found, records.LayerDef(0))

        @cache
        def cutout(corner: tuple[int, int], flips: int, alpha: float) -> Cutout:
            to_middle = tile_in_cell(size, grid, flips, definition).moved(-grid / 2, -grid / 2)
            tint = multiplied(opacity=alpha * layer.opacity)
            return Cutout(image, Rect(*corner, size, size), to_middle, tint)

        for tile in tiles:
            x, y = tile.px[0] + layer.offset_x, tile.px[1] + layer.offset_y
            corner = tile.src or _corner(tile.t, tileset, image, size)
            yield cutout(corner, tile.f, tile.a), (x + grid / 2, y + grid / 2)

    def _entities(self, layer: records.LdtkLayer, images: ImageFiles) -> _Placed:
        definitions = {it.uid: it for it in self.defs.entities}
        for entity in layer.entity_instances:
            if not (entity.tile and (tileset := self._tileset(entity.tile.tileset_uid))):
                continue
            definition = definitions.get(entity.def_uid) or records.EntityDef(0)
            left, top, width, height = entity_box(entity, definition)
            crop = Rect(*(entity.tile.rect))
            if min(width, height, crop.width, crop.height) <= 0:
                continue
            image = images.find(self.path, tileset.rel_path or "")
            tint = multiplied(opacity=definition.tile_opacity * layer.opacity)
            middle = left + width / 2 + layer.offset_x, top + height / 2 + layer.offset_y
            for part in _fitted(Cutout(image, crop, Transform(), tint), width, height, definition):
                placing = part.transform.moved(-width / 2, -height / 2)
                yield part._replace(transform=placing), middle


def _corner(
    id_: int, tileset: records.TilesetDef, image: SourceImage, size: int
) -> tuple[int, int]:
    step, padding = size + tileset.spacing, tileset.padding
    row, column = divmod(id_, max(-((2 * padding - image.size[0]) // step), 1))
    return padding + column * step, padding + row * step


def _fitted(
    tile: Cutout, width: float, height: float, definition: records.EntityDef
) -> Iterator[Cutout]:
    """The tile in an entity's box, by the entity's render mode."""
    mode, (_, _, own_width, own_height) = definition.tile_render_mode, tile.crop
    scales = width / own_width, height / own_height
    if mode == "NineSlice" and len(definition.nine_slice_borders) == 4:
        top, right, bottom, left = definition.nine_slice_borders
        columns = _slices(own_width, width, left, right)
        rows = _slices(own_height, height, top, bottom)
        for (u, across, x, wide), (v, down, y, high) in product(columns, rows):
            crop = Rect(tile.crop.x + u, tile.crop.y + v, across, down)
            yield tile._replace(
                crop=crop, transform=Transform(dx=x, dy=y), window=(0, 0, wide, high)
            )
    elif mode == "Repeat":
        yield tile._replace(window=(0, 0, width, height))
    elif mode == "Stretch":
        yield tile._replace(transform=Transform().scaled(*scales))
    else:
        scale = {"FitInside": min(scales), "Cover": max(scales)}.get(mode or "", 1)
        x = (width - own_width * scale) * definition.pivot_x
        y = (height - own_height * scale) * definition.pivot_y
        if mode != "FullSizeUncropped":
            shown = min(own_width, width / scale), min(own_height, height / scale)
            tile = tile._replace(window=(max(-x, 0) / scale, max(-y, 0) / scale, *shown))
        yield tile._replace(transform=Transform().scaled(scale, scale).moved(x, y))


def _slices(own: int, length: float, first: int, last: int) -> list[tuple[int, int, float, float]]:
    """Along one axis, each slice's start and length in the tile, and then in the box."""
    spans = zip(
        pairwise((0, first, own - last, own)),
        pairwise((0, first, length - last, length)),
        strict=True,
    )
    return [(a, b - a, c, d - c) for (a, b), (c, d) in spans if a < b and c < d]
