"""What players meet in a level, from where the solver says that they go and die."""

from collections.abc import Sequence

import numpy as np

from solver_core.analysis.best_routes import shortest_route
from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.clusters import bounds, clusters
from solver_core.analysis.findings import Flow, Mask
from solver_core.analysis.flow import find_flow
from solver_core.analysis.route import Route
from solver_core.design.clearance import body_cells
from solver_core.design.evaluator import LevelEvaluator
from solver_core.design.generate.mechanics import (
    Hazard,
    Mechanic,
    entities_of,
    mechanics_in,
    tiles_of,
)
from solver_core.design.generate.outcome import Experience, Introduction
from solver_core.model import Cell, Character, Level, Mover
from solver_core.movement.movers import covered_cells
from solver_core.movement.state import GROUNDED, unpack
from solver_core.runtime.job import Job

_NEAR = 4
"""In cells. A route that comes this close to something meets it."""
_BESIDE, _ABOVE, _BELOW = 2, 3, 8
"""The cells around something in which deaths count against it. A fall ends far below."""
_STOOD_ON = (Mechanic.LIFTS, Mechanic.SPRINGS)
_ENTERED = (Mechanic.LADDERS, Mechanic.WATER, Mechanic.KEYS, Mechanic.PORTALS)


def experience_of(
    evaluator: LevelEvaluator, slip: float, lesson: Mechanic | None, job: Job
) -> Experience:
    """Of a level that every character can beat."""
    level, analyses = evaluator.level, [evaluator.analysis(id_) for id_ in evaluator.ids]
    flows = [find_flow(each, slip, job) for each in analyses]
    mechanics = mechanics_in([level])
    introduction = None
    if lesson and lesson in mechanics:
        introduction = _introduction(lesson, analyses, flows, job)
    return Experience(mechanics, _losses(level, flows), introduction)


def _losses(level: Level, flows: Sequence[Flow]) -> dict[Hazard, float]:
    pits, spikes, enemies = np.mean([(it.pits, it.spikes, it.enemies) for it in flows], axis=0)
    water, routed = _mask(level, Mechanic.WATER), _mask(level, Mechanic.ROUTED_ENEMIES)
    under_lifts = _mask(level, Mechanic.LIFTS).any(axis=0)
    losses = {
        Hazard.PITS: pits[:, ~under_lifts].sum(),
        Hazard.LIFTS: pits[:, under_lifts].sum(),
        Hazard.SPIKES: spikes[~water].sum(),
        Hazard.WATER: spikes[water].sum(),
        Hazard.ENEMIES: enemies[~routed].sum(),
        Hazard.ROUTED_ENEMIES: enemies[routed].sum(),
        Hazard.TIME: np.mean([each.timed_out for each in flows]),
    }
    return {hazard: float(share) for hazard, share in losses.items()}


def _introduction(
    mechanic: Mechanic, analyses: Sequence[CharacterAnalysis], flows: Sequence[Flow], job: Job
) -> Introduction:
    """Follows each character's shortest win to the first example of the mechanic that it passes."""
    examples = clusters(_cells(analyses[0].level, mechanic))
    is_harmful = mechanic is Mechanic.WATER and not any(it.character.swim for it in analyses)
    is_used, danger = is_harmful or mechanic not in (*_STOOD_ON, *_ENTERED), 0.0
    for analysis, flow in zip(analyses, flows, strict=True):
        route = shortest_route(analysis.graph, analysis.budget, job)
        assert route is not None
        places = [place for track in route.tracks for place in track]
        first = next((it for place in places for it in examples if _is_near(place, it)), None)
        if first is None:
            return Introduction(mechanic, False, danger)
        if mechanic in _STOOD_ON:
            is_used |= not _footholds(route, analysis.character).isdisjoint(first)
        else:
            is_used |= not body_cells(places, [analysis.character]).isdisjoint(first)
        x, y, width, height = bounds(first)
        rows = slice(max(y - _ABOVE, 0), y + height + _BELOW)
        columns = slice(max(x - _BESIDE, 0), x + width + _BESIDE)
        danger = max(danger, float(flow.danger[rows, columns].sum()))
    return Introduction(mechanic, is_used, danger)


def _footholds(route: Route, character: Character) -> set[Cell]:
    """The cells that it stands on."""
    states = (unpack(int(state)) for state in route.states[:-1])
    standing = [each for each in states if each.phase == GROUNDED]
    return {(it.x + right, it.y + 1) for it in standing for right in range(character.width)}


def _is_near(place: Cell, cells: Sequence[Cell]) -> bool:
    return any(max(abs(x - place[0]), abs(y - place[1])) <= _NEAR for x, y in cells)


def _cells(level: Level, mechanic: Mechanic) -> set[Cell]:
    cells = {cell for tile in tiles_of(mechanic) for cell in level.find(tile)}
    for entity in entities_of(mechanic, level):
        covered = covered_cells(entity).tolist() if isinstance(entity, Mover) else [entity.at]
        cells.update((x, y) for x, y in covered)
    return cells


def _mask(level: Level, mechanic: Mechanic) -> Mask:
    mask = np.zeros((level.height, level.width), np.bool_)
    for x, y in _cells(level, mechanic):
        mask[y, x] = True
    return mask
