"""Proves a level's marks for one character, and finds the keys that it can skip."""

from collections.abc import Iterable, Iterator, Set
from functools import cached_property

import numpy as np

from solver_core.analysis.best_routes import shortest_route
from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.findings import Mask
from solver_core.analysis.grids import touching
from solver_core.analysis.manoeuvres import how_it_avoids, how_it_enters, how_it_skips_key
from solver_core.analysis.problems import INTENT_KINDS, Fault, ProblemKind
from solver_core.analysis.reach import moves_of_wins
from solver_core.analysis.rerouting import way_into, win_without
from solver_core.analysis.route import Route
from solver_core.model import KEYS, Cell, Level, Mark, MarkRule, Rect, Tile
from solver_core.model.editing.shapes import bounds, overlap
from solver_core.model.grid import describe_area
from solver_core.phrasing import plural
from solver_core.runtime.job import Job

_PICK_UPS = {Tile.COIN: "coin", Tile.HEART: "heart"} | {key: f"key {key.upper()}" for key in KEYS}


def intent_faults(
    analysis: CharacterAnalysis, job: Job, kinds: Set[ProblemKind] = INTENT_KINDS
) -> list[Fault]:
    """A character that cannot win can break only a closed mark."""
    prover, faults = _Prover(analysis, job), list[Fault]()
    checks = {MarkRule.CLOSED: prover.closed}
    if analysis.can_win:
        checks |= {MarkRule.REQUIRED: prover.required, MarkRule.SECRET: prover.secret}
    for mark in prover.marks:
        if mark.rule in checks and ProblemKind(mark.rule) in kinds:
            faults += checks[mark.rule](mark.area)
    if analysis.can_win and ProblemKind.SKIPPED_KEY in kinds:
        faults += prover.skipped_keys()
    return faults


class _Prover:
    def __init__(self, analysis: CharacterAnalysis, job: Job) -> None:
        self._analysis, self._level, self._job = analysis, analysis.level, job.silent()
        self._character = analysis.character
        self.marks = [mark for mark in self._level.marks if mark.concerns(self._character.id)]

    def required(self, area: Rect) -> Iterator[Fault]:
        if self._starts_in(area):
            return
        if route := win_without(self._analysis, self._touching([area]), self._job):
            pick_up = _pick_up(self._level, area)
            if pick_up and pick_up in KEYS and len(self._level.find(pick_up)) == 1:
                text = self._skipping(route, pick_up)
            else:
                how = how_it_avoids(self._level, self._character, route, area)
                text = f"{{who}} skip{{s}} {_name(self._level, area, 'required')} {how}."
            yield Fault(ProblemKind.REQUIRED, area, text, tuple(route.places))

    def closed(self, area: Rect) -> Iterator[Fault]:
        name = _name(self._level, area, "closed")
        if self._starts_in(area):
            yield Fault(ProblemKind.CLOSED, area, f"{{who}} start{{s}} in {name}.")
        elif route := way_into(self._analysis, self._touching([area]), self._job):
            how = how_it_enters(self._analysis, route)
            text = f"{{who}} get{{s}} to {name} {how}."
            yield Fault(ProblemKind.CLOSED, area, text, tuple(route.places))

    def secret(self, area: Rect) -> Iterator[Fault]:
        name, moves = _name(self._level, area, "secret"), self._touching([area])
        route, budget = self._main_route, plural(self._analysis.budget, "tick")
        assert route is not None
        if self._starts_in(area) or any(
            self._covers(place, area) for track in route.tracks for place in track
        ):
            text = f"The shortest route of {{who}} passes through {name}."
        elif (moves & self._winning_moves).any():
            return
        elif route := way_into(self._analysis, moves, self._job):
            text = f"{{who}} can get to {name}, but not win afterwards within {budget}."
        else:
            text = f"{{who}} can't get to {name}{f' within {budget}' if moves.any() else ''}."
        yield Fault(ProblemKind.SECRET, area, text, tuple(route.places if route else ()))

    def skipped_keys(self) -> Iterator[Fault]:
        """Those on which no mark has had its say. Any one key of a letter will do."""
        for key in KEYS:
            places = [Rect(*cell, 1, 1) for cell in self._level.find(key)]
            if all(any(_rules_on(mark, place) for mark in self.marks) for place in places):
                continue
            if route := win_without(self._analysis, self._touching(places), self._job):
                text = self._skipping(route, key)
                yield Fault(ProblemKind.SKIPPED_KEY, places[0], text, tuple(route.places))

    def _skipping(self, route: Route, key: Tile) -> str:
        how = how_it_skips_key(self._level, self._character, route, key)
        return f"{{who}} skip{{s}} key {key.upper()}{how}."

    @cached_property
    def _main_route(self) -> Route | None:
        return shortest_route(self._analysis.graph, self._analysis.budget, self._job)

    @cached_property
    def _winning_moves(self) -> Mask:
        return moves_of_wins(self._analysis, self._job)

    def _touching(self, areas: Iterable[Rect]) -> Mask:
        cells = np.zeros((self._level.height, self._level.width), np.bool_)
        for x, y, width, height in filter(None, (overlap(it, bounds(self._level)) for it in areas)):
            cells[y : y + height, x : x + width] = True
        return touching(self._analysis.graph, cells, self._job)

    def _starts_in(self, area: Rect) -> bool:
        """Starting on a pick-up does not pick it up."""
        start = self._level.start_of(self._character.id)
        return bool(start and self._covers(start, area) and not _pick_up(self._level, area))

    def _covers(self, place: Cell, area: Rect) -> bool:
        (x, y), width, height = place, self._character.width, self._character.height
        body = overlap(Rect(x, y - height + 1, width, height), bounds(self._level))
        return bool(y < self._level.height and body and overlap(body, area))


def _rules_on(mark: Mark, key: Rect) -> bool:
    """A win may touch a required region without touching a key in it."""
    if mark.rule is MarkRule.REQUIRED:
        return mark.area == key
    return mark.rule is not MarkRule.NOTE and mark.area.covers((key.x, key.y))


def _pick_up(level: Level, area: Rect) -> Tile | None:
    tile = level.tile((area.x, area.y))
    return tile if area.width == area.height == 1 and tile in _PICK_UPS else None


def _name(level: Level, area: Rect, adjective: str) -> str:
    tile = _pick_up(level, area)
    noun = _PICK_UPS[tile] if tile else "area"
    return f"the {adjective} {noun} at {describe_area(area)}"
