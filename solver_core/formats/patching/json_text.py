"""Patches JSON text. A new item is laid out like the one before it."""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from solver_core.formats.patching.pairing import paired

_DECODER = json.JSONDecoder()
_GAP = re.compile(r"\s*,?\s*")
_COLON = re.compile(r"\s*:\s*")
_INDENT = re.compile(r"\r?\n[ \t]*")


class _JsonEntry(NamedTuple):
    """An element of an array, or a member of an object."""

    gap: str
    """The comma and the space before it."""
    key: str
    head: str
    """A member's key and colon."""
    text: str
    value: Any


def patched_json(text: str, value: Any) -> str:
    old, end = _DECODER.raw_decode(text)
    return _patched(text[:end], old, value, "") + text[end:]


def _patched(text: str, old: Any, new: Any, indent: str) -> str:
    """`indent` is the line break and the space that start the value's line."""
    if old == new and isinstance(old, bool) == isinstance(new, bool):
        return text
    if not (isinstance(new, dict | list) and type(old) is type(new) and old and new):
        return _fresh(new, indent)
    items, tail = _items(text)
    keys, values = (list(new), list(new.values())) if isinstance(new, dict) else ([], new)
    usual_gap = items[-1].gap if items[1:] else "," + items[0].gap
    parts: list[str] = []
    model = items[0]
    for was, now in _pairs(items, new):
        model = model if was is None else items[was]
        if now is None:
            continue
        gap = items[0].gap if not parts else model.gap if was else usual_gap
        line = found[-1] if (found := _INDENT.findall(gap)) else indent
        head = model.head
        if keys and model.key != keys[now]:
            head = json.dumps(keys[now]) + head[head.rindex('"') + 1 :]
        parts.append(gap + head + _patched(model.text, model.value, values[now], line))
    return text[0] + "".join(parts) + tail


def _pairs(
    items: list[_JsonEntry], new: dict[str, Any] | list[Any]
) -> Iterable[tuple[int | None, ...]]:
    if isinstance(new, dict):
        return paired([it.key for it in items], list(new))
    if len(items) == len(new) and not isinstance(new[0], dict):  # Such as the cells of a layer.
        return ((index, index) for index in range(len(new)))
    return paired([json.dumps(it.value) for it in items], [json.dumps(it) for it in new])


def _items(text: str) -> tuple[list[_JsonEntry], str]:
    """The items of an array or object, and the text after the last."""
    items: list[_JsonEntry] = []
    end = 1
    while (first := _end_of(_GAP, text, end)) < len(text) - 1:
        key, start = "", first
        if text[0] == "{":
            key, start = _DECODER.raw_decode(text, first)
            start = _end_of(_COLON, text, start)
        gap = text[end:first]
        value, end = _DECODER.raw_decode(text, start)
        items.append(_JsonEntry(gap, key, text[first:start], text[start:end], value))
    return items, text[end:]


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    assert found
    return found.end()


def _fresh(value: Any, indent: str) -> str:
    """With nothing to copy the layout from, a list of objects has one on each line."""
    if indent and value and isinstance(value, list) and isinstance(value[0], dict):
        deeper = indent + ("\t" if indent.endswith("\t") else " ")
        return f"[{','.join(deeper + _fresh(it, '') for it in value)}{indent}]"
    return json.dumps(value, ensure_ascii=False)
