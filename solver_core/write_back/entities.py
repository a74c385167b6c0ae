"""Writes enemies, lifts and other entities into a level's maps."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice

from solver_core.formats.importer.checkpoints import NUMBERS
from solver_core.formats.maps.editable import MapPatch, ObjectPatch
from solver_core.formats.maps.properties import name_among
from solver_core.model import Checkpoint, Entity, Level, Spring
from solver_core.phrasing import listed
from solver_core.runtime.job import Job
from solver_core.write_back import edits, likeness, nudges
from solver_core.write_back.edits import ListedEdit
from solver_core.write_back.game_map import GameMap, Piece
from solver_core.write_back.style import GameStyle
from solver_core.write_back.trial import Step, Trial, takes

_MODELS_TRIED = 6


class EntityWriter:
    """A change is kept only if it brings one thing closer to the edit, and disturbs no other."""

    def __init__(
        self, trial: Trial, style: GameStyle, game: Level, target: Level, job: Job
    ) -> None:
        """`game` is the level before any edit was written."""
        self._game = game
        self._trial, self._style, self._target, self._job = trial, style, target, job

    def write(self) -> Trial:
        for old, new in edits.entity_changes(self._trial.level, self._target):
            self._job.check()
            # One door is two portals, so a change may have come with an earlier one.
            now = self._trial.level.entities
            is_done = new and now.count(new) >= self._target.entities.count(new)
            is_due = (old and new) or self._is_edit(old, new)
            if is_due and (old is None or old in now) and not (is_done and old is None):
                self._write_entity(old, None if is_done else new)
        if self._trial.level.checkpoints != self._target.checkpoints:
            self._number_checkpoints()
        return self._trial

    def left(self) -> list[ListedEdit]:
        """What could not be written."""
        level, target = self._trial.level, self._target
        found = [
            edits.entity_edit(*it, self._why_not(*it)) for it in edits.entity_changes(level, target)
        ]
        unordered = edits.REORDERING._replace(reason="the game's checkpoints are not numbered")
        return found + [unordered] * edits.is_reordered(level, target)

    def _is_edit(self, old: Entity | None, new: Entity | None) -> bool:
        """Otherwise the designer left it alone, and it follows from edits of the terrain."""
        if new:
            return new not in self._game.entities
        return any(old and it.at == old.at for it in self._game.entities)

    def _write_entity(self, old: Entity | None, new: Entity | None) -> None:
        if isinstance(sample := new or old, Spring):  # With no entry, it throws the usual height.
            old, new = (it or Spring(sample.at) for it in (old, new))
        piece = next((it for it in self._trial.pieces if old in likeness.entities_of(it)), None)
        best, least = None, likeness.mismatch(old, new)
        for trial, got in self._attempts(piece, old, new):
            miss = likeness.mismatch(got, new)
            if (
                miss < least
                and likeness.will_do(got, new)
                and not self._trial.is_spoilt_by(trial, self._target, got)
            ):
                best, least = trial, miss
            # The designer's own object is kept if it will do at all.
            if not least or (
                old and (best or likeness.will_do(old, new) or not self._is_edit(old, new))
            ):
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
        if piece and (start := start.tried(nudges.removal(piece), self._job) or start) and not new:
            yield start, None
        meanings = likeness.MEANINGS.get(type(sample), ())
        if new and into and (piece or not old):
            for model in islice(
                chain([piece] if piece else (), self._models(into, new)), _MODELS_TRIED
            ):
                yield from self._copied(start, model, new)
        if not piece:
            yield from self._outcomes(
                nudges.tile_steps(start, meanings, *(it.at if it else None for it in (old, new))),
                new,
            )

    def _outcomes(
        self, steps: Iterable[Step], new: Entity | None
    ) -> Iterator[tuple[Trial, Entity | None]]:
        for trial in filter(None, (self._trial.tried(it, self._job) for it in steps)):
            fresh = Counter(trial.level.entities) - Counter(self._trial.level.entities)
            if trial.level.entities != self._trial.level.entities:
                got = min(fresh, key=lambda it: likeness.mismatch(it, new), default=None)
                yield trial, new if new is None or likeness.is_usual_spring(new) else got

    def _models(self, into: GameMap, new: Entity) -> Iterator[Piece]:
        """Of each kind, the object that is most like the new entity."""

        kinds, key = (
            self._style.kinds(into, likeness.is_like(new)),
            partial(likeness.unlikeness, new),
        )
        return iter(sorted((min(it, key=key) for it in kinds), key=key))

    def _copied(self, start: Trial, model: Piece, new: Entity) -> Iterator[tuple[Trial, Entity]]:
        into, known = start.map_at(new.at), {it.place for it in start.pieces}
        steps = nudges.copyings(model, into, new) if into and takes(into, model) else ()
        for trial in filter(None, (start.tried(it, self._job) for it in steps)):
            for piece in (it for it in trial.pieces if it.place not in known):
                if got := likeness.closest(piece, new):
                    yield self._fitted(trial, piece, got, new)
                    break

    def _fitted(self, trial: Trial, piece: Piece, got: Entity, new: Entity) -> tuple[Trial, Entity]:
        """Nudges an object for as long as that helps."""
        for step in nudges.nudges(piece, got, new) if likeness.mismatch(got, new) else ():
            if after := trial.tried(step, self._job):
                same = next((it for it in after.pieces if it.place == piece.place), None)
                closer = same and likeness.closest(same, new)
                if same and closer and likeness.mismatch(closer, new) < likeness.mismatch(got, new):
                    return self._fitted(after, same, closer, new)
        return trial, got

    def _number_checkpoints(self) -> None:
        step, places = Step(), [it.at for it in self._target.checkpoints]
        for piece in self._trial.pieces:
            at = next(
                (it.at for it in likeness.entities_of(piece) if isinstance(it, Checkpoint)), None
            )
            if at in places and (name := name_among(piece.item.obj.properties, NUMBERS)):
                step.change(piece, ObjectPatch(properties={name: places.index(at) + 1}))
        trial = self._trial.tried(step, self._job)
        if (
            trial
            and edits.is_reordered(self._trial.level, self._target)
            and not self._trial.is_spoilt_by(trial, self._target)
        ):
            self._trial = trial

    def _why_not(self, old: Entity | None, new: Entity | None) -> str:
        if not self._is_edit(old, new):
            return "the game works this out from the terrain, which has changed"
        if old and new:
            fields = listed(edits.changed_fields(old, new))
            return f"the game's files have no way to give it that {fields}"
        if isinstance(new or old, Spring):
            return "the game's springs have no height of their own"
        if not new:
            return "its object is needed for something that stays"
        into, noun = self._trial.map_at(new.at), new.noun
        if into and not self._style.kinds(into, likeness.is_like(new)):
            return self._style.lacks(into, f"such {noun}", likeness.is_like(new))
        return f"no {noun} of the game can be given that place and route"


def _as_exported(map_: GameMap, piece: Piece | None, new: Entity | None) -> MapPatch | None:
    exported, whole = map_.editable.exported, piece if piece and piece.item.obj.entity else None
    if not exported or (piece and not whole and not piece.tile):
        return None
    own = new and new.moved(-map_.area.x, -map_.area.y)
    return exported.entity(
        whole.ref if whole else None, None if likeness.is_usual_spring(own) else own
    )
