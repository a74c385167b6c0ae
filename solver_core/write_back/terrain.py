"""Writes painted and erased cells into a level's maps."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from solver_core.analysis.clusters import clusters
from solver_core.analysis.difference import TileChange
from solver_core.formats.maps.editable import ObjectPatch
from solver_core.formats.maps.shapes import between
from solver_core.model import GROUND, HAZARDS, Cell, Level, Tile
from solver_core.model.rooms import room_at
from solver_core.runtime.job import Job
from solver_core.write_back import shapes
from solver_core.write_back.edits import difference
from solver_core.write_back.game_map import GameMap, Piece, TileLayer
from solver_core.write_back.style import Brush, GameStyle
from solver_core.write_back.trial import Step, Trial

_WAYS_TRIED = 3
_PLACES_TRIED = 64
"""For an object that may have been moved: how many of the nearest painted cells."""

Choices = Mapping[Cell, int]
"""The cells to write, each with which of the game's ways to make its tile."""


class TerrainWriter:
    """A cell is written only if importing gives its new tile, and changes no other cell."""

    def __init__(self, base: Trial, style: GameStyle, target: Level, job: Job) -> None:
        self._base, self._style, self._target, self._job = base, style, target, job
        changed = (it.cell for it in difference(base.level, target).tiles)
        self._maps = {cell: map_ for cell in changed if (map_ := base.map_at(cell))}
        self._covering: defaultdict[Cell, list[Piece]] = defaultdict(list)
        for piece in base.pieces if self._maps else ():
            for cell in (it for block in piece.item.painted for it in block.cells()):
                if cell in self._maps and _is_in_the_way(piece, target.tile(cell)):
                    self._covering[cell].append(piece)
        self._written: dict[Cell, int] = {}
        self._kept: set[Cell] = set()
        self._trial = base

    def write(self) -> Trial:
        for way in range(_WAYS_TRIED):
            left = [it for it in self._maps if it not in self._written and self._has_way(it, way)]
            self._settle(left, way)
        if self._target.find(Tile.GOAL) and not self._trial.level.find(Tile.GOAL):
            self._keep_old_goal()
        return self._trial

    def _keep_old_goal(self) -> None:
        """The new one could not be written, and the game must not be left with none."""
        self._kept = self._written.keys() & self._base.level.find(Tile.GOAL)
        if self._kept:
            self._maps = {it: map_ for it, map_ in self._maps.items() if it not in self._kept}
            self._written, self._trial = {}, self._base
            self.write()

    def reason(self, change: TileChange) -> str:
        """Why a cell of the written level is not as it was edited."""
        cell, old, new = change
        if self._base.level.tile(cell) is new:
            larger = f"the game's {old.label.lower()} is larger than the one painted here"
            return larger if old is Tile.GOAL else "it follows from the other edits"
        if cell in self._kept:
            return "the game would be left with no goal"
        if cell not in self._maps:
            if room := room_at(self._target.rooms, cell):
                return f"the cells of {room.name} are not the size of the world's"
            return "it lies in none of the world's rooms"
        if not self._has_way(cell, 0):
            return self._style.lacks(
                self._maps[cell], new.label.lower(), lambda it: it.tile is new, new
            )
        if whole := [
            it for it in self._covering[cell] if len(it.cells) > 1 and not shapes.is_stretchy(it)
        ]:
            return f"it is only a part of the object {whole[0].item.label!r}"
        if new is Tile.EMPTY:
            return "it comes from a larger tile or from the mapping, and cannot be erased alone"
        return f"the game has no {new.label.lower()} that covers just these cells"

    def _has_way(self, cell: Cell, way: int) -> bool:
        tile = self._target.tile(cell)
        return way < (1 if tile is Tile.EMPTY else len(self._style.ways(self._maps[cell], tile)))

    def _settle(self, cells: Collection[Cell], way: int) -> None:
        """Tries all at once, drops cells that fail, and seeks by halves any that do harm."""
        while cells:
            choices = self._written | dict.fromkeys(cells, way)
            if not (trial := self._base.tried(self._step(choices), self._job)):
                break
            wrong = {it for it in choices if trial.level.tile(it) is not self._target.tile(it)}
            if not wrong.isdisjoint(cells):
                cells = set(cells) - wrong
            elif wrong or self._harms(trial.level, choices):
                break
            else:
                self._written, self._trial = choices, trial
                return
        if len(cells) > 1:
            patches = clusters(cells)
            parts = patches if len(patches) > 1 else [[it] for it in patches[0]]
            for half in (parts[: len(parts) // 2], parts[len(parts) // 2 :]):
                self._settle([cell for part in half for cell in part], way)

    def _harms(self, level: Level, choices: Choices) -> bool:
        """A goal may overhang, and the rock between a world's rooms follows from the rooms."""
        return any(
            cell not in choices
            and new is not self._target.tile(cell)
            and (old, new) != (Tile.EMPTY, Tile.GOAL)
            and (not level.rooms or room_at(level.rooms, cell))
            for cell, old, new in difference(self._base.level, level).tiles
        )

    def _step(self, choices: Choices) -> Step:
        step = Step()
        painted = {it for it in choices if self._target.tile(it) is not Tile.EMPTY}
        for piece in dict.fromkeys(it for cell in choices for it in self._covering[cell]):
            painted -= self._clear(step, piece, choices, painted)
        added: defaultdict[tuple[TileLayer, Tile], set[Cell]] = defaultdict(set)
        alike = defaultdict(list)
        for cell in painted:
            alike[self._maps[cell], self._target.tile(cell), choices[cell]].append(cell)
        for (map_, tile, number), cells in sorted(alike.items(), key=lambda it: min(it[1])):
            way = self._style.ways(map_, tile)[number]
            if isinstance(way, Brush):
                added[way.layer, tile].update(cells)
            else:
                for model, patch, _ in shapes.copies(way, cells, self._target):
                    step.copy(model, map_, patch)
        for map_ in dict.fromkeys(self._maps[it] for it in sorted(choices)):
            own = [it for it in choices if self._maps[it] is map_]
            self._repaint(step, map_, own, added)
        return step

    def _clear(self, step: Step, piece: Piece, choices: Choices, painted: set[Cell]) -> set[Cell]:
        """Moves, cuts or removes an object. Returns the cells that it makes in its new place."""
        gone = {it for it in choices if piece in self._covering[it]}
        shift = self._new_place(piece, gone, painted)
        if shift and (
            into := self._base.map_at(shapes.foot(now := shapes.shifted(piece.cells, shift)))
        ):
            step.move(piece, into, ObjectPatch(shift))
            return now
        if piece.cells <= gone:
            step.change(piece, None)
        elif shapes.is_stretchy(piece):
            rest = set(piece.item.painted[0].cells()) - gone
            first, *others = (
                shapes.stretched(piece, it, in_place=True)
                for it in shapes.rectangles(rest, piece.tile)
                if not piece.cells.isdisjoint(it.cells())
            )
            step.change(piece, first)
            for patch in others:
                step.copy(piece, piece.owner, patch)
        return set()

    def _new_place(self, piece: Piece, gone: set[Cell], painted: set[Cell]) -> Cell | None:
        """The shift by which the designer seems to have moved an object."""
        own = [it for it in painted if self._target.tile(it) is piece.tile]
        if not (own and piece.cells):
            return None
        corner = shapes.foot(piece.cells)
        near = sorted(own, key=lambda it: (math.dist(it, corner), it))[:_PLACES_TRIED]
        ends = {corner, min(piece.cells), max(piece.cells)}
        for shift in (between(end, cell) for cell in near for end in sorted(ends)):
            now = shapes.shifted(piece.cells, shift)
            if now - piece.cells <= set(own) and piece.cells - now == gone & piece.cells:
                return shift
        if piece.tile is Tile.GOAL and piece.cells <= gone and not shapes.is_stretchy(piece):
            return shapes.onto(piece, next(it for it in clusters(own) if near[0] in it))
        return None

    def _repaint(
        self,
        step: Step,
        map_: GameMap,
        cells: Sequence[Cell],
        added: Mapping[tuple[TileLayer, Tile], set[Cell]],
    ) -> None:
        """On each layer, erases what the cells no longer are, paints, and mends the edges."""
        style, now = self._style, {it: self._target.tile(it) for it in cells}
        strokes: list[tuple[Brush, Collection[Cell], Collection[Cell]]] = []
        for layer in map_.tile_layers:
            erased = defaultdict(list)
            for cell, tile in self._erased(layer, now):
                step.set_tile(layer, cell, None)
                erased[tile].append(cell)
            for tile in (it for it in Tile if it in erased or (layer, it) in added):
                if brush := style.brush(layer, tile):
                    strokes.append((brush, added.get((layer, tile), ()), erased[tile]))
        tiles = {*now.values(), *map(self._base.level.tile, cells)} - {Tile.EMPTY}
        for tile in sorted(tiles):
            for brush in style.pictures(map_, tile):
                shown = {
                    it for it in cells if (held := brush.layer.at(it)) and held[0] in brush.chooser
                }
                wanted = {it for it in cells if now[it] is tile}
                for cell in shown - wanted:
                    step.set_tile(brush.layer, cell, None)
                free = {it for it in wanted if not (held := brush.layer.at(it)) or not held[1].tile}
                strokes.append((brush, free - shown, shown - wanted))
        left, top, *_ = map_.area
        for (layer, chooser), *changed in strokes:
            fresh, removed = ([map_.own_cell(it) for it in each] for each in changed)
            for (x, y), code in chooser.repaint(layer.tiles, fresh, removed).items():
                if (cell := (x + left, y + top)) in changed[0] or cell not in now:
                    step.set_tile(layer, cell, code)

    def _erased(self, layer: TileLayer, now: Mapping[Cell, Tile]) -> Iterator[tuple[Cell, Tile]]:
        """The tiles that make cells what they no longer are. A large one goes only whole."""
        for cell, tile in now.items():
            use = (layer.at(cell) or (None, None))[1]
            if use and use.is_plain and use.tile and use.tile is not tile:
                yield cell, use.tile
        for number, use in enumerate(layer.uses):
            if use.tile and not use.is_plain:
                shape = [it for block in use.blocks for it in block.cells()]
                for cell in layer.cells_of(number):
                    shown = [
                        it
                        for it in shapes.shifted(shape, cell)
                        if self._base.level.tile(it) is use.tile
                    ]
                    if shown and all(it in now for it in shown):
                        yield cell, use.tile


def _is_in_the_way(piece: Piece, tile: Tile) -> bool:
    """An area of water or lava goes on behind the ground, as designers draw it."""
    is_behind = tile in GROUND and piece.tile in HAZARDS and shapes.is_stretchy(piece)
    return piece.tile is not tile and not is_behind
