"""Lets commands share a group of options by taking one dataclass."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import is_dataclass
from typing import Any


def with_groups_expanded(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer should see it: each dataclass parameter gives way to its fields."""
    own = inspect.signature(command).parameters
    groups = {
        name: inspect.signature(it.annotation).parameters
        for name, it in own.items()
        if isinstance(it.annotation, type) and is_dataclass(it.annotation)
    }

    @functools.wraps(command)
    def run(**values: Any) -> None:
        built = {
            name: own[name].annotation(**{key: values.pop(key) for key in fields})
            for name, fields in groups.items()
        }
        command(**values, **built)

    plain = [it for name, it in own.items() if name not in groups]
    grouped = [it for fields in groups.values() for it in fields.values()]
    parameters = [it.replace(kind=it.KEYWORD_ONLY) for it in plain + grouped]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {it.name: it.annotation for it in parameters}
    return run
