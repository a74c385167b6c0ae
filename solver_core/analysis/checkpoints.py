"""Checkpoints that strand a character, lie off its route, or list the wrong keys."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.difference import place_name
from solver_core.analysis.problems import Fault, ProblemKind
from solver_core.counting.distances import NEVER
from solver_core.counting.graph import MoveGraph
from solver_core.model import KEYS, Checkpoint, Rect
from solver_core.movement.state import unpack
from solver_core.movement.tracks import NO_TRACK, end_of
from solver_core.phrasing import listed
from solver_core.runtime.compiled import kernel, slices
from solver_core.runtime.job import Job

LONGEST_DETOUR = 12
"""In ticks. A checkpoint that adds more to the shortest win is off the route."""


class _Passes(NamedTuple):
    """By checkpoint's cell, then by the keys held on entering it. Waits for movers are left out."""

    win: NDArray[np.int32]
    """The ticks of the shortest win that enters it."""
    arrival: NDArray[np.int32]
    """The ticks that this win takes to get there."""


def checkpoint_faults(analysis: CharacterAnalysis, job: Job) -> Iterator[Fault]:
    checkpoints, graph = analysis.level.checkpoints, analysis.graph
    if not (checkpoints and analysis.can_win):
        return
    if (leg := analysis.result.failed_leg) is not None:
        yield _failed_leg(checkpoints, leg)
    number_at = np.full((graph.height, graph.width), -1, np.int16)
    for index, checkpoint in enumerate(checkpoints):
        number_at[checkpoint.at[::-1]] = index
    passes = _Passes(*np.full((2, len(checkpoints), 1 << len(KEYS)), NEVER, np.int32))
    for first, stop in slices(len(graph.moves), job):
        _find_passes(graph, number_at, passes, first, stop)

    longest, reached_previous = graph.to_win[graph.start] + LONGEST_DETOUR, 0
    for number, checkpoint in enumerate(checkpoints, 1):
        wins, arrivals = (each[number_at[checkpoint.at[::-1]]] for each in passes)
        on_route = np.flatnonzero(wins <= longest)
        troubles: list[str] = []
        if len(on_route):
            troubles += _key_troubles(checkpoint, on_route)
            if 2 * (reached_previous - arrivals[on_route].max()) > LONGEST_DETOUR:
                troubles.append(f"comes before checkpoint {number - 1} on the route of {{who}}")
        elif wins.min() != NEVER:
            troubles.append("is off the route of {who}, and the detour counts in the difficulty")
        reached_previous = int(arrivals[on_route].min()) if len(on_route) else 0
        for trouble in troubles:
            text = f"Checkpoint {number} ({place_name(checkpoint.at)}) {trouble}."
            yield Fault(ProblemKind.CHECKPOINT, Rect(*checkpoint.at, 1, 1), text)


def _failed_leg(checkpoints: tuple[Checkpoint, ...], leg: int) -> Fault:
    at, end = checkpoints[max(leg - 1, 0)].at, "the goal"
    place = f" ({place_name(at)})"
    if leg < len(checkpoints):
        keys = checkpoints[leg].key_bits
        end = f"checkpoint {leg + 1}{'' if leg else place}"
        end += f" with {_key_names(keys)}" if keys else ""
    if leg:
        text = f"Checkpoint {leg}{place} strands {{who}}: no play from it reaches {end}."
    else:
        text = f"{{who}} can't reach {end} from the start."
    text += " The difficulty ignores the checkpoints."
    return Fault(ProblemKind.STRANDED, Rect(*at, 1, 1), text)


def _key_troubles(checkpoint: Checkpoint, key_sets: NDArray[np.intp]) -> Iterator[str]:
    if missing := int(np.bitwise_and.reduce(key_sets)) & ~checkpoint.key_bits:
        yield f"leaves out {_key_names(missing)}, which {{who}} must hold there"
    if extra := checkpoint.key_bits & ~int(np.bitwise_or.reduce(key_sets)):
        yield f"asks for {_key_names(extra)}, which {{who}} would not hold there"


def _key_names(bits: int) -> str:
    names = [key.upper() for bit, key in enumerate(KEYS) if bits >> bit & 1]
    return f"{'keys' if len(names) > 1 else 'key'} {listed(names)}"


@kernel
def _find_passes(
    graph: MoveGraph, number_at: NDArray[np.int16], passes: _Passes, first: int, stop: int
) -> None:
    for move in range(first, stop):
        source, left = graph.sources[move], graph.to_win[graph.targets[move]]
        state, arrival = unpack(graph.states[source]), graph.earliest[source] + 1
        track = int(graph.moves[move]["track"])
        while left != NEVER and track != NO_TRACK:
            across, down, _, track = end_of(graph.tracks, track)
            x, feet = state.x + across, state.y + down
            for y in range(max(feet - graph.body.height + 1, 0), feet + 1):
                for number in number_at[y, x : x + graph.body.width]:
                    if number >= 0 and arrival + left < passes.win[number, state.keys]:
                        passes.win[number, state.keys] = arrival + left
                        passes.arrival[number, state.keys] = arrival
