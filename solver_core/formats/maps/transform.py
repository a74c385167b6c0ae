"""Affine transforms of the plane, with y pointing down."""

import math
from typing import NamedTuple

Point = tuple[float, float]


class Transform(NamedTuple):
    """Each method returns this transform followed by one more. The fields are in Qt's order."""

    xx: float = 1
    xy: float = 0
    yx: float = 0
    yy: float = 1
    dx: float = 0
    dy: float = 0

    def cell(self, cell: tuple[int, int]) -> tuple[int, int]:
        """The cell to which the middle of a cell goes."""
        x, y = self.apply(cell[0] + 0.5, cell[1] + 0.5)
        return math.floor(x), math.floor(y)

    def apply(self, x: float, y: float) -> Point:
        return self.xx * x + self.yx * y + self.dx, self.xy * x + self.yy * y + self.dy

    def then(self, other: "Transform") -> "Transform":
        linear = other._replace(dx=0, dy=0)
        return Transform(
            *linear.apply(self.xx, self.xy),
            *linear.apply(self.yx, self.yy),
            *other.apply(self.dx, self.dy),
        )

    def moved(self, dx: float, dy: float) -> "Transform":
        return self._replace(dx=self.dx + dx, dy=self.dy + dy)

    def scaled(self, x: float, y: float) -> "Transform":
        return self.then(Transform(xx=x, yy=y))

    def rotated(self, degrees: float) -> "Transform":
        """Clockwise."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return self.then(Transform(cos, sin, -sin, cos))

    def transposed(self) -> "Transform":
        """With x and y swapped."""
        return self.then(Transform(0, 1, 1, 0))
