"""Versions of a level that players of other skills find as hard as regular players find it."""

from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean

from solver_core.design.proposal import Offer
from solver_core.design.tune.goals import matching
from solver_core.errors import InvalidValueError
from solver_core.model import Level, Pack, Skill, fresh_id
from solver_core.phrasing import listed, percent
from solver_core.runtime.job import Job


def other_skills(pack: Pack) -> list[Skill]:
    """One for each slip that is not the regular skill's."""
    by_slip = {skill.slip: skill for skill in reversed(pack.skills)}
    return [skill for slip, skill in sorted(by_slip.items()) if slip != pack.regular_skill.slip]


def make_variants(
    pack: Pack, level_id: str, job: Job | None = None, *, seed: int = 0, workers: int | None = None
) -> Offer:
    """A proposal for each of the pack's skills but the regular one, which keeps the level itself.

    A weaker player's gets only easing edits, and a stronger player's only hardening ones.
    """
    # Imported here so that the window can use the rest of this module without numba.
    from solver_core.design.evaluator import figures
    from solver_core.design.tune import notes
    from solver_core.design.tune.effort import ALLOWED, Effort
    from solver_core.design.tune.offers import proposal_of
    from solver_core.design.tune.pruning import Option
    from solver_core.design.tune.search import search
    from solver_core.design.tune.trials import Trials

    job, level, skills = job or Job(), pack.level(level_id), other_skills(pack)
    if level.variant_of is not None:
        raise InvalidValueError(f"{level.label} is itself a variant")
    if not skills:
        raise InvalidValueError("the pack has only one skill, so there is nobody to adapt to")
    regular = pack.regular_skill.slip
    wanted = Trials(level, pack.characters, regular, job).original.difficulties
    proposals, missed, limits, before = [], [], [], figures(pack, level, job)
    for index, skill in enumerate(skills):
        part = job.part(index / len(skills), (index + 1) / len(skills), skill.name)
        trials = Trials(level, pack.characters, skill.slip, job, Effort(ALLOWED // len(skills)))
        goal = matching(wanted, harder=skill.slip < regular)
        findings = search(trials, goal, 1, part, seed, workers)
        option = next(iter(findings.options), Option(trials.original, ()))
        made = replace(
            option.tuning.level,
            id=f"{level.id}-{fresh_id(skill.name, ())}",
            name=f"For {skill.name}: {level.label}",
            source=None,
            variant_of=level.id,
            variant_slip=skill.slip,
        )
        proposal = proposal_of(pack, trials, goal, option, before, job)
        proposals.append(replace(proposal, level=made, skill=skill))
        if not goal.is_met(option.tuning.difficulties):
            missed.append(skill.name)
        if text := notes.limits(trials, findings, met=skill.name not in missed):
            limits.append(f"For {skill.name}: {text}")
    note = f"The aim is {percent(fmean(wanted))}, as {pack.regular_skill.name} players find it."
    if missed:
        note = f"Missed for {listed(missed)}. {note}"
    return Offer(tuple(proposals), note, missed=bool(missed), limits="\n".join(limits))


def with_variants(pack: Pack, variants: Iterable[Level]) -> Pack:
    """Each replaces any variant of the same level and slip, and takes over its id."""
    for level in variants:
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
