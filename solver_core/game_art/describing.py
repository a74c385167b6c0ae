"""Reads what linked levels look like in their sources. No image is decoded here."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solver_core.errors import LeapcountError
from solver_core.formats.importer.baseline import can_have_art
from solver_core.formats.importer.building import LevelBuilder
from solver_core.formats.importer.items import ResolvedLayer
from solver_core.formats.importer.linking import linked_levels, maps_of, why_unread
from solver_core.formats.maps.artwork import Cutout, CutoutLayer
from solver_core.formats.maps.image_files import ImageFiles
from solver_core.formats.maps.map_format import ImportContext
from solver_core.formats.maps.mapping import corrections_in
from solver_core.formats.maps.source_map import SourceMap
from solver_core.formats.maps.sources import Stamp
from solver_core.formats.maps.transform import Transform
from solver_core.model import Level, Pack, Rect
from solver_core.runtime.job import Job


@dataclass(frozen=True, slots=True)
class ArtDescription:
    """A source's picture, and the level that it is a picture of."""

    level: Level
    cell_size: tuple[int, int]
    """In the source's pixels."""
    layers: list[CutoutLayer]
    """From back to front."""
    meanings: list[ResolvedLayer]
    notes: list[str]
    """Why some images cannot be used."""


class Described(NamedTuple):
    description: ArtDescription | None
    """None for a format without art, or with `error`."""
    stamps: Mapping[Path, Stamp]
    error: str = ""


def describe_linked(pack: Pack, job: Job) -> dict[str, Described]:
    """By id, for each level."""
    found = {it.id: Described(None, {}) for it in pack.levels if not can_have_art(it)}
    for source, linked in linked_levels(pack).items():
        path, context, error = Path(source), ImportContext(job.silent()), None
        due, stamps = {it.id: it for it in linked if it.id not in found}, context.sources.stamps
        try:
            for level, source_map in maps_of(path, list(due.values()), context) if due else ():
                found[level.id] = Described(describe(source_map, level.id, pack, context), stamps)
                del due[level.id]
                if not due:  # The rest of a large project need not be read.
                    break
        except LeapcountError as raised:
            error = raised
        for level in due.values():
            found[level.id] = Described(
                None, stamps, str(error or why_unread(path, level, context))
            )
    return found


def describe(
    source_map: SourceMap, level_id: str, pack: Pack, context: ImportContext
) -> ArtDescription:
    builder, images = LevelBuilder(corrections_in(pack.mapping)), ImageFiles(context.sources)
    built = builder.build(source_map, level_id, context.job, pack.characters)
    layers = [layer for layer in _layers(source_map, images) if len(layer.which)]
    return ArtDescription(built.level, source_map.cell_size, layers, built.layers, images.notes)


def _layers(source_map: SourceMap, images: ImageFiles) -> Iterator[CutoutLayer]:
    for room, own, (across, down) in source_map.rooms:
        for layer in _layers(own, images):
            # What lies past a room's edge would land in its neighbour.
            inside = ((layer.places >= 0) & (layer.places <= (own.width, own.height))).all(axis=1)
            inside |= np.array([it.window is not None for it in layer.cutouts], bool)[layer.which]
            cut = replace(layer, which=layer.which[inside], places=layer.places[inside])
            yield cut.moved(room.area[:2], (float(across), float(down)))
    if source_map.artist:
        artwork = source_map.artist(images)
        if artwork.background:
            whole = Transform().scaled(source_map.width, source_map.height)
            colour = Cutout(None, Rect(0, 0, 1, 1), whole, artwork.background)
            yield CutoutLayer.of(None, [(colour, (0, 0))])
        yield from artwork.layers
