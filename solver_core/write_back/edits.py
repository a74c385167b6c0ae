"""The edits of a linked level that its game lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from solver_core.analysis.clusters import bounds, clusters
from solver_core.analysis.difference import Difference, TileChange, entity_name, place_name
from solver_core.formats.importer.baseline import last_import
from solver_core.formats.importer.merging import SETTINGS
from solver_core.model import Cell, Entity, Level, Source, Tile
from solver_core.model.grid import describe_area
from solver_core.phrasing import listed


class ListedEdit(NamedTuple):
    """One line of a list of changes."""

    text: str
    cells: tuple[Cell, ...] = ()
    reason: str = ""
    """Why the game cannot be given it."""


REORDERING = ListedEdit("Change the order of the checkpoints")


class StartChange(NamedTuple):
    character: str
    """Empty for the shared start."""
    old: Cell | None
    new: Cell | None


def game_version(level: Level) -> Level | None:
    """The level as its source last gave it. None if it is not linked."""
    return _recorded(level.source) if level.source else None


@lru_cache(maxsize=64)
def _recorded(source: Source) -> Level | None:
    """The window asks whenever it paints the list of levels."""
    imported = last_import(Level("game", (Tile.EMPTY,), source=source))
    return imported.level if imported else None


def is_edited(level: Level) -> bool:
    """Whether it is linked and has edits that its source lacks."""
    game = game_version(level)
    return game is not None and differs(game, level)


def differs(game: Level, level: Level) -> bool:
    """Names, budgets and locks belong to the pack, and do not count."""
    return (
        game.rows != level.rows
        or any(start_changes(game, level))
        or is_reordered(game, level)
        or (
            game.entities != level.entities
            and Counter(_plain(game).entities) != Counter(_plain(level).entities)
        )
    )


def difference(game: Level, level: Level) -> Difference:
    """For levels of one size. Keys of the pack that no rule reads do not count."""
    return Difference.between(_plain(game), _plain(level))


def start_changes(game: Level, level: Level) -> Iterator[StartChange]:
    old, new = ({"": it.start, **it.starts} for it in (game, level))
    for character in old | new:
        if old.get(character) != new.get(character):
            yield StartChange(character, old.get(character), new.get(character))


def entity_changes(game: Level, level: Level) -> list[tuple[Entity | None, Entity | None]]:
    """Each as old and new. One that is gone is taken to have become a new one that is like it."""
    before, after = (Counter(_plain(it).entities) for it in (game, level))
    removed, added = list((before - after).elements()), list((after - before).elements())
    pairs: list[tuple[Entity | None, Entity | None]] = []
    for likeness in (_place, _shape, _sort):
        waiting = defaultdict(list)
        for new in added:
            waiting[new.KEY, likeness(new)].append(new)
        for old in list(removed):
            if alike := waiting[old.KEY, likeness(old)]:
                pairs.append((old, alike.pop(0)))
                removed.remove(old)
        added = sorted((it for alike in waiting.values() for it in alike), key=added.index)
    return [*((it, None) for it in removed), *pairs, *((None, it) for it in added)]


def _place(entity: Entity) -> object:
    return entity.at


def _shape(entity: Entity) -> object:
    return entity.at if entity.TILE else entity.moved(-entity.at[0], -entity.at[1])


def _sort(entity: Entity) -> object:
    return entity.at if entity.TILE else getattr(entity, "spiky", None)


def changed_fields(old: Entity, new: Entity) -> list[str]:
    return [it.label.lower() for it in new.FIELDS if getattr(old, it.key) != getattr(new, it.key)]


def changed_settings(game: Level, level: Level) -> list[str]:
    """The fields of `Level` that only a map exported by Leapcount can hold."""
    return [it for it in SETTINGS if getattr(game, it) != getattr(level, it)]


def is_reordered(game: Level, level: Level) -> bool:
    old, new = ([it.at for it in each.checkpoints] for each in (game, level))
    return old != new and sorted(old) == sorted(new)


def tile_edits(changes: Iterable[TileChange], reason: str = "") -> Iterator[ListedEdit]:
    """One for each patch of cells that changed alike."""
    alike = defaultdict(list)
    for cell, old, new in changes:
        alike[old, new].append(cell)
    for (old, new), cells in alike.items():
        was, now = (it.label[0].lower() + it.label[1:] for it in (old, new))
        what = f"Replace {was} with {now}"
        what = (
            f"Paint {now}" if old is Tile.EMPTY else f"Erase {was}" if new is Tile.EMPTY else what
        )
        for patch in clusters(cells):
            area = bounds(patch)
            some = "at" if len(patch) == area.width * area.height else f"in {len(patch):,} cells of"
            yield ListedEdit(f"{what} {some} {describe_area(area)}", tuple(patch), reason)


def start_edit(change: StartChange, reason: str = "") -> ListedEdit:
    character, old, new = change
    name = f"the start of {character}" if character else "the start"
    text = (
        f"{'Move' if old else 'Put'} {name} {'to' if old else 'at'} {place_name(new)}"
        if new
        else f"Remove {name}"
    )
    return ListedEdit(text, tuple(it for it in (new, old) if it), reason)


def entity_edit(old: Entity | None, new: Entity | None, reason: str = "") -> ListedEdit:
    if not (old and new):
        text = f"Add {new.NOUN} at {place_name(new.at)}" if new else ""
        text = f"Remove {entity_name(old)}" if old else text
    elif old.at != new.at:
        text = f"Move {entity_name(old)} to {place_name(new.at)}"
    else:
        text = f"Change the {listed(changed_fields(old, new))} of {entity_name(old)}"
    return ListedEdit(text, tuple(it.at for it in (new, old) if it), reason)


def _plain(level: Level) -> Level:
    if not any(it.extra for it in level.entities):
        return level
    return level.with_entities(replace(it, extra={}) for it in level.entities)
