"""Analyses the levels that were played, and fits a slip to the attempts at them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver_core.calibration.result import Calibration, ClearRate, deaths_of
from solver_core.calibration.slip_fit import ANALYSED_SLIPS, SLIPS, Floats, Outcomes, chance_curve
from solver_core.counting import analyze_level
from solver_core.errors import InvalidValueError
from solver_core.formats.attempts import Recording
from solver_core.model import Character, Level, Pack, Result, Status
from solver_core.phrasing import plural, verdict
from solver_core.runtime.job import Job


class _Group(NamedTuple):
    """Attempts that share one clear chance."""

    level: Level
    character: Character
    plays: int
    wins: int
    curve: Floats | None
    """The clear chance at each of `SLIPS`. None if the attempts say nothing about the slip."""
    left_out: str
    impossible_wins: int
    """Times that the goal was reached on a level that is counted as unbeatable."""


def calibrate(pack: Pack, recording: Recording, job: Job) -> Calibration:
    """Raises `InvalidValueError` if no attempt can be used."""
    if not recording.attempts:
        raise InvalidValueError(" ".join(("There are no attempts to fit.", *recording.warnings)))
    groups = list(_groups(pack, recording, job))
    used = [group for group in groups if group.curve is not None]
    warnings = _warnings(groups)
    if not used:
        raise InvalidValueError(f"No attempt can be used. {' '.join(warnings[:3])}")
    curves = [group.curve for group in used if group.curve is not None]
    outcomes = Outcomes(curves, [it.plays for it in used], [it.wins for it in used])
    fit = outcomes.fit()
    # A variant is too like its level to test a fit that has seen the level.
    hold_out = outcomes.hold_out([it.level.variant_of or it.level.id for it in used])
    rates = tuple(_rates(groups, int(SLIPS.searchsorted(fit.slip))))
    deaths = deaths_of(recording.attempts)
    return Calibration(fit, hold_out, rates, deaths, (*warnings, *recording.warnings))


def _groups(pack: Pack, recording: Recording, job: Job) -> Iterator[_Group]:
    tallies: dict[str, dict[str, dict[int | None, Counter[bool]]]] = {}
    for attempt, count in Counter(recording.attempts).items():
        legs = tallies.setdefault(attempt.level, {}).setdefault(attempt.character, {})
        legs.setdefault(attempt.leg, Counter())[attempt.won] += count
    levels = [level for level in pack.all_levels if level.id in tallies]
    for index, level in enumerate(levels):
        part = job.part(index / len(levels), (index + 1) / len(levels))
        part.report(0, level.label)
        played = tallies[level.id]
        results = analyze_level(
            level, pack.characters, ANALYSED_SLIPS, counts=False, only=tuple(played), job=part
        ).results
        for character in (each for each in pack.characters if each.id in played):
            result = results[character.id]
            for leg, tally in played[character.id].items():
                why, curve = _why_left_out(result, leg), None
                if not why:
                    curve = chance_curve((result if leg is None else result.legs[leg]).clear)
                finishes = tally[True] * (leg in (None, len(level.checkpoints)))
                impossible = finishes * (result.status is Status.UNBEATABLE)
                yield _Group(level, character, tally.total(), tally[True], curve, why, impossible)


def _why_left_out(result: Result, leg: int | None) -> str:
    if result.status is not Status.OK:
        return verdict(result)
    return "a leg cannot be won" if leg is not None and not result.legs else ""


def _by_level_and_character(groups: Sequence[_Group]) -> Iterator[list[_Group]]:
    """Joins the legs of a level, but never attempts that were used with ones that were not."""
    joined: dict[object, list[_Group]] = {}
    for group in groups:
        joined.setdefault((group.level.id, group.character.id, group.left_out), []).append(group)
    return iter(joined.values())


def _rates(groups: Sequence[_Group], slip_index: int) -> Iterator[ClearRate]:
    for legs in _by_level_and_character(groups):
        first, plays = legs[0], sum(each.plays for each in legs)
        expected = sum(it.plays * it.curve[slip_index] for it in legs if it.curve is not None)
        predicted = None if first.left_out else float(expected) / plays
        wins = sum(each.wins for each in legs)
        yield ClearRate(first.level, first.character, plays, wins, predicted, first.left_out)


def _warnings(groups: Sequence[_Group]) -> list[str]:
    """Wins that should be impossible come first."""
    contradictions, others = [], []
    for legs in _by_level_and_character([group for group in groups if group.left_out]):
        first, plays = legs[0], plural(sum(each.plays for each in legs), "attempt")
        level, who, why = f"“{first.level.label}”", first.character.label, first.left_out
        if wins := sum(each.impossible_wins for each in legs):
            contradictions.append(
                f"{who} won {level} {plural(wins, 'time')}, yet it is counted as unbeatable "
                f"({why}). Check that the level and the character match the game. Left out: "
                f"{plays}."
            )
        else:
            others.append(f"Left out: {plays} by {who} at {level} ({why}).")
    return contradictions + others
