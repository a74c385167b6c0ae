"""From the bytes of a pack file to a `Pack`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict

from solver_core.errors import FileError, InvalidValueError
from solver_core.formats.disk import decode_text, read_bytes, require_file_size
from solver_core.formats.pack import schema, strict_json
from solver_core.formats.pack.error_messages import error_at, explain_validation_error, owner_name
from solver_core.formats.pack.oversize import refuse_long_lists
from solver_core.formats.pack.versions import Document, migrate, version_2_features
from solver_core.model import (
    DEFAULT_SKILLS,
    ENTITY_KINDS,
    STARTER_CHARACTERS,
    AcceptedProblem,
    Character,
    Entity,
    Level,
    Mark,
    Pack,
    Physics,
    Rect,
    Room,
    Skill,
    Source,
    TargetCurve,
)


def parse_pack(data: bytes, name: str) -> Pack:
    """The pack in `data`. A `FileError` starts with `name` and gives the place and the cause."""
    pack = parse_pack_without_levels(data, name)
    if not pack.levels:
        raise FileError(f"{name}: levels is empty; a pack needs at least one level")
    return pack


def parse_pack_without_levels(data: bytes, name: str) -> Pack:
    """As `parse_pack`, but accepts a pack with no levels, for reading only its characters."""
    require_file_size(len(data), name)
    try:
        document = _document(decode_text(data, name))
        try:
            entry = msgspec.convert(_migrated(document), schema.PackEntry)
        except msgspec.ValidationError as error:
            raise explain_validation_error(document, error) from None
        return _pack(entry, document)
    except InvalidValueError as error:
        raise FileError(f"{name}: {error}") from None
    except MemoryError:
        raise FileError(f"{name}: there is not enough memory to read it") from None


def load_characters(path: Path) -> Pack:
    """A pack that is wanted for its characters and skills. It needs no levels."""
    pack = parse_pack_without_levels(read_bytes(path), str(path))
    if not pack.characters:
        raise FileError(f"{path}: it has no characters")
    return pack


def _document(text: str) -> Document:
    refuse_long_lists(text)
    document = strict_json.parse(text)
    if flaw := strict_json.find_flaw(document):
        raise error_at(document, *flaw)
    if not isinstance(document, dict) or document.get("format") != schema.FORMAT:
        raise InvalidValueError(f'not a Leapcount pack: it lacks "format": "{schema.FORMAT}"')
    return document


def _migrated(document: Document) -> Document:
    """Without the values in a version 1 level that only share an annotation's key."""
    migrated = migrate(document)
    lists = map(migrated.get, ("levels", "variants") if document["version"] == 1 else ())
    for level in (level for it in lists if isinstance(it, list) for level in it):
        for key in level.keys() & schema.ANNOTATIONS.keys() if isinstance(level, dict) else ():
            if not schema.is_annotation(key, level[key]):
                del level[key]
    return migrated


def _pack(entry: schema.PackEntry, document: Document) -> Pack:
    """`entry` is from the migrated document. Unknown keys are taken from the original."""
    version = document["version"]
    characters = _characters(entry, document)
    ids = [character.id for character in characters]

    def levels(key: str, entries: list[schema.LevelEntry]) -> Iterator[Level]:
        for index, level in enumerate(entries):
            with _within(owner_name(key, index, level.id)):
                yield _level(level, document[key][index], ids, version)

    with _within("skills"):
        skills = tuple(Skill(skill.name, skill.slip) for skill in entry.skills or ())
    with _within("target"):
        target = _target(entry.target, ids) if entry.target else None
    return Pack(
        name=entry.name,
        characters=characters,
        levels=tuple(levels("levels", entry.levels)),
        variants=tuple(levels("variants", entry.variants)),
        skills=DEFAULT_SKILLS if entry.skills is None else skills,
        gap_limit=entry.gap_limit,
        target=target,
        mapping=entry.mapping,
        extra=_unknown_keys(Pack, document, version),
    )


def _characters(pack: schema.PackEntry, document: Document) -> tuple[Character, ...]:
    if pack.characters is None:
        return STARTER_CHARACTERS
    if not pack.characters:
        raise InvalidValueError("characters is empty; a pack needs at least one character")
    characters = []
    for index, entry in enumerate(pack.characters):
        with _within(owner_name("characters", index, entry.id)):
            extra = _unknown_keys(Character, document["characters"][index], document["version"])
            values = asdict(entry)
            with _within("physics"):
                values["physics"] = entry.physics and Physics(**asdict(entry.physics))
            characters.append(Character(**values, extra=extra))
            _require_version(characters[-1], document["version"])
    return tuple(characters)


def _level(
    entry: schema.LevelEntry, document: Document, character_ids: list[str], version: int
) -> Level:
    _require_known("starts", entry.starts, character_ids)
    _require_known("characters", entry.characters or (), character_ids)
    converted: dict[str, Any] = {
        **{kind.KEY: tuple(_entities(kind, entry, document, version)) for kind in ENTITY_KINDS},
        "characters": None if entry.characters is None else tuple(entry.characters),
        "locks": tuple(Rect(*lock) for lock in entry.locks),
        "rooms": tuple(Room(it.id, it.name, Rect(*it.area)) for it in entry.world_rooms),
        "marks": tuple(_marks(entry.intent_marks, character_ids)),
        "accepted": tuple(_accepted(entry.accepted_problems)),
        "source": Source(**asdict(entry.source)) if entry.source else None,
    }
    values = asdict(entry) | converted
    in_use = frozenset(key for key in schema.ANNOTATIONS if values.pop(key))
    level = Level(**values, extra=_unknown_keys(Level, document, version, in_use))
    _require_version(level, version)
    return level


def _entities(
    kind: type[Entity], level: schema.LevelEntry, document: Document, version: int
) -> Iterator[Entity]:
    for index, entry in enumerate(getattr(level, kind.KEY)):
        values = asdict(entry)
        for field in kind.FIELDS:
            if values[field.key] is None:
                values[field.key] = values[field.default_from]
        with _within(f"{kind.KEY}[{index}]"):
            yield kind(**values, extra=_unknown_keys(kind, document[kind.KEY][index], version))


def _marks(entries: list[schema.MarkEntry], character_ids: list[str]) -> Iterator[Mark]:
    for index, entry in enumerate(entries):
        with _within(f"intent_marks[{index}]"):
            _require_known("characters", entry.characters or (), character_ids)
            ids = None if entry.characters is None else tuple(entry.characters)
            yield Mark(entry.rule, Rect(*entry.area), ids, entry.note)


def _accepted(entries: list[schema.AcceptedEntry]) -> Iterator[AcceptedProblem]:
    for index, entry in enumerate(entries):
        with _within(f"accepted_problems[{index}]"):
            yield AcceptedProblem(**asdict(entry))


def _target(entry: schema.TargetEntry, character_ids: list[str]) -> TargetCurve:
    _require_known("offsets", entry.offsets, character_ids)
    return TargetCurve(tuple(entry.points), entry.tolerance, entry.offsets)


def _require_known(key: str, ids: Iterable[str], character_ids: list[str]) -> None:
    """A mistyped id would otherwise exempt a character from `check` silently."""
    for id_ in ids:
        if id_ not in character_ids:
            known = ", ".join(map(repr, character_ids))
            raise InvalidValueError(f"{key} names {id_!r}, but the characters are {known}")


def _require_version(part: Character | Level, version: int) -> None:
    if version == 1 and (feature := next(version_2_features(part), None)):
        raise InvalidValueError(f'{feature} needs "version": 2 at the top of the pack')


def _unknown_keys(
    model: type, document: Document, version: int, in_use: frozenset[str] = frozenset()
) -> dict[str, Any]:
    known = schema.known_keys(model, version, in_use)
    return {key: value for key, value in document.items() if key not in known}


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except InvalidValueError as error:
        raise InvalidValueError(f"{place}: {error}") from None
