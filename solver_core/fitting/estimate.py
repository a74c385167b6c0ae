"""Physics for a game that is known only by the ledges and gaps that its hero manages."""

from dataclasses import replace
from typing import Any

from solver_core.errors import InvalidValueError
from solver_core.fitting.trajectory import Trajectory
from solver_core.model import Physics

_SHORTEST_RISE = 0.05
"""In ticks."""
_BISECTIONS = 40


def physics_for_reach(ledge: int, gap: int, **known: Any) -> Physics:
    """A jump half a tile past that ledge and that level gap, so that neither is marginal.

    `known` are fields of `Physics`, apart from those of the jump.
    """
    air_jump = known.pop("air_jump", None)  # Its limit depends on the gravity that is found here.
    physics = Physics(**known, jump_height=(ledge + 0.5) * known["tile"], time_to_apex=1)
    tick = physics.tile / physics.run

    def too_far(ticks: float) -> bool:
        return Trajectory.of(replace(physics, time_to_apex=ticks * tick)).gap(0) > gap + 0.5

    low, high = _SHORTEST_RISE, gap + 0.5
    if too_far(low):
        raise InvalidValueError(f"a gap of {gap} is too narrow for this body and fall")
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        low, high = (low, middle) if too_far(middle) else (middle, high)
    return replace(physics, time_to_apex=float(f"{low * tick:.4g}"), air_jump=air_jump)
