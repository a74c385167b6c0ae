"""A source's art, decoded and ready to draw."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.errors import FileError, LeapcountError
from solver_core.formats.maps.artwork import SourceImage
from solver_core.formats.maps.sources import Stamp
from solver_core.game_art.collage import Collage
from solver_core.game_art.costumes import Costumes
from solver_core.game_art.describing import ArtDescription, Described, describe_linked
from solver_core.game_art.images import WHITE, DecodedImage, decoded
from solver_core.game_art.source_items import MEANINGS, MeaningFinder
from solver_core.model import Level, Pack, Tile
from solver_core.model.editing.shapes import bounds
from solver_core.runtime.job import Job
from solver_core.tile_art import letters_of

MAX_IMAGE_BYTES = 256 << 20
"""For the images of one level."""

_MOST_CAUSES = 3
_LETTERS = np.array(
    [0 if it.tile in (None, Tile.EMPTY) else ord(it.tile or "") for it in MEANINGS], np.uint8
)


class GameArt:
    """It never changes, so any thread may use it. Its arrays are indexed as the collage's are."""

    def __init__(self, description: ArtDescription, job: Job) -> None:
        self.level, self.cell_size = description.level, description.cell_size
        """What the source imports as, which edits are measured against."""
        self.layers, self.notes = description.meanings, list(description.notes)
        area, layers = bounds(self.level), description.layers
        self.images = self._decode({it.image for layer in layers for it in layer.cutouts}, job)
        self.collage = collage = Collage(layers, self.images, area, job)
        finder = MeaningFinder(self.layers, area)
        meanings = np.concatenate([np.zeros(0, np.uint8), *map(finder.meanings, layers)])
        self.letters = letters_of(self.level)
        self.stands_for: NDArray[np.uint8] = _LETTERS[meanings]
        """The letter of the tile that a picture shows, or 0 for scenery."""
        self.is_missing = collage.each([not it.image for it in collage.samplers])
        self.is_colour = collage.each([it.image is WHITE for it in collage.samplers])
        self.is_visible = collage.each([it.is_visible for it in collage.samplers])
        self.costumes = Costumes(self.level, collage, meanings)
        self.has_pictures = bool((self.is_visible & ~self.is_colour).any())

    @property
    def nbytes(self) -> int:
        """Roughly, and without `images`, which levels share."""
        grids = sum(grid.cells.nbytes for it in self.layers for grid in it.layer.grids)
        return self.collage.nbytes + grids + 2000 * sum(len(it.objects) for it in self.layers)

    def _decode(
        self, wanted: Iterable[SourceImage | None], job: Job
    ) -> dict[SourceImage | None, DecodedImage]:
        """The smallest go first, so that a huge backdrop cannot crowd out the tiles."""
        images: dict[SourceImage | None, DecodedImage] = {None: WHITE}
        room = MAX_IMAGE_BYTES
        for image in sorted(filter(None, wanted), key=lambda it: it.size[0] * it.size[1]):
            job.check()
            if not image.path:
                continue
            try:
                if (room := room - 4 * image.size[0] * image.size[1]) < 0:
                    limit = f"{MAX_IMAGE_BYTES >> 20} MiB"
                    raise FileError(f"{image.path.name} would take the level's images past {limit}")
                images[image] = decoded(image.path, image.transparent)
            except FileError as error:
                self.notes.append(str(error))
        return images


class LoadedArt(NamedTuple):
    art: GameArt | None
    stamps: Mapping[Path, Stamp]
    """Of the map and of every file that it needs, images included."""
    error: str = ""
    """Why the source cannot be read."""
    refusal: str = ""
    """The limit that its art is over."""

    @property
    def drawable(self) -> GameArt | None:
        """None if it has no picture to show, so that our own art is drawn instead."""
        return self.art if self.art and self.art.has_pictures else None

    @property
    def note(self) -> str:
        """Why our tiles stand in for some of the art. Empty if nothing is amiss."""
        causes = (
            sorted(set(self.art.notes)) if self.art else [*filter(None, (self.error, self.refusal))]
        )
        more = len(causes) - _MOST_CAUSES
        shown = causes[:_MOST_CAUSES] + [f"{more} more cannot be used"] * (more > 0)
        return f"Leapcount's tiles stand in for the game's art: {'; '.join(shown)}" * bool(shown)


def loaded_art(described: Described, job: Job) -> LoadedArt:
    description, stamps, error = described
    try:
        return LoadedArt(GameArt(description, job) if description else None, stamps, error)
    except LeapcountError as raised:
        return LoadedArt(None, stamps, refusal=str(raised))


def load_art(pack: Pack, level: Level, job: Job) -> LoadedArt:
    """For one level, linked or not."""
    found = describe_linked(replace(pack, levels=(level,), variants=()), job)
    return loaded_art(found[level.id], job)
