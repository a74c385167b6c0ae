"""Revises the guesses about a map's layers, once all of them are known."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.maps import vocabulary
from solver_core.formats.maps.meanings import FLOOR_MEANINGS, Meaning, Section
from solver_core.formats.maps.records import MAX_LAYER_CELLS
from solver_core.formats.maps.shapes import view_of
from solver_core.formats.maps.source_map import MapLayer, MapSymbol
from solver_core.formats.maps.vocabulary import words
from solver_core.model import Rect
from solver_core.model.editing.shapes import around

_MAX_START_TILES = 4
_TRACING = vocabulary.any_of("collision collide collider")
_LEAST_TRACED = 0.3


def revise_guesses(layers: Sequence[MapLayer]) -> list[str]:
    """Revise the layers' guesses now that all are known. Returns notes on the doubtful ones."""
    filled = [layer for layer in layers if layer.grids or layer.objects]
    for layer in filled:
        if layer.guess is Meaning.START and layer.tile_count > _MAX_START_TILES:
            # A large "Player layer" is what the player walks on.
            layer.guess, layer.unidentified = Meaning.EMPTY, True
    for end in (Meaning.START, Meaning.GOAL):
        _prefer_named(filled, end)
    notes = _keep_to_collision_layers(filled)
    _trust_classes(filled)
    for layer in filled:
        picked_out = layer.guess in FLOOR_MEANINGS and any(
            symbol.collides for symbol in layer.symbols
        )
        if picked_out and (layer.guess is Meaning.SOLID or layer.ambiguous):
            layer.guess = Meaning.EMPTY  # Only the tiles that say that they collide do.
        elif layer.guess is Meaning.IGNORE and _holds_more_than_scenery(layer):
            layer.guess = Meaning.EMPTY
    if any(map(_has_walls, filled)):
        return notes
    if colliding := [
        it for it in filled if it.grids and any(symbol.collides for symbol in it.symbols)
    ]:
        for layer in colliding:
            layer.guess = Meaning.EMPTY  # Despite its name, it is all the terrain that there is.
        return notes
    # "Platforms" are one-way beside other terrain. On their own they are the terrain.
    if platforms := [it for it in filled if it.ambiguous and it.guess is Meaning.PLATFORM]:
        for layer in platforms:
            layer.guess = Meaning.SOLID
        return notes
    terrain = _likely_terrain(filled)
    if terrain is None or terrain.key is None:
        return notes
    terrain.guess = Meaning.SOLID
    return [
        *notes,
        f"nothing says what collides, so the layer {terrain.key.name!r} is guessed solid",
    ]


def _keep_to_collision_layers(layers: Sequence[MapLayer]) -> list[str]:
    """A layer that is only named for terrain is art, if a collision layer traces it."""
    tracing = [it for it in layers if it.guess is Meaning.SOLID and _is_named(it, _TRACING)]
    art = [
        it
        for it in layers
        if it.grids
        and (it.guess is Meaning.SOLID or it.ambiguous)
        and not _is_named(it, vocabulary.COLLISION)
    ]
    notes = []
    for layer in art if tracing else ():
        shared = max(_shared_part(layer, it) for it in tracing)
        if layer.key and shared >= _LEAST_TRACED:
            layer.guess, layer.ambiguous = Meaning.EMPTY, False
            notes.append(f"the layer {layer.key.name!r} is guessed to be art, as another collides")
    return notes


def _is_named(layer: MapLayer, cues: frozenset[str]) -> bool:
    return bool(layer.key and words(layer.key.name) & cues)


def _shared_part(art: MapLayer, other: MapLayer) -> float:
    """Of the smaller of the two."""
    bounds = around([grid.block() for grid in art.grids])
    if bounds.width * bounds.height > MAX_LAYER_CELLS:
        return 0
    mine, theirs = (_covered(it, bounds) for it in (art, other))
    return float((mine & theirs).sum() / max(min(mine.sum(), theirs.sum()), 1))


def _covered(layer: MapLayer, bounds: Rect) -> NDArray[np.bool_]:
    covered = np.zeros((bounds.height, bounds.width), np.bool_)
    for grid in layer.grids:
        cells = np.argwhere(grid.cells >= 0)
        cells += grid.corner[1] - bounds.y, grid.corner[0] - bounds.x
        covered[tuple(cells[((cells >= 0) & (cells < covered.shape)).all(axis=1)].T)] = True
    for block in (it for obj in layer.objects for it in obj.outline.blocks(bounds)):
        view_of(covered, block, bounds[:2])[:] = True
    return covered


def _trust_classes(layers: Sequence[MapLayer]) -> None:
    """Where tiles' classes say what collides, and no layer does, they count on scenery too."""

    def classed(layer: MapLayer) -> list[MapSymbol]:
        return [it for it in layer.symbols if it.key.section is Section.CLASSES]

    near = [it for it in layers if not it.parallax and not it.no_collision]
    if any(it.guess is Meaning.SOLID for it in layers) or not any(
        words(it.label) & vocabulary.COLLISION for layer in near for it in classed(layer)
    ):
        return
    for layer in near:
        meant = {it.guess for it in classed(layer)} - {Meaning.AS_LAYER, Meaning.EMPTY}
        if layer.guess is Meaning.IGNORE and meant:
            layer.guess = Meaning.EMPTY


def _prefer_named(layers: Sequence[MapLayer], meaning: Meaning) -> None:
    """If a start or goal is named as one, drop those guessed from an image's name."""
    named = (it.guess for layer in layers for it in layer.symbols if not it.from_image)
    if meaning not in {*named, *(layer.guess for layer in layers)}:
        return

    def plain(symbol: MapSymbol) -> MapSymbol:
        doubted = symbol.from_image and symbol.guess is meaning
        return replace(symbol, guess=Meaning.AS_LAYER, from_image=False) if doubted else symbol

    for layer in layers:
        layer.grids = [replace(it, symbols=[*map(plain, it.symbols)]) for it in layer.grids]
        layer.objects = [replace(it, symbol=plain(it.symbol)) for it in layer.objects]


def _holds_more_than_scenery(layer: MapLayer) -> bool:
    """Whether it has meaningful objects, or an exit as its only meaningful tile."""
    own = {symbol.guess for symbol in layer.symbols} - {Meaning.AS_LAYER, Meaning.EMPTY}
    return bool(own) if layer.objects else own == {Meaning.GOAL}


def _has_walls(layer: MapLayer) -> bool:
    if layer.guess is Meaning.IGNORE:
        return False
    # A few crates, or a rectangle at each edge, are not the terrain.
    symbols = [symbol for grid in layer.grids for symbol in grid.symbols]
    return layer.guess is Meaning.SOLID or any(symbol.guess is Meaning.SOLID for symbol in symbols)


def _likely_terrain(layers: Sequence[MapLayer]) -> MapLayer | None:
    """The fullest layer that has gaps: a backdrop has no gaps, and details are few."""

    def fullness(layer: MapLayer) -> tuple[bool, bool, int]:
        used = layer.tile_count
        gaps = used < sum(grid.cells.size for grid in layer.grids)
        return layer.guess is not Meaning.IGNORE, gaps, used

    tiled = [
        layer
        for layer in layers
        if any(symbol.guess is Meaning.AS_LAYER for grid in layer.grids for symbol in grid.symbols)
    ]
    unidentified = [layer for layer in tiled if layer.unidentified]
    in_front = [it for it in tiled if it.key and words(it.key.name) & vocabulary.FOREGROUND]
    return max(unidentified or in_front, key=fullness, default=None)
