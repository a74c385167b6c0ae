"""Two rules of thumb that compare a level with a character. Higher is harder in both."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby

from solver_core.analysis.findings import Choke, Score
from solver_core.model import Cell, Character, Enemy, Level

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
    (left, top), (right, bottom) = sorted((enemy.at, enemy.to if enemy.speed else enemy.at))
    return max(left - cell[0], 0, cell[0] - right) + max(top - cell[1], 0, cell[1] - bottom)
