"""Works out the files that give an edited level."""

from collections import defaultdict
from typing import NamedTuple

from solver_core.formats.importer.merging import SETTINGS
from solver_core.formats.maps.editable import MapPatch
from solver_core.model import Level, Tile
from solver_core.runtime.job import Job
from solver_core.write_back import edits
from solver_core.write_back.edits import ListedEdit
from solver_core.write_back.entities import EntityWriter
from solver_core.write_back.formats import editor_of
from solver_core.write_back.resizing import resized
from solver_core.write_back.starts import starts_left, write_starts
from solver_core.write_back.style import GameStyle
from solver_core.write_back.terrain import TerrainWriter
from solver_core.write_back.trial import Step, Trial


class Written(NamedTuple):
    trial: Trial
    done: list[ListedEdit]
    left: list[ListedEdit]
    """How the edited level still differs from what importing gives, each with the reason."""


class MapWriter:
    """For one linked level. It keeps what it has learnt of the game, so further edits are quick."""

    def __init__(self, base: Trial, earlier: GameStyle | None = None) -> None:
        self.base = base
        self._style = GameStyle(base, earlier)

    def write(self, level: Level, job: Job) -> Written:
        """No file is touched. `level` must be merged with the source as `base` has it."""
        game, self._style.job = self.base.level, job
        is_resized = (game.width, game.height) != (level.width, level.height)
        resizing = ListedEdit(f"Resize to {level.width}×{level.height}")
        if not all(editor_of(it, self.base.context) for it in self.base.own_maps):
            reason = "only Tiled and LDtk files can be written back; export the level instead"
            found = [resizing] if is_resized else all_edits(game, level)
            return Written(self.base, [], [it._replace(reason=reason) for it in found])
        if is_resized:
            if not (sized := resized(self.base, level, job)):
                reason = "resize it in its own editor first, and then choose to keep your edits"
                return Written(self.base, [], [resizing._replace(reason=reason)])
            trial, done, left = MapWriter(sized, self._style).write(level, job)
            return Written(trial, [resizing, *done], left)
        self._style.loans.clear()
        first = self._written(level, job)
        best, writer = first, self
        for map_, loan in [(key[0], it) for key, each in self._style.loans.items() for it in each]:
            own = next(it for it in writer.base.maps if it.area == map_.area)
            lent = writer.base.tried(Step().add(own, MapPatch(loan=loan)), job)
            if lent and lent.level == game:
                other = MapWriter(lent, self._style)
                if len((written := other._written(level, job)).done) > len(best.done):
                    best, writer = written, other
                elif written.done == best.done and best.left == first.left:
                    best = best._replace(left=written.left)  # The loan was not all that it lacked.
        return best

    def _written(self, level: Level, job: Job) -> Written:
        game, style = self.base.level, self._style
        style.job = job
        terrain = TerrainWriter(self.base, style, level, job)
        trial = write_starts(terrain.write(), style, level, job)
        entities = EntityWriter(trial, style, game, level, job)
        trial = _with_settings(entities.write(), level, job)
        by_reason = defaultdict(list)
        for change in edits.difference(trial.level, level).tiles:
            by_reason[terrain.reason(change)].append(change)
        left = [it for why, changes in by_reason.items() for it in edits.tile_edits(changes, why)]
        left += starts_left(trial, style, level) + entities.left()
        return Written(trial, all_edits(game, trial.level), left)

    def warm_up(self, job: Job) -> None:
        """Learn now what the first edit would wait for."""
        self._style.job = job
        for map_ in self.base.maps[:1]:
            self._style.ways(map_, Tile.SOLID)


def _with_settings(trial: Trial, level: Level, job: Job) -> Trial:
    """Only a map that Leapcount exported has a place for them."""
    fields = edits.changed_settings(trial.level, level)
    if fields and not level.rooms and (exported := trial.maps[0].editable.exported):
        return trial.after(Step().add(trial.maps[0], exported.settings(level, fields)), job)
    return trial


def all_edits(old: Level, new: Level) -> list[ListedEdit]:
    """For levels of one size."""
    return [
        *edits.tile_edits(edits.difference(old, new).tiles),
        *map(edits.start_edit, edits.start_changes(old, new)),
        *(edits.entity_edit(*it) for it in edits.entity_changes(old, new)),
        *([edits.REORDERING] if edits.is_reordered(old, new) else []),
        *(ListedEdit(f"Change the {SETTINGS[it]}") for it in edits.changed_settings(old, new)),
    ]
