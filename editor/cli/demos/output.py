"""What a demo prints."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Table(NamedTuple):
    """The first column names the rows, and the others hold figures."""

    headers: Sequence[str]
    rows: Sequence[Sequence[object]]


class Drawing(NamedTuple):
    lines: Sequence[str]


class DemoOutput(NamedTuple):
    figures: dict[str, Any]
    """As plain JSON, with counts as decimal strings like every other count."""
    parts: Sequence[str | Table | Drawing]
    """The same results as text. A string is a paragraph."""
