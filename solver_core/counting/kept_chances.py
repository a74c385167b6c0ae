"""Spares the sweep of a long level the part that an edit did not touch.

An edit changes the chance of every state before it, but seldom of one more than a few dozen columns
after it. So a sweep records the chances on a few *borders*: those of the states that some move
leads to across a given column. The next sweep covers only the states left of a border beyond the
edit, and takes the border's right side from the record. The right part of the level reads the left
only through the border's left side. If that comes out as recorded, bit for bit, then so would all
the rest, and the result is that of a whole sweep. If not, the whole level is swept after all.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.borders import Borders
from solver_core.counting.chance import clear_chances
from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Ids
from solver_core.model import Character, Level
from solver_core.movement.state import ENDINGS
from solver_core.runtime.job import Job

SECTIONS = 8
MIN_WIDTH = 40 * SECTIONS
"""No move then crosses two borders, even with a dash and a ride on the fastest lift."""
MARGIN = 64
"""The fewest columns from an edit to the border that is tried. No move reads a cell so far away."""
HEAD_START = 16
"""Ticks that are recorded before any play can arrive, in case an edit opens a shorter way."""
MAX_BYTES = 48 << 20


class _Record(NamedTuple):
    level: Level
    terms: object
    """All that the chances depend on, apart from the tiles and enemies."""
    sides: list[NDArray[np.int64]]
    """The states left of the first border, those right of it, and so on. Each has a slot."""
    first_ticks: NDArray[np.int32]
    chances: NDArray[np.float64]
    """These two are as in `Borders`."""


class _CannotResume(Exception):
    pass


class KeptChances:
    """The record of each character's last sweep. Threads may share one."""

    def __init__(self) -> None:
        self._records: dict[str, _Record] = {}

    def clear_chance(
        self, level: Level, who: Character, graph: MoveGraph, budget: int, slip: float, job: Job
    ) -> float:
        if level.width >= MIN_WIDTH and not level.portals:  # A portal reads cells at any distance.
            sweep = _RecordedSweep(level, who, graph, budget, slip)
            if old := self._records.get(who.id):
                with suppress(_CannotResume):
                    chance, self._records[who.id] = sweep.resumed(old, job)
                    return chance
            if sweep.record_bytes <= MAX_BYTES:
                chance, self._records[who.id] = sweep.whole(job)
                return chance
        self._records.pop(who.id, None)
        return clear_chances(graph, budget, [slip], job)[0]


class _RecordedSweep:
    def __init__(
        self, level: Level, who: Character, graph: MoveGraph, budget: int, slip: float
    ) -> None:
        self._level, self._graph, self._budget, self._slip = level, graph, budget, slip
        blank = replace(level, rows=("." * level.width,) * level.height, enemies=())
        self._terms = blank.content_key, who.traits, budget, slip
        self._sections = (graph.field("x") * SECTIONS // level.width).astype(np.int8)
        self._sides = _sides_of(graph, self._sections)
        nodes = np.concatenate(self._sides)
        spare_ticks = budget - graph.earliest[nodes] - graph.to_win[nodes]
        self._rows = int(spare_ticks.max(initial=0)) + 1 + HEAD_START
        self.record_bytes = 8 * self._rows * len(nodes)

    def whole(self, job: Job) -> tuple[float, _Record]:
        nothing = _Record(self._level, self._terms, [], np.zeros(0, np.int32), np.zeros((0, 0)))
        return self._up_to(SECTIONS - 1, nothing, HEAD_START, job)

    def resumed(self, old: _Record, job: Job) -> tuple[float, _Record]:
        """Raises `_CannotResume`."""
        if old.terms != self._terms:
            raise _CannotResume
        graph, width = self._graph, self._level.width
        border = (_last_changed_column(old.level, self._level) + MARGIN) * SECTIONS // width
        kept, first = old.sides[2 * border :], sum(map(len, old.sides[: 2 * border]))
        sides = self._sides[2 * border : 2 * border + 2]
        if not kept or not all(map(np.array_equal, (graph.states[it] for it in sides), kept)):
            raise _CannotResume
        nodes, first_ticks = np.concatenate(sides), old.first_ticks[first:]
        leads = graph.earliest[nodes] + 1 - first_ticks[: len(nodes)]
        if (head_start := int(leads.min(initial=HEAD_START))) < 0:
            raise _CannotResume
        rest = old._replace(sides=kept, first_ticks=first_ticks, chances=old.chances[:, first:])
        return self._up_to(border, rest, head_start, job)

    def _up_to(
        self, section: int, rest: _Record, head_start: int, job: Job
    ) -> tuple[float, _Record]:
        """Sweep as far as the end of a section. `rest` has the borders from there on."""
        graph, recorded = _started_early(self._graph, head_start), self._sides[: 2 * section]
        swept = self._sides[: 2 * section + 2]
        nodes, first_slots = np.concatenate(swept), [0, *accumulate(map(len, swept))]
        fresh = first_slots[len(recorded)]
        first_ticks = np.concatenate([graph.earliest[nodes[:fresh]] + 1, rest.first_ticks])
        chances = np.zeros((max(self._rows, len(rest.chances)), len(first_ticks)))
        chances[: len(rest.chances), fresh:] = rest.chances
        first_given = first_slots[-2] if rest.sides else fresh
        borders = Borders(nodes, fresh, first_given, first_ticks, chances, np.zeros(1, np.bool_))

        def report(fraction: float | None, text: str = "") -> None:
            if borders.differs[0]:
                raise _CannotResume
            job.report(fraction, text)

        needed, part = self._sections <= section, job.reporting_to(report)
        [chance] = clear_chances(graph, self._budget, [self._slip], part, borders, needed)
        report(1)
        sides = [*(graph.states[side] for side in recorded), *rest.sides]
        return chance, _Record(self._level, self._terms, sides, first_ticks, chances)


def _sides_of(graph: MoveGraph, sections: NDArray[np.int8]) -> list[Ids]:
    """For each side of each border, the nodes that moves lead to across it, by state."""
    meeting = graph.sources[graph.contacts["move"]]
    outcomes = [(meeting, graph.contacts[name]) for name in ("harmed", "stomped")]
    found = []
    for sources, targets in ((graph.sources, graph.targets), *outcomes):
        before, after = sections.take(sources), sections.take(targets)
        crossing = np.flatnonzero((before != after) & (targets >= ENDINGS))
        before, after = before[crossing], after[crossing]
        found.append((2 * np.minimum(before, after) + (after > before), targets[crossing]))
    side_numbers, nodes = map(np.concatenate, zip(*found, strict=True))
    sides = (np.unique(nodes[side_numbers == side]) for side in range(2 * SECTIONS - 2))
    return [side[np.argsort(graph.states[side])] for side in sides]


def _last_changed_column(old: Level, new: Level) -> int:
    tiles = (np.frombuffer("".join(it.rows).encode("ascii"), np.uint8) for it in (old, new))
    painted = np.flatnonzero(np.not_equal(*tiles)) % new.width
    routes = (enemy.bounds for enemy in set(old.enemies) ^ set(new.enemies))
    return max([int(painted.max(initial=0)), *(x + width - 1 for x, _, width, _ in routes)])


def _started_early(graph: MoveGraph, ticks: int) -> MoveGraph:
    """The graph as if plays could be everywhere this many ticks sooner."""
    sooner = graph.nearest_to_enemy - np.array([ticks, 0], np.int32)
    return graph._replace(earliest=graph.earliest - np.int32(ticks), nearest_to_enemy=sooner)
