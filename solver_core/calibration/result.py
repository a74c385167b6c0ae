"""What a calibration found, in figures and in words."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver_core.calibration.slip_fit import FEWEST_LEVELS, Z_95, HoldOut, SlipFit
from solver_core.errors import InvalidValueError
from solver_core.model import Cell, Character, Level, Pack, Skill
from solver_core.model.attempts import RecordedAttempt
from solver_core.phrasing import percent, plural

SKILL_NAME = "players"
RATE_COLUMNS = ("Level", "Character", "Attempts", "Seen", "Predicted")
_WIDE, _DISPERSED = 0.3, 3

Deaths = Mapping[tuple[str, str], Counter[Cell]]
"""By the ids of the level and the character."""


class ClearRate(NamedTuple):
    """How one character's players did on one level."""

    level: Level
    character: Character
    attempts: int
    wins: int
    predicted: float | None
    """At the fitted slip. None if these attempts were left out of the fit."""
    left_out: str = ""
    """Why."""

    @property
    def seen(self) -> float:
        return self.wins / self.attempts

    @property
    def cells(self) -> tuple[str, ...]:
        """Under `RATE_COLUMNS`."""
        predicted = "left out" if self.predicted is None else percent(self.predicted)
        names = self.level.label, self.character.label
        return *names, f"{self.attempts:,}", percent(self.seen), predicted

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the true rate."""
        middle, scale = self.wins + Z_95**2 / 2, self.attempts + Z_95**2
        reach = Z_95 * math.sqrt(self.wins * (1 - self.seen) + Z_95**2 / 4)
        return max((middle - reach) / scale, 0), min((middle + reach) / scale, 1)


@dataclass(frozen=True, slots=True)
class Calibration:
    fit: SlipFit
    hold_out: HoldOut | None
    rates: tuple[ClearRate, ...]
    """In order of play."""
    deaths: Deaths
    warnings: tuple[str, ...]

    @property
    def attempts(self) -> int:
        """Those that the fit used."""
        return sum(rate.attempts for rate in self.rates if not rate.left_out)

    @property
    def headline(self) -> str:
        slip, low, high, _ = self.fit
        return (
            f"Estimated slip {slip:.3f} (95% interval {low:.3f}–{high:.3f}), "
            f"from {plural(self.attempts, 'attempt')}."
        )

    @property
    def findings(self) -> list[str]:
        """Sentences on how far to trust the fit."""
        slip, low, high, dispersion = self.fit
        sentences = [self._hold_out_sentence()]
        if dispersion > _DISPERSED:
            sentences.append(
                f"No one slip explains every level: clear rates vary {dispersion:,.0f} times more "
                "than luck would make them, and the interval is wider for it."
            )
        if high - low > _WIDE:
            sentences.append("These attempts say little about the slip: record more of them.")
        elif slip == 1:
            sentences.append("The players did no better than random moves would.")
        return sentences

    def _hold_out_sentence(self) -> str:
        if not (test := self.hold_out):
            return f"It takes {FEWEST_LEVELS} levels to tell whether the fit beats a constant."
        verdict = "beats" if test.beats_constant else "does not beat"
        return (
            f"On levels that it left out, the fit {verdict} a constant: "
            f"its clear rates are typically {100 * test.fit_error:.1f} points off, "
            f"against {100 * test.constant_error:.1f}, and it is closer on {test.closer} of "
            f"{test.levels} levels."
        )


def deaths_of(attempts: Iterable[RecordedAttempt]) -> Deaths:
    deaths: dict[tuple[str, str], Counter[Cell]] = {}
    for attempt, count in Counter(attempts).items():
        if attempt.died_at:
            cells = deaths.setdefault((attempt.level, attempt.character), Counter())
            cells[attempt.died_at] += count
    return deaths


def with_skill(pack: Pack, name: str, slip: float) -> Pack:
    """Give the skill of this name a new slip, or add it. The regular skill stays the same."""
    if not (name := name.strip()):
        raise InvalidValueError("a skill needs a name")
    skills, names = list(pack.skills), [skill.name.casefold() for skill in pack.skills]
    if name.casefold() in names:
        index = names.index(name.casefold())
        skills[index] = replace(skills[index], slip=slip)
        return replace(pack, skills=tuple(skills))
    new = Skill(name, slip)
    last, first = (replace(pack, skills=each) for each in ((*skills, new), (new, *skills)))
    # With no skill named "regular", the middle one stands in for it.
    return last if last.regular_skill == pack.regular_skill else first
