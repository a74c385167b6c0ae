"""One level's figures, a stage at a time, with each character's graph built only once."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from solver_core.counting.budget import automatic_budget
from solver_core.counting.chance import clear_chances
from solver_core.counting.exact import exact_cost, exact_count
from solver_core.counting.graph import MoveGraph, build_graph
from solver_core.counting.kept_chances import KeptChances
from solver_core.counting.legs import LegSolver
from solver_core.counting.shortest import shortest_win, shortest_win_without_enemies
from solver_core.errors import InvalidValueError, TooLargeError
from solver_core.model import Cause, Character, LegResult, Level, Result, Status, Tile
from solver_core.model.limits import MAX_MOVES
from solver_core.movement.legs import legs_of
from solver_core.runtime.job import Job
from solver_core.runtime.memo import Memo


class Reachability(NamedTuple):
    """What a character's graph shows before the budget is known."""

    shortest_without_enemies: int | None = None
    failure: Result | None = None
    """The whole result, when the level is incomplete or too large for this character."""
    tick_cost: int = 0
    """The graph's, which may be too large to keep."""
    top_degree: int = 1


class LevelSolver:
    """Threads may share one. Solvers of levels that play alike may share their `memo`,
    and those of a level and its edits their `kept` chances.
    """

    def __init__(
        self,
        level: Level,
        characters: Iterable[Character],
        memo: Memo | None = None,
        kept: KeptChances | None = None,
    ) -> None:
        self.level = level
        self.characters = {character.id: character for character in characters}
        self.meant_for = tuple(id_ for id_ in self.characters if level.is_meant_for(id_))
        self._memo, self._kept = memo or Memo(), kept
        meant_for = [self.characters[id_] for id_ in self.meant_for]
        self.legs = [LegSolver(level, leg, meant_for, self._memo) for leg in legs_of(level)]

    def graph(self, character_id: str, job: Job) -> MoveGraph | None:
        """None if the character has no start or does not fit. Raises `TooLargeError`."""
        if character_id not in self.characters:
            raise InvalidValueError(f"there is no character {character_id!r}")
        build = partial(build_graph, self.level, self.characters[character_id], job)
        return self._memo.get(("graph", character_id), job, build)

    def explore(self, character_id: str, job: Job) -> Reachability:
        explore = partial(self._explore, character_id, job)
        return self._memo.get(("explore", character_id), job, explore)

    def budget(self, job: Job) -> int:
        if self.level.moves is not None:
            return self.level.moves
        wins = [self.explore(id_, job).shortest_without_enemies for id_ in self.meant_for]
        return automatic_budget(self.level, wins)

    def verdict(self, character_id: str, job: Job, budget: int | None = None) -> Result:
        """The status, with the shortest win or the cause. Pass `budget` if it is known already."""
        if failure := self.explore(character_id, job).failure:
            return failure
        budget = budget or self.budget(job)
        decide = partial(self._verdict, character_id, budget, job)
        return self._memo.get(("verdict", character_id, budget), job, decide)

    def chances(self, character_id: str, slip: float, budget: int, job: Job) -> list[float]:
        """The clear chance of each leg in force, or else that of the whole level."""
        return self.chances_by_slip(character_id, [slip], budget, job)[0]

    def chances_by_slip(
        self, character_id: str, slips: Sequence[float], budget: int, job: Job
    ) -> list[list[float]]:
        """As `chances`, for as many skills as `clear_chances` takes at once."""
        result = self.verdict(character_id, job, budget)
        if result.status is not Status.OK:
            return [[0.0] for _ in slips]
        character, count = self.characters[character_id], len(result.legs)
        by_leg = [
            _chances(
                leg.graph_of_wins(character, job),
                leg.budget(job),
                slips,
                job.part(index / count, (index + 1) / count),
            )
            for index, leg in enumerate(self.legs[:count])
        ] or [self._whole_chances(character, slips, budget, job)]
        return [list(chances) for chances in zip(*by_leg, strict=True)]

    def count_cost(self, character_id: str, budget: int, job: Job) -> int:
        found = self.explore(character_id, job)
        return exact_cost(found.tick_cost, found.top_degree, budget)

    def count(self, character_id: str, budget: int, job: Job, *, wins_only: bool) -> dict[str, Any]:
        """The fields of a `Result` that one exact count gives. Raises `TooLargeError`."""
        graph, name = self.graph(character_id, job), "winning" if wins_only else "total"
        assert graph is not None
        count = exact_count(graph, budget, job, wins_only=wins_only)
        return {name: count, f"log_{name}": math.log10(count)}

    def _whole_chances(
        self, character: Character, slips: Sequence[float], budget: int, job: Job
    ) -> list[float]:
        graph = self.graph(character.id, job)
        if graph and self._kept and len(slips) == 1:
            return [self._kept.clear_chance(self.level, character, graph, budget, slips[0], job)]
        return _chances(graph, budget, slips, job)

    def _with_legs(self, result: Result, character: Character, job: Job) -> Result:
        legs = []
        for index, leg in enumerate(self.legs):
            try:
                ticks = leg.shortest_win(character, job)
            except TooLargeError as error:
                return Result(status=Status.TOO_LARGE, detail=str(error))
            if ticks is None:
                return replace(result, failed_leg=index)
            legs.append(LegResult(moves=leg.budget(job), fewest_moves=ticks))
        return replace(result, legs=tuple(legs))

    def _verdict(self, character_id: str, budget: int, job: Job) -> Result:
        without_enemies = self.explore(character_id, job).shortest_without_enemies
        graph = self.graph(character_id, job)
        assert graph is not None
        enemies_may_be_the_cause = without_enemies is not None and without_enemies <= budget
        limit = min(4 * budget, MAX_MOVES) if enemies_may_be_the_cause else budget
        shortest = shortest_win(graph, limit, job, likely=without_enemies or 0)
        if shortest is not None and shortest <= budget:
            result = Result(status=Status.OK, fewest_moves=shortest)
            return self._with_legs(result, self.characters[character_id], job)
        if without_enemies is None:
            cause = Cause.TERRAIN
        else:
            cause = Cause.ENEMIES if enemies_may_be_the_cause and shortest is None else Cause.MOVES
        return Result(status=Status.UNBEATABLE, cause=cause, winning=0, log_winning=-math.inf)

    def _explore(self, character_id: str, job: Job) -> Reachability:
        start = self.level.start_of(character_id)
        has_goal = any(Tile.GOAL in row for row in self.level.rows)
        lacks = [name for name, there in (("start", start), ("goal", has_goal)) if not there]
        if start is None or lacks:
            return _incomplete(f"The level has no {' and no '.join(lacks)}.")
        try:
            graph = self.graph(character_id, job)
        except TooLargeError as error:
            return Reachability(failure=Result(status=Status.TOO_LARGE, detail=str(error)))
        if graph is None:
            return _incomplete(
                f"The body does not fit at the start, in column {start[0]}, row {start[1]}."
            )
        shortest = shortest_win_without_enemies(graph, job)
        return Reachability(shortest, None, graph.tick_cost, graph.top_degree)


def _chances(graph: MoveGraph | None, budget: int, slips: Sequence[float], job: Job) -> list[float]:
    assert graph is not None
    return clear_chances(graph, budget, slips, job)


def _incomplete(detail: str) -> Reachability:
    nothing = Result(status=Status.INCOMPLETE, detail=detail, winning=0, total=0)
    return Reachability(failure=replace(nothing, log_winning=-math.inf, log_total=-math.inf))
