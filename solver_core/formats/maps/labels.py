"""The names by which mappings refer to objects.

Saved mappings hold these names, so the words here never change, though `vocabulary` grows.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from solver_core.formats.maps.vocabulary import LONGEST_NAME, any_of

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_COLLISION = "collision collide collider collidable solid blocking blocked impassable"
_KINDS = {
    "winged": any_of("winged flyer flier flyingenemy bat bee wasp"),
    "walker": any_of(
        "enemy mob monster baddie boss walker slime blob zombie skeleton goomba koopa"
    ),
    "spikes": any_of(
        "spike lava hazard death deadly lethal kill killer damage hurt harmful danger trap "
        "acid thorn saw bomb donttouch"
    ),
    "ladder": any_of("ladder vine rope climb climbable"),
    "one-way": any_of("oneway jumpthrough passthrough dropthrough semisolid"),
    "spring": any_of("spring springboard trampoline bouncer jumppad bouncepad"),
    "brick": any_of("breakable destructible"),
    "key": any_of("key"),
    "heart": any_of("heart health healing potion"),
    "coin": any_of(
        "coin gem diamond item pickup collectible collectable treasure chest loot fruit star"
    ),
    "goal": any_of("goal exit finish flag flagpole next levelend endlevel endpoint"),
    "start": any_of("player hero start spawn spawnpoint playerstart"),
    "platform": any_of("platform"),
    "solid": any_of(
        f"{_COLLISION} wall ground terrain floor dirt stone rock block crate barrel obstacle"
    ),
}
_WHOLE_NAMES = any_of(
    "empty brick moving-platform moving-hazard door-a door-b door-c spiky-walker spiky-winged "
    "as-layer spikes"
)


def object_label(name: str, class_name: str) -> str:
    """Its class, unless its name tells of a different kind of thing."""
    return name if _kind(name) not in (None, _kind(class_name)) else class_name or name


def telling_value(identifier: str, field: str, values: Iterable[str]) -> str:
    """Of an entity's enum field, the value that joins its label, as for an item that is a key."""
    own = _kind(identifier)
    if own is None and field.lower() in ("type", "kind"):
        return next(iter(values), "")
    special = (it for it in values if (_kind(it) or "").startswith(("heart", "key")))
    return next(special, "") if own == "coin" else ""


@lru_cache(maxsize=4096)
def _kind(name: str) -> str | None:
    whole = name.casefold().removesuffix("s")
    if whole in _WHOLE_NAMES or whole == "end":
        return "goal" if whole == "end" else whole
    split = [it.lower() for it in _WORD.findall(re.sub("['’]", "", name[:LONGEST_NAME]))]
    split += [a + b for a, b in pairwise(split)]
    found = {*split, *(re.sub("ies$", "y", it).removesuffix("s") for it in split)}
    kind = next((kind for kind, cues in _KINDS.items() if cues & found), None)
    if kind in ("start", "goal") and found & any_of("checkpoint camera music sound respawn"):
        return None
    if kind == "start" and found & _KINDS["solid"]:
        return "solid"
    if kind == "walker" and found & any_of(_COLLISION):
        return "empty"
    letter = "c" if found & {"c", "green", "purple"} else "b" if found & {"b", "blue"} else "a"
    if kind != "goal" and found & {"door", "gate", "lock"} and found & {"lock", "locked", "key"}:
        return f"door-{letter}"
    return f"key-{letter}" if kind == "key" else "platform" if kind == "one-way" else kind
