"""Puts enemies and moving hazards on finished terrain."""

from solver_core.formats.importer.items import Item
from solver_core.formats.importer.movers import body_size, on_route, way_along, way_of
from solver_core.formats.maps.draft import OUTSIDE, Draft
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.maps.properties import number_of
from solver_core.formats.maps.shapes import SLACK, nearest
from solver_core.model import Cell, Enemy

WALKER_REACH, WALKER_SPEED = 6, 2
WINGED_REACH, WINGED_SPEED = 3, 4
_LARGEST_BODY = 2
"""In cells. The frame of an animation is often far larger than the creature in it."""
_SHORTEST_PATROL = 2.5
"""In cells. A shorter rectangle is the enemy's body."""


def place_enemy(draft: Draft, item: Item) -> None:
    winged = item.meaning in (Meaning.WINGED, Meaning.SPIKY_WINGED)
    walks = item.meaning in (Meaning.WALKER, Meaning.SPIKY_WALKER)
    shape, way = item.obj.shape, way_of(item)
    is_track = not way and is_own_route(item)
    width, height = (1, 1) if is_track else body_size(item)
    if item.meaning is not Meaning.MOVING_HAZARD:
        width, height = min(width, _LARGEST_BODY), min(height, _LARGEST_BODY)
    width, height = item.settings.width or width, item.settings.height or height
    if is_track:
        way = way_along(item, width, height)
    # A walker keeps its feet where they were. Anything else is centred on its way.
    stands = walks and shape.closed and not (is_track and shape.size[1] > shape.size[0])
    placed, *cells = [
        (
            nearest(x - width / 2),
            shape.feet[1] + nearest(y - shape.middle[1]) if stands else nearest(y + height / 2) - 1,
        )
        for x, y in (shape.middle, *way)
    ]
    if not any(map(draft.contains, (placed, *cells))):
        draft.warn(OUTSIDE, item.label)
        return
    if walks and cells and not item.obj.exact:
        sunk = min(cell[1] - draft.lifted(cell)[1] for cell in cells)
        placed, *cells = [(x, y - sunk) for x, y in (placed, *cells)]
    if not cells and winged and not item.is_letter:
        cells = list(stops_around(draft, placed, width, on_floor=False) or [placed])
        if len(cells) == 1:
            draft.note("flying enemies with no route stay where they were placed", item.label)
    if cells or (cells := _from_floor(draft, item, placed, width, winged)):
        spiky = item.meaning not in (Meaning.WALKER, Meaning.WINGED)
        speed = WINGED_SPEED if winged else WALKER_SPEED
        body = Enemy(placed, placed, speed, spiky, width=width, height=height)
        is_placed = shape.closed and not (is_track or item.is_letter or item.obj.seconds)
        item.add(draft, on_route(draft, item, body, cells, is_placed))


def is_own_route(item: Item) -> bool:
    """Whether its rectangle shows where it goes, rather than its body."""
    obj, (across, down) = item.obj, item.obj.shape.size
    if obj.sprite or obj.shape.sloped:
        return False
    if item.meaning is Meaning.MOVING_HAZARD:
        return min(across, down) <= 1 + SLACK and max(across, down) >= 2 - SLACK
    if item.meaning in (Meaning.WINGED, Meaning.SPIKY_WINGED) and down >= 2 * across:
        return down >= _SHORTEST_PATROL
    if number_of(obj.properties, "frame_width sprite_width"):
        return across > 1 + SLACK and across > down
    return across >= max(_SHORTEST_PATROL, 1.5 * down)


def stops_around(draft: Draft, at: Cell, width: int, on_floor: bool) -> tuple[Cell, Cell] | None:
    """The ends of its run along a row, if an enemy stop turns it at one or both."""
    if not draft.stops or not draft.contains(at):
        return None
    ends, turned = [], False
    for step, front in ((-1, 0), (1, width - 1)):
        x, y = at
        while draft.contains(ahead := (x + front + step, y)):
            if not draft.stops.isdisjoint((ahead[0], y + it * on_floor) for it in (-1, 0, 1)):
                turned = True
                break
            if draft.is_wall(ahead) or (on_floor and not draft.can_stand(ahead)):
                break
            x += step
        ends.append((x, y))
    return (ends[0], ends[1]) if turned else None


def _from_floor(draft: Draft, item: Item, placed: Cell, width: int, winged: bool) -> list[Cell]:
    """The route of one that has none, and that falls to the floor."""
    x, y = draft.lifted(placed)
    floor = next((row for row in range(y, draft.height) if draft.can_stand((x, row))), None)
    if floor is None:
        # In the game it falls. Kept in the air, it would be a false stepping stone.
        draft.warn("enemies with no floor below are left out", item.label)
        return []
    at = (x, floor)
    if winged:
        draft.note(f"enemies fly {WINGED_REACH} cells up from the floor", item.label)
        return [at, (x, max(floor - WINGED_REACH, 0))]
    if ends := stops_around(draft, at, width, on_floor=True):
        return list(ends)
    draft.note(f"enemies patrol up to {WALKER_REACH} cells of their floor", item.label)
    to = _walked(draft, at, -1, 0)
    return [at, to if to != at else _walked(draft, at, 1, width - 1)]


def _walked(draft: Draft, at: Cell, step: int, front: int) -> Cell:
    x, y = at
    while abs(x - at[0]) < WALKER_REACH and draft.can_stand((x + front + step, y)):
        x += step
    return x, y
