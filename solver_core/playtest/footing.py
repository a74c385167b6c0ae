"""Keeps a drawn character's feet on what is drawn below them.

The rules move everything by whole cells, but a lift is drawn gliding and a slope as a ramp.
"""

from solver_core.analysis.route import Pose, Route
from solver_core.model import GROUND, TILES, Cell, Character, Level, Lift, Tile
from solver_core.movement.state import ENDINGS, GROUNDED, State, unpack
from solver_core.playtest.movers import Moment

_RAMP_DEPTH = 0.5
"""How far the middle of a ramp lies below the top of its cell."""


class Footing:
    def __init__(self, level: Level, character: Character) -> None:
        self._level, self._character = level, character
        self._lifts = [(lift, lift.bounds) for lift in level.lifts]

    def pose(self, route: Route, moment: Moment) -> Pose:
        """The route's pose, shifted by what it stands on at either end of the tick under way."""
        time = min(moment.seconds * self._character.speed, route.ticks)
        moment = moment._replace(seconds=time / self._character.speed)
        pose, done = route.pose(time), int(time)
        x, y = pose.x, pose.y
        for ticks, weight in ((done, done + 1 - time), (done + 1, time - done)):
            if not weight or (packed := int(route.states[ticks])) < ENDINGS:
                continue
            if (state := unpack(packed)).phase != GROUNDED:
                continue
            if lift := self._lift_below(state, ticks):
                across, down = self._kept_clear(state, *self._lead(lift, moment, done, time - done))
            else:
                across, down = 0, _RAMP_DEPTH * self._is_on_ramp(state)
            x, y = x + across * weight, y + down * weight
        return pose._replace(x=x, y=y)

    def _cell_of(self, lift: Lift, ticks: int) -> Cell | None:
        return lift.cell_after(ticks * lift.speed_tenths // (10 * self._character.speed))

    def _lift_below(self, state: State, ticks: int) -> Lift | None:
        for lift, bounds in self._lifts:
            cell = 0 <= state.y + 1 - bounds.y < bounds.height and self._cell_of(lift, ticks)
            is_level = cell and cell[1] == state.y + 1
            if cell and is_level and -self._character.width < state.x - cell[0] < lift.width:
                return lift
        return None

    def _lead(self, lift: Lift, moment: Moment, done: int, fraction: float) -> tuple[float, float]:
        """How far the drawn lift is from one that moves only in the ticks when its riders do."""
        drawn = lift.position(moment.steps(lift))
        before, after = self._cell_of(lift, done), self._cell_of(lift, done + 1)
        if not drawn or not before:
            return 0, 0
        across, down = (
            shown - start - (end - start) * fraction
            for shown, start, end in zip(drawn, before, after or before, strict=True)
        )
        return across, down

    def _kept_clear(self, state: State, across: float, down: float) -> tuple[float, float]:
        """A lift neither drags a body that stands on tiles, nor pushes one into a wall."""
        level, character = self._level, self._character
        if any(TILES[level.tile(cell)].is_floor(state.keys) for cell in self._below(state)):
            return 0, min(down, 0)
        column = state.x + (character.width if across > 0 else -1)
        beside = (level.tile((column, state.y - up)) for up in range(character.height))
        blocked = any(TILES[tile].is_solid(character, state.keys) for tile in beside)
        return 0 if blocked else across, down

    def _is_on_ramp(self, state: State) -> bool:
        tile = self._level.tile
        floors = [cell for cell in self._below(state) if TILES[tile(cell)].is_floor(state.keys)]
        return bool(floors) and all(self._is_ramp(x, y) for x, y in floors)

    def _is_ramp(self, x: int, y: int) -> bool:
        left, here, right = (self._level.tile((x + offset, y)) for offset in (-1, 0, 1))
        return here is Tile.SLOPE and (left in GROUND) != (right in GROUND)

    def _below(self, state: State) -> list[Cell]:
        return [(state.x + right, state.y + 1) for right in range(self._character.width)]
