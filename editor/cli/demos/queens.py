"""Eight queens, by the route tree's backtracking search and by Z3."""

from collections import defaultdict
from collections.abc import Iterator

import z3

from editor.cli.demos.output import DemoOutput, Drawing, Table
from solver_core.analysis.search import depth_first
from solver_core.runtime.job import Job
from solver_core.sat.checking import new_context
from solver_core.sat.counter import ModelCounter

_SIZE = 8
_Placement = tuple[int, ...]
"""The column of the queen in each row so far."""


def run(job: Job) -> DemoOutput:
    empty: _Placement = ()
    search = depth_first(empty, _with_one_more, lambda placement: len(placement) == _SIZE, job)
    by_search, by_z3, first = len(search.solutions), _count_by_z3(job), search.solutions[0][-1]
    anywhere, one_a_row, visited = (_SIZE**2) ** _SIZE, _SIZE**_SIZE, len(search.visited)
    return DemoOutput(
        {
            "solutions": {"search": str(by_search), "z3": str(by_z3)},
            "space": {
                "anywhere": str(anywhere),
                "one_a_row": str(one_a_row),
                "nodes_visited": str(visited),
            },
            "first_solution": list(first),
        },
        [
            "Place eight queens so that none attacks another. How the problem is stated decides "
            "how much there is to search:",
            Table(
                ("Search", "Positions"),
                [
                    ("Each queen on any square: 64⁸", f"{anywhere:,}"),
                    ("One queen to a row: 8⁸", f"{one_a_row:,}"),
                    ("Only legal placements: nodes visited", f"{visited:,}"),
                ],
            ),
            "The last is the search that builds the route tree. From the empty board, which is "
            "one of the nodes, it adds a queen to the next row, and takes one back when no square "
            "there is safe. Its first solution:",
            Drawing([" ".join(".Q"[x == column] for x in range(_SIZE)) for column in first]),
            Table(("Counted by", "Solutions"), [("Backtracking", by_search), ("Z3", by_z3)]),
        ],
    )


def _with_one_more(placement: _Placement) -> Iterator[_Placement]:
    row = len(placement)
    for column in range(_SIZE):
        if all(abs(column - x) not in (0, row - y) for y, x in enumerate(placement)):
            yield (*placement, column)


def _count_by_z3(job: Job) -> int:
    context, sides = new_context(), range(_SIZE)
    queens = {(x, y): z3.Bool(f"q{x}_{y}", context) for x in sides for y in sides}
    lines: defaultdict[tuple[str, int], list[z3.BoolRef]] = defaultdict(list)
    for (x, y), queen in queens.items():
        for line in (("row", y), ("column", x), ("rising", x + y), ("falling", x - y)):
            lines[line].append(queen)
    rules = [z3.AtMost(*line, 1) for line in lines.values()]
    rules += [z3.Or(lines["row", y]) for y in sides]
    return ModelCounter(queens.values(), rules, logic="QF_FD", job=job).count().models
