"""Spares the sweep of a long level the part that an edit did not touch.

An edit changes the chance of every state before it, but seldom of one more than a few dozen columns
after it. So a sweep records the chances on a few *borders*: those of the states that some move
leads to across a given column. The next sweep covers only the states left of a border beyond the
edit and the start, and takes the border's right side from the record. The right part of the level
reads the left only through the border's left side. If that comes out as recorded, bit for bit, then
so would all the rest, and the result is that of a whole sweep. If not, the whole level is swept.
"""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.borders import BORDERS, Border, borders_of
from solver_core.counting.chance import clear_chances
from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Ids
from solver_core.model import Character, Level
from solver_core.movement.state import ENDINGS
from solver_core.runtime.job import Job

MIN_WIDTH = 40 * (BORDERS + 1)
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
    borders: list[Border]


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
        self._sections = _section_of(graph.field("x"), level.width).astype(np.int8)
        self._nodes = _border_nodes(graph, self._sections)
        self.record_bytes = sum(8 * self._ticks_at(nodes) * len(nodes) for nodes in self._nodes)

    def whole(self, job: Job) -> tuple[float, _Record]:
        return self._up_to([], HEAD_START, job)

    def resumed(self, old: _Record, job: Job) -> tuple[float, _Record]:
        """Raises `_CannotResume`."""
        if old.terms != self._terms:
            raise _CannotResume
        beyond = _last_changed_column(old.level, self._level) + MARGIN
        first = max(_section_of(beyond, self._level.width), self._sections[self._graph.start])
        for number in range(first, BORDERS):
            nodes, border = self._nodes[number], old.borders[number]
            if np.array_equal(self._graph.states[nodes], border.states):
                leads = self._graph.earliest[nodes] + 1 - border.first_ticks
                if (head_start := int(leads.min(initial=HEAD_START))) >= 0:
                    return self._up_to(old.borders[number:], head_start, job)
        raise _CannotResume

    def _up_to(self, kept: list[Border], head_start: int, job: Job) -> tuple[float, _Record]:
        """Sweep as far as the first of the last few borders, which are `kept`."""
        graph, count = _started_early(self._graph, head_start), BORDERS - len(kept)
        fresh = [
            Border(
                graph.states[nodes],
                int(np.count_nonzero(self._sections[nodes] == number)),
                graph.earliest[nodes] + 1,
                np.zeros((self._ticks_at(nodes), len(nodes))),
            )
            for number, nodes in enumerate(self._nodes[:count])
        ]
        borders = borders_of(fresh + kept[:1], self._nodes[: count + 1], count)

        def report(fraction: float | None, text: str = "") -> None:
            if borders.differs[0]:
                raise _CannotResume
            job.report(fraction, text)

        needed, part = self._sections <= count, job.reporting_to(report)
        [chance] = clear_chances(graph, self._budget, [self._slip], part, borders, needed)
        report(1)
        return chance, _Record(self._level, self._terms, fresh + kept)

    def _ticks_at(self, nodes: Ids) -> int:
        """The most on which one of these nodes can be on the way to a win, with the head start."""
        spare = self._budget - self._graph.earliest[nodes] - self._graph.to_win[nodes]
        return int(spare.max(initial=0)) + 1 + HEAD_START


def _section_of(column: Any, width: int) -> Any:
    """Border n lies between sections n and n + 1."""
    return column * (BORDERS + 1) // width


def _border_nodes(graph: MoveGraph, sections: NDArray[np.int8]) -> list[Ids]:
    """For each border, the nodes that moves lead to across it, by section and then by state."""
    meeting = graph.sources[graph.contacts["move"]]
    outcomes = [(meeting, graph.contacts[name]) for name in ("harmed", "stomped")]
    found = []
    for sources, targets in ((graph.sources, graph.targets), *outcomes):
        before, after = sections.take(sources), sections.take(targets)
        crossing = np.flatnonzero((before != after) & (targets >= ENDINGS))
        found.append((np.minimum(before[crossing], after[crossing]), targets[crossing]))
    numbers, nodes = map(np.concatenate, zip(*found, strict=True))
    borders = (np.unique(nodes[numbers == number]) for number in range(BORDERS))
    return [each[np.lexsort((graph.states[each], sections[each]))] for each in borders]


def _last_changed_column(old: Level, new: Level) -> int:
    tiles = (np.frombuffer("".join(it.rows).encode("ascii"), np.uint8) for it in (old, new))
    painted = np.flatnonzero(np.not_equal(*tiles)) % new.width
    routes = (enemy.bounds for enemy in set(old.enemies) ^ set(new.enemies))
    return max([int(painted.max(initial=0)), *(x + width - 1 for x, _, width, _ in routes)])


def _started_early(graph: MoveGraph, ticks: int) -> MoveGraph:
    """The graph as if plays could be everywhere this many ticks sooner."""
    sooner = np.array([ticks, 0], np.int32)
    return graph._replace(
        earliest=graph.earliest - sooner[0],
        nearest_to_enemy=graph.nearest_to_enemy - sooner,
        switches=graph.switches._replace(nearest=graph.switches.nearest - sooner),
    )
