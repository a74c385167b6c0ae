"""Traps among lifts, where a state may have a way to win on one tick and none on another."""

from dataclasses import replace

import numpy as np

from solver_core.analysis.character_analysis import CharacterAnalysis, each_tick
from solver_core.analysis.findings import Mask
from solver_core.analysis.grids import grounded
from solver_core.counting.distances import NEVER
from solver_core.counting.graph import MoveGraph, build_graph
from solver_core.counting.grouping import Ids
from solver_core.counting.lift_zones import LAST_TICK
from solver_core.counting.switches import copy_to_main_nodes
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.movement.state import ENDINGS, WIN, pack, unpack
from solver_core.runtime.compiled import kernel
from solver_core.runtime.job import Job

MAX_TABLE_BYTES = 1 << 26
"""For the lifts' period × the nodes. Past it, only states that no timing saves are found."""


def find_stranding(analysis: CharacterAnalysis, job: Job) -> tuple[Mask, Mask]:
    """By node: some play stands there stranded, and some play stands there otherwise.

    A stranded player can stay alive for ever but never win. One whom a lift is about to drop
    into a pit has merely lost.
    """
    graph, standing = analysis.graph, grounded(analysis.graph)
    bare, counterpart = _healed_without_enemies(analysis, standing, job)
    stranded = _stranded_by_tick(bare, job)
    present, found = np.zeros((2, 2, len(graph.states)), np.bool_)
    present[1, graph.start] = True
    timeline = timeline_of(graph)
    for tick in each_tick(analysis.budget + 1, job):
        _sort_plays(
            graph, timeline, present, stranded[tick % len(stranded)], counterpart, found, tick
        )
    return found[1] & standing, found[0] & standing


def _healed_without_enemies(
    analysis: CharacterAnalysis, nodes: Mask, job: Job
) -> tuple[MoveGraph, Ids]:
    """A graph to play on without enemies, and for these nodes its main node with full hearts."""
    graph, character = analysis.graph, analysis.character
    if character.hearts == 1 and not analysis.can_stomp:
        return graph, graph.main_node
    states = unpack(graph.states[nodes])
    healed = np.asarray(pack(states._replace(hearts=np.maximum(states.hearts, character.hearts))))
    bare = build_graph(replace(analysis.level, enemies=()), character, job, healed.tolist())
    assert bare is not None
    order = np.argsort(bare.states)
    counterpart = np.zeros(len(graph.states), np.uint32)
    counterpart[nodes] = bare.main_node[order[np.searchsorted(bare.states, healed, sorter=order)]]
    return bare, counterpart


def _stranded_by_tick(graph: MoveGraph, job: Job) -> Mask:
    """By tick within the lifts' period, then by main node."""
    period, count = graph.switches.period, len(graph.states)
    if period >= LAST_TICK or period * count > MAX_TABLE_BYTES:
        return np.asarray(graph.to_win == NEVER)[None]
    table = np.zeros((period, count), np.bool_)
    table[:, WIN] = True
    _rewind_until_stable(graph, table, job)
    wins = np.packbits(table, axis=1)  # So that the one large table can be used again.
    table[:, :ENDINGS], table[:, ENDINGS:] = False, True
    _rewind_until_stable(graph, table, job)
    for lasts, won in zip(table, wins, strict=True):
        lasts &= np.unpackbits(won, count=count) == 0
    return table


def _rewind_until_stable(graph: MoveGraph, table: Mask, job: Job) -> None:
    """Mark each node that has a move to one marked on the next tick, period after period."""
    period = len(table)
    while True:
        before = table[1 % period].copy()
        for tick in range(period, 0, -1):
            job.check()
            _rewind(graph, table[tick % period], table[(tick + 1) % period].copy(), tick)
        if np.array_equal(before, table[1 % period]):
            return


@kernel
def _rewind(graph: MoveGraph, now: Mask, later: Mask, tick: int) -> None:
    for node in range(ENDINGS, len(now)):
        now[node] = False
        for move in range(graph.first_move[node], graph.first_move[node + 1]):
            if later[graph.targets[move]]:
                now[node] = True
                break
    copy_to_main_nodes(graph.switches, now, tick)  # type: ignore[arg-type]


@kernel
def _sort_plays(
    graph: MoveGraph,
    timeline: Timeline,
    present: Mask,
    stranded: Mask,
    counterpart: Ids,
    found: Mask,
    tick: int,
) -> None:
    """Note in `found[1]` or `found[0]` whether each play is stranded, then play the tick."""
    seek(graph, timeline, tick)
    before, after = present[tick & 1], present[~tick & 1]
    for node in range(ENDINGS, len(before)):
        if before[node]:
            before[node] = False
            found[int(stranded[counterpart[node]]), node] = True
            for move in range(graph.first_move[node], graph.first_move[node + 1]):
                after[timeline.targets[move]] = True
