"""Exact numbers of plays, as integers of any length.

A count is cut into planes of four limbs. One plane is swept over many ticks, leaving its carries
for the next, so that what a sweep reads stays in the processor's cache. A plane is swept only from
the tick on which some count first needs it.
"""

import math

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.graph import MoveGraph
from solver_core.counting.lanes import (
    LIMB_BITS,
    LIMB_LANES,
    carry_up,
    store,
    sum_of_limbs,
    zeroed_lanes,
)
from solver_core.counting.magnitude import log_count
from solver_core.counting.sweep import Span, Sweep, begin_sweep, claim_part, run_sweep, span_of
from solver_core.errors import TooLargeError
from solver_core.movement.state import ENDINGS, WIN
from solver_core.movement.step import MAX_DEGREE
from solver_core.runtime.compiled import inlined, kernel
from solver_core.runtime.job import Job
from solver_core.runtime.team import NO_PART, Member, finish

MAX_BYTES = 300 << 20
_CARRY_BYTES = 16 << 20

PLANE_BITS = LIMB_LANES * LIMB_BITS
assert MAX_DEGREE < 1 << 64 - LIMB_BITS, "the limbs of a state's moves must add up within 64 bits"

Limbs = NDArray[np.uint64]
Carries = NDArray[np.uint8]


def exact_cost(tick_cost: int, top_degree: int, budget: int) -> int:
    """About how many times a count adds one plane of a move."""
    return tick_cost * budget * (_most_planes(top_degree, budget) + 1) // 2


def exact_count(graph: MoveGraph, budget: int, job: Job, *, wins_only: bool) -> int:
    """The number of plays, or of those that win. Raises `TooLargeError`."""
    nodes = len(graph.states)
    planes = _most_planes(graph.top_degree, budget)
    affordable = MAX_BYTES // (2 * nodes * LIMB_LANES * 8)
    if planes > affordable:
        # Only the start's count must fit: others that overflow are still right modulo its size.
        digits = max(log_count(graph, budget, job.silent(), wins_only=wins_only), 0)
        planes = int(digits * math.log2(10) + 1) // PLANE_BITS + 1
    if planes > affordable:
        raise TooLargeError(
            "The exact counts need more memory than analysis may take. Lower the budget, split "
            "the level, or leave the exact counts out."
        )
    counts = zeroed_lanes(np.uint64, planes, 2, nodes, LIMB_LANES)
    units = counts[0, :, :, 0]
    if wins_only:
        units[:, WIN] = 1
    else:
        units[:, :ENDINGS] = units[(budget + 1) % 2] = 1
    _sweep_planes(graph, budget, wins_only, counts, job)
    limbs = counts[:, 1, graph.main_start].ravel().tolist()
    return sum(limb << index * LIMB_BITS for index, limb in enumerate(limbs))


def _most_planes(top_degree: int, budget: int) -> int:
    return int(budget * math.log2(top_degree) + 1) // PLANE_BITS + 1


def _sweep_planes(graph: MoveGraph, budget: int, wins_only: bool, counts: Limbs, job: Job) -> None:
    """Fill `counts` (plane, parity of the tick, node, limb), a stretch of ticks at a time."""
    stride = min(max(_CARRY_BYTES // len(graph.states), 1), budget)
    carries, overflows = np.empty((stride, len(graph.states)), np.uint8), np.zeros(stride, np.bool_)
    in_use, top_degree = 1, graph.top_degree
    for latest in range(budget, 0, -stride):
        ticks = range(max(latest - stride, 0) + 1, latest + 1)
        # Counts lengthen with each tick, so the work done grows as the square of the ticks.
        stretch = job.part((1 - latest / budget) ** 2, (1 - (ticks.start - 1) / budget) ** 2)
        likely = _most_planes(top_degree, budget + 1 - ticks.start) + 1
        carries[:] = 0
        for number, plane in enumerate(counts):
            if number == in_use:
                if not overflows.any():
                    break
                ticks, in_use = ticks[: np.flatnonzero(overflows)[-1] + 1], in_use + 1
            overflows[:] = False
            sweep = begin_sweep(graph, budget, wins_only=wins_only, ticks=ticks)
            part = stretch.part(number / likely, (number + 1) / likely)
            run_sweep(sweep, _sweep_back, plane, carries, overflows, cost=2, job=part)


@kernel
def _sweep_back(
    sweep: Sweep, member: Member, plane: Limbs, carries: Carries, overflows: NDArray[np.bool_]
) -> None:
    """`carries` and `overflows`, whether any carry is left, are by tick from the sweep's first."""
    for _ in range(member.turns):
        part = claim_part(sweep, member)
        if part.number == NO_PART:
            return
        now, later = plane[part.tick & 1], plane[~part.tick & 1]
        row, overflow = part.tick - sweep.stop - 1, False
        for index in range(part.spans):
            span = span_of(sweep, part, index)
            # A constant degree spares the commonest loops their tests of it.
            if span.degree == 3:
                overflow |= _add_up(span, now, later, carries[row], 3)
            elif span.degree == 5:
                overflow |= _add_up(span, now, later, carries[row], 5)
            elif span.degree == 6:
                overflow |= _add_up(span, now, later, carries[row], 6)
            elif span.degree == 8:
                overflow |= _add_up(span, now, later, carries[row], 8)
            else:
                overflow |= _add_up(span, now, later, carries[row], span.degree)
        if overflow and not overflows[row]:
            overflows[row] = True
        finish(member)


@inlined
def _add_up(span: Span, now: Limbs, later: Limbs, carries: Carries, degree: int) -> bool:
    """Sum one plane for the nodes of one degree. Returns whether any carries into the next."""
    targets, move, overflow = span.targets, span.first_move, 0
    for node in range(span.low, span.high):
        total = sum_of_limbs(later, targets, move, degree)
        total, carry = carry_up(total, carries[np.uint64(node)])
        store(now, node, total)
        carries[np.uint64(node)] = carry
        overflow |= carry
        move += degree
    return overflow != 0
