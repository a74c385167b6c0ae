"""Refuses a pack whose lists are over a limit, before they are built in memory.

Parsing millions of enemies would take gigabytes, so a big file is first skimmed.
"""

from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from msgspec import Raw, Struct

from solver_core.errors import InvalidValueError
from solver_core.formats.pack.error_messages import owner_name
from solver_core.formats.pack.versions import VERSION, keys_added_after
from solver_core.model import ENTITY_KINDS, Level, limits

_WORTH_SKIMMING = 2**20
_NO_ITEMS = Raw(b"[]")


class _PackOutline(Struct):
    version: int = VERSION
    characters: Raw = _NO_ITEMS
    levels: Raw = _NO_ITEMS
    variants: Raw = _NO_ITEMS


_LEVEL_LISTS = {"rows": limits.MAX_SIDE} | {kind.KEY: kind.LIMIT for kind in ENTITY_KINDS}
_LevelOutline: Any = msgspec.defstruct(
    "LevelOutline", [("id", str, ""), *((key, Raw, _NO_ITEMS) for key in _LEVEL_LISTS)]
)


def refuse_long_lists(text: str) -> None:
    if len(text) < _WORTH_SKIMMING:
        return
    # Any other fault is left to the full reader, which explains it better.
    with suppress(msgspec.DecodeError, RecursionError):
        pack = msgspec.json.decode(text, type=_PackOutline)
        _require_at_most(pack.characters, limits.MAX_CHARACTERS, "the number of characters")
        for key, levels in (("levels", pack.levels), ("variants", pack.variants)):
            _require_at_most(levels, limits.MAX_LEVELS, "the number of levels")
            for index, level in enumerate(msgspec.json.decode(levels, type=list[_LevelOutline])):
                owner = owner_name(key, index, level.id)
                for name, limit in _LEVEL_LISTS.items():
                    if name not in keys_added_after(pack.version, Level):
                        subject = f"{owner}: the number of {name}"
                        _require_at_most(getattr(level, name), limit, subject)


def _require_at_most(items: Raw, limit: int, subject: str) -> None:
    if len(items) <= 2 * limit:  # Too short to hold that many, with their commas.
        return
    head = msgspec.json.decode(items, type=_head_of_list(limit + 1) | None)
    if head and len(msgspec.structs.astuple(head)[limit]):
        raise InvalidValueError(f"{subject} is over the limit of {limit:,}")


@cache
def _head_of_list(length: int) -> Any:
    """A type that takes the first items of a list, unparsed, and skips the rest."""
    fields = [(f"item_{index}", Raw, Raw()) for index in range(length)]
    return msgspec.defstruct("Head", fields, array_like=True)
