"""Finds what each edit does alone, for the planner to add up."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from solver_core.design.target import Risks
from solver_core.design.tune.edit import Edit
from solver_core.design.tune.trials import Trials
from solver_core.runtime.job import Job


class Screening:
    """Measures only some characters, as one that can do more may take ten times as long.

    The others' risks are taken to change in proportion, and traps are not sought. Such figures
    are never shown: whatever is offered has been measured in full.
    """

    def __init__(self, trials: Trials, ids: Sequence[str], job: Job) -> None:
        self._job, self._measured = job, np.isin(trials.ids, ids)
        self._can_win = np.less(trials.original.difficulties, 1)
        self.trials = trials
        if not self._measured.all():
            level, chosen = trials.original.level, [it for it in trials.characters if it.id in ids]
            self.trials = Trials(level, chosen, trials.slip, job, trials.effort, seeks_traps=False)

    def effects_on(self, base: Iterable[Edit], risks: Risks) -> Callable[[Edit], Risks | None]:
        """For a level with the `base` edits, which has these risks. None if an edit is refused."""
        before = self.trials.measure(base, self._job)

        def effect(edit: Edit) -> Risks | None:
            if not (before and (after := self.trials.measure([*before.edits, edit], self._job))):
                return None
            change, wins = after.risks - before.risks, self._can_win[self._measured]
            growth = change[wins].sum() / max(before.risks[wins].sum(), 1e-3)
            effects: Risks = risks * growth * self._can_win
            effects[self._measured] = change
            return effects

        return effect
