"""Writes starts into a level's maps."""

from collections.abc import Iterator
from functools import partial

from solver_core.formats.maps.editable import ObjectPatch
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.maps.shapes import between
from solver_core.model import Level
from solver_core.runtime.job import Job
from solver_core.write_back import edits, nudges
from solver_core.write_back.edits import ListedEdit, StartChange
from solver_core.write_back.game_map import Piece
from solver_core.write_back.style import GameStyle
from solver_core.write_back.trial import Step, Trial


def write_starts(trial: Trial, style: GameStyle, target: Level, job: Job) -> Trial:
    for change in list(edits.start_changes(trial.level, target)):
        for after in filter(None, (trial.tried(it, job) for it in _steps(trial, style, change))):
            left = {it.character for it in edits.start_changes(after.level, target)}
            if change.character not in left and not trial.is_spoilt_by(after, target):
                trial = after
                break
    return trial


def starts_left(trial: Trial, style: GameStyle, target: Level) -> list[ListedEdit]:
    changes = edits.start_changes(trial.level, target)
    return [edits.start_edit(it, _why_not(trial, style, it)) for it in changes]


def _steps(trial: Trial, style: GameStyle, change: StartChange) -> Iterator[Step]:
    character, old, new = change
    into, is_start = trial.map_at(new) if new else None, partial(_is_start, character)
    piece = next(filter(is_start, trial.pieces), None)
    if piece and not new:
        yield Step().change(piece, None)
    elif piece and old and new and into:
        # One that was sunk in the floor keeps that depth, unless it then comes out too low.
        for cell in dict.fromkeys((old, piece.item.obj.shape.feet)):
            yield Step().move(piece, into, ObjectPatch(between(cell, new)))
    elif new and into and not old:
        exported = into.editable.exported
        if patch := exported and exported.start(character, into.own_cell(new)):
            yield Step().add(into, patch)
        for model, *_ in style.kinds(into, is_start):
            yield Step().copy(model, into, ObjectPatch(between(model.item.obj.shape.feet, new)))
    if not character:
        yield from nudges.tile_steps(trial, (Meaning.START,), old, new)


def _why_not(trial: Trial, style: GameStyle, change: StartChange) -> str:
    character, old, new = change
    is_start = partial(_is_start, "")
    if character:
        return "the game has one start for all characters"
    if not (into := trial.map_at(new or old or (0, 0))):
        return "it lies in none of the world's rooms"
    if any(map(is_start, trial.pieces)):
        return "the game's start would not come out in that cell"
    if old:
        return "it comes from the mapping, not from an object of the map"
    return style.lacks(into, "start", is_start)


def _is_start(character: str, piece: Piece) -> bool:
    return piece.item.meaning is Meaning.START and piece.item.obj.character == character
