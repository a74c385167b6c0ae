"""Pairs locked doors with the items that open them."""

from collections.abc import Sequence

from solver_core.formats.importer.items import Item
from solver_core.formats.maps.draft import Draft
from solver_core.formats.maps.links import Link, link_in
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.maps.properties import Properties, any_on, number_of, text_of, values_of
from solver_core.formats.maps.vocabulary import DOOR, colour_in, meaning_of
from solver_core.model import DOORS, KEYS

_KEYS, _DOORS = ([Meaning.of_tile(tile) for tile in tiles] for tiles in (KEYS, DOORS))
_NEEDS = "key key_id key_name required_item required_key requires needs locked_with locked_by lock"
_LOCKED = "locked is_locked"
_ANY_KEY = f"{_LOCKED} requires_key needs_key"
_STRENGTH = "kicks hits hp"
_CONDITIONS = "require_level_complete requires_all_coins require_all_enemies condition"


def is_barrier(item: Item) -> bool:
    """Whether a door is of a kind that can be shut, and so stands inside the level."""
    names = f"{_NEEDS} {_STRENGTH} {_CONDITIONS} locked open opened".replace("_", "").split()
    return any(name.replace("_", "") in names for name in item.obj.properties)


def pair_locks(draft: Draft, objects: Sequence[Item]) -> None:
    locks: dict[Link, list[Item]] = {}
    colours = _lock_colours(draft, objects)
    for item in objects:
        properties = item.obj.properties
        is_exit = item.meaning is Meaning.GOAL
        is_way_out = _is_way_out(item)
        # To pick a door as the exit, or to make it a portal, is not to unlock it.
        is_settled = item.corrected and not (item.destination or (is_exit and item.singled_out))
        if is_settled or not (is_way_out or item.words & DOOR):
            continue
        needed = link_in(properties, _NEEDS)
        needed = needed.casefold() if isinstance(needed, str) else needed
        if not needed and item.meaning in _DOORS and _colour(item) in colours:
            needed = _colour(item)
        if is_way_out and not needed and any_on(properties, f"{_NEEDS} {_ANY_KEY}"):
            needed = "key"
        is_passage = not is_way_out and (
            item.meaning not in (Meaning.EMPTY, *_DOORS) or item.next_level
        )
        if any_on(properties, _CONDITIONS) or (needed and is_passage):
            item.is_used = True
            draft.warn("conditions cannot be modelled; always open", item.label)
        if needed and not is_passage and not _is_open(properties):
            locks.setdefault(needed, []).append(item)
        elif item.meaning is Meaning.EMPTY and number_of(properties, _STRENGTH):
            item.is_used = True
            draft.note("doors that the player breaks down are left open", item.label)
    if locks:
        _give_letters(draft, locks, objects)


def _is_way_out(item: Item) -> bool:
    """An exit or a portal stays what it is, and gets a lock besides."""
    return item.meaning is Meaning.GOAL or item.destination is not None


def _is_open(properties: Properties) -> bool:
    is_unlocked = values_of(properties, _LOCKED) and not any_on(properties, _LOCKED)
    return bool(is_unlocked) or any_on(properties, "open opened")


def _lock_colours(draft: Draft, objects: Sequence[Item]) -> set[str]:
    """Once one door has a key of its colour, each needs one, unless that may be a tile."""
    keys, doors = (
        {_colour(it) for it in objects if it.meaning in kind} - {""} for kind in (_KEYS, _DOORS)
    )
    return doors if keys & doors and not any(map(draft.has, KEYS)) else keys & doors


def _colour(item: Item) -> str:
    return text_of(item.obj.properties, "color colour").casefold() or colour_in(item.words)


def _give_letters(draft: Draft, locks: dict[Link, list[Item]], objects: Sequence[Item]) -> None:
    loose = [
        it
        for it in objects
        if it.meaning in (Meaning.EMPTY, Meaning.COIN, *_KEYS) and not it.words & DOOR
    ]
    names = [(item, _names(item)) for item in loose]
    openers = {needed: _openers(needed, names) for needed in locks}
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
        if not keys and (named := meaning_of(str(needed))) in taken - {it.meaning for it in spare}:
            letter = named  # Its key is a tile.
        else:
            letter = next((it for it in (*liked, *_KEYS) if it not in taken), None)
        if letter is None:
            for door in locks[needed]:
                door.is_used = True
                door.meaning = door.meaning if _is_way_out(door) else Meaning.EMPTY
                draft.warn(f"a level has at most {len(KEYS)} kinds of lock; left open", door.label)
            continue
        taken.add(letter)
        for door in locks[needed]:
            if _is_way_out(door):
                door.lock = DOORS[_KEYS.index(letter)]
            else:
                door.meaning = _DOORS[_KEYS.index(letter)]
        for key in (it for it in keys if not it.corrected):
            key.meaning = letter


def _names(item: Item) -> set[str]:
    """All that a lock might call it."""
    obj = item.obj
    values = [it for value in obj.properties.values() for it in _as_list(value)]
    names = {str(it).casefold() for it in (obj.name, obj.class_name, *values)}
    # A number, such as a coin's worth, may match by chance.
    is_key = item.meaning in _KEYS
    return names | {_colour(item)} if is_key else {it for it in names if not it.isdecimal()}


def _openers(needed: Link, names: Sequence[tuple[Item, set[str]]]) -> list[Item]:
    """A gold coin opens the lock that needs "gold" only if no key is called that."""
    found = [item for item, own in names if needed in own]
    if not found:
        is_bare_id = isinstance(needed, str) and needed.isdecimal()
        found = [item for item, _ in names if item.obj.id.casefold() == str(needed)]
        found = [it for it in found if it.meaning in _KEYS or not is_bare_id]
    return [it for it in found if it.meaning in _KEYS] or found


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
