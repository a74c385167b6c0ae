"""Settles what each layer, tile and object means: the mapping's word, or else the guess."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

import numpy as np

from solver_core.formats.importer.items import Item
from solver_core.formats.importer.matching import LevelMatcher, Match
from solver_core.formats.importer.objects import PICKUPS
from solver_core.formats.maps.correction import NO_SETTINGS, Correction
from solver_core.formats.maps.draft import Concern, Draft
from solver_core.formats.maps.meanings import (
    ENEMIES,
    FLOOR_MEANINGS,
    GROUND_MEANINGS,
    WHEN_MOVING,
    MappingKey,
    Meaning,
    Section,
)
from solver_core.formats.maps.object_guessing import OPEN_LAYERS
from solver_core.formats.maps.source_map import Grid, MapLayer, MapObject, MapSymbol
from solver_core.formats.maps.vocabulary import colour_in, meaning_of, words
from solver_core.model import KEYS, Tile

_NOTHING = Correction(Meaning.EMPTY)


@dataclass(slots=True)
class Usage:
    """How often a layer or symbol occurs, what it was guessed to be, and what it became."""

    label: str
    count: int = 0
    guesses: Counter[Meaning] = field(default_factory=Counter)
    became: Counter[Meaning] = field(default_factory=Counter)


class Resolver:
    """For one level. It counts what it sees in `usage`, and notes its doubts in the draft."""

    def __init__(self, draft: Draft, matcher: LevelMatcher, usage: dict[MappingKey, Usage]) -> None:
        self._draft, self._matcher, self._usage = draft, matcher, usage
        self._keys: defaultdict[Meaning, dict[str, str]] = defaultdict(dict)
        """For each letter, the labels of the tiles that are guessed to be its key, by colour."""
        self._objects: list[tuple[Item, Meaning, MapLayer, Meaning]] = []

    def layer(self, layer: MapLayer) -> Correction:
        match = layer.key and self._heed(self._matcher.for_key(layer.key))
        found = match.correction if match else Correction(layer.guess)
        self._draft.is_water_certain |= not layer.key
        if layer.key and (count := len(layer.objects) + layer.tile_count):
            self._count(layer.key, layer.key.name, count, layer.guess, found.meaning)
            if found.meaning is Meaning.IGNORE:
                note = "layers left out as scenery"
                self._draft.note(note, layer.key.name, count, Concern.HARMLESS)
        return found

    def grid(self, grid: Grid, layer: MapLayer, of_layer: Correction) -> list[Correction]:
        """For each of its symbols."""
        counts = np.bincount(grid.cells.ravel() + 1, minlength=len(grid.symbols) + 1)[1:].tolist()
        resolved = [_NOTHING] * len(counts)
        for index in np.flatnonzero(counts).tolist():
            symbol = grid.symbols[index]
            match = self._heed(self._matcher.for_key(symbol.key))
            found = _resolved(symbol, match, layer, of_layer)
            sloped = grid.outlines[index].ramps if grid.outlines else ()
            if not match and found.meaning is Meaning.SOLID and (sloped or symbol.sloped):
                found = Correction(Meaning.SLOPE)
            if found.meaning is Meaning.PORTAL:
                found = _NOTHING
            resolved[index] = found
            self._count(symbol.key, symbol.label, counts[index], symbol.guess, found.meaning)
            if found.meaning is Meaning.MOVING_PLATFORM and not found.settings.route:
                note = "moving platforms with no route became fixed ones"
                self._draft.warn(note, symbol.label, counts[index])
            if not match:
                self._note_doubts(symbol, found.meaning, counts[index], layer, of_layer.meaning)
                if found.meaning.tile in KEYS:
                    self._keys[found.meaning][colour_in(words(symbol.label))] = symbol.label
        return resolved

    def object(self, obj: MapObject, layer: MapLayer, of_layer: Correction) -> Item:
        """It may yet change, so it is counted by `finish`."""
        match = self._heed(self._matcher.for_object(obj))
        meaning, settings = _resolved(obj.symbol, match, layer, of_layer)
        if not match and obj.patrol:
            meaning = WHEN_MOVING.get(meaning, meaning)
        if not match and meaning is Meaning.SOLID and obj.symbol.sloped:
            meaning = Meaning.SLOPE
        by_layer = layer.guess is not of_layer.meaning is meaning is not Meaning.EMPTY
        corrected = bool(match) or by_layer or of_layer.meaning is Meaning.IGNORE
        item = Item(obj, meaning, settings, corrected, bool(match and match.singled_out))
        item.is_used = bool(match) and meaning is not Meaning.PORTAL
        self._objects.append((item, meaning, layer, of_layer.meaning))
        return item

    def finish(self) -> None:
        for label in (
            it for alike in self._keys.values() if len(alike) > 1 for it in alike.values()
        ):
            self._draft.warn("keys of different colours open the same doors until mapped", label)
        for item, first, layer, of_layer in self._objects:
            symbol, meaning = item.obj.symbol, item.meaning
            guess = symbol.guess if meaning is first else meaning
            self._count(symbol.key, symbol.label, 1, guess, meaning)
            if item.is_used or item.entities or symbol.marker:
                continue
            if item.next_level and meaning in (Meaning.EMPTY, Meaning.PORTAL):
                self._draft.warn("ways to other levels are left out", symbol.label)
            elif meaning is Meaning.PORTAL and not item.destination:
                self._draft.warn("portals that lead nowhere are left out", symbol.label)
            elif meaning is Meaning.EMPTY and item.obj.patrol and of_layer is not Meaning.IGNORE:
                self._draft.warn("left out, having a route but no meaning", symbol.label)
            elif meaning is first or meaning is Meaning.EMPTY:
                self._note_doubts(symbol, meaning, 1, layer, of_layer)

    def _heed(self, match: Match | None) -> Match | None:
        if match and match.correction.meaning is Meaning.WATER:
            self._draft.is_water_certain = True
        return match

    def _note_doubts(
        self, symbol: MapSymbol, meaning: Meaning, count: int, layer: MapLayer, of_layer: Meaning
    ) -> None:
        draft, label = self._draft, symbol.label
        if of_layer is Meaning.IGNORE:
            if symbol.guess is Meaning.SPIKES or (layer.key and _names_hazard(layer.key.name)):
                draft.warn("hazards on scenery layers are left out", label, count)
            return
        if unmodelled := symbol.unmodelled or layer.unmodelled:
            fate = "left out" if meaning is Meaning.EMPTY else f"made {meaning}"
            draft.warn(f"{unmodelled} cannot be modelled; {fate}", label, count)
        elif meaning is Meaning.EMPTY and (layer.key or symbol.guess is Meaning.AS_LAYER):
            concern = Concern.ASSUMED if symbol.key.section is Section.TILES else Concern.UNKNOWN
            if symbol.guess is Meaning.EMPTY or symbol.passable:
                draft.note("left out as scenery", label, count, Concern.HARMLESS)
            else:
                draft.note("left out, having no meaning", label, count, concern)
        elif meaning is Meaning.WATER and layer.key and layer.guess is of_layer:
            note = "swimmers cross water; if it is deadly or only art, map it to spikes or empty"
            draft.note(note, label, count, Concern.UNKNOWN)
        elif meaning is Meaning.SOLID and _is_unexplained(symbol, layer):
            draft.note("guessed solid only because their layer is", label, count, Concern.UNKNOWN)
        if symbol.from_image and meaning in (Meaning.START, Meaning.GOAL):
            draft.note(f"the {meaning} is guessed from the name of a picture", label, count)

    def _count(
        self, key: MappingKey, label: str, count: int, guess: Meaning, became: Meaning
    ) -> None:
        usage = self._usage.setdefault(key, Usage(label))
        usage.count += count
        usage.guesses[guess] += count
        usage.became[became] += count


def _is_unexplained(symbol: MapSymbol, layer: MapLayer) -> bool:
    """The designer told it apart from the rest of a solid layer, so it may be a hazard."""
    if symbol.guess is not Meaning.AS_LAYER or layer.guess is not Meaning.SOLID:
        return False
    if symbol.key.section is Section.VALUES:
        return sum(len(it.symbols) for it in layer.grids) > 1
    is_shape = symbol.label in ("rectangle", "polygon", "polyline", "ellipse", "point")
    return symbol.key.section in (Section.CLASSES, Section.OBJECTS) and not is_shape


def _names_hazard(name: str) -> bool:
    return meaning_of(name) is Meaning.SPIKES


def _resolved(
    symbol: MapSymbol, match: Match | None, layer: MapLayer, of_layer: Correction
) -> Correction:
    # "water" on a layer "Water" says no more than its layer, so correcting that corrects both.
    is_emptied = of_layer.meaning is Meaning.EMPTY and symbol.guess is not Meaning.WATER
    repeats_layer = symbol.guess is layer.guess is not Meaning.EMPTY and not is_emptied
    if repeats_layer or (symbol.weak and of_layer.meaning not in OPEN_LAYERS):
        symbol = replace(symbol, guess=Meaning.AS_LAYER)
    given = match.correction if match else None
    meaning = _meaning(symbol, given.meaning if given else None, of_layer.meaning)
    settings = (it.settings for it in (given, of_layer) if it and it.meaning is meaning)
    return Correction(meaning, next(settings, NO_SETTINGS))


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
    if symbol.guess in GROUND_MEANINGS and of_layer in (Meaning.SPIKES, *ENEMIES):
        return of_layer
    return symbol.guess
