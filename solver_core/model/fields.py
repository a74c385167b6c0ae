"""Declared fields: one description for validation, pack files, the schema, forms and tests."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from solver_core.model.limits import require_range


@dataclass(frozen=True, slots=True)
class Field:
    """Describes the dataclass field `key`, which has the same name in a pack file."""

    key: str
    label: str
    meaning: str
    bounds: tuple[int, int] | None = None
    """The range of a number."""
    always_written: bool = False
    """Otherwise a pack file leaves it out at its default."""
    default_from: str = ""
    """The key whose value it takes when a pack file leaves it out."""


def check_fields(owner: object, declared: Iterable[Field]) -> None:
    for field in declared:
        if field.bounds:
            require_range(field.key, getattr(owner, field.key), *field.bounds)


def field_values(owner: Any, leave_out: frozenset[str]) -> tuple[Any, ...]:
    """A dataclass's values for a cache key: hashable, and with the same repr in every run."""
    values = (getattr(owner, field.name) for field in fields(owner) if field.name not in leave_out)
    return tuple(
        tuple(sorted(each.items())) if isinstance(each, Mapping) else each for each in values
    )
