"""Random plays by the modelled player, the one whose clear chance sets the difficulty."""

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.best_routes import best_move_threshold
from solver_core.analysis.route import Route
from solver_core.counting.chance import Chances, ChanceTable
from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Ids
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.movement.state import ENDINGS
from solver_core.runtime.compiled import kernel
from solver_core.runtime.job import Job


def sample_crowd(table: ChanceTable, size: int, seed: int, job: Job) -> list[Route]:
    """Independent plays at the table's slip. The same seed gives the same crowd."""
    graph, random = table.graph, np.random.default_rng(seed)
    timeline = timeline_of(graph)
    nodes = np.full((table.budget + 1, size), graph.start, np.uint32)
    moves = np.zeros((table.budget, size), np.uint32)
    lengths = np.zeros(size, np.int64)
    for tick in range(1, table.budget + 1):
        job.check()
        playing = nodes[tick - 1] >= ENDINGS
        if not playing.any():
            break
        lengths += playing
        nodes[tick] = nodes[tick - 1]
        seek(graph, timeline, tick)
        slips, picks = random.random(size) < table.slip, random.random(size)
        _move(graph, timeline, table.at(tick + 1, job), slips, picks, nodes[tick], moves[tick - 1])
    return [
        Route(
            graph.states[nodes[: length + 1, player]],
            graph.moves[moves[:length, player]],
            graph.tracks,
        )
        for player, length in enumerate(lengths)
    ]


@kernel
def _move(
    graph: MoveGraph,
    timeline: Timeline,
    later: Chances,
    slips: NDArray[np.bool_],
    picks: NDArray[np.float64],
    nodes: Ids,
    moves: Ids,
) -> None:
    """Advance each player in `nodes` by one of its best moves, or by any move if it slips."""
    for player in range(len(nodes)):
        node = nodes[player]
        if node < ENDINGS:
            continue
        threshold = 0.0 if slips[player] else best_move_threshold(graph, timeline, later, node)
        first, last = graph.first_move[node], graph.first_move[node + 1]
        choices = 0
        for move in range(first, last):
            choices += later[timeline.targets[move]] >= threshold
        to_pass = int(picks[player] * choices)
        for move in range(first, last):
            to_pass -= later[timeline.targets[move]] >= threshold
            if to_pass < 0:
                nodes[player], moves[player] = timeline.targets[move], move
                break
