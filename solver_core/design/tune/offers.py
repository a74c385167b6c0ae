"""Runs the tuner and turns its results into proposals, with figures before and after."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from solver_core.design.evaluator import figures
from solver_core.design.proposal import MOST_PROPOSALS, Offer, Proposal
from solver_core.design.target import DifficultyTarget
from solver_core.design.tune import goals
from solver_core.design.tune.goals import TuningMode
from solver_core.design.tune.search import Tuner, Tuning
from solver_core.model import Pack, Status
from solver_core.phrasing import listed, percent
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
    tuner = Tuner(level, pack.characters, slip, job)
    goal = _goal(request, tuner, pack)
    found = tuner.search(goal, job.part(0, 0.95), seed, workers)
    met = goal.is_met(found[0].difficulties)
    chosen = _distinct(_good_enough(found, goal, tuner.original))
    before, *afters = (figures(pack, each.level, job, slip) for each in (tuner.original, *chosen))
    proposals = []
    for each, after in zip(chosen, afters, strict=True):
        changes = tuple(edit.text for edit in each.edits)
        effect = _effect(request, goal, tuner.original, each)
        proposals.append(Proposal(level, each.level, before, after, changes, effect))
    note = _headline(request, goal, found[0])
    best = afters[0] if afters else before
    blocked = [id_ for id_ in tuner.ids if best.results[id_].status is not Status.OK]
    if blocked and not met:
        names = listed(pack.character(id_).label for id_ in blocked)
        note += f" {names} cannot win the level as it is, which counts as 100%: repair it first."
    return Tuned(Offer(tuple(proposals), note), met)


def _goal(request: Request, tuner: Tuner, pack: Pack) -> goals.Goal:
    now = tuner.original.difficulties
    if isinstance(request, DifficultyTarget):
        return goals.Goal(request)
    if request is TuningMode.EVEN:
        offsets = pack.target.offsets if pack.target else {}
        return goals.evened(dict(zip(tuner.ids, now, strict=True)), offsets)
    return goals.nudged(now, harder=request is TuningMode.HARDER)


def _good_enough(ranked: Sequence[Tuning], goal: goals.Goal, original: Tuning) -> list[Tuning]:
    """The tunings that meet the goal, or else those with two thirds of the best one's gain."""
    start, best = (goal.cost(each.difficulties, 0) for each in (original, ranked[0]))
    meeting = [each for each in ranked if goal.is_met(each.difficulties)]
    enough = best + (start - best) / 3
    return meeting or [each for each in ranked if goal.cost(each.difficulties, 0) <= enough]


def _distinct(ranked: Sequence[Tuning]) -> list[Tuning]:
    """The best few, each with most of its edits in places that the better ones leave alone."""
    chosen: list[Tuning] = []
    places: list[set[tuple[int, int]]] = []
    for tuning in ranked:
        if not tuning.edits or len(chosen) == MOST_PROPOSALS:
            break
        repeats = (sum(not each.isdisjoint(e.cells) for e in tuning.edits) for each in places)
        if all(2 * count <= len(tuning.edits) for count in repeats):
            chosen.append(tuning)
            places.append({cell for edit in tuning.edits for cell in edit.cells})
    return chosen


def _effect(request: Request, goal: goals.Goal, before: Tuning, after: Tuning) -> str:
    old, new = before.difficulties, after.difficulties
    text = f"Difficulty goes from {percent(fmean(old))} to {percent(fmean(new))}."
    if request is TuningMode.EVEN:
        wide, narrow = (round(100 * goal.target.gap(each)) for each in (old, new))
        text += f" The gap goes from {wide} to {narrow} points."
    return text


def _headline(request: Request, goal: goals.Goal, best: Tuning) -> str:
    met, got = goal.is_met(best.difficulties), percent(fmean(best.difficulties))
    if request is TuningMode.EVEN:
        gap = f"{goal.target.gap(best.difficulties) * 100:.0f} points"
        if not best.edits:
            return f"The gap is {gap}: {'even already' if met else 'no small change narrows it'}."
        return "" if met else f"The narrowest gap found is {gap}."
    if not isinstance(request, DifficultyTarget):
        direction = request.name.lower()
        return "" if best.edits else f"No small change makes it {direction} than {got}."
    target = f"{percent(request.mean)} ± {request.tolerance * 100:g}"
    if met:
        return (
            f"The target is {target}." if best.edits else f"At {got} it is within {target} already."
        )
    if abs(fmean(best.difficulties) - request.mean) <= request.tolerance:
        return f"Missed: the mean is within {target}, but a character is off its own target."
    return f"Missed: the target is {target}, and the closest found is {got}."
