"""How a route gets past or into something, in a designer's words."""

from collections.abc import Iterator
from itertools import pairwise

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.clusters import bounds, clusters
from solver_core.analysis.route import Route
from solver_core.model import Cell, Character, Level, Rect, Tile
from solver_core.model.grid import describe_area, line_length
from solver_core.movement.state import ENDINGS, GROUNDED, RISE, unpack
from solver_core.movement.step import DASH, JUMP


def how_it_skips_key(level: Level, character: Character, route: Route, key: Tile) -> str:
    """The end of a sentence, such as " by hopping the gate at column 28"."""
    door, places = Tile(key.upper()), _places(route)
    gates = [bounds(cells) for cells in clusters(level.find(door))]
    for gate in gates:
        rows = _rows_at(places, character, gate)
        # A door in a cellar is not hopped by running along the ground above it.
        if rows and max(rows) < gate.y <= max(y for _, y in places):
            sky = ", above the top of the level" if max(rows) < 0 else ""
            return f" by hopping the gate at column {gate.x}{sky}"
    if portal := _portal_taken(level, places):
        return f" {portal}"
    if any(_rows_at(places, character, gate) for gate in gates):
        return f" by going round door {door}"
    return f": no door {door} is in the way" if gates else f": the level has no door {door}"


def how_it_avoids(level: Level, character: Character, route: Route, area: Rect) -> str:
    places = _places(route)
    if not (rows := _rows_at(places, character, area)):
        return _portal_taken(level, places) or "by never going that far"
    if max(rows) < area.y:
        return "by passing over it"
    return "by passing under it" if min(rows) > area.y else "by going round it"


def how_it_enters(analysis: CharacterAnalysis, route: Route) -> str:
    """The last thing on the route that takes more than a plain jump."""
    if portal := _portal_taken(analysis.level, _places(route)):
        return portal
    jumps = any(action == JUMP for _, action in route.inputs)
    return ["by jumping" if jumps else "without a jump", *_feats(analysis, route)][-1]


def _feats(analysis: CharacterAnalysis, route: Route) -> Iterator[str]:
    level, body = analysis.level, analysis.graph.body
    states = route.states.tolist()
    for (packed, result), (_, action) in zip(pairwise(states), route.inputs, strict=True):
        now = unpack(packed)
        feet = [(now.x + foot, now.y) for foot in range(body.width)]
        within, below = ({level.tile((x, y + down)) for x, y in feet} for down in (0, 1))
        if Tile.BRICK in within:
            yield "by smashing bricks"
        if now.phase == GROUNDED:
            if Tile.SPRING in below:
                yield "by a spring"
            elif Tile.WATER in within and analysis.character.swim:
                yield "by swimming"
            elif within | below == {Tile.EMPTY}:
                yield "by riding a lift"
        elif action == DASH:
            yield "with a dash"
        elif now.phase >= body.descent and action == JUMP and not now.late_jump:
            spent = result < ENDINGS or unpack(result).air_jumps < now.air_jumps
            yield "with an air jump" if now.air_jumps and spent else "with a wall jump"
        elif now.phase >= RISE and result >= ENDINGS and GROUNDED < unpack(result).phase < RISE:
            yield "by bouncing off an enemy"


def _places(route: Route) -> list[Cell]:
    return [route.place(0), *(place for track in route.tracks for place in track)]


def _rows_at(places: list[Cell], character: Character, area: Rect) -> list[int]:
    """The rows of the feet while the body is in the columns of `area`."""
    return [y for x, y in places if area.x - character.width < x < area.x + area.width]


def _portal_taken(level: Level, places: list[Cell]) -> str:
    for before, after in pairwise(places):
        portals = [portal for portal in level.portals if portal.to == after]
        if portals and line_length(before, after) > 1:
            entrance = min((it.at for it in portals), key=lambda at: line_length(at, before))
            return f"by taking the portal at {describe_area(Rect(*entrance, 1, 1))}"
    return ""
