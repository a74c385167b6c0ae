"""A maze reduced to its forks and dead ends, as the route tree reduces a level."""

import math
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from editor.cli.demos.output import DemoOutput, Drawing
from solver_core.analysis.search import Branch, SearchEvent, depth_first
from solver_core.model import Cell
from solver_core.phrasing import plural
from solver_core.runtime.job import Job

_MAZE = (
    "###############",
    "#S    #       #",
    "### # # ### ###",
    "#   #     #   #",
    "# ####### ### #",
    "#     #     # #",
    "# ### # ##### #",
    "#   # #     #G#",
    "###############",
)
_OPEN = {(x, y): mark for y, row in enumerate(_MAZE) for x, mark in enumerate(row) if mark != "#"}
_START, _GOAL = (next(cell for cell in _OPEN if _OPEN[cell] == mark) for mark in "SG")


def run(job: Job) -> DemoOutput:
    search = depth_first(_START, _neighbours, lambda cell: cell == _GOAL, job)
    branches, letters = search.branches(), iter(ascii_lowercase)
    ends = [branch.nodes[-1] for branch in branches]
    names = {cell: _OPEN[cell].strip() or next(letters) for cell in ends}
    (path,) = search.solutions

    def named(stack: Sequence[Cell]) -> list[str]:
        return [names[cell] for cell in stack if cell in names]

    operations = []
    for step in search.steps:
        if step.node in names:
            verb = "pop" if step.event is SearchEvent.BACKTRACK else "push"
            operations.append(f"{verb:<4} {names[step.node]}   {' '.join(named(step.stack))}")
        if step.event is SearchEvent.SOLVE:
            break
    kinds = [_kind(branch) for branch in branches]
    return DemoOutput(
        {
            "rows": list(_MAZE),
            "cells": len(_OPEN),
            "tree": [
                {
                    "name": names[cell],
                    "kind": kind,
                    "cell": list(cell),
                    "children": [names[ends[child]] for child in branch.children],
                }
                for cell, kind, branch in zip(ends, kinds, branches, strict=True)
            ],
            "solution_stack": named(path),
            "steps": len(path) - 1,
        },
        [
            f"A corridor offers no choice, so these {len(_OPEN)} open cells come down to a start, "
            f"a goal, {plural(kinds.count('fork'), 'fork')} and "
            f"{plural(kinds.count('dead end'), 'dead end')}.",
            Drawing(
                [
                    "".join(_cell_text(names, (x, y)) for x in range(len(row)))
                    for y, row in enumerate(_MAZE)
                ]
            ),
            Drawing(["S", *_tree_lines(branches, names, branches[0], "")]),
            "A depth-first search tries the way nearest the goal first. It pushes each place that "
            "it comes to on a stack, and pops it when every way on has failed:",
            Drawing(operations),
            f"At the goal the stack is the solution: {' → '.join(named(path))}, in "
            f"{plural(len(path) - 1, 'step')}.",
        ],
    )


def _neighbours(cell: Cell) -> list[Cell]:
    x, y = cell
    beside = (each for each in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)) if each in _OPEN)
    return sorted(beside, key=lambda each: math.dist(each, _GOAL))


def _kind(branch: Branch[Cell]) -> str:
    if branch.parent is None:
        return "start"
    return "goal" if branch.solved else "fork" if branch.children else "dead end"


def _cell_text(names: dict[Cell, str], cell: Cell) -> str:
    return names.get(cell, "").ljust(2) if cell in _OPEN else "##"


def _tree_lines(
    branches: list[Branch[Cell]], names: dict[Cell, str], parent: Branch[Cell], indent: str
) -> Iterator[str]:
    for child in parent.children:
        branch, last = branches[child], child == parent.children[-1]
        length = plural(len(branch.nodes), "step")
        text = f"{names[branch.nodes[-1]]}  {_kind(branch)}, {length}"
        yield indent + ("└─ " if last else "├─ ") + text
        yield from _tree_lines(branches, names, branch, indent + ("   " if last else "│  "))
