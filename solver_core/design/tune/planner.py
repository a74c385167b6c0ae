"""Predicts which sets of edits are worth measuring, by adding up the risks of single edits."""

import math
from collections.abc import Callable, Mapping, Sequence
from heapq import nsmallest

from solver_core.design.target import Risks, difficulties_of
from solver_core.design.tune.edit import Edit
from solver_core.design.tune.goals import Goal
from solver_core.design.tune.trials import Tuning

Choice = frozenset[int]
"""Indices of edits."""
Tried = dict[Choice, Tuning | None]
_ANCHORS, _BEAM = 3, 5


class Planner:
    """Predictions start from measured sets, so each round corrects the errors of the last."""

    def __init__(
        self,
        goal: Goal,
        edits: Sequence[Edit],
        effects: Mapping[int, Risks],
        tried: Tried,
        at_peak: Callable[[Edit], bool],
    ) -> None:
        """`tried` has at least the empty set, and gains sets as they are measured."""
        base = tried[Choice()]
        assert base is not None
        self._goal, self._tried = goal, tried
        self._sizes = [edit.size for edit in edits]
        self._at_peak = {index for index, edit in enumerate(edits) if at_peak(edit)}
        self._base_is_at_peak = any(map(at_peak, base.edits))
        before = base.difficulties
        self._effects = {
            index: effect
            for index, effect in effects.items()
            if abs(effect).max() >= goal.noticeable
            and not goal.is_backward(before, difficulties_of(base.risks + effect))
        }
        # Neighbouring edits would look cluttered, and their effects would not add up.
        cells = {index: set(edits[index].cells) for index in self._effects}
        around = {index: edits[index].surroundings for index in self._effects}
        self._clashes = {
            index: {other for other in cells if not around[index].isdisjoint(cells[other])}
            for index in cells
        }

    def suggest(self, most_edits: int, count: int) -> list[Choice]:
        """The most promising untried sets. Once the goal is met, only those that may do better."""
        valid = {key: it for key, it in self._tried.items() if it and key <= self._effects.keys()}
        anchors = nsmallest(_ANCHORS, valid, lambda key: self._cost(key, valid[key].risks))
        beam = {choice: valid[choice].risks for choice in anchors}
        is_met = self._goal.is_met(valid[anchors[0]].difficulties)
        to_beat = self._cost(anchors[0], beam[anchors[0]]) if is_met else math.inf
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
        refused = [choice for choice, tuning in self._tried.items() if not tuning]
        untried = (
            choice
            for choice, cost in costs.items()
            if choice not in self._tried
            and cost < to_beat
            and not any(map(choice.issuperset, refused))
        )
        return nsmallest(count, untried, costs.__getitem__)

    def _cost(self, choice: Choice, risks: Risks) -> float:
        at_peak = self._base_is_at_peak or not self._at_peak.isdisjoint(choice)
        size = sum(self._sizes[each] for each in choice)
        return self._goal.cost(difficulties_of(risks), size, at_peak=at_peak)
