"""Finds the problems of a level."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set

import numpy as np

from solver_core.analysis.blockage import find_blockage
from solver_core.analysis.character_analysis import CharacterAnalysis, NoPlaysError
from solver_core.analysis.checkpoints import checkpoint_faults
from solver_core.analysis.clusters import bounds, clusters
from solver_core.analysis.findings import Trap
from solver_core.analysis.intent import intent_faults
from solver_core.analysis.marginal import marginal_problem
from solver_core.analysis.obstacles import fits
from solver_core.analysis.problems import (
    ALL_KINDS,
    Fault,
    Problem,
    ProblemKind,
)
from solver_core.analysis.reach import find_reach
from solver_core.analysis.rooms import RoomFault, room_faults
from solver_core.analysis.traps import find_traps
from solver_core.counting.analysis import analyze_with
from solver_core.counting.solver import LevelSolver
from solver_core.errors import TooLargeError
from solver_core.model import KEYS, Cell, Character, Level, LevelAnalysis, Rect, Status, Tile
from solver_core.model.grid import describe_area
from solver_core.phrasing import listed, plural
from solver_core.runtime.job import Job

_MAX_COIN_PROBLEMS = 5


def inspect_level(
    characters: Sequence[Character],
    kinds: Set[ProblemKind],
    stop_if_too_large: bool,
    level: Level,
    slip: float | None,
    job: Job,
) -> tuple[list[Problem], LevelAnalysis | None]:
    """A level's own problems and, given a slip, its figures."""
    solver = LevelSolver(level, characters)
    # An accepted problem is matched by its text, which needs the whole check.
    stops = stop_if_too_large and all(it.kind != ProblemKind.TOO_LARGE for it in level.accepted)
    if stops and (problem := _first_too_large(solver, job.part(0, 0.5))):
        return [problem], None
    problems = level_problems(solver, job.silent(), kinds)
    if slip is None:
        return problems, None
    return problems, analyze_with(solver, [slip], job.part(0.5, 1))


def _first_too_large(solver: LevelSolver, job: Job) -> Problem | None:
    """Finding that a level is too large takes seconds for each character."""
    level, ids = solver.level, solver.meant_for
    for index, id_ in enumerate(ids):
        name = solver.characters[id_].label
        job.report(index / len(ids), f"{level.label}: {name}")
        failure = solver.explore(id_, job.silent()).failure
        # After the last character there is no time left to save.
        if failure and failure.status is Status.TOO_LARGE and id_ != ids[-1]:
            text = f"{name}: {failure.detail} The level was not checked any further."
            return Problem(ProblemKind.TOO_LARGE, level.id, text, (id_,))
    return None


def level_problems(
    solver: LevelSolver, job: Job, kinds: Set[ProblemKind] = ALL_KINDS
) -> list[Problem]:
    """Those that depend on neither the skill nor the other levels, the most serious first."""
    level = solver.level
    problems = []
    failures: defaultdict[tuple[ProblemKind, str], list[Character]] = defaultdict(list)
    traps: defaultdict[Trap, list[Character]] = defaultdict(list)
    faults: defaultdict[Fault, list[Character]] = defaultdict(list)
    touched = np.zeros((level.height, level.width), np.bool_)
    targets = _targets(level) if ProblemKind.UNREACHABLE in kinds else []
    for id_ in solver.meant_for:
        character = solver.characters[id_]
        try:
            analysis = CharacterAnalysis(solver, id_, job)
            if blockage := find_blockage(analysis, job):
                text = f"{character.label} {blockage.text}. {blockage.note}".rstrip()
                area = Rect(*blockage.place, 1, 1)
                problems.append(Problem(ProblemKind.UNBEATABLE, level.id, text, (id_,), area))
            if ProblemKind.MARGINAL in kinds and (marginal := marginal_problem(analysis, job)):
                problems.append(marginal)
            for trap in find_traps(analysis, job) if ProblemKind.TRAP in kinds else ():
                traps[trap].append(character)
            found = intent_faults(analysis, job, kinds)
            if kinds & {ProblemKind.STRANDED, ProblemKind.CHECKPOINT}:
                found += checkpoint_faults(analysis, job)
            for fault in dict.fromkeys(found):
                faults[fault].append(character)
            if targets:
                touched |= find_reach(analysis, job).cells
                targets = [cells for cells in targets if not any(touched[y, x] for x, y in cells)]
        except NoPlaysError as error:
            failures[ProblemKind(error.status), str(error)].append(character)
        except TooLargeError as error:
            failures[ProblemKind.TOO_LARGE, str(error)].append(character)

    for (kind, detail), who in failures.items():
        of_level = kind is ProblemKind.INCOMPLETE and len(who) == len(solver.meant_for)
        text = detail if of_level else f"{_names(who)}: {detail}"
        # If it has a start and a goal, "incomplete" means that the body does not fit.
        cramped = kind is ProblemKind.INCOMPLETE and level.find(Tile.GOAL)
        start = level.start_of(who[0].id) if cramped else None
        problems.append(Problem(kind, level.id, text, _ids(who), start and Rect(*start, 1, 1)))
    for trap, who in traps.items():
        timing = "the lifts' timing or " if level.lifts else ""
        unless = "" if trap.always else f", depending on {timing}what was picked up first"
        text = f"{_names(who)} can get stuck at {describe_area(trap.area)}{unless}."
        problems.append(Problem(ProblemKind.TRAP, level.id, text, _ids(who), trap.area))
    for fault, who in faults.items():
        text = fault.said_of(who)
        problems.append(Problem(fault.kind, level.id, text, _ids(who), fault.place, fault.route))
    if level.rooms and ProblemKind.ROOM in kinds:
        problems += _room_problems(solver, job)
    problems += _blocked_portals(level, [solver.characters[id_] for id_ in solver.meant_for])
    if solver.meant_for and not failures:
        problems += _unreachable(level, targets)
    return sorted(
        (p for p in problems if p.kind in kinds), key=lambda p: list(ProblemKind).index(p.kind)
    )


def _room_problems(solver: LevelSolver, job: Job) -> Iterator[Problem]:
    faults: defaultdict[RoomFault, list[Character]] = defaultdict(list)
    for id_ in solver.meant_for:
        try:
            analysis = CharacterAnalysis(solver, id_, job, needs_goal=False)
            for fault in room_faults(analysis, job):
                faults[fault].append(analysis.character)
        except NoPlaysError:
            continue  # That is a problem of its own.
        except TooLargeError as error:
            faults[RoomFault(f"had no rooms checked: {str(error).rstrip('.')}", None)].append(
                solver.characters[id_]
            )
    for (text, place), who in faults.items():
        yield Problem(ProblemKind.ROOM, solver.level.id, f"{_names(who)} {text}.", _ids(who), place)


def _blocked_portals(level: Level, characters: Sequence[Character]) -> Iterator[Problem]:
    for portal in level.portals:
        if who := [each for each in characters if not fits(level, each, portal.to)]:
            entrance, exit_ = Rect(*portal.at, 1, 1), Rect(*portal.to, 1, 1)
            text = (
                f"The portal at {describe_area(entrance)} does nothing for {_names(who)}: "
                "the body does not fit at its exit."
            )
            yield Problem(ProblemKind.PORTAL, level.id, text, _ids(who), exit_)


def _targets(level: Level) -> list[list[Cell]]:
    """The goals, keys and coins, which someone should reach. One cell of a goal is enough."""
    singles = [[cell] for tile in (*KEYS, Tile.COIN) for cell in level.find(tile)]
    return clusters(level.find(Tile.GOAL)) + singles


def _unreachable(level: Level, targets: list[list[Cell]]) -> Iterator[Problem]:
    coins = [cells[0] for cells in targets if level.tile(cells[0]) is Tile.COIN]
    groups = clusters(coins, within=3)
    if rest := groups[_MAX_COIN_PROBLEMS - 1 :]:
        groups[_MAX_COIN_PROBLEMS - 1 :] = [[cell for cells in rest for cell in cells]]
    for cells in [each for each in targets if level.tile(each[0]) is not Tile.COIN] + groups:
        tile, area = level.tile(cells[0]), bounds(cells)
        names = {Tile.GOAL: "the goal", Tile.COIN: plural(len(cells), "coin")}
        text = (
            f"Nobody can reach {names.get(tile, f'key {tile.upper()}')} at {describe_area(area)}."
        )
        yield Problem(ProblemKind.UNREACHABLE, level.id, text, place=area)


def _names(characters: Sequence[Character]) -> str:
    return listed(character.label for character in characters)


def _ids(characters: Sequence[Character]) -> tuple[str, ...]:
    return tuple(character.id for character in characters)
