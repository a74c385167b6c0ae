"""A character's traits in a few words."""

from functools import lru_cache

from solver_core.fitting.arcs import grid_gaps
from solver_core.model import TRAITS, Character
from solver_core.phrasing import plural

_PLAIN = Character("plain")
_OWN_WORDS = ("height", "width", "speed", "jump_height", "jump_distance", "air_jumps", "hearts")
_LACKS = {"climb": "cannot climb", "swim": "cannot swim"}


@lru_cache(maxsize=64)
def abilities(character: Character) -> str:
    """Such as "Jump 2↑ 4→, 3 hearts, smashes". It leaves out what is usual."""
    words = [_jump(character)]
    if character.air_jumps:
        words.append(plural(character.air_jumps, "air jump").removeprefix("1 "))
    if character.hearts > 1:
        words.append(plural(character.hearts, "heart"))
    for trait in TRAITS:
        value, label = getattr(character, trait.key), trait.label.lower()
        if value != getattr(_PLAIN, trait.key) and trait.key not in _OWN_WORDS and not trait.is_arc:
            words.append(f"{label} {value}" if trait.bounds else _LACKS.get(trait.key, label))
    if (character.width, character.height) != (1, 1):
        words.append(f"body {character.width}×{character.height}")
    return ", ".join(words)


def _jump(character: Character) -> str:
    up, across = character.jump_height, character.jump_distance
    if character.descent:
        gaps = grid_gaps(character)
        up, across = max(gaps), gaps[0]
    return f"Jump {up}↑ {across}→" if up else "No jump"
