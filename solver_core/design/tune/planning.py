"""Predicts which sets of edits are worth measuring, by adding up the risks of single edits.

Predictions start from sets that have been measured, so each round corrects the errors of the last.
"""

from collections.abc import Container, Mapping, Sequence
from heapq import nsmallest

from solver_core.design.risk import Risks, difficulties_of, risks_of
from solver_core.design.tune.edit import Edit
from solver_core.design.tune.goals import Goal

Choice = frozenset[int]
"""Indices of edits."""
_BEAM = 5
_WORST_RISK = 30.0


class Planner:
    def __init__(
        self,
        goal: Goal,
        edits: Sequence[Edit],
        before: Sequence[float],
        alone: Mapping[int, Sequence[float]],
    ) -> None:
        """`alone` has the difficulties after each usable edit, by its index."""
        self._goal = goal
        self._sizes = [edit.size for edit in edits]
        base = risks_of(before, _WORST_RISK)
        self._effects = {index: risks_of(each, _WORST_RISK) - base for index, each in alone.items()}
        # Neighbouring edits would look cluttered, and their effects would not add up.
        cells = {index: set(edits[index].cells) for index in alone}
        around = {index: edits[index].surroundings for index in alone}
        self._clashes = {
            index: {other for other in alone if not around[index].isdisjoint(cells[other])}
            for index in alone
        }

    def suggest(
        self,
        anchors: Mapping[Choice, Sequence[float]],
        tried: Container[Choice],
        most_edits: int,
        count: int,
    ) -> list[Choice]:
        """The `count` most promising untried sets near the `anchors`, which are measured sets."""
        beam = {choice: risks_of(each, _WORST_RISK) for choice, each in anchors.items()}
        for choice, risks in list(beam.items()):
            beam.update({choice - {each}: risks - self._effects[each] for each in sorted(choice)})
        costs = {choice: self._cost(choice, risks) for choice, risks in beam.items()}
        best = min(costs.values())
        for depth in range(most_edits):
            grown = {
                choice | {index}: risks + effect
                for choice, risks in beam.items()
                if len(choice) < most_edits
                for index, effect in self._effects.items()
                if choice.isdisjoint(self._clashes[index])
            }
            costs.update({choice: self._cost(choice, risks) for choice, risks in grown.items()})
            beam = {each: grown[each] for each in nsmallest(_BEAM, grown, costs.__getitem__)}
            before, best = best, min([best, *(costs[each] for each in beam)])
            if depth and best == before:
                break
        return nsmallest(count, (each for each in costs if each not in tried), costs.__getitem__)

    def _cost(self, choice: Choice, risks: Risks) -> float:
        return self._goal.cost(difficulties_of(risks), sum(self._sizes[each] for each in choice))
