"""Where to draw a mover at a moment. It imports no numba, so the window may use it at any time."""

from typing import NamedTuple

from solver_core.model import Mover

_ROUNDING = 1e-6
"""Keeps a step that falls exactly on a tick from being counted a tick late."""


class Moment(NamedTuple):
    seconds: float
    smooth: bool = True
    """Movers glide between cells. Otherwise each is in the very cell where the rules have it."""

    def steps(self, mover: Mover) -> float:
        """How far along its route to draw a mover: within half a cell of its true position.

        It appears and vanishes at the true moment.
        """
        steps = self.seconds * mover.speed
        taken, gliding = int(steps + _ROUNDING), max(steps - 0.5, 0)
        if self.smooth and mover.cell_after(taken) and mover.cell_after(int(gliding)):
            return gliding
        return taken
