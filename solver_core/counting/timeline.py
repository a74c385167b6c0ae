"""Where each move leads on a given tick, kept up to date as enemies and lifts move."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Groups, Ids
from solver_core.counting.lift_zones import arrangement_on
from solver_core.counting.switches import Switches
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


def timeline_of(
    graph: MoveGraph, *, with_enemies: bool = True, with_lifts: bool = True, deadline: int = 0
) -> Timeline:
    """A timeline with no movers on it yet."""
    switching = with_lifts and len(graph.switches.records) > 0
    return Timeline(
        targets=graph.targets.copy() if switching or len(graph.contacts) else graph.targets,
        entries=np.zeros((len(graph.enemies.records) * with_enemies, 2), np.int32),
        occupants=np.zeros((len(graph.touches.first), 2), np.int32),
        meetings=np.zeros(len(graph.contacts), np.int32),
        arrangements=np.full(len(graph.switches.zones.zones) * switching, -1, np.int32),
        current=np.arange(len(graph.states) * switching, dtype=np.uint32),
        deadline=deadline,
    )


@kernel
def seek(graph: MoveGraph, timeline: Timeline, tick: int) -> None:
    """Make `timeline.targets` true for a tick, the first being 1. Nearby ticks cost least."""
    switches, enemies = graph.switches, graph.enemies
    for zone in range(len(timeline.arrangements)):
        if matters(switches.nearest, zone, timeline.deadline, tick):
            arrangement = arrangement_on(switches.zones, zone, tick + 1)
            if arrangement != timeline.arrangements[zone]:
                timeline.arrangements[zone] = arrangement
                _switch(switches, timeline.targets, timeline.current, zone, arrangement)
    contacts = _Contacts(graph.contacts, graph.touches, graph.width, graph.body.stomp)
    for index in range(len(timeline.entries)):
        if not matters(graph.nearest_to_enemy, index, timeline.deadline, tick):
            continue
        enemy, placed = enemies.records[index], timeline.entries[index]
        first, steps = entries_during(enemy, graph.body.speed, tick)
        stop = first + min(steps + 1, enemy["length"])
        if first == placed[0] and stop == placed[1]:
            continue
        # Arrive before leaving, so that a cell which stays covered is not touched.
        for change in (1, -1):
            for entry in range(
                first if change > 0 else placed[0], stop if change > 0 else placed[1]
            ):
                _occupy(contacts, timeline, enemy, position_of(enemies, enemy, entry), change)
        placed[0], placed[1] = first, stop


class _Contacts(NamedTuple):
    """The part of a graph that enemies act on. numba compiles large arguments slowly."""

    records: NDArray[np.void]
    touches: Groups
    width: int
    stomp: bool


@inlined
def matters(nearest: NDArray[np.int32], index: int, deadline: int, tick: int) -> bool:
    return not deadline or nearest[index, 0] <= tick <= deadline + 1 - nearest[index, 1]


@inlined
def _switch(switches: Switches, targets: Ids, current: Ids, zone: int, arrangement: int) -> None:
    """Redirect the moves that arrive in a zone to the nodes that hold in an arrangement."""
    arrivals = switches.arrivals
    for index in range(switches.first_of_zone[zone], switches.first_of_zone[zone + 1]):
        switch = switches.records[np.uint64(index)]
        old = current[switch["node"]]
        new = switches.choices[np.uint64(switch["first_choice"] + arrangement)]
        if new != old:
            current[switch["node"]] = new
            for arrival in range(
                np.uint64(arrivals.first[index]), np.uint64(arrivals.first[index + 1])
            ):
                move = arrivals.values[arrival]
                target = targets[move]
                targets[move] = new if target == old else target


@inlined
def _occupy(
    contacts: _Contacts, timeline: Timeline, enemy: Any, position: tuple[int, int], change: int
) -> None:
    """Put an enemy at a position, or take it away."""
    (left, bottom), spiky = position, enemy["spiky"]
    if left == ABSENT:
        return
    for y in range(bottom - enemy["height"] + 1, bottom + 1):
        for x in range(left, min(left + enemy["width"], contacts.width)):
            cell = cell_number(contacts.width, x, y)
            timeline.occupants[cell, spiky] += change
            if timeline.occupants[cell, spiky] == (change > 0):
                _redirect(contacts, timeline, cell, spiky, change)


@inlined
def _redirect(contacts: _Contacts, timeline: Timeline, cell: int, spiky: bool, change: int) -> None:
    """Update the moves that touch a cell, which has just been covered or uncovered."""
    for touch in range(contacts.touches.first[cell], contacts.touches.first[cell + 1]):
        entry = contacts.touches.values[touch]
        index, meeting = np.uint64(entry >> 1), meeting_with(contacts.stomp, entry & 1, spiky)
        tally = timeline.meetings[index] + change * (_STOMP if meeting == STOMPED else _HARM)
        timeline.meetings[index] = tally
        contact = contacts.records[index]
        unharmed = contact["stomped"] if tally else contact["plain"]
        target = contact["harmed"] if tally >= _HARM else unharmed
        if len(timeline.current):
            target = timeline.current[target]
        timeline.targets[contact["move"]] = target
