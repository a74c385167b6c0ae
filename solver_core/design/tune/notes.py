"""What a tuning aimed for, what it reached and what held it back, in words."""

import math
from collections.abc import Collection, Sequence
from statistics import fmean

from solver_core.design.tune.goals import Goal
from solver_core.design.tune.search import Findings
from solver_core.design.tune.trials import Rejection, Trials, Tuning
from solver_core.phrasing import listed, percent, plural

_REFUSALS = {
    Rejection.BLOCKS: "would block or trap a character",
    Rejection.BREAKS_INTENT: "would break a mark or let a key be skipped",
    Rejection.TOO_LARGE: "could not be analysed",
}
_CUT_SHORT = "This level is slow to analyse, so the search was cut short."


def headline(goal: Goal, best: Tuning) -> str:
    """`best` is the first option, or else the level as it is."""
    got, target, met = best.difficulties, goal.target, goal.is_met(best.difficulties)
    mean, band = percent(fmean(got)), f"{percent(target.mean)} ± {_points(target.tolerance)}"
    if goal.evens_out:
        aim = f"a gap of at most {_points(goal.widest_gap)} points, at a difficulty of {band}"
        gap = _gap(goal, got)
        if met:
            return f"The aim is {aim}." if best.edits else f"The gap is {gap}: even already."
        if not best.edits:
            return (
                f"Missed: the aim is {aim}. Nothing tried at that difficulty clearly beats {gap}."
            )
        return f"Missed: the aim is {aim}, and the best found is {gap} at {mean}."
    if met:
        return f"The target is {band}." if best.edits else f"At {mean} it is within {band} already."
    if abs(fmean(got) - target.mean) <= target.tolerance:
        return f"Missed: the mean is within {band}, but a character is off its own target."
    if not best.edits:
        return f"Missed: the target is {band}, and nothing tried clearly beats {mean}."
    return f"Missed: the target is {band}, and the best found is {mean}."


def effect(goal: Goal, before: Tuning, after: Tuning) -> str:
    old, new = before.difficulties, after.difficulties
    text = f"Difficulty goes from {percent(fmean(old))} to {percent(fmean(new))}"
    if goal.evens_out:
        text += f", and the gap from {100 * goal.target.gap(old):.0f} to {_gap(goal, new)}"
        if not goal.is_met(new) and goal.target.gap(new) <= goal.widest_gap:
            return f"{text}, but that moves the difficulty too far."
    text += "." if goal.is_met(new) else ", which misses the aim."
    if goal.target.gap(new) > goal.fair_gap + goal.noticeable:
        text += f" It widens the gap between characters to {_gap(goal, new)}."
    return text


def without(goal: Goal, rest: Tuning | None) -> str:
    """What the level is like with all of an option's changes but one."""
    if rest is None:
        return "the others need it"
    mean = percent(fmean(rest.difficulties))
    gap = f", gap {_gap(goal, rest.difficulties)}" if goal.evens_out else ""
    return f"without it: {mean}{gap}"


def limits(trials: Trials, findings: Findings, *, met: bool) -> str:
    """What was tried and what was ruled out, so that a result claims no more than was shown."""
    sizes, refusals = trials.sizes_tried, trials.refusals
    sentences = [_CUT_SHORT] if trials.effort.was_short else []
    if met:
        are_few = 0 < len(findings.options) < findings.wanted
        return " ".join(sentences) or ("No other idea that was tried reaches the aim." * are_few)
    sentences.append(
        f"Tried {plural(sizes[1], 'single change')} and {plural(sizes.total() - sizes[1], 'set')} "
        f"of up to {findings.most_edits}, so a better one may exist."
    )
    if screening := findings.screening:
        refusals += screening.refusals
        sentences.append(
            f"They were chosen by trying {plural(screening.sizes_tried.total(), 'change')} for "
            f"{names(trials, screening.ids)} alone."
        )
    if refusals:
        reasons = (f"{refusals[it]:,} that {why}" for it, why in _REFUSALS.items() if refusals[it])
        sentences.append(f"Refused {listed(reasons)}.")
    if findings.locked:
        sentences.append(f"Locked regions ruled out {plural(findings.locked, 'change')}.")
    sentences.append(
        "Tuning changes only ground, platforms, spikes, hearts, enemies, lifts and checkpoints."
    )
    return " ".join(sentences)


def peak(trials: Trials, findings: Findings) -> str:
    whose = "" if findings.followed == trials.ids else f" for {names(trials, findings.followed)}"
    return f"Risk peaks at {findings.peak}{whose}."


def names(trials: Trials, ids: Collection[str]) -> str:
    return listed(each.label for each in trials.characters if each.id in ids)


def _gap(goal: Goal, difficulties: Sequence[float]) -> str:
    gap = goal.target.gap(difficulties)
    if gap > goal.widest_gap >= round(gap, 2):  # Rounded, a miss would read as a hit.
        return f"{math.ceil(1000 * gap) / 10:g} points"
    return plural(round(100 * gap), "point")


def _points(share: float) -> str:
    return f"{round(100 * share, 1):g}"
