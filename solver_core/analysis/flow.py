"""Where players of one skill go and lose, by pushing probability through the move graph."""

from typing import NamedTuple

import numpy as np

from solver_core.analysis.best_routes import best_move_threshold
from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.findings import Flow, Heat, Mask
from solver_core.analysis.grids import SKY, along_tracks, tile_mask
from solver_core.counting.chance import Chances, ChanceTable
from solver_core.counting.graph import MoveGraph
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.counting.touches import cell_number
from solver_core.movement.collision import SKY as ENEMY_SKY
from solver_core.movement.harm import HARMED, meeting_with
from solver_core.movement.state import CAUGHT, ENDINGS, PIT, SPIKED, WIN, unpack
from solver_core.movement.tracks import NO_TRACK, end_of
from solver_core.runtime.compiled import inlined, kernel
from solver_core.runtime.job import Job

_NEGLIGIBLE = 1e-290
"""Smaller shares are dropped before they become denormal, which is slow."""


class _FlowState(NamedTuple):
    slip: float
    spikes: Mask
    """By row and column."""
    shares: Heat
    """By the parity of the tick, then by node: the share of players there before that tick."""
    winners: Heat
    """By move: the share that makes it and goes on to win, summed over the ticks."""
    losses: Heat
    """By ending, row and column."""


def find_flow(analysis: CharacterAnalysis, slip: float, job: Job) -> Flow:
    graph, budget, character = analysis.graph, analysis.budget, analysis.character
    table = ChanceTable(graph, budget, slip, job.part(0, 0.3))
    flow = _FlowState(
        slip=float(slip),
        spikes=tile_mask(analysis.level, lambda kind: kind.harms(character)),
        shares=np.zeros((2, len(graph.states))),
        winners=np.zeros(len(graph.moves)),
        losses=np.zeros((ENDINGS, graph.height, graph.width)),
    )
    flow.shares[1, graph.start] = 1
    timeline = timeline_of(graph)
    for tick in analysis.ticks(job.part(0.3, 1)):
        _play_tick(graph, timeline, flow, table.at(tick + 1, job), tick)
    cleared = float(flow.shares[:, WIN].sum())
    return Flow(
        pits=flow.losses[PIT],
        spikes=flow.losses[SPIKED],
        enemies=flow.losses[CAUGHT],
        timed_out=float(flow.shares[:, ENDINGS:].sum()),
        cleared=min(cleared, 1.0),
        traffic=along_tracks(graph, flow.winners, job)[SKY:] / (cleared or 1),
    )


@kernel
def _play_tick(
    graph: MoveGraph, timeline: Timeline, flow: _FlowState, later: Chances, tick: int
) -> None:
    """Advance every share by one tick. `later` holds each node's clear chance after this tick."""
    seek(graph, timeline, tick)
    before, after, targets = flow.shares[tick & 1], flow.shares[~tick & 1], timeline.targets
    for node in range(ENDINGS, len(before)):
        share, before[node] = before[node], 0
        if share < _NEGLIGIBLE:
            continue
        first, last = graph.first_move[node], graph.first_move[node + 1]
        threshold, ties = best_move_threshold(graph, timeline, later, node), 0
        for move in range(first, last):
            ties += later[targets[move]] >= threshold
        slipped, chosen = share * flow.slip / (last - first), share * (1 - flow.slip) / ties
        for move in range(first, last):
            target = targets[move]
            taken = slipped + chosen * (later[target] >= threshold)
            after[target] += taken
            flow.winners[move] += taken * later[target]
            if WIN < target < ENDINGS:
                x, y = _fatal_cell(graph, timeline, flow, move)
                flow.losses[target, y, x] += taken


@inlined
def _fatal_cell(
    graph: MoveGraph, timeline: Timeline, flow: _FlowState, move: int
) -> tuple[int, int]:
    """The first cell on a losing move's track that harms it, or else where it leaves the level."""
    body, ending = graph.body, timeline.targets[move]
    state, track = unpack(graph.states[graph.sources[move]]), int(graph.moves[move]["track"])
    fatal = state.x + end_of(graph.tracks, track).across, graph.height - 1
    while track != NO_TRACK and ending != PIT:  # Backward, so the last cell found is the first.
        across, down, falling, track = end_of(graph.tracks, track)
        left, feet = state.x + across, state.y + down
        for y in range(max(feet - body.height + 1, -ENEMY_SKY), feet + 1):
            for x in range(left, left + body.width):
                harms = ending == SPIKED and y >= 0 and flow.spikes[y, x]
                for spiky in (False, True):
                    met = timeline.occupants[cell_number(graph.width, x, y), int(spiky)] > 0
                    caught = met and meeting_with(body.stomp, falling, spiky) == HARMED
                    harms |= ending == CAUGHT and caught
                if harms:
                    fatal = x, max(y, 0)
    return fatal
