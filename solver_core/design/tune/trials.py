"""Measures sets of edits to one level, each once, and refuses those that would spoil it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from solver_core.analysis.character_analysis import NoPlaysError
from solver_core.design.broken_intent import Breach, broken_intent
from solver_core.design.evaluator import LevelEvaluator
from solver_core.design.target import Risks, risks_of
from solver_core.design.tune.edit import Edit, edited
from solver_core.design.tune.effort import Effort, work_to_measure
from solver_core.errors import InvalidValueError, TooLargeError
from solver_core.model import Cell, Character, Level
from solver_core.runtime.job import Job

_WORST_RISK = 30.0
_LEAST_TELLING = 0.02
"""A character with less difficulty says little about where the others lose."""


class Rejection(Enum):
    BLOCKS = auto()
    """A character could no longer win the level or a leg, or could get stuck."""
    BREAKS_INTENT = auto()
    TOO_LARGE = auto()


@dataclass(frozen=True, slots=True)
class Tuning:
    """A level with edits made that were not refused."""

    level: Level
    edits: tuple[Edit, ...]
    """From left to right."""
    difficulties: tuple[float, ...]
    """Measured, for the characters that the level is meant for."""

    @property
    def size(self) -> float:
        return sum(edit.size for edit in self.edits)

    @property
    def risks(self) -> Risks:
        return risks_of(self.difficulties, _WORST_RISK)

    def distance(self, other: "Tuning") -> float:
        """The most by which any character's difficulty differs."""
        return max(abs(a - b) for a, b in zip(self.difficulties, other.difficulties, strict=True))


class Trials:
    """Threads may share one."""

    def __init__(
        self,
        level: Level,
        characters: Sequence[Character],
        slip: float,
        job: Job,
        effort: Effort | None = None,
        *,
        seeks_traps: bool = True,
    ) -> None:
        self._seeks_traps = seeks_traps
        self.characters, self.slip, self.effort = characters, slip, effort or Effort()
        evaluator = LevelEvaluator(level, characters, job)
        self.ids = evaluator.ids
        if not self.ids:
            raise InvalidValueError(f"{level.label} is meant for no character")
        for id_ in self.ids:
            try:
                evaluator.analysis(id_)
            except NoPlaysError as error:
                raise InvalidValueError(
                    f"{level.label} cannot be tuned for {id_}. {error}"
                ) from None
        self._work = {id_: work_to_measure(evaluator.analysis(id_)) for id_ in self.ids}
        self.work = self.work_for(self.ids)
        """Of one trial, if the edits leave the graphs as large as they are."""
        self.effort.spend(self.work)
        self._old_traps = {
            id_: self._traps(evaluator, id_) for id_ in self.ids if evaluator.analysis(id_).can_win
        }
        self._failed_legs = {id_: evaluator.analysis(id_).result.failed_leg for id_ in self.ids}
        self._old_breaches = self._breaches(evaluator, job)
        self.original = Tuning(level, (), tuple(1 - each for each in evaluator.chances(slip)))
        self._results: dict[frozenset[Edit], Tuning | Rejection] = {frozenset(): self.original}

    def measure(self, edits: Iterable[Edit], job: Job) -> Tuning | None:
        """The original with these edits, or None if they are refused."""
        key = frozenset(edits)
        if key not in self._results:
            ordered = tuple(sorted(key, key=lambda edit: (min(edit.cells), edit.text)))
            self._results[key] = self._measure(ordered, job)
        result = self._results[key]
        return result if isinstance(result, Tuning) else None

    def work_for(self, ids: Iterable[str]) -> int:
        return sum(self._work[id_] for id_ in ids)

    def cheapest(self, work: float) -> tuple[str, ...]:
        """The characters that one trial can measure with this much work.

        Some character that both wins and loses is always among them, if there is one.
        """
        pairs = zip(self.ids, self.original.difficulties, strict=True)
        telling = {id_ for id_, difficulty in pairs if _LEAST_TELLING < difficulty < 1}
        ids = sorted(self.ids, key=self._work.__getitem__)
        while self.work_for(ids) > work and len(ids) > 1:
            if telling and telling.isdisjoint(ids[:-1]):
                break
            ids.pop()
        return tuple(id_ for id_ in self.ids if id_ in ids)

    @property
    def singles(self) -> list[Tuning]:
        """Those of one edit that were measured, in an order that does not depend on threads."""
        found = (each for each in self._results.values() if isinstance(each, Tuning))
        return sorted((it for it in found if len(it.edits) == 1), key=lambda it: it.edits[0].text)

    @property
    def sizes_tried(self) -> Counter[int]:
        return Counter(len(key) for key in self._results if key)

    @property
    def refusals(self) -> Counter[Rejection]:
        return Counter(each for each in self._results.values() if isinstance(each, Rejection))

    def _measure(self, edits: tuple[Edit, ...], job: Job) -> Tuning | Rejection:
        level = edited(self.original.level, edits)
        evaluator = LevelEvaluator(level, self.characters, job)
        work = self.work
        try:
            if not all(self._plays_on(evaluator, id_) for id_ in self._old_traps):
                return Rejection.BLOCKS
            work = sum(work_to_measure(evaluator.analysis(id_)) for id_ in self.ids)
            if not self._breaches(evaluator, job) <= self._old_breaches:
                return Rejection.BREAKS_INTENT
            return Tuning(level, edits, tuple(1 - each for each in evaluator.chances(self.slip)))
        except (TooLargeError, NoPlaysError):
            return Rejection.TOO_LARGE
        finally:
            self.effort.spend(work)

    def _plays_on(self, evaluator: LevelEvaluator, id_: str) -> bool:
        return (
            evaluator.can_win(id_)
            and evaluator.analysis(id_).can_win
            and evaluator.analysis(id_).result.failed_leg in (None, self._failed_legs[id_])
            and self._traps(evaluator, id_) <= self._old_traps[id_]
        )

    def _traps(self, evaluator: LevelEvaluator, id_: str) -> set[Cell]:
        return evaluator.traps(id_) if self._seeks_traps else set()

    def _breaches(self, evaluator: LevelEvaluator, job: Job) -> set[Breach]:
        return set(broken_intent(evaluator.solver, job.silent()))
