"""What all candidates for one level share: its storeys, its slots and its theme.

Because the slots line up, any segment of one candidate can replace that of another.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from solver_core.design.generate.curriculum import LESSONS, TeachingStage, curriculum
from solver_core.design.generate.mechanics import Mechanic
from solver_core.design.generate.settings import GeneratorSettings, Ingredient
from solver_core.design.generate.terrain import CAMP, HOLLOW, METHODS, VAULT, methods_that_fit
from solver_core.design.generate.terrain_limits import TerrainLimits
from solver_core.design.generate.themes import NEUTRAL_NOUNS, LevelTheme, fresh_name, next_theme
from solver_core.model import KEYS, Level, fresh_id

_STOREY_HEIGHT = 12
_LONGEST_ROUTE = 2_000
"""In columns, over all storeys. A longer one would outgrow the largest budget."""
_ROOMY_SKY = 9
_WIDEST_SLOT = 15
_STAPLES = (
    Mechanic.SPIKES,
    Mechanic.ENEMIES,
    Mechanic.ROUTED_ENEMIES,
    Mechanic.SLOPES,
    Mechanic.PLATFORMS,
)
"""Once known, these may be in any level. Others need a theme that favours them, or luck."""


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
    is_lesson: bool = False
    """It shows the level's new mechanic, and stays harmless."""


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
    lesson: Mechanic | None = None
    """The mechanic that it brings in."""
    slots: tuple[Slot, ...] = ()

    @property
    def landing(self) -> int:
        """The safe columns at each end of a storey."""
        return _landing(self.width, self.limits)


def layouts_for(settings: GeneratorSettings) -> list[Layout]:
    random = Random(f"layout {settings.seed} {len(settings.unlike)} {settings.roll}")
    width, height, limits = settings.width, settings.height, TerrainLimits.of(settings)
    room = width - 2 * _landing(width, limits)
    usual_storeys = _storeys(width, height, limits, Random(settings.seed))
    sky, stairs = min(storey.least_sky for storey in usual_storeys), None
    if len(usual_storeys) > 1:
        stairs = Mechanic.LADDERS if limits.has(Ingredient.LADDERS) else Mechanic.PLATFORMS
    names, spare_names = ({each.label for each in settings.unlike} for _ in range(2))
    ids = {each.id for each in settings.unlike}

    def title(nouns: Sequence[str], taken: set[str]) -> Title:
        name = fresh_name(nouns, taken, random)
        made = Title(fresh_id(name, ids), name)
        taken.add(name)
        ids.add(made.id)
        return made

    layouts, themes = [], list[LevelTheme]()
    for stage in curriculum(settings, room, sky, stairs):
        allowed = _limited_to(limits, {*stage.known, stage.new, stairs})
        signatures = set(methods_that_fit(allowed, room, sky)) - {CAMP}
        if stage.new:
            signatures = {it for it in (*signatures, CAMP) if METHODS[it].part in stage.new.parts}
        themes.append(theme := next_theme(signatures, themes, random))
        own = _limited_to(allowed, {*_palette(stage, theme, random), stairs})
        titles = title(theme.nouns, names), title(NEUTRAL_NOUNS, spare_names)
        storeys = _storeys(width, height, own, random)
        layout = Layout(*titles, width, height, own, theme, storeys, stage.new)
        layouts.append(replace(layout, slots=_slots(layout, random)))
    return layouts


def _palette(stage: TeachingStage, theme: LevelTheme, random: Random) -> list[Mechanic]:
    """A level has only some of what is known: the staples, its theme's and one more."""
    favoured = {METHODS[name].part for name in theme.favourites}
    others = [each for each in Mechanic if each in stage.known and each not in _STAPLES]
    guests = random.sample(others, min(len(others), 1))
    return [
        each
        for each in Mechanic
        if each in (*_STAPLES, *guests, stage.new) or not favoured.isdisjoint(each.parts)
    ]


def _limited_to(limits: TerrainLimits, mechanics: set[Mechanic | None]) -> TerrainLimits:
    barred = (each.parts for each in Mechanic if each not in mechanics)
    return replace(limits, parts=limits.parts.difference(*barred))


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
    slots = [it for index in range(len(layout.storeys)) for it in _row(layout, index, random)]
    free = [slot for slot in slots if not slot.is_lesson]
    # Each key multiplies the states to count, so only a level that is about keys has any.
    keys = min(len(KEYS), 1 + layout.width * len(layout.storeys) // 80)
    keys = keys - (layout.lesson is Mechanic.KEYS) if VAULT in layout.theme.favourites else 0
    roomy = [slot for slot in free if VAULT in slot.methods]
    homes = {
        VAULT: random.sample(roomy, min(keys, len(roomy))),
        CAMP: [] if layout.lesson is Mechanic.CHECKPOINTS else free[len(free) // 2 :][:1],
        HOLLOW: [],
    }
    tests = LESSONS[layout.lesson].tested_by if layout.lesson else ()
    fitting = [slot for slot in free[1:] if set(tests) & set(slot.methods)]
    test = max(reversed(fitting), key=lambda slot: min(slot.width, 11), default=None)

    def narrowed(slot: Slot) -> Slot:
        names = (name for name in slot.methods if slot in homes.get(name, free))
        return slot._replace(methods=tuple(it for it in names if slot != test or it in tests))

    return tuple(slot if slot.is_lesson else narrowed(slot) for slot in slots)


def _row(layout: Layout, storey: int, random: Random) -> list[Slot]:
    """The slots of a storey. A lesson opens its level, but a checkpoint belongs halfway."""
    limits, sky, start = layout.limits, layout.storeys[storey].least_sky, layout.landing
    room, is_halfway = layout.width - 2 * start, layout.lesson is Mechanic.CHECKPOINTS
    shown: list[str] = []
    if layout.lesson and storey == (len(layout.storeys) // 2 if is_halfway else 0):
        fit = methods_that_fit(limits, room, sky)
        shown = [name for name in LESSONS[layout.lesson].shown_by if name in fit]
        shown = [name for name in shown if name in layout.theme.favourites] or shown
    lesson_width = max((max(METHODS[name].width, 5) for name in shown), default=0)
    parts = [
        (width, methods_that_fit(limits, width, sky), False)
        for width in _slot_widths(room - lesson_width, random)
    ]
    if shown:
        parts.insert(len(parts) // 2 if is_halfway else 0, (lesson_width, tuple(shown), True))
    slots = []
    for width, methods, is_lesson in parts:
        slots.append(Slot(storey, start, width, methods, is_lesson))
        start += width
    return slots


def _slot_widths(room: int, random: Random) -> list[int]:
    """Widths that add up to `room`: long and short segments, with a short rest now and then."""
    widths: list[int] = []
    while room > _WIDEST_SLOT:
        is_rest = len(widths) > 1 and min(widths[-2:]) > 6 and random.random() < 0.25
        width = random.randint(5, 6) if is_rest else random.randint(9, 14)
        widths.append(min(width, room - 7))
        room -= widths[-1]
    return [*widths, room] if room else widths
