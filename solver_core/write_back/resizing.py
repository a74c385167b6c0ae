"""Gives a map the size of its edited level, with rows and columns added where they were there."""

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.importer.merging import alignment
from solver_core.formats.maps.editable import MapPatch, Resizing
from solver_core.model import Level, Rect
from solver_core.runtime.job import Job
from solver_core.tile_art import letters_of
from solver_core.write_back.trial import Step, Trial

_SPLICE_COST = 0.5
"""In cells that agree. Of equally good ways, that with the fewest cuts inside is taken."""


def resized(trial: Trial, level: Level, job: Job) -> Trial | None:
    """None for a map that cannot be resized here."""
    old, source = trial.level, trial.source_map
    if level.rooms or not trial.maps[0].editable.can_resize:
        return None
    x, y = alignment(old, level)
    frame = Rect(source.origin[0] - x, source.origin[1] - y, level.width, level.height)
    reframed = Trial.of(trial.linked, trial.pack, trial.files, job, {source.path: frame})
    if (reframed.level.width, reframed.level.height) == (level.width, level.height):
        return reframed  # An infinite map has room already.
    before, after = letters_of(old), letters_of(level)
    rows = np.arange(level.height) - y
    rows[rows >= old.height] = -1
    for _ in range(2):
        columns = _origins(before[rows[rows >= 0]].T, after[rows >= 0].T, job)
        rows = _origins(before[:, columns[columns >= 0]], after[:, columns >= 0], job)
    patch = MapPatch(resizing=Resizing(columns.tolist(), rows.tolist()))
    return trial.after(Step().add(trial.maps[0], patch), job)


def _origins(old: NDArray[np.uint8], new: NDArray[np.uint8], job: Job) -> NDArray[np.int64]:
    """For each new line, the old one that it is, or -1: so that as many cells as possible agree."""
    short, long = sorted((old, new), key=len)
    spare = len(long) - len(short)
    scores = [np.where(np.arange(spare + 1), -_SPLICE_COST / 2, 0)]  # By lines skipped.
    for number, line in enumerate(short):
        job.check()
        reached = np.maximum(scores[-1], np.maximum.accumulate(scores[-1]) - _SPLICE_COST)
        scores.append(reached + (long[number : number + spare + 1] == line).sum(axis=1))
    places, skipped = np.zeros(len(short), np.int64), spare
    for number in reversed(range(len(short))):
        cut = (np.arange(skipped + 1) < skipped) * _SPLICE_COST * (number < len(short) - 1)
        skipped = int((scores[number + 1][: skipped + 1] - cut).argmax())
        places[number] = number + skipped
    if len(new) <= len(old):
        return places
    origins = np.full(len(new), -1)
    origins[places] = np.arange(len(old))
    return origins
