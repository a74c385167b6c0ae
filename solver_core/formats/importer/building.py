"""Turns a scene into a level, given what everything in it means."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.importer.actors import OUTSIDE, place_enemy, place_start
from solver_core.formats.importer.objects import PICKUPS, Actors, paint_thing
from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.meanings import ENEMIES, FLOOR_MEANINGS, MappingKey, Meaning, Section
from solver_core.formats.maps.scene import Grid, MapLayer, MapObject, MapTile, SourceMap
from solver_core.formats.maps.shapes import Shape
from solver_core.model import DOORS, KEYS, Level, Tile, limits
from solver_core.runtime.job import Job

_WIDEST_TILE = 32


@dataclass(slots=True)
class Tally:
    """How often a kind was met, what it was guessed to be, and what it became."""

    label: str
    count: int = 0
    guesses: Counter[Meaning] = field(default_factory=Counter)
    became: Counter[Meaning] = field(default_factory=Counter)


class Builder:
    """Builds levels under one set of corrections, and counts the kinds that it meets."""

    def __init__(self, corrections: Mapping[MappingKey, Meaning]) -> None:
        self._corrections = corrections
        self.tallies: dict[MappingKey, Tally] = {}

    def build(self, scene: SourceMap, level_id: str, job: Job) -> tuple[Level, list[str]]:
        """The level, and everything that was approximated, left out or is missing."""
        draft = Draft(scene.width, scene.height)
        actors: Actors = []
        things: Actors = []
        for layer in scene.layers:
            job.check()
            meaning = self._settle_layer(draft, layer)
            for grid in layer.grids:
                actors += self._paint_grid(draft, grid, layer, meaning)
            things += [(it, self._settle(draft, it.mark, 1, layer, meaning)) for it in layer.things]
        # Hazards and goals fit around the terrain, so they go last.
        for thing, meaning in sorted(things, key=lambda it: it[1].tile in (Tile.SPIKES, Tile.GOAL)):
            job.check()
            actors += paint_thing(draft, thing, meaning)
        _place_actors(draft, actors)
        if scene.conventions:
            scene.conventions(draft)
        for key, door in zip(KEYS, DOORS, strict=True):
            if draft.has(door) and not draft.has(key):
                draft.note(f"{door.label} never opens: the level has no {key.label}")
        level = Level(
            level_id,
            draft.rows,
            name=scene.name,
            start=draft.start,
            starts=draft.starts,
            enemies=tuple(draft.enemies),
        )
        if missing := lacks(level):
            draft.note(f"it has no {' and no '.join(missing)}, so it is a draft")
        return replace(level, **scene.settings), scene.notes + draft.notes

    def _count(
        self, kind: MappingKey, label: str, count: int, guess: Meaning, became: Meaning
    ) -> None:
        tally = self.tallies.setdefault(kind, Tally(label))
        tally.count += count
        tally.guesses[guess] += count
        tally.became[became] += count

    def _settle_layer(self, draft: Draft, layer: MapLayer) -> Meaning:
        if layer.kind is None:
            return layer.guess
        meaning = self._corrections.get(layer.kind, layer.guess)
        count = len(layer.things) + layer.tile_count
        if count:
            self._count(layer.kind, layer.kind.name, count, layer.guess, meaning)
            if meaning is Meaning.IGNORE:
                draft.note("layers left out as scenery", layer.kind.name, count)
        return meaning

    def _settle(
        self, draft: Draft, mark: MapTile, count: int, layer: MapLayer, of_layer: Meaning
    ) -> Meaning:
        """What `count` uses of a mark on a layer mean."""
        meaning = _meaning(mark, self._corrections.get(mark.kind), of_layer)
        self._count(mark.kind, mark.label, count, mark.guess, meaning)
        if of_layer is Meaning.IGNORE:
            return meaning
        if unmodelled := mark.unmodelled or layer.unmodelled:
            fate = "left out" if meaning is Meaning.EMPTY else f"made {meaning}"
            draft.note(f"{unmodelled} cannot be modelled; {fate}", mark.label, count)
        elif meaning is Meaning.EMPTY and (layer.kind or mark.guess is Meaning.AS_LAYER):
            draft.note("left out, having no meaning", mark.label, count)
        if mark.pictured and meaning in (Meaning.START, Meaning.GOAL):
            draft.note(f"the {meaning} is guessed from the name of a picture", mark.label, count)
        if meaning is Meaning.MOVING_PLATFORM:
            draft.note("moving platforms became fixed ones", mark.label, count)
        return meaning

    def _paint_grid(self, draft: Draft, grid: Grid, layer: MapLayer, of_layer: Meaning) -> Actors:
        counts = np.bincount(grid.cells.ravel() + 1, minlength=len(grid.marks) + 1)[1:].tolist()
        meanings = [
            self._settle(draft, mark, count, layer, of_layer) if count else Meaning.EMPTY
            for mark, count in zip(grid.marks, counts, strict=True)
        ]
        # The entry after the last serves the cells that hold -1.
        tiles = [meaning.tile or Tile.EMPTY for meaning in meanings] + [Tile.EMPTY]
        letters = np.array([ord(tile) for tile in tiles], np.uint8)[grid.cells]
        for index, mark in enumerate(grid.marks):
            if mark.span != (1, 1) and tiles[index] not in (Tile.EMPTY, *PICKUPS):
                letters[_spread(grid.cells == index, mark.span) & (grid.cells < 0)] = ord(
                    tiles[index]
                )
        (left, top), (height, width) = grid.corner, grid.cells.shape
        shown = 0
        for block in Shape.box(left, top, width, height).blocks(draft.width, draft.height):
            inside = letters[block.y - top :, block.x - left :][: block.height, : block.width]
            draft.paint(block, inside)
            shown = int((inside != ord(Tile.EMPTY)).sum())
        if lost := int((letters != ord(Tile.EMPTY)).sum()) - shown:
            draft.note(OUTSIDE, "tiles", lost)

        acts = np.array([it in ENEMIES or it is Meaning.START for it in meanings] + [False])
        places = np.argwhere(acts[grid.cells].T)
        enemies = sum(n for n, it in zip(counts, meanings, strict=True) if it in ENEMIES)
        limits.require_at_most(enemies, limits.MAX_ENEMIES, "enemies in a level")
        return [
            (MapObject(grid.marks[index], Shape.box(left + x, top + y, 1, 1)), meanings[index])
            for x, y in places.tolist()
            for index in [int(grid.cells[y, x])]
        ]


def _spread(mask: NDArray[np.bool_], span: tuple[int, int]) -> NDArray[np.bool_]:
    """The cells that large tiles cover. They stand on their bottom left cell."""
    for _ in range(min(span[0], _WIDEST_TILE) - 1):
        mask[:, 1:] |= mask[:, :-1].copy()
    for _ in range(min(span[1], _WIDEST_TILE) - 1):
        mask[:-1] |= mask[1:].copy()
    return mask


def _meaning(mark: MapTile, correction: Meaning | None, of_layer: Meaning) -> Meaning:
    if of_layer is Meaning.IGNORE:
        # A kind of object belongs to its layer. The same tile may be terrain on another.
        singled_out = mark.kind.section is Section.OBJECTS and correction is not Meaning.AS_LAYER
        return correction if correction and singled_out else Meaning.EMPTY
    if correction:
        return of_layer if correction is Meaning.AS_LAYER else correction
    if mark.guess is Meaning.AS_LAYER:
        return Meaning.EMPTY if mark.passable and of_layer in FLOOR_MEANINGS else of_layer
    # That a tile collides says less than that its layer is of platforms, or of lava.
    if mark.guess is Meaning.SOLID and of_layer.tile not in (None, Tile.EMPTY, *PICKUPS):
        return of_layer
    return mark.guess


def _place_actors(draft: Draft, actors: Actors) -> None:
    enemies = [(thing, meaning) for thing, meaning in actors if meaning is not Meaning.START]
    limits.require_at_most(len(enemies), limits.MAX_ENEMIES, "enemies in a level")
    for thing, meaning in actors:
        if meaning is Meaning.START:
            place_start(draft, thing)
    for thing, meaning in enemies:
        place_enemy(draft, thing, meaning)


def lacks(level: Level) -> list[str]:
    """What makes it a draft: "start", "goal", both or neither."""
    has = {"start": level.start or level.starts, "goal": any(Tile.GOAL in it for it in level.rows)}
    return [name for name, found in has.items() if not found]
