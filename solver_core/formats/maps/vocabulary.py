"""The words that projects commonly use in the names of layers, tiles and objects."""

import re
from functools import lru_cache
from itertools import pairwise

from solver_core.formats.maps.meanings import Meaning
from solver_core.model import TILES, Tile

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_LONGEST_NAME = 200


def _any_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


SCENERY = _any_of(
    "bg background backdrop back fg foreground front deco decor decoration decorative detail "
    "scenery parallax shadow shading light lighting sky overlay ui hud menu button title "
    "aboveplayer belowplayer"
)
FOREGROUND = _any_of("fg foreground front")
COLLISION = _any_of("collision collide collider collidable solid blocking blocked impassable")
TERRAIN = COLLISION | _any_of(
    "wall ground terrain floor dirt stone rock block crate barrel obstacle"
)
NO_COLLISION = _any_of("nocollision")
"""What `words` gives for any negated word of `COLLISION`."""
EXIT_SIGN = _any_of("exit goal finish")
ONE_WAY = _any_of(TILES[Tile.PLATFORM].words)
MOVING = _any_of("moving mover lift elevator")
SLOPE = _any_of("slope ramp hill")
LIQUID = _any_of("water swim")
CANNON = _any_of("cannon turret shooter")
DOOR = _any_of("door gate lock")
SPIKY = _any_of("spiky spiny spike spiked")

_RULES = (
    (Meaning.WINGED, _any_of("winged flyer flier flyingenemy bat bee wasp")),
    (
        Meaning.WALKER,
        _any_of("enemy mob monster baddie boss walker slime blob zombie skeleton goomba koopa"),
    ),
    *(
        (Meaning.of_tile(tile), _any_of(TILES[tile].words))
        for tile in sorted(TILES, key=lambda tile: -TILES[tile].word_rank)
    ),
    (Meaning.START, _any_of("player hero start spawn spawnpoint playerstart")),
    (Meaning.PLATFORM, _any_of("platform")),
    (Meaning.SOLID, TERRAIN),
)
"""The first rule that shares a word with a name decides, so "enemy spawn" is not a start.

The last two hold general words, which count only when no word of the tile table matches.
"""

_NEGATIONS = _any_of("no non not without disable disabled ignore")
_NEGATED = re.compile(f"(?:no|non|not|un)({'|'.join(COLLISION)})s?")
_NOT_AN_END = _any_of("checkpoint camera music sound respawn")
_SECOND, _THIRD = _any_of("b blue"), _any_of("c green purple")
_EXACT = {meaning.value: meaning for meaning in Meaning if meaning is not Meaning.IGNORE} | {
    "end": Meaning.GOAL
}


@lru_cache(maxsize=4096)
def words(name: str) -> frozenset[str]:
    """Its words, and each pair of neighbours run together: "OneWays" has "oneway".

    A negated word is left out, so "NonLethal" does not have "lethal".
    """
    found: list[str] = []
    for word in map(str.lower, _WORD.findall(re.sub("['’]", "", name[:_LONGEST_NAME]))):
        joined = f"no{word}" if found and found[-1] in _NEGATIONS else word
        if joined != word:
            found.pop()
        found += NO_COLLISION if _NEGATED.fullmatch(joined) else [joined]
    found = [word for word in found if word.isalpha()]
    found += [a + b for a, b in pairwise(found)]
    return frozenset(found).union(re.sub("ies$", "y", word).removesuffix("s") for word in found)


def snake_case(name: str) -> str:
    """One spelling for a property: "isLethal" and "Is Lethal" are both "is_lethal"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\s-]+", "_", name).lower()


def meaning_of(name: str) -> Meaning | None:
    """The meaning that the name of a layer, tile or object suggests."""
    found = words(name)
    if exact := _EXACT.get(name.casefold().removesuffix("s")) or _EXACT.get(name.casefold()):
        return exact
    meaning = next((meaning for meaning, cues in _RULES if cues & found), None)
    if meaning in (Meaning.START, Meaning.GOAL) and found & _NOT_AN_END:
        return None
    if found & NO_COLLISION and meaning in (Meaning.SOLID, Meaning.PLATFORM, Meaning.START):
        return None
    if meaning is Meaning.START and found & TERRAIN:  # "Player collisions"
        return Meaning.SOLID
    if meaning is Meaning.WALKER and found & COLLISION:  # Walls that block only enemies.
        return Meaning.EMPTY
    if found & DOOR and meaning is not Meaning.GOAL and found & {"lock", "locked", "key"}:
        return door_of(name)
    if meaning is Meaning.KEY_A:
        return (Meaning.KEY_A, Meaning.KEY_B, Meaning.KEY_C)[_colour(found)]
    return meaning


def door_of(name: str) -> Meaning:
    return (Meaning.DOOR_A, Meaning.DOOR_B, Meaning.DOOR_C)[_colour(words(name))]


def _colour(found: frozenset[str]) -> int:
    return 2 if found & _THIRD else 1 if found & _SECOND else 0
