"""Writes routes and speeds in the encodings that `routes` reads.

Each function suggests changes that should turn `old`, which the object gave, into `new`. They
work from the difference, so that a game's units and its habits within a cell carry over.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from solver_core.formats.maps import routes
from solver_core.formats.maps.editable import ObjectPatch, tidy
from solver_core.formats.maps.properties import as_number, name_among, number_of
from solver_core.formats.maps.shapes import between
from solver_core.formats.maps.source_map import MapObject
from solver_core.formats.maps.transform import Point
from solver_core.model import Cell, Mover


class Rerouting(NamedTuple):
    own: ObjectPatch = ObjectPatch()
    marker: ObjectPatch | None = None
    """For the object that shows where it goes."""


class Travel(NamedTuple):
    obj: MapObject
    marker: MapObject | None
    old: Mover
    new: Mover
    cell: Point
    """In pixels."""

    @property
    def shift(self) -> Cell:
        """Of the cell in which a play finds it."""
        old, new = (it.cell_after(0) or it.at for it in (self.old, self.new))
        return between(old, new)

    def way(self, first: Point) -> tuple[Point, ...]:
        """The new route, given the point that stands for the beginning of the old."""
        x, y = first[0] - self.old.at[0], first[1] - self.old.at[1]
        return tuple((it[0] + x, it[1] + y) for it in self.new.points)

    def span(self, axis: int) -> tuple[int, int]:
        """How far the low end and the high end of the route move along an axis."""
        old, new = ([it[axis] for it in each.points] for each in (self.old, self.new))
        return min(new) - min(old), max(new) - max(old)


def reroutings(travel: Travel) -> Iterator[Rerouting]:
    obj, _, old, new, _ = travel
    if (old.points, old.offset) != (new.points, new.offset):
        for write in _ENCODINGS:
            yield from write(travel)
        yield Rerouting(ObjectPatch(travel.shift))
        yield Rerouting(ObjectPatch(between(old.at, new.at)))
    if old.speed != new.speed and old.speed:
        ratio = new.speed / (obj.speed or old.speed)
        names = (routes.SPEEDS, "change_x", "change_y", "tiles_per_second")
        yield Rerouting(ObjectPatch(properties=scaled(obj, names, ratio)))
    if old.repeat != new.repeat:
        yield _setting(obj, {routes.LOOPS: new.repeat == "loop"})
    if old.wait != new.wait and new.speed:
        for unit in (1, 1000):
            yield _setting(obj, {routes.WAITS: tidy(unit * new.wait / new.speed)})
    if old.size != new.size and obj.shape.closed and not obj.sprite:
        (width, height), (wider, taller) = obj.shape.size, between(old.size, new.size)
        yield Rerouting(ObjectPatch((0, -taller), (width + wider, height + taller)))


def scaled(obj: MapObject, groups: tuple[str, ...], ratio: float) -> dict[str, float]:
    """Of each group of names, the first property that holds a number, multiplied."""
    names = filter(None, (name_among(obj.properties, it) for it in groups))
    numbers = {name: as_number(obj.properties[name]) for name in names}
    return {name: tidy(round(it * ratio, 3)) for name, it in numbers.items() if abs(it) > 0}


def _by_line(travel: Travel) -> Iterator[Rerouting]:
    """Its own shape or its marker is a line, or it has fields that hold points."""
    obj, marker = travel.obj, travel.marker
    if marker and marker.shape.points == obj.patrol:
        way = travel.way(obj.patrol[0])
        closing = way[:1] if travel.new.repeat == "loop" and not marker.shape.closed else ()
        yield Rerouting(ObjectPatch(travel.shift), ObjectPatch(points=way + closing))
    elif marker:
        yield Rerouting(
            ObjectPatch(travel.shift), ObjectPatch(between(travel.old.to, travel.new.to))
        )
    else:
        way = travel.way(obj.shape.middle if obj.shape.closed else obj.shape.points[0])
        shift = between(travel.old.at, travel.new.at)
        yield Rerouting(ObjectPatch(shift, points=way))
        if travel.new.repeat == "loop":
            yield Rerouting(ObjectPatch(shift, points=way + way[:1]))


def _by_track(travel: Travel) -> Iterator[Rerouting]:
    """Its rectangle reaches from one end of its route to the other."""
    obj, _, old, new, _ = travel
    if obj.sprite or obj.patrol or not obj.shape.closed or not old.span:
        return
    was_upright, is_upright = (it.at[0] == it.to[0] for it in (old, new))
    if was_upright == is_upright:
        (left, right), (top, bottom), size = travel.span(0), travel.span(1), obj.shape.size
        yield Rerouting(ObjectPatch((left, top), (size[0] + right - left, size[1] + bottom - top)))
        return
    thickness, (x, y, width, height) = min(obj.shape.size), new.bounds
    size = (thickness, height) if is_upright else (width, thickness)
    corner = (x + (width - thickness) / 2, y) if is_upright else (x, y + (height - 1) / 2)
    edges = obj.shape.bounds
    yield Rerouting(ObjectPatch((corner[0] - edges[0], corner[1] - edges[1]), size))


def _by_boundaries(travel: Travel) -> Iterator[Rerouting]:
    for values in moved_boundaries(travel.obj, travel.span(0), travel.span(1), travel.cell):
        yield Rerouting(ObjectPatch(travel.shift, properties=values))


def moved_boundaries(
    obj: MapObject, across: Cell, down: Cell, cell: Point
) -> Iterator[dict[str, float]]:
    """Its boundaries, with the low and the high one of each axis moved: at each scale in turn."""
    cells = {"left": across[0], "right": across[1], "top": -down[0], "bottom": -down[1]}
    names = {side: name_among(obj.properties, f"boundary_{side}") for side in cells}
    for scale in routes.SCALES if any(names.values()) else ():
        yield {
            name: tidy(value + cells[side] * cell[side in ("top", "bottom")] / scale)
            for side, name in names.items()
            if cells[side] and (value := number_of(obj.properties, name)) is not None
        }


def _by_reach(travel: Travel) -> Iterator[Rerouting]:
    obj, new = travel.obj, travel.new
    if name_among(obj.properties, "off_neg off_pos"):
        axis, here = int(new.at[0] == new.to[0]), new.cell_after(0) or new.at
        back, on = here[axis] - new.at[axis], new.to[axis] - here[axis]
        values = {"off_neg": back, "off_pos": on, routes.UPRIGHT: bool(axis)}
        yield _setting(obj, values, travel.shift)


def _by_travel(travel: Travel) -> Iterator[Rerouting]:
    """Two properties hold the way to its other end, in cells or in pixels."""
    obj, new = travel.obj, travel.new
    groups = [f"patrol_{it} {routes.TRAVELS[it]}" for it in "xy"]
    if any(name_among(obj.properties, it) for it in groups):
        in_pixels = [
            abs(as_number(obj.properties.get(name_among(obj.properties, it)))) >= cell
            for it, cell in zip(groups, travel.cell, strict=True)
        ]
        units = travel.cell if any(in_pixels) else (1, 1)
        lengths = (tidy(it * unit) for it, unit in zip(between(new.at, new.to), units, strict=True))
        yield _setting(obj, dict(zip(groups, lengths, strict=True)), between(travel.old.at, new.at))


def _setting(obj: MapObject, values: Mapping[str, Any], shift: Cell = (0, 0)) -> Rerouting:
    """Each key is a group of names. Only a property that the object has is set."""
    named = ((name_among(obj.properties, names), value) for names, value in values.items())
    return Rerouting(ObjectPatch(shift, properties={name: it for name, it in named if name}))


_ENCODINGS: tuple[Callable[[Travel], Iterator[Rerouting]], ...] = (
    _by_boundaries,
    _by_reach,
    _by_travel,
    _by_track,
    _by_line,
)
