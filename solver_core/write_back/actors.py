"""Writes starts and entities into a level's maps."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from solver_core.errors import LeapcountError
from solver_core.formats.importer.checkpoints import NUMBERS
from solver_core.formats.maps.editable import MapPatch, ObjectPatch
from solver_core.formats.maps.meanings import ENEMIES, Meaning
from solver_core.formats.maps.properties import name_among
from solver_core.model import Cell, Checkpoint, Enemy, Entity, Level, Lift, Portal, Spring, Tile
from solver_core.phrasing import listed
from solver_core.runtime.job import Job
from solver_core.write_back import edits, nudges
from solver_core.write_back.edits import Edit, StartChange
from solver_core.write_back.game_map import GameMap, Piece
from solver_core.write_back.shapes import between
from solver_core.write_back.style import GameStyle
from solver_core.write_back.trial import Step, Trial, takes

_MODELS_TRIED = 6
_MEANINGS: dict[type[Entity], Iterable[Meaning]] = {
    Enemy: (*ENEMIES, Meaning.MOVING_HAZARD, Meaning.SHOOTER),
    Lift: (Meaning.MOVING_PLATFORM,),
    Portal: (Meaning.PORTAL,),
    Checkpoint: (Meaning.CHECKPOINT,),
}


class ActorWriter:
    """A change is kept only if it brings one thing closer to the edit, and disturbs no other."""

    def __init__(self, trial: Trial, style: GameStyle, target: Level, job: Job) -> None:
        self._trial, self._style, self._target, self._job = trial, style, target, job

    def write(self) -> Trial:
        for change in list(edits.start_changes(self._trial.level, self._target)):
            self._write_start(change)
        for old, new in edits.entity_changes(self._trial.level, self._target):
            self._job.check()
            if (old, new) in edits.entity_changes(self._trial.level, self._target):
                self._write_entity(old, new)  # Unless it came with another, as portals do.
        if self._trial.level.checkpoints != self._target.checkpoints:
            self._number_checkpoints()
        return self._trial

    def left(self, game: Level) -> list[Edit]:
        """What could not be written, given the level as it was before."""
        level, target = self._trial.level, self._target
        found = [
            edits.start_edit(it, self._why_not_start(it))
            for it in edits.start_changes(level, target)
        ]
        for old, new in edits.entity_changes(level, target):
            found.append(edits.entity_edit(old, new, self._why_not(old, new, game)))
        if edits.is_reordered(level, target):
            found.append(
                edits.REORDERING._replace(reason="the game's checkpoints are not numbered")
            )
        return found

    def _write_start(self, change: StartChange) -> None:
        for step in self._start_steps(*change):
            trial = self._tried(self._trial, step)
            if (
                trial
                and change.character
                not in {it.character for it in edits.start_changes(trial.level, self._target)}
                and not self._disturbs(trial)
            ):
                self._trial = trial
                return

    def _start_steps(self, character: str, old: Cell | None, new: Cell | None) -> Iterator[Step]:
        into = new and self._trial.map_at(new)
        piece = next((it for it in self._trial.pieces if _is_start(it, character)), None)
        if piece and not new:
            yield Step().change(piece, None)
        elif piece and old and new and into:
            # One that was sunk in the floor keeps that depth, unless it then comes out too low.
            for cell in dict.fromkeys((old, piece.item.obj.shape.feet)):
                yield Step().move(piece, into, ObjectPatch(between(cell, new)))
        elif new and into:
            exported = into.editable.exported
            if patch := exported and exported.start(character, into.own_cell(new)):
                yield Step().add(into, patch)
            for model, *_ in (
                () if old else self._style.kinds(into, lambda it: _is_start(it, character))
            ):
                yield Step().copy(model, into, ObjectPatch(between(model.item.obj.shape.feet, new)))
        if not character:
            yield from self._tile_steps((Meaning.START,), old, new)

    def _tile_steps(
        self, meanings: Iterable[Meaning], old: Cell | None, new: Cell | None
    ) -> Iterator[Step]:
        """For a game that puts such things on a tile layer."""
        found = [
            (layer, code, cell)
            for map_ in self._trial.maps
            for layer in map_.tile_layers
            for number, (code, use) in enumerate(zip(layer.tiles.codes, layer.uses, strict=True))
            if use.meaning in meanings
            for cell in layer.cells_of(number)
        ]
        found.sort(key=lambda it: math.dist(it[2], old or new or (0, 0)))
        for layer, code, cell in found[:_MODELS_TRIED]:
            step = Step().set_tile(layer, cell, None) if old else Step()
            if new is None:
                yield step
            elif layer.owner.area.covers(new) and not layer.at(new):
                yield step.set_tile(layer, new, code)

    def _write_entity(self, old: Entity | None, new: Entity | None) -> None:
        sample = new or old
        assert sample
        if isinstance(sample, Spring):  # One that has no entry throws the usual height.
            old, new = (it or Spring(sample.at) for it in (old, new))
        piece = next((it for it in self._trial.pieces if old in _entities(it)), None)
        best, least = None, edits.mismatch(old, new)
        for trial, got in self._attempts(piece, old, new):
            miss = edits.mismatch(got, new)
            if miss < least and _will_do(got, new) and not self._disturbs(trial, old, got):
                best, least = trial, miss
            # The designer's own object is kept if it will do at all.
            if not least or (old and (best or _will_do(old, new))):
                break
        self._trial = best or self._trial

    def _attempts(
        self, piece: Piece | None, old: Entity | None, new: Entity | None
    ) -> Iterator[tuple[Trial, Entity | None]]:
        """Ways to write a change, each with the entity that it gives."""
        sample = new or old
        assert sample
        into, start = self._trial.map_at(sample.at), self._trial
        home = piece.owner if piece else into
        if home and (patch := _as_exported(home, piece, new)):
            yield from self._outcomes([Step().add(home, patch)], new)
            return
        if piece and old and new and piece.owner is into:
            yield self._fitted(start, piece, old, new)
        if piece and (start := self._tried(start, nudges.removal(piece)) or start) and not new:
            yield start, None
        meanings = _MEANINGS.get(type(sample), ())
        if new and into and (piece or not old):
            for model in islice(
                chain([piece] if piece else (), self._models(into, new)), _MODELS_TRIED
            ):
                yield from self._copied(start, model, new)
        if not piece:
            yield from self._outcomes(
                self._tile_steps(meanings, *(it.at if it else None for it in (old, new))), new
            )

    def _outcomes(
        self, steps: Iterable[Step], new: Entity | None
    ) -> Iterator[tuple[Trial, Entity | None]]:
        for trial in filter(None, (self._tried(self._trial, it) for it in steps)):
            fresh = Counter(trial.level.entities) - Counter(self._trial.level.entities)
            if trial.level.entities != self._trial.level.entities:
                usual = new if _is_usual_spring(new) else None
                yield (
                    trial,
                    min(fresh, key=lambda it: edits.mismatch(it, new), default=usual)
                    if new
                    else None,
                )

    def _models(self, into: GameMap, new: Entity) -> Iterator[Piece]:
        """Of each kind, the object that is most like the new entity."""

        def unlikeness(piece: Piece) -> float:
            moved = (it.moved(*between(it.at, new.at)) for it in piece.item.entities)
            return min((edits.mismatch(it, new) + _turn(it, new) for it in moved), default=math.inf)

        kinds = self._style.kinds(into, _is_like(new))
        return iter(sorted((min(it, key=unlikeness) for it in kinds), key=unlikeness))

    def _copied(self, start: Trial, model: Piece, new: Entity) -> Iterator[tuple[Trial, Entity]]:
        into = start.map_at(new.at)
        if (
            into
            and takes(into, model)
            and (trial := self._tried(start, nudges.copying(model, into, new)))
        ):
            known = {it.place for it in start.pieces}
            for piece in (it for it in trial.pieces if it.place not in known):
                if got := _closest(piece, new):
                    yield self._fitted(trial, piece, got, new)
                    return

    def _fitted(self, trial: Trial, piece: Piece, got: Entity, new: Entity) -> tuple[Trial, Entity]:
        """Nudges an object for as long as that helps."""
        for step in nudges.nudges(piece, got, new) if edits.mismatch(got, new) else ():
            if after := self._tried(trial, step):
                same = next((it for it in after.pieces if it.place == piece.place), None)
                closer = same and _closest(same, new)
                if same and closer and edits.mismatch(closer, new) < edits.mismatch(got, new):
                    return self._fitted(after, same, closer, new)
        return trial, got

    def _number_checkpoints(self) -> None:
        step, places = Step(), [it.at for it in self._target.checkpoints]
        for piece in self._trial.pieces:
            at = next((it.at for it in _entities(piece) if isinstance(it, Checkpoint)), None)
            if at in places and (name := name_among(piece.item.obj.properties, NUMBERS)):
                step.change(piece, ObjectPatch(properties={name: places.index(at) + 1}))
        trial = self._tried(self._trial, step)
        if (
            trial
            and edits.is_reordered(self._trial.level, self._target)
            and not self._disturbs(trial)
        ):
            self._trial = trial

    def _tried(self, trial: Trial, step: Step) -> Trial | None:
        try:
            return trial.after(step, self._job)
        except LeapcountError:
            return None

    def _disturbs(self, trial: Trial, old: Entity | None = None, got: Entity | None = None) -> bool:
        """Whether it spoils anything that was as edited, or makes an entity besides `got`."""
        before, after, target = self._trial.level, trial.level, self._target
        was, now, wanted = (
            Counter(it.content_key for it in each.entities) for each in (before, after, target)
        )
        extra = now - was - wanted - Counter([got.content_key] if got else ())
        starts = [
            {it.character for it in edits.start_changes(each, target)} for each in (before, after)
        ]
        changed = edits.difference(before, after).tiles
        return bool(
            extra
            or (was & wanted) - now
            or starts[1] - starts[0]
            or any(it.new is not target.tile(it.cell) for it in changed)
        )

    def _why_not_start(self, change: StartChange) -> str:
        character, old, new = change
        into = self._trial.map_at(new or old or (0, 0))
        if character:
            return "the game has one start for all characters"
        if any(_is_start(it, "") for it in self._trial.pieces):
            return "the game's start would not come out in that cell"
        if old or not into:
            return "it comes from the mapping, not from an object of the map"
        return self._style.lacks(into, "start", lambda it: _is_start(it, ""))

    def _why_not(self, old: Entity | None, new: Entity | None, game: Level) -> str:
        if new in game.entities or (not new and old not in game.entities):
            return "the game works this out from the terrain, which has changed"
        if old and new:
            fields = listed(edits.changed_fields(old, new))
            return f"the game's files have no way to give it that {fields}"
        if isinstance(new or old, Spring):
            return "the game's springs have no height of their own"
        if not new:
            return "its object is needed for something that stays"
        into, noun = self._trial.map_at(new.at), new.NOUN.partition(" ")[2]
        if into and not self._style.kinds(into, _is_like(new)):
            return self._style.lacks(into, f"such {noun}", _is_like(new))
        return f"no {noun} of the game can be given that place and route"


def _as_exported(map_: GameMap, piece: Piece | None, new: Entity | None) -> MapPatch | None:
    exported, whole = map_.editable.exported, piece if piece and piece.item.obj.entity else None
    if not exported or (piece and not whole and not piece.tile):
        return None
    own = new and new.moved(-map_.area.x, -map_.area.y)
    return exported.entity(whole.ref if whole else None, None if _is_usual_spring(own) else own)


def _is_start(piece: Piece, character: str) -> bool:
    return piece.item.meaning is Meaning.START and piece.item.obj.character == character


def _is_like(new: Entity) -> Callable[[Piece], bool]:
    def test(piece: Piece) -> bool:
        is_spiky = piece.item.meaning not in (Meaning.WALKER, Meaning.WINGED)
        is_kind = piece.item.meaning in _MEANINGS.get(type(new), ()) and not piece.item.painted
        return is_kind and getattr(new, "spiky", is_spiky) == is_spiky

    return test


def _entities(piece: Piece) -> list[Entity]:
    """A spring that throws the usual height has no entry in its level, but counts here."""
    usual = [Spring(it) for it in sorted(piece.cells)] if piece.tile is Tile.SPRING else []
    return piece.item.entities or [*usual]


def _is_usual_spring(entity: Entity | None) -> bool:
    return isinstance(entity, Spring) and entity == Spring(entity.at)


def _closest(piece: Piece, new: Entity) -> Entity | None:
    alike = (it for it in _entities(piece) if it.KEY == new.KEY)
    return min(alike, key=lambda it: edits.mismatch(it, new), default=None)


def _turn(a: Entity, b: Entity) -> int:
    """1 if only one of them goes straight up and down."""
    return len({it.points[0][0] == it.points[-1][0] for it in (a, b)}) - 1


def _will_do(got: Entity | None, new: Entity | None) -> bool:
    """Whether it is worth writing even if inexact. An enemy may find its own way in the game."""
    if not (got and new):
        return got is new
    ends = [{it.points[0], it.points[-1]} for it in (got, new)]
    is_there = ends[0] == ends[1] or (isinstance(new, Enemy) and got.at == new.at)
    return is_there and getattr(got, "spiky", None) == getattr(new, "spiky", None)
