"""The states whose moves depend on the lifts, and which of their nodes holds on each tick."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.distances import NEVER
from solver_core.counting.grouping import Groups, Ids, group
from solver_core.counting.lift_zones import LAST_TICK, LiftZones, arrangement_on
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
        periods = self.zones.zones["period"][np.diff(self.first_of_zone) > 0]
        return min(math.lcm(*periods.tolist()), LAST_TICK)

    def node_on(self, node: int, tick: int) -> int:
        """The node that stands for a main node's state on a tick."""
        for _, zone, first_choice in self.records[self.records["node"] == node].tolist():
            return int(self.choices[first_choice + arrangement_on(self.zones, zone, tick)])
        return node


def index_switches(
    zones: LiftZones,
    records: NDArray[np.void],
    choices: Ids,
    targets: Ids,
    contacts: NDArray[np.void],
    earliest: NDArray[np.int32],
    to_win: NDArray[np.int32],
    job: Job,
) -> Switches:
    records = records[np.argsort(records["zone"], kind="stable")]
    first_of_zone = np.searchsorted(records["zone"], np.arange(len(zones.zones) + 1))
    nearest, pairs = np.full((len(zones.zones), 2), NEVER, np.int32), []
    if len(records):
        for column, ticks in enumerate((earliest, to_win)):
            np.minimum.at(nearest[:, column], records["zone"], ticks[records["node"]])
        switch_of = np.full(len(earliest), len(records), np.uint32)
        switch_of[records["node"]] = np.arange(len(records))
        outcomes = [(np.arange(len(targets), dtype=np.uint32), targets)]
        outcomes += [(contacts["move"], contacts[name]) for name in ("harmed", "stomped")]
        for moves, nodes in outcomes:
            switches = switch_of.take(nodes)
            arrives = switches < len(records)
            pairs.append((switches[arrives], moves[arrives]))
    return Switches(
        zones, records, first_of_zone, nearest, choices, group(pairs, len(records), job)
    )
