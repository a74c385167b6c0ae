"""The fewest changes that make a level beatable or remove a trap. See docs/repair.md.

Importing this loads neither numba nor Z3. Calling it does.
"""

from solver_core.design.proposal import Proposal
from solver_core.design.repair.outcome import Outcome, Repairs
from solver_core.design.repair.work_meter import DEFAULT_LIMITS, RepairLimits
from solver_core.model import Cell, Pack
from solver_core.runtime.job import Job

__all__ = ["Outcome", "Proposal", "Repairs", "make_beatable", "remove_trap"]


def make_beatable(
    pack: Pack,
    level_id: str,
    character_id: str,
    job: Job | None = None,
    *,
    limits: RepairLimits = DEFAULT_LIMITS,
) -> Repairs:
    """The fewest changes that let a character win, without blocking any that could win before."""
    job = _prepared(job)
    from solver_core.design.repair import repairs

    return repairs.make_beatable(pack, level_id, character_id, job, limits)


def remove_trap(
    pack: Pack,
    level_id: str,
    character_id: str,
    near: Cell | None = None,
    job: Job | None = None,
    *,
    limits: RepairLimits = DEFAULT_LIMITS,
) -> Repairs:
    """The fewest changes that remove the trap nearest `near`, or the first, and make no new one."""
    job = _prepared(job)
    from solver_core.design.repair import repairs

    return repairs.remove_trap(pack, level_id, character_id, near, job, limits)


def _prepared(job: Job | None) -> Job:
    """Compile first, where it can be cancelled and does not count against the time-out."""
    from solver_core.runtime.kernels import load_kernels

    job = job or Job()
    job.report(None, "Preparing the solver")
    for package in ("counting", "analysis", "design.repair"):
        load_kernels(package, job)
    return job
