"""One player's way through the whole pack, with the estimate of their skill."""

from functools import partial

from editor.shell.workbench import Workbench
from solver_core.counting import analyze_level
from solver_core.model import Character, Level, Result
from solver_core.model.editing.packs import position_of
from solver_core.playtest.adapt import PROBE_SLIPS, Attempt, estimate_slip, pick_variant
from solver_core.playtest.session import Session
from solver_core.runtime.job import Job

_Pairing = tuple[Level, Character]


class PackRun:
    def __init__(self, workbench: Workbench) -> None:
        self._workbench = workbench
        self._outcomes: list[tuple[_Pairing, int | None, bool]] = []
        """What was played, the index of the leg if it was one, and whether it was won."""
        self._results: dict[_Pairing, Result] = {}
        self._jobs: dict[_Pairing, str] = {}
        self.estimate = estimate_slip([])

    @property
    def position(self) -> int:
        """Of the open level in the order of play, or of the one that it is a variant of."""
        document = self._workbench.document
        return position_of(document.pack, document.level.id)

    def level_from(self, position: int) -> Level | None:
        """The first level from there on that is for the chosen character, in the best variant."""
        pack, character = self._workbench.document.pack, self._workbench.view.character
        slip = self.estimate.slip if self.estimate.attempts else pack.regular_skill.slip
        for level in pack.levels[position:]:
            variant = pick_variant(pack, level.id, slip)
            if level.is_meant_for(character.id) and variant.start_of(character.id):
                return variant
        return None

    def prepare(self, level: Level, character: Character) -> None:
        """Find out, while it is being played, what a win or a loss here would say about skill."""
        pairing, workbench = (level, character), self._workbench
        characters = workbench.document.pack.characters
        if pairing in self._jobs:
            return

        def work(job: Job) -> Result:
            only = (character.id,)
            found = analyze_level(level, characters, PROBE_SLIPS, counts=False, only=only, job=job)
            return found.results[character.id]

        self._jobs[pairing] = f"playtest.probe.{len(self._jobs)}"
        workbench.jobs.start(self._jobs[pairing], work, partial(self._learn, pairing))

    def record(self, session: Session) -> None:
        self._outcomes.append(((session.level, session.character), session.leg_index, session.won))
        self._estimate()

    def close(self) -> None:
        for key in self._jobs.values():
            self._workbench.jobs.cancel(key)

    def _learn(self, pairing: _Pairing, result: Result) -> None:
        self._results[pairing] = result
        self._estimate()

    def _estimate(self) -> None:
        self.estimate = estimate_slip(
            Attempt((result if leg is None else result.legs[leg]).clear, won)
            for pairing, leg, won in self._outcomes
            if (result := self._results.get(pairing)) and (leg is not None) == bool(result.legs)
        )
        self._workbench.canvas.update()
