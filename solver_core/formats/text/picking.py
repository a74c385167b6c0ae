"""Tells the grids in a folder from its read-mes, licences, build files and exports."""

from pathlib import Path

from solver_core.errors import InvalidValueError
from solver_core.formats.maps.legends import CUSTOM, LEGENDS, NO_TILE, Legend
from solver_core.formats.maps.map_format import ImportContext
from solver_core.formats.text.table import BLANK, split_rows
from solver_core.formats.text.trimming import without_captions, words_in

_SAMPLE_LINES, _SAMPLE_WIDTH = 200, 2_000
_MAX_WORD_SHARE = 0.2
_MIN_KNOWN_SHARE = 0.8
"""A grid with a mistyped letter is still a grid, and its import must fail."""
_MIN_CUSTOM_SHARE = 0.1
"""A legend file need not list the letters for empty cells."""


def grids_among(files: list[Path], context: ImportContext) -> list[Path]:
    """Those that are written in the chosen legend, or in a built-in one."""
    legends = [context.legend] if context.legend else LEGENDS.values()
    samples = {path: _sample(path, context) for path in files}
    return [path for path in files if any(_is_in(samples[path], it) for it in legends)]


def possible_grids_among(files: list[Path], context: ImportContext) -> list[Path]:
    """Those that may be grids in a legend that is yet to be given."""
    return [path for path in files if _has_grid_shape(_sample(path, context))]


def _sample(path: Path, context: ImportContext) -> list[list[str]]:
    """The cells of its first rows that are not blank."""
    lines = str(context.sources.content(path)).split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    text = "\n".join(line[:_SAMPLE_WIDTH] for line in lines)
    try:
        rows = split_rows(text, context.legend.letters if context.legend else ())
    except InvalidValueError:
        return []
    rows = [row for row in rows if row.filled]
    grid = without_captions(rows, [context.legend] if context.legend else LEGENDS.values(), [])
    # Prose has a title too, but nothing like a grid below it.
    return [row.cells[: row.filled] for row in (grid if len(grid) > 1 else rows)]


def _is_in(rows: list[list[str]], legend: Legend) -> bool:
    cells = [cell for row in rows for cell in row if cell not in (BLANK, NO_TILE)]
    unknown = legend.lacks(set(cells))
    if legend.name != CUSTOM and all(cell.isdecimal() or cell == "." for cell in cells):
        return False
    if not unknown:
        return len(set(cells)) > 1 or (bool(cells) and len(rows) > 1)
    share = sum(cell not in unknown for cell in cells) / len(cells)
    enough = _MIN_CUSTOM_SHARE if legend.name == CUSTOM else _MIN_KNOWN_SHARE
    return share >= enough and _has_grid_shape(rows)


def _has_grid_shape(rows: list[list[str]]) -> bool:
    """Several rows, and few words. Rows of one repeated letter may be underlines."""
    lines = ["".join(row) for row in rows if len(set(row)) > 1]
    in_words = sum(len(word) for line in lines for word in words_in(line))
    return len(rows) > 1 and in_words <= _MAX_WORD_SHARE * sum(map(len, lines))
