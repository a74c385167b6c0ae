"""Names what stops a character, in a designer's words, from what lies around it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, takewhile
from typing import NamedTuple

from solver_core.analysis.clusters import bounds
from solver_core.analysis.findings import Obstacle
from solver_core.analysis.goal_distance import GoalDistance
from solver_core.counting.jump_reach import jump_reach
from solver_core.model import (
    DOORS,
    FLOORS,
    KEYS,
    TILES,
    Cell,
    Character,
    Level,
    Lift,
    Rect,
    Tile,
)
from solver_core.phrasing import plural

_NEAR = 3
"""Only a tile within this many steps along the way can be named as the obstacle."""
_FARTHEST_MISS = 8
"""A lift that is missed by more tiles than this is not what the character needs."""


class NamedObstacle(NamedTuple):
    obstacle: Obstacle
    area: Rect
    why: str


@dataclass
class ObstacleExplainer:
    """Names the terrain that stops a character at `place` from following `way` to the goal."""

    level: Level
    character: Character
    place: Cell
    way: list[Cell]
    keys_found: int
    """The keys that it can pick up somewhere, as bits."""
    distance: GoalDistance
    feet: set[Cell]
    """The cells that its feet can get to."""
    standing: set[Cell]
    """Those of them in which it can stand."""

    def __post_init__(self) -> None:
        x, y = self.place
        self._heading = next((column - x for column, _ in self.way if column != x), 0)
        width = self.character.width
        self._ahead = x + (width if self._heading > 0 else self._heading), y
        self._near = self.way[: _NEAR + width - 1]
        self._highest_wall = height = jump_reach(self.character).highest_wall
        who = self.character.label
        self._jump_text = f"{who} jumps {height}" if height else f"{who} can't jump"

    def name(self) -> NamedObstacle:
        plain = (self._door, self._portal, self._ability, self._lift, self._hazard)
        for check in (*plain, self._roof, self._narrow, self._wall, self._gap, self._height):
            if named := check():
                return named
        return _at(self.place, Obstacle.OTHER, "no move leads on from here")

    def _door(self) -> NamedObstacle | None:
        for cell in self._near:
            if (door := self.level.tile(cell)) not in DOORS:
                continue
            bit = DOORS.index(door)
            if not self.level.find(KEYS[bit]):
                trouble = "the level has no key for it"
            elif self.keys_found >> bit & 1:
                trouble = "its key can't be brought here"
            else:
                trouble = "its key is out of reach"
            return _at(cell, Obstacle.DOOR, f"door {door} is locked; {trouble}")
        return None

    def _ability(self) -> NamedObstacle | None:
        character, who, y = self.character, self.character.label, self.place[1]
        if character.forward_only and self._heading < 0:
            return _at(self.place, Obstacle.ABILITY, f"the way leads left; {who} only goes forward")
        for cell in self._near:
            tile = self.level.tile(cell)
            if tile is Tile.LADDER and cell[1] != y and not character.climb:
                return _at(cell, Obstacle.ABILITY, f"a ladder; {who} doesn't climb")
            if tile is Tile.PLATFORM and cell[1] > y and not character.drop_through:
                return _at(cell, Obstacle.ABILITY, f"a platform; {who} can't drop through")
        return None

    def _portal(self) -> NamedObstacle | None:
        """One that the character gets to, and that would bring it nearer the goal."""
        for portal in self.level.portals:
            x, y = portal.at
            touched = any((x, y + down) in self.feet for down in range(self.character.height))
            helps = self._solid(portal.to) or self._is_nearer(portal.to)
            if touched and helps and not fits(self.level, self.character, portal.to):
                why = f"{self.character.label} doesn't fit at the portal's exit"
                return _at(portal.to, Obstacle.PORTAL, why)
        return None

    def _lift(self) -> NamedObstacle | None:
        """The nearest that goes toward the goal and that the character never stands on."""
        if any(map(self._solid, self._near)):
            return None
        misses = [(self._miss(lift), lift.bounds) for lift in self.level.lifts]
        tiles, area = min(((n, area) for n, area in misses if n is not None), default=(0, None))
        if area is None:
            return None
        why = f"misses the lift by {plural(tiles, 'tile')}" if tiles else "can't land on the lift"
        return NamedObstacle(Obstacle.LIFT, area, why)

    def _miss(self, lift: Lift) -> int | None:
        """The fewest steps from where the feet get to the top of a lift that would help."""
        positions = set(lift.cycle) if lift.speed else {lift.cell_after(0)}
        tops = {(x + n, y - 1) for x, y in filter(None, positions) for n in range(lift.width)}
        tops = {(x, y) for x, y in tops if x < self.level.width and not self._footing((x, y + 1))}
        if tops & self.standing or not any(map(self._is_nearer, tops)):
            return None
        for steps in range(_FARTHEST_MISS + 1):
            if tops & self.feet:
                return steps
            tops |= {(x + i, y + j) for x, y in tops for i, j in ((1, 0), (-1, 0), (0, 1), (0, -1))}
        return None

    def _hazard(self) -> NamedObstacle | None:
        x, y = self._ahead
        first = next(filter(self._harms, (*self._near, (x, y), (x, y + 1))), None)
        if first is None:
            return None
        tile = self.level.tile(first)
        row = _run(first, (self._heading or 1, 0), lambda cell: self.level.tile(cell) is tile)
        if tile is Tile.WATER:
            why = f"water {len(row)} wide; {self.character.label} doesn't swim"
            return NamedObstacle(Obstacle.WATER, bounds(row), why)
        why = "spikes in the way" if len(row) == 1 else f"{len(row)} spikes in a row"
        return NamedObstacle(Obstacle.SPIKES, bounds(row), why)

    def _roof(self) -> NamedObstacle | None:
        height = self.character.height
        for cell in self._near:
            if passage := self._passage(cell, (0, 1), height):
                why = f"a passage {passage.height} high; {self.character.label} is {height} tall"
                return _at((passage.x, passage.y - 1), Obstacle.LOW_ROOF, why)
        return None

    def _narrow(self) -> NamedObstacle | None:
        width = self.character.width
        for cell in self._near:
            if passage := self._passage(cell, (1, 0), width):
                why = f"a passage {passage.width} wide; {self.character.label} is {width} wide"
                return NamedObstacle(Obstacle.NARROW, passage, why)
        return None

    def _passage(self, cell: Cell, step: Cell, needed: int) -> Rect | None:
        """The open cells in line with `cell`, if they are fewer than `needed`."""

        def is_open(other: Cell) -> bool:
            near = abs(other[0] - cell[0]) + abs(other[1] - cell[1]) < needed
            return near and _is_open(self.level, self.character, other, keys=0)

        cells = {*_run(cell, step, is_open), *_run(cell, (-step[0], -step[1]), is_open)}
        return bounds(list(cells)) if 0 < len(cells) < needed else None

    def _wall(self) -> NamedObstacle | None:
        """A wall straight ahead, or else the one that encloses the goal."""
        sealing = next(filter(self._solid, self._near), None)
        wall = _run(self._ahead, (0, -1), self._solid)
        cells = wall or ([sealing] if sealing else [])
        if not cells:
            return None
        if sealing and self.level.tile(sealing) is Tile.BRICK:
            why = f"bricks close the way; {self.character.label} doesn't smash"
        elif sealing:
            why = "a wall closes the way" if wall else "solid ground closes the way"
        elif len(wall) <= self._highest_wall:
            return None
        else:
            why = f"wall of {len(wall)}; {self._jump_text}"
        return NamedObstacle(Obstacle.WALL, bounds(cells), why)

    def _gap(self) -> NamedObstacle | None:
        (x, y), heading = self._ahead, self._heading
        climb = max(self._highest_wall, 1)

        # The top of a roof above the character does not count as a place to land.
        headroom = _run(
            self.place, (0, -1), lambda cell: y - cell[1] < climb and not self._solid(cell)
        )
        rows = range(y - len(headroom) + 1, self.level.height)

        def bottomless(cell: Cell) -> bool:
            return self.level.contains((cell[0], 0)) and not any(
                self._footing((cell[0], row)) for row in rows
            )

        gap = _run((x, y + 1), (heading, 0), bottomless) if heading else []
        if not gap:
            return None
        widest, far = jump_reach(self.character).widest_gap, gap[-1][0] + heading
        rise = len(_run((far, y), (0, -1), self._solid))
        if len(gap) > widest:
            why = f"gap of {len(gap)}; {self.character.label} clears {widest}"
        elif any(self._solid((column, y - up)) for column, _ in gap for up in range(climb + 1)):
            why = f"gap of {len(gap)} under a low roof"
        elif rise:
            why = f"gap of {len(gap)} to a ledge {rise} higher; {self._jump_text}"
        else:
            return None
        return NamedObstacle(Obstacle.GAP, bounds(gap), why)

    def _height(self) -> NamedObstacle | None:
        """The next place to stand on the way is higher up."""
        for x, y in self.way:
            rise = self.place[1] - y
            if rise > 0 and (self._footing((x, y + 1)) or self.level.tile((x, y)) is Tile.GOAL):
                why = f"the way on is {plural(rise, 'row')} up"
                if rise > self._highest_wall:
                    why += f"; {self._jump_text}"
                elif across := abs(x - self.place[0]):
                    why += f" and {across} across"
                return _at((x, y), Obstacle.HEIGHT, why)
        return None

    def _solid(self, cell: Cell) -> bool:
        return TILES[self.level.tile(cell)].is_solid(self.character)

    def _harms(self, cell: Cell) -> bool:
        return TILES[self.level.tile(cell)].harms(self.character)

    def _is_nearer(self, cell: Cell) -> bool:
        return bool(self.distance.at(*cell) < self.distance.at(*self.place))

    def _footing(self, cell: Cell) -> bool:
        tile, above = self.level.tile(cell), self.level.tile((cell[0], cell[1] - 1))
        return (tile in FLOORS or TILES[tile].top_is_floor) and not TILES[above].harms(
            self.character
        )


def fits(level: Level, character: Character, place: Cell) -> bool:
    """Whether the body fits there once every door is open."""
    x, y = place
    body = Rect(x, y - character.height + 1, character.width, character.height)
    return all(_is_open(level, character, cell, keys=~0) for cell in body.cells())


def _is_open(level: Level, character: Character, cell: Cell, keys: int) -> bool:
    outside = not 0 <= cell[0] < level.width or (level.ceiling and cell[1] < 0)
    return not (outside or TILES[level.tile(cell)].is_solid(character, keys))


def _at(cell: Cell, obstacle: Obstacle, why: str) -> NamedObstacle:
    return NamedObstacle(obstacle, Rect(*cell, 1, 1), why)


def _run(first: Cell, step: Cell, belongs: Callable[[Cell], bool]) -> list[Cell]:
    line = ((first[0] + n * step[0], first[1] + n * step[1]) for n in count())
    return list(takewhile(belongs, line))
