"""Risk is −ln(clear chance). Unlike difficulties, the risks of a level's parts roughly add up."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Risks = NDArray[np.float64]
"""By character."""


def risks_of(difficulties: Sequence[float], worst: float = 6.0) -> Risks:
    return np.array([-math.log(max(1 - each, math.exp(-worst))) for each in difficulties])


def difficulties_of(risks: Risks) -> list[float]:
    return [1 - math.exp(-max(risk, 0)) for risk in risks.tolist()]
