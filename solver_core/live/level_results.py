"""What is known of each level's figures, and which step would add to it."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from solver_core.model import Character, Level, LevelAnalysis, Pack, Result, Status
from solver_core.model.character import states_per_cell
from solver_core.runtime.job import Job

if TYPE_CHECKING:
    from solver_core.counting.solver import LevelSolver
_PAST_ENTRIES = 256


class Depth(IntEnum):
    """How much of a level's figures is wanted."""

    CHANCE = auto()
    SIZE = auto()
    """The counts too: exact where that is quick, or else their magnitudes."""
    DIGITS = auto()


class SolverStage(Enum):
    LOAD = auto()
    """From the disk cache."""
    EXPLORE = auto()
    VERDICT = auto()
    CHANCE = auto()
    MAGNITUDE = auto()
    COUNT = auto()
    SAVE = auto()


class SolverStep(NamedTuple):
    stage: SolverStage
    character_id: str = ""
    slip: float = 0.0
    wins_only: bool = False


@dataclass(eq=False)
class LevelResults:
    """Keyed by a level's content, not its id, so that an undo finds its figures still here."""

    key: Hashable
    level: Level
    characters: Sequence[Character]
    budget: int | None = None
    results: dict[str, Result] = field(default_factory=dict)
    slow_to_count: set[str] = field(default_factory=set)
    explored: set[str] = field(default_factory=set)
    loaded: bool = False
    saved: bool = True
    error: str | None = None
    running: dict[SolverStep, Job] = field(default_factory=dict)
    solver: "LevelSolver | None" = None
    """Holds the graphs, so it is dropped when work moves on to other levels."""
    deadline: float = math.inf
    """The `time.monotonic` at which its steps cancel themselves."""

    def __post_init__(self) -> None:
        self.meant_for = tuple(c.id for c in self.characters if self.level.is_meant_for(c.id))
        # Start the slowest first, so that the others run in parallel with it.
        self._ids = [c.id for c in sorted(self.characters, key=states_per_cell, reverse=True)]
        self._analyses: dict[str, LevelAnalysis] = {}

    def analysis(self, level_id: str) -> LevelAnalysis | None:
        """The same object until more is known: the views ask often, for every level."""
        if self.budget is None:
            return None
        if level_id not in self._analyses:
            results = {c.id: self.results[c.id] for c in self.characters if c.id in self.results}
            self._analyses[level_id] = LevelAnalysis(
                level_id=level_id, moves=self.budget, meant_for=self.meant_for, results=results
            )
        return self._analyses[level_id]

    def record_step(self, record: Callable[[], None]) -> None:
        """Store the result of a finished step."""
        record()
        self._analyses.clear()

    @property
    def is_overdue(self) -> bool:
        return time.monotonic() > self.deadline

    def cancel(self) -> None:
        for job in self.running.values():
            job.cancel()

    def missing(self, depth: Depth, slip: float) -> Iterator[SolverStep]:
        """The steps, running or not, that could be taken now, most urgent first."""
        if self.error:
            return
        if not self.loaded:
            yield SolverStep(SolverStage.LOAD)
            return
        undecided = [id_ for id_ in self._ids if id_ not in self.results]
        yield from (
            SolverStep(SolverStage.EXPLORE, id_) for id_ in undecided if id_ not in self.explored
        )
        if self.budget or self.level.moves or self.explored.issuperset(self.meant_for):
            yield from (
                SolverStep(SolverStage.VERDICT, id_) for id_ in undecided if id_ in self.explored
            )
        decided = [(id_, self.results[id_]) for id_ in self._ids if id_ in self.results]
        for id_, result in decided:
            if slip not in result.clear and result.status is not Status.TOO_LARGE:
                yield SolverStep(SolverStage.CHANCE, id_, slip)
        if depth >= Depth.SIZE and not undecided:
            for id_, result in decided:
                yield from self._missing_counts(id_, result, depth)
            if not self.saved and not self.running:
                yield SolverStep(SolverStage.SAVE)

    def has(self, depth: Depth, slip: float) -> bool:
        return next(self.missing(depth, slip), None) is None

    def has_chances(self, slip: float) -> bool:
        """As `has(Depth.CHANCE, slip)`, but cheap enough to ask of every level on each change."""
        if len(self.results) < len(self.characters):
            return self.error is not None
        return all(slip in r.clear or r.status is Status.TOO_LARGE for r in self.results.values())

    def is_slow(self, step: SolverStep) -> bool:
        return step.stage is SolverStage.COUNT and step.character_id in self.slow_to_count

    def is_counting_slowly(self) -> bool:
        return any(map(self.is_slow, self.running))

    def _missing_counts(self, id_: str, result: Result, depth: Depth) -> Iterator[SolverStep]:
        if result.status is Status.TOO_LARGE:
            return
        for wins_only, count, magnitude in (
            (False, result.total, result.log_total),
            (True, result.winning, result.log_winning),
        ):
            slow = id_ in self.slow_to_count
            if slow and magnitude is None:
                yield SolverStep(SolverStage.MAGNITUDE, id_, wins_only=wins_only)
            # A detail on a playable level says that its digits do not fit in memory.
            elif count is None and not result.detail and (not slow or depth is Depth.DIGITS):
                yield SolverStep(SolverStage.COUNT, id_, wins_only=wins_only)


class StepJob(Job):
    """Is also cancelled when its level's deadline passes."""

    def __init__(self, entry: LevelResults) -> None:
        super().__init__()
        self._entry = entry

    @property
    def cancelled(self) -> bool:
        return super().cancelled or self._entry.is_overdue


def content_key(level: Level, characters: Hashable) -> Hashable:
    """All that a level's figures depend on. `characters` comes from `characters_key`."""
    return level.content_key, characters


def characters_key(characters: Sequence[Character]) -> Hashable:
    return tuple(sorted((character.id, character.traits) for character in characters))


class ResultCache:
    """The results of each level in a pack, and those of recent edits, for undo."""

    def __init__(self) -> None:
        self.current: dict[str, LevelResults] = {}
        """By level id."""
        self._levels: dict[str, Level] = {}
        self._characters: Hashable = None
        self._by_content: OrderedDict[Hashable, LevelResults] = OrderedDict()

    def update(self, pack: Pack) -> None:
        """Point `current` at this pack. Only the levels that changed are looked up."""
        characters = characters_key(pack.characters)
        unchanged = self._levels if characters == self._characters else {}
        self.current = {
            level.id: self.current[level.id]
            if unchanged.get(level.id) is level
            else self._entry_for(level, pack, characters)
            for level in pack.all_levels
        }
        self._levels, self._characters = {level.id: level for level in pack.all_levels}, characters
        while len(self._by_content) > len(self.current) + _PAST_ENTRIES:
            self._by_content.popitem(last=False)

    def _entry_for(self, level: Level, pack: Pack, characters: Hashable) -> LevelResults:
        key = content_key(level, characters)
        entry = self._by_content.pop(key, None) or LevelResults(key, level, pack.characters)
        self._by_content[key] = entry
        return entry
