"""What every view of one character on one level starts from."""

from collections.abc import Iterator

from solver_core.counting.solver import LevelSolver
from solver_core.errors import LeapcountError
from solver_core.model import Status
from solver_core.runtime.job import Job

_TICKS_PER_REPORT = 100


class NoPlaysError(LeapcountError):
    """The level is incomplete or too large for the character."""

    def __init__(self, detail: str, status: Status = Status.INCOMPLETE) -> None:
        super().__init__(detail)
        self.status = status


def each_tick(last: int, job: Job) -> Iterator[int]:
    """From 1 to `last`. Progress is reported rarely, as that is slower than a tick."""
    for tick in range(1, last + 1):
        if tick % _TICKS_PER_REPORT == 0:
            job.report(tick / last)
        job.check()
        yield tick


class CharacterAnalysis:
    """A character's graph, budget and verdict. Those of one level should share their solver."""

    def __init__(
        self, solver: LevelSolver, character_id: str, job: Job, *, needs_goal: bool = True
    ) -> None:
        """Without `needs_goal`, a level that lacks only a goal can be explored."""
        self.solver, self.level = solver, solver.level
        self.result = solver.verdict(character_id, job)
        allowed = (Status.OK, Status.UNBEATABLE, *(() if needs_goal else (Status.INCOMPLETE,)))
        graph = solver.graph(character_id, job) if self.result.status in allowed else None
        if graph is None:
            raise NoPlaysError(self.result.detail, self.result.status)
        self.graph = graph
        self.character = solver.characters[character_id]
        self.budget = solver.budget(job)

    @property
    def can_win(self) -> bool:
        return self.result.status is Status.OK

    @property
    def can_stomp(self) -> bool:
        """Whether enemies may open a way that the level lacks without them."""
        contacts = self.graph.contacts
        return bool((contacts["stomped"] != contacts["plain"]).any())
