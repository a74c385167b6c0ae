"""Terminal output. Names from users' files are printed literally, with control codes escaped."""

import json
import re
import sys
from collections.abc import Container, Iterable, Sequence
from enum import IntEnum
from typing import Any

from rich.cells import cell_len

_CONTROL_CODES = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


class ExitStatus(IntEnum):
    DONE = 0
    FAILED = 1
    """A check failed or a target was missed."""
    BAD_INPUT = 2
    INTERRUPTED = 130
    BROKEN_PIPE = 141


def plain(text: str) -> str:
    """The text on one line, with control codes escaped, as in `\\n`."""
    return _CONTROL_CODES.sub(lambda code: repr(code[0])[1:-1], text)


def say(*lines: str) -> None:
    """Print lines on standard output, or an empty one."""
    print(*map(plain, lines), sep="\n")


def warn(message: str) -> None:
    print(f"warning: {plain(message)}", file=sys.stderr)


def print_error(message: str) -> None:
    print(f"leapcount: {plain(message)}", file=sys.stderr)


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))


def print_table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], *, right: Container[str] = ()
) -> None:
    """Print aligned columns that never wrap or shorten. `right` names those that hold numbers."""
    cells = [[plain(str(cell)) for cell in row] for row in (headers, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        padded = []
        for header, width, cell in zip(headers, widths, row, strict=True):
            padding = " " * (width - cell_len(cell))
            padded.append(padding + cell if header in right else cell + padding)
        print("  ".join(padded).rstrip())
