"""The words that projects commonly use in the names of layers, tiles and objects."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from solver_core.formats.maps.meanings import Meaning
from solver_core.model import TILES, Tile

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
LONGEST_NAME = 200


def any_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


SCENERY = any_of(
    "bg background backdrop back fg foreground front deco decor decoration decorative detail "
    "scenery parallax shadow shading light lighting sky overlay ui hud menu button title "
    "aboveplayer belowplayer"
)
_ORNAMENT = any_of("bg background backdrop deco decor decoration decorative hint")
_EFFECT = any_of("sound sfx audio music glow shadow particle text label warning")
FOREGROUND = any_of("fg foreground front")
COLLISION = any_of("collision collide collider collidable solid blocking blocked impassable")
TERRAIN = COLLISION | any_of(
    "wall ground terrain floor dirt stone rock block crate barrel obstacle"
)
NO_COLLISION = any_of("nocollision")
"""What `words` gives for any negated word of `COLLISION`."""
EXIT_SIGN = any_of("exit goal finish")
ONE_WAY = any_of(f"{TILES[Tile.PLATFORM].words} toponly onlytop jumpthru")
MOVING = any_of("moving mover lift elevator")
SLOPE = any_of("slope ramp hill")
LIQUID = any_of("water swim liquid quicksand")
POOL = LIQUID | any_of("lava acid magma")
CANNON = any_of("cannon turret shooter")
DOOR = any_of("door gate lock")
SPIKY = any_of("spiky spiny spike spiked")
HARM = any_of(
    "death deadly lethal fatal kill killer killing damage damaging dmg hurt hurting harm harmful "
    "danger dangerous hazard hazardous instakill"
)
"""Words for the harm itself, rather than for a thing that does it."""
HAZARD = HARM | any_of(f"{TILES[Tile.SPIKES].words} poison toxic magma sawblade buzzsaw")
_WEAK_HAZARD = any_of("fire flame burning electric electrified laser blade spiky spiked thorny")
"""These count alone or with a word for terrain: "fire floor", but not "fire hydrant"."""
_PLAYER = any_of("player hero start playerstart")
_SPAWN = any_of("spawn spawnpoint")
_PLAIN = any_of("point pos position location zone area marker entity object layer main default")
_ENEMY = any_of("enemy mob monster baddie boss walker slime blob zombie skeleton goomba koopa")
_TURNING = COLLISION | any_of("stop stopper turn bound boundary limit barrier blocker reverse")
_MORE_WORDS = {
    Tile.SPIKES: HAZARD,
    Tile.PLATFORM: ONE_WAY,
    Tile.SPRING: any_of("launchpad bouncy"),
    Tile.GOAL: any_of("win victory"),
}

_RULES = (
    (Meaning.WINGED, any_of("winged flyer flier flyingenemy bat bee wasp")),
    (Meaning.WALKER, _ENEMY),
    *(
        (Meaning.of_tile(tile), any_of(TILES[tile].words).union(_MORE_WORDS.get(tile, ())))
        for tile in sorted(TILES, key=lambda tile: -TILES[tile].word_rank)
    ),
    (Meaning.START, _PLAYER | _SPAWN),
    (Meaning.PLATFORM, any_of("platform")),
    (Meaning.SLOPE, any_of("slope ramp")),
    (Meaning.SOLID, TERRAIN),
    (Meaning.WATER, LIQUID),
)
"""The first rule that shares a word with a name decides, so "enemy spawn" is not a start.

The last ones hold general words, which count only when no word of the tile table matches.
"""

_COMPOUND = re.compile("(moving|falling|player|enemy|killing|kill|death|hidden|back)(.{4,})")
_SECOND_HALVES = SCENERY.union(_TURNING, _PLAIN, *(cues for _, cues in _RULES))
_NEGATIONS = any_of("no non not without disable disabled ignore fake false illusory")
_NEGATED = re.compile(f"(?:no|non|not|un)({'|'.join(COLLISION)})s?")
_NOT_AN_END = any_of("checkpoint camera music sound respawn")
_SECOND, _THIRD = any_of("b blue"), any_of("c green purple")
_COLOURS = any_of("red yellow gold blue green purple orange pink white black silver bronze")
_EXACT = {meaning.value: meaning for meaning in Meaning if meaning is not Meaning.IGNORE} | {
    "end": Meaning.GOAL
}


@lru_cache(maxsize=4096)
def words(name: str) -> frozenset[str]:
    """Its words, and each pair of neighbours run together: "OneWays" has "oneway".

    A negated word is left out, so "NonLethal" does not have "lethal".
    """
    found: list[str] = []
    for word in _split(name):
        joined = f"no{word}" if found and found[-1] in _NEGATIONS else word
        if joined != word:
            found.pop()
        found += NO_COLLISION if _NEGATED.fullmatch(joined) else [joined]
    found = [word for word in found if word.isalpha()]
    found += [a + b for a, b in pairwise(found)]
    return frozenset(found).union(re.sub("ies$", "y", word).removesuffix("s") for word in found)


def _split(name: str) -> Iterator[str]:
    for word in map(str.lower, _WORD.findall(re.sub("['’]", "", name[:LONGEST_NAME]))):
        halves = None if word in SCENERY else _COMPOUND.fullmatch(word)  # "movingplatform"
        if halves and {halves[2], halves[2].removesuffix("s")} & _SECOND_HALVES:
            yield from halves.groups()
        else:
            yield from filter(None, re.split("(trigger)$", word))


def has_only(name: str, known: frozenset[str]) -> bool:
    """Whether each of its words is one of these, or says nothing."""
    allowed = known | _PLAIN
    return all(it.isdecimal() or {it, it.removesuffix("s")} & allowed for it in _split(name))


@lru_cache(maxsize=4096)
def is_ornament(name: str) -> bool:
    """Whether it only shows or tells of the thing that it names, as "Lava Glow" does."""
    found, last = words(name), "".join([it for it in _split(name) if it.isalpha()][-1:])
    return bool(found & _ORNAMENT or last.removesuffix("s") in _EFFECT) and not found & COLLISION


def is_spawner_name(found: frozenset[str]) -> bool:
    """Whether these words tell of something that spawns, without saying that it is the player."""
    return bool(found & _SPAWN) and not found & _PLAYER


@lru_cache(maxsize=4096)
def snake_case(name: str) -> str:
    """One spelling for a property: "isLethal" and "Is Lethal" are both "is_lethal"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\s-]+", "_", name).lower()


@lru_cache(maxsize=4096)
def meaning_of(name: str) -> Meaning | None:
    """The meaning that the name of a layer, tile or object suggests."""
    found = words(name)
    if exact := _EXACT.get(name.casefold().removesuffix("s")) or _EXACT.get(name.casefold()):
        return exact
    meaning = next((meaning for meaning, cues in _RULES if cues & found), None)
    if found & _WEAK_HAZARD and has_only(name, _WEAK_HAZARD | TERRAIN | {"platform", "pit"}):
        return Meaning.SPIKES
    if meaning in (Meaning.START, Meaning.GOAL) and found & _NOT_AN_END:
        return None
    if found & NO_COLLISION and meaning in (Meaning.SOLID, Meaning.PLATFORM, Meaning.START):
        return None
    if meaning is Meaning.START and found & TERRAIN:  # "Player collisions"
        return Meaning.SOLID
    if meaning is Meaning.START and is_spawner_name(found) and not has_only(name, _SPAWN):
        return None  # "Snail Spawn"
    if (found & (_ENEMY | {"patrol"}) and found & _TURNING) or found & {"turnaround", "widget"}:
        return Meaning.ENEMY_STOP
    if found & DOOR and meaning is not Meaning.GOAL and found & {"lock", "locked", "key"}:
        return door_of(name)
    if meaning is Meaning.KEY_A:
        return (Meaning.KEY_A, Meaning.KEY_B, Meaning.KEY_C)[_letter(found)]
    return meaning


def door_of(name: str) -> Meaning:
    return (Meaning.DOOR_A, Meaning.DOOR_B, Meaning.DOOR_C)[_letter(words(name))]


def colour_in(found: frozenset[str]) -> str:
    return min(found & _COLOURS, default="")


def _letter(found: frozenset[str]) -> int:
    return 2 if found & _THIRD else 1 if found & _SECOND else 0
