"""Guesses that hold only for objects: as a layer's or a tile's name, "mine" is no hazard."""

from dataclasses import replace

from solver_core.formats.maps import vocabulary
from solver_core.formats.maps.meanings import ENEMIES, Meaning
from solver_core.formats.maps.properties import Properties, any_on, number_of, text_of, values_of
from solver_core.formats.maps.source_map import MapLayer, MapObject
from solver_core.formats.maps.vocabulary import any_of, meaning_of, words

_CREATURES = any_of(
    "snail chicken frog opossum possum croc rat spider crab snake pig rhino turtle bunny goblin "
    "orc robot worm beetle bug ant wolf boar crawler patroller guard"
)
_FLYERS = any_of(
    "fly flying flyer flier winged bat bee wasp hornet mosquito moth eagle bird crow vulture "
    "ghost drone"
)
_CHECKPOINTS = any_of("checkpoint savepoint save saver respawn")
_FIXTURES = (
    (Meaning.CHECKPOINT, _CHECKPOINTS),
    (Meaning.PORTAL, any_of("portal teleport teleporter warp")),
)
_THINGS = (
    (Meaning.MOVING_PLATFORM, any_of("lift elevator")),
    (Meaning.SPIKES, any_of("mine landmine")),
    (Meaning.WINGED, _FLYERS),
    (Meaning.WALKER, _CREATURES),
    (Meaning.SPRING, any_of("mushroom")),
)
_KEPT_TRIGGERS = (Meaning.GOAL, Meaning.START, Meaning.CHECKPOINT, Meaning.PORTAL)
OPEN_LAYERS = (Meaning.EMPTY, Meaning.START, Meaning.GOAL, Meaning.SOLID, Meaning.PLATFORM)
"""Their names leave open what an object on them is. A mushroom among enemies or items is one."""
_BYSTANDERS = vocabulary.SCENERY | any_of("npc sprite prop sign text sound music camera")
_SENSORS = any_of("sensor trigger detector")
_SWITCHES = any_of("switch lever pressureplate toggle")
_LOOSE = any_of("rock stone dirt")
"""These are terrain, unless the object's class or layer makes it something to pick up."""
DROWNING = "drown drowns"
_NAMING = "enemy_type enemy node_type monster creature"
_OF_SPAWNERS = "spawn_max spawn_type spawn_rate x_proximity y_proximity item item_type interval"
_REACTING = "touch_start single_use one_use falls crumbles target_group x_proximity y_proximity"


def refined(obj: MapObject, layer: MapLayer, image_name: str = "") -> MapObject:
    """With the guess that its kind, its properties and its layer suggest together."""
    if obj.exact:
        return obj
    names = (obj.class_name, obj.name, text_of(obj.properties, _NAMING))
    found = frozenset[str]().union(*map(words, names))
    guess, unmodelled = _guess(obj, found, layer)
    is_enemy = guess in ENEMIES or (guess is Meaning.AS_LAYER and layer.guess in ENEMIES)
    if is_enemy and (found | words(image_name)) & _FLYERS:
        spiky = guess in (Meaning.SPIKY_WALKER, Meaning.SPIKY_WINGED)
        guess = Meaning.SPIKY_WINGED if spiky else Meaning.WINGED
    if guess is not Meaning.EMPTY and _reacts(obj, found, guess):
        unmodelled = "reacting to the player"
    weak = obj.symbol.guess is Meaning.AS_LAYER and layer.guess in OPEN_LAYERS
    unmodelled = unmodelled or obj.symbol.unmodelled
    if (guess, unmodelled) == (obj.symbol.guess, obj.symbol.unmodelled):
        return obj
    symbol = replace(obj.symbol, guess=guess, unmodelled=unmodelled, weak=weak)
    return replace(obj, symbol=symbol)


def _guess(obj: MapObject, found: frozenset[str], layer: MapLayer) -> tuple[Meaning, str]:
    """The meaning, and what the rules cannot express about it."""
    guess, properties = obj.symbol.guess, obj.properties
    unknown = guess is Meaning.AS_LAYER or obj.symbol.from_image
    if found & vocabulary.DOOR and obj.name.casefold() in ("main", "default"):
        return Meaning.START, ""
    if found & _SENSORS and not found & vocabulary.HARM and guess not in _KEPT_TRIGGERS:
        return (Meaning.CHECKPOINT, "") if found & _CHECKPOINTS else (Meaning.EMPTY, "triggers")
    if found & _SWITCHES:
        return Meaning.EMPTY, "switches"
    if "powerup" in found and guess in (Meaning.AS_LAYER, Meaning.COIN):
        return Meaning.EMPTY, "power-ups"
    if guess is Meaning.WATER:
        return _liquid(properties)
    if guess is Meaning.LADDER and "rope" in found and number_of(properties, "length"):
        return guess, "swinging"
    if guess is Meaning.SOLID and found & _LOOSE and _is_loose(obj, layer):
        return Meaning.AS_LAYER, ""
    if "shell" in found and values_of(properties, "reverse dir direction"):
        return Meaning.SHOOTER, ""
    is_spawner = guess is Meaning.START and vocabulary.is_spawner_name(found)
    if is_spawner or unknown:
        if named := meaning_of(text_of(properties, _NAMING)):
            return named, ""
        if text_of(properties, "enemy_type") or values_of(properties, "off_neg off_pos"):
            return guess if layer.guess is Meaning.SPIKES else Meaning.WALKER, ""
        if is_spawner and values_of(properties, _OF_SPAWNERS):
            return Meaning.EMPTY, "spawners"
    if unknown and not found & _BYSTANDERS and layer.guess is not Meaning.IGNORE:
        rules = _FIXTURES + _THINGS * (layer.guess in OPEN_LAYERS)
        return next((meaning for meaning, cues in rules if cues & found), guess), ""
    return guess, ""


def _liquid(properties: Properties) -> tuple[Meaning, str]:
    holds, drowns = any_on(properties, "drag"), any_on(properties, DROWNING)
    if any_on(properties, "injure injures") or (drowns and not holds):
        return Meaning.SPIKES, ""
    if not holds and "waterfall" in words(text_of(properties, "sprite image texture")):
        return Meaning.EMPTY, ""
    return Meaning.WATER, "drowning" * drowns


def _is_loose(obj: MapObject, layer: MapLayer) -> bool:
    has_other_class = obj.class_name and meaning_of(obj.class_name) is None
    return not obj.symbol.collides and bool(has_other_class or layer.guess is Meaning.COIN)


def _reacts(obj: MapObject, found: frozenset[str], guess: Meaning) -> bool:
    if found & {"falling", "crumbling", "collapsing"} and guess.tile:
        return True
    given = values_of(obj.properties, _REACTING)
    return any(str(value).lower() != "false" for value in given)
