"""Problems that are there on purpose.

A pack knows each by its sentence, so edits that rename or move things rewrite the sentence too.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from solver_core.errors import InvalidValueError
from solver_core.model import limits
from solver_core.model.grid import Rect, describe_area

_SAME_FIGURE = 5
"""In points. A percentage that has moved further makes it another problem."""

_SPAN = r"(\d{1,4})(?:–(\d{1,4}))?\b"
_PLACE = re.compile(rf"\bcolumns? {_SPAN}(?:, rows? {_SPAN})?|\brows? {_SPAN}")
"""As `describe_area` words it, or either half of that."""
_PERCENTAGE = re.compile(r"[<>]?(\d+(?:\.\d)?)%")
_BUDGET = re.compile(r"within [\d,]+ ticks?")
"""An automatic budget changes with almost any edit."""


@dataclass(frozen=True, slots=True)
class AcceptedProblem:
    """Silences the problem of its level that has this kind and text."""

    kind: str
    text: str
    reason: str

    def __post_init__(self) -> None:
        if not self.reason.strip():
            raise InvalidValueError("reason is empty; say why the problem is accepted")
        limits.require_at_most(len(self.reason), limits.MAX_NOTE, "letters in a reason")

    def is_said_by(self, text: str) -> bool:
        """Whether `text` has the same words, and nearly the same percentages."""
        old, new = (_PERCENTAGE.split(_BUDGET.sub("", each)) for each in (self.text, text))
        figures = zip(old[1::2], new[1::2], strict=True)
        return old[::2] == new[::2] and all(
            abs(float(then) - float(now)) <= _SAME_FIGURE for then, now in figures
        )

    def places(self, whole: Rect) -> list[Rect]:
        """Those that it names. A column or row alone runs through the `whole` level."""
        return [_area(place, whole) for place in _PLACE.finditer(self.text)]


def moved_acceptances(
    accepted: Iterable[AcceptedProblem], whole: Rect, move: Callable[[Rect], Rect | None]
) -> tuple[AcceptedProblem, ...]:
    """One whose place is gone stays as it is, so that its reason is not lost."""

    def moved(place: re.Match[str]) -> str:
        if not (area := move(_area(place, whole))):
            return place[0]
        columns, rows = describe_area(area).split(", ")
        return describe_area(area) if place[3] else columns if place[1] else rows

    return tuple(replace(each, text=_PLACE.sub(moved, each.text)) for each in accepted)


def renamed_acceptances(
    accepted: Iterable[AcceptedProblem], names: Mapping[str, str]
) -> tuple[AcceptedProblem, ...]:
    """`names` gives the new label of every character, by its old one."""
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    # A character may be called "A" or "2", as keys and columns are.
    words = re.compile(
        rf"{_PLACE.pattern}|\b(?:key|door) [A-Z]\b|(?<!\w)(?:{longest_first})(?![\w%])"
    )
    return tuple(
        replace(each, text=words.sub(lambda word: names.get(word[0], word[0]), each.text))
        for each in accepted
    )


def _area(place: re.Match[str], whole: Rect) -> Rect:
    left, right, top, bottom = place[1], place[2], place[3] or place[5], place[4] or place[6]
    x, width = (int(left), int(right or left) - int(left) + 1) if left else (0, whole.width)
    y, height = (int(top), int(bottom or top) - int(top) + 1) if top else (0, whole.height)
    return Rect(x, y, width, height)
