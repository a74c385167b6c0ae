"""Levels as Boolean formulas, and Z3 to count and check them. See docs/verify.md.

Importing this loads neither numba nor Z3. Its modules and calling `verify` do.
"""

from collections.abc import Iterable, Mapping

from solver_core.model import LevelAnalysis, Pack
from solver_core.runtime.job import Job
from solver_core.sat.checks import DEFAULT_LIMITS, Verification, VerifyLimits


def verify(
    pack: Pack,
    level_ids: Iterable[str] | None = None,
    character_ids: Iterable[str] | None = None,
    job: Job | None = None,
    *,
    claimed: Mapping[str, LevelAnalysis] | None = None,
    limits: VerifyLimits = DEFAULT_LIMITS,
) -> list[Verification]:
    """Check `fewest_moves`, `winning` and `total` with Z3 and in slices, as far as time allows.

    Args:
        pack: Its characters settle the automatic budgets.
        level_ids: By default, every level in the order of play.
        character_ids: By default, all.
        job: Gets the progress and each result as soon as it is known, and can cancel the work.
        claimed: The figures to check, by level id. The engine computes any that are missing.
        limits: The most that one level and character may take.
    """
    from solver_core.runtime.kernels import load_kernels

    job = job or Job()
    levels = pack.levels if level_ids is None else [pack.level(id_) for id_ in level_ids]
    characters = pack.characters if character_ids is None else map(pack.character, character_ids)
    only = [character.id for character in characters]
    job.report(None, "Preparing the solver")
    load_kernels("sat", job)  # Compiling must not count against the first level's time.
    from solver_core.sat.verification import verify_level

    limits, found = limits.shared_by(len(levels) * len(only)), []
    for index, level in enumerate(levels):
        step = job.part(index / len(levels), (index + 1) / len(levels))
        results = claimed[level.id].results if claimed and level.id in claimed else {}
        for verification in verify_level(level, pack.characters, only, results, limits, step):
            found.append(verification)
            job.publish(verification)
    return found
