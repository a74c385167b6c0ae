"""The size limits of a pack, and checks whose errors name the limit."""

from collections.abc import Iterable

from solver_core.errors import InvalidValueError

MAX_SIDE = 2_048
MAX_CELLS = 300_000
MAX_MOVES = 20_000
MAX_ENEMIES = 2_000
MAX_ENEMY_SPEED = 30
"""In steps a second. Lifts have the same limit."""
MAX_LIFTS = 200
MAX_PORTALS = 200
MAX_CHECKPOINTS = 100
MAX_MARKS = 200
MAX_ACCEPTED = 1_000
MAX_NOTE = 1_000
"""In letters, for a mark's note and for the reason why a problem is accepted."""
MAX_VIA_POINTS = 64
MAX_MOVER_WIDTH = 32
MAX_MOVER_HEIGHT = 8
MAX_SPRING_HEIGHT = 32
MAX_DELAY = 10_000
"""In steps, for a mover's `wait`, `gone` and `offset`."""
MAX_LEVELS = 1_000
MAX_ROOMS = MAX_LEVELS
MAX_CHARACTERS = 16
MAX_FILE_BYTES = 64 * 1024 * 1024


def require_range(key: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        allowed = f"{low:,}" if low == high else f"from {low:,} to {high:,}"
        raise InvalidValueError(f"{key} is {value:,}; it must be {allowed}")


def require_at_most(count: int, limit: int, plural: str) -> None:
    if count > limit:
        raise InvalidValueError(f"{count:,} {plural} is over the limit of {limit:,}")


def require_size(width: int, height: int) -> None:
    """Refuse a grid that is empty or too big. Call it before building one."""
    if width < 1 or height < 1:
        raise InvalidValueError("a level needs at least one row and one column")
    require_at_most(max(width, height), MAX_SIDE, "cells a side")
    require_at_most(width * height, MAX_CELLS, "cells in a level")


def require_unique(ids: Iterable[str], plural: str) -> None:
    seen: set[str] = set()
    for id_ in ids:
        if id_ in seen:
            raise InvalidValueError(f"two {plural} have the id {id_!r}")
        seen.add(id_)
