"""Judges a run of generated levels by each of the generator's aims, in plain words."""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from solver_core.design.generate.mechanics import Mechanic
from solver_core.design.generate.outcome import Generated, Generation, most_alike
from solver_core.phrasing import listed, percent, plural


class Aim(StrEnum):
    TARGET = "target"
    BALANCE = "balance"
    TEACHING = "teaching"
    VARIETY = "variety"


class AimResult(NamedTuple):
    aim: Aim
    text: str
    faults: Mapping[int, str]
    """By the index of a level that misses the aim: how."""

    @property
    def is_met(self) -> bool:
        return not self.faults

    def __str__(self) -> str:
        return f"{self.aim.capitalize()} {'met' if self.is_met else 'missed'}: {self.text}."


def judge(generation: Generation) -> list[AimResult]:
    """Leaves out an aim that does not apply: teaching if it is off, and variety for two levels."""
    results = [_target(generation), _balance(generation)]
    if generation.settings.teaches:
        results.append(_teaching(generation))
    if most_alike(len(generation.levels)) < len(generation.levels):
        results.append(_variety(generation))
    return results


def faults_of(results: list[AimResult], index: int) -> list[str]:
    return [result.faults[index] for result in results if index in result.faults]


def _target(generation: Generation) -> AimResult:
    faults = {index: each.missed for index, each in enumerate(generation.levels) if each.missed}
    text = f"{generation.summary}, within {_points(generation.settings.tolerance)}"
    return AimResult(Aim.TARGET, text, faults)


def _balance(generation: Generation) -> AimResult:
    limit = generation.settings.max_gap
    gaps = [each.target.gap(each.difficulties) for each in generation.levels]
    faults = {i: f"characters {_points(gap)} apart" for i, gap in enumerate(gaps) if gap > limit}
    text = f"the characters are at most {_points(max(gaps))} apart"
    if faults:
        text = (
            f"the characters are over {_points(limit)} apart in {plural(len(faults), 'level')}, "
            f"and {_points(max(gaps))} at most"
        )
    offsets = ", beyond their offsets" if any(generation.settings.offsets.values()) else ""
    return AimResult(Aim.BALANCE, text + offsets, faults)


def _teaching(generation: Generation) -> AimResult:
    lessons = list(zip(generation.levels, generation.new_mechanics, strict=True))
    faults = {i: fault for i, lesson in enumerate(lessons) if (fault := _lesson_fault(*lesson))}
    if faults:
        first, others = min(faults), len(faults) - 1
        text = f"{generation.levels[first].level.label} {faults[first]}"
        text += f", and {plural(others, 'other level')} too" if others else ""
    elif taught := sum(len(new) for _, new in lessons):
        text = f"{plural(taught, 'new mechanic')}, one to a level, met on the way and safe at first"
    else:
        text = "no level has a new mechanic"
    return AimResult(Aim.TEACHING, text, faults)


def _lesson_fault(each: Generated, new: tuple[Mechanic, ...]) -> str | None:
    shown = each.experience.introduction
    if len(new) != 1:
        return f"brings in {listed(new)} at once" if new else None
    if not shown or shown.mechanic is not new[0]:
        return f"brings in {new[0]} with no safe start"
    if not shown.is_met:
        return f"lets players miss its {new[0]}"
    if shown.shortfall:
        return f"kills {percent(shown.danger)} at the first {new[0]}"
    return None


def _variety(generation: Generation) -> AimResult:
    risks = [each.experience.main_risk for each in generation.levels]
    counts, most = Counter(filter(None, risks)), most_alike(len(risks))
    faults = {
        index: f"one of {counts[risk]} that lean on {risk}"
        for index, risk in enumerate(risks)
        if risk and counts[risk] > most
    }
    tally = ", ".join(f"{hazard} {count}" for hazard, count in counts.most_common())
    text = f"levels by main risk: {tally} (at most {most} each)" if tally else "no level has a risk"
    return AimResult(Aim.VARIETY, text, faults)


def _points(share: float) -> str:
    points = round(100 * share, 1)
    return f"{points:g} point{'s' * (points != 1)}"
