"""Estimates a player's slip from wins and losses, and picks the variant of a level to match."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from solver_core.calibration.slip_fit import MIN_LIKELIHOOD
from solver_core.model import Level, Pack

PROBE_SLIPS = (0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6, 0.7, 0.85, 1)
"""Analyse a level at these slips, so that `estimate_slip` can interpolate accurately."""

_SLIPS = np.linspace(0, 1, 201)[1:-1]
_LOG_PRIOR = np.log(_SLIPS * (1 - _SLIPS) ** 4)
"""Beta(2, 5): wide, with its median near the regular skill."""


class Attempt(NamedTuple):
    clear: Mapping[float, float]
    """The clear chance, by slip, of the level and character that were played: `Result.clear`."""
    won: bool


class SlipEstimate(NamedTuple):
    """The median of the posterior, and the range that holds its middle 80%."""

    slip: float
    low: float
    high: float
    attempts: int


def estimate_slip(attempts: Iterable[Attempt]) -> SlipEstimate:
    """The slip of the modelled player who best explains these attempts, by Bayes' rule.

    Attempts with no known clear chance, or with no way to win, say nothing and are left out.
    """
    informative = [attempt for attempt in attempts if any(attempt.clear.values())]
    log_posterior = _LOG_PRIOR.copy()
    for clear, won in informative:
        slips, chances = zip(*sorted(clear.items()), strict=True)
        # A clear chance falls about exponentially with the slip.
        chance = np.exp(np.interp(_SLIPS, slips, np.log(np.maximum(chances, MIN_LIKELIHOOD))))
        log_posterior += np.log(np.maximum(chance if won else 1 - chance, MIN_LIKELIHOOD))
    below = np.cumsum(np.exp(log_posterior - log_posterior.max()))
    slip, low, high = _SLIPS[np.searchsorted(below / below[-1], (0.5, 0.1, 0.9))].tolist()
    return SlipEstimate(slip, low, high, len(informative))


def pick_variant(pack: Pack, level_id: str, slip: float) -> Level:
    """The variant made for the slip nearest this one, or the level itself.

    The level is taken to be made for the regular skill, and wins ties.
    """
    choices = [(pack.regular_skill.slip, pack.level(level_id))]
    for variant in pack.variants_of(level_id):
        if variant.variant_slip is not None:
            choices.append((variant.variant_slip, variant))
    return min(choices, key=lambda choice: abs(choice[0] - slip))[1]
