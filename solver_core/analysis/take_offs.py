"""The fewest jumps with which a level can be won."""

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.findings import Mask
from solver_core.analysis.grids import grounded, tile_mask
from solver_core.counting.distances import NEVER
from solver_core.counting.sweep import Sweep, begin_sweep, claim_part, run_sweep, span_of
from solver_core.movement.state import ENDINGS, WIN
from solver_core.movement.step import JUMP
from solver_core.runtime.compiled import kernel
from solver_core.runtime.job import Job
from solver_core.runtime.team import NO_PART, Member, finish


def fewest_take_offs(analysis: CharacterAnalysis, job: Job) -> int | None:
    """Jumps from the ground, a wall or the air, in any win. Springs and stomps are free."""
    if not analysis.can_win:
        return None
    graph = analysis.graph
    sweep, jumps = begin_sweep(graph, analysis.budget, wins_only=True), _take_offs(analysis)
    fewest = np.full((2, len(graph.states)), NEVER, np.int32)
    fewest[:, WIN] = 0
    run_sweep(sweep, _rewind, jumps, fewest, cost=2, job=job)
    return int(fewest[1, graph.main_start])


def _take_offs(analysis: CharacterAnalysis) -> Mask:
    """By move: whether it can only be made by starting a jump."""
    graph, standing = analysis.graph, grounded(analysis.graph)
    falling = graph.field("phase") >= graph.body.descent
    jumps: Mask = (graph.moves["action"] == JUMP) & (standing | falling)[graph.sources]

    # A hop of one cell up a ladder is the same move as climbing, so it does not count.
    settles = standing[graph.targets] | (graph.targets < ENDINGS)
    x, y = graph.move_ends()
    rows_before = graph.field("y")[graph.sources]
    hops = np.flatnonzero(jumps & standing[graph.sources] & (y == rows_before - 1) & settles)
    hops = hops[rows_before[hops] >= 0]
    afloat = tile_mask(analysis.level, lambda kind: kind.floats(analysis.character))
    for foot in range(graph.body.width):
        jumps[hops[afloat[rows_before[hops], x[hops] + foot]]] = False
    return jumps


@kernel
def _rewind(sweep: Sweep, member: Member, jumps: Mask, fewest: NDArray[np.int32]) -> None:
    for _ in range(member.turns):
        part = claim_part(sweep, member)
        if part.number == NO_PART:
            return
        now, later = fewest[part.tick & 1], fewest[~part.tick & 1]
        for index in range(part.spans):
            span = span_of(sweep, part, index)
            for node in range(span.low, span.high):
                least, first = NEVER, span.first_move + (node - span.low) * span.degree
                for move in range(first, first + span.degree):
                    least = min(least, later[span.targets[move]] + jumps[move])
                now[node] = least
        finish(member)
