"""What all candidates for one level share: its storeys, its slots and its theme.

Because the slots line up, any segment of one candidate can replace that of another.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from random import Random
from typing import NamedTuple

from solver_core.design.generate.settings import GeneratorSettings, Ingredient
from solver_core.design.generate.terrain import MEADOW, VAULT, methods_that_fit
from solver_core.design.generate.terrain_limits import TerrainLimits
from solver_core.model import KEYS, Level, fresh_id

_STOREY_HEIGHT = 12
_LONGEST_ROUTE = 2_000
"""In columns, over all storeys. A longer one would outgrow the largest budget."""
_ROOMY_SKY = 9
_WIDEST_SLOT = 15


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
)
_ADJECTIVES = (
    *("Amber", "Broken", "Clover", "Copper", "Crooked", "Dusty", "Echo", "Fern", "Foxglove"),
    *("Hazel", "Heron", "Juniper", "Lantern", "Misty", "Mossy", "Pebble", "Quiet", "Rook"),
    *("Saffron", "Sunny", "Thistle", "Tumble", "Willow", "Windy"),
)


def themes_in_turn(possible: set[str], random: Random) -> Iterator[LevelTheme]:
    """Every theme whose signature is `possible` comes up once before any comes again."""
    themes = [theme for theme in THEMES if theme.favourites[0] in possible] or [PLAIN]
    random.shuffle(themes)
    while True:
        yield from themes


def fresh_name(nouns: Sequence[str], taken: set[str], random: Random) -> str:
    names = [f"{adjective} {noun}" for adjective in _ADJECTIVES for noun in nouns]
    random.shuffle(names)
    first_words = {name.partition(" ")[0] for name in taken}
    names.sort(key=lambda name: name.partition(" ")[0] in first_words)
    numbered = (name if n == 1 else f"{name} {n}" for n in count(1) for name in names)
    return next(name for name in numbered if name not in taken)


class Storey(NamedTuple):
    """A band of rows. A tall level winds upward through several, turning at each."""

    top: int
    height: int
    direction: int

    @property
    def base(self) -> int:
        """The rows of ground where it is lowest."""
        return 2 if self.height > 6 else 1

    @property
    def max_elevation(self) -> int:
        return min(max(self.height - self.base - _ROOMY_SKY, 0), 6)

    @property
    def least_sky(self) -> int:
        return self.height - self.base - self.max_elevation


class Slot(NamedTuple):
    storey: int
    start: int
    """In columns from where its storey is entered."""
    width: int
    methods: tuple[str, ...]
    """The terrain methods that can fill it."""


class Title(NamedTuple):
    id: str
    name: str


@dataclass(frozen=True, slots=True)
class Layout:
    title: Title
    spare_title: Title
    """For a candidate without the theme's signature."""
    width: int
    height: int
    limits: TerrainLimits
    theme: LevelTheme
    storeys: tuple[Storey, ...]
    """From the bottom up."""
    slots: tuple[Slot, ...] = ()

    @property
    def landing(self) -> int:
        """The safe columns at each end of a storey."""
        return _landing(self.width, self.limits)


def layouts_for(settings: GeneratorSettings) -> list[Layout]:
    random = Random(f"layout {settings.seed} {len(settings.unlike)}")
    width, height, limits = settings.width, settings.height, TerrainLimits.of(settings)
    room = width - 2 * _landing(width, limits)
    sky = min(storey.least_sky for storey in _storeys(width, height, limits, random))
    possible = set(methods_that_fit(limits, room, sky))
    names, spare_names = ({each.label for each in settings.unlike} for _ in range(2))
    ids = {each.id for each in settings.unlike}

    def title(nouns: Sequence[str], taken: set[str]) -> Title:
        name = fresh_name(nouns, taken, random)
        made = Title(fresh_id(name, ids), name)
        taken.add(name)
        ids.add(made.id)
        return made

    layouts = []
    for theme in islice(themes_in_turn(possible, random), len(settings.targets)):
        titles = title(theme.nouns, names), title(NEUTRAL_NOUNS, spare_names)
        storeys = _storeys(width, height, limits, random)
        layout = Layout(*titles, width, height, limits, theme, storeys)
        layouts.append(replace(layout, slots=_slots(layout, random)))
    return layouts


def shape_of(level: Level) -> int:
    """A bit for each non-empty cell above the bottom two rows."""
    cells = "".join(level.rows[:-2])
    return int("0" + "".join("0" if tile == "." else "1" for tile in cells), 2)


def overlap(shape: int, other: int) -> float:
    """The share of the sparser shape that the other covers."""
    return (shape & other).bit_count() / max(min(shape.bit_count(), other.bit_count()), 1)


def _landing(width: int, limits: TerrainLimits) -> int:
    return min(max(min(width // 5, 4), limits.body_width + 1), width // 2)


def _storeys(width: int, height: int, limits: TerrainLimits, random: Random) -> tuple[Storey, ...]:
    can_hop_up = limits.has(Ingredient.PLATFORMS) and limits.wall > 0
    count = 1
    if (
        (can_hop_up or limits.has(Ingredient.LADDERS))
        and limits.can_turn
        and width > 4 * limits.body_width + 3
    ):
        count = max(
            min(height // (_STOREY_HEIGHT + max(limits.body - 2, 0)), _LONGEST_ROUTE // width), 1
        )
    floors = (height - height * n // count + random.randint(-1, 1) for n in range(1, count))
    edges = [height, *floors, 0]
    return tuple(
        Storey(edges[index + 1], edges[index] - edges[index + 1], -1 if index % 2 else 1)
        for index in range(count)
    )


def _slots(layout: Layout, random: Random) -> tuple[Slot, ...]:
    width, storeys, limits, theme = layout.width, layout.storeys, layout.limits, layout.theme
    slots = []
    for index, storey in enumerate(storeys):
        start, sky = _landing(width, limits), storey.least_sky
        for columns in _slot_widths(width - 2 * start, random):
            slots.append(Slot(index, start, columns, methods_that_fit(limits, columns, sky)))
            start += columns
    # Each key multiplies the states to count, so only a level that is about keys has any.
    keys = min(len(KEYS), 1 + width * len(storeys) // 80) if VAULT in theme.favourites else 0
    roomy = [slot for slot in slots if VAULT in slot.methods]
    gated = random.sample(roomy, min(keys, len(roomy)))
    return tuple(
        slot._replace(
            methods=tuple(name for name in slot.methods if name != VAULT or slot in gated)
        )
        for slot in slots
    )


def _slot_widths(room: int, random: Random) -> list[int]:
    """Widths that add up to `room`: long and short segments, with a short rest now and then."""
    widths: list[int] = []
    while room > _WIDEST_SLOT:
        is_rest = len(widths) > 1 and min(widths[-2:]) > 6 and random.random() < 0.25
        width = random.randint(5, 6) if is_rest else random.randint(9, 14)
        widths.append(min(width, room - 7))
        room -= widths[-1]
    return [*widths, room] if room else widths
