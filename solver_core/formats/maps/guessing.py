"""Guesses what layers, tiles and objects mean from their names, properties and shapes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from solver_core.formats.maps import vocabulary
from solver_core.formats.maps.meanings import ENEMIES, FLOOR_MEANINGS, MappingKey, Meaning, Section
from solver_core.formats.maps.scene import MapLayer, MapTile
from solver_core.formats.maps.vocabulary import meaning_of, words

Properties = Mapping[str, Any]

_MIXED_LAYERS = (Meaning.EMPTY, Meaning.COIN, *FLOOR_MEANINGS)
"""Layers that commonly hold other things besides what their name says."""
_MOST_START_TILES = 4
_UNSAID = (Meaning.EMPTY, Meaning.IGNORE)
_NAMING_PROPERTIES = ("type", "kind", "class", "collision")
_MOVING = {Meaning.SPIKES: Meaning.MOVING_HAZARD} | dict.fromkeys(
    FLOOR_MEANINGS, Meaning.MOVING_PLATFORM
)
_SPIKY = {Meaning.WALKER: Meaning.SPIKY_WALKER, Meaning.WINGED: Meaning.SPIKY_WINGED}


@dataclass(frozen=True, slots=True)
class Clues:
    """What a file says of a tile, a value or an object."""

    classes: Sequence[str] = ()
    name: str = ""
    picture: str = ""
    """The name of its image file."""
    properties: Properties = field(default_factory=dict)
    shaped: bool = False
    """It has collision shapes."""
    sloped: bool = False
    moves: bool = False


def guess_layer(names: Sequence[str], properties: Properties, parallax: bool = False) -> MapLayer:
    """An empty layer with its guess. `names` has its own first, then those of its groups."""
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
        else:
            continue
        break
    else:
        layer.guess = Meaning.IGNORE if parallax else Meaning.EMPTY
        layer.nameless = not declared and not _denies_collision(properties)
    if declared and (declared is not Meaning.SOLID or layer.guess in _UNSAID):
        layer.guess = declared
    elif layer.guess in FLOOR_MEANINGS and _denies_collision(properties):
        layer.guess = Meaning.IGNORE
    if layer.moves:
        layer.guess = _MOVING.get(layer.guess, layer.guess)
    return layer


def guess_mark(kind: MappingKey, label: str, clues: Clues, layer: MapLayer) -> MapTile:
    """The mark of a tile, value or object on a layer that `guess_layer` made."""
    properties = clues.properties
    given = [properties[key] for key in _NAMING_PROPERTIES if isinstance(properties.get(key), str)]
    # In scenery, a thing named "ground" or "door" is a picture of one. A class is deliberate.
    names = [*clues.classes] if layer.guess is Meaning.IGNORE else [*clues.classes, clues.name]
    said = frozenset[str]().union(*map(words, [*names, *given]))
    named = _from_names([*names, *given], said, properties)
    # An enemy's "damage" and "solid" do not make it terrain.
    declared = None if layer.guess in ENEMIES else _from_properties(properties)
    guess = (declared or named) if named in (None, Meaning.SOLID) else named
    pictured = _from_picture(clues.picture, layer) if guess in (None, Meaning.SOLID) else None
    guess = pictured or guess

    unmodelled = ""
    if said & vocabulary.LIQUID and guess is None:
        guess, unmodelled = Meaning.EMPTY, "water"
    elif said & vocabulary.CANNON:
        guess, unmodelled = guess or Meaning.SOLID, "shots"
    elif str(properties.get("body_type", "")).lower() == "dynamic" and guess is Meaning.SOLID:
        unmodelled = "pushing"
    elif clues.sloped or (said | words(clues.picture)) & vocabulary.SLOPE:
        unmodelled = "slopes"
    elif guess is None and said & vocabulary.SCENERY:
        guess = Meaning.EMPTY
    if guess is None and clues.shaped and layer.nameless:
        guess = Meaning.SOLID
    passable = _denies_collision(properties)
    if passable and guess is Meaning.SOLID:
        guess = None
    if guess and (clues.moves or layer.moves or said & vocabulary.MOVING):
        guess = _MOVING.get(guess, guess)
    if guess and (said & vocabulary.SPIKY or properties.get("spiky") is True):
        guess = _SPIKY.get(guess, guess)
    collides = declared is Meaning.SOLID and not passable
    return MapTile(
        kind, label, guess or Meaning.AS_LAYER, passable, collides, unmodelled, bool(pictured)
    )


def _from_names(
    names: Sequence[str], said: frozenset[str], properties: Properties
) -> Meaning | None:
    found = [meaning for name in names if (meaning := meaning_of(name))]
    if said & vocabulary.DOOR and not found:
        return vocabulary.door_of(" ".join(names)) if _is_on(properties.get("locked")) else None
    # "Ground" or "Item" is a family, and another of the names may say which member.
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
    if re.fullmatch(r"[1-9]\d*(\.\d+)?", str(properties.get("damage"))):
        found.append(Meaning.SPIKES)
    order = list(Meaning)
    found.sort(key=lambda it: (it is Meaning.SOLID, it is not Meaning.SPIKES, order.index(it)))
    return found[0] if found else None


def _from_picture(picture: str, layer: MapLayer) -> Meaning | None:
    """Terrain art is also used as scenery, so a picture never makes a floor."""
    said = words(picture)
    if layer.guess is Meaning.IGNORE and said & vocabulary.EXIT_SIGN:
        return Meaning.GOAL
    if layer.guess not in _MIXED_LAYERS or said & (vocabulary.TERRAIN | vocabulary.SCENERY):
        return None
    meaning = meaning_of(picture)
    return None if meaning in (*FLOOR_MEANINGS, Meaning.BRICK) else meaning


def _is_on(value: object, counts: bool = True) -> bool:
    """With `counts`, 1 is true too. Without, `health = 1` is a number like any other."""
    return str(value).lower() in (("true", "yes", "1") if counts else ("true", "yes"))


def _denies_collision(properties: Properties) -> bool:
    return any(
        str(value).lower() in ("false", "no", "0", "none")
        for name, value in properties.items()
        if words(name) & vocabulary.COLLISION and len(words(name)) <= 4
    ) or any(_is_on(properties.get(name)) for name in ("sensor", "is_sensor", "passable"))


def reconsider(layers: Sequence[MapLayer]) -> list[str]:
    """Revise the layers' guesses now that all are known. Returns notes on the bold ones."""
    filled = [layer for layer in layers if layer.grids or layer.things]
    for layer in filled:
        if layer.guess is Meaning.START and layer.tile_count > _MOST_START_TILES:
            layer.guess, layer.nameless = Meaning.EMPTY, True  # "Player layer": what it walks on.
    for end in (Meaning.START, Meaning.GOAL):
        _prefer_named(filled, end)
    for layer in filled:
        picked_out = layer.guess in FLOOR_MEANINGS and any(mark.collides for mark in layer.marks)
        if picked_out and (layer.guess is Meaning.SOLID or layer.ambiguous):
            layer.guess = Meaning.EMPTY  # Where some say that they collide, the rest do not.
        elif layer.guess is Meaning.IGNORE and _holds_more_than_scenery(layer):
            layer.guess = Meaning.EMPTY
    if any(map(_has_walls, filled)):
        return []
    if colliding := [it for it in filled if it.grids and any(mark.collides for mark in it.marks)]:
        for layer in colliding:
            layer.guess = Meaning.EMPTY  # Despite its name, it is all the terrain that there is.
        return []
    # "Platforms" are one-way beside other terrain. On their own they are the terrain.
    if platforms := [it for it in filled if it.ambiguous and it.guess is Meaning.PLATFORM]:
        for layer in platforms:
            layer.guess = Meaning.SOLID
        return []
    terrain = _likely_terrain(filled)
    if terrain is None or terrain.kind is None:
        return []
    terrain.guess = Meaning.SOLID
    return [f"nothing says what collides, so the layer {terrain.kind.name!r} is guessed solid"]


def _prefer_named(layers: Sequence[MapLayer], meaning: Meaning) -> None:
    """Beside a goal that is called one, a picture of a flag or a doorway is decoration."""
    named = (it.guess for layer in layers for it in layer.marks if not it.pictured)
    if meaning not in {*named, *(layer.guess for layer in layers)}:
        return

    def plain(mark: MapTile) -> MapTile:
        doubted = mark.pictured and mark.guess is meaning
        return replace(mark, guess=Meaning.AS_LAYER, pictured=False) if doubted else mark

    for layer in layers:
        layer.grids = [replace(it, marks=[*map(plain, it.marks)]) for it in layer.grids]
        layer.things = [replace(it, mark=plain(it.mark)) for it in layer.things]


def _holds_more_than_scenery(layer: MapLayer) -> bool:
    """Objects of a telling class, or among tiles an exit sign and nothing else that counts."""
    own = {mark.guess for mark in layer.marks} - {Meaning.AS_LAYER, Meaning.EMPTY}
    return bool(own) if layer.things else own == {Meaning.GOAL}


def _has_walls(layer: MapLayer) -> bool:
    if layer.guess is Meaning.IGNORE:
        return False
    # A few crates, or a rectangle at each edge, are not the terrain.
    marks = [mark for grid in layer.grids for mark in grid.marks]
    return layer.guess is Meaning.SOLID or any(mark.guess is Meaning.SOLID for mark in marks)


def _likely_terrain(layers: Sequence[MapLayer]) -> MapLayer | None:
    """A backdrop fills its layer and details are few, so: the fullest layer that has gaps."""

    def fullness(layer: MapLayer) -> tuple[bool, bool, int]:
        used = layer.tile_count
        gaps = used < sum(grid.cells.size for grid in layer.grids)
        return layer.guess is not Meaning.IGNORE, gaps, used

    tiled = [
        layer
        for layer in layers
        if any(mark.guess is Meaning.AS_LAYER for grid in layer.grids for mark in grid.marks)
    ]
    nameless = [layer for layer in tiled if layer.nameless]
    in_front = [it for it in tiled if it.kind and words(it.kind.name) & vocabulary.FOREGROUND]
    return max(nameless or in_front, key=fullness, default=None)


def layer_kind(name: str, layers: Sequence[MapLayer]) -> MappingKey:
    """A name of its own among the layers so far, since names repeat."""
    taken = {layer.kind.name for layer in layers if layer.kind}
    names = (name if number == 1 else f"{name} ({number})" for number in range(1, len(taken) + 2))
    return MappingKey(Section.LAYERS, next(it for it in names if it not in taken))
