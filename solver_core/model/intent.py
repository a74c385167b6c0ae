"""What the designer meant: marks on a level."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from solver_core.model import limits
from solver_core.model.grid import Rect


class MarkRule(StrEnum):
    REQUIRED = "required"
    """No win avoids it."""
    SECRET = "secret"
    """Some win visits it, but the shortest route does not."""
    CLOSED = "closed"
    """No play gets into it."""
    NOTE = "note"
    """Claims nothing."""


@dataclass(frozen=True, slots=True)
class Mark:
    """A claim about a block of a level, which may be one pick-up. No figure depends on it."""

    rule: MarkRule
    area: Rect
    """It may overhang a level that an older Leapcount has resized."""
    characters: tuple[str, ...] | None = None
    """The ids that the rule is about. None is all that the level is meant for."""
    note: str = ""

    def __post_init__(self) -> None:
        limits.require_at_most(len(self.note), limits.MAX_NOTE, "letters in a note")

    def concerns(self, character_id: str) -> bool:
        return self.characters is None or character_id in self.characters

    def with_characters(self, change: Callable[[str], Iterable[str]]) -> "Mark":
        """A copy in which each id is replaced by any number of others."""
        if self.characters is None:
            return self
        return replace(
            self, characters=tuple(new for id_ in self.characters for new in change(id_))
        )


def moved_marks(marks: Iterable[Mark], move: Callable[[Rect], Rect | None]) -> tuple[Mark, ...]:
    """Those whose area is left over after `move`."""
    return tuple(replace(mark, area=area) for mark in marks if (area := move(mark.area)))
