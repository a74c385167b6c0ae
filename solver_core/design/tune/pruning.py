"""Shows that each edit of a tuning is needed, by measuring the level without it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from solver_core.design.tune.edit import Edit
from solver_core.design.tune.goals import Goal
from solver_core.design.tune.trials import Tuning


class Option(NamedTuple):
    tuning: Tuning
    without: tuple[Tuning | None, ...]
    """For each edit, the level with only the others. None if that is refused."""

    @property
    def main_edit(self) -> Edit:
        """The one that would be missed most."""
        effects = [self.tuning.distance(each) if each else 0 for each in self.without]
        return self.tuning.edits[effects.index(max(effects))]


def pruned(
    tuning: Tuning, goal: Goal, measure: Callable[[Iterable[Edit]], Tuning | None]
) -> Option:
    """Drops edits until a whole round finds that each of the rest is needed."""
    while True:
        edits, without = tuning.edits, []
        for edit in edits:
            rest = measure(each for each in tuning.edits if each != edit)
            without.append(rest)
            if rest and not _is_better(tuning, rest, goal):
                tuning = rest
        if tuning.edits == edits:
            return Option(tuning, tuple(without))


def _is_better(whole: Tuning, rest: Tuning, goal: Goal) -> bool:
    if whole.distance(rest) < goal.noticeable:
        return False
    if goal.is_backward(rest.difficulties, whole.difficulties):
        return False
    whole_meets, rest_meets = (goal.is_met(each.difficulties) for each in (whole, rest))
    if whole_meets != rest_meets:
        return whole_meets
    # Within the band, coming nearer to its middle is not worth an edit.
    cost = goal.side_cost if rest_meets else goal.cost
    return cost(whole.difficulties, whole.size) < cost(rest.difficulties, rest.size)
