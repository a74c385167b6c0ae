"""Figures in designers' words, the same in the window, the terminal and reports."""

import math
from collections.abc import Iterable, Sequence

from solver_core.model import Cause, Result, Status
from solver_core.model.results import SMALLEST_CHANCE

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_CAUSES = {
    Cause.TERRAIN: "blocked by terrain",
    Cause.MOVES: "out of time",
    Cause.ENEMIES: "blocked by enemies",
}


def magnitude(log10: float) -> str:
    """A number given by its logarithm: "1,204", or "3.1×10⁴⁸" from a million up."""
    if log10 < 6:
        return f"{round(10**log10):,}"
    mantissa, carry = f"{10 ** (log10 % 1):.1e}".split("e")
    return f"{mantissa}×10{str(int(log10) + int(carry)).translate(_SUPERSCRIPTS)}"


def percent(share: float) -> str:
    """A share that reads 0% or 100% only when it is."""
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < 1:
        return ">99.9%"
    near_an_end = 0 < share < 0.0995 or 0.99 < share < 1
    return f"{share:.1%}" if near_an_end else f"{share:.0%}"


def difficulty(result: Result, slip: float) -> str:
    """For a slip that was analysed. A level that can be beaten never reads 100%."""
    share = 1 - result.clear[slip]
    return beatable_difficulty(share) if result.fewest_moves else percent(share)


def beatable_difficulty(share: float) -> str:
    """Never 100%, although a tiny clear chance leaves a difficulty of exactly 1."""
    return percent(min(share, 0.9999))


def hardest_leg(chances: Sequence[float]) -> str:
    """From the legs' clear chances. Such as "leg 2 is hardest, at 41%"."""
    least = min(chances)
    return f"leg {chances.index(least) + 1} is hardest, at {beatable_difficulty(1 - least)}"


def attempts(expected: float) -> str:
    if math.isinf(expected):
        return "∞"
    if expected >= 1 / SMALLEST_CHANCE:
        return "over 10³⁰⁸"
    return f"{expected:.1f}" if expected < 100 else magnitude(math.log10(expected))


def plural(count: int, noun: str) -> str:
    """Such as "1 enemy" and "1,200 enemies"."""
    if count != 1:
        noun = noun[:-1] + "ies" if noun.endswith("y") and noun[-2] not in "aeiou" else noun + "s"
    return f"{count:,} {noun}"


def listed(names: Iterable[str]) -> str:
    """Such as "Tank, Runner and Agile"."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def ticks(count: int, speed: int) -> str:
    """Ticks with the seconds that they take a character of this speed."""
    return f"{plural(count, 'tick')} ({count / speed:,.1f} s)"


def verdict(result: Result) -> str:
    """The status in a few words."""
    if result.cause:
        return _CAUSES[result.cause]
    return "beatable" if result.status is Status.OK else result.status.replace("_", " ")
