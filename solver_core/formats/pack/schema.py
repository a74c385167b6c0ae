"""The keys of a pack file: one definition for reading, writing and the JSON Schema.

Fields are in the order in which they are written.
"""

import json
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from solver_core.formats.pack.migrations import VERSION
from solver_core.model import TRAITS, Character, Pack, Tile, Trait, limits

FORMAT = "leapcount-pack"


def _about(description: str | None = None, **bounds: Any) -> Meta:
    """Describes a key. The model enforces `bounds`, since it words a refusal better."""
    return Meta(description=description, extra_json_schema=bounds or None)


_Id = Annotated[str, _about("Unique in the pack. Commands and games use it", minLength=1)]
_Name = Annotated[str, _about("What designers see. The id, if empty")]
_Share = Annotated[float, _about(minimum=0, maximum=1)]
_Offset = Annotated[float, _about(minimum=-1, maximum=1)]
_Coordinate = Annotated[int, _about(minimum=0, maximum=limits.MAX_SIDE - 1)]
_Cell = Annotated[tuple[_Coordinate, _Coordinate], _about("Column and row, from the top left")]
_Corner = Annotated[int, Meta(ge=-limits.MAX_SIDE, le=limits.MAX_SIDE)]
_Length = Annotated[int, Meta(ge=1, le=limits.MAX_SIDE)]
_Lock = Annotated[tuple[_Corner, _Corner, _Length, _Length], _about("x, y, width and height")]
_Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$", max_length=7, description="#rrggbb")]
_Moves = Annotated[int, _about(minimum=1, maximum=limits.MAX_MOVES)]

_Row = Annotated[str, _about(pattern=f"^[{''.join(Tile)}]+$", maxLength=limits.MAX_SIDE)]


def _trait_field(trait: Trait) -> tuple[str, Any, Any]:
    default = getattr(Character("plain"), trait.key)
    bounds = dict(zip(("minimum", "maximum"), trait.bounds or (), strict=False))
    return trait.key, Annotated[type(default), _about(trait.meaning, **bounds)], default


CharacterEntry: Any = msgspec.defstruct(
    "CharacterEntry",
    [
        ("id", _Id),
        ("name", _Name, ""),
        ("colour", _Colour | None, None),
        *map(_trait_field, TRAITS),
    ],
    namespace={"__doc__": "A playable character."},
    omit_defaults=True,
)


class EnemyEntry(Struct):
    """Walks from `at` to `to`, in the same row or column, and back for ever."""

    at: _Cell
    to: Annotated[_Cell | None, _about("The same as `at`, if absent")] = None
    speed: Annotated[int, _about("Tiles a second", minimum=0, maximum=limits.MAX_ENEMY_SPEED)] = 2
    spiky: Annotated[bool, _about("Cannot be stomped")] = False


class SourceEntry(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The file that a level was imported from, and follows."""

    path: Annotated[str, _about("Relative to the pack's folder, with forward slashes")]
    part: Annotated[str, _about("Which level of the file, when it holds several")] = ""
    imported: Annotated[dict[str, Any], _about("What the last import gave")] = {}


class LevelEntry(Struct, kw_only=True, omit_defaults=True):
    """A grid of tiles with its starts, enemies and budget."""

    id: _Id
    name: _Name = ""
    variant_of: Annotated[str | None, _about("The level that a variant stands in for")] = None
    variant_slip: Annotated[_Share | None, _about("The slip that a variant is made for")] = None
    characters: Annotated[list[str] | None, _about("The ids it is meant for. Null is all")] = None
    moves: Annotated[_Moves | None, _about("The budget of ticks. Null is automatic")] = None
    ceiling: Annotated[bool, _about("Nothing can go above row 0")] = False
    start: Annotated[_Cell | None, _about("Null in a draft")] = None
    starts: Annotated[dict[str, _Cell], _about("Own starts, by character id")] = {}
    enemies: Annotated[list[EnemyEntry], _about(maxItems=limits.MAX_ENEMIES)] = []
    locks: Annotated[list[_Lock], _about("Regions that repairs and tuning leave alone")] = []
    source: SourceEntry | None = None
    rows: Annotated[list[_Row], _about("Top row first", minItems=1, maxItems=limits.MAX_SIDE)]


class SkillEntry(Struct, forbid_unknown_fields=True):
    """A kind of player: one who makes a random move on a share `slip` of the ticks."""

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


def json_schema() -> str:
    """The text of resources/pack.schema.json."""
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema |= msgspec.json.schema(PackEntry)
    return json.dumps(schema, indent=2) + "\n"
