"""From a `Pack` to the bytes of its file."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from typing import Any

import msgspec

from solver_core.errors import FileError, InvalidValueError
from solver_core.formats.pack import schema
from solver_core.formats.pack.layout import Block, Lines, Verbatim, lay_out, spread, to_utf8
from solver_core.formats.pack.migrations import VERSION
from solver_core.model import DEFAULT_SKILLS, ENTITY_KINDS, Entity, Level, Pack, TargetCurve
from solver_core.model.limits import MAX_FILE_BYTES

_LEVEL_DEPTH = 2
_TOO_BIG = f"the pack's file would be over the limit of {MAX_FILE_BYTES // 2**20} MiB"


def dump_pack(pack: Pack) -> bytes:
    """The pack's file. Keys at their defaults are left out."""
    ids = _character_ids(pack)
    try:
        data = _file(pack, lambda level: _level(level, ids))
    except (TypeError, ValueError) as error:
        raise FileError(f"the pack holds a value that JSON cannot: {error}") from None
    if len(data) > MAX_FILE_BYTES:
        raise FileError(_TOO_BIG)
    return data


class SizeGuard:
    """Refuses a pack that is too big to save. Measures only the levels that have changed."""

    def __init__(self) -> None:
        self._ids: frozenset[str] = frozenset()
        self._measured: dict[str, tuple[Level, int]] = {}

    def size(self, pack: Pack) -> int:
        """The length of `dump_pack(pack)`."""
        ids = _character_ids(pack)
        known, measured = self._measured if ids == self._ids else {}, {}
        for level in pack.all_levels:
            seen, size = known.get(level.id, (None, 0))
            if seen is not level:
                size = len(to_utf8(lay_out(_level(level, ids), _LEVEL_DEPTH)))
            measured[level.id] = level, size
        self._ids, self._measured = ids, measured
        return len(_file(pack, lambda _: Verbatim())) + sum(size for _, size in measured.values())

    def check(self, pack: Pack) -> None:
        if self.size(pack) > MAX_FILE_BYTES:
            raise InvalidValueError(_TOO_BIG)


def _character_ids(pack: Pack) -> frozenset[str]:
    return frozenset(character.id for character in pack.characters)


def _file(pack: Pack, write_level: Callable[[Level], Any]) -> bytes:
    skills = Lines(_members(schema.SkillEntry, skill) for skill in pack.skills)
    members = _members(
        schema.PackEntry,
        pack,
        format=schema.FORMAT,
        version=VERSION,
        skills=None if tuple(pack.skills) == DEFAULT_SKILLS else skills,
        target=pack.target and _target(pack.target, _character_ids(pack)),
        mapping=spread(pack.mapping),
        characters=Lines(
            _members(schema.CharacterEntry, character) | _extra(character, schema.CharacterEntry)
            for character in pack.characters
        ),
        levels=Lines(map(write_level, pack.levels)),
        variants=Lines(map(write_level, pack.variants)),
    )
    document = _with_extra(members, _extra(pack, schema.PackEntry), before="characters")
    return to_utf8(lay_out(document) + "\n")


def _level(level: Level, ids: Collection[str]) -> Block:
    """Mentions of characters that have left the pack are dropped, as reading refuses them."""
    meant_for = level.characters
    members = _members(
        schema.LevelEntry,
        level,
        always={"start"},
        characters=None if meant_for is None else [id_ for id_ in meant_for if id_ in ids],
        starts={id_: cell for id_, cell in level.starts.items() if id_ in ids},
        locks=spread(list(level.locks)),
        source=level.source and spread(_members(schema.SourceEntry, level.source)),
        rows=Lines(level.rows),
        **{kind.KEY: _listed(map(_entity, level.entities_of(kind))) for kind in ENTITY_KINDS},
    )
    return _with_extra(members, _extra(level, schema.LevelEntry), before="rows")


def _entity(entity: Entity) -> dict[str, Any]:
    entry = schema.ENTITY_ENTRIES[type(entity)]
    always = {field.key for field in entity.FIELDS if field.always_written}
    return _members(entry, entity, always) | _extra(entity, entry)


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


def _extra(model: Any, entry: type[msgspec.Struct]) -> dict[str, Any]:
    return {key: value for key, value in model.extra.items() if key not in _defaults(entry)}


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
