"""The size of a count, long before its digits are known.

Floats overflow after a few hundred ticks, and the counts of one tick differ too widely to share a
scale, so each has its own: a count is mantissa · 2^(256 · scale).
"""

import math

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.graph import MoveGraph
from solver_core.counting.sweep import Sweep, begin_sweep, claim_part, run_sweep, span_of
from solver_core.movement.state import ENDINGS, WIN
from solver_core.runtime.compiled import kernel
from solver_core.runtime.job import Job
from solver_core.runtime.team import NO_PART, Member, finish

_RADIX = 2.0**256
_WEIGHTS = np.array([1, 1 / _RADIX, 0])
"""What a mantissa is worth beside one whose scale is 0, 1, or 2 and more above its own."""


def log_count(graph: MoveGraph, budget: int, job: Job, *, wins_only: bool) -> float:
    """log₁₀ of the number of plays, or of those that win; -inf for none."""
    mantissas = np.zeros((2, len(graph.states)))
    scales = np.zeros(mantissas.shape, np.int16)
    if wins_only:
        mantissas[:, WIN] = 1
    else:
        mantissas[:, :ENDINGS] = mantissas[(budget + 1) % 2] = 1
    sweep = begin_sweep(graph, budget, wins_only=wins_only)
    run_sweep(sweep, _sweep_back, mantissas, scales, cost=4, job=job)
    start = graph.main_start
    mantissa, scale = float(mantissas[1, start]), int(scales[1, start])
    return math.log10(mantissa) + scale * math.log10(_RADIX) if mantissa else -math.inf


@kernel
def _sweep_back(
    sweep: Sweep, member: Member, mantissas: NDArray[np.float64], scales: NDArray[np.int16]
) -> None:
    for _ in range(member.turns):
        part = claim_part(sweep, member)
        if part.number == NO_PART:
            return
        now, later = mantissas[part.tick & 1], mantissas[~part.tick & 1]
        scale_now, scale_later = scales[part.tick & 1], scales[~part.tick & 1]
        for index in range(part.spans):
            low, high, degree, move, targets = span_of(sweep, part, index)
            for node in range(low, high):
                total, scale = 0.0, scale_later[targets[np.uint64(move)]]
                for each in range(degree):
                    target = targets[np.uint64(move + each)]
                    mantissa, own = later[target], scale_later[target]
                    if own > scale:
                        total *= _WEIGHTS[min(own - scale, 2)]
                        scale = own
                    elif own < scale:
                        mantissa *= _WEIGHTS[min(scale - own, 2)]
                    total += mantissa
                if total >= _RADIX:
                    now[np.uint64(node)], scale_now[np.uint64(node)] = total / _RADIX, scale + 1
                else:
                    now[np.uint64(node)], scale_now[np.uint64(node)] = total, scale
                move += degree
        finish(member)
