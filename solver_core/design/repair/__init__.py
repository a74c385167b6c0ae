"""The fewest changes that make a level beatable or remove a trap. See docs/repair.md.

Importing this loads neither numba nor Z3. Calling it does.
"""

from solver_core.design.proposal import Proposal
from solver_core.design.repair.outcome import Outcome, Repairs
from solver_core.model import Cell, Pack
from solver_core.runtime.job import Job

__all__ = ["Outcome", "Proposal", "Repairs", "make_beatable", "remove_trap"]

TIMEOUT = 60.0


def make_beatable(
    pack: Pack,
    level_id: str,
    character_id: str,
    job: Job | None = None,
    *,
    timeout: float = TIMEOUT,
) -> Repairs:
    """The fewest changes after which a character can win, and all that could still can.

    The search ends by the work that it has done, or else soon after `timeout` seconds.
    """
    job = _prepared(job)
    from solver_core.design.repair import repairs

    return repairs.make_beatable(pack, level_id, character_id, job, timeout)


def remove_trap(
    pack: Pack,
    level_id: str,
    character_id: str,
    near: Cell | None = None,
    job: Job | None = None,
    *,
    timeout: float = TIMEOUT,
) -> Repairs:
    """The same for the character's trap nearest a cell, or its first, without making it another."""
    job = _prepared(job)
    from solver_core.design.repair import repairs

    return repairs.remove_trap(pack, level_id, character_id, near, job, timeout)


def _prepared(job: Job | None) -> Job:
    """Compile first, where it can be cancelled and does not count against the time-out."""
    from solver_core.runtime.kernels import load_kernels

    job = job or Job()
    job.report(None, "Preparing the solver")
    for package in ("counting", "analysis", "design.repair"):
        load_kernels(package, job)
    return job
