"""Reads recorded attempts, as a game logs them or a spreadsheet saves them."""

import math
from dataclasses import dataclass
from pathlib import Path

from solver_core.errors import FileError, InvalidValueError
from solver_core.formats.attempts import values
from solver_core.formats.attempts.table import AttemptTable, Row
from solver_core.formats.disk import read_start, read_text
from solver_core.model import Cell, Level, Pack
from solver_core.model.attempts import RecordedAttempt
from solver_core.phrasing import listed
from solver_core.runtime.job import Job

MAX_LINES = 1_000_000
_WORKBOOK_SIGNATURES = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_TOTALS = {"total", "totals", "total:", "grand total", "sum"}
"""What a sheet calls the row that adds up the others."""
_OVERSHOOT = 32
"""How many rows above or below a level a game may put a death, such as a fall into a pit."""


@dataclass(frozen=True, slots=True)
class Recording:
    attempts: list[RecordedAttempt]
    warnings: tuple[str, ...] = ()


def read_attempts(path: Path, pack: Pack, job: Job, tile: float = 1) -> Recording:
    """`tile` is the side of a tile, in the unit of the places of death. Raises `FileError`."""
    if path.is_file() and read_start(path, 4) in _WORKBOOK_SIGNATURES:
        raise FileError(f"{path}: this is a workbook; save the sheet as CSV")
    text = read_text(path)
    if text.count("\n") > MAX_LINES:
        raise FileError(f"{path}: the file is over the limit of {MAX_LINES:,} lines")
    reader = _Reader(pack, tile, job)
    try:
        return reader.read(AttemptTable(text))
    except InvalidValueError as error:
        line = f"line {reader.line}: " if reader.line else ""
        raise FileError(f"{path}: {line}{error}") from None


class _Reader:
    def __init__(self, pack: Pack, tile: float, job: Job) -> None:
        self._pack, self._tile, self._job = pack, tile, job
        self.line = 0
        """The one being interpreted, if any. The table names the lines of its own errors."""
        self._levels = values.Names("level", pack.all_levels)
        self._characters = values.Names("character", pack.characters)
        names = {values.plain_word(name) for it in pack.all_levels for name in (it.id, it.label)}
        self._totals = _TOTALS - names

    def read(self, table: AttemptTable) -> Recording:
        attempts: list[RecordedAttempt] = []
        deaths: list[tuple[int, int, Level, tuple[str, str]]] = []
        for line, row in table.rows():
            self._reach(line)
            if values.plain_word(row["level"]) not in self._totals:
                level = self._levels.find(row["level"])
                attempt = self._attempt(level, row)
                if not attempt.won and (place := _place(row)):
                    deaths.append((line, len(attempts), level, place))
                attempts.append(attempt)
            self.line = 0
        if not attempts:
            raise InvalidValueError("there are no attempts below the header")

        numbers = values.Numbers(text for *_, place in deaths for text in place)
        cells, outside = {}, []
        for line, index, level, place in deaths:
            self._reach(line)
            x, y = (math.floor(numbers.read(text) / self._tile) for text in place)
            if cell := _within(level, x, y):
                cells[index] = cell
            else:
                outside.append(line)
        warnings = (
            [f"Columns that are not used: {listed(table.unused[:10])}."] if table.unused else []
        )
        if outside:
            # If most are outside, the unit is wrong, and the rest are inside only by chance.
            cells = cells if len(cells) > len(outside) else {}
            warnings.append(
                f"{len(outside):,} of {len(deaths):,} deaths lie outside their level, the first on "
                f"line {outside[0]}, so {'those are not' if cells else 'none is'} shown. If places "
                "are in pixels, give the tile size."
            )
        for index, cell in cells.items():
            attempts[index] = attempts[index]._replace(died_at=cell)
        return Recording(attempts, tuple(warnings))

    def _reach(self, line: int) -> None:
        self.line = line
        if line % 1000 == 0:
            self._job.report(None, f"reading line {line:,}")

    def _attempt(self, level: Level, row: Row) -> RecordedAttempt:
        won = values.is_win(row.get("won", row.get("lost", "")), yes_is_win="won" in row)
        character = self._character_id(level, row.get("character", ""))
        return RecordedAttempt(level.id, character, won, _leg(level, row.get("leg", "")))

    def _character_id(self, level: Level, text: str) -> str:
        if text:
            return self._characters.find(text).id
        ids = [each.id for each in self._pack.characters if level.is_meant_for(each.id)]
        if len(ids) != 1:
            raise InvalidValueError(
                f"no character is given, and “{level.label}” is meant for several; name one in a "
                "column called “character”"
            )
        return ids[0]


def _leg(level: Level, text: str) -> int | None:
    if values.is_blank(text):
        return None
    count, word = len(level.checkpoints) + 1, values.plain_word(text)
    if word not in map(str, range(1, count + 1)):
        has = f"legs 1 to {count}" if count > 1 else "no checkpoints"
        raise InvalidValueError(f"the leg is “{text:.40}”, but “{level.label}” has {has}")
    return int(word) - 1 if count > 1 else None


def _place(row: Row) -> tuple[str, str] | None:
    if not values.is_blank(place := row.get("place", "")):
        return values.split_place(place)
    x, y = row.get("x", ""), row.get("y", "")
    if values.is_blank(x) != values.is_blank(y):
        raise InvalidValueError("a place of death needs both x and y")
    return None if values.is_blank(x) else (x, y)


def _within(level: Level, x: int, y: int) -> Cell | None:
    """The nearest cell of the level, unless the place is far from it."""
    if not (-1 <= x <= level.width and -_OVERSHOOT <= y < level.height + _OVERSHOOT):
        return None
    return min(max(x, 0), level.width - 1), min(max(y, 0), level.height - 1)
