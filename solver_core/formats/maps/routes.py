"""Reads routes and speeds from the properties of a map's objects, however they are encoded.

`rerouting` writes them.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise, starmap
from typing import NamedTuple

from solver_core.formats.maps.links import Link, by_link, link_in
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.maps.properties import (
    FRAMES_A_SECOND,
    any_on,
    in_cells,
    number_of,
    text_of,
)
from solver_core.formats.maps.source_map import MapLayer, MapObject
from solver_core.formats.maps.transform import Point
from solver_core.model import limits

_FEWEST_PIXELS = 10
"""A lower speed or radius would hardly show, so it is taken to be in cells."""
_DEGREES_A_SECOND = 90
LINE_SECONDS = 4
SCALES = (1, 2, 4, 0.5)
"""The map's pixels to one of the game's, which may draw it smaller or larger."""
REFERENCES = "line path route track rail patrol patrol_path path_id target move_to"
SPEEDS = "speed move_speed velocity"
LOOPS = "loop looped looping cyclic closed"
WAITS = "wait wait_time pause"
UPRIGHT = "is_vertical vertical"
TRAVELS = {it: f"move_{it} travel_{it} distance_{it}" for it in "xy"}


class _Map(NamedTuple):
    cell: Point
    """In pixels."""
    height: int
    by_link: dict[Link, MapObject]
    scale: float = 1


def read_routes(layers: Sequence[MapLayer], cell: Point, height: int) -> None:
    """Gives each object the `patrol` and `speed` that its properties describe."""
    objects = [obj for layer in layers for obj in layer.objects]
    linked = by_link(objects)
    scaled = (_Map(cell, height, linked, scale) for scale in SCALES)
    bounded = list(filter(_is_bounded, objects))
    map_ = min(scaled, key=lambda map_: sum(_is_out_of_bounds(it, map_) for it in bounded))
    markers = {id(found) for obj in objects if (found := _referred_to(obj, map_))}
    for layer in layers:
        routed = [
            _as_marker(it) if id(it) in markers else _routed(it, map_) for it in layer.objects
        ]
        leaders = {_group(it): it for it in reversed(routed) if it.patrol}
        layer.objects = [_following(it, leaders) for it in routed]


def _routed(obj: MapObject, map_: _Map) -> MapObject:
    if obj.exact or not obj.properties:
        return obj
    if obj.speed is None and (speed := number_of(obj.properties, SPEEDS)):
        in_pixels = abs(speed) >= _FEWEST_PIXELS
        obj = replace(obj, speed=abs(speed) / (map_.cell[0] if in_pixels else 1))
    if any_on(obj.properties, LOOPS):
        obj = replace(obj, repeat="loop")
    if obj.patrol:
        return obj
    return next(filter(None, (read(obj, map_) for read in _ENCODINGS)), obj)


def _by_reference(obj: MapObject, map_: _Map) -> MapObject | None:
    """A property names a polyline, a polygon or a point."""
    if not (other := _referred_to(obj, map_)):
        return None
    if not other.shape.closed or other.shape.sloped:
        repeat = "loop" if other.shape.closed else obj.repeat
        length = sum(starmap(math.dist, pairwise(other.shape.points)))
        speed = pace * length / LINE_SECONDS if (pace := pace_of(obj)) else obj.speed
        backward = number_of(obj.properties, "direction") == -1
        return replace(
            obj, patrol=other.shape.points, repeat=repeat, speed=speed, backward=backward
        )
    (x, y), (to_x, to_y) = obj.shape.middle, other.shape.middle
    # A point is often put at the object's top or its feet, and means no climb.
    is_level = abs(to_y - y) <= obj.shape.size[1] / 2 + 0.5 < abs(to_x - x)
    return replace(obj, patrol=((x, y), (to_x, y if is_level else to_y)))


def pace_of(obj: MapObject) -> float | None:
    """Beside a `line`, a low `speed` is a factor: 2 rides it in half of `LINE_SECONDS`."""
    pace = abs(number_of(obj.properties, "speed") or 0)
    return pace if text_of(obj.properties, "line") and 0 < pace < _FEWEST_PIXELS else None


def _referred_to(obj: MapObject, map_: _Map) -> MapObject | None:
    other = map_.by_link.get(link_in(obj.properties, REFERENCES)) if obj.properties else None
    if other is None or other is obj or other.sprite:
        return None
    is_marker = other.symbol.guess is Meaning.AS_LAYER and not other.properties
    return other if is_marker or not other.shape.closed or other.shape.size == (0, 0) else None


def _as_marker(obj: MapObject) -> MapObject:
    return replace(obj, symbol=replace(obj.symbol, guess=Meaning.EMPTY, marker=True))


def _by_reach(obj: MapObject, _: _Map) -> MapObject | None:
    """`offNeg` and `offPos` are the cells that it goes each way."""
    back, on = (number_of(obj.properties, name) for name in ("off_neg", "off_pos"))
    if back is None and on is None:
        return None
    (x, y), vertical = obj.shape.middle, any_on(obj.properties, UPRIGHT)
    ends = (-(back or 0), on or 0)
    return replace(obj, patrol=tuple((x, y + it) if vertical else (x + it, y) for it in ends))


def _by_travel(obj: MapObject, map_: _Map) -> MapObject | None:
    travel = [
        in_cells(number_of(obj.properties, TRAVELS[it]) or 0, cell)
        for it, cell in zip("xy", map_.cell, strict=True)
    ]
    x, y = obj.shape.middle
    return replace(obj, patrol=((x, y), (x + travel[0], y + travel[1]))) if any(travel) else None


def _by_orbit(obj: MapObject, map_: _Map) -> MapObject | None:
    """`radius` and angles clockwise from the right. Here `speed` is in degrees."""
    radius = number_of(obj.properties, "radius orbit_radius") or 0
    first, last = (number_of(obj.properties, f"{it}_angle") for it in ("start", "end"))
    turning = number_of(obj.properties, "speed angular_speed rotation_speed")
    if radius <= 0 or (first is None and not turning):
        return None
    radius /= map_.cell[0] if radius >= _FEWEST_PIXELS else 1
    first, turning = first or 0, turning or _DEGREES_A_SECOND
    swings = last is not None and last != -1 and 0 < abs(last - first) < 360
    sweep = (last or 0) - first if swings else math.copysign(360, turning)
    count = min(max(math.ceil(math.radians(abs(sweep)) * radius), 4), limits.MAX_VIA_POINTS)
    angles = (math.radians(first + sweep * step / count) for step in range(count + swings))
    x, y = obj.shape.middle
    points = tuple((x + radius * math.cos(it), y + radius * math.sin(it)) for it in angles)
    seconds = abs(sweep / turning)
    return replace(obj, patrol=points, repeat="bounce" if swings else "loop", seconds=seconds)


def _by_boundaries(obj: MapObject, map_: _Map) -> MapObject | None:
    """`boundary_left` and so on are in pixels, with y upward, and `change_x` is per frame."""
    if not _is_bounded(obj):
        return None
    spans = _spans(obj, map_)
    velocity = [
        (number_of(obj.properties, f"change_{axis}") or 0) * sign * FRAMES_A_SECOND / cell
        for axis, sign, cell in zip("xy", (map_.scale, -map_.scale), map_.cell, strict=True)
    ]
    moving = [axis for axis, (low, high) in enumerate(spans) if low < high]
    moving = [axis for axis in moving if velocity[axis] or not any(velocity)]
    if not moving:
        return None
    if len(moving) == 2 and any(velocity):
        return _bouncing_both_ways(obj, spans, velocity)
    ends = [spans[axis] if axis in moving else (it, it) for axis, it in enumerate(obj.shape.middle)]
    speed = velocity[moving[0]]
    patrol = tuple(zip(*ends, strict=True))
    return replace(obj, patrol=patrol, speed=abs(speed) or obj.speed, backward=speed < 0)


def _is_bounded(obj: MapObject) -> bool:
    return any(name.startswith("boundary") for name in obj.properties)


def _spans(obj: MapObject, map_: _Map) -> list[Point]:
    """For x and y, the least and the most that its centre may be."""
    (x, y), (width, height) = obj.shape.middle, obj.shape.size

    def limit(side: str, axis: int, inset: float) -> float:
        if (pixels := number_of(obj.properties, f"boundary_{side}")) is None:
            return (x, y)[axis]
        cells = pixels * map_.scale / map_.cell[axis]
        return (map_.height - cells if axis else cells) + inset

    return [
        (limit("left", 0, width / 2), limit("right", 0, -width / 2)),
        (limit("top", 1, height / 2), limit("bottom", 1, -height / 2)),
    ]


def _is_out_of_bounds(obj: MapObject, map_: _Map) -> bool:
    spans = zip(obj.shape.middle, _spans(obj, map_), strict=True)
    return not all(low - 1 <= it <= high + 1 for it, (low, high) in spans)


def _bouncing_both_ways(obj: MapObject, spans: list[Point], velocity: list[float]) -> MapObject:
    """Each axis turns by itself. The quicker one is retimed so that the way closes."""
    legs = [(high - low) / abs(it) for (low, high), it in zip(spans, velocity, strict=True)]
    turns = [2 * min(round(max(legs) / it), limits.MAX_VIA_POINTS // 4) for it in legs]

    def place(axis: int, share: float) -> float:
        near, far = spans[axis] if velocity[axis] > 0 else spans[axis][::-1]
        return near + (far - near) * (1 - abs(share * turns[axis] % 2 - 1))

    shares = sorted({step / count for count in turns for step in range(count)})
    patrol = tuple((place(0, it), place(1, it)) for it in shares)
    return replace(obj, patrol=patrol, repeat="loop", seconds=2 * max(legs))


def _group(obj: MapObject) -> tuple[str, str]:
    return obj.symbol.label, str(obj.properties.get("group", ""))


def _following(obj: MapObject, leaders: dict[tuple[str, str], MapObject]) -> MapObject:
    """Objects of one kind with the same `group` move together."""
    if obj.patrol or not _group(obj)[1] or not (leader := leaders.get(_group(obj))):
        return obj
    (x, y), (from_x, from_y) = obj.shape.middle, leader.shape.middle
    beside = leader.moved(x - from_x, y - from_y)
    fields = ("patrol", "speed", "seconds", "repeat", "backward")
    return replace(obj, **{name: getattr(beside, name) for name in fields})


_ENCODINGS: tuple[Callable[[MapObject, _Map], MapObject | None], ...] = (
    _by_reference,
    _by_boundaries,
    _by_reach,
    _by_orbit,
    _by_travel,
)
