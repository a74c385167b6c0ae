"""Turns a source map into a level, given what everything in it means."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

import numpy as np

from solver_core.formats.importer.actors import place_enemy, place_start
from solver_core.formats.importer.grids import paint_grid
from solver_core.formats.importer.objects import FITTED, PICKUPS, TERRAIN, Actors, paint_object
from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.meanings import FLOOR_MEANINGS, MappingKey, Meaning, Section
from solver_core.formats.maps.source_map import Grid, MapLayer, MapSymbol, SourceMap
from solver_core.model import DOORS, KEYS, Level, Tile, limits
from solver_core.runtime.job import Job


@dataclass(slots=True)
class Usage:
    """How often a layer or symbol occurs, what it was guessed to be, and what it became."""

    label: str
    count: int = 0
    guesses: Counter[Meaning] = field(default_factory=Counter)
    became: Counter[Meaning] = field(default_factory=Counter)


class LevelBuilder:
    """Builds levels under one set of corrections, and counts their layers and symbols."""

    def __init__(self, corrections: Mapping[MappingKey, Meaning]) -> None:
        self._corrections = corrections
        self.usage: dict[MappingKey, Usage] = {}
        self._layers: set[MappingKey] = set()

    def build(self, source_map: SourceMap, level_id: str, job: Job) -> tuple[Level, list[str]]:
        """The level, and everything that was approximated, left out or is missing."""
        draft = Draft(source_map.width, source_map.height)
        actors: Actors = []
        objects: Actors = []
        for layer in source_map.layers:
            job.check()
            meaning = self._resolve_layer(draft, layer)
            for grid in layer.grids:
                actors += self._paint_grid(draft, grid, layer, meaning)
            objects += [
                (it, self._resolve(draft, it.symbol, 1, layer, meaning)) for it in layer.objects
            ]
        for obj, meaning in sorted(objects, key=lambda it: _painting_order(it[1])):
            job.check()
            actors += paint_object(draft, obj, meaning)
        _place_actors(draft, actors)
        if source_map.conventions:
            source_map.conventions(draft)
        for key, door in zip(KEYS, DOORS, strict=True):
            if draft.has(door) and not draft.has(key):
                draft.note(f"{door.label} never opens: the level has no {key.label}")
        level = Level(
            level_id,
            draft.rows,
            name=source_map.name,
            start=draft.start,
            starts=draft.starts,
            enemies=tuple(draft.enemies),
        )
        if missing := lacks(level):
            draft.note(f"it has no {' and no '.join(missing)}, so it is a draft")
        return replace(level, **source_map.settings), source_map.notes + draft.notes

    def unmatched(self) -> list[str]:
        """A note for each correction that names nothing in the levels built so far."""
        found = sorted(self._layers | self.usage.keys())
        by_name = {key.name.casefold(): key for key in found}
        notes = []
        for key in sorted(self._corrections.keys() - found):
            note = f"the mapping's {key.section}[{key.name!r}] matches nothing"
            for name in get_close_matches(key.name.casefold(), by_name, n=1):
                note += f"; did you mean {by_name[name].section}[{by_name[name].name!r}]?"
            notes.append(note)
        return notes

    def _count(
        self, key: MappingKey, label: str, count: int, guess: Meaning, became: Meaning
    ) -> None:
        usage = self.usage.setdefault(key, Usage(label))
        usage.count += count
        usage.guesses[guess] += count
        usage.became[became] += count

    def _resolve_layer(self, draft: Draft, layer: MapLayer) -> Meaning:
        if layer.key is None:
            return layer.guess
        self._layers.add(layer.key)
        meaning = self._corrections.get(layer.key, layer.guess)
        count = len(layer.objects) + layer.tile_count
        if count:
            self._count(layer.key, layer.key.name, count, layer.guess, meaning)
            if meaning is Meaning.IGNORE:
                draft.note("layers left out as scenery", layer.key.name, count)
        return meaning

    def _resolve(
        self, draft: Draft, symbol: MapSymbol, count: int, layer: MapLayer, of_layer: Meaning
    ) -> Meaning:
        """What `count` uses of a symbol on a layer mean."""
        meaning = _meaning(symbol, self._corrections.get(symbol.key), of_layer)
        self._count(symbol.key, symbol.label, count, symbol.guess, meaning)
        if of_layer is Meaning.IGNORE:
            return meaning
        if unmodelled := symbol.unmodelled or layer.unmodelled:
            fate = "left out" if meaning is Meaning.EMPTY else f"made {meaning}"
            draft.note(f"{unmodelled} cannot be modelled; {fate}", symbol.label, count)
        elif meaning is Meaning.EMPTY and (layer.key or symbol.guess is Meaning.AS_LAYER):
            draft.note("left out, having no meaning", symbol.label, count)
        if symbol.from_image and meaning in (Meaning.START, Meaning.GOAL):
            draft.note(f"the {meaning} is guessed from the name of a picture", symbol.label, count)
        if meaning is Meaning.MOVING_PLATFORM:
            draft.note("moving platforms became fixed ones", symbol.label, count)
        return meaning

    def _paint_grid(self, draft: Draft, grid: Grid, layer: MapLayer, of_layer: Meaning) -> Actors:
        counts = np.bincount(grid.cells.ravel() + 1, minlength=len(grid.symbols) + 1)[1:].tolist()
        meanings = [
            self._resolve(draft, symbol, count, layer, of_layer) if count else Meaning.EMPTY
            for symbol, count in zip(grid.symbols, counts, strict=True)
        ]
        return paint_grid(draft, grid, meanings)


def _painting_order(meaning: Meaning) -> tuple[bool, bool]:
    """Terrain goes first, for items to lie on. Hazards and goals fit around the rest."""
    return meaning.tile in FITTED, meaning.tile not in TERRAIN


def _meaning(symbol: MapSymbol, correction: Meaning | None, of_layer: Meaning) -> Meaning:
    if of_layer is Meaning.IGNORE:
        # An object's correction names its layer, so it applies. A tile's may be for another layer.
        singled_out = symbol.key.section is Section.OBJECTS and correction is not Meaning.AS_LAYER
        return correction if correction and singled_out else Meaning.EMPTY
    if correction:
        return of_layer if correction is Meaning.AS_LAYER else correction
    if symbol.guess is Meaning.AS_LAYER:
        return Meaning.EMPTY if symbol.passable and of_layer in FLOOR_MEANINGS else of_layer
    # A layer of platforms or lava is more specific than a tile that only collides.
    if symbol.guess is Meaning.SOLID and of_layer.tile not in (None, Tile.EMPTY, *PICKUPS):
        return of_layer
    return symbol.guess


def _place_actors(draft: Draft, actors: Actors) -> None:
    enemies = [(obj, meaning) for obj, meaning in actors if meaning is not Meaning.START]
    limits.require_at_most(len(enemies), limits.MAX_ENEMIES, "enemies in a level")
    for obj, meaning in actors:
        if meaning is Meaning.START:
            place_start(draft, obj)
    for obj, meaning in enemies:
        place_enemy(draft, obj, meaning)


def lacks(level: Level) -> list[str]:
    """What makes it a draft: "start", "goal", both or neither."""
    has = {"start": level.start or level.starts, "goal": any(Tile.GOAL in it for it in level.rows)}
    return [name for name, found in has.items() if not found]
