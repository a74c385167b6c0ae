"""How a game makes each kind of thing, as learnt from its own maps."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from solver_core.errors import LeapcountError
from solver_core.formats.importer.building import LevelBuilder
from solver_core.formats.importer.finding import read_file
from solver_core.formats.importer.objects import TERRAIN
from solver_core.formats.maps.editable import Addition, LayerTiles, Loan, TileCode
from solver_core.formats.maps.map_format import ImportContext
from solver_core.formats.maps.mapping import corrections_in
from solver_core.formats.maps.sources import absolute
from solver_core.model import Tile, fresh_id
from solver_core.runtime.job import Job
from solver_core.write_back.formats import editor_of
from solver_core.write_back.game_map import GameMap, Piece, TileLayer, TileUse
from solver_core.write_back.shapes import is_stretchy
from solver_core.write_back.tile_chooser import TileChooser
from solver_core.write_back.trial import Step, Trial, game_maps, takes

_MOST_MAPS = 24
_MOST_CELLS = 200_000
"""With `_MOST_MAPS`, how much of the rest of the game is read."""
_MOST_LENDERS = 3


class Brush(NamedTuple):
    """Paints one kind of tile on one layer."""

    layer: TileLayer
    chooser: TileChooser


Models = Sequence[Piece]
"""The objects of one kind."""


class GameStyle:
    """For the maps of `trial`. Everything is learnt when it is first asked for."""

    def __init__(self, trial: Trial, earlier: "GameStyle | None" = None) -> None:
        """`earlier` is for the same level before some change, and saves reading the other maps."""
        self._trial, self._earlier = trial, earlier
        self.loans: dict[tuple[GameMap, str], list[Loan]] = {}
        """What `lacks` has found that another map could supply."""
        self.job = Job()
        """Of the work that is using the style at the moment."""
        self.ways = cache(self._ways)
        self.brush = cache(self._brush)
        self.pictures = cache(self._pictures)
        self._unused = cache(self._unused_tiles)
        self._blanks = cache(self._blank_pieces)

    @cached_property
    def maps(self) -> list[GameMap]:
        """The level's own, and then the rest of the game's."""
        found, cells = list(self._trial.maps), 0
        if self._earlier:
            return found + self._earlier.maps[len(found) :]
        for map_ in islice(self._other_maps(), _MOST_MAPS):
            found.append(map_)
            if (cells := cells + map_.area.width * map_.area.height) > _MOST_CELLS:
                break
        return found

    def kinds(self, into: GameMap, wanted: Callable[[Piece], bool]) -> list[Models]:
        """The kinds of object that the map can be given, the most usual first."""
        by_kind = defaultdict(list)
        for piece in (it for map_ in self.maps for it in map_.pieces if wanted(it)):
            by_kind[piece.layer_name, piece.item.obj.symbol.key].append(piece)
        usable = [own for it in by_kind.values() if (own := [p for p in it if takes(into, p)])]

        def uses(models: Models) -> tuple[int, int]:
            return sum(_is_same(it.owner, into) for it in models), len(models)

        blanks = ([it] for it in self._blanks(self._own(into)) if wanted(it))
        return sorted(usable, key=uses, reverse=True) or list(blanks)

    def lacks(
        self, map_: GameMap, noun: str, wanted: Callable[[Piece], bool], tile: Tile | None = None
    ) -> str:
        """Why the map cannot be given something."""
        found = [
            (it.layer_name, Loan(each.editable, it.ref.layer, it.model))
            for each in self.maps
            for it in filter(wanted, each.pieces)
        ]
        for layer in (it for each in self.maps for it in each.tile_layers):
            codes = layer.meaning(tile) if tile else ()
            found += ((layer.name, Loan(layer.owner.editable, layer.index, it)) for it in codes)
        if not found:
            return f"the game's maps have no {noun} to copy"
        name = Counter(name for name, _ in found).most_common(1)[0][0]
        # Some maps cannot lend, as their tilesets are embedded.
        by_lender = {id(it.lender): it for own, it in found if own == name}
        self.loans[self._own(map_), noun] = [*by_lender.values()][:_MOST_LENDERS]
        needs = f"the layer {name!r}" if map_.layer_named(name) is None else "the tileset"
        return f"{map_.source.name} lacks {needs} that the game's other maps use for it"

    def _ways(self, map_: GameMap, tile: Tile) -> list[Brush | Models]:
        """The ways to make a cell this tile, the most usual first."""
        brushes = [it for layer in map_.tile_layers if (it := self.brush(layer, tile))]
        objects = self.kinds(map_, lambda piece: piece.tile is tile and bool(piece.cells))

        def uses(way: Brush | Models) -> tuple[bool, int, int, int]:
            if not isinstance(way, Brush):
                used = [it for it in way if it.owner in self.maps]
                return False, sum(len(it.cells) for it in used if it.owner is map_), len(used), 0
            layer = way.layer
            own, in_all = (
                _count([layer.only(layer.meaning(tile))]),
                _count(self._samples(layer, tile)),
            )
            # Objects that can be stood on, such as trees, are rarely what a painted ledge means.
            return (
                tile in TERRAIN and in_all > 0,
                own,
                in_all,
                sum(bool(it.tile) for it in layer.uses),
            )

        ways: list[Brush | Models] = [*brushes, *objects]
        return sorted(sorted(ways, key=uses, reverse=True), key=_is_unseen)

    def _brush(self, layer: TileLayer, tile: Tile) -> Brush | None:
        map_ = layer.owner
        terrain_sets, samples = map_.editable.terrain_sets(), self._samples(layer, tile)
        is_seen = any(self._samples(it, tile) for it in map_.tile_layers)
        unused = self._unused(map_)[layer.index] if terrain_sets or not is_seen else {}
        fitting = {code: use for code, use in unused.items() if use.tile is tile and use.is_plain}
        chooser = TileChooser(
            samples,
            ({code: joins for code, joins in it.items() if code in fitting} for it in terrain_sets),
            (code for code, use in fitting.items() if use.named),
        )
        return Brush(layer, chooser) if chooser.codes else None

    def _samples(self, layer: TileLayer, tile: Tile) -> list[LayerTiles]:
        """Where the game's maps have the tile on that layer, in tilesets that this map has."""
        holds = partial(layer.owner.editable.holds, layer.index)
        found = ((it, [*filter(holds, it.meaning(tile))]) for it in self._like(layer))
        return [it.only(codes) for it, codes in found if codes]

    def _pictures(self, map_: GameMap, tile: Tile) -> list[Brush]:
        """For the layers that show a tile whose meaning lies on another."""
        found = []
        for layer in map_.tile_layers:
            if layer.picturing(tile):
                holds = map_.editable.holds
                samples = [
                    it.only([code for code in it.picturing(tile) if holds(layer.index, code)])
                    for it in self._like(layer)
                ]
                found.append(Brush(layer, TileChooser(samples)))
        return found

    def _like(self, layer: TileLayer) -> list[TileLayer]:
        return [it for map_ in self.maps for it in map_.tile_layers if it.name == layer.name]

    def _own(self, map_: GameMap) -> GameMap:
        """A map of a later trial, as it was at first."""
        return next(it for it in self._trial.maps if _is_same(it, map_))

    def _unused_tiles(self, map_: GameMap) -> dict[int, dict[TileCode, TileUse]]:
        """By layer, what each tile that the tilesets list would be. It is put there to see."""
        cells = list(map_.area.cells())
        listed = {it: map_.editable.listed_tiles(it.index) for it in map_.tile_layers}
        found: dict[int, dict[TileCode, TileUse]] = {it.index: {} for it in listed}
        for first in range(0, max(map(len, listed.values()), default=0), len(cells)):
            step = Step()
            for layer, codes in listed.items():
                for cell, code in zip(cells, codes[first:], strict=False):
                    step.set_tile(layer, cell, code)
            for probed in self._probed(step, map_):
                for layer in probed.tile_layers:
                    found[layer.index] |= zip(layer.tiles.codes, layer.uses, strict=True)
        return found

    def _blank_pieces(self, map_: GameMap) -> list[Piece]:
        """Objects that the game defines, put in the open to see what they are."""
        empty = [it for it in map_.area.cells() if map_.level.tile(it) is Tile.EMPTY]
        places = sorted(empty, key=lambda it: map_.level.tile((it[0], it[1] + 1)) not in TERRAIN)
        blanks = map_.editable.blank_models()
        step = Step()
        for (layer, model, patch), cell in zip(blanks, places * len(blanks), strict=False):
            moved = replace(patch, shift=map_.own_cell(cell))
            step.patches[map_].added.append(Addition(layer, model, moved))
        known = {it.ref for it in map_.pieces}
        return [
            it for each in self._probed(step, map_) for it in each.pieces if it.ref not in known
        ]

    def _probed(self, step: Step, map_: GameMap) -> list[GameMap]:
        trial = self._trial.tried(step, self.job)
        return [it for it in trial.maps if _is_same(it, map_)] if trial else []

    def _other_maps(self) -> Iterator[GameMap]:
        """The rest of its file, the pack's other sources, and the maps in its folder."""
        trial = self._trial
        own = trial.own_maps[0].path
        seen = {(it.path, it.part) for it in trial.own_maps}
        context = ImportContext(self.job.silent(), sources=trial.files.copy())
        linked = [Path(it.source.path) for it in trial.pack.levels if it.source]
        beside = [own.with_name(name) for name in context.sources.names_in(own.parent)]
        paths = (it for it in (own, *linked, *(beside if not trial.own_maps[0].part else ())))
        builder = LevelBuilder(corrections_in(trial.pack.mapping))
        for path in dict.fromkeys(
            absolute(it) for it in paths if it.suffix == own.suffix and it.is_file()
        ):
            with suppress(LeapcountError):  # A broken map only teaches nothing.
                for source in read_file(path, context, [False]):
                    if (source.path, source.part) not in seen and editor_of(source, context):
                        id_ = fresh_id(source.name, ())
                        built = builder.build(source, id_, context.job, trial.pack.characters)
                        yield from game_maps(source, built, context)


def _is_same(a: GameMap, b: GameMap) -> bool:
    return (a.source.path, a.source.part) == (b.source.path, b.source.part)


def _is_unseen(way: Brush | Models) -> bool:
    """A box of a fixed size, whose look only the game's code knows, is the last choice."""
    return not (isinstance(way, Brush) or way[0].item.obj.sprite or is_stretchy(way[0], way))


def _count(samples: Sequence[LayerTiles]) -> int:
    return sum(int((it.cells >= 0).sum()) for it in samples)
