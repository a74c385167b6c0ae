"""The difficulty that a designer wants along the order of play."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from solver_core.errors import InvalidValueError
from solver_core.model.limits import require_range

Point = tuple[float, float]
"""A position from 0 (the first level) to 1 (the last), and the difficulty wanted there."""


@dataclass(frozen=True, slots=True)
class TargetCurve:
    """Straight lines through `points`, stretched over however many levels there are."""

    points: tuple[Point, ...]
    tolerance: float = 0.05
    offsets: Mapping[str, float] = field(default_factory=dict, hash=False)
    """How much harder than the curve a character should find each level, by character id."""

    def __post_init__(self) -> None:
        if not self.points:
            raise InvalidValueError("a target curve needs at least one point")
        for position, difficulty in self.points:
            require_range("a point's position", position, 0, 1)
            require_range("a point's difficulty", difficulty, 0, 1)
        if any(left[0] > right[0] for left, right in pairwise(self.points)):
            raise InvalidValueError("the points of a target curve must go from left to right")
        require_range("tolerance", self.tolerance, 0, 1)
        for character_id, offset in self.offsets.items():
            require_range(f"offsets[{character_id!r}]", offset, -1, 1)

    def at(self, position: float) -> float:
        if position <= self.points[0][0]:
            return self.points[0][1]
        for (left, low), (right, high) in pairwise(self.points):
            if left < position <= right:
                return low + (high - low) * (position - left) / (right - left)
        return self.points[-1][1]

    def targets(self, level_count: int) -> list[float]:
        """The difficulty wanted of each level in a pack of `level_count`."""
        return [self.at(index / max(level_count - 1, 1)) for index in range(level_count)]
