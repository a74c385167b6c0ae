"""A level's source files, changed in memory only, and what importing them gives."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from solver_core.errors import FileError, LeapcountError
from solver_core.formats.importer.baseline import legend_of
from solver_core.formats.importer.building import BuiltLevel, LevelBuilder
from solver_core.formats.importer.finding import read_file
from solver_core.formats.importer.importer import build_level
from solver_core.formats.maps.editable import Addition, MapPatch, ObjectPatch, TileCode
from solver_core.formats.maps.legends import find_legend
from solver_core.formats.maps.map_format import ImportContext
from solver_core.formats.maps.mapping import corrections_in
from solver_core.formats.maps.room_place import WORLD_PART
from solver_core.formats.maps.source_map import SourceMap
from solver_core.formats.maps.sources import SourceFiles
from solver_core.model import Cell, Entity, Level, Pack, Rect
from solver_core.model.rooms import room_at
from solver_core.runtime.job import Job
from solver_core.write_back.edits import difference, start_changes
from solver_core.write_back.game_map import GameMap, Piece, TileLayer


class Step:
    """Changes to the maps of one level, to be tried together. Cells are the level's."""

    def __init__(self) -> None:
        self.patches: defaultdict[GameMap, MapPatch] = defaultdict(MapPatch)

    def add(self, map_: GameMap, patch: MapPatch) -> "Step":
        """A whole patch, in the map's own cells."""
        self.patches[map_] = patch
        return self

    def set_tile(self, layer: TileLayer, cell: Cell, code: TileCode | None) -> "Step":
        tiles = self.patches[layer.owner].tiles.setdefault(layer.index, {})
        tiles[layer.owner.own_cell(cell)] = code
        return self

    def change(self, piece: Piece, patch: ObjectPatch | None) -> "Step":
        """None removes it."""
        self.patches[piece.owner].objects[piece.ref] = patch and _in_own_cells(
            patch, piece, piece.owner
        )
        return self

    def copy(self, piece: Piece, into: GameMap, patch: ObjectPatch) -> "Step":
        """The map must be one that takes the piece."""
        layer = into.layer_named(piece.layer_name)
        assert layer is not None
        self.patches[into].added.append(
            Addition(layer, piece.model, _in_own_cells(patch, piece, into))
        )
        return self

    def move(self, piece: Piece, into: GameMap, patch: ObjectPatch) -> "Step":
        """Between rooms, it is copied and removed."""
        if into is piece.owner or not takes(into, piece):
            return self.change(piece, patch)
        return self.change(piece, None).copy(piece, into, patch)


def takes(map_: GameMap, piece: Piece) -> bool:
    """A game finds its objects by their layer, so the map needs one of the same name."""
    layer = map_.layer_named(piece.layer_name)
    same_scale = map_.source.cell_size == piece.owner.source.cell_size
    return layer is not None and same_scale and map_.editable.takes(layer, piece.model)


def _in_own_cells(patch: ObjectPatch, piece: Piece, into: GameMap) -> ObjectPatch:
    (x, y), (left, top, *_), origin = patch.shift, into.area, piece.owner.area
    points = patch.points and tuple((it[0] - left, it[1] - top) for it in patch.points)
    return replace(patch, shift=(x + origin.x - left, y + origin.y - top), points=points)


@dataclass(eq=False)
class Trial:
    linked: Level
    """It says which source, and which part of it."""
    pack: Pack
    context: ImportContext
    source_map: SourceMap
    built: BuiltLevel
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(
        cls,
        linked: Level,
        pack: Pack,
        files: SourceFiles,
        job: Job,
        frames: Mapping[Path, Rect] | None = None,
    ) -> "Trial":
        """`frames` holds infinite maps to these bounds, so that cells keep their place."""
        assert linked.source
        path, part = Path(linked.source.path), linked.source.part
        is_world = part.startswith(WORLD_PART)
        context = ImportContext(job.silent(), sources=files, only_part=None if is_world else part)
        context.frames = frames or {}
        if legend := legend_of(linked):
            context.legend = find_legend(legend)
        found = next((it for it in read_file(path, context, [is_world]) if it.part == part), None)
        if found is None:
            missing = FileError(f"{path}: it no longer holds the level {linked.label!r}")
            raise context.failed_parts.get(part, missing)
        builder = LevelBuilder(corrections_in(pack.mapping))
        built = build_level(found, linked.id, builder, pack.characters, context.job)
        return cls(linked, pack, context, found, built)

    @property
    def files(self) -> SourceFiles:
        return self.context.sources

    @property
    def level(self) -> Level:
        return self.built.level

    @property
    def own_maps(self) -> list[SourceMap]:
        return [it.source_map for it in self.source_map.rooms] or [self.source_map]

    @property
    def frames(self) -> dict[Path, Rect]:
        return {it.path: Rect(*it.origin, it.width, it.height) for it in self.own_maps}

    @cached_property
    def maps(self) -> list[GameMap]:
        """A room with cells of another size than the world's is left out."""
        return list(game_maps(self.source_map, self.built, self.context))

    def map_at(self, cell: Cell) -> GameMap | None:
        room = room_at(self.level.rooms, cell)
        area = room.area if room else None if self.level.rooms else self.maps[0].area
        return next((it for it in self.maps if it.area == area), None)

    @property
    def pieces(self) -> list[Piece]:
        return [piece for it in self.maps for piece in it.pieces]

    def after(self, step: Step, job: Job) -> "Trial":
        job.check()
        if not step.patches:
            return self
        files = self.files.copy()
        notes = [
            note for it, patch in step.patches.items() for note in it.editable.apply(patch, files)
        ]
        trial = Trial.of(self.linked, self.pack, files, job, self.frames)
        trial.notes = list(dict.fromkeys(self.notes + notes))
        return trial

    def tried(self, step: Step, job: Job) -> "Trial | None":
        """None if the changed files cannot be imported."""
        try:
            return self.after(step, job)
        except LeapcountError:
            return None

    def is_spoilt_by(self, later: "Trial", target: Level, made: Entity | None = None) -> bool:
        """Whether anything that was as in `target` no longer is, or has appeared besides `made`."""
        levels = self.level, later.level
        was, now, wanted = (
            Counter(it.content_key for it in each.entities) for each in (*levels, target)
        )
        starts = [{it.character for it in start_changes(each, target)} for each in levels]
        return bool(
            now - was - wanted - Counter([made.content_key] if made else ())
            or (was & wanted) - now
            or starts[1] - starts[0]
            or any(it.new is not target.tile(it.cell) for it in difference(*levels).tiles)
        )


def game_maps(
    source_map: SourceMap, built: BuiltLevel, context: ImportContext
) -> Iterator[GameMap]:
    if not source_map.rooms:
        area = Rect(0, 0, source_map.width, source_map.height)
        yield GameMap(source_map, area, built.layers, built.level, context)
    first = 0
    for room, own, scale in source_map.rooms:
        layers = built.layers[first : (first := first + len(own.layers))]
        if all(it == 1 for it in scale):
            yield GameMap(own, room.area, layers, built.level, context)
