"""The imported levels, and whether the chosen characters can beat each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from editor.shell.workbench import Workbench
from editor.state.query import Query
from editor.widgets import icon, tooltip
from solver_core.analysis.problems import STATUS_KINDS, Problem, ProblemKind
from solver_core.formats.importer.building import lacks
from solver_core.model import Character, Level, Pack
from solver_core.phrasing import listed, plural
from solver_core.runtime.job import Job

LEVEL, VERDICT = range(2)
_WITH_MARGINAL = STATUS_KINDS | {ProblemKind.MARGINAL}
_Question = tuple[Level, Sequence[Character], frozenset[ProblemKind]]
_Answers = dict[_Question, list[Problem]]


class VerdictsView(QTreeWidget):
    changed = Signal()
    """Another level is current, or its verdict has come."""
    tally_changed = Signal(str)

    def __init__(self, workbench: Workbench, parent: QWidget) -> None:
        super().__init__(parent)
        self._theme = workbench.theme
        self._pack = Pack()
        self._preferred = ""
        self._rows: dict[str, int] = {}
        self._answers: _Answers = {}
        """Only the worker uses it, so that a change to one level does not try all again."""
        self.problems: dict[str, list[Problem]] = {}
        """By id, for the levels that have been tried."""
        self._query: Query[None] = Query(workbench.jobs, "Trying imported levels", immediate=True)
        self._query.setParent(self)
        self._query.published.connect(self._show_verdict)
        self.setHeaderLabels(["Level", "Verdict"])
        self.setAccessibleName("Levels")
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.currentItemChanged.connect(self.changed)

    @property
    def level(self) -> Level | None:
        index = self.currentIndex().row()
        return self._pack.levels[index] if 0 <= index < len(self._pack.levels) else None

    def prefer(self, level_id: str) -> None:
        self._preferred = level_id

    def forget_verdicts(self) -> None:
        self._query.clear()
        self.problems = {}
        for index in range(self.topLevelItemCount()):
            self._write(index, "trying…", "")
        self.tally_changed.emit("")
        self.changed.emit()

    def show_pack(self, pack: Pack) -> None:
        self._preferred = self.level.id if self.level else self._preferred
        scrolled = self.verticalScrollBar().value()
        self.blockSignals(True)
        self.clear()
        self._pack = pack
        self.addTopLevelItems([QTreeWidgetItem([level.label]) for level in pack.levels])
        self._rows = {level.id: index for index, level in enumerate(pack.levels)}
        self.verticalScrollBar().setValue(scrolled)
        if current := self.topLevelItem(self._rows.get(self._preferred, 0)):
            self.setCurrentItem(current)
        self.blockSignals(False)
        self.forget_verdicts()
        if pack.levels:
            levels = sorted(pack.levels, key=lambda level: level.id != self._preferred)
            self._query.ask(object(), partial(_try_levels, levels, pack.characters, self._answers))

    def stop(self) -> None:
        self._query.clear()

    def _show_verdict(self, answer: tuple[Level, list[Problem]]) -> None:
        level, problems = answer
        self.problems[level.id] = problems
        self._write(self._rows[level.id], *_verdict(level, problems, self._pack))
        if row := self.topLevelItem(self._rows[level.id]):
            row.setToolTip(VERDICT, tooltip("\n".join(it.text for it in problems)))
        self.tally_changed.emit(_tally(self.problems, self._pack))
        if level is self.level:
            self.changed.emit()

    def _write(self, index: int, text: str, icon_name: str) -> None:
        colours = self._theme.colours
        colour = {"check": colours.good, "blocked": colours.bad}.get(icon_name, colours.warning)
        if row := self.topLevelItem(index):
            row.setText(VERDICT, text)
            row.setToolTip(VERDICT, "")
            row.setIcon(
                VERDICT, icon(icon_name, colour) if icon_name else icon("info", colours.dimmed)
            )


def _try_levels(
    levels: Sequence[Level], characters: Sequence[Character], answers: _Answers, job: Job
) -> None:
    from solver_core.analysis.inspection import level_problems
    from solver_core.counting.solver import LevelSolver

    # Marginal jumps take a second solve, so every plain verdict comes before them.
    is_fitted = any(it.physics for it in characters)
    for kinds in (STATUS_KINDS, _WITH_MARGINAL) if is_fitted else (STATUS_KINDS,):
        for level in levels:
            job.check()
            question = replace(level, source=None), characters, kinds
            if question not in answers:
                solver = LevelSolver(level, characters)
                answers[question] = level_problems(solver, job.silent(), kinds)
            job.publish((level, answers[question]))


def _verdict(level: Level, problems: Sequence[Problem], pack: Pack) -> tuple[str, str]:
    """In a few words, with the name of an icon."""
    if missing := lacks(level):
        return f"no {' or '.join(missing)}", "warning"
    if not (errors := [it for it in problems if it.is_error]):
        return ("only just beatable", "warning") if problems else ("beatable", "check")
    kind = errors[0].kind
    who = [pack.character(id_).label for it in errors if it.kind is kind for id_ in it.characters]
    words = "no room at the start" if kind is ProblemKind.INCOMPLETE else kind.replace("_", " ")
    if who and len(set(who)) < len(pack.characters):
        words += f" for {listed(dict.fromkeys(who))}"
    return words, "blocked" if kind is ProblemKind.UNBEATABLE else "warning"


def _tally(problems: Mapping[str, Sequence[Problem]], pack: Pack) -> str:
    won = sum(not any(it.is_error for it in found) for found in problems.values())
    who = pack.characters[0].label if len(pack.characters) == 1 else "Everyone"
    waiting = len(pack.levels) - len(problems)
    so_far = f" so far, with {waiting:,} still to try" if waiting else ""
    return f"{who} can beat {won:,} of {plural(len(problems), 'level')}{so_far}."
