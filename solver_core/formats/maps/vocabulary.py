"""The words by which projects commonly name what their layers, tiles and objects are."""

import re
from functools import lru_cache
from itertools import pairwise

from solver_core.formats.maps.meanings import Meaning

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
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
EXIT_SIGN = _any_of("exit goal finish")
ONE_WAY = _any_of("oneway jumpthrough passthrough dropthrough semisolid")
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
    (
        Meaning.SPIKES,
        _any_of(
            "spike lava hazard death deadly lethal kill killer damage hurt harmful danger trap "
            "acid thorn saw bomb donttouch"
        ),
    ),
    (Meaning.LADDER, _any_of("ladder vine rope climb climbable")),
    (Meaning.PLATFORM, ONE_WAY),
    (Meaning.SPRING, _any_of("spring springboard trampoline bouncer jumppad bouncepad")),
    (Meaning.BRICK, _any_of("breakable destructible")),
    (Meaning.KEY_A, _any_of("key")),
    (Meaning.HEART, _any_of("heart health healing potion")),
    (
        Meaning.COIN,
        _any_of(
            "coin gem diamond item pickup collectible collectable treasure chest loot fruit star"
        ),
    ),
    (Meaning.GOAL, _any_of("goal exit finish flag flagpole next levelend endlevel endpoint")),
    (Meaning.START, _any_of("player hero start spawn spawnpoint playerstart")),
    (Meaning.PLATFORM, _any_of("platform")),
    (Meaning.SOLID, TERRAIN),
)
"""The first rule that shares a word with a name decides: "enemy spawn" is no start."""

_NOT_AN_END = _any_of("checkpoint camera music sound respawn")
_SECOND, _THIRD = _any_of("b blue"), _any_of("c green purple")
_EXACT = {meaning.value: meaning for meaning in Meaning if meaning is not Meaning.IGNORE} | {
    "end": Meaning.GOAL
}


@lru_cache(maxsize=4096)
def words(name: str) -> frozenset[str]:
    """Its words, and each pair of neighbours run together: "OneWays" has "oneway"."""
    found = [word.lower() for word in _WORD.findall(re.sub("['’]", "", name[:_LONGEST_NAME]))]
    found += [a + b for a, b in pairwise(found)]
    return frozenset(found).union(re.sub("ies$", "y", word).removesuffix("s") for word in found)


def snake_case(name: str) -> str:
    """One spelling for a property: "isLethal" and "Is Lethal" are both "is_lethal"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\s-]+", "_", name).lower()


def meaning_of(name: str) -> Meaning | None:
    """What a name says that its bearer is."""
    said = words(name)
    if exact := _EXACT.get(name.casefold().removesuffix("s")) or _EXACT.get(name.casefold()):
        return exact
    meaning = next((meaning for meaning, cues in _RULES if cues & said), None)
    if meaning in (Meaning.START, Meaning.GOAL) and said & _NOT_AN_END:
        return None
    if meaning is Meaning.START and said & TERRAIN:  # "Player collisions"
        return Meaning.SOLID
    if meaning is Meaning.WALKER and said & COLLISION:  # Walls that only enemies feel.
        return Meaning.EMPTY
    if said & DOOR and meaning is not Meaning.GOAL and said & {"lock", "locked", "key"}:
        return door_of(name)
    if meaning is Meaning.KEY_A:
        return (Meaning.KEY_A, Meaning.KEY_B, Meaning.KEY_C)[_colour(said)]
    return meaning


def door_of(name: str) -> Meaning:
    return (Meaning.DOOR_A, Meaning.DOOR_B, Meaning.DOOR_C)[_colour(words(name))]


def _colour(said: frozenset[str]) -> int:
    return 2 if said & _THIRD else 1 if said & _SECOND else 0
