"""Runs the tuner and turns its results into proposals, with figures before and after."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from solver_core.design.evaluator import figures
from solver_core.design.proposal import MOST_PROPOSALS, Offer, Proposal
from solver_core.design.target import DifficultyTarget
from solver_core.design.tune import goals, notes
from solver_core.design.tune.goals import Goal, TuningMode
from solver_core.design.tune.pruning import Option
from solver_core.design.tune.search import search
from solver_core.design.tune.trials import Trials
from solver_core.model import LevelAnalysis, Pack, Status
from solver_core.phrasing import percent
from solver_core.runtime.job import Job

Request = TuningMode | DifficultyTarget


class Tuned(NamedTuple):
    offer: Offer
    """It has no proposals if the level needs no change, or if no change helps."""
    met: bool
    """Whether the best proposal, or else the level as it is, does what was asked."""


def tune_level(
    pack: Pack,
    level_id: str,
    request: Request,
    job: Job | None = None,
    *,
    slip: float | None = None,
    seed: int = 0,
    workers: int | None = None,
) -> Tuned:
    """Propose up to three different sets of small changes to a level.

    Args:
        pack: It supplies the characters, the skills and any offsets of its target curve.
        level_id: The level or variant to tune.
        request: A direction, or a difficulty for each character that the level is meant for.
        job: Gets the progress, and cancels the work with `Cancelled`.
        slip: The skill to tune for. By default, the regular one.
        seed: The same seed gives the same proposals.
        workers: How many threads measure candidates. By default, one for each core.
    """
    job, level = job or Job(), pack.level(level_id)
    slip = pack.regular_skill.slip if slip is None else slip
    trials = Trials(level, pack.characters, slip, job)
    original, goal = trials.original, _goal(request, trials, pack)
    if goal is None:
        note = f"Missed: at {percent(fmean(original.difficulties))} there is no room to go further."
        return Tuned(Offer(note=note, missed=True), False)
    goal = replace(goal, fair_gap=max(pack.gap_limit, goal.target.gap(original.difficulties)))
    findings = search(trials, goal, MOST_PROPOSALS, job.part(0, 0.95), seed, workers)
    options, peak = list(findings.options), findings.peak
    best = options[0].tuning if options else original
    met, note = goal.is_met(best.difficulties), notes.headline(goal, best)
    remarks = [""] * len(options)
    if peak:
        at_peak = [any(map(peak.is_near, each.tuning.edits)) for each in options]
        remarks = ["It works on the risk peak." if it else "It leaves the peak." for it in at_peak]
        note += f" {notes.peak(trials, findings)}"
    if goal.evens_out and (single := _best_single(trials, goal, options)):
        options.insert(1, single)
        findings = findings._replace(wanted=MOST_PROPOSALS - 1)
        remarks.insert(1, "Of the single changes tried, it narrows the gap most.")
    proposals, before = [], figures(pack, level, job, slip)
    for option, remark in list(zip(options, remarks, strict=True))[:MOST_PROPOSALS]:
        proposal = proposal_of(pack, trials, goal, option, before, job)
        proposals.append(replace(proposal, note=f"{proposal.note} {remark}".strip()))
    if not met:
        results = (proposals[0].after if proposals else before).results
        if blocked := [id_ for id_ in trials.ids if results[id_].status is not Status.OK]:
            names = notes.names(trials, blocked)
            note += f" {names} cannot win the level, which counts as 100%: repair it first."
    limits = notes.limits(trials, findings, met=met)
    return Tuned(Offer(tuple(proposals), note, missed=not met, limits=limits), met)


def proposal_of(
    pack: Pack, trials: Trials, goal: Goal, option: Option, before: LevelAnalysis, job: Job
) -> Proposal:
    original, tuning = trials.original, option.tuning
    after = figures(pack, tuning.level, job, trials.slip)
    changes = tuple(edit.text for edit in tuning.edits)
    reasons = tuple(notes.without(goal, rest) for rest in option.without if len(changes) > 1)
    effect = notes.effect(goal, original, tuning)
    return Proposal(original.level, tuning.level, before, after, changes, effect, reasons)


def _goal(request: Request, trials: Trials, pack: Pack) -> Goal | None:
    now = trials.original.difficulties
    if isinstance(request, DifficultyTarget):
        return Goal(request)
    if request is TuningMode.EVEN:
        offsets = pack.target.offsets if pack.target else {}
        return goals.evened(dict(zip(trials.ids, now, strict=True)), offsets)
    return goals.nudged(now, harder=request is TuningMode.HARDER)


def _best_single(trials: Trials, goal: Goal, options: Sequence[Option]) -> Option | None:
    """The one edit that narrows the gap most, even if it moves the mean further than was asked.

    None if an option of one edit is on offer already.
    """
    gap, original = goal.target.gap, trials.original
    # Making the level all but hopeless for everyone would also close the gap.
    fair = (it for it in trials.singles if not goal.target.over_ceiling(it.difficulties))
    best = min(fair, key=lambda each: gap(each.difficulties), default=original)
    is_new = all(
        len(each.tuning.edits) > 1 and each.tuning.distance(best) >= goal.noticeable
        for each in options
    )
    helps = gap(original.difficulties) - gap(best.difficulties) >= goal.noticeable
    return Option(best, (original,)) if is_new and helps else None
