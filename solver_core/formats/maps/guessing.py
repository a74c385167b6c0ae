"""Guesses what layers, tiles and objects mean from their names, properties and shapes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from solver_core.formats.maps import vocabulary
from solver_core.formats.maps.meanings import ENEMIES, FLOOR_MEANINGS, MappingKey, Meaning, Section
from solver_core.formats.maps.source_map import MapLayer, MapSymbol
from solver_core.formats.maps.vocabulary import meaning_of, words

Properties = Mapping[str, Any]

_MIXED_LAYERS = (Meaning.EMPTY, Meaning.COIN, *FLOOR_MEANINGS)
"""Layers that often hold more than their name says, such as spikes among the ground."""
_MAX_START_TILES = 4
_NO_MEANING = (Meaning.EMPTY, Meaning.IGNORE)
_NAMING_PROPERTIES = ("type", "kind", "class", "collision")
_MOVING = {Meaning.SPIKES: Meaning.MOVING_HAZARD} | dict.fromkeys(
    FLOOR_MEANINGS, Meaning.MOVING_PLATFORM
)
_SPIKY = {Meaning.WALKER: Meaning.SPIKY_WALKER, Meaning.WINGED: Meaning.SPIKY_WINGED}


@dataclass(frozen=True, slots=True)
class Clues:
    """What a file records about a tile, an IntGrid value or an object."""

    classes: Sequence[str] = ()
    name: str = ""
    image_name: str = ""
    properties: Properties = field(default_factory=dict)
    shaped: bool = False
    """It has collision shapes."""
    sloped: bool = False
    mixed: bool = False
    """Its collision shapes have different meanings."""
    moves: bool = False


def guess_layer(names: Sequence[str], properties: Properties, parallax: bool = False) -> MapLayer:
    """An empty layer with a guessed meaning. `names` has its own name first, then its groups'."""
    layer = MapLayer(moves=any(words(name) & vocabulary.MOVING for name in names))
    declared = _from_properties(properties)
    for name in names:
        if words(name) & vocabulary.SCENERY and not words(name) & vocabulary.COLLISION:
            layer.guess = Meaning.IGNORE
        elif meaning := meaning_of(name):
            layer.guess = meaning
            one_way = declared is Meaning.PLATFORM or words(name) & vocabulary.ONE_WAY
            layer.ambiguous = meaning is Meaning.PLATFORM and not one_way
        elif words(name) & vocabulary.LIQUID:
            layer.unmodelled = "water"
        elif words(name) & vocabulary.NO_COLLISION:
            layer.no_collision = True
        else:
            continue
        break
    else:
        layer.guess = Meaning.IGNORE if parallax else Meaning.EMPTY
        layer.unidentified = not declared and not _denies_collision(properties)
    if declared and (declared is not Meaning.SOLID or layer.guess in _NO_MEANING):
        layer.guess = declared
    elif layer.guess in FLOOR_MEANINGS and _denies_collision(properties):
        layer.guess = Meaning.IGNORE
    if layer.moves:
        layer.guess = _MOVING.get(layer.guess, layer.guess)
    return layer


def guess_symbol(key: MappingKey, label: str, clues: Clues, layer: MapLayer) -> MapSymbol:
    """Guess what a tile, value or object means, on a layer that `guess_layer` made."""
    properties = clues.properties
    given = [properties[key] for key in _NAMING_PROPERTIES if isinstance(properties.get(key), str)]
    # On a scenery layer a name such as "door" only describes the art, but a class still counts.
    names = [*clues.classes] if layer.guess is Meaning.IGNORE else [*clues.classes, clues.name]
    name_words = frozenset[str]().union(*map(words, [*names, *given]))
    named = _from_names([*names, *given], name_words, properties)
    # An enemy's "damage" and "solid" do not make it terrain.
    declared = None if layer.guess in ENEMIES else _from_properties(properties)
    guess = (declared or named) if named in (None, Meaning.SOLID) else named
    from_image = (
        _from_image_name(clues.image_name, layer) if guess in (None, Meaning.SOLID) else None
    )
    guess = from_image or guess

    unmodelled = ""
    if name_words & vocabulary.LIQUID and guess is None:
        guess, unmodelled = Meaning.EMPTY, "water"
    elif name_words & vocabulary.CANNON:
        guess, unmodelled = guess or Meaning.SOLID, "shots"
    elif str(properties.get("body_type", "")).lower() == "dynamic" and guess is Meaning.SOLID:
        unmodelled = "pushing"
    elif clues.sloped or (name_words | words(clues.image_name)) & vocabulary.SLOPE:
        unmodelled = "slopes"
    elif clues.mixed:
        unmodelled = "tiles with shapes of different classes"
    elif guess is None and name_words & vocabulary.SCENERY:
        guess = Meaning.EMPTY
    if guess is None and clues.shaped and layer.unidentified:
        guess = Meaning.SOLID
    passable = _denies_collision(properties) or bool(name_words & vocabulary.NO_COLLISION)
    if (passable or layer.no_collision) and guess is Meaning.SOLID:
        guess = None
    if guess and (clues.moves or layer.moves or name_words & vocabulary.MOVING):
        guess = _MOVING.get(guess, guess)
    if guess and (name_words & vocabulary.SPIKY or properties.get("spiky") is True):
        guess = _SPIKY.get(guess, guess)
    collides = declared is Meaning.SOLID and not (passable or layer.no_collision)
    return MapSymbol(
        key, label, guess or Meaning.AS_LAYER, passable, collides, unmodelled, bool(from_image)
    )


def _from_names(
    names: Sequence[str], name_words: frozenset[str], properties: Properties
) -> Meaning | None:
    found = [meaning for name in names if (meaning := meaning_of(name))]
    if name_words & vocabulary.DOOR and not found:
        return vocabulary.door_of(" ".join(names)) if _is_on(properties.get("locked")) else None
    # "Ground" and "Item" are general, so a more specific name wins.
    specific = (meaning for meaning in found if meaning not in (Meaning.SOLID, Meaning.COIN))
    return next(specific, found[0] if found else None)


def _from_properties(properties: Properties) -> Meaning | None:
    """A hazard or a one-way often collides too, so solid comes last."""
    found = [
        meaning
        for name, value in properties.items()
        if (meaning := meaning_of(name)) and _is_on(value, counts=meaning is Meaning.SOLID)
    ]
    if str(properties.get("body_type", "")).lower() in ("static", "dynamic", "kinematic"):
        found.append(Meaning.PLATFORM if _is_on(properties.get("floating")) else Meaning.SOLID)
    if as_number(properties.get("damage")) > 0:
        found.append(Meaning.SPIKES)
    order = list(Meaning)
    found.sort(key=lambda it: (it is Meaning.SOLID, it is not Meaning.SPIKES, order.index(it)))
    return found[0] if found else None


def _from_image_name(image_name: str, layer: MapLayer) -> Meaning | None:
    """Terrain art is also used as scenery, so an image's name never makes a floor."""
    name_words = words(image_name)
    if layer.guess is Meaning.IGNORE and name_words & vocabulary.EXIT_SIGN:
        return Meaning.GOAL
    if layer.guess not in _MIXED_LAYERS or name_words & (vocabulary.TERRAIN | vocabulary.SCENERY):
        return None
    meaning = meaning_of(image_name)
    return None if meaning in (*FLOOR_MEANINGS, Meaning.BRICK) else meaning


def as_number(value: object) -> float:
    """A property's number, which XML gives as text. Anything else is NaN."""
    try:
        return float(str(value))
    except ValueError:
        return math.nan


def _is_on(value: object, counts: bool = True) -> bool:
    """With `counts`, 1 is true too. Without, `health = 1` is a number like any other."""
    return str(value).lower() in ("true", "yes") or (counts and as_number(value) == 1)


def _denies_collision(properties: Properties) -> bool:
    def denies(name: str, value: object) -> bool:
        name_words = words(name)
        if name in ("sensor", "is_sensor", "passable") or name_words & vocabulary.NO_COLLISION:
            return _is_on(value)
        is_off = str(value).lower() in ("false", "no", "none") or as_number(value) == 0
        return is_off and bool(name_words & vocabulary.COLLISION) and len(name_words) <= 4

    return any(denies(*item) for item in properties.items())


def revise_guesses(layers: Sequence[MapLayer]) -> list[str]:
    """Revise the layers' guesses now that all are known. Returns notes on the doubtful ones."""
    filled = [layer for layer in layers if layer.grids or layer.objects]
    for layer in filled:
        if layer.guess is Meaning.START and layer.tile_count > _MAX_START_TILES:
            # A large "Player layer" is what the player walks on.
            layer.guess, layer.unidentified = Meaning.EMPTY, True
    for end in (Meaning.START, Meaning.GOAL):
        _prefer_named(filled, end)
    for layer in filled:
        picked_out = layer.guess in FLOOR_MEANINGS and any(
            symbol.collides for symbol in layer.symbols
        )
        if picked_out and (layer.guess is Meaning.SOLID or layer.ambiguous):
            layer.guess = Meaning.EMPTY  # Only the tiles that say that they collide do.
        elif layer.guess is Meaning.IGNORE and _holds_more_than_scenery(layer):
            layer.guess = Meaning.EMPTY
    if any(map(_has_walls, filled)):
        return []
    if colliding := [
        it for it in filled if it.grids and any(symbol.collides for symbol in it.symbols)
    ]:
        for layer in colliding:
            layer.guess = Meaning.EMPTY  # Despite its name, it is all the terrain that there is.
        return []
    # "Platforms" are one-way beside other terrain. On their own they are the terrain.
    if platforms := [it for it in filled if it.ambiguous and it.guess is Meaning.PLATFORM]:
        for layer in platforms:
            layer.guess = Meaning.SOLID
        return []
    terrain = _likely_terrain(filled)
    if terrain is None or terrain.key is None:
        return []
    terrain.guess = Meaning.SOLID
    return [f"nothing says what collides, so the layer {terrain.key.name!r} is guessed solid"]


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


def layer_key(name: str, layers: Sequence[MapLayer]) -> MappingKey:
    """The name with a number added if an earlier layer has it too."""
    taken = {layer.key.name for layer in layers if layer.key}
    names = (name if number == 1 else f"{name} ({number})" for number in range(1, len(taken) + 2))
    return MappingKey(Section.LAYERS, next(it for it in names if it not in taken))
