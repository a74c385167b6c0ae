"""Lays the route tree out as a list, like a graph of commits.

The way to the goal runs straight down, and only side branches are indented, so even a tree that is
hundreds of forks deep stays narrow.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from solver_core.analysis.findings import Floor, RouteTree
from solver_core.analysis.search import Branch
from solver_core.model.grid import describe_area


class BranchRole(StrEnum):
    START = "Start"
    FORK = "Fork"
    GOAL = "Goal"
    DETOUR = "Side way"
    DEAD_END = "Dead end"
    HOPELESS = "No way on"


@dataclass(slots=True)
class TreeRow:
    branch: Branch[Floor]
    role: BranchRole
    lane: int
    parent_lane: int | None
    wins: bool
    """The search found a goal in it or below it."""
    passing: dict[int, bool] = field(default_factory=dict)
    """The lanes whose lines run past this row, and whether each leads to a goal."""
    onward: bool | None = None
    """If a line leaves it downward, whether that leads to a goal."""


def rows_of(tree: RouteTree) -> list[TreeRow]:
    branches = tree.branches
    sizes, wins = [1] * len(branches), [branch.solved for branch in branches]
    for index in reversed(range(len(branches))):
        if (parent := branches[index].parent) is not None:
            sizes[parent] += sizes[index]
            wins[parent] |= wins[index]

    rows = []
    waiting: list[tuple[int, int, int | None, dict[int, bool]]] = [(0, 0, None, {})]
    while waiting:
        index, lane, parent_lane, passing = waiting.pop()
        branch = branches[index]
        rows.append(TreeRow(branch, _role(branch, tree), lane, parent_lane, wins[index], passing))
        if branch.children:
            main = max(branch.children, key=lambda child: (wins[child], sizes[child]))
            rows[-1].onward, beside = wins[main], passing | {lane: wins[main]}
            waiting.append((main, lane, lane, passing))
            sides = (child for child in reversed(branch.children) if child != main)
            waiting += [(child, lane + 1, lane, beside) for child in sides]
    return rows


def describe(floor: Floor) -> str:
    """Such as "columns 4–9, row 12, with key A"."""
    keys = f", with key{'s' * (len(floor.keys) > 1)} {' '.join(floor.keys)}"
    return describe_area(floor.area) + keys * bool(floor.keys)


def span(floors: Sequence[Floor], tall: bool) -> str:
    """Where a chain begins and ends, such as "col 59 → 188", with the keys held at its end."""
    first, last = floors[0].area, floors[-1].area
    if len(floors) > 1:
        by_row = first.y != last.y and (tall or first.x == last.x)
        text = f"row {first.y} → {last.y}" if by_row else f"col {first.x} → {last.x}"
    else:
        text = describe_area(first).replace("columns", "col").replace("column", "col")
    keys = next((each.keys for each in reversed(floors) if not each.is_goal), "")
    return text + f" · {keys}" * bool(keys)


def _role(branch: Branch[Floor], tree: RouteTree) -> BranchRole:
    if branch.parent is None:
        return BranchRole.START
    if branch.children:
        return BranchRole.FORK
    if branch.solved:
        return BranchRole.GOAL
    if not branch.nodes[-1].leads_to_goal:
        return BranchRole.HOPELESS
    return BranchRole.DEAD_END if branch.nodes[-1] in tree.dead_ends else BranchRole.DETOUR
