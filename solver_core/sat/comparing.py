"""Compares a recount with the engine's figure, and says exactly what was done."""

from functools import partial

from solver_core.phrasing import plural
from solver_core.sat.checks import Check, CheckedFigure, Finding, RecountMethod, short
from solver_core.sat.counter import Count
from solver_core.sat.slices import SlicedCounts

_NOUNS = {CheckedFigure.WINNING: "winning play", CheckedFigure.TOTAL: "play"}
_WEAKEST_FIRST = (
    Finding.NOT_CHECKED,
    Finding.AGREES_AT_SMALLER_BUDGET,
    Finding.AGREES_IN_REMAINDER,
    Finding.AGREES,
    Finding.DISAGREES,
)
_by_z3 = partial(Check, method=RecountMethod.Z3)
_in_slices = partial(Check, method=RecountMethod.SLICES)


def weight(check: Check) -> tuple[int, int, bool]:
    """Of several checks of one figure, the heaviest is reported. No agreement hides a fault."""
    return _WEAKEST_FIRST.index(check.finding), check.budget or 0, check.method is RecountMethod.Z3


def of_shortest_win(engine: int | None, ticks: int, at_all: bool, sooner: bool) -> Check:
    """Z3 has said whether there is a win within `ticks`, and within fewer."""
    found = ticks if at_all else None
    if not at_all:
        text = f"Z3 finds no win within the budget of {plural(ticks, 'tick')}"
    elif sooner:
        text, found = f"Z3 finds a win in fewer than {plural(ticks, 'tick')}", ticks - 1
    else:
        text = f"Z3 finds a win in {plural(ticks, 'tick')} and none in fewer"
    finding, text = _ended(text, engine, agrees=engine == found and not sooner)
    return _by_z3(CheckedFigure.FEWEST_MOVES, finding, text, None, engine, found)


def of_sliced_win(engine: int | None, counts: SlicedCounts, budget: int) -> Check:
    found = counts.fewest_moves
    win = f"the first win is on tick {found:,}" if found else "there is no win within the budget"
    finding, text = _ended(f"In slices, without Z3, {win}", engine, agrees=engine == found)
    return _in_slices(CheckedFigure.FEWEST_MOVES, finding, text, budget, engine, found)


def of_listing(
    figure: CheckedFigure, engine: int, count: Count, budget: int, full_budget: int
) -> Check:
    plays = "at least " * (not count.complete) + plural(count.models, _NOUNS[figure])
    text = f"Z3 counts {plays} within {plural(budget, 'tick')}"
    if count != Count(engine):
        finding, text = Finding.DISAGREES, f"{text}, but the engine counts {short(engine)}."
    elif budget == full_budget:
        finding, text = Finding.AGREES, f"{text}, as the engine does."
    else:
        finding = Finding.AGREES_AT_SMALLER_BUDGET
        text += (
            f", as the engine does. Not checked at the level's budget of {full_budget:,}: "
            "there are too many to list, and slices did not fit in the limits."
        )
    return _by_z3(figure, finding, text, budget, engine, *count)


def of_sliced_count(figure: CheckedFigure, engine: int, counts: SlicedCounts, budget: int) -> Check:
    found, modulus, noun = getattr(counts, figure), counts.modulus, _NOUNS[figure]
    within = f"within {plural(budget, 'tick')}"
    if modulus:
        agrees = engine % modulus == found
        finding = Finding.AGREES_IN_REMAINDER if agrees else Finding.DISAGREES
        text = (
            f"In slices, without Z3, the number of {noun}s {within} leaves "
            f"{'the same remainder as' if agrees else 'another remainder than'} the engine's "
            f"{short(engine)} when divided by about {short(modulus)}. "
            "There was no time for the whole number."
        )
    else:
        finding = Finding.AGREES if engine == found else Finding.DISAGREES
        text = f"In slices, without Z3, the {noun}s {within} number {short(found)}"
        if engine == found:
            text += ": the engine's count, to the last digit."
        elif short(engine) == short(found):
            text += f", but the engine's count is off by {short(abs(engine - found))}."
        else:
            text += f", but the engine counts {short(engine)}."
    return _in_slices(figure, finding, text, budget, engine, found, modulus=modulus)


def _ended(text: str, engine: int | None, *, agrees: bool) -> tuple[Finding, str]:
    if agrees:
        return Finding.AGREES, f"{text}."
    return Finding.DISAGREES, f"{text}, but the engine says {engine or 'that there is none'}."
