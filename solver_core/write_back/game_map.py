"""One of a game's maps, with what each of its tiles and objects came to mean."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.importer.items import Item, ResolvedLayer
from solver_core.formats.importer.objects import PICKUPS
from solver_core.formats.maps.editable import EditableMap, LayerTiles, ObjectRef, TileCode
from solver_core.formats.maps.links import Link, by_link
from solver_core.formats.maps.map_format import ImportContext
from solver_core.formats.maps.meanings import Meaning, Section
from solver_core.formats.maps.shapes import view_of
from solver_core.formats.maps.source_map import OWN_CELL, MapObject, SourceMap
from solver_core.model import Cell, Level, Rect, Tile
from solver_core.tile_art import letters_of
from solver_core.write_back.formats import editor_of

_SURELY_ON = 0.9
"""A tile with no meaning is a picture of some terrain if this share of its uses lie on that."""
_MOSTLY_COVERS = 0.6
"""...and if its layer has such pictures on this share of the terrain."""
_REACH = Rect(-64, -64, 128, 128)


class TileUse(NamedTuple):
    """What a tile is on one layer."""

    meaning: Meaning = Meaning.EMPTY
    blocks: Sequence[Rect] = (OWN_CELL,)
    """The cells that it fills, from its own."""
    named: bool = False
    """It has its meaning wherever it is put, or is a value that the game defines."""

    @property
    def tile(self) -> Tile | None:
        return None if self.meaning is Meaning.EMPTY else self.meaning.tile

    @property
    def is_plain(self) -> bool:
        return list(self.blocks) == [OWN_CELL]


@dataclass(eq=False)
class TileLayer:
    owner: "GameMap"
    index: int
    name: str
    tiles: LayerTiles
    uses: list[TileUse]
    """For each of `tiles.codes`."""

    def at(self, cell: Cell) -> tuple[TileCode, TileUse] | None:
        x, y = self.owner.own_cell(cell)
        number = self.tiles.cells[y, x]
        return (self.tiles.codes[number], self.uses[number]) if number >= 0 else None

    def cells_of(self, number: int) -> list[Cell]:
        corner = self.owner.area[:2]
        return [
            (x, y) for x, y in (np.argwhere(self.tiles.cells == number)[:, ::-1] + corner).tolist()
        ]

    def only(self, codes: Sequence[TileCode]) -> LayerTiles:
        wanted = np.array([it in codes for it in self.tiles.codes] + [False])[self.tiles.cells]
        return self.tiles._replace(cells=np.where(wanted, self.tiles.cells, -1))

    def meaning(self, tile: Tile) -> list[TileCode]:
        """The tiles that make their own cell, and no other, this."""
        found = zip(self.tiles.codes, self.uses, strict=True)
        return [code for code, use in found if use.tile is tile and use.is_plain]

    def picturing(self, tile: Tile) -> list[TileCode]:
        """The tiles that only show it, in a game that keeps its collisions on another layer."""
        cells, count = self.tiles.cells + 1, len(self.uses) + 1
        here = self.owner.letters == ord(tile)
        on_it, in_all = (
            np.bincount(it, minlength=count)[1:] for it in (cells[here], cells.ravel())
        )
        is_scenery = [it.meaning is Meaning.EMPTY and it.is_plain for it in self.uses]
        shows = np.logical_and(is_scenery, on_it >= _SURELY_ON * in_all)
        if on_it[shows].sum() < _MOSTLY_COVERS * here.sum():
            return []
        return [code for code, it in zip(self.tiles.codes, shows, strict=True) if it]


@dataclass(eq=False)
class Piece:
    """An object of a map."""

    owner: "GameMap"
    ref: ObjectRef
    layer_name: str
    item: Item

    @cached_property
    def cells(self) -> frozenset[Cell]:
        """Those that it makes what they are."""
        painted = (cell for block in self.item.painted for cell in block.cells())
        return frozenset(it for it in painted if self.owner.level.tile(it) is self.tile)

    @property
    def tile(self) -> Tile | None:
        return self.item.meaning.tile if self.item.painted else None

    @property
    def place(self) -> object:
        """The same in a later trial, unless that removes an object before it."""
        return self.owner.source.path, self.owner.source.part, self.ref

    @property
    def model(self) -> object:
        return self.owner.editable.model(self.ref)


class GameMap:
    """Cells are those of `level`, of which the map may be only one room."""

    def __init__(
        self,
        source: SourceMap,
        area: Rect,
        layers: Sequence[ResolvedLayer],
        level: Level,
        context: ImportContext,
    ) -> None:
        self.source, self.area, self.layers, self.level = source, area, layers, level
        self._context = context

    @cached_property
    def editable(self) -> EditableMap:
        editor = editor_of(self.source, self._context)
        assert editor
        return editor(self.source, self._context)

    def own_cell(self, cell: Cell) -> Cell:
        return cell[0] - self.area.x, cell[1] - self.area.y

    def layer_named(self, name: str) -> int | None:
        return next((n for n, it in enumerate(self.layers) if _name(it) == name), None)

    @cached_property
    def letters(self) -> NDArray[np.uint8]:
        return view_of(letters_of(self.level), self.area)

    @cached_property
    def tile_layers(self) -> list[TileLayer]:
        return [
            TileLayer(self, index, _name(layer), tiles, list(self._uses(layer, tiles)))
            for index, layer in enumerate(self.layers)
            if (tiles := self.editable.tiles(index))
        ]

    @cached_property
    def pieces(self) -> list[Piece]:
        return [
            Piece(self, ObjectRef(index, item.obj.index), _name(layer), item)
            for index, layer in enumerate(self.layers)
            for item in layer.objects
        ]

    @cached_property
    def by_link(self) -> dict[Link, MapObject]:
        return by_link([it.item.obj for it in self.pieces])

    def _uses(self, layer: ResolvedLayer, tiles: LayerTiles) -> Iterator[TileUse]:
        """Each code is looked up in the import, at the first cell that holds it."""
        numbers, firsts = np.unique(tiles.cells, return_index=True)
        for first in firsts[numbers >= 0].tolist():
            y, x = divmod(first, self.area.width)
            found = _uses_at(layer, (x + self.area.x, y + self.area.y))
            yield max(found, key=lambda it: it.meaning is not Meaning.EMPTY, default=TileUse())


def _uses_at(layer: ResolvedLayer, cell: Cell) -> Iterator[TileUse]:
    for grid, meanings in zip(layer.layer.grids, layer.symbols, strict=True):
        if grid.area.covers(cell):
            number = grid.cells[cell[1] - grid.corner[1], cell[0] - grid.corner[0]]
            if number >= 0:
                meaning, symbol = meanings[number], grid.symbols[number]
                is_area = grid.outlines and meaning.tile not in (None, *PICKUPS)
                blocks = grid.outlines[number].blocks(_REACH) if is_area else [OWN_CELL]
                own = meaning is not layer.meaning or symbol.guess is meaning
                yield TileUse(meaning, blocks, own or symbol.key.section is Section.VALUES)


def _name(layer: ResolvedLayer) -> str:
    return layer.layer.key.name if layer.layer.key else ""
