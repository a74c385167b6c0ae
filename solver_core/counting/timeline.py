"""Where each move leads on a given tick, kept up to date as enemies and lifts move."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Ids
from solver_core.counting.lift_zones import arrangement_on
from solver_core.counting.touches import cell_number
from solver_core.movement.harm import STOMPED, meeting_with
from solver_core.movement.movers import ABSENT, entries_during, position_of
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
    arrangements: NDArray[np.int32]
    """By zone: the arrangement of the tick after the one last sought."""
    current: Ids
    """By main node: the node that holds in that arrangement. Empty if there are no switches."""
    deadline: int
    """0, or else moves are kept right only if some play that wins by this tick may make them."""


def timeline_of(graph: MoveGraph, *, with_enemies: bool = True, deadline: int = 0) -> Timeline:
    """A timeline with no movers on it yet."""
    switching = len(graph.switches.records) > 0
    return Timeline(
        targets=graph.targets.copy() if graph.depends_on_tick else graph.targets,
        entries=np.zeros((len(graph.enemies.records) * with_enemies, 2), np.int32),
        occupants=np.zeros((len(graph.touches.first), 2), np.int32),
        meetings=np.zeros(len(graph.contacts), np.int32),
        arrangements=np.full(len(graph.switches.zones.zones), -1, np.int32),
        current=np.arange(len(graph.states) * switching, dtype=np.uint32),
        deadline=deadline,
    )


@kernel
def seek(graph: MoveGraph, timeline: Timeline, tick: int) -> None:
    """Make `timeline.targets` true for a tick, the first being 1. Nearby ticks cost least."""
    for zone in range(len(timeline.arrangements)):
        if not _matters(graph.switches.nearest, zone, timeline.deadline, tick):
            continue
        arrangement = arrangement_on(graph.switches.zones, zone, tick + 1)
        if arrangement != timeline.arrangements[zone]:
            timeline.arrangements[zone] = arrangement
            _switch(graph, timeline, zone, arrangement)
    for index in range(len(timeline.entries)):
        if not _matters(graph.nearest_to_enemy, index, timeline.deadline, tick):
            continue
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
def _matters(nearest: NDArray[np.int32], index: int, deadline: int, tick: int) -> bool:
    return not deadline or nearest[index, 0] <= tick <= deadline + 1 - nearest[index, 1]


@inlined
def _switch(graph: MoveGraph, timeline: Timeline, zone: int, arrangement: int) -> None:
    """Redirect the moves that arrive in a zone to the nodes that hold in an arrangement."""
    switches, targets = graph.switches, timeline.targets
    for index in range(switches.first_of_zone[zone], switches.first_of_zone[zone + 1]):
        switch = switches.records[index]
        old = timeline.current[switch["node"]]
        new = switches.choices[np.uint64(switch["first_choice"] + arrangement)]
        if new != old:
            timeline.current[switch["node"]] = new
            for arrival in range(
                switches.arrivals.first[index], switches.arrivals.first[index + 1]
            ):
                move = switches.arrivals.values[arrival]
                targets[move] = new if targets[move] == old else targets[move]


@inlined
def _occupy(graph: MoveGraph, timeline: Timeline, enemy: Any, entry: int, change: int) -> None:
    """Put an enemy at an entry of its cycle, or take it away."""
    (left, bottom), spiky = position_of(graph.enemies, enemy, entry), enemy["spiky"]
    if left == ABSENT:
        return
    for y in range(bottom - enemy["height"] + 1, bottom + 1):
        for x in range(left, min(left + enemy["width"], graph.width)):
            cell = cell_number(graph.width, x, y)
            timeline.occupants[cell, spiky] += change
            if timeline.occupants[cell, spiky] == (change > 0):
                _redirect(graph, timeline, cell, spiky, change)


@inlined
def _redirect(graph: MoveGraph, timeline: Timeline, cell: int, spiky: bool, change: int) -> None:
    """Update the moves that touch a cell, which has just been covered or uncovered."""
    for touch in range(graph.touches.first[cell], graph.touches.first[cell + 1]):
        entry = graph.touches.values[touch]
        index, meeting = np.uint64(entry >> 1), meeting_with(graph.body.stomp, entry & 1, spiky)
        tally = timeline.meetings[index] + change * (_STOMP if meeting == STOMPED else _HARM)
        timeline.meetings[index] = tally
        contact = graph.contacts[index]
        unharmed = contact["stomped"] if tally else contact["plain"]
        target = contact["harmed"] if tally >= _HARM else unharmed
        timeline.targets[contact["move"]] = (
            timeline.current[target] if len(timeline.current) else target
        )
