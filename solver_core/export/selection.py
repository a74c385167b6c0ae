"""The levels, characters and skills that a command or an export covers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from solver_core.model import Character, Level, LevelAnalysis, Pack, Skill
from solver_core.runtime.job import Job
from solver_core.runtime.pool import run_in_pool

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Selection:
    pack: Pack
    levels: tuple[Level, ...]
    characters: tuple[Character, ...]
    skills: tuple[Skill, ...]

    @classmethod
    def of(
        cls,
        pack: Pack,
        level_ids: Iterable[str] | None = None,
        character_ids: Iterable[str] | None = None,
        slips: Iterable[float] | None = None,
    ) -> "Selection":
        """An empty filter selects everything. An unknown id raises `InvalidValueError`."""
        named = {skill.slip: skill for skill in pack.skills}
        skills = (named.get(p) or Skill(f"slip {p}", p) for p in dict.fromkeys(slips or ()))
        return cls(
            pack,
            tuple(map(pack.level, dict.fromkeys(level_ids or ()))) or pack.levels,
            tuple(map(pack.character, dict.fromkeys(character_ids or ()))) or pack.characters,
            tuple(skills) or pack.skills,
        )

    def with_variants(self) -> "Selection":
        """With each level's variants after it."""
        found = {
            it.id: it for level in self.levels for it in (level, *self.pack.variants_of(level.id))
        }
        return replace(self, levels=tuple(found.values()))

    def number_of(self, level: Level) -> int | None:
        """The level's place in the order of play, from 1. A variant has none."""
        ids = [each.id for each in self.pack.levels]
        return ids.index(level.id) + 1 if level.id in ids else None

    def steps(self, job: Job) -> Iterator[tuple[Level, Job]]:
        """Each level with its share of `job`."""
        count = len(self.levels)
        for index, level in enumerate(self.levels):
            step = job.part(index / count, (index + 1) / count, level.label)
            step.report(0)
            yield level, step

    def map(self, work: Callable[[Level, Job], T], job: Job) -> list[T]:
        """Do some work on each level, using every core. It and its results must pickle."""
        tasks = [partial(work, level) for level in self.levels]
        return run_in_pool(tasks, [level.label for level in self.levels], job)

    def analyze(self, *, counts: bool, job: Job) -> list[LevelAnalysis]:
        job.report(None, "starting the engine")
        slips = tuple(dict.fromkeys(float(skill.slip) for skill in self.skills))
        only = tuple(character.id for character in self.characters)
        return self.map(partial(_analysis, self.pack.characters, slips, counts, only), job)


def _analysis(
    characters: tuple[Character, ...],
    slips: tuple[float, ...],
    counts: bool,
    only: tuple[str, ...],
    level: Level,
    job: Job,
) -> LevelAnalysis:
    from solver_core.counting import analyze_level

    return analyze_level(level, characters, slips, counts=counts, only=only, job=job)
