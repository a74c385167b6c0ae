"""Tells a grid from what surrounds it: captions, blank lines and trailing spaces."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from solver_core.errors import InvalidValueError
from solver_core.formats.maps.legends import NO_TILE, Legend
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.text.table import BLANK, Row
from solver_core.model import limits

_MAX_CAPTIONS = 5
_LETTER_RUN = re.compile(r"[^\W\d_]{3,}")


def words_in(text: str) -> list[str]:
    """The runs of letters that look like words. The runs in a grid repeat their letters."""
    return [it for it in _LETTER_RUN.findall(text) if len(set(it)) > max(2, len(it) / 2)]


def without_captions(rows: list[Row], legends: Iterable[Legend], notes: list[str]) -> list[Row]:
    """Drops titles and column headings above the grid, and remarks below it."""
    known = {BLANK}.union(*(legend.letters for legend in legends))
    first = _caption_count(rows, known)
    end = len(rows) - _caption_count(rows[first:][::-1], known)
    for row in rows[:first] + rows[end:]:
        if row.filled:
            notes.append(f"line {row.line} is taken for a caption, and left out")
    return rows[first:end]


def _caption_count(rows: Sequence[Row], known: set[str]) -> int:
    """A caption has cells that no legend has, and that do not occur in the rows after it."""
    filled = [index for index, row in enumerate(rows) if row.filled]
    most = min(len(filled) - 1, _MAX_CAPTIONS)
    if most < 1 or known.issuperset(rows[filled[0]].cells):
        return 0
    for count in range(most, 0, -1):
        grid = rows[filled[count] :]
        in_grid = known.union(*(row.cells for row in grid))
        width = Counter(row.filled for row in grid if row.filled).most_common(1)[0][0]
        if all(_is_caption(rows[index], in_grid, width) for index in filled[:count]):
            return filled[count - 1] + 1
    return 0


def _is_caption(row: Row, in_grid: set[str], width: int) -> bool:
    foreign = {cell for cell in row.cells if cell not in in_grid and not _is_number(cell)}
    if row.filled == width:  # Only headings, all different, are as wide as the grid.
        return len(foreign) == width > 1
    return bool(foreign) and (max(map(len, foreign)) > 1 or bool(words_in("".join(row.cells))))


def _is_number(cell: str) -> bool:
    return cell.lstrip("-").isdecimal()


def trimmed(rows: Sequence[Row], legend: Legend, notes: list[str]) -> list[Row]:
    """The rows of the grid, all of one width.

    Blank cells at its edges count only in a grid that writes its empty cells as blanks.
    """
    filled = [row for row in rows if row.filled]
    if not filled:
        raise InvalidValueError("it has no cells")
    width = max(row.filled for row in filled)
    usual = Counter(len(row.cells) for row in filled).most_common(1)[0][0]
    first, last = filled[0].line, filled[-1].line
    if _writes_blanks(rows, legend):
        if usual > width:
            notes.append(f"blanks at the ends of the rows are empty columns: {usual - width}")
            width = usual
        kept = [row for row in rows if first <= row.line <= last or len(row.cells) >= width]
    elif all(row.filled == width for row in filled):
        kept = filled
        if gaps := last - first + 1 - len(filled):
            notes.append(f"blank lines inside the grid are left out: {gaps}")
    else:
        kept = [row for row in rows if first <= row.line <= last]
    limits.require_size(width, len(kept))
    return [Row(row.line, (row.cells + [BLANK] * width)[:width]) for row in kept]


def _writes_blanks(rows: Sequence[Row], legend: Legend) -> bool:
    if any(BLANK in row.cells[: row.filled] for row in rows):
        return True
    used = {cell for row in rows for cell in row.cells} - {BLANK}
    return NO_TILE not in used and all(
        legend.letters.get(cell, Meaning.EMPTY) is not Meaning.EMPTY for cell in used
    )
