"""Difficulty as 1 − wins/total, on the full boards of tic-tac-toe."""

import z3

from editor.cli.demos.output import DemoOutput, Drawing, Table
from solver_core.runtime.job import Job
from solver_core.sat.checking import new_context
from solver_core.sat.counter import ModelCounter

_ROWS = [(3 * row, 3 * row + 1, 3 * row + 2) for row in range(3)]
_LINES = [*_ROWS, *zip(*_ROWS, strict=True), (0, 4, 8), (2, 4, 6)]


def run(job: Job) -> DemoOutput:
    context = new_context()
    is_x = [z3.Bool(f"x{cell}", context) for cell in range(9)]
    is_o = [z3.Not(cell) for cell in is_x]
    x_line, o_line = _has_line(is_x), _has_line(is_o)
    lead = _marks(is_x) - _marks(is_o)
    rules = z3.Or(lead == 0, lead == 1), z3.Not(z3.And(x_line, o_line))
    counter = ModelCounter(is_x, rules, job=job)

    boards, wins = counter.count().models, {}
    for player, line in (("X", x_line), ("O", o_line)):
        with counter.assuming(line):
            wins[player] = counter.count().models
    with counter.assuming(z3.Not(z3.Or(x_line, o_line))):
        draws = counter.count().models
        (draw,) = counter.models(limit=1)
    difficulty = {player: 1 - count / boards for player, count in wins.items()}

    return DemoOutput(
        {
            "boards": str(boards),
            "draws": str(draws),
            "wins": {player: str(count) for player, count in wins.items()},
            "difficulty": difficulty,
        },
        [
            "A full board of tic-tac-toe is nine Booleans, each true for X and false for O. X has "
            "as many marks as O or one more, and they do not both have a line.",
            f"Z3 finds a board, is forbidden that one and is asked again, until none is left: "
            f"{boards} boards. Here is one of the {draws} draws:",
            Drawing([" ".join("OX"[draw[f"x{cell}"]] for cell in row) for row in _ROWS]),
            "Pushing one more constraint, that a player has a line, counts that player's wins. "
            "Difficulty is 1 − wins/boards.",
            Table(
                ("Player", "Wins", "Boards", "Difficulty"),
                [(player, wins[player], boards, f"{difficulty[player]:.4f}") for player in wins],
            ),
        ],
    )


def _has_line(marked: list[z3.BoolRef]) -> z3.BoolRef:
    return z3.Or([z3.And([marked[cell] for cell in line]) for line in _LINES])


def _marks(marked: list[z3.BoolRef]) -> z3.ArithRef:
    return z3.Sum([z3.If(cell, 1, 0) for cell in marked])
