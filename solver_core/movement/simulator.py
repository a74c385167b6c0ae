"""Moves one character through a level input by input, for playtests and previews."""

from typing import NamedTuple

import numpy as np

from solver_core.model import Cell, Character, Level
from solver_core.movement.harm import UNMET, may_meet_enemy, meeting_with, resolve_harm
from solver_core.movement.legs import WHOLE_LEVEL, Leg
from solver_core.movement.lifts import set_tick
from solver_core.movement.movers import ABSENT, entries_during, movers_of, position_of
from solver_core.movement.state import State, unpack
from solver_core.movement.step import can_use, first_state, step
from solver_core.movement.tracks import (
    MANY_TRACKS,
    TrackEnd,
    new_track_table,
    places_on,
    require_room,
)
from solver_core.movement.world import place_at, world_of


class TickResult(NamedTuple):
    result: int
    """A packed state, or one of the endings in `movement.state`."""
    places: tuple[Cell, ...]
    track: int
    """The same places, as a track in the simulator's `tracks`."""


class Simulator:
    """Runs the kernels' own movement code as plain Python, so it waits for no compilation."""

    def __init__(self, level: Level, character: Character, leg: Leg = WHOLE_LEVEL) -> None:
        self.tracks = new_track_table(MANY_TRACKS)
        self._world = world_of(level, character, self.tracks, leg)
        self.body = self._world.body
        self._enemies = movers_of(level.enemies)
        self._lefts = np.array([enemy.bounds.x for enemy in level.enemies])
        self._rights = self._lefts + [enemy.bounds.width - 1 for enemy in level.enemies]

    def begin(self, cell: Cell, keys: int = 0) -> int | None:
        """The packed state of a play that starts in `cell`, or None if the body does not fit."""
        set_tick(self._world.lifts, self.body.speed, 1)
        return first_state(self._world, *cell, keys)

    def can_use(self, state: State, action: int) -> bool:
        place = place_at(self._world, state.keys, state.x, state.y)
        return can_use(self._world, state, place.flags, action)

    def play_tick(self, state: int, tick: int, direction: int, action: int) -> TickResult:
        """The first tick is 1. `direction` is −1, 0 or 1."""
        require_room(self.tracks)
        set_tick(self._world.lifts, self.body.speed, tick)
        before = unpack(int(state))
        move = step(self._world, before, int(direction), int(action))
        track = places_on(self.tracks, move.track)
        meeting = self._meeting(before, track, tick) if may_meet_enemy(move) else UNMET
        places = tuple((before.x + end.across, before.y + end.down) for end in track)
        return TickResult(resolve_harm(self.body, before, move, meeting), places, move.track)

    def _meeting(self, before: State, track: list[TrackEnd], tick: int) -> int:
        body, worst = self.body, UNMET
        for end in track:
            x, y = before.x + end.across, before.y + end.down
            near = (self._lefts < x + body.width) & (self._rights >= x)
            for enemy in self._enemies.records[near]:
                first, steps = entries_during(enemy, body.speed, tick)
                for entry in range(first, first + steps + 1):
                    column, row = position_of(self._enemies, enemy, entry)
                    beside = not -enemy["width"] < column - x < body.width or column == ABSENT
                    if not beside and -enemy["height"] < y - row < body.height:
                        worst = max(worst, meeting_with(body.stomp, end.falling, enemy["spiky"]))
        return worst
