"""Edits of a pack's levels and characters that keep every reference to them consistent."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count

from solver_core.errors import InvalidValueError
from solver_core.model import STARTER_CHARACTERS, Character, Level, Pack, Tile, fresh_id
from solver_core.model.acceptance import renamed_acceptances
from solver_core.model.pack import CHARACTER_COLOURS


def blank_level(pack: Pack, name: str = "") -> Level:
    """Flat ground from a start to a goal, under a name and an id that are new to `pack`."""
    width, height = 40, 14
    name = name or _numbered("Level", pack.all_levels, len(pack.levels) + 1)
    rows = (Tile.EMPTY * width,) * (height - 2) + (Tile.SOLID * width,) * 2
    level = Level(fresh_level_id(pack, name), rows, name=name, start=(2, height - 3))
    return level.with_tiles({(width - 3, height - 3): Tile.GOAL})


def fresh_level_id(pack: Pack, name: str) -> str:
    return fresh_id(name, {level.id for level in pack.all_levels})


def made_editable(pack: Pack) -> Pack:
    """`pack` with at least one character and one level."""
    if not pack.characters:
        pack = replace(pack, characters=STARTER_CHARACTERS)
    return pack if pack.levels else replace(pack, levels=(blank_level(pack),))


def add_levels(pack: Pack, levels: Iterable[Level], index: int | None = None) -> Pack:
    """Insert at `index` in the order of play, or last. An id that is taken gets a number."""
    taken = {level.id for level in pack.all_levels}
    added = []
    for level in levels:
        added.append(replace(level, id=fresh_id(level.id, taken)) if level.id in taken else level)
        taken.add(added[-1].id)
    index = len(pack.levels) if index is None else index
    return replace(pack, levels=(*pack.levels[:index], *added, *pack.levels[index:]))


def duplicate_levels(pack: Pack, level_ids: Sequence[str]) -> Pack:
    """Put copies after the last original, with copies of their variants. None is linked."""
    originals = [pack.level(id_) for id_ in level_ids]
    index = max(position_of(pack, id_) for id_ in level_ids)
    for original in (each for each in originals if each.variant_of not in level_ids):
        name = _copy_name(original.label, pack.all_levels)
        copy = replace(original, id=fresh_level_id(pack, name), name=name, source=None)
        index += 1
        pack = add_levels(pack, [replace(copy, variant_of=None, variant_slip=None)], index)
        for variant in pack.variants_of(original.id):
            id_ = fresh_level_id(pack, f"{variant.id} copy")
            pack = replace(
                pack, variants=(*pack.variants, replace(variant, id=id_, variant_of=copy.id))
            )
    return pack


def position_of(pack: Pack, level_id: str) -> int:
    """The index in the order of play of a level, or of the one that a variant stands in for."""
    wanted = pack.level(level_id).variant_of or level_id
    found = (index for index, level in enumerate(pack.levels) if level.id == wanted)
    return next(found, len(pack.levels) - 1)


def delete_levels(pack: Pack, level_ids: Iterable[str]) -> Pack:
    """A level's variants go with it."""
    gone = {pack.level(id_).id for id_ in level_ids}
    levels = tuple(level for level in pack.levels if level.id not in gone)
    if not levels:
        raise InvalidValueError("a pack needs at least one level")
    variants = tuple(each for each in pack.variants if gone.isdisjoint((each.id, each.variant_of)))
    return replace(pack, levels=levels, variants=variants)


def rename_level(pack: Pack, level_id: str, name: str) -> Pack:
    """The id stays, since games and build scripts refer to it."""
    return pack.with_level(replace(pack.level(level_id), name=name))


def move_levels(pack: Pack, level_ids: Collection[str], slot: int) -> Pack:
    """Gather the levels in the gap that has `slot` levels before it."""
    ids = [level.id for level in pack.levels]
    order = sorted(enumerate(ids), key=lambda each: slot - 0.5 if each[1] in level_ids else each[0])
    return reorder_levels(pack, [id_ for _, id_ in order])


def shift_levels(pack: Pack, level_ids: Collection[str], step: int) -> Pack:
    """Move each a place earlier (-1) or later (1), except those that have reached the end."""
    ids = [level.id for level in pack.levels][::-step]
    for index in range(1, len(ids)):
        if ids[index] in level_ids and ids[index - 1] not in level_ids:
            ids[index - 1], ids[index] = ids[index], ids[index - 1]
    return reorder_levels(pack, ids[::-step])


def reorder_levels(pack: Pack, level_ids: Sequence[str]) -> Pack:
    by_id = {level.id: level for level in pack.levels}
    if sorted(level_ids) != sorted(by_id):
        raise InvalidValueError("a new order must name every level once")
    return replace(pack, levels=tuple(by_id[id_] for id_ in level_ids))


def add_character(pack: Pack, like: Character | None = None) -> Pack:
    """Append a default character, or a copy of `like`, with its own name, id and colour."""
    name = (
        _copy_name(like.label, pack.characters)
        if like
        else _numbered("Character", pack.characters, len(pack.characters) + 1)
    )
    id_ = fresh_id(name, {character.id for character in pack.characters})
    used = [pack.colour_of(character.id) for character in pack.characters]
    colour = min(CHARACTER_COLOURS, key=used.count)
    added = replace(like or Character(id_), id=id_, name=name, colour=colour)
    return replace(pack, characters=(*pack.characters, added))


def duplicate_character(pack: Pack, character_id: str) -> Pack:
    """Append a copy that has the original's starts, levels and offset from the target curve."""
    pack = add_character(pack, pack.character(character_id))
    copy_id = pack.characters[-1].id

    def inherit(level: Level) -> Level:
        if character_id in level.starts:
            level = replace(level, starts={**level.starts, copy_id: level.starts[character_id]})
        if level.characters and character_id in level.characters:
            level = replace(level, characters=(*level.characters, copy_id))
        return _with_marks_for(level, lambda id_: (id_, copy_id) if id_ == character_id else (id_,))

    if pack.target and character_id in pack.target.offsets:
        offsets = {**pack.target.offsets, copy_id: pack.target.offsets[character_id]}
        pack = replace(pack, target=replace(pack.target, offsets=offsets))
    return _with_each_level(pack, inherit)


def update_character(pack: Pack, character: Character) -> Pack:
    """Replace the character that has this one's id."""
    pack.character(character.id)
    characters = tuple(character if old.id == character.id else old for old in pack.characters)
    return replace(_with_labels_of(pack, characters), characters=characters)


def change_character_id(pack: Pack, old: str, new: str) -> Pack:
    """The starts, the levels that are meant for it and its offset from the target curve follow."""
    renamed = replace(pack.character(old), id=new)

    def id_of(id_: str) -> str:
        return new if id_ == old else id_

    def follow(level: Level) -> Level:
        if old in level.starts:
            level = replace(level, starts={id_of(id_): at for id_, at in level.starts.items()})
        if level.characters and old in level.characters:
            level = replace(level, characters=tuple(map(id_of, level.characters)))
        return _with_marks_for(level, lambda id_: (id_of(id_),))

    target = pack.target
    if target:
        target = replace(target, offsets={id_of(id_): by for id_, by in target.offsets.items()})
    characters = tuple(renamed if each.id == old else each for each in pack.characters)
    pack = _with_labels_of(pack, characters)
    return _with_each_level(replace(pack, characters=characters, target=target), follow)


def id_for_name(pack: Pack, character_id: str, name: str) -> str:
    """The id that this character would get if it were new, and called `name`."""
    return fresh_id(name, {each.id for each in pack.characters} - {character_id})


def remove_character(pack: Pack, character_id: str) -> Pack:
    """The others keep their colours. A level meant for this one alone becomes meant for all."""
    position = pack.characters.index(pack.character(character_id))
    if len(pack.characters) == 1:
        raise InvalidValueError("a pack needs at least one character")
    later = (replace(c, colour=pack.colour_of(c.id)) for c in pack.characters[position + 1 :])
    return with_characters(pack, (*pack.characters[:position], *later))


def with_characters(pack: Pack, characters: Sequence[Character]) -> Pack:
    """In place of its own. A level meant only for those who go becomes meant for all."""
    gone = {it.id for it in pack.characters} - {it.id for it in characters}

    def forget(level: Level) -> Level:
        if gone.intersection(level.starts):
            starts = {id_: cell for id_, cell in level.starts.items() if id_ not in gone}
            level = replace(level, starts=starts)
        if level.characters and gone.intersection(level.characters):
            others = tuple(id_ for id_ in level.characters if id_ not in gone)
            level = replace(level, characters=others or None)
        return _with_marks_for(level, lambda id_: () if id_ in gone else (id_,))

    target = pack.target
    if target:
        offsets = {id_: value for id_, value in target.offsets.items() if id_ not in gone}
        target = replace(target, offsets=offsets)
    return replace(_with_each_level(pack, forget), characters=tuple(characters), target=target)


def with_players(pack: Pack, source: Pack) -> Pack:
    """With the characters and skills of `source`."""
    return replace(with_characters(pack, source.characters), skills=source.skills)


def _with_marks_for(level: Level, change: Callable[[str], tuple[str, ...]]) -> Level:
    marks = tuple(mark.with_characters(change) for mark in level.marks)
    return level if marks == level.marks else replace(level, marks=marks)


def _with_labels_of(pack: Pack, characters: Sequence[Character]) -> Pack:
    """Its accepted problems name `characters`, which stand in for its own in the same order."""
    names = {old.label: new.label for old, new in zip(pack.characters, characters, strict=True)}
    if all(old == new for old, new in names.items()):
        return pack

    def follow(level: Level) -> Level:
        accepted = renamed_acceptances(level.accepted, names)
        return level if accepted == level.accepted else replace(level, accepted=accepted)

    return _with_each_level(pack, follow)


def _with_each_level(pack: Pack, change: Callable[[Level], Level]) -> Pack:
    return replace(
        pack, levels=tuple(map(change, pack.levels)), variants=tuple(map(change, pack.variants))
    )


def _copy_name(label: str, others: Sequence[Level | Character]) -> str:
    name = f"{label} copy"
    return _numbered(name, others, 2) if any(each.label == name for each in others) else name


def _numbered(stem: str, others: Sequence[Level | Character], first: int) -> str:
    taken = {each.label for each in others}
    return next(name for number in count(first) if (name := f"{stem} {number}") not in taken)
