"""A tiny level, counted by Z3, by the engine, and by a formula that lacks some constraints."""

from dataclasses import replace
from itertools import pairwise

import z3

from editor.cli.demos.output import DemoOutput, Drawing, Table
from solver_core.counting import analyze_level
from solver_core.model import Character, Level
from solver_core.runtime.job import Job
from solver_core.sat.checking import new_context
from solver_core.sat.counter import ModelCounter
from solver_core.sat.encoding import encode
from solver_core.sat.plays import play_counter

_TICKS, _COLUMNS = 5, 4
_CORRIDOR = Level("corridor", ("....", "..G.", "####"), start=(0, 1), moves=_TICKS)
_TANK = Character("tank", name="Tank", jump_height=0, forward_only=True)
_JUMPER = replace(_TANK, id="jumper", name="Jumper", jump_height=2, jump_distance=4)


def run(job: Job) -> DemoOutput:
    figures, rows = {}, []
    for character in (_TANK, _JUMPER):
        counts = {"z3": _by_z3(character, job), "engine": _by_engine(character, job)}
        figures[character.id] = {
            way: {"winning": str(won), "total": str(total), "path_difficulty": 1 - won / total}
            for way, (won, total) in counts.items()
        }
        for way, (won, total) in zip(("Z3", "the engine"), counts.values(), strict=True):
            rows.append((f"{character.label}, by {way}", won, total, f"{1 - won / total:.4f}"))
    loose = _loose_counts(job)
    models, present, grounded, sound = loose.values()

    return DemoOutput(
        {"moves": _TICKS, **figures, "loose": {key: str(count) for key, count in loose.items()}},
        [
            f"The Tank starts at S with {_TICKS} ticks to reach G. On each it waits or steps "
            "right. The Jumper is the same, but can also jump two tiles high and four far.",
            Drawing([_CORRIDOR.rows[0], "S" + _CORRIDOR.rows[1][1:], _CORRIDOR.rows[2]]),
            Table(("Counted for", "Winning", "Total", "Path difficulty"), rows),
            "Patil and Santolucito's talk on model counting for platformers states the corridor "
            f"more loosely, with a Boolean for each cell of a 2×{_COLUMNS} grid at each time from "
            f"0 to {_TICKS}. Row 1, column 0 is true at time 0. At most one cell is true at a "
            "time. A true cell of row 1 past column 0 needs that cell or its left neighbour true "
            f"one step before. Row 1, column 2 is true at time {_TICKS}.",
            f"That has {models} models. Nothing says that some cell is true, and nothing "
            "constrains row 0 or column 0, so the Tank may vanish, visit row 0 and reappear in "
            "column 0. Closing the holes one by one leaves the real paths:",
            Table(
                ("Constraints", "Models"),
                [
                    ("As stated", models),
                    ("and the Tank is always somewhere", present),
                    ("and never in row 0", grounded),
                    ("and never goes back to column 0", sound),
                ],
            ),
            "The talk reports 55, which these constraints do not give.",
        ],
    )


def _by_z3(character: Character, job: Job) -> tuple[int, int]:
    def count(wins_only: bool) -> int:
        encoding = encode(_CORRIDOR, character.id, [character], wins_only=wins_only, job=job)
        return play_counter(encoding, job).count().models

    return count(wins_only=True), count(wins_only=False)


def _by_engine(character: Character, job: Job) -> tuple[int, int]:
    result = analyze_level(_CORRIDOR, [character], (), job=job).results[character.id]
    assert result.winning is not None and result.total is not None
    return result.winning, result.total


def _loose_counts(job: Job) -> dict[str, int]:
    """The model count of the talk's encoding, and again after adding each missing constraint."""
    context = new_context()
    upper, lower = (
        [[z3.Bool(f"t{t}_{row}_{j}", context) for j in range(_COLUMNS)] for t in range(_TICKS + 1)]
        for row in range(2)
    )
    grids = [above + below for above, below in zip(upper, lower, strict=True)]
    stated = [lower[0][0], lower[_TICKS][2], *(z3.AtMost(*grid, 1) for grid in grids)]
    stated += [
        z3.Implies(now[j], z3.Or(before[j], before[j - 1]))
        for before, now in pairwise(lower)
        for j in range(1, _COLUMNS)
    ]
    additions = {
        "models": stated,
        "always_somewhere": [z3.Or(grid) for grid in grids],
        "never_in_row_0": [z3.Not(cell) for row in upper for cell in row],
        "never_back": [z3.Implies(now[0], before[0]) for before, now in pairwise(lower)],
    }
    counter, counts = ModelCounter((cell for grid in grids for cell in grid), job=job), {}
    for name, constraints in additions.items():
        counter.add(*constraints)
        counts[name] = counter.count().models
    return counts
