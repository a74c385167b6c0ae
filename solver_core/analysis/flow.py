"""Where players of one skill go and lose, by pushing probability through the move graph."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver_core.analysis.best_routes import best_move_threshold
from solver_core.analysis.character_analysis import CharacterAnalysis, each_tick
from solver_core.analysis.findings import Flow, Heat, Mask
from solver_core.analysis.grids import along_tracks, tile_mask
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
    """By row and column. Water is among them for a character that does not swim."""
    shares: Heat
    """By the parity of the tick, then by node: the share of players there before that tick."""
    winners: Heat
    """By move: the share that makes it and goes on to win, summed over the ticks."""
    losses: Heat
    """By ending, row and column."""


def find_flow(analysis: CharacterAnalysis, slip: float, job: Job) -> Flow:
    """Where checkpoints are in force, of players who try each leg until they clear it."""
    character, legs = analysis.character, analysis.solver.legs
    harmful = tile_mask(analysis.level, lambda kind: kind.harms(character))
    if not analysis.result.legs:
        return _one_try(analysis.graph, analysis.budget, harmful, slip, job)

    def one_try(index: int) -> Flow:
        part = job.part(index / len(legs), (index + 1) / len(legs))
        graph = legs[index].graph(character, part.silent())
        assert graph is not None
        return _one_try(graph, legs[index].budget(job), harmful, slip, part)

    return _with_retries([one_try(index) for index in range(len(legs))])


def _with_retries(legs: Sequence[Flow]) -> Flow:
    """A leg with clear chance p is tried 1/p times. Each loss, and the final win, ends a play."""
    least = min(leg.cleared for leg in legs)
    # Scaled by the least chance, since 1/p may overflow.
    tries = [least / leg.cleared if leg.cleared else 1.0 for leg in legs]
    plays = least + sum(count - least for count in tries)
    shares = {
        name: sum(getattr(leg, name) * count for leg, count in zip(legs, tries, strict=True))
        / plays
        for name in ("pits", "spikes", "enemies", "timed_out")
    }
    return Flow(
        pits=np.asarray(shares["pits"]),
        spikes=np.asarray(shares["spikes"]),
        enemies=np.asarray(shares["enemies"]),
        timed_out=shares["timed_out"],
        cleared=least / plays,
        traffic=np.sum([leg.traffic for leg in legs], axis=0) * bool(least),
        leg_chances=tuple(leg.cleared for leg in legs),
    )


def _one_try(graph: MoveGraph, budget: int, harmful: Mask, slip: float, job: Job) -> Flow:
    table = ChanceTable(graph, budget, slip, job.part(0, 0.3))
    flow = _FlowState(
        slip=float(slip),
        spikes=harmful,
        shares=np.zeros((2, len(graph.states))),
        winners=np.zeros(len(graph.moves)),
        losses=np.zeros((ENDINGS, graph.height, graph.width)),
    )
    flow.shares[1, graph.start] = 1
    timeline = timeline_of(graph)
    for tick in each_tick(budget, job.part(0.3, 1)):
        _play_tick(graph, timeline, flow, table.at(tick + 1, job), tick)
    cleared = float(flow.shares[:, WIN].sum())
    return Flow(
        pits=flow.losses[PIT],
        spikes=flow.losses[SPIKED],
        enemies=flow.losses[CAUGHT],
        timed_out=float(flow.shares[:, ENDINGS:].sum()),
        cleared=min(cleared, 1.0),
        traffic=along_tracks(graph, flow.winners, job) / (cleared or 1),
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
