"""What the curve can show, and how each is scaled."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from solver_core import phrasing
from solver_core.model import Result
from solver_core.model.results import SMALLEST_CHANCE


@dataclass(frozen=True, slots=True, kw_only=True)
class Measure:
    key: str
    title: str
    height: Callable[[Result, float], float | None]
    """Where a beatable result stands on the plot at a slip, once that is known."""
    words: Callable[[float], str]
    """Formats a height for the axis."""
    tip: str
    caveat: str = ""
    """Always on view beside the plot."""


def _log_attempts(result: Result, slip: float) -> float | None:
    chance = result.clear.get(slip)
    return None if chance is None else -math.log10(max(chance, SMALLEST_CHANCE))


def _power(height: float) -> str:
    return phrasing.magnitude(height).removeprefix("1.0×")


DIFFICULTY = Measure(
    key="difficulty",
    title="Difficulty",
    height=Result.difficulty,
    words=lambda height: f"{height:.0%}",
    tip="The share of plays that fail at the shown skill. It is a rough ranking, not a "
    "forecast: people usually clear less often than it says.",
)
MEASURES = (
    DIFFICULTY,
    Measure(
        key="attempts",
        title="Expected attempts",
        height=_log_attempts,
        words=_power,
        tip="Attempts until the first clear at the shown skill, on a logarithmic scale. It tells "
        "very hard levels apart.",
    ),
    Measure(
        key="paths",
        title="Paths",
        height=lambda result, _: result.log_winning,
        words=_power,
        tip="The number of plays that win, on a logarithmic scale. It grows about fivefold with "
        "each tick of budget, so long levels have more.",
        caveat="Counts compare only at one budget. Hover to see each level's.",
    ),
    Measure(
        key="bits",
        title="Path difficulty",
        height=lambda result, _: result.path_bits,
        words=lambda height: f"{height:,.0f} bits",
        tip="−log₂(winning plays / all plays). A new hazard often lowers it, by cutting losing "
        "plays short.",
        caveat="Do not rank levels by this: a new hazard often lowers it.",
    ),
)
