"""What all candidates for one level share: its storeys, its rhythm of slots and its theme.

Because the slots line up, any stretch of one candidate can replace that of another.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import NamedTuple

from solver_core.generation.brief import Brief, Ingredient
from solver_core.generation.kit import Kit
from solver_core.generation.terrain import METHODS, VAULT
from solver_core.generation.themes import Theme, fresh_name, themes_in_turn
from solver_core.model import KEYS, Level, fresh_id

_STOREY_HEIGHT = 12
_LONGEST_WAY = 2_000
"""In columns, over all storeys. A longer one would outgrow the largest budget."""
_ROOMY_SKY = 9
_WIDEST_SLOT = 15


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
    def highest_lift(self) -> int:
        return min(max(self.height - self.base - _ROOMY_SKY, 0), 6)

    @property
    def least_sky(self) -> int:
        return self.height - self.base - self.highest_lift


class Slot(NamedTuple):
    storey: int
    start: int
    """In columns from where its storey is entered."""
    width: int
    methods: tuple[str, ...]
    """The terrain methods that can fill it."""


@dataclass(frozen=True, slots=True)
class Layout:
    id: str
    name: str
    width: int
    height: int
    kit: Kit
    theme: Theme
    storeys: tuple[Storey, ...]
    """From the bottom up."""
    slots: tuple[Slot, ...]

    @property
    def landing(self) -> int:
        """The safe columns at each end of a storey."""
        return _landing(self.width)


def layouts_for(brief: Brief) -> list[Layout]:
    random, kit = Random(f"layout {brief.seed} {len(brief.unlike)}"), Kit.of(brief)
    room = brief.width - 2 * _landing(brief.width)
    sky = min(storey.least_sky for storey in _storeys(brief, kit, random))
    possible = {name for name, method in METHODS.items() if method.suits(kit, room, sky)}
    names, ids = {each.label for each in brief.unlike}, {each.id for each in brief.unlike}
    layouts = []
    for theme in islice(themes_in_turn(possible, random), len(brief.targets)):
        name = fresh_name(theme, names, random)
        id_ = fresh_id(name, ids)
        names.add(name)
        ids.add(id_)
        storeys = _storeys(brief, kit, random)
        slots = tuple(_slots(brief.width, storeys, kit, theme, random))
        layouts.append(Layout(id_, name, brief.width, brief.height, kit, theme, storeys, slots))
    return layouts


def shape_of(level: Level) -> int:
    """A bit for each non-empty cell above the bottom two rows."""
    cells = "".join(level.rows[:-2])
    return int("0" + "".join("0" if tile == "." else "1" for tile in cells), 2)


def overlap(shape: int, other: int) -> float:
    """The share of the sparser shape that the other covers."""
    return (shape & other).bit_count() / max(min(shape.bit_count(), other.bit_count()), 1)


def _landing(width: int) -> int:
    return min(max(width // 5, 2), 4)


def _storeys(brief: Brief, kit: Kit, random: Random) -> tuple[Storey, ...]:
    width, height = brief.width, brief.height
    can_climb = kit.has(Ingredient.LADDERS) or (kit.has(Ingredient.PLATFORMS) and kit.wall > 0)
    count = 1
    if can_climb and kit.can_turn and width > 7:
        count = max(min(height // _STOREY_HEIGHT, _LONGEST_WAY // width), 1)
    floors = (height - height * n // count + random.randint(-1, 1) for n in range(1, count))
    edges = [height, *floors, 0]
    return tuple(
        Storey(edges[index + 1], edges[index] - edges[index + 1], -1 if index % 2 else 1)
        for index in range(count)
    )


def _slots(
    width: int, storeys: tuple[Storey, ...], kit: Kit, theme: Theme, random: Random
) -> Iterator[Slot]:
    # Each key multiplies the states to count, so only a level that is about keys has any.
    keys = min(len(KEYS), 1 + width * len(storeys) // 80) if VAULT in theme.favourites else 0
    for index, storey in enumerate(storeys):
        start = _landing(width)
        for columns in _rhythm(width - 2 * start, random):
            fits = [
                name for name, way in METHODS.items() if way.suits(kit, columns, storey.least_sky)
            ]
            if VAULT in fits:
                if keys:
                    keys -= 1
                else:
                    fits.remove(VAULT)
            yield Slot(index, start, columns, tuple(fits))
            start += columns


def _rhythm(room: int, random: Random) -> list[int]:
    """Widths that add up to `room`: long and short stretches, with a breather now and then."""
    widths: list[int] = []
    while room > _WIDEST_SLOT:
        breathes = len(widths) > 1 and min(widths[-2:]) > 6 and random.random() < 0.25
        width = random.randint(5, 6) if breathes else random.randint(9, 14)
        widths.append(min(width, room - 7))
        room -= widths[-1]
    return [*widths, room] if room else widths
