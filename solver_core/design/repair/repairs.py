"""Sets a repair up, runs it, and puts what it found into proposals."""

from dataclasses import replace

import numpy as np

from solver_core.analysis.blockage import find_blockage
from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.difference import place_name
from solver_core.analysis.findings import Trap
from solver_core.analysis.grids import grounded
from solver_core.analysis.reach import visits
from solver_core.analysis.traps import find_traps
from solver_core.counting.solver import LevelSolver
from solver_core.design.evaluator import figures
from solver_core.design.proposal import Proposal
from solver_core.design.repair.alternatives import AlternativeFinder
from solver_core.design.repair.changes import Changes, changed
from solver_core.design.repair.expanding_search import ExpandingSearch, RepairGoal
from solver_core.design.repair.outcome import Outcome, Repairs, proof_text
from solver_core.design.repair.relaxed_graph import Start, start_at
from solver_core.design.repair.validator import RepairValidator
from solver_core.design.repair.work_meter import RepairLimits, WorkMeter
from solver_core.model import Cause, Cell, Pack, Status, Tile
from solver_core.movement.state import pack as packed
from solver_core.movement.state import unpack
from solver_core.phrasing import plural
from solver_core.runtime.job import Job

# Units of work for finding alternatives to the first repair.
_MIN_WORK, _WORK_PER_CELL, _MAX_WORK = 900_000, 1_000, 5_000_000
_MOST_TRAPS_NAMED = 2


def make_beatable(
    pack: Pack, level_id: str, character_id: str, job: Job, limits: RepairLimits
) -> Repairs:
    level, character = pack.level(level_id), pack.character(character_id)
    solver, work, job = LevelSolver(level, pack.characters), WorkMeter(job, limits), job.silent()
    verdict, start = solver.verdict(character_id, job), level.start_of(character_id)
    if verdict.status is Status.OK:
        return Repairs(outcome=Outcome.NOT_NEEDED, note=f"{character.label} can beat it already.")
    if verdict.status is Status.TOO_LARGE or start is None or not level.find(Tile.GOAL):
        return Repairs(outcome=Outcome.NONE_FOUND, note=f"None found. {verdict.detail}")
    place, advice = start, ""
    if verdict.status is Status.UNBEATABLE:
        blockage = find_blockage(CharacterAnalysis(solver, character_id, job), job)
        assert blockage is not None
        place = blockage.place
        if verdict.cause is Cause.MOVES:
            advice = f"A larger budget would do without any change: it {blockage.why}."
    goal = RepairGoal(
        level, character, lambda all_: [start_at(level, character, all_, start)], (place,)
    )
    return _repair(goal, RepairValidator(pack, solver, character_id, None, work), advice)


def remove_trap(
    pack: Pack, level_id: str, character_id: str, near: Cell | None, job: Job, limits: RepairLimits
) -> Repairs:
    level, character = pack.level(level_id), pack.character(character_id)
    solver, work, job = LevelSolver(level, pack.characters), WorkMeter(job, limits), job.silent()
    verdict = solver.verdict(character_id, job)
    if verdict.status is not Status.OK:
        note = f"None found. {character.label} must be able to win before a trap can be removed."
        return Repairs(outcome=Outcome.NONE_FOUND, note=note)
    analysis = CharacterAnalysis(solver, character_id, job)
    if not (traps := find_traps(analysis, job)):
        return Repairs(outcome=Outcome.NOT_NEEDED, note=f"It has no trap for {character.label}.")
    x, y = near or traps[0].cells[0]
    trap = min(traps, key=lambda trap: min(abs(x - a) + abs(y - b) for a, b in trap.cells))
    starts = _starts_in(trap, analysis, job)
    bare = replace(level, enemies=(), moves=None)
    ends = min(trap.cells), max(trap.cells)
    goal = RepairGoal(bare, character, lambda _: starts, ends, is_trap=True)
    return _repair(goal, RepairValidator(pack, solver, character_id, trap, work))


def _starts_in(trap: Trap, analysis: CharacterAnalysis, job: Job) -> list[Start]:
    """The states in which plays stand in a trap, with their hearts refilled."""
    cells, full = set(trap.cells), analysis.character.hearts
    standing = analysis.graph.states[grounded(analysis.graph) & visits(analysis, job).nodes]
    states = (unpack(state) for state in np.sort(standing).tolist())
    inside = (state for state in states if (state.x, state.y) in cells)
    healed = {packed(state._replace(hearts=max(state.hearts, full))) for state in inside}
    return [{(): state} for state in sorted(healed)]


def _repair(goal: RepairGoal, validator: RepairValidator, advice: str = "") -> Repairs:
    expanding, job = ExpandingSearch(goal, validator), validator.work.job
    expanding.run()
    best, bound, level = expanding.best, expanding.bound, validator.level
    note = proof_text(len(best) if best else None, bound, expanding.way_out)
    if not (best and expanding.search):
        locks = "Locked regions were left alone." if level.locks else ""
        note = " ".join(filter(None, (note, locks, advice)))
        return Repairs(outcome=Outcome.NONE_FOUND, note=note, bound=bound)
    units = min(max(_WORK_PER_CELL * level.width * level.height, _MIN_WORK), _MAX_WORK)
    repairs = AlternativeFinder(expanding.search, validator).find(best, units)
    job.report(None, "Working out the figures")
    levels = [changed(level, changes) for changes in repairs]
    before, *afters = (figures(validator.pack, each, job) for each in (level, *levels))
    proposals = tuple(
        Proposal(level, repaired, before, after, note=_side_effects_text(validator, changes))
        for changes, repaired, after in zip(repairs, levels, afters, strict=True)
    )
    return Repairs(proposals, f"{note} {advice}".strip(), outcome=Outcome.REPAIRED, bound=bound)


def _side_effects_text(validator: RepairValidator, changes: Changes) -> str:
    _, traps, failed_legs, breaches = validator.rate(changes)
    notes = [
        f"{validator.pack.character(id_).label} can then get stuck at {place_name(cell)}."
        for id_, cell in traps[:_MOST_TRAPS_NAMED]
    ]
    if more := len(traps) - len(notes):
        notes.append(f"It has {plural(more, 'more new trap')}.")
    notes += (
        f"{validator.pack.character(id_).label} then cannot win leg {leg + 1}, "
        "so the checkpoints are ignored for it."
        for id_, leg in failed_legs
    )
    if breaches:
        notes += ["It goes against the level's intent:", *breaches]
    return " ".join(notes)
