"""The states whose moves depend on the lifts, and which of their nodes holds on each tick."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.distances import NEVER
from solver_core.counting.explore import SWITCH, Exploration
from solver_core.counting.grouping import Groups, Ids, group
from solver_core.counting.lift_zones import LAST_TICK, NO_LIFTS, LiftZones, arrangement_on
from solver_core.counting.nodes import Nodes
from solver_core.runtime.compiled import inlined
from solver_core.runtime.job import Job


class Switches(NamedTuple):
    zones: LiftZones
    records: NDArray[np.void]
    """A `SWITCH` record for each such state, in the order of their zones."""
    first_of_zone: NDArray[np.intp]
    nearest: NDArray[np.int32]
    """By zone: the least `earliest` and the least `to_win` of its switches."""
    choices: Ids
    """From a switch's `first_choice`, by arrangement: the node that holds then."""
    arrivals: Groups
    """By switch: the moves that may lead to its state."""

    @property
    def period(self) -> int:
        """After this many ticks they all repeat. At most `LAST_TICK`."""
        if not len(self.records):
            return 1
        periods = self.zones.zones["period"][np.diff(self.first_of_zone) > 0]
        return min(math.lcm(*periods.tolist()), LAST_TICK)

    def node_on(self, node: int, tick: int) -> int:
        """The node that stands for a main node's state on a tick."""
        for index in np.flatnonzero(self.records["node"] == node) if len(self.records) else ():
            _, zone, first_choice = self.records[index].item()
            return int(self.choices[first_choice + arrangement_on(self.zones, zone, tick)])
        return node


@inlined
def copy_to_main_nodes(switches: Switches, values: NDArray[Any], tick: int) -> None:
    """Give each main node the value of the node that holds on a tick."""
    for zone in range(len(switches.nearest)):
        arrangement = arrangement_on(switches.zones, zone, tick)
        for switch in switches.records[
            switches.first_of_zone[zone] : switches.first_of_zone[zone + 1]
        ]:
            holding = switches.choices[np.uint64(switch["first_choice"] + arrangement)]
            values[switch["node"]] = values[holding]


_NO_IDS = np.zeros(0, np.uint32)
_NO_SWITCHES = Switches(
    NO_LIFTS,
    np.zeros(0, SWITCH),
    np.zeros(1, np.intp),
    np.zeros((0, 2), np.int32),
    _NO_IDS,
    Groups(_NO_IDS, _NO_IDS),
)


def index_switches(
    zones: LiftZones, found: Exploration, nodes: Nodes, node_of_row: Ids, job: Job
) -> Switches:
    if not len(found.switches):
        return _NO_SWITCHES
    records = found.switches[np.argsort(found.switches["zone"], kind="stable")]
    records["node"] = node_of_row[found.first_row[records["node"]]]
    first_of_zone = np.searchsorted(records["zone"], np.arange(len(zones.zones) + 1))
    nearest = np.full((len(zones.zones), 2), NEVER, np.int32)
    for column, ticks in enumerate((nodes.earliest, nodes.to_win)):
        np.minimum.at(nearest[:, column], records["zone"], ticks[records["node"]])

    switch_of = np.full(len(nodes.states), len(records), np.uint32)
    switch_of[records["node"]] = np.arange(len(records))
    outcomes = [(np.arange(len(nodes.targets), dtype=np.uint32), nodes.targets)]
    outcomes += [(nodes.contacts["move"], nodes.contacts[name]) for name in ("harmed", "stomped")]
    pairs = []
    for moves, targets in outcomes:
        switches = switch_of.take(targets)
        arrives = switches < len(records)
        pairs.append((switches[arrives], moves[arrives]))
    choices, arrivals = node_of_row.take(found.choices), group(pairs, len(records), job)
    return Switches(zones, records, first_of_zone, nearest, choices, arrivals)
