"""The slip that best explains wins and losses, and how well it predicts others."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.polynomial import Polynomial
from numpy.typing import NDArray

Floats = NDArray[np.float64]

ANALYSED_SLIPS = (0.001, 0.01, 0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85, 1)
"""Analyse a level at these slips, so that `chance_curve` can interpolate accurately."""
SLIPS = np.arange(1, 1001) / 1000
MIN_LIKELIHOOD = 1e-4
"""No outcome counts as less likely than this, so that one fluke cannot decide an estimate."""
Z_95 = 1.959964
FEWEST_LEVELS = 3
"""To tell whether a fit predicts a level that it has not seen."""


def chance_curve(clear: Mapping[float, float]) -> Floats:
    """The clear chance at each of `SLIPS`, from that at `ANALYSED_SLIPS`.

    log(−log chance) is nearly straight in log slip, so a cubic through the nearest four fits well.
    """
    known, wanted = np.log(ANALYSED_SLIPS), np.log(SLIPS)
    chances = np.clip([clear[slip] for slip in ANALYSED_SLIPS], 1e-300, 1 - 1e-15)
    hazards = np.log(-np.log(chances))
    after = np.clip(known.searchsorted(wanted), 1, len(known) - 1)
    curve = np.empty(len(SLIPS))
    for index in range(1, len(known)):
        first = min(max(index - 2, 0), len(known) - 4)
        cubic = Polynomial.fit(known[first : first + 4], hazards[first : first + 4], 3)
        ends = sorted(hazards[index - 1 : index + 1])
        curve[after == index] = np.clip(cubic(wanted[after == index]), *ends)
    return np.exp(-np.exp(curve))


class SlipFit(NamedTuple):
    """The likeliest slip, and its 95% interval."""

    slip: float
    low: float
    high: float
    dispersion: float
    """How many times more the clear rates vary about the fit than luck explains. At least 1."""


class HoldOut(NamedTuple):
    """Each level was predicted from the others. An error is the root mean square, by attempt."""

    levels: int
    closer: int
    """On so many, the fit was closer than the constant."""
    fit_error: float
    constant_error: float

    @property
    def beats_constant(self) -> bool:
        return self.fit_error < self.constant_error


class Outcomes:
    """Groups of attempts that share one clear chance, as arrays with a row for each group."""

    def __init__(self, curves: Sequence[Floats], plays: Sequence[int], wins: Sequence[int]) -> None:
        self._plays, self._wins = np.array(plays, float), np.array(wins, float)
        self._curves = np.clip(np.array(curves), MIN_LIKELIHOOD, 1 - MIN_LIKELIHOOD)
        won, lost = self._wins[:, None], (self._plays - self._wins)[:, None]
        self._log_likelihoods = won * np.log(self._curves) + lost * np.log1p(-self._curves)

    def fit(self) -> SlipFit:
        """By maximum likelihood. The interval is widened by the dispersion (quasi-binomial)."""
        total = self._log_likelihoods.sum(axis=0)
        best = int(total.argmax())
        dispersion = self._dispersion(best)
        low, high = SLIPS[2 * (total[best] - total) <= Z_95**2 * dispersion][[0, -1]].tolist()
        return SlipFit(float(SLIPS[best]), low if low > SLIPS[0] else 0, high, dispersion)

    def hold_out(self, levels: Sequence[str]) -> HoldOut | None:
        """`levels` names each group's. The constant is the other levels' share of wins."""
        names, level_of = np.unique(levels, return_inverse=True)
        if len(names) < FEWEST_LEVELS:
            return None
        total, seen = self._log_likelihoods.sum(axis=0), self._wins / self._plays
        errors = np.empty((len(names), 2))
        for index in range(len(names)):
            out = level_of == index
            best = (total - self._log_likelihoods[out].sum(axis=0)).argmax()
            constant = self._wins[~out].sum() / self._plays[~out].sum()
            for column, guess in enumerate((self._curves[out, best], constant)):
                errors[index, column] = self._plays[out] @ (seen[out] - guess) ** 2
        fit, constant = np.sqrt(errors.sum(axis=0) / self._plays.sum()).tolist()
        return HoldOut(len(names), int((errors[:, 0] < errors[:, 1]).sum()), fit, constant)

    def _dispersion(self, best: int) -> float:
        """Pearson's, with a variance of at least a quarter, or one rare loss would dominate it."""
        chance = self._curves[:, best]
        expected = self._plays * chance
        squares = (self._wins - expected) ** 2 / np.maximum(expected * (1 - chance), 0.25)
        return max(float(squares.sum()) / (len(squares) - 1), 1) if len(squares) > 1 else 1
