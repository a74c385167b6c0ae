"""Wording that tables and reports share."""

from solver_core.phrasing import percent


def difficulty_text(clear_chance: float) -> str:
    """Of a beatable level, which must not read 100% however small its chance."""
    return percent(1 - max(clear_chance, 1e-9))
