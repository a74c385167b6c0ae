"""The clear chance during a play, fetched ahead so that no frame waits for it."""

from PySide6.QtCore import QObject, Signal

from editor.shell.workbench import Workbench
from editor.state.query import Query
from solver_core.errors import TooLargeError
from solver_core.model.limits import MAX_MOVES
from solver_core.playtest.odds import ChancePage, ChancePager
from solver_core.playtest.session import Session
from solver_core.runtime.job import Job


class LiveChance(QObject):
    judged = Signal(object)
    """The `Result` that tells whether checkpoints are in force. Sent only while playing a leg."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench = workbench
        self._pages: list[ChancePage] = []
        self._query = Query[tuple[ChancePager, ChancePage]](
            workbench.jobs, "Finding the clear chance", immediate=True
        )
        self._query.published.connect(self.judged)
        self._query.changed.connect(self._keep_page)
        self._query.changed.connect(workbench.canvas.update)

    def follow(self, session: Session) -> None:
        """Start again, at the shown skill."""
        self.clear()
        workbench, self._session = self._workbench, session
        graphs, characters = workbench.figures.solver.graphs, workbench.document.pack.characters
        slip = workbench.view.slip

        def first_page(job: Job) -> tuple[ChancePager, ChancePage]:
            solver = graphs.solver(session.level, characters)
            if session.leg_index is not None:
                job.publish(solver.verdict(session.character.id, job))
            pager = ChancePager(solver, session, slip)
            return pager, pager.page(0, job)

        self._query.ask("first page", first_page)

    @property
    def failure(self) -> str:
        """Why there will be no chance to show."""
        if isinstance(self._query.error, TooLargeError):
            return "too large to analyse"
        return "not available" if self._query.error else ""

    def at(self, ticks: int) -> float | None:
        """From where the play was after so many ticks. None while that is not known."""
        page = self._page(ticks)
        return page.chance(int(self._session.route.states[ticks]), ticks) if page else None

    def prefetch(self, ticks: int) -> None:
        query, page = self._query, self._page(ticks)
        wanted = page.ticks.stop if page else ticks
        missing = wanted <= (self._session.budget or MAX_MOVES) and not self._page(wanted)
        if missing and query.value and not query.stale:
            pager, _ = query.value
            query.ask(wanted, lambda job: (pager, pager.page(wanted, job)))

    def clear(self) -> None:
        self._query.clear()
        self._pages.clear()

    def _page(self, ticks: int) -> ChancePage | None:
        return next((page for page in self._pages if ticks in page.ticks), None)

    def _keep_page(self) -> None:
        if self._query.value and not self._query.stale:
            self._pages.append(self._query.value[1])
            del self._pages[1:-2]  # The first stays, for retries.
