"""From a `Pack` to the bytes of its file."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from itertools import chain, count
from typing import Any, NamedTuple

import msgspec

from solver_core.errors import FileError, InvalidValueError
from solver_core.formats.pack import schema
from solver_core.formats.pack.layout import Block, Lines, Verbatim, lay_out, spread, to_utf8
from solver_core.formats.pack.versions import version_needed
from solver_core.model import (
    DEFAULT_SKILLS,
    ENTITY_KINDS,
    Character,
    Entity,
    Level,
    Mark,
    Pack,
    TargetCurve,
)
from solver_core.model.limits import MAX_FILE_BYTES

_Part = Pack | Character | Level | Entity
_LEVEL_DEPTH = 2
_TOO_BIG = f"the pack's file would be over the limit of {MAX_FILE_BYTES // 2**20} MiB"


class _Context(NamedTuple):
    """What the text of a level depends on, besides the level."""

    character_ids: frozenset[str]
    version: int

    @classmethod
    def of(cls, pack: Pack, level_versions: Iterable[int] | None = None) -> "_Context":
        if level_versions is None:
            level_versions = map(version_needed, pack.all_levels)
        version = max((1, *map(version_needed, pack.characters), *level_versions))
        return cls(frozenset(character.id for character in pack.characters), version)


def dump_pack(pack: Pack) -> bytes:
    """The pack's file, in the oldest version that can hold it. Defaults are left out."""
    context = _Context.of(pack)
    try:
        data = _file(pack, context, lambda level: _level(level, context))
    except (TypeError, ValueError) as error:
        raise FileError(f"the pack holds a value that JSON cannot: {error}") from None
    if len(data) > MAX_FILE_BYTES:
        raise FileError(_TOO_BIG)
    return data


def dump_character(character: Character) -> str:
    """The JSON of one character, as a pack holds it."""
    return lay_out(_character(character, version_needed(character)))


def renaming_notice(pack: Pack) -> str:
    """Says which of the designer's own keys `dump_pack` renames. Empty if it renames none."""
    version = _Context.of(pack).version
    entities = (entity for level in pack.all_levels for entity in level.entities)
    parts: Iterable[_Part] = (pack, *pack.characters, *pack.all_levels, *entities)
    renamed = dict.fromkeys(
        f"“{key}” as “{name}”"
        for part in parts
        for key, name in zip(part.extra, _extra(part, version), strict=True)
        if name != key
    )
    if not renamed:
        return ""
    return (
        f"Version {version} of the pack format uses the names of some of your own keys, "
        f"so they were saved under new names: {', '.join(renamed)}."
    )


class _Measured(NamedTuple):
    level: Level
    version: int
    size: int | None = None


class SizeGuard:
    """Refuses a pack that is too big to save. Measures only the levels that have changed."""

    def __init__(self) -> None:
        self._context: _Context | None = None
        self._measured: dict[str, _Measured] = {}

    def size(self, pack: Pack) -> int:
        """The length of `dump_pack(pack)`."""
        levels = [self._recall(level) for level in pack.all_levels]
        context = _Context.of(pack, (each.version for each in levels))
        total, measured = len(_file(pack, context, lambda _: Verbatim())), {}
        for level, version, known in levels:
            size = known if context == self._context else None
            size = size or len(to_utf8(lay_out(_level(level, context), _LEVEL_DEPTH)))
            measured[level.id] = _Measured(level, version, size)
            total += size
        self._context, self._measured = context, measured
        return total

    def check(self, pack: Pack) -> None:
        if self.size(pack) > MAX_FILE_BYTES:
            raise InvalidValueError(_TOO_BIG)

    def _recall(self, level: Level) -> _Measured:
        known = self._measured.get(level.id)
        return known if known and known.level is level else _Measured(level, version_needed(level))


def _file(pack: Pack, context: _Context, write_level: Callable[[Level], Any]) -> bytes:
    ids, version = context
    skills = Lines(_members(schema.SkillEntry, skill) for skill in pack.skills)
    members = _members(
        schema.PackEntry,
        pack,
        format=schema.FORMAT,
        version=version,
        skills=None if tuple(pack.skills) == DEFAULT_SKILLS else skills,
        target=pack.target and _target(pack.target, ids),
        mapping=spread(pack.mapping),
        characters=Lines(_character(character, version) for character in pack.characters),
        levels=Lines(map(write_level, pack.levels)),
        variants=Lines(map(write_level, pack.variants)),
    )
    document = _with_extra(members, _extra(pack, version), before="characters")
    return to_utf8(lay_out(document) + "\n")


def _character(character: Character, version: int) -> dict[str, Any]:
    physics = character.physics and _members(schema.PhysicsEntry, character.physics)
    return _members(schema.CharacterEntry, character, physics=physics) | _extra(character, version)


def _level(level: Level, context: _Context) -> Block:
    """Mentions of characters that have left the pack are dropped, as reading refuses them."""
    (ids, version), meant_for = context, level.characters
    entities = {
        kind.KEY: _listed(_entity(entity, version) for entity in level.entities_of(kind))
        for kind in ENTITY_KINDS
    }
    members = _members(
        schema.LevelEntry,
        level,
        always={"start"},
        characters=None if meant_for is None else [id_ for id_ in meant_for if id_ in ids],
        starts={id_: cell for id_, cell in level.starts.items() if id_ in ids},
        locks=spread(list(level.locks)),
        world_rooms=_listed(_members(schema.RoomEntry, room) for room in level.rooms),
        intent_marks=_listed(_mark(mark, ids) for mark in level.marks),
        accepted_problems=_listed(_members(schema.AcceptedEntry, it) for it in level.accepted),
        source=level.source and spread(_members(schema.SourceEntry, level.source)),
        rows=Lines(level.rows),
        **entities,
    )
    return _with_extra(members, _extra(level, version), before="rows")


def _entity(entity: Entity, version: int) -> dict[str, Any]:
    always = {field.key for field in entity.FIELDS if field.always_written}
    return _members(schema.ENTRIES[type(entity)], entity, always) | _extra(entity, version)


def _mark(mark: Mark, ids: Collection[str]) -> dict[str, Any]:
    named = None if mark.characters is None else [id_ for id_ in mark.characters if id_ in ids]
    return _members(schema.MarkEntry, mark, rule=mark.rule.value, characters=named)


def _target(target: TargetCurve, ids: Collection[str]) -> Any:
    offsets = {id_: offset for id_, offset in target.offsets.items() if id_ in ids}
    return spread(_members(schema.TargetEntry, target, offsets=offsets))


def _members(
    entry: type[msgspec.Struct], model: object, always: Collection[str] = (), **written: Any
) -> dict[str, Any]:
    """The keys of `entry` in order, with the values of `model` unless `written` has them."""
    members = {}
    for key, default in _defaults(entry).items():
        value = written[key] if key in written else getattr(model, key)
        if key in always or value != default:
            members[key] = value
    return members


@cache
def _defaults(entry: type[msgspec.Struct]) -> dict[str, Any]:
    """The value at which each key is left out."""
    fields = msgspec.structs.fields(entry)
    if not entry.__struct_config__.omit_defaults:
        return {field.name: msgspec.NODEFAULT for field in fields}
    return {
        field.name: field.default
        if field.default_factory is msgspec.NODEFAULT
        else field.default_factory()
        for field in fields
    }


def _extra(part: _Part, version: int) -> dict[str, Any]:
    """Its unknown keys. One whose name means something in `version` gets a free `x-` name."""
    model: type = type(part)
    known, extra = schema.known_keys(model, version, schema.annotations_of(part)), part.extra
    return {_free_name(key, extra) if key in known else key: extra[key] for key in extra}


def _free_name(key: str, taken: Collection[str]) -> str:
    names = chain([f"x-{key}"], (f"x-{key}-{number}" for number in count(2)))
    return next(name for name in names if name not in taken)


def _with_extra(members: Mapping[str, Any], extra: Mapping[str, Any], before: str) -> Block:
    """Unknown keys go ahead of the long lists, where they can be seen."""
    block = Block()
    for key, value in members.items():
        if key == before:
            block.update({name: spread(item) for name, item in extra.items()})
        block[key] = value
    return block


def _listed(items: Iterable[Any]) -> list[Any]:
    listed = list(items)
    return Lines(listed) if len(listed) > 1 else listed
