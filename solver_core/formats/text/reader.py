"""Reads a text grid, and works out its legend."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np

from solver_core.errors import FileError
from solver_core.formats.maps.legends import CUSTOM, LEGENDS, Legend
from solver_core.formats.maps.map_format import ImportContext, MapFormat
from solver_core.formats.maps.meanings import MappingKey, Meaning, Section
from solver_core.formats.maps.source_map import Grid, MapLayer, MapSymbol, SourceMap
from solver_core.model import limits

_MAX_LETTERS = 256


class LegendError(FileError):
    """The letters of a text grid fit several legends, or none, or not the one chosen."""


def letters_of(text: str) -> set[str]:
    return {letter for letter in set(text) if not letter.isspace()}


def fitting_legends(texts: Iterable[str]) -> list[Legend]:
    letters = set[str]().union(*map(letters_of, texts))
    return [legend for legend in LEGENDS.values() if not legend.lacks(letters)]


def is_prose(text: str) -> bool:
    """Whether a text file looks like a licence or a read-me rather than a grid."""
    words = text[:4096].split()
    return not words or 2 * sum(word.isalpha() and len(set(word)) > 2 for word in words) > len(
        words
    )


def _read(path: Path, text: str, context: ImportContext) -> list[SourceMap]:
    if "\0" in text:
        raise FileError(f"{path}: it is not text, nor any level file that Leapcount reads")
    rows, first_line = _rows(path, text)
    legend = context.legend or _detect(path, text, rows, first_line)
    if legend.name != CUSTOM and (unknown := legend.lacks(set("".join(rows)))):
        problem = _first_of(unknown, rows, first_line)
        raise LegendError(f"{path}: {problem} is not in the {legend.name} legend; choose another")
    points = np.frombuffer("".join(rows).encode("utf-32-le"), np.uint32)
    used, cells = np.unique(points, return_inverse=True)
    limits.require_at_most(len(used), _MAX_LETTERS, "different letters")
    symbols = [_symbol(chr(point), legend) for point in used.tolist()]
    grid = Grid(cells.astype(np.int32).reshape(len(rows), -1), symbols)
    source_map = SourceMap(
        path,
        path.stem,
        len(rows[0]),
        len(rows),
        [MapLayer(grids=[grid])],
        legend=legend.choice,
        conventions=partial(legend.conventions, rows) if legend.conventions else None,
    )
    return [source_map]


def _rows(path: Path, text: str) -> tuple[list[str], int]:
    """The rows, padded to one width, and the number of the line that holds the first."""
    lead = text[: len(text) - len(text.lstrip())]
    body = text[lead.rfind("\n") + 1 :].rstrip()
    limits.require_at_most(body.count("\n") + 1, limits.MAX_SIDE, "cells a side")
    lines = [line.rstrip() for line in body.split("\n")]
    width = max(map(len, lines))
    limits.require_size(width, len(lines))
    return [line.ljust(width) for line in lines], lead.count("\n") + 1


def _detect(path: Path, text: str, rows: list[str], first_line: int) -> Legend:
    fitting = fitting_legends([text])
    if len(fitting) == 1:
        return fitting[0]
    if names := tuple(legend.name for legend in fitting):
        raise LegendError(f"{path}: its letters fit the legends {' and '.join(names)}; choose one")
    letters = letters_of(text)
    closest = min(LEGENDS.values(), key=lambda it: sum(map(text.count, it.lacks(letters))))
    problem = _first_of(closest.lacks(letters), rows, first_line)
    raise LegendError(
        f"{path}: no legend fits: {problem} is not in the closest, {closest.name}; "
        "give a legend file"
    )


def _first_of(letters: set[str], rows: list[str], first_line: int) -> str:
    y, row = next((y, row) for y, row in enumerate(rows) if not letters.isdisjoint(row))
    x = next(x for x, letter in enumerate(row) if letter in letters)
    return f"{row[x]!r} at line {first_line + y}, column {x + 1}"


def _symbol(letter: str, legend: Legend) -> MapSymbol:
    unknown = Meaning.EMPTY if letter == " " else Meaning.AS_LAYER
    return MapSymbol(
        MappingKey(Section.LETTERS, f"{legend.name}/{letter}"),
        repr(letter),
        legend.letters.get(letter, unknown),
        unmodelled=legend.unmodelled.get(letter, ""),
    )


TEXT_GRID = MapFormat(
    "text grids", (".txt", ".lvl"), lambda content: isinstance(content, str), _read
)
