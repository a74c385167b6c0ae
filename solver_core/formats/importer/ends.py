"""Chooses the start and the exit among the objects that might be one."""

import math
from collections.abc import Sequence

from solver_core.formats.importer.items import Item
from solver_core.formats.importer.locks import is_barrier
from solver_core.formats.importer.passages import level_name
from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.meanings import Meaning, Section
from solver_core.formats.maps.vocabulary import is_spawner_name, words
from solver_core.model import Cell

_TALLEST = 3
_BESIDE = 2
"""In cells. A door this near the start is the way in."""


def choose_start(draft: Draft, items: Sequence[Item]) -> Item | None:
    """Leaves only the likeliest, and those that belong to one character."""
    starts = [it for it in items if it.meaning is Meaning.START and not it.obj.character]
    for item in (it for it in starts if _is_bystander(it)):
        item.meaning = Meaning.EMPTY
    first = min((it for it in starts if it.meaning is Meaning.START), key=_doubt, default=None)
    if first is None:
        return None
    for item in starts:
        if item is not first and item.meaning is Meaning.START:
            item.meaning, item.is_used = (
                Meaning.EMPTY,
                _doubt(item) <= _doubt(first) or first.corrected,
            )
            if item.is_used:
                cause = "only the first start is used"
                if first.corrected and not item.corrected:
                    cause = "the mapping picks another start"
                draft.note(f"{cause}; left out", item.label)
    if _is_only_on_layer(first):
        draft.note(f"the start is guessed from the layer {first.obj.layer!r}", first.label)
    return first


def _doubt(item: Item) -> tuple[bool, ...]:
    only_layer, spawns = _is_only_on_layer(item), is_spawner_name(item.words)
    return not item.singled_out, not item.corrected, only_layer, spawns, "door" in item.words


def _is_only_on_layer(item: Item) -> bool:
    symbol = item.obj.symbol
    is_object = symbol.key.section is Section.OBJECTS
    return is_object and symbol.guess is Meaning.AS_LAYER and not item.corrected


def _is_bystander(item: Item) -> bool:
    """Anything may be on a layer of spawn points. A door is no start on any layer."""
    obj = item.obj
    is_something = obj.name or obj.class_name or obj.sprite or obj.properties
    is_mixed = is_spawner_name(words(obj.layer)) or item.words & {"door", "gate"}
    return bool(_is_only_on_layer(item) and is_something and is_mixed)


def choose_exit(
    draft: Draft, objects: Sequence[Item], name: str, start: Item | None, at: Cell | None
) -> None:
    """Where nothing is named as the goal: a way to another level, a door or a checkpoint."""
    at = at or (start.obj.shape.feet if start else None)
    free = [it for it in objects if not it.corrected and not it.destination]
    free = [it for it in free if not at or _distance(it, at) > _BESIDE]
    backward = (level_name(name), start.next_level if start else "")
    links = [it for it in free if it.next_level and it.meaning in (Meaning.EMPTY, Meaning.PORTAL)]
    doors = [it for it in free if it.meaning is Meaning.EMPTY and "door" in it.words]
    flags = [it for it in free if it.meaning is Meaning.CHECKPOINT and "checkpoint" in it.words]
    for candidates, what in (
        ([it for it in links if it.next_level not in backward], "way to another level"),
        ([it for it in doors if not (it.next_level or it.is_used or is_barrier(it))], "door"),
        (flags, "checkpoint"),
        ([it for it in links if it.next_level == backward[0]], "way back to its start"),
    ):
        if candidates and (at or len(candidates) == 1):
            last = max(candidates, key=lambda it: _distance(it, at or (0, 0)))
            for item in candidates:
                if item is last or (last.next_level and item.next_level == last.next_level):
                    item.meaning = Meaning.GOAL
            which = "its only" if len(candidates) == 1 else "the farthest"
            draft.note(f"the goal is guessed to be {which} {what}, at {list(last.obj.shape.feet)}")
            return


def _distance(item: Item, cell: Cell) -> float:
    x, y, width, height = item.block
    across = max(x - cell[0], cell[0] - (x + width - 1), 0)
    return math.hypot(across, max(y - cell[1], cell[1] - (y + height - 1), 0))


def prefer_singled_out_goal(draft: Draft, objects: Sequence[Item]) -> None:
    goals = [it for it in objects if it.meaning is Meaning.GOAL]
    if any(it.singled_out for it in goals):
        for item in (it for it in goals if not it.corrected):
            item.meaning, item.is_used = Meaning.EMPTY, True
            draft.note("the mapping picks another goal; left out", item.label)


def place_start(draft: Draft, item: Item) -> None:
    obj = item.obj
    if obj.character in draft.starts:
        draft.note("only the first start is used; left out", item.label)
        return
    cell = draft.clamped(obj.shape.feet)
    if not obj.exact:
        cell = draft.lifted(cell) if item.is_letter else draft.fitted(cell)
    if abs(cell[0] - obj.shape.feet[0]) + abs(cell[1] - obj.shape.feet[1]) > 1:
        draft.note(f"the start was moved from {list(obj.shape.feet)} to {list(cell)}")
    if obj.sprite and (tall := obj.shape.frame().height) > max(_TALLEST, draft.body[1] + 1):
        draft.note(f"its player is {tall} cells tall, so jumps here may be too short for it")
    if obj.character:
        draft.starts[obj.character] = cell
    else:
        draft.start = cell
