"""What a worked example gives back."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Table(NamedTuple):
    """The first column names the rows, and the others hold figures."""

    headers: Sequence[str]
    rows: Sequence[Sequence[object]]


class Drawing(NamedTuple):
    lines: Sequence[str]


class Lesson(NamedTuple):
    figures: dict[str, Any]
    """As plain JSON, with counts as decimal strings like every other count."""
    parts: Sequence[str | Table | Drawing]
    """The same for reading. A string is a paragraph."""
