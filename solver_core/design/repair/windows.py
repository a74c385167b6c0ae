"""The part of a level in which a search may make changes."""

from collections.abc import Iterable
from dataclasses import dataclass

from solver_core.model import Cell, Level, Rect

_MOST_NAMED = 3
_NEARLY_ALL = 0.7


@dataclass(frozen=True, slots=True)
class Window:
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
        window = cls(tuple(areas), (level.width, level.height))
        is_nearly_all = window.cells >= _NEARLY_ALL * level.width * level.height
        return cls.whole(level) if is_nearly_all else window

    @property
    def cells(self) -> int:
        """The total area. Cells where two areas overlap count twice."""
        return sum(area.width * area.height for area in self.areas)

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
