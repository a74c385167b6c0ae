"""Adds a note to the card of a character that cannot win: where it is stopped, and by what."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from editor.canvas.overlays.subject import Subject
from editor.features import characters
from editor.features.characters import CardNote
from editor.features.insight.level_query import LevelQuery
from editor.features.insight.overlays import Overlays
from editor.shell.workbench import Workbench
from solver_core.analysis.findings import Blockage, Obstacle
from solver_core.model import Status
from solver_core.runtime.job import Job

if TYPE_CHECKING:
    from solver_core.analysis.cache import AnalysisCache

_RAISE = "Raise the budget"


class BlockageNotes(QObject):
    def __init__(self, workbench: Workbench, overlays: Overlays) -> None:
        super().__init__(workbench)
        self._workbench, self._overlays = workbench, overlays
        self._query = LevelQuery(workbench, "Looking for blockages", _blockages)
        self._cards = workbench.require(characters.install)
        self._cards.add_notes(self._note)
        self._shown: dict[str, Blockage | None] | None = None
        self._query.changed.connect(self._show_answer)
        workbench.figures.changed.connect(self._work_if_needed)
        workbench.canvas.preview_changed.connect(self._work_if_needed)
        self._query.set_active(False)
        workbench.add_action(
            "budget.lift",
            _RAISE,
            lambda: self._raise_budget(workbench.view.character.id),
            menu="Analyse",
            tip="Give the chosen character the ticks that it needs to win",
            enabled=lambda: self._can_raise(workbench.view.character.id),
        )

    def _show_answer(self) -> None:
        if self._query.value is not self._shown:
            self._shown = self._query.value
            self._cards.refresh()

    def _work_if_needed(self) -> None:
        workbench = self._workbench
        analysis = workbench.figures.analysis(workbench.document.level.id)
        results = analysis.results.values() if analysis else ()
        stuck = any(result.status is Status.UNBEATABLE for result in results)
        self._query.set_active(stuck and workbench.canvas.preview is None)

    def _blockage(self, character_id: str) -> Blockage | None:
        return (self._query.value or {}).get(character_id)

    def _is_current(self) -> bool:
        subject, document = self._query.answered, self._workbench.document
        shown = (document.level, document.pack.characters)
        return subject is not None and (subject.level, subject.characters) == shown

    def _note(self, character_id: str) -> CardNote | None:
        level_id = self._workbench.document.level.id
        status = self._workbench.figures.figure(level_id, character_id, lambda r: r.status)
        blockage = self._blockage(character_id)
        if blockage is None or status is None or status.value is not Status.UNBEATABLE:
            return None
        buttons = {"Show": partial(self._reveal, character_id)}
        if self._is_over_budget(blockage):
            buttons = {_RAISE: partial(self._raise_budget, character_id)}
        text = blockage.text
        return CardNote(text[0].upper() + text[1:], buttons, stale=not self._is_current())

    def _reveal(self, character_id: str) -> None:
        if blockage := self._blockage(character_id):
            self._workbench.view.choose_character(character_id)
            self._overlays.show("reach")
            self._workbench.canvas.reveal(blockage.place)

    def _is_over_budget(self, blockage: Blockage) -> bool:
        moves = self._workbench.document.level.moves
        return blockage.obstacle is Obstacle.BUDGET and blockage.enough_moves != moves

    def _can_raise(self, character_id: str) -> bool:
        blockage = self._blockage(character_id)
        return blockage is not None and self._is_current() and self._is_over_budget(blockage)

    def _raise_budget(self, character_id: str) -> None:
        blockage = self._blockage(character_id)
        if blockage and self._can_raise(character_id):
            moves = blockage.enough_moves
            self._workbench.document.edit_level(_RAISE, lambda level: replace(level, moves=moves))
            self._workbench.say(
                f"The budget is now {f'{moves:,} ticks' if moves else 'automatic'}."
            )


def _blockages(analysis: "AnalysisCache", subject: Subject, job: Job) -> dict[str, Blockage | None]:
    return {each.id: analysis.blockage(each.id, job.silent()) for each in subject.characters}
