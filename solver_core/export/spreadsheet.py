"""Figures as CSV: a row for each level, character and skill."""

import math
from collections.abc import Iterable, Iterator, Sequence

from solver_core.export.mechanics import mechanics_of
from solver_core.export.selection import Selection
from solver_core.formats.spreadsheet import as_text, csv_bytes
from solver_core.model import LegResult, LevelAnalysis, digits
from solver_core.model.results import SMALLEST_CHANCE

FIRST_COLUMNS = (
    *("order", "level", "level_name", "character", "character_name", "meant_for", "skill", "slip"),
    *("status", "cause", "moves", "fewest_moves", "clear", "difficulty", "attempts"),
    *("winning", "total", "log10_winning", "path_bits"),
)
"""All that an older Leapcount wrote."""
COLUMNS = (*FIRST_COLUMNS, "mechanics", "legs", "leg_moves", "leg_clear", "hardest_leg")

_EXACT_DIGITS = 15
"""A spreadsheet rounds any longer number."""


def figures_csv(selection: Selection, analyses: Iterable[LevelAnalysis]) -> bytes:
    rows = (row for analysis in analyses for row in _rows(selection, analysis))
    return csv_bytes([COLUMNS, *rows])


def _rows(selection: Selection, analysis: LevelAnalysis) -> Iterator[tuple[object, ...]]:
    level = selection.pack.level(analysis.level_id)
    mechanics = ", ".join(mechanics_of(level))
    for character in selection.characters:
        result = analysis.results[character.id]
        for skill in selection.skills:
            is_bound = result.clear_is_bound(skill.slip)
            yield (
                selection.number_of(level),
                *map(as_text, (level.id, level.label, character.id, character.label)),
                "yes" if character.id in analysis.meant_for else "no",
                as_text(skill.name),
                skill.slip,
                result.status,
                result.cause,
                analysis.moves,
                result.fewest_moves,
                f"<{SMALLEST_CHANCE}" if is_bound else result.clear.get(skill.slip),
                result.difficulty(skill.slip),
                f">{1 / SMALLEST_CHANCE:g}" if is_bound else _finite(result.attempts(skill.slip)),
                _count(result.winning),
                _count(result.total),
                _finite(result.log_winning),
                _finite(result.path_bits),
                mechanics,
                *_legs(result.legs, skill.slip),
            )


def _legs(legs: Sequence[LegResult], slip: float) -> tuple[object, ...]:
    """How many, each one's budget and clear chance, and the number of the hardest."""
    if not legs:
        return (None,) * 4
    chances = [leg.clear[slip] for leg in legs]
    return (
        len(legs),
        " | ".join(str(leg.moves) for leg in legs),
        " | ".join(f"<{SMALLEST_CHANCE}" if it <= SMALLEST_CHANCE else str(it) for it in chances),
        chances.index(min(chances)) + 1,
    )


def _count(count: int | None) -> str | None:
    if count is None:
        return None
    return digits(count) if count < 10**_EXACT_DIGITS else f"'{digits(count)}"


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None
