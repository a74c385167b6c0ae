"""The keys of a pack file: one definition for reading, writing and the JSON Schema.

Fields are in the order in which they are written.
"""

import dataclasses
import json
from collections.abc import Iterable, Iterator
from functools import cache
from types import GenericAlias
from typing import Annotated, Any, Literal, get_type_hints

import msgspec
from msgspec import Meta, Struct

from solver_core.formats.pack.versions import VERSION, keys_added_after
from solver_core.model import (
    ENTITY_KINDS,
    PHYSICS_FIELDS,
    TRAITS,
    Cell,
    Character,
    Entity,
    Level,
    MarkRule,
    Pack,
    Physics,
    Tile,
    limits,
)
from solver_core.model.fields import Field

ANNOTATIONS = {"world_rooms": "rooms", "intent_marks": "marks", "accepted_problems": "accepted"}
"""Lists that change no figure, so that version 1 holds them too. By key: the field of `Level`."""
FORMAT = "leapcount-pack"


def _about(description: str | None = None, **bounds: Any) -> Meta:
    """Describes a key. The model enforces `bounds`, because its errors are clearer."""
    return Meta(description=description, extra_json_schema=bounds or None)


_Id = Annotated[str, _about("Unique in the pack. Commands and games use it", minLength=1)]
_Name = Annotated[str, _about("What designers see. The id, if empty")]
_Share = Annotated[float, _about(minimum=0, maximum=1)]
_Offset = Annotated[float, _about(minimum=-1, maximum=1)]
_Coordinate = Annotated[int, _about(minimum=0, maximum=limits.MAX_SIDE - 1)]
_Cell = Annotated[tuple[_Coordinate, _Coordinate], _about("Column and row, from the top left")]
_Corner = Annotated[int, Meta(ge=-limits.MAX_SIDE, le=limits.MAX_SIDE)]
_Length = Annotated[int, Meta(ge=1, le=limits.MAX_SIDE)]
_Block = Annotated[tuple[_Corner, _Corner, _Length, _Length], _about("x, y, width and height")]
_Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$", max_length=7, description="#rrggbb")]
_Moves = Annotated[int, _about(minimum=1, maximum=limits.MAX_MOVES)]

_Row = Annotated[str, _about(pattern=f"^[{''.join(Tile)}]+$", maxLength=limits.MAX_SIDE)]


_CELL_HINTS: dict[Any, Any] = {Cell: _Cell, tuple[Cell, ...]: tuple[_Cell, ...]}


def _constraints(field: Field) -> dict[str, Any]:
    numbers = dict(zip(("minimum", "maximum"), field.bounds or (), strict=False))
    if field.length:
        entries = {"items": numbers} if numbers else {}
        return {"minItems": field.length[0], "maxItems": field.length[1], **entries}
    return {"enum": list(field.choices)} if field.choices else numbers


def _declared(model: type, declared: Iterable[Field]) -> Iterator[tuple[str, Any, Any]]:
    """Struct fields, with the types and defaults of the model's dataclass."""
    hints = get_type_hints(model)
    defaults = {field.name: field.default for field in dataclasses.fields(model)}
    for field in declared:
        hint, default = hints[field.key], defaults[field.key]
        hint = _CELL_HINTS.get(hint, hint)
        if field.default_from:
            hint, default = hint | None, None
        default = msgspec.NODEFAULT if default is dataclasses.MISSING else default
        yield field.key, Annotated[hint, _about(field.meaning, **_constraints(field))], default


def _entry(model: type, *fields: Any, **options: Any) -> Any:
    summary = (model.__doc__ or "").partition("\n")[0]
    name = f"{model.__name__}Entry"
    return msgspec.defstruct(
        name, fields, namespace={"__doc__": summary}, kw_only=True, omit_defaults=True, **options
    )


PhysicsEntry: Any = _entry(Physics, *_declared(Physics, PHYSICS_FIELDS), forbid_unknown_fields=True)
CharacterEntry: Any = _entry(
    Character,
    ("id", _Id),
    ("name", _Name, ""),
    ("colour", _Colour | None, None),
    *_declared(Character, TRAITS),
    ("physics", PhysicsEntry | None, None),
)
_ENTITY_ENTRIES = {kind: _entry(kind, *_declared(kind, kind.FIELDS)) for kind in ENTITY_KINDS}


class SourceEntry(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The file that a level was imported from, and follows."""

    path: Annotated[str, _about("Relative to the pack's folder, with forward slashes")]
    part: Annotated[str, _about("Which level of the file, when it holds several")] = ""
    imported: Annotated[dict[str, Any], _about("What the last import gave")] = {}


class RoomEntry(Struct, forbid_unknown_fields=True):
    """One map of a joined world."""

    id: Annotated[str, _about("An LDtk level's uid, or a Tiled map's path from its world file")]
    name: str
    area: _Block


class MarkEntry(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """What the designer meant by a block of the level."""

    rule: MarkRule
    area: _Block
    characters: Annotated[list[str] | None, _about("The ids it is about. Null is all")] = None
    note: Annotated[str, _about(maxLength=limits.MAX_NOTE)] = ""


class AcceptedEntry(Struct, forbid_unknown_fields=True):
    """A problem that is there on purpose. `kind` and `text` are as `check --json` gives them."""

    kind: str
    text: str
    reason: Annotated[str, _about(minLength=1, maxLength=limits.MAX_NOTE)]


def _entity_list(kind: type[Entity]) -> tuple[str, Any, Any]:
    return (
        kind.KEY,
        Annotated[GenericAlias(list, _ENTITY_ENTRIES[kind]), _about(maxItems=kind.LIMIT)],
        [],
    )


def _optional(
    key: str, hint: Any, description: str, default: object = None
) -> tuple[str, Any, Any]:
    return key, Annotated[hint, _about(description)], default


LevelEntry: Any = _entry(
    Level,
    ("id", _Id),
    ("name", _Name, ""),
    _optional("variant_of", str | None, "The level that a variant stands in for"),
    _optional("variant_slip", _Share | None, "The slip that a variant is made for"),
    _optional("characters", list[str] | None, "The ids it is meant for. Null is all"),
    _optional("moves", _Moves | None, "The budget of ticks. Null is automatic"),
    _optional("ceiling", bool, "Nothing can go above row 0", default=False),
    _optional("start", _Cell | None, "Null in a draft"),
    _optional("starts", dict[str, _Cell], "Own starts, by character id", {}),
    *map(_entity_list, ENTITY_KINDS),
    _optional("locks", list[_Block], "Regions that repairs and tuning leave alone", []),
    _optional("world_rooms", list[RoomEntry], "The rooms of a joined world", []),
    _optional("intent_marks", list[MarkEntry], "Required, secret and closed blocks, and notes", []),
    _optional("accepted_problems", list[AcceptedEntry], "Problems that stay quiet", []),
    ("source", SourceEntry | None, None),
    ("rows", Annotated[list[_Row], _about("Top row first", minItems=1, maxItems=limits.MAX_SIDE)]),
)


class SkillEntry(Struct, forbid_unknown_fields=True):
    """A kind of player. `slip` is their chance, on each tick, of making a random move."""

    name: str
    slip: _Share


class TargetEntry(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The difficulty wanted along the order of play."""

    points: Annotated[
        list[tuple[_Share, _Share]],
        _about("Position (0 the first level, 1 the last) and difficulty", minItems=1),
    ]
    tolerance: Annotated[_Share, _about("How far from the curve a level may be")] = 0.05
    offsets: Annotated[dict[str, _Offset], _about("Added to the curve, by character id")] = {}


class PackEntry(Struct, kw_only=True, omit_defaults=True):
    """A Leapcount pack: characters, and levels in order of play."""

    format: Literal["leapcount-pack"]
    version: Annotated[int, _about(minimum=1, maximum=VERSION)]
    name: str = ""
    skills: Annotated[list[SkillEntry], _about(minItems=1)] | None = None
    gap_limit: Annotated[
        _Share, _about("Characters whose difficulties differ by more than this are flagged")
    ] = Pack().gap_limit
    target: TargetEntry | None = None
    mapping: Annotated[dict[str, Any], _about("What imported layers, tiles and objects mean")] = {}
    characters: (
        Annotated[list[CharacterEntry], _about(minItems=1, maxItems=limits.MAX_CHARACTERS)] | None
    ) = None
    levels: Annotated[list[LevelEntry], _about(minItems=1, maxItems=limits.MAX_LEVELS)]
    variants: Annotated[
        list[LevelEntry],
        _about("Other versions of levels, outside the order of play", maxItems=limits.MAX_LEVELS),
    ] = []


ENTRIES: dict[type, Any] = {Pack: PackEntry, Character: CharacterEntry, Level: LevelEntry}
ENTRIES.update(_ENTITY_ENTRIES.items())


@cache
def known_keys(model: type, version: int, in_use: frozenset[str] = frozenset()) -> frozenset[str]:
    """In version 1, a value under a key of `ANNOTATIONS` that is not `in_use` is the designer's."""
    own = ANNOTATIONS.keys() - in_use if version == 1 else set()
    return frozenset(ENTRIES[model].__struct_fields__) - {*keys_added_after(version, model), *own}


def annotations_of(part: object) -> frozenset[str]:
    """The keys of `ANNOTATIONS` that it has something to put under."""
    return frozenset(key for key, field in ANNOTATIONS.items() if getattr(part, field, None))


def is_annotation(key: str, value: Any) -> bool:
    """Whether a value in a version 1 file is ours, and not the designer's own under that name."""
    if key == "world_rooms":
        try:
            msgspec.convert(value, list[RoomEntry])
        except msgspec.ValidationError:
            return False
        return True
    # A likeness is enough, so that a typing error is refused instead of switching a check off.
    entries = [it for it in value if isinstance(it, dict)] if isinstance(value, list) else []
    if key == "intent_marks":
        return any(
            it.get("rule") in list(MarkRule) or {"rule", "area"} <= set(it) for it in entries
        )
    return any({"kind", "text", "reason"} <= set(it) for it in entries)


def json_schema() -> str:
    """The text of resources/pack.schema.json."""
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema |= msgspec.json.schema(PackEntry)
    return json.dumps(schema, indent=2) + "\n"
