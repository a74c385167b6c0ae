"""The live chance to clear, fetched ahead of the play so that no frame waits for it."""

from collections.abc import Callable

from editor.shell.workbench import Workbench
from solver_core.counting.solver import LevelSolver
from solver_core.errors import TooLargeError
from solver_core.playtest.odds import ChancePage, ChancePager
from solver_core.playtest.session import Session
from solver_core.runtime.job import Job

_JOB = "playtest.odds"


class LiveChance:
    """Also gives the session its budget, if that was not yet known."""

    def __init__(self, workbench: Workbench, session: Session, changed: Callable[[], None]) -> None:
        self._workbench, self._session, self._changed = workbench, session, changed
        self.skill = workbench.view.skill
        self.failure = ""
        """Why there will be no chance to show."""
        self._odds: ChancePager | None = None
        self._pages: list[ChancePage] = []
        solver = LevelSolver(session.level, workbench.document.pack.characters)
        known = session.budget

        def work(task: Job) -> tuple[ChancePager, ChancePage]:
            budget = known or solver.budget(task)
            task.publish(budget)
            slip = self.skill.slip
            odds = ChancePager(session.level, session.character, session.start, budget, slip, task)
            return odds, odds.page(0, task)

        workbench.jobs.start(_JOB, work, self._begin, on_partial=self._limit, on_error=self._fail)

    def chance(self, ticks: int) -> float | None:
        """From where the play was after so many ticks. None while that is not known."""
        page = self._page(ticks)
        return page.chance(int(self._session.route.states[ticks]), ticks) if page else None

    def keep_ahead(self, ticks: int) -> None:
        odds, page, jobs = self._odds, self._page(ticks), self._workbench.jobs
        wanted = page.ticks.stop if page else ticks
        if odds is None or wanted > (self._session.budget or 0) or self._page(wanted):
            return
        if not jobs.is_running(_JOB):
            jobs.start(_JOB, lambda task: odds.page(wanted, task), self._keep, on_error=self._fail)

    def close(self) -> None:
        self._workbench.jobs.cancel(_JOB)

    def _page(self, ticks: int) -> ChancePage | None:
        return next((page for page in self._pages if ticks in page.ticks), None)

    def _limit(self, budget: int) -> None:
        self._session.budget = budget
        self._changed()

    def _begin(self, found: tuple[ChancePager, ChancePage]) -> None:
        self._odds, page = found
        self._keep(page)

    def _keep(self, page: ChancePage) -> None:
        self._pages.append(page)
        del self._pages[1:-2]  # The first stays, for retries.
        self._changed()

    def _fail(self, error: Exception) -> None:
        self._odds = None
        if isinstance(error, TooLargeError):
            self.failure = "too large to analyse"
        else:
            self.failure = "not available"
            self._workbench.notices.report(error, "Finding the chance to clear")
        self._changed()
