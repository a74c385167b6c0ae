"""The cards' figures for a level outside the pack, such as a generated one that is being played."""

from collections.abc import Callable
from typing import TypeVar

from editor.shell.workbench import Workbench
from editor.state.figures import Figure
from editor.state.query import Query
from solver_core.model import Level, LevelAnalysis, Result
from solver_core.runtime.job import Job

T = TypeVar("T")


class DraftFigures:
    """It answers the cards as `LiveFigures` does."""

    def __init__(self, workbench: Workbench) -> None:
        self._document = workbench.document
        self.level: Level | None = None
        self.query = Query[LevelAnalysis](workbench.jobs, "Rating a level outside the pack")
        self._document.changed.connect(self._ask)

    def follow(self, level: Level | None) -> None:
        self.level = level
        self._ask()

    def analysis(self, _level_id: str) -> LevelAnalysis | None:
        return None if self.query.stale else self.query.value

    def figure(
        self, level_id: str, character_id: str, pick: Callable[[Result], T | None]
    ) -> Figure[T] | None:
        analysis = self.analysis(level_id)
        if not (analysis and (result := analysis.results.get(character_id))):
            return None
        value = pick(result)
        return None if value is None else Figure(value, analysis.moves, stale=False)

    def baseline(self) -> LevelAnalysis | None:
        """A draft has no last edit."""
        return None

    def _ask(self) -> None:
        if not (level := self.level):
            self.query.clear()
            return
        pack = self._document.pack

        def work(job: Job) -> LevelAnalysis:
            from solver_core.counting import analyze_level

            return analyze_level(level, pack.characters, [it.slip for it in pack.skills], job=job)

        self.query.ask((level, pack.characters, pack.skills), work)
