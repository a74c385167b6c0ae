"""Versions of a level that players of other skills find as hard as regular players find it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from statistics import fmean

from solver_core.design.tune.goals import matching
from solver_core.errors import InvalidValueError
from solver_core.model import Level, Pack, Skill, fresh_id
from solver_core.runtime.job import Job


@dataclass(frozen=True, slots=True)
class Variant:
    level: Level
    skill: Skill
    changes: tuple[str, ...]
    wanted: float
    """The original's difficulty at the regular skill."""
    before: float
    """The original's difficulty at this skill."""
    after: float
    """The variant's difficulty at this skill."""
    met: bool


def other_skills(pack: Pack) -> list[Skill]:
    """One for each slip that is not the regular skill's."""
    by_slip = {skill.slip: skill for skill in reversed(pack.skills)}
    return [skill for slip, skill in sorted(by_slip.items()) if slip != pack.regular_skill.slip]


def make_variants(
    pack: Pack, level_id: str, job: Job | None = None, *, seed: int = 0, workers: int | None = None
) -> list[Variant]:
    """One for each of the pack's skills but the regular one, which keeps the level itself.

    A weaker player's gets only easing edits, and a stronger player's only hardening ones.
    """
    # Imported here so that the window can use the rest of this module without numba.
    from solver_core.design.tune.search import Tuner

    job, level, skills = job or Job(), pack.level(level_id), other_skills(pack)
    if level.variant_of is not None:
        raise InvalidValueError(f"{level.label} is itself a variant")
    if not skills:
        raise InvalidValueError("the pack has only one skill, so there is nobody to adapt to")
    regular = pack.regular_skill.slip
    wanted = Tuner(level, pack.characters, regular, job).original.difficulties
    variants = []
    for index, skill in enumerate(skills):
        part = job.part(index / len(skills), (index + 1) / len(skills), skill.name)
        tuner = Tuner(level, pack.characters, skill.slip, job)
        goal = matching(wanted, harder=skill.slip < regular)
        best = tuner.search(goal, part, seed, workers)[0]
        made = replace(
            best.level,
            id=f"{level.id}-{fresh_id(skill.name, ())}",
            name=f"For {skill.name}: {level.label}",
            source=None,
            variant_of=level.id,
            variant_slip=skill.slip,
        )
        before, after = fmean(tuner.original.difficulties), fmean(best.difficulties)
        changes = tuple(edit.text for edit in best.edits)
        met = goal.is_met(best.difficulties)
        variants.append(Variant(made, skill, changes, fmean(wanted), before, after, met))
    return variants


def with_variants(pack: Pack, variants: Iterable[Variant]) -> Pack:
    """Each replaces any variant of the same level and slip, and takes over its id."""
    for level in (variant.level for variant in variants):
        assert level.variant_of is not None
        pack.level(level.variant_of)
        siblings = pack.variants_of(level.variant_of)
        if old := [each for each in siblings if each.variant_slip == level.variant_slip]:
            pack = pack.with_level(replace(level, id=old[0].id))
        else:
            taken = {each.id for each in pack.all_levels}
            id_ = fresh_id(level.id, taken) if level.id in taken else level.id
            pack = replace(pack, variants=(*pack.variants, replace(level, id=id_)))
    return pack
