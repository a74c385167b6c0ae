"""Lays JSON out for people and for diffs: one row, entity or character a line."""

import json
import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from json.encoder import encode_basestring as _quoted
from typing import Any

from solver_core.formats.pack.strict_json import SURROGATE

_INDENT = "  "
_LONGEST_INLINE = 72
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=operator.index).encode


class Block(dict[str, Any]):
    """An object with one key a line."""


class Lines(list[Any]):
    """A list with one item a line."""


class Verbatim(str):
    """JSON that is already laid out."""

    __slots__ = ()


_SCALARS: dict[type, Callable[[Any], str]] = {
    str: _quoted,
    bool: {False: "false", True: "true"}.__getitem__,
    int: str,
    Decimal: str,
    Verbatim: str,
}


def spread(value: Any) -> Any:
    """Free-form JSON, broken into lines wherever it would make a long one."""
    if not isinstance(value, Mapping | list | tuple) or len(lay_out(value)) <= _LONGEST_INLINE:
        return value
    if isinstance(value, Mapping):
        return Block({key: spread(item) for key, item in value.items()})
    if all(isinstance(item, int | float) for item in value):
        return value
    return Lines(map(spread, value))


def lay_out(value: Any, depth: int = 0) -> str:
    """JSON text in which only a `Block` or `Lines` takes more than one line."""
    if write := _SCALARS.get(type(value)):
        return write(value)
    if isinstance(value, list | tuple):
        brackets, items = "[]", [lay_out(item, depth + 1) for item in value]
    elif isinstance(value, Mapping):
        brackets = "{}"
        items = [f"{_quoted(str(key))}: {lay_out(item, depth + 1)}" for key, item in value.items()]
    else:
        return _encode(value)
    if not items or not isinstance(value, Block | Lines):
        return brackets[0] + ", ".join(items) + brackets[1]
    margin = "\n" + _INDENT * depth
    inner = margin + _INDENT
    return brackets[0] + inner + f",{inner}".join(items) + margin + brackets[1]


def to_utf8(text: str) -> bytes:
    """Half a surrogate pair, as from a file name in another encoding, becomes U+FFFD."""
    return (text if text.isascii() else SURROGATE.sub("\ufffd", text)).encode()
