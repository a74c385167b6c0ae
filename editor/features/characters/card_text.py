"""The text of one character's card."""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from editor.features.characters import explanations
from editor.features.characters.draft import DraftFigures
from editor.state.figures import Figure, LiveFigures
from editor.widgets.text import Role
from solver_core import phrasing
from solver_core.live.scheduler import LiveProgress
from solver_core.model import Character, Level, Result, Skill, Status

T = TypeVar("T")
Figures = LiveFigures | DraftFigures


class CardLine(NamedTuple):
    text: str = ""
    stale: bool = False
    tip: str = ""
    role: Role = ""


class CardText(NamedTuple):
    headline: CardLine
    status: Status | None = None
    """None until the first result."""
    difficulty: float | None = None
    change: CardLine = CardLine()
    clears: CardLine = CardLine()
    paths: CardLine = CardLine()
    shortest: CardLine = CardLine()
    status_line: CardLine = CardLine()
    """Says that the budget changed, and how far the exact count has got."""
    detail: CardLine = CardLine()
    """Why there are no figures."""


def card_text(
    figures: Figures, progress: LiveProgress, level: Level, character: Character, skill: Skill
) -> CardText:
    def read(pick: Callable[[Result], T | None]) -> Figure[T] | None:
        return figures.figure(level.id, character.id, pick)

    latest = read(lambda result: result)
    if latest is None:
        return CardText(CardLine("…", True), clears=_waiting(progress))
    result = latest.value
    if result.status is not Status.OK:
        return _without_a_win(figures, latest, character, skill, level.is_meant_for(character.id))

    # Figures kept from when the level was unbeatable would contradict the new status.
    rated = read(lambda r: r if r.status is Status.OK and skill.slip in r.clear else None)
    counted = read(lambda r: r if r.status is Status.OK and r.path_bits is not None else None)
    beatable = CardLine("beatable", latest.stale, role="good")
    ticks = result.fewest_moves or 0
    shortest = f"Shortest win {ticks / character.speed:,.1f} s"
    shortest_tip = f"{phrasing.ticks(ticks, character.speed)}. {explanations.SHORTEST_WIN}"
    return CardText(
        status=Status.OK,
        headline=_headline(rated, skill) if rated else beatable,
        difficulty=rated.value.difficulty(skill.slip) if rated else None,
        change=_change(figures, rated, character, skill) if rated else CardLine(),
        clears=_clears(rated, skill) if rated else CardLine("Working out the difficulty…", True),
        paths=_paths(counted, character) if counted else CardLine("Counting paths…", True),
        shortest=CardLine(shortest, latest.stale, shortest_tip, "muted"),
        status_line=_status_line(figures, latest, progress.counting),
    )


def _waiting(progress: LiveProgress) -> CardLine:
    if progress.error:
        return CardLine("The solver failed", tip=progress.error, role="bad")
    if progress.stopped:
        return CardLine("Counting is stopped", role="muted")
    if not progress.ready:
        return CardLine("Preparing the solver…", tip=explanations.PREPARING, role="muted")
    return CardLine("Counting…", role="muted")


def _status_line(figures: Figures, latest: Figure[Result], fraction: float | None) -> CardLine:
    result = latest.value
    counting = CardLine()
    if fraction is not None and result.winning is None and result.log_winning is not None:
        counting = CardLine(f"digits {fraction:.0%}", tip=explanations.DIGITS, role="muted")
    if news := _budget_news(figures, latest.moves):
        short = f"new budget · {fraction:.0%}" if counting.text else "new budget"
        return CardLine(short, latest.stale, f"{news}\n{counting.tip}".strip(), "warning")
    return counting


def _budget_news(figures: Figures, moves: int) -> str:
    baseline = figures.baseline()
    if baseline is None or baseline.moves == moves:
        return ""
    step = f"The last edit took the budget from {baseline.moves:,} to {moves:,} ticks."
    return f"{step} {explanations.NEW_BUDGET}"


def _without_a_win(
    figures: Figures, latest: Figure[Result], character: Character, skill: Skill, meant: bool
) -> CardText:
    result, verdict = latest.value, phrasing.verdict(latest.value)
    if result.status is not Status.UNBEATABLE:
        detail = result.detail[:1].upper() + result.detail[1:]
        return CardText(
            status=result.status,
            headline=CardLine(verdict, latest.stale, detail, "warning"),
            detail=CardLine(detail, latest.stale),
        )
    why = explanations.CAUSES[result.cause] if result.cause else ""
    new = ", a new budget" if _budget_news(figures, latest.moves) else ""
    budget = f"No paths in {phrasing.ticks(latest.moves, character.speed)}{new}."
    change = _change(figures, latest, character, skill)
    headline = CardLine(verdict, latest.stale, f"{why}\n{budget}\n{change.tip}".strip(), "bad")
    return CardText(
        status=result.status,
        # On a level meant for others this is no error, and "not meant for it" needs the room.
        headline=headline if meant else headline._replace(text="can't win", role="muted"),
        difficulty=1,
        change=change,
        detail=CardLine(f"{why}\n{budget}", latest.stale),
    )


def _headline(rated: Figure[Result], skill: Skill) -> CardLine:
    text = phrasing.difficulty(rated.value, skill.slip)
    return CardLine(text, rated.stale, explanations.difficulty(skill), "figure")


def _clears(rated: Figure[Result], skill: Skill) -> CardLine:
    chance = rated.value.clear[skill.slip]
    share = "under 10⁻³⁰⁸" if rated.value.clear_is_bound(skill.slip) else phrasing.percent(chance)
    tries = phrasing.attempts(rated.value.attempts(skill.slip) or math.inf)
    tip = f"Expected attempts until the first clear: {tries}.\n{explanations.difficulty(skill)}"
    return CardLine(f"Clears {share} of plays · {tries} attempts", rated.stale, tip)


def _paths(counted: Figure[Result], character: Character) -> CardLine:
    result = counted.value
    count = _count(result.log_winning)
    budget = phrasing.ticks(counted.moves, character.speed)
    tip = (
        f"{count} of {_count(result.log_total)} possible plays win within the budget of {budget}. "
        f"Path difficulty: {result.path_bits or 0:,.1f} bits.\n{explanations.PATHS}"
    )
    noun = "path" if count == "1" else "paths"
    return CardLine(f"{count} {noun}", counted.stale, tip, "muted")


def _count(log10: float | None) -> str:
    return "0" if log10 is None or log10 == -math.inf else phrasing.magnitude(log10)


def _change(figures: Figures, now: Figure[Result], character: Character, skill: Skill) -> CardLine:
    """What the last edit did, in points of difficulty."""
    baseline = figures.baseline()
    before = baseline.results.get(character.id) if baseline else None
    if baseline is None or before is None:
        return CardLine()
    old, new = _difficulty(before, skill), _difficulty(now.value, skill)
    if old is None or new is None:
        return CardLine()
    points = 100 * (new - old)
    size = f"{abs(points):.1f}" if abs(points) < 0.95 else f"{abs(points):.0f}"
    if size == "0.0":
        return CardLine()
    tip = [
        "The last edit, in points of difficulty:",
        f"Difficulty {_percent(before, old)} → {_percent(now.value, new)}",
        f"Shortest win {_shortest(before)} → {_shortest(now.value)}",
    ]
    if before.log_winning is not None and now.value.log_winning is not None:
        tip.append(f"Paths {_count(before.log_winning)} → {_count(now.value.log_winning)}")
    if news := _budget_news(figures, now.moves):
        tip.append(news)
    return CardLine(f"{'▲' if points > 0 else '▼'}{size}", now.stale, "\n".join(tip), "muted")


def _shortest(result: Result) -> str:
    return phrasing.plural(result.fewest_moves, "tick") if result.fewest_moves else "none"


def _percent(result: Result, difficulty: float) -> str:
    return phrasing.beatable_difficulty(difficulty) if result.status is Status.OK else "100%"


def _difficulty(result: Result, skill: Skill) -> float | None:
    return 1 if result.status is Status.UNBEATABLE else result.difficulty(skill.slip)
