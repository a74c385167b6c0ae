"""Where each move leads on a given tick, kept up to date as the enemies walk."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Ids
from solver_core.movement.patrols import covered
from solver_core.runtime.compiled import inlined, kernel

# A contact's meetings are tallied in one integer: stomps in the low byte, harms above it.
_STOMP, _HARM = 1, 256


class Timeline(NamedTuple):
    """Mutable, so each sweep has its own."""

    targets: Ids
    """By move: the node that it leads to on the tick last sought."""
    stretches: NDArray[np.int32]
    """By enemy: the first step of its route that it covers, and the one after the last."""
    crowds: NDArray[np.int16]
    """By cell, then by whether they are spiky: how many enemies cover it."""
    meetings: NDArray[np.int32]
    """By contact: the tally of the covered cells that it touches."""


def timeline_of(graph: MoveGraph) -> Timeline:
    """A timeline with no enemies on it yet."""
    return Timeline(
        targets=graph.targets.copy() if len(graph.contacts) else graph.targets,
        stretches=np.zeros((len(graph.patrols), 2), np.int32),
        crowds=np.zeros((graph.width * graph.height, 2), np.int16),
        meetings=np.zeros(len(graph.contacts), np.int32),
    )


@kernel
def seek(graph: MoveGraph, timeline: Timeline, tick: int) -> None:
    """Make `timeline.targets` true for a tick, the first being 1. Nearby ticks cost least."""
    for enemy in range(len(graph.patrols)):
        patrol, stretch = graph.patrols[enemy], timeline.stretches[enemy]
        first, last = covered(patrol, graph.speed, tick)
        if first == stretch[0] and last + 1 == stretch[1]:
            continue
        # Arrive before leaving, so that a cell which stays covered is not touched.
        for along in range(first, last + 1):
            _crowd(graph, timeline, patrol, along, 1)
        for along in range(stretch[0], stretch[1]):
            _crowd(graph, timeline, patrol, along, -1)
        stretch[0], stretch[1] = first, last + 1


@inlined
def _crowd(graph: MoveGraph, timeline: Timeline, patrol: Any, along: int, change: int) -> None:
    """Add an enemy to a cell of its route or take it away, and redirect the moves affected."""
    cell = (patrol["y"] + along * patrol["dy"]) * graph.width + patrol["x"] + along * patrol["dx"]
    spiky = patrol["spiky"]
    timeline.crowds[cell, spiky] += change
    if timeline.crowds[cell, spiky] != (change > 0):
        return
    for touch in range(graph.touches.first[cell], graph.touches.first[cell + 1]):
        entry = graph.touches.values[touch]
        index = np.uint64(entry >> 1)
        tally = timeline.meetings[index] + change * (_STOMP if entry & 1 > spiky else _HARM)
        timeline.meetings[index] = tally
        contact = graph.contacts[index]
        unharmed = contact["stomped"] if tally else contact["plain"]
        timeline.targets[contact["move"]] = contact["harmed"] if tally >= _HARM else unharmed
