"""Guesses what layers, tiles and objects mean from their names, properties and shapes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from solver_core.formats.maps import vocabulary
from solver_core.formats.maps.meanings import (
    ENEMIES,
    FLOOR_MEANINGS,
    GROUND_MEANINGS,
    WHEN_MOVING,
    MappingKey,
    Meaning,
    Section,
)
from solver_core.formats.maps.properties import Properties, as_number, is_on
from solver_core.formats.maps.source_map import MapLayer, MapSymbol
from solver_core.formats.maps.vocabulary import meaning_of, words

_MIXED_LAYERS = (Meaning.EMPTY, Meaning.COIN, *FLOOR_MEANINGS)
"""Layers that often hold more than their name says, such as spikes among the ground."""
_NO_MEANING = (Meaning.EMPTY, Meaning.IGNORE)
_NAMING_PROPERTIES = ("type", "kind", "class", "collision")
_OF_HARM = vocabulary.any_of("is can on touch contact amount collide collision")
_SLIPPERY = vocabulary.any_of("ice icy slippery")
_RANKS = {it: (it is Meaning.SOLID, it is not Meaning.SPIKES, n) for n, it in enumerate(Meaning)}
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
    mixed: bool = False
    """Its collision shapes have different meanings."""
    moves: bool = False


def guess_layer(names: Sequence[str], properties: Properties, parallax: bool = False) -> MapLayer:
    """An empty layer with a guessed meaning. `names` has its own name first, then its groups'."""
    layer = MapLayer(moves=any(words(name) & vocabulary.MOVING for name in names))
    layer.parallax = parallax
    declared = _from_properties(properties)
    for name in names:
        if _names_scenery(name):
            layer.guess = Meaning.IGNORE
        elif meaning := meaning_of(name):
            layer.guess = meaning
            one_way = declared is Meaning.PLATFORM or words(name) & vocabulary.ONE_WAY
            layer.ambiguous = meaning is Meaning.PLATFORM and not one_way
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
    if layer.guess in GROUND_MEANINGS and Meaning.SPIKES in map(meaning_of, names):
        layer.guess = Meaning.SPIKES  # "Floor" in a group of hazards.
    if words(names[0] if names else "") & _SLIPPERY:
        layer.unmodelled = "sliding"
    if layer.moves:
        layer.guess = WHEN_MOVING.get(layer.guess, layer.guess)
    return layer


def _names_scenery(name: str) -> bool:
    found = words(name)
    harms_in_front = found & vocabulary.FOREGROUND and found & vocabulary.HAZARD
    return bool(found & vocabulary.SCENERY and not (found & vocabulary.COLLISION or harms_in_front))


def guess_symbol(key: MappingKey, label: str, clues: Clues, layer: MapLayer) -> MapSymbol:
    """Guess what a tile, value or object means, on a layer that `guess_layer` made."""
    properties = clues.properties
    given = [properties[key] for key in _NAMING_PROPERTIES if isinstance(properties.get(key), str)]
    # On a scenery layer a name such as "door" only describes the art, but a class still counts.
    names = [*clues.classes] if layer.guess is Meaning.IGNORE else [*clues.classes, clues.name]
    names = [it for it in (*names, *given) if it]
    name_words = frozenset[str]().union(*map(words, names))
    named = _from_names(names, name_words, properties)
    is_backed = clues.shaped or named is layer.guess
    if named and not is_backed and all(map(vocabulary.is_ornament, names)):
        named = _from_properties(properties) or Meaning.EMPTY
    # An enemy's "damage" and "solid" do not make it terrain.
    declared = None if layer.guess in ENEMIES else _from_properties(properties)
    overruled = declared is Meaning.SPIKES and named in (*GROUND_MEANINGS, Meaning.WATER)
    guess = (declared or named) if overruled or named in (None, Meaning.SOLID) else named
    from_image = (
        _from_image_name(clues.image_name, layer) if guess in (None, Meaning.SOLID) else None
    )
    guess = from_image or guess

    unmodelled = ""
    if name_words & vocabulary.CANNON:
        guess = Meaning.SHOOTER
    elif str(properties.get("body_type", "")).lower() == "dynamic" and guess is Meaning.SOLID:
        unmodelled = "pushing"
    elif name_words & _SLIPPERY or any(is_on(properties.get(it)) for it in _SLIPPERY):
        unmodelled = "sliding"
    elif "conveyor" in name_words:
        unmodelled = "conveyors"
    elif clues.mixed:
        unmodelled = "tiles with shapes of different classes"
    elif guess is None and name_words & vocabulary.SCENERY:
        guess = Meaning.EMPTY
    if guess is None and clues.shaped and layer.unidentified:
        guess = Meaning.SOLID
    passable = _denies_collision(properties) or bool(name_words & vocabulary.NO_COLLISION)
    if (passable or layer.no_collision) and guess is Meaning.SOLID:
        guess = None
    # A pool's `speed` is that of its animation.
    moves = clues.moves and not (guess is Meaning.SPIKES and name_words & vocabulary.POOL)
    if guess and (moves or layer.moves or name_words & vocabulary.MOVING):
        guess = WHEN_MOVING.get(guess, guess)
    if guess and (name_words & vocabulary.SPIKY or properties.get("spiky") is True):
        guess = _SPIKY.get(guess, guess)
    is_wall_too = guess is Meaning.ENEMY_STOP and Meaning.SOLID in _all_declared(properties)
    collides = (declared is Meaning.SOLID or is_wall_too) and not (passable or layer.no_collision)
    sloped = bool((name_words | words(clues.image_name)) & vocabulary.SLOPE)
    guess = guess or Meaning.AS_LAYER
    return MapSymbol(key, label, guess, passable, collides, unmodelled, bool(from_image), sloped)


def _from_names(
    names: Sequence[str], name_words: frozenset[str], properties: Properties
) -> Meaning | None:
    found = [meaning for name in names if (meaning := meaning_of(name))]
    if Meaning.SPIKES in found and found[0] in GROUND_MEANINGS:
        return Meaning.SPIKES
    if name_words & vocabulary.DOOR and not found:
        return vocabulary.door_of(" ".join(names)) if is_on(properties.get("locked")) else None
    # "Ground" and "Item" are general, so a more specific name wins.
    specific = (meaning for meaning in found if meaning not in (Meaning.SOLID, Meaning.COIN))
    return next(specific, found[0] if found else None)


def _from_properties(properties: Properties) -> Meaning | None:
    """A hazard or a one-way often collides too, so solid comes last."""
    return min(_all_declared(properties), key=_RANKS.__getitem__, default=None)


def _all_declared(properties: Properties) -> list[Meaning]:
    found = [
        meaning
        for name, value in properties.items()
        if (meaning := meaning_of(name)) and _declares(name, meaning, value)
    ]
    if str(properties.get("body_type", "")).lower() in ("static", "dynamic", "kinematic"):
        found.append(Meaning.PLATFORM if is_on(properties.get("floating")) else Meaning.SOLID)
    return found


def _declares(name: str, meaning: Meaning, value: object) -> bool:
    if meaning is Meaning.SPIKES and vocabulary.has_only(name, vocabulary.HAZARD | _OF_HARM):
        return is_on(value) or as_number(value) > 0
    return is_on(value, counts=meaning in FLOOR_MEANINGS)


def _from_image_name(image_name: str, layer: MapLayer) -> Meaning | None:
    """Terrain art is also used as scenery, so an image's name never makes a floor."""
    name_words = words(image_name)
    if layer.guess is Meaning.IGNORE and name_words & vocabulary.EXIT_SIGN:
        return Meaning.GOAL
    if layer.guess not in _MIXED_LAYERS or name_words & vocabulary.SCENERY:
        return None
    meaning = meaning_of(image_name)
    if meaning in GROUND_MEANINGS or (
        name_words & vocabulary.TERRAIN and meaning != Meaning.SPIKES
    ):
        return None
    return meaning


def _denies_collision(properties: Properties) -> bool:
    def denies(name: str, value: object) -> bool:
        name_words = words(name)
        if name in ("sensor", "is_sensor", "passable") or name_words & vocabulary.NO_COLLISION:
            return is_on(value)
        is_off = str(value).lower() in ("false", "no", "none") or as_number(value) == 0
        is_general = meaning_of(name) is Meaning.SOLID and len(name_words) <= 4
        return is_off and is_general and bool(name_words & vocabulary.COLLISION)

    return any(denies(*item) for item in properties.items())


def layer_key(name: str, layers: Sequence[MapLayer]) -> MappingKey:
    """The name with a number added if an earlier layer has it too."""
    taken = {layer.key.name for layer in layers if layer.key}
    names = (name if number == 1 else f"{name} ({number})" for number in range(1, len(taken) + 2))
    return MappingKey(Section.LAYERS, next(it for it in names if it not in taken))
