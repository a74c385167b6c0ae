"""Splits text into rows of cells: one letter each, or the fields of a CSV file."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

from solver_core.errors import InvalidValueError
from solver_core.model import limits

BLANK = " "

_DELIMITERS = ",\t;"
_SAMPLE = 2**16
_NUMBER = re.compile(r"[+-]?[0-9]{1,10}([.,][0-9]*)?([eE][+-]?[0-9]{1,2})?")
_TILE_ID = 0x0FFF_FFFF
_MAX_MARGIN = 100
"""Allowed for captions and blanks, in the checks that refuse a huge file before splitting it."""


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        """Its length without the blank cells at its end."""
        return next((x + 1 for x in reversed(range(len(self.cells))) if self.cells[x] != BLANK), 0)


def split_rows(text: str, letters: Collection[str] = ()) -> list[Row]:
    """`letters` are those of the legend, which are never taken for delimiters."""
    body = text.replace("\xa0", BLANK).lstrip("\n")
    first, body = len(text) - len(body) + 1, body.rstrip("\n")
    if (count := body.count("\n") + 1) > limits.MAX_SIDE + _MAX_MARGIN:
        limits.require_size(1, count)
    lines = body.split("\n")
    delimiter = _delimiter(body[:_SAMPLE], letters)
    width = max(line.count(delimiter) + 1 if delimiter else len(line.rstrip()) for line in lines)
    area = max(width - _MAX_MARGIN, 0) * max(count - _MAX_MARGIN, 0)
    if width > limits.MAX_SIDE + _MAX_MARGIN or area > limits.MAX_CELLS:
        limits.require_size(width, count)
    if delimiter:
        rows = ([_cell(it) for it in fields] for fields in _fields(lines, delimiter))
    else:
        rows = (list(_without_stray_space(line)) for line in lines)
    return [Row(number, cells) for number, cells in enumerate(rows, first)]


def _without_stray_space(line: str) -> str:
    """Trailing spaces may be cells. Mixed with tabs, they are not."""
    visible = line.rstrip()
    return line[: limits.MAX_SIDE + _MAX_MARGIN] if line.rstrip(BLANK) == visible else visible


def _fields(lines: list[str], delimiter: str) -> Iterator[list[str]]:
    """Line by line, since a quote is a letter in some grids and must not swallow later rows."""
    try:
        for line in lines:
            yield next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error as error:
        raise InvalidValueError(f"it is not valid CSV: {error}") from None


def _delimiter(sample: str, letters: Collection[str]) -> str | None:
    """The one that splits most lines, either evenly or into single letters and numbers."""
    lines = [line for line in sample.split("\n") if line.strip()]
    for delimiter in sorted(
        set(_DELIMITERS) - set(letters), key=lambda it: (-sample.count(it), it)
    ):
        if 2 * sum(delimiter in line.strip() for line in lines) < len(lines) or not lines:
            continue
        rows = list(_fields(lines, delimiter))
        cells = [_cell(field) for row in rows for field in row if field.strip()]
        simple = sum(len(it) == 1 or it in letters or bool(_NUMBER.fullmatch(it)) for it in cells)
        width, even = Counter(map(len, rows)).most_common(1)[0]
        if 2 * simple > len(cells) or (width > 1 and 2 * even > len(rows) > 1):
            return delimiter
    return None


@lru_cache(maxsize=4096)
def _cell(field: str) -> str:
    """One spelling for each number. Tiled's CSV has the flip bits of a tile in its top four."""
    field = field.strip()
    if not _NUMBER.fullmatch(field) or (number := float(field.replace(",", "."))) % 1:
        return field or BLANK
    return str(int(number) & _TILE_ID if _TILE_ID < abs(number) < 2**32 else int(number))
