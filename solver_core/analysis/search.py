"""Depth-first search with backtracking, recorded so that it can be stepped through."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, TypeVar

from solver_core.runtime.job import Job

N = TypeVar("N", bound=Hashable)


class SearchEvent(StrEnum):
    ADVANCE = "advance"
    SOLVE = "solve"
    """An advance that reaches a solution."""
    BACKTRACK = "backtrack"


@dataclass(frozen=True, slots=True, eq=False)
class SearchStep(Generic[N]):
    """A node being pushed onto the solution stack, or popped from it."""

    event: SearchEvent
    node: N
    below: "SearchStep[N] | None" = field(repr=False)
    """The step that pushed the node under this one, so that all steps share one stack."""

    @property
    def stack(self) -> tuple[N, ...]:
        """The solution stack after this step, from the root up."""
        nodes = []
        step = self.below if self.event is SearchEvent.BACKTRACK else self
        while step:
            nodes.append(step.node)
            step = step.below
        return tuple(reversed(nodes))


@dataclass(frozen=True, slots=True)
class Branch(Generic[N]):
    """A chain of nodes without a fork. It ends at a fork, a dead end or a solution."""

    nodes: tuple[N, ...]
    parent: int | None
    children: tuple[int, ...]
    """In the order tried. Like `parent`, these are positions in `RecordedSearch.branches()`."""
    solved: bool


@dataclass(frozen=True, slots=True)
class RecordedSearch(Generic[N]):
    steps: tuple[SearchStep[N], ...]

    @property
    def visited(self) -> list[N]:
        """Every node, in the order first met."""
        return [step.node for step in self.steps if step.event is not SearchEvent.BACKTRACK]

    @property
    def solutions(self) -> list[tuple[N, ...]]:
        """The solution stack at each solution."""
        return [step.stack for step in self.steps if step.event is SearchEvent.SOLVE]

    def branches(self) -> list[Branch[N]]:
        """The search tree with its chains collapsed, parents first. The root stands alone."""
        pushes = [step for step in self.steps if step.event is not SearchEvent.BACKTRACK]
        forks = dict.fromkeys(pushes, 0)
        for step in pushes:
            if step.below:
                forks[step.below] += 1
        chains: list[list[SearchStep[N]]] = []
        children: list[list[int]] = []
        chain_of: dict[SearchStep[N] | None, int] = {}
        for step in pushes:
            if not step.below or not step.below.below or forks[step.below] > 1:
                if step.below:
                    children[chain_of[step.below]].append(len(chains))
                chains.append([])
                children.append([])
            chains[-1].append(step)
            chain_of[step] = len(chains) - 1
        return [
            Branch(
                nodes=tuple(step.node for step in chain),
                parent=chain_of.get(chain[0].below),
                children=tuple(after),
                solved=chain[-1].event is SearchEvent.SOLVE,
            )
            for chain, after in zip(chains, children, strict=True)
        ]


def depth_first(
    root: N,
    choices: Callable[[N], Iterable[N]],
    is_solution: Callable[[N], bool],
    job: Job | None = None,
) -> RecordedSearch[N]:
    """Visit each node that `root` leads to once, trying `choices(node)` in the order given.

    A solution is a leaf, and the search goes on after it to find the others.
    """
    steps: list[SearchStep[N]] = []
    seen: set[N] = set()
    stack: list[tuple[SearchStep[N], Iterator[N]]] = []

    def push(node: N, below: SearchStep[N] | None) -> None:
        solved = is_solution(node)
        seen.add(node)
        steps.append(SearchStep(SearchEvent.SOLVE if solved else SearchEvent.ADVANCE, node, below))
        stack.append((steps[-1], iter(() if solved else choices(node))))

    push(root, None)
    while stack:
        if job:
            job.check()
        top, untried = stack[-1]
        for node in untried:
            if node not in seen:
                push(node, top)
                break
        else:
            stack.pop()
            steps.append(SearchStep(SearchEvent.BACKTRACK, top.node, top.below))
    return RecordedSearch(tuple(steps))
