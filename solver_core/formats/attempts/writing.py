"""Writes attempts in the form that `read_attempts` reads."""

from collections.abc import Iterable
from pathlib import Path

from solver_core.formats.disk import write_atomically
from solver_core.formats.overwrite import FileKind, OverwriteGuard
from solver_core.formats.spreadsheet import as_text, csv_bytes
from solver_core.model.attempts import RecordedAttempt

_COLUMNS = ("level", "character", "won", "leg", "x", "y")
_ATTEMPTS = FileKind("recorded attempts", edited=rb"(?i)\blevel\W+character\W+won\b")
"""Plays cannot be made again, so even a file that Leapcount wrote gets a backup."""


def save_attempts(
    attempts: Iterable[RecordedAttempt], path: Path, guard: OverwriteGuard
) -> list[str]:
    """Returns a note if an old file had to be backed up."""
    notes = guard.prepare({path: _ATTEMPTS})
    write_atomically(path, csv_bytes([_COLUMNS, *map(_row, attempts)]))
    return notes


def _row(attempt: RecordedAttempt) -> tuple[object, ...]:
    level, character, won, leg, died_at = attempt
    number = None if leg is None else leg + 1
    place = died_at or (None, None)
    return as_text(level), as_text(character), "yes" if won else "no", number, *place
