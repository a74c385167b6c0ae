"""Moves one character through a level input by input, for playtests and previews."""

from typing import NamedTuple

import numpy as np

from solver_core.model import Cell, Character, Level
from solver_core.movement import step as rules
from solver_core.movement.body import body_of
from solver_core.movement.collision import PATROLLED, SPIKES, build_collision_map
from solver_core.movement.patrols import covered, patrols_of
from solver_core.movement.state import CAUGHT, ENDINGS, SPIKED, unpack


class TickResult(NamedTuple):
    """What one tick did."""

    result: int
    """A packed state, or one of the endings in `movement.state`."""
    track: tuple[Cell, ...]
    harmed: bool = False


class Simulator:
    """Runs the kernels' own movement code as plain Python, so it waits for no compilation."""

    def __init__(self, level: Level, character: Character) -> None:
        self.body = body_of(character)
        self.places = build_collision_map(level, character)
        self._patrols = patrols_of(level)
        self._lefts = np.array([min(enemy.at[0], enemy.to[0]) for enemy in level.enemies])
        self._rights = np.array([max(enemy.at[0], enemy.to[0]) for enemy in level.enemies])

    def begin(self, cell: Cell) -> int | None:
        """The packed state of a play that starts in `cell`, or None if the body does not fit."""
        return rules.first_state(self.places, self.body, *cell)

    def stride(self, state: int, tick: int, direction: int, action: int) -> TickResult:
        """Play tick number `tick`, the first being 1. `direction` is −1, 0 or 1."""
        before = unpack(int(state))
        result, across, down, touched = rules.step(
            self.places, self.body, before, int(direction), int(action)
        )
        track = tuple(
            rules.track_place(before.x, before.y, across, down, index)
            for index in range(rules.track_length(across, down))
        )
        if touched & SPIKES:
            return TickResult(rules.harmed(before, result, SPIKED), track, harmed=True)
        met = self._enemies_met(track, tick) if touched & PATROLLED else []
        if any(spiky or not self.body.stomp or y <= before.y for y, spiky in met):
            return TickResult(rules.harmed(before, result, CAUGHT), track, harmed=True)
        if met and result >= ENDINGS:
            return TickResult(rules.bounced(result), track)
        return TickResult(result, track)

    def _enemies_met(self, track: tuple[Cell, ...], tick: int) -> list[tuple[int, bool]]:
        """For each meeting, the row of the track's place and whether the enemy is spiky."""
        columns = [column for column, _ in track]
        near = (self._lefts <= max(columns)) & (self._rights >= min(columns))
        met = []
        for patrol in self._patrols[near]:
            x, y, dx, dy, _, _, spiky = patrol.item()
            low, high = covered(patrol, self.body.speed, tick)
            cells = {(x + dx * along, y + dy * along) for along in range(low, high + 1)}
            met += [
                (row, bool(spiky))
                for column, row in track
                if any((column, row - up) in cells for up in range(self.body.height))
            ]
        return met
