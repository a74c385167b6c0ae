"""Finds the header of a file of attempts, and gives its rows by what each column means."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from solver_core.errors import InvalidValueError

_SEPARATORS = ",;\t|"
_LINES_TO_HEADER = 100
_DEATH = ("death", "died", "diedat", "deathpos", "position", "pos", "tile", "cell", "")
_SPELLINGS = {
    "level": ("levelid", "level", "levelname", "lvl", "stage", "map", "mapname", "scene"),
    "character": ("characterid", "character", "charactername", "char", "hero"),
    "won": (
        *("won", "win", "haswon", "didwin", "iswin", "cleared", "clear", "completed", "success"),
        *("passed", "beaten", "finished", "result", "outcome", "winloss", "wonlost", "status"),
    ),
    "lost": ("lost", "died", "dead", "failed"),
    "leg": ("leg",),
    "x": (*(f"{word}x" for word in _DEATH), "xdeath", "xpos", "deathcolumn", "column", "col"),
    "y": (*(f"{word}y" for word in _DEATH), "ydeath", "ypos", "deathrow", "row"),
    "place": ("diedat", "wheredied", "deathposition", "deathlocation", "position", "where"),
}
"""Of several in one header, the first listed counts."""

Row = dict[str, str]


class AttemptTable:
    """Raises `InvalidValueError`, naming the line."""

    def __init__(self, text: str) -> None:
        self._lines = io.StringIO(text)
        self._header_line, self._separator, self._header = self._find_header()
        self.columns = _columns(self._header)
        keys = [_key(title) for title in self._header]
        for index in self.columns.values():
            if keys.count(keys[index]) > 1:
                raise InvalidValueError(
                    f"line {self._header_line}: two columns are called “{self._header[index]}”"
                )
        used = self.columns.values()
        self.unused = [it for index, it in enumerate(self._header) if it and index not in used]

    def rows(self) -> Iterator[tuple[int, Row]]:
        """With their line numbers. Empty rows are skipped, and so is a header that repeats."""
        reader = csv.reader(self._lines, delimiter=self._separator, skipinitialspace=True)
        line, width = self._header_line + 1, len(self._header)
        try:
            for raw in reader:
                cells = _cleaned(raw)
                if any(cells[width:]):
                    raise InvalidValueError(
                        f"line {line} has more cells than the header; put quotes around any "
                        f"value with {self._separator!r} in it"
                    )
                if reader.line_num + self._header_line > line and any(map(self._is_rows, raw)):
                    raise InvalidValueError(f"line {line} has a quote that is not closed")
                if any(cells) and cells != self._header:
                    cells += [""] * (width - len(cells))
                    yield line, {name: cells[index] for name, index in self.columns.items()}
                line = self._header_line + reader.line_num + 1
        except csv.Error as error:
            raise InvalidValueError(f"line {line}: {error}; is a quote not closed?") from None

    def _is_rows(self, cell: str) -> bool:
        """Whether a cell of several lines looks like attempts that a stray quote has swallowed."""
        later_lines = cell.split("\n")[1:]
        return any(it.count(self._separator) >= len(self._header) - 1 for it in later_lines)

    def _find_header(self) -> tuple[int, str, list[str]]:
        nearest = ""
        for number, line in enumerate(islice(self._lines, _LINES_TO_HEADER), start=1):
            for separator in _SEPARATORS:
                with suppress(csv.Error):
                    reader = csv.reader([line], delimiter=separator, skipinitialspace=True)
                    cells = _cleaned(next(reader))
                    found = _columns(cells)
                    has_outcome = "won" in found or "lost" in found
                    if "level" in found and has_outcome:
                        return number, separator, cells
                    if len(cells) > 1 and not nearest and ("level" in found or has_outcome):
                        lacking = "level" if has_outcome else "won"
                        nearest = f"line {number} has no column called “{lacking}”"
        raise InvalidValueError(
            f"{nearest or 'there is no header'}; it should be level, character, won, above a row "
            "for each attempt"
        )


def _cleaned(cells: list[str]) -> list[str]:
    """Files that were joined have a BOM in the middle."""
    return [cell.strip().strip("\ufeff") for cell in cells]


def _key(title: str) -> str:
    """Without case, spaces, signs, or a hint in brackets such as "(1/0)"."""
    return re.sub(r"[(\[].*[)\]]|[\W_]", "", title[:100].casefold())


def _columns(header: list[str]) -> dict[str, int]:
    index_of = {_key(title): index for index, title in enumerate(header)}
    found = {}
    for name, spellings in _SPELLINGS.items():
        if spelling := next((each for each in spellings if each in index_of), None):
            found[name] = index_of[spelling]
    if "won" in found:
        found.pop("lost", None)
    if "x" in found and "y" in found:
        found.pop("place", None)
    else:  # Alone, "row" is more likely a row's number.
        found = {name: index for name, index in found.items() if name not in ("x", "y")}
    return found
