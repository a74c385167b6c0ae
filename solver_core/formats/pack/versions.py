"""The versions of the pack format: what each added, and the steps from each to the next.

A pack is written in the oldest version that can hold it. An older Leapcount then opens every pack
that it can judge correctly, and refuses the others.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import cache
from typing import Any

from solver_core.errors import InvalidValueError
from solver_core.model import Character, Enemy, Level

Document = dict[str, Any]
Migration = Callable[[Document], Document]

_ADDED_IN_2: dict[type, tuple[str, ...]] = {
    Character: ("width", "late_jump", "swim", "bounce", "rise", "descent", "air_rise", "physics"),
    Level: ("lifts", "portals", "springs", "checkpoints"),
    Enemy: ("via", "width", "height", "repeat", "wait", "gone", "offset"),
}
_HIGHEST_TRAITS_IN_1 = {"height": 2, "speed": 30}
_NOT_A_TILE_IN_1 = re.compile("[^.#%=H!^+abcABCoG]")


def keys_added_after(version: int, model: type) -> tuple[str, ...]:
    """In a file of `version`, these are the designer's own keys, and have no effect."""
    return _ADDED_IN_2.get(model, ()) if version < 2 else ()


def version_needed(part: Character | Level) -> int:
    return 2 if any(version_2_features(part)) else 1


def version_2_features(part: Character | Level) -> Iterator[str]:
    """What it has that version 1 cannot hold, each with its place, for an error message."""
    yield from _added_keys_in_use(part)
    if isinstance(part, Character):
        for key, highest in _HIGHEST_TRAITS_IN_1.items():
            if getattr(part, key) > highest:
                yield f"a {key} over {highest}"
        return
    for y, row in enumerate(part.rows):
        if found := _NOT_A_TILE_IN_1.search(row):
            yield f"row {y}, column {found.start()}: {found.group()!r}"
    for index, enemy in enumerate(part.enemies):
        yield from (f"enemies[{index}].{key}" for key in _added_keys_in_use(enemy))
        if enemy.at[0] != enemy.to[0] and enemy.at[1] != enemy.to[1]:
            yield f"enemies[{index}]: a diagonal route, from {list(enemy.at)} to {list(enemy.to)},"
        if enemy.speed_tenths % 10:
            yield f"enemies[{index}]: a speed in tenths"


def _added_keys_in_use(part: Character | Level | Enemy) -> list[str]:
    model: type = type(part)
    return [key for key, default in _added_defaults(model) if getattr(part, key) != default]


@cache
def _added_defaults(model: type) -> list[tuple[str, object]]:
    added = keys_added_after(1, model)
    return [(field.name, field.default) for field in fields(model) if field.name in added]


def _to_version_2(document: Document) -> Document:
    """Drops the designer's keys that have version 2's names. The reader keeps them as unknown."""

    def cleaned(value: Any, model: type, lists: dict[str, type]) -> Any:
        if not isinstance(value, dict):
            return value  # The reader reports it.
        kept = {key: item for key, item in value.items() if key not in _ADDED_IN_2.get(model, ())}
        for key, inner in lists.items():
            if isinstance(kept.get(key), list):
                nested: dict[str, type] = {"enemies": Enemy} if inner is Level else {}
                kept[key] = [cleaned(item, inner, nested) for item in kept[key]]
        return kept

    lists = {"characters": Character, "levels": Level, "variants": Level}
    return dict(cleaned(document, object, lists))


MIGRATIONS: tuple[Migration, ...] = (_to_version_2,)
"""Entry 0 turns version 1 into version 2, and so on. Append a step; never change one.

Each version keeps a sample that uses every key, as tests/solver_core/formats/pack/versions/N.leap.
"""

VERSION = len(MIGRATIONS) + 1


def migrate(document: Document, steps: Sequence[Migration] = MIGRATIONS) -> Document:
    """The document as the newest version would have written it."""
    version, newest = document.get("version"), len(steps) + 1
    if type(version) is not int or version < 1:
        raise InvalidValueError(
            f"version must be a whole number, such as {newest}, with no quotes or decimal point"
        )
    if version > newest:
        raise InvalidValueError(
            f"the pack is version {version}, from a newer Leapcount; "
            f"this one reads up to version {newest}, so update it"
        )
    for reached, step in enumerate(steps[version - 1 :], start=version + 1):
        document = step(document) | {"version": reached}
    return document
