"""What a search for a repair found, exactly how much it proved, and in which window."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from solver_core.design.proposal import Offer
from solver_core.model import Cell, Level, Rect
from solver_core.phrasing import plural

_MOST_NAMED = 3
_NEARLY_ALL = 0.7


@dataclass(frozen=True, slots=True)
class Window:
    """The part of a level in which a search may make changes."""

    areas: tuple[Rect, ...]
    level_size: tuple[int, int]

    @classmethod
    def whole(cls, level: Level) -> "Window":
        return cls((Rect(0, 0, level.width, level.height),), (level.width, level.height))

    @classmethod
    def around(cls, level: Level, places: Iterable[Cell], margin: int) -> "Window":
        """Every cell within `margin` of a place, or the whole level if that is most of it."""
        areas: list[Rect] = []
        for x, y in sorted(places):
            top, bottom = max(y - margin, 0), min(max(y, 0) + margin, level.height - 1)
            if level.height <= 2 * margin:
                top, bottom = 0, level.height - 1
            area = Rect.spanning(
                (max(x - margin, 0), top), (min(x + margin, level.width - 1), bottom)
            )
            last = areas[-1] if areas else None
            same_rows = last and (last.y, last.height) == (area.y, area.height)
            if last and same_rows and area.x <= last.x + last.width:
                areas[-1] = last._replace(width=area.x + area.width - last.x)
            else:
                areas.append(area)
        cells = sum(area.width * area.height for area in areas)  # Overlaps count twice.
        if cells >= _NEARLY_ALL * level.width * level.height:
            return cls.whole(level)
        return cls(tuple(areas), (level.width, level.height))

    @property
    def is_whole(self) -> bool:
        return self.areas == (Rect(0, 0, *self.level_size),)

    def __str__(self) -> str:
        if self.is_whole:
            return "the whole level"
        names = [self._name(area) for area in self.areas[:_MOST_NAMED]]
        if more := len(self.areas) - len(names):
            names.append(f"and {more} more")
        return "; ".join(names)

    def _name(self, area: Rect) -> str:
        columns = f"columns {area.x}–{area.x + area.width - 1}"
        if area.height == self.level_size[1]:
            return columns
        return f"{columns}, rows {area.y}–{area.y + area.height - 1}"


class Outcome(StrEnum):
    NOT_NEEDED = "not_needed"
    REPAIRED = "repaired"
    NONE_FOUND = "none_found"


@dataclass(frozen=True, slots=True)
class Bound:
    """Proved: no repair within `window` has fewer than `at_least` changes. It may be infinite."""

    window: Window
    at_least: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Repairs(Offer):
    """Its proposals all have one size."""

    outcome: Outcome
    bound: Bound | None = None

    @property
    def size(self) -> int:
        return self.proposals[0].difference.size if self.proposals else 0

    @property
    def proved_smallest(self) -> bool:
        """Within the window of `bound`."""
        return bool(self.proposals and self.bound and self.bound.at_least >= self.size)


def proof_text(size: int | None, bound: Bound | None, way_out: Bound | None = None) -> str:
    """What was proved, in words. `way_out` covers only repairs that add an exit to a trap."""
    if size is None:
        if bound is None:
            return "None found before the search reached its limits. One may still exist."
        if bound.at_least == float("inf"):
            return (
                "None found: proved that no change of solid tiles, platforms, spikes or enemies "
                f"within {bound.window} will do."
            )
        more = f", with {plural(int(bound.at_least), 'change')} or more" * (bound.at_least > 1)
        return f"None found within {bound.window} in the work allowed. One may still exist{more}."
    if bound and bound.at_least >= size:
        return f"Proved smallest within {bound.window}."
    if way_out and way_out.at_least >= size:
        return (
            f"Proved the smallest way out within {way_out.window}. "
            "Keeping the character out of the trap might take fewer changes."
        )
    if bound and bound.at_least > 1:
        return f"Not proved smallest: within {bound.window} it takes at least {bound.at_least:.0f}."
    return "Not proved smallest."
