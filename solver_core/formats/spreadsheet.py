"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_TAKEN_AS_TEXT = re.compile(
    rf"[\W\d_]|(true|false)\s*$|({_MONTHS})[a-z]*[-/. ]*\d[-/.,\d ]*$", re.IGNORECASE
)
"""Formulas and numbers start with a sign or a digit; "1-1" and "March 2" would become dates."""


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 with a BOM, without which Excel guesses another encoding."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def as_text(name: str) -> str:
    """With an apostrophe first, if a spreadsheet would take it for anything but text."""
    return f"'{name}" if _NOT_TAKEN_AS_TEXT.match(name) else name
