"""Keeps the whole pack's problems up to date, a level at a time, once the figures are in."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from editor.shell.workbench import Workbench
from editor.state.query import Query
from solver_core.analysis.problems import FIGURE_KINDS, Problem, ProblemKind, figure_problems
from solver_core.live.graph_cache import GraphCache
from solver_core.model import Character, Level
from solver_core.runtime.job import Job

_DELAY_MS = 150
_COALESCE_MS, _MS_PER_LEVEL = 100, 2
"""A long pack's list takes longer to make, so it is made less often."""


class ListedProblem(NamedTuple):
    problem: Problem
    stale: bool


class _LevelProblems(NamedTuple):
    level: Level
    characters: tuple[Character, ...]
    problems: list[Problem]


class Inspector(QObject):
    changed = Signal()

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench, self._document = workbench, workbench.document
        self._reports: dict[str, _LevelProblems] = {}
        self.listed: list[ListedProblem] = []
        """Without those that were accepted."""
        self._found: list[ListedProblem] = []
        self._pending: set[str] = set()
        self.unchecked = len(self._document.pack.all_levels)
        """The number of levels whose problems are not all known yet."""
        self._query = Query[None](workbench.jobs, "Looking for problems", delay_ms=_DELAY_MS)
        self._query.published.connect(self._keep)
        self._query.changed.connect(self._refresh)
        self._list_timer = workbench.jobs.timer(0, self._list)
        self._document.loaded.connect(self._forget)
        self._document.changed.connect(self._pack_changed)
        self._document.level_opened.connect(self._query.clear)
        workbench.view.skill_changed.connect(self._list)
        workbench.figures.changed.connect(self._refresh)

    @property
    def stopped(self) -> bool:
        query = self._query
        return query.stopped or bool(query.error) or self._workbench.figures.progress().stopped

    def problems_of(self, level: Level) -> list[Problem] | None:
        """With those that were accepted. None until this very level has been checked."""
        found = [each for each in self._found if each.problem.level_id == level.id]
        if level.id in self._pending or not self._is_checked(level):
            return None
        return [each.problem for each in found if not each.stale]

    def _forget(self) -> None:
        self._reports.clear()
        self.listed, self._found, self.unchecked = [], [], 0
        self._pack_changed()

    def _pack_changed(self) -> None:
        self._query.clear()
        # The first edit dims the list at once. Later ones of the stroke cost nothing.
        if self.unchecked:
            self._list_soon()
        else:
            self._list()

    def _is_checked(self, level: Level) -> bool:
        report = self._reports.get(level.id)
        return report is not None and report[:2] == (level, self._document.pack.characters)

    def _due(self) -> list[Level]:
        """The open level waits for its own figures, and the others for the whole curve."""
        figures, opened = self._workbench.figures, self._document.level
        progress = figures.progress()
        if progress.levels_done >= progress.levels or progress.error:
            levels = sorted(self._document.pack.all_levels, key=lambda each: each.id != opened.id)
        else:
            levels = [opened] if figures.rated(opened.id) else []
        return [level for level in levels if not self._is_checked(level)]

    def _refresh(self) -> None:
        self._list_soon()
        if not (self._query.stale or self.stopped) and (levels := self._due()):
            graphs = self._workbench.figures.solver.graphs
            self._query.ask(
                levels, partial(_inspect, levels, self._document.pack.characters, graphs)
            )

    def _keep(self, report: _LevelProblems) -> None:
        self._reports[report.level.id] = report
        self._pending.add(report.level.id)  # Until it is listed.
        self._list_soon()

    def _list_soon(self) -> None:
        if not self._list_timer.isActive():
            self._list_timer.start(_COALESCE_MS + _MS_PER_LEVEL * len(self._document.pack.levels))

    def _list(self) -> None:
        pack, slip = self._document.pack, self._workbench.view.slip
        analyses = {level.id: self._workbench.figures.rated(level.id) for level in pack.levels}
        unrated = {id_ for id_, analysis in analyses.items() if analysis is None}
        unchecked = {level.id for level in pack.all_levels if not self._is_checked(level)}
        position = {level.id: index for index, level in enumerate(pack.all_levels)}
        self._reports = {id_: report for id_, report in self._reports.items() if id_ in position}

        def is_pending(problem: Problem) -> bool:
            """A spike also depends on the neighbouring levels, so it waits for all of them."""
            if unrated and problem.kind is ProblemKind.SPIKE:
                return problem.level_id in analyses
            return problem.level_id in unrated

        found = [problem for report in self._reports.values() for problem in report.problems]
        current = figure_problems(pack, analyses, slip)
        earlier = [problem for problem, _ in self._found if problem.kind in FIGURE_KINDS]
        self._found = [
            *(ListedProblem(problem, problem.level_id in unchecked) for problem in found),
            *(ListedProblem(problem, False) for problem in current if not is_pending(problem)),
            *(ListedProblem(problem, True) for problem in earlier if is_pending(problem)),
        ]
        levels = {level.id: level for level in pack.all_levels}
        self.listed = [
            it for it in self._found if not it.problem.accepted_in(levels[it.problem.level_id])
        ]
        self.listed.sort(key=lambda it: (not it.problem.is_error, position[it.problem.level_id]))
        self._pending = unchecked | unrated
        self.unchecked = len(self._pending)
        self.changed.emit()


def _inspect(
    levels: list[Level], characters: tuple[Character, ...], graphs: GraphCache, job: Job
) -> None:
    from solver_core.analysis.inspection import level_problems

    for index, level in enumerate(levels):
        job.report(index / len(levels))
        problems = level_problems(graphs.solver(level, characters), job.silent())
        job.publish(_LevelProblems(level, characters, problems))
