"""The terrain that a level favours, and the name that it gets for it."""

from collections.abc import Sequence, Set
from itertools import count
from random import Random
from typing import NamedTuple

from solver_core.design.generate.terrain import CAMP, MEADOW, VAULT


class LevelTheme(NamedTuple):
    favourites: tuple[str, ...]
    """Terrain methods. The first is the theme's signature, which each of its levels should have."""
    nouns: tuple[str, ...]
    indoors: bool = False


PLAIN = LevelTheme((MEADOW,), ("Meadow", "Fields", "Common"))
NEUTRAL_NOUNS = ("Trail", "Way", "Run")
"""For a level that has lost its signature: a "Gate" should have a gate."""
THEMES = (
    LevelTheme(("steps", "pillars", "gaps"), ("Hills", "Terraces", "Downs")),
    LevelTheme(("bridge", "high road", "gaps"), ("Bridges", "Crossing", "Boardwalk")),
    LevelTheme(("cave", "tunnel", "pillars"), ("Caverns", "Grotto", "Hollow"), indoors=True),
    LevelTheme(("towers", "bridge", "island"), ("Towers", "Cliffs", "Ramparts")),
    LevelTheme(("spring", "high road", "gaps"), ("Springs", "Leap", "Heights")),
    LevelTheme(("brick mound", "brick rows", "pillars"), ("Brickworks", "Ruins", "Kilns")),
    LevelTheme((VAULT, "brick rows", "tunnel"), ("Gate", "Keep", "Vault"), indoors=True),
    LevelTheme(("tunnel", "brick mound", "bridge"), ("Mine", "Burrow", "Depths"), indoors=True),
    LevelTheme(("island", "high road", "bridge"), ("Isles", "Skyway", "Lookout")),
    LevelTheme(("gaps", "pillars", "steps"), ("Canyon", "Gorge", "Ravine")),
    LevelTheme(("spike beds", "thorn rock", "high road"), ("Thorns", "Briars", "Thicket")),
    LevelTheme(("roost", "steps", "gaps"), ("Roost", "Warren", "Nest")),
    LevelTheme(("hill", "gaps", "spike beds"), ("Slopes", "Dunes", "Ridge")),
    LevelTheme(("saws", "bridge", "pillars"), ("Sawmill", "Works", "Yard")),
    LevelTheme(("cannons", "towers", "steps"), ("Battery", "Fort", "Bastion"), indoors=True),
    LevelTheme(("crushers", "low pass", "cave"), ("Foundry", "Forge", "Quarry"), indoors=True),
    LevelTheme(("pool", "hill", "cave"), ("Pools", "Cistern", "Lagoon"), indoors=True),
    LevelTheme(("hoist", "ferry", "pillars"), ("Hoists", "Wharf", "Lifts")),
    LevelTheme(("portal", "low pass", "pillars"), ("Doors", "Halls", "Passage"), indoors=True),
    LevelTheme((CAMP, "gaps", "hill"), ("Camp", "March", "Outpost")),
    LevelTheme(("shrine", "spike beds", "steps"), ("Shrine", "Garden", "Haven")),
)
_ADJECTIVES = (
    *("Amber", "Broken", "Clover", "Copper", "Crooked", "Dusty", "Echo", "Fern", "Foxglove"),
    *("Hazel", "Heron", "Juniper", "Lantern", "Misty", "Mossy", "Pebble", "Quiet", "Rook"),
    *("Saffron", "Sunny", "Thistle", "Tumble", "Willow", "Windy"),
)


def next_theme(signatures: Set[str], used: Sequence[LevelTheme], random: Random) -> LevelTheme:
    """One of the least used themes that have one of these signatures."""
    themes = [theme for theme in THEMES if theme.favourites[0] in signatures] or [PLAIN]
    random.shuffle(themes)
    return min(themes, key=used.count)


def fresh_name(nouns: Sequence[str], taken: set[str], random: Random) -> str:
    names = [f"{adjective} {noun}" for adjective in _ADJECTIVES for noun in nouns]
    random.shuffle(names)
    first_words = {name.partition(" ")[0] for name in taken}
    names.sort(key=lambda name: name.partition(" ")[0] in first_words)
    numbered = (name if n == 1 else f"{name} {n}" for n in count(1) for name in names)
    return next(name for name in numbered if name not in taken)
