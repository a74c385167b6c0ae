"""Reads a text or CSV grid, and works out its legend."""

from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np

from solver_core.errors import FileError
from solver_core.formats.maps.legends import CUSTOM, LEGENDS, NO_TILE, Legend, fitting_legends
from solver_core.formats.maps.map_format import ImportContext, MapFormat
from solver_core.formats.maps.meanings import MappingKey, Meaning, Section
from solver_core.formats.maps.source_map import Grid, MapLayer, MapSymbol, SourceMap
from solver_core.formats.maps.sources import errors_at
from solver_core.formats.text.picking import grids_among, possible_grids_among
from solver_core.formats.text.table import BLANK, Row, split_rows
from solver_core.formats.text.trimming import trimmed, without_captions
from solver_core.model import limits

_MAX_LETTERS = 4_096


class LegendError(FileError):
    """The letters of a text grid fit several legends, or none, or not the one chosen."""


def letters_in(path: Path, text: str) -> set[str]:
    with errors_at(path):
        return {cell for row in _rows(text, None, []) for cell in row.cells}


def _read(path: Path, text: str, context: ImportContext) -> list[SourceMap]:
    if "\0" in text:
        raise FileError(f"{path}: it is not text, nor any level file that Leapcount reads")
    notes: list[str] = []
    rows = _rows(text, context.legend, notes)
    legend = context.legend or _detect(path, rows)
    rows = trimmed(rows, legend, notes)
    letters = sorted({cell for row in rows for cell in row.cells})
    if legend.name != CUSTOM and (unknown := legend.lacks(set(letters))):
        problem = _first_of(unknown, rows)
        raise LegendError(f"{path}: {problem} is not in the {legend.name} legend; choose another")
    limits.require_at_most(len(letters), _MAX_LETTERS, "different letters")
    index = {letter: number for number, letter in enumerate(letters)}
    cells = np.array([[index[cell] for cell in row.cells] for row in rows], np.int32)
    source_map = SourceMap(
        path,
        path.stem,
        len(rows[0].cells),
        len(rows),
        [MapLayer(grids=[Grid(cells, [_symbol(letter, legend) for letter in letters])])],
        legend=legend.choice,
        notes=notes,
    )
    if legend.conventions:
        lines = ["".join(cell[0] for cell in row.cells) for row in rows]
        source_map.conventions = partial(legend.conventions, lines)
    return [source_map]


def _rows(text: str, legend: Legend | None, notes: list[str]) -> list[Row]:
    rows = split_rows(text, legend.letters if legend else ())
    return without_captions(rows, [legend] if legend else LEGENDS.values(), notes)


def _detect(path: Path, rows: list[Row]) -> Legend:
    counts = Counter(cell for row in rows for cell in row.cells)
    fitting = fitting_legends(counts)
    if len(fitting) == 1:
        return fitting[0]
    if names := tuple(legend.name for legend in fitting):
        raise LegendError(f"{path}: its letters fit the legends {' and '.join(names)}; choose one")
    closest = min(LEGENDS.values(), key=lambda it: sum(counts[x] for x in it.lacks(set(counts))))
    if all(cell.isdecimal() for cell in counts.keys() - {BLANK, NO_TILE}):
        raise LegendError(f'{path}: a grid of numbers needs a legend file: {{"0": "solid"}}')
    problem = _first_of(closest.lacks(set(counts)), rows)
    raise LegendError(
        f"{path}: no legend fits: {problem} is not in the closest, {closest.name}; "
        "give a legend file"
    )


def _first_of(letters: set[str], rows: list[Row]) -> str:
    row, x = next((row, x) for row in rows for x, cell in enumerate(row.cells) if cell in letters)
    return f"{row.cells[x]!r} at line {row.line}, column {x + 1}"


def _symbol(letter: str, legend: Legend) -> MapSymbol:
    unknown = Meaning.EMPTY if letter in (BLANK, NO_TILE) else Meaning.AS_LAYER
    return MapSymbol(
        MappingKey(Section.LETTERS, f"{legend.name}/{letter}"),
        repr(letter),
        legend.letters.get(letter, unknown),
        unmodelled=legend.unmodelled.get(letter, ""),
    )


TEXT_GRID = MapFormat(
    "text and CSV grids",
    (".txt", ".lvl", ".csv", ".tsv"),
    lambda content: isinstance(content, str),
    _read,
    pick=grids_among,
    pick_doubtful=possible_grids_among,
    why_skipped="it is not a grid",
)
