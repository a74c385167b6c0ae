"""Declared fields: one description for validation, pack files, the schema, forms and tests."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from solver_core.errors import InvalidValueError
from solver_core.model.limits import require_range


@dataclass(frozen=True, slots=True)
class Field:
    """Describes the dataclass field `key`, which has the same name in a pack file."""

    key: str
    label: str
    meaning: str
    bounds: tuple[int, int] | None = None
    """The range of a number, or of each number in a list."""
    length: tuple[int, int] | None = None
    """For a list: the fewest and the most entries."""
    choices: tuple[str, ...] = ()
    always_written: bool = False
    """Otherwise a pack file leaves it out at its default."""
    default_from: str = ""
    """The key whose value it takes when a pack file leaves it out."""


def check_fields(owner: object, declared: Iterable[Field]) -> None:
    """Refuse a value that breaks its declaration, and turn lists into tuples."""
    for field in declared:
        key, value = field.key, getattr(owner, field.key)
        if field.length:
            if value is not None:
                object.__setattr__(owner, key, tuple(value))
                _check_list(field, getattr(owner, key), field.length)
        elif field.bounds:
            require_range(key, value, *field.bounds)
        elif field.choices and value not in field.choices:
            allowed = ", ".join(map(repr, field.choices))
            raise InvalidValueError(f"{key} is {value!r:.40}; it must be one of {allowed}")


def _check_list(field: Field, entries: tuple[Any, ...], length: tuple[int, int]) -> None:
    require_range(f"the length of {field.key}", len(entries), *length)
    if field.bounds:
        for index, entry in enumerate(entries):
            require_range(f"{field.key}[{index}]", entry, *field.bounds)


def field_values(owner: Any, leave_out: frozenset[str]) -> tuple[Any, ...]:
    """A dataclass's values for a cache key: hashable, and with the same repr in every run."""
    values = (getattr(owner, field.name) for field in fields(owner) if field.name not in leave_out)
    return tuple(
        tuple(sorted(each.items())) if isinstance(each, Mapping) else each for each in values
    )
