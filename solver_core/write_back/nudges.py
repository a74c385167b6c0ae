"""Changes to an object that may bring the entity it gives closer to an edited one."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from solver_core.formats.importer.passages import TARGETS
from solver_core.formats.importer.springs import HEIGHTS, VELOCITIES
from solver_core.formats.maps.editable import LinkTo, ObjectPatch
from solver_core.formats.maps.links import link_in
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.maps.properties import Displacement, name_among
from solver_core.formats.maps.rerouting import Travel, moved_boundaries, reroutings, scaled
from solver_core.formats.maps.routes import REFERENCES
from solver_core.formats.maps.shapes import between
from solver_core.model import Cell, Entity, Mover, Portal, Spring
from solver_core.write_back.game_map import GameMap, Piece
from solver_core.write_back.trial import Step, Trial, takes

_TILES_TRIED = 6


def nudges(piece: Piece, old: Entity, new: Entity) -> Iterator[Step]:
    """The likeliest first. `piece` gives `old`."""
    obj, partner = piece.item.obj, partner_of(piece)
    if isinstance(old, Mover) and isinstance(new, Mover):
        travel = Travel(
            obj, partner.item.obj if partner else None, old, new, piece.owner.source.cell_size
        )
        for own, marker in reroutings(travel):
            step = Step().change(piece, own)
            yield step.change(partner, marker) if partner and marker else step
    elif isinstance(old, Spring) and isinstance(new, Spring):
        # The middle of the row is aimed at, as heights are rounded down.
        ratio = (new.height + 0.5) / (old.height + 0.5)
        for names, factor in ((HEIGHTS, new.height / old.height), (VELOCITIES, ratio**0.5)):
            yield Step().change(piece, ObjectPatch(properties=scaled(obj, (names,), factor)))
    else:
        patch = ObjectPatch(between(old.at, new.at))
        if isinstance(old, Portal) and isinstance(new, Portal) and old.to != new.to:
            across, down = between(old.to, new.to)
            if partner:
                yield Step().change(piece, patch).change(partner, ObjectPatch((across, down)))
            for place in (it for it in obj.properties.values() if isinstance(it, Displacement)):
                way = (0, 0), (place.x + across - patch.shift[0], place.y + down - patch.shift[1])
                yield Step().change(piece, replace(patch, points=way))
        yield Step().change(piece, patch)


def partner_of(piece: Piece) -> Piece | None:
    """The object that shows where it goes or leads."""
    for other in piece.owner.pieces:
        is_marker = other.item.obj.symbol.marker and _links(piece, other)
        if is_marker or other.item.obj is piece.item.destination:
            return other
    return None


def copyings(model: Piece, into: GameMap, new: Entity) -> Iterator[Step]:
    """Ways to put a copy near where `new` is, with a copy of its partner."""
    old = next(iter(model.item.entities), None)
    shift = between(old.at if old else model.item.obj.shape.feet, new.at)
    partner, obj = partner_of(model), model.item.obj
    if not (partner and takes(into, partner)):
        way = obj.patrol if obj.shape.closed and obj.patrol else None
        # Boundaries are measured from the bottom left of each map.
        old_area, area = model.owner.area, into.area
        x = shift[0] + old_area.x - area.x
        y = shift[1] + old_area.y + old_area.height - area.y - area.height
        for values in [*moved_boundaries(obj, (x, x), (y, y), into.source.cell_size)] or [{}]:
            yield Step().copy(model, into, ObjectPatch(shift, points=way, properties=values))
        return
    further = (
        between(old.to, new.to) if isinstance(old, Portal) and isinstance(new, Portal) else shift
    )
    step, names = Step(), {it.item.obj.name for it in into.pieces}
    for number, (one, other, move) in enumerate(
        ((model, partner, shift), (partner, model, further))
    ):
        name = None
        if any(other.item.obj.properties[it] == one.item.obj.name for it in _links(other, one)):
            numbered = (f"{one.item.obj.name}_{it}" for it in range(2, len(names) + 3))
            names.add(name := next(it for it in numbered if it not in names))
        links = dict.fromkeys(_links(one, other), LinkTo(1 - number))
        step.copy(one, into, ObjectPatch(move, properties=links, name=name))
    yield step


def removal(piece: Piece) -> Step:
    """Its marker goes too, unless another object needs it."""
    step, partner = Step().change(piece, None), partner_of(piece)
    others = (it for it in piece.owner.pieces if it is not piece)
    if partner and partner.item.obj.symbol.marker and not any(_links(it, partner) for it in others):
        step.change(partner, None)
    return step


def tile_steps(
    trial: Trial, meanings: Iterable[Meaning], old: Cell | None, new: Cell | None
) -> Iterator[Step]:
    """For a game that puts such things on a tile layer."""
    found = [
        (layer, code, cell)
        for map_ in trial.maps
        for layer in map_.tile_layers
        for number, (code, use) in enumerate(zip(layer.tiles.codes, layer.uses, strict=True))
        if use.meaning in meanings
        for cell in layer.cells_of(number)
    ]
    found.sort(key=lambda it: math.dist(it[2], old or new or (0, 0)))
    for layer, code, cell in found[:_TILES_TRIED]:
        step = Step().set_tile(layer, cell, None) if old else Step()
        if new is None:
            yield step
        elif layer.owner.area.covers(new) and not layer.at(new):
            yield step.set_tile(layer, new, code)


def _links(piece: Piece, other: Piece) -> list[str]:
    """The properties of one object that name another."""
    properties, by_link = piece.item.obj.properties, other.owner.by_link
    keys = (name_among(properties, it) for it in (REFERENCES, TARGETS))
    named = {key: by_link.get(link_in(properties, key)) for key in keys if key}
    return [key for key, obj in named.items() if obj is other.item.obj]
