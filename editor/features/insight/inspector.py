"""Keeps the whole pack's problems up to date, a level at a time, once the figures are in."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from editor.features.insight.following import is_rated
from editor.shell.workbench import Workbench
from solver_core.analysis.problems import FIGURE_KINDS, Problem, ProblemKind, figure_problems
from solver_core.live import LiveSolver
from solver_core.model import Character, Level, LevelAnalysis
from solver_core.runtime.job import Job

_JOB = "Looking for problems"
_PAUSE_MS = 200
_COALESCE_MS, _MS_A_LEVEL = 100, 2
"""A long pack's list takes longer to make, so it is made less often."""


class Listed(NamedTuple):
    problem: Problem
    stale: bool


class _Report(NamedTuple):
    level: Level
    characters: tuple[Character, ...]
    problems: list[Problem]


class Inspector(QObject):
    changed = Signal()

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench, self._document = workbench, workbench.document
        self._reports: dict[str, _Report] = {}
        self.listed: list[Listed] = []
        self.unchecked = len(self._document.pack.all_levels)
        """The number of levels whose problems are not all known yet."""
        self.stopped = self._solver_stopped = False

        self._pause = workbench.jobs.timer(_PAUSE_MS, self._start)
        self._soon = workbench.jobs.timer(0, self._list)
        self._document.loaded.connect(self._forget)
        self._document.changed.connect(self._pack_changed)
        self._document.level_opened.connect(self._reconsider)
        workbench.view.skill_changed.connect(self._list)
        workbench.figures.changed.connect(self._follow_solver)
        workbench.closing.connect(self._pause.stop)
        workbench.closing.connect(self._soon.stop)
        self._pause.start()

    def _forget(self) -> None:
        self._reports.clear()
        self.listed, self.unchecked = [], 0
        self._pack_changed()

    def _pack_changed(self) -> None:
        self._reconsider()
        # The first edit dims the list at once. Later ones of the stroke cost nothing.
        if self.unchecked:
            self._list_soon()
        else:
            self._list()

    def _reconsider(self) -> None:
        self._workbench.jobs.cancel(_JOB)
        self.stopped = self._solver_stopped
        self._pause.start()

    def _follow_solver(self) -> None:
        """The designer's Cancel and Resume for the counts go for this too."""
        stopped = self._workbench.figures.progress().stopped
        if stopped != self._solver_stopped:
            self._solver_stopped = stopped
            self._reconsider()
        elif not self._pause.isActive():
            self._start()
        self._list_soon()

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
            levels = [opened] if self._analysis(opened, self._workbench.view.slip) else []
        return [level for level in levels if not self._is_checked(level)]

    def _start(self) -> None:
        workbench = self._workbench
        if not self.stopped and not workbench.jobs.is_running(_JOB) and (levels := self._due()):
            workbench.jobs.start(
                _JOB,
                partial(_inspect, levels, self._document.pack.characters, workbench.figures.solver),
                lambda _: self._follow_solver(),
                title=_JOB,
                on_partial=self._file,
                on_error=self._fail,
                on_cancel=self._stop,
            )

    def _stop(self) -> None:
        self.stopped = True
        self._list_soon()

    def _fail(self, error: Exception) -> None:
        self._stop()
        self._workbench.notices.report(error, _JOB)

    def _file(self, report: _Report) -> None:
        self._reports[report.level.id] = report
        self._list_soon()

    def _list_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start(_COALESCE_MS + _MS_A_LEVEL * len(self._document.pack.levels))

    def _list(self) -> None:
        pack, slip = self._document.pack, self._workbench.view.slip
        analyses = {level.id: self._analysis(level, slip) for level in pack.levels}
        unrated = {id_ for id_, analysis in analyses.items() if analysis is None}
        earlier = [each.problem for each in self.listed if each.problem.kind in FIGURE_KINDS]
        listed = []
        unchecked = set(unrated)
        for level in pack.all_levels:
            if not self._is_checked(level):
                unchecked.add(level.id)
            if report := self._reports.get(level.id):
                listed += [Listed(each, not self._is_checked(level)) for each in report.problems]
        # A spike depends on its neighbours' figures too, so none is settled until all are.
        current = figure_problems(pack, analyses, slip)
        listed += [
            Listed(p, False) for p in current if not (unrated and p.kind is ProblemKind.SPIKE)
        ]
        listed += [
            Listed(p, True)
            for p in earlier
            if p.level_id in unrated
            or (unrated and p.kind is ProblemKind.SPIKE and p.level_id in analyses)
        ]
        position = {level.id: index for index, level in enumerate(pack.all_levels)}
        listed.sort(key=lambda each: (not each.problem.is_error, position[each.problem.level_id]))
        self._reports = {id_: report for id_, report in self._reports.items() if id_ in position}
        self.listed, self.unchecked = listed, len(unchecked)
        self.changed.emit()

    def _analysis(self, level: Level, slip: float) -> LevelAnalysis | None:
        analysis = self._workbench.figures.analysis(level.id)
        return analysis if is_rated(analysis, len(self._document.pack.characters), slip) else None


def _inspect(
    levels: list[Level], characters: tuple[Character, ...], solver: LiveSolver, task: Job
) -> None:
    from solver_core.analysis.inspection import level_problems

    for index, level in enumerate(levels):
        task.report(index / len(levels))
        task.publish(_Report(level, characters, level_problems(level, characters, task.silent())))
