"""The versions of the pack format, and the steps from each to the next."""

from collections.abc import Callable, Sequence
from typing import Any

from solver_core.errors import InvalidValueError

Document = dict[str, Any]
Migration = Callable[[Document], Document]

MIGRATIONS: tuple[Migration, ...] = ()
"""Entry 0 turns version 1 into version 2, and so on. Append a step; never change one.

Each version keeps a sample that uses every key, as tests/solver_core/formats/pack/versions/N.leap.
"""

VERSION = len(MIGRATIONS) + 1


def migrate(document: Document, steps: Sequence[Migration] = MIGRATIONS) -> Document:
    """The document as the newest version would have written it."""
    version, newest = document.get("version"), len(steps) + 1
    if type(version) is not int or version < 1:
        raise InvalidValueError(f"version must be a whole number, such as {newest}")
    if version > newest:
        raise InvalidValueError(
            f"the pack is version {version}, from a newer Leapcount; "
            f"this one reads up to version {newest}, so update it"
        )
    for reached, step in enumerate(steps[version - 1 :], start=version + 1):
        document = step(document) | {"version": reached}
    return document
