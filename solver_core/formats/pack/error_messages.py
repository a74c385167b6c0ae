"""Says what is wrong with a pack in its author's terms: the level, the key and the value."""

import json
import re
from typing import Any

import msgspec

from solver_core.errors import InvalidValueError
from solver_core.formats.pack.strict_json import KeyPath
from solver_core.model import MarkRule

_OWNERS = {"levels": "level", "variants": "variant", "characters": "character"}
_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list",
    "object": "an object in braces",
}
_LONGEST_QUOTE = 40


def error_at(document: Any, path: KeyPath, predicate: str) -> InvalidValueError:
    """An error such as "level 'cave': enemies[2].at is missing"."""
    owner = ""
    if len(path) > 2 and path[0] in _OWNERS and isinstance(path[1], int):
        entry = document[path[0]][path[1]]
        id_ = entry.get("id") if isinstance(entry, dict) else None
        owner, path = f"{owner_name(str(path[0]), path[1], id_)}: ", path[2:]
    return InvalidValueError(f"{owner}{spelled(path) or 'the pack'} {predicate}")


def owner_name(key: str, index: int, id_: object) -> str:
    """Names an entry of `levels`, `variants` or `characters`: by its id, if it has one."""
    if isinstance(id_, str) and id_:
        return f"{_OWNERS[key]} {_shortened(id_)!r}"
    return f"{_OWNERS[key]} number {index + 1}"


def explain_validation_error(document: Any, error: msgspec.ValidationError) -> InvalidValueError:
    """Rewords msgspec's "Expected `int`, got `str` - at `$.levels[0].moves`"."""
    message, _, location = str(error).rpartition(" - at `$")
    message, location = (message, location) if message else (location, "")
    path, value = _follow(document, location)
    if found := re.fullmatch(r"Object missing required field `(.*)`", message):
        return error_at(document, (*path, found[1]), "is missing")
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", message, re.DOTALL):
        return error_at(document, (*path, found[1]), "is not a key of the pack format")
    verb = "holds a bad value in" if "[...]" in location else "is"
    subject = "each value" if location.endswith("[...]`") else "it"
    if "[...][" in location:
        subject = "each coordinate"
    shown = _shortened(json.dumps(value, ensure_ascii=False, default=float))
    return error_at(document, path, f"{verb} {shown}; {subject} must be {_wanted(message, path)}")


def _follow(document: Any, location: str) -> tuple[KeyPath, Any]:
    """The path and value at a location. msgspec hides a dictionary's keys, so it ends there."""
    steps = re.findall(r"\.(\w+)|\[(\d+)\]", location.partition("[...]")[0])
    path = tuple(key or int(index) for key, index in steps)
    for step in path:
        document = document[step]
    return path, document


def _wanted(message: str, path: KeyPath) -> str:
    if path[-1:] == ("colour",):
        return 'a colour such as "#e69f00"'
    if path[-1:] == ("rule",):
        return f"one of {', '.join(map(json.dumps, MarkRule))}"
    if found := re.match(r"Expected `array` of length (\d+)", message):
        return f"a list of {found[1]} numbers"
    if found := re.match(r"Expected `int` ([<>])= (-?\d+)", message):
        return f"at {'most' if found[1] == '<' else 'least'} {int(found[2]):,}"
    if found := re.match(r"Expected `(\w+)", message):
        return _KINDS[found[1]]
    return "within range"


def spelled(path: KeyPath) -> str:
    steps = (
        f".{step}" if isinstance(step, str) and step.isidentifier() else f"[{step!r}]"
        for step in path
    )
    return _shortened("".join(steps).removeprefix("."), 2 * _LONGEST_QUOTE)


def _shortened(text: str, longest: int = _LONGEST_QUOTE) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
