"""Where each move leads on a given tick, kept up to date as the enemies move."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.graph import MoveGraph, cell_number
from solver_core.counting.grouping import Ids
from solver_core.movement.harm import STOMPED, meeting_with
from solver_core.movement.movers import entries_during, position_of
from solver_core.runtime.compiled import inlined, kernel

# A contact's meetings are counted in one integer: stomps in the low half, harms in the high.
_STOMP, _HARM = 1, 1 << 16


class Timeline(NamedTuple):
    """Mutable, so each sweep has its own."""

    targets: Ids
    """By move: the node that it leads to on the tick last sought."""
    entries: NDArray[np.int32]
    """By enemy: the first entry of its cycle that it covers, and the one after the last."""
    occupants: NDArray[np.int32]
    """By cell number, then by whether they are spiky: how many enemies cover the cell."""
    meetings: NDArray[np.int32]
    """By contact: the count of the covered cells that it touches."""


def timeline_of(graph: MoveGraph) -> Timeline:
    """A timeline with no enemies on it yet."""
    return Timeline(
        targets=graph.targets.copy() if len(graph.contacts) else graph.targets,
        entries=np.zeros((len(graph.enemies.records), 2), np.int32),
        occupants=np.zeros((len(graph.touches.first), 2), np.int32),
        meetings=np.zeros(len(graph.contacts), np.int32),
    )


@kernel
def seek(graph: MoveGraph, timeline: Timeline, tick: int) -> None:
    """Make `timeline.targets` true for a tick, the first being 1. Nearby ticks cost least."""
    for index in range(len(graph.enemies.records)):
        enemy, placed = graph.enemies.records[index], timeline.entries[index]
        first, steps = entries_during(enemy, graph.body.speed, tick)
        stop = first + min(steps + 1, enemy["length"])
        if first == placed[0] and stop == placed[1]:
            continue
        # Arrive before leaving, so that a cell which stays covered is not touched.
        for entry in range(first, stop):
            _occupy(graph, timeline, enemy, entry, 1)
        for entry in range(placed[0], placed[1]):
            _occupy(graph, timeline, enemy, entry, -1)
        placed[0], placed[1] = first, stop


@inlined
def _occupy(graph: MoveGraph, timeline: Timeline, enemy: Any, entry: int, change: int) -> None:
    """Put an enemy at an entry of its cycle or take it away, and redirect the moves affected."""
    x, y = position_of(graph.enemies, enemy, entry)
    cell, spiky = cell_number(graph.width, x, y), enemy["spiky"]
    timeline.occupants[cell, spiky] += change
    if timeline.occupants[cell, spiky] != (change > 0):
        return
    for touch in range(graph.touches.first[cell], graph.touches.first[cell + 1]):
        index, falling = (
            np.uint64(graph.touches.values[touch] >> 1),
            graph.touches.values[touch] & 1,
        )
        stomps = meeting_with(graph.body.stomp, falling, spiky) == STOMPED
        tally = timeline.meetings[index] + change * (_STOMP if stomps else _HARM)
        timeline.meetings[index] = tally
        contact = graph.contacts[index]
        unharmed = contact["stomped"] if tally else contact["plain"]
        timeline.targets[contact["move"]] = contact["harmed"] if tally >= _HARM else unharmed
