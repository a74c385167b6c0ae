"""Pairs locked doors with the items that open them."""

from collections.abc import Sequence

from solver_core.formats.importer.items import Item
from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.maps.properties import any_on, number_of, text_of
from solver_core.formats.maps.vocabulary import DOOR, meaning_of
from solver_core.model import DOORS, KEYS

_KEYS, _DOORS = ([Meaning.of_tile(tile) for tile in tiles] for tiles in (KEYS, DOORS))
_NEEDS = "key key_id key_name required_item required_key requires needs locked_with locked_by lock"
_ANY_KEY = "locked is_locked requires_key needs_key"
_STRENGTH = "kicks hits hp"
_CONDITIONS = "require_level_complete requires_all_coins require_all_enemies condition"


def is_barrier(item: Item) -> bool:
    """Whether a door is of a kind that can be shut, and so stands inside the level."""
    names = f"{_NEEDS} {_STRENGTH} {_CONDITIONS} locked open opened".replace("_", "").split()
    return any(name.replace("_", "") in names for name in item.obj.properties)


def pair_locks(draft: Draft, objects: Sequence[Item]) -> None:
    locks: dict[str, list[Item]] = {}
    for item in objects:
        properties = item.obj.properties
        is_exit = item.meaning is Meaning.GOAL
        # To pick a door as the exit is not to unlock it.
        if (item.corrected and not (is_exit and item.singled_out)) or not (
            is_exit or item.words & DOOR
        ):
            continue
        needed = text_of(properties, _NEEDS).casefold()
        if is_exit and not needed and any_on(properties, f"{_NEEDS} {_ANY_KEY}"):
            needed = "key"
        is_passage = not is_exit and (
            item.meaning not in (Meaning.EMPTY, *_DOORS) or item.next_level
        )
        if any_on(properties, _CONDITIONS) or (needed and is_passage):
            item.is_used = True
            draft.warn("conditions cannot be modelled; always open", item.label)
        if needed and not is_passage and not any_on(properties, "open opened"):
            locks.setdefault(needed, []).append(item)
        elif item.meaning is Meaning.EMPTY and number_of(properties, _STRENGTH):
            item.is_used = True
            draft.note("doors that the player breaks down are left open", item.label)
    if locks:
        _give_letters(draft, locks, objects)


def _give_letters(draft: Draft, locks: dict[str, list[Item]], objects: Sequence[Item]) -> None:
    loose = [
        it
        for it in objects
        if it.meaning in (Meaning.EMPTY, Meaning.COIN, *_KEYS) and not it.words & DOOR
    ]
    names = [(item, _names(item)) for item in loose]
    openers = {needed: [it for it, own in names if needed in own] for needed in locks}
    paired = {id(it) for found in openers.values() for it in found}
    spare = [it for it in loose if it.meaning in _KEYS and id(it) not in paired]
    if len(locks) == 1 and not paired and not any(it.obj.name or it.obj.properties for it in spare):
        openers, spare = dict.fromkeys(locks, spare), []  # The only lock, and keys with no name.
    taken = {it.meaning for it in spare} | {it for it in _KEYS if draft.has(KEYS[_KEYS.index(it)])}
    # A key that has a letter already keeps it, if it can.
    ranks = {
        needed: (not any(it.corrected for it in keys), not any(it.meaning in _KEYS for it in keys))
        for needed, keys in openers.items()
    }
    for needed in sorted(locks, key=ranks.__getitem__):
        keys = openers[needed]
        letter: Meaning | None
        liked = [it.meaning for it in keys if it.meaning in _KEYS]
        if not keys and (named := meaning_of(needed)) in taken - {it.meaning for it in spare}:
            letter = named  # Its key is a tile.
        else:
            letter = next((it for it in (*liked, *_KEYS) if it not in taken), None)
        if letter is None:
            for door in locks[needed]:
                door.is_used = True
                door.meaning = Meaning.GOAL if door.meaning is Meaning.GOAL else Meaning.EMPTY
                draft.warn(f"a level has at most {len(KEYS)} kinds of lock; left open", door.label)
            continue
        taken.add(letter)
        for door in locks[needed]:
            if door.meaning is Meaning.GOAL:
                door.lock = DOORS[_KEYS.index(letter)]
            else:
                door.meaning = _DOORS[_KEYS.index(letter)]
        for key in (it for it in keys if not it.corrected):
            key.meaning = letter


def _names(item: Item) -> set[str]:
    """All that a lock might call it."""
    obj = item.obj
    values = [it for value in obj.properties.values() for it in _as_list(value)]
    names = {str(it).casefold() for it in (obj.id, obj.name, obj.class_name, *values)}
    # A number, such as a coin's worth, may match by chance.
    return names if item.meaning in _KEYS else {it for it in names if not it.isdecimal()}


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
