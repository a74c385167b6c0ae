"""JSON that loses nothing: what Python's reader would quietly change or drop is refused."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Any

from solver_core.errors import InvalidValueError

KeyPath = tuple[str | int, ...]
"""The keys and indices that lead to a value."""

MAX_DEPTH = 64
MAX_DIGITS = 1_000
SURROGATE = re.compile("[\ud800-\udfff]")
_TOO_DEEP = f"is nested deeper than the limit of {MAX_DEPTH}"


@dataclass(frozen=True, slots=True)
class _Flaw:
    """Marks a bad value for `find_flaw`, because the parser's hooks do not know the position."""

    problem: str


def parse(text: str) -> Any:
    """The document in `text`. Pass it to `find_flaw` before using it."""
    if not text or text.isspace():
        raise InvalidValueError("the file is empty")
    try:
        return json.loads(
            text,
            object_pairs_hook=_object,
            parse_int=_integer,
            parse_float=_fraction,
            parse_constant=lambda word: _Flaw(f"is {word}, which JSON does not allow"),
        )
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InvalidValueError(f"{place}: not valid JSON: {_syntax_advice(error)}") from None
    except RecursionError:
        raise InvalidValueError(f"the JSON {_TOO_DEEP}") from None


def find_flaw(value: Any, path: KeyPath = ()) -> tuple[KeyPath, str] | None:
    """The first place that could not be kept as it was written, and what is wrong there."""
    if isinstance(value, _Flaw):
        return path, value.problem
    if isinstance(value, str) and SURROGATE.search(value):
        return path, "holds half of a surrogate pair, which is not text"
    if isinstance(value, dict | list):
        if len(path) >= MAX_DEPTH:
            return path[:3], _TOO_DEEP
        if isinstance(value, dict) and SURROGATE.search("".join(value)):
            return path, "has a key with half of a surrogate pair, which is not text"
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            plain = type(item) is int or (type(item) is str and item.isascii())
            if not plain and (found := find_flaw(item, (*path, key))):
                return found
    return None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(repeated, _)] = Counter(key for key, _ in pairs).most_common(1)
        members[repeated] = _Flaw("is given twice")
    return members


def _integer(literal: str) -> int | _Flaw:
    if len(literal) > MAX_DIGITS:
        return _Flaw(f"has more digits than the limit of {MAX_DIGITS:,}")
    return int(literal)


def _fraction(literal: str) -> float | Decimal | _Flaw:
    """A float, unless writing that back would give another number."""
    try:
        exact, nearest = Decimal(literal), float(literal)
    except InvalidOperation:
        return _Flaw("has too large an exponent")
    return nearest if Decimal(repr(nearest)) == exact else exact


def _syntax_advice(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 7]
    if not after:
        return "the file ends too early"
    if after == "<<<<<<<":
        return "a merge conflict is not resolved"
    if after.startswith(("//", "/*", "#")):
        return "comments are not allowed"
    if after[0] == "`" or not after[0].isascii():  # From Markdown or a word processor.
        return f"{after[0]!r} does not belong here"
    if before.endswith(",") and after[0] in "]}":
        return f"remove the comma before {after[0]}"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
