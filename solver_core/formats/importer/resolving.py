"""Settles what each layer, tile and object means: the mapping's word, or else the guess."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from solver_core.formats.importer.items import Item
from solver_core.formats.importer.matching import LevelMatcher, Match
from solver_core.formats.importer.objects import PICKUPS
from solver_core.formats.maps.correction import NO_SETTINGS, Correction
from solver_core.formats.maps.draft import Concern, Draft
from solver_core.formats.maps.meanings import FLOOR_MEANINGS, MappingKey, Meaning, Section
from solver_core.formats.maps.source_map import Grid, MapLayer, MapObject, MapSymbol
from solver_core.model import Tile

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

    def layer(self, layer: MapLayer) -> Correction:
        match = layer.key and self._matcher.for_key(layer.key)
        found = match.correction if match else Correction(layer.guess)
        if layer.key and (count := len(layer.objects) + layer.tile_count):
            self._count(layer.key, layer.key.name, count, layer.guess, found.meaning)
            if found.meaning is Meaning.IGNORE:
                note = "layers left out as scenery"
                self._draft.note(note, layer.key.name, count, Concern.HARMLESS)
        return found

    def grid(self, grid: Grid, layer: MapLayer, of_layer: Correction) -> list[Correction]:
        """For each of its symbols."""
        counts = np.bincount(grid.cells.ravel() + 1, minlength=len(grid.symbols) + 1)[1:].tolist()
        return [
            self._symbol(it, self._matcher.for_key(it.key), count, layer, of_layer)
            if count
            else _NOTHING
            for it, count in zip(grid.symbols, counts, strict=True)
        ]

    def object(self, obj: MapObject, layer: MapLayer, of_layer: Correction) -> Item:
        match = self._matcher.for_object(obj)
        meaning, settings = self._symbol(obj.symbol, match, 1, layer, of_layer)
        return Item(obj, meaning, settings, bool(match), bool(match and match.singled_out))

    def prefer_singled_out(self, objects: Sequence[Item]) -> None:
        """A start or a goal that the mapping picks from among others replaces those guessed."""
        for end in (Meaning.START, Meaning.GOAL):
            alike = [it for it in objects if it.meaning is end and not it.obj.character]
            if any(it.singled_out for it in alike):
                for item in (it for it in alike if not it.corrected):
                    item.meaning = Meaning.EMPTY
                    self._draft.note(f"the mapping picks another {end}; left out", item.label)

    def _symbol(
        self,
        symbol: MapSymbol,
        match: Match | None,
        count: int,
        layer: MapLayer,
        of_layer: Correction,
    ) -> Correction:
        """What `count` uses of a symbol on a layer mean."""
        given = match and match.correction
        meaning = _meaning(symbol, given.meaning if given else None, of_layer.meaning)
        self._count(symbol.key, symbol.label, count, symbol.guess, meaning)
        if of_layer.meaning is not Meaning.IGNORE and not given:
            self._note_doubts(symbol, meaning, count, layer)
        settings = (it.settings for it in (given, of_layer) if it and it.meaning is meaning)
        return Correction(meaning, next(settings, NO_SETTINGS))

    def _note_doubts(
        self, symbol: MapSymbol, meaning: Meaning, count: int, layer: MapLayer
    ) -> None:
        draft = self._draft
        if unmodelled := symbol.unmodelled or layer.unmodelled:
            fate = "left out" if meaning is Meaning.EMPTY else f"made {meaning}"
            draft.warn(f"{unmodelled} cannot be modelled; {fate}", symbol.label, count)
        elif meaning is Meaning.EMPTY and (layer.key or symbol.guess is Meaning.AS_LAYER):
            concern = Concern.ASSUMED if symbol.key.section is Section.TILES else Concern.UNKNOWN
            if symbol.guess is Meaning.EMPTY or symbol.passable:
                concern = Concern.HARMLESS
            draft.note("left out, having no meaning", symbol.label, count, concern)
        if symbol.from_image and meaning in (Meaning.START, Meaning.GOAL):
            draft.note(f"the {meaning} is guessed from the name of a picture", symbol.label, count)
        if meaning is Meaning.MOVING_PLATFORM:
            draft.note("moving platforms became fixed ones", symbol.label, count)

    def _count(
        self, key: MappingKey, label: str, count: int, guess: Meaning, became: Meaning
    ) -> None:
        usage = self._usage.setdefault(key, Usage(label))
        usage.count += count
        usage.guesses[guess] += count
        usage.became[became] += count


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
