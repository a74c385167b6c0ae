"""How near the entity that an object gives is to the one that is wanted."""

import math
from collections.abc import Callable, Iterable

from solver_core.formats.maps.meanings import ENEMIES, Meaning
from solver_core.formats.maps.shapes import between
from solver_core.model import Checkpoint, Enemy, Entity, Lift, Portal, Spring, Tile
from solver_core.write_back.game_map import Piece

MEANINGS: dict[type[Entity], Iterable[Meaning]] = {
    Enemy: (*ENEMIES, Meaning.MOVING_HAZARD, Meaning.SHOOTER),
    Lift: (Meaning.MOVING_PLATFORM,),
    Portal: (Meaning.PORTAL,),
    Checkpoint: (Meaning.CHECKPOINT,),
}


def mismatch(got: Entity | None, wanted: Entity | None) -> float:
    """0 only if they are equal. Places count most."""
    if not (got and wanted) or got.KEY != wanted.KEY:
        return 0 if got is wanted else math.inf
    weights = {"spiky": 20, "at": 5, "to": 4, "via": 2}
    keys = (it.key for it in wanted.FIELDS if getattr(got, it.key) != getattr(wanted, it.key))
    return sum(weights.get(key, 1) for key in keys)


def is_like(new: Entity) -> Callable[[Piece], bool]:
    def test(piece: Piece) -> bool:
        is_spiky = piece.item.meaning not in (Meaning.WALKER, Meaning.WINGED)
        is_kind = piece.item.meaning in MEANINGS.get(type(new), ()) and not piece.item.painted
        return is_kind and getattr(new, "spiky", is_spiky) == is_spiky

    return test


def entities_of(piece: Piece) -> list[Entity]:
    """A spring that throws the usual height has no entry in its level, but counts here."""
    usual = [Spring(it) for it in sorted(piece.cells)] if piece.tile is Tile.SPRING else []
    return piece.item.entities or [*usual]


def is_usual_spring(entity: Entity | None) -> bool:
    return isinstance(entity, Spring) and entity == Spring(entity.at)


def closest(piece: Piece, new: Entity) -> Entity | None:
    alike = (it for it in entities_of(piece) if it.KEY == new.KEY)
    return min(alike, key=lambda it: mismatch(it, new), default=None)


def unlikeness(new: Entity, model: Piece) -> float:
    """How much a copy would have to be changed. Turning a route upright counts too."""

    def turn(it: Entity) -> bool:
        return (it.points[0][0] == it.points[-1][0]) != (new.points[0][0] == new.points[-1][0])

    moved = (it.moved(*between(it.at, new.at)) for it in model.item.entities)
    return min((mismatch(it, new) + turn(it) for it in moved), default=math.inf)


def will_do(got: Entity | None, new: Entity | None) -> bool:
    """Whether it is worth writing even if inexact. An enemy may find its own way in the game."""
    if not (got and new):
        return got is new
    ends = [{it.points[0], it.points[-1]} for it in (got, new)]
    is_there = ends[0] == ends[1] or (isinstance(new, Enemy) and got.at == new.at)
    sorts = {
        (getattr(it, "spiky", None), getattr(it, "repeat", None) == "restart") for it in (got, new)
    }
    return is_there and len(sorts) == 1
