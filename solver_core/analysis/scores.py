"""Two rules of thumb that compare a level with a character. Higher is harder in both."""

import sys
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from solver_core.analysis.findings import Choke, Score
from solver_core.model import Cell, Character, Enemy, Level, Rect
from solver_core.model.grid import line

KIND_VALUES = {"walker": 1.0, "flying": 1.5, "spiky": 2.0, "flying_spiky": 3.0}
SPEED_RANKS = (0, 2, 5, 10)
"""The top speed of ranks 1 to 4. Anything faster has rank 5."""
TRAIT_VALUES = {"hearts": 2.0, "stomp": 2.0, "air_jumps": 1.0, "wall_jump": 1.0, "smash": 1.0}
DASH_VALUE = 1.0


def strength_score(
    level: Level, character: Character, slip: float, enemy_skill: float = 1.0
) -> Score:
    """The enemies' strength against the character's, each scaled by its side's skill.

    A player's skill is 1 − slip. Enemies never slip, so theirs is 1 unless it is given.
    """
    enemies = sum(KIND_VALUES[level.kind_of(each)] * speed_rank(each) for each in level.enemies)
    own = sum(value * getattr(character, trait) for trait, value in TRAIT_VALUES.items())
    return Score(enemies * enemy_skill, (own + DASH_VALUE * bool(character.dash)) * (1 - slip))


def speed_rank(enemy: Enemy) -> int:
    return 1 + bisect_left(SPEED_RANKS, enemy.speed if enemy.span else 0)


def choke_score(level: Level, character: Character, chokes: Sequence[Choke]) -> Score:
    """Each choke point counts for the player if the start is nearer to it than any enemy."""
    start = level.start_of(character.id)
    against = in_favour = 0.0
    for point in choke_points(chokes):
        assert start is not None
        cells = [cell for choke in point for cell in choke.cells]
        strength = max(choke.strength for choke in point)
        from_start = min(abs(x - start[0]) + abs(y - start[1]) for x, y in cells)
        if any(
            enemy_distance(enemy, cell) <= from_start for enemy in level.enemies for cell in cells
        ):
            against += strength
        else:
            in_favour += strength
    return Score(against, in_favour)


def choke_points(chokes: Sequence[Choke]) -> list[list[Choke]]:
    """Runs of neighbouring chokes: a tunnel is one choke point, however long."""
    runs = groupby(enumerate(chokes), key=lambda entry: entry[1].line - entry[0])
    return [[choke for _, choke in run] for _, run in runs]


def enemy_distance(enemy: Enemy, cell: Cell) -> int:
    """The steps from a cell to the nearest one that the enemy ever covers."""
    (x, y), wider, taller = cell, enemy.width - 1, enemy.height - 1
    steps = (
        max(left - x, 0, x - (left + width - 1 + wider))
        + max(top - taller - y, 0, y - (top + height - 1))
        for left, top, width, height in _positions(enemy)
    )
    return min(steps, default=sys.maxsize)


@lru_cache(maxsize=2048)
def _positions(enemy: Enemy) -> tuple[Rect, ...]:
    """Where it ever is: a block for each straight line, and for each cell of a slanted one."""
    first = enemy.cell_after(0) if not enemy.speed else enemy.at
    areas = [Rect(*first, 1, 1)] if first else []
    for a, b in pairwise(enemy.corners if enemy.speed else ()):
        straight = a[0] == b[0] or a[1] == b[1]
        areas += [Rect.spanning(a, b)] if straight else [Rect(*cell, 1, 1) for cell in line(a, b)]
    return tuple(areas)
