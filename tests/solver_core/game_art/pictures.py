"""Small images and maps with art, and their pictures as arrays."""

import numpy as np
from PIL import Image

from solver_core.formats.importer import import_files
from solver_core.game_art.art import load_art
from solver_core.game_art.level_art import LevelArt
from solver_core.game_art.sampling import as_image
from solver_core.model.editing.shapes import bounds
from solver_core.runtime.job import Job
from tests.solver_core.formats.projects import CELL, tiled_map, tileset, write

RED, GREEN, BLUE, GOLD = (200, 0, 0, 255), (0, 200, 0, 255), (0, 0, 200, 255), (250, 200, 0, 255)
CLEAR = (0, 0, 0, 0)
COLOURS = (RED, GREEN, BLUE, GOLD, CLEAR)
"""Of the tiles with the GIDs 1 to 5."""


def save(path, pixels):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.array(pixels, np.uint8)).save(path)
    return path


def plain_tiles(path, colours=COLOURS):
    return save(path, np.array([colours]).repeat(CELL, 0).repeat(CELL, 1))


def game(folder, *layers, name="map", **more):
    """A map whose fourth tile is a coin."""
    if not (folder / "art.png").exists():
        plain_tiles(folder / "art.png")
    more.setdefault("tilesets", [tileset({"id": 3, "type": "coin"})])
    return write(folder / f"{name}.tmj", tiled_map(*layers, **more))


def loaded(path, **options):
    pack = import_files(path, **options).pack
    return pack.levels[0], load_art(pack, pack.levels[0], Job())


def drawn(art, level=None, size=None, bare=False):
    """The pixels, and the cells that need our tiles as rows of letters."""
    level, size = level or art.level, (size, size) if size else art.cell_size
    pixels, stand_ins = LevelArt(art, level).draw(bounds(level), size, bare=bare)
    rows = np.where(stand_ins, [list(row) for row in level.rows], ".")
    return np.asarray(as_image(pixels)), tuple(map("".join, rows))


def middles(pixels, size=CELL):
    """The colour in the middle of each cell."""
    return [list(map(tuple, row)) for row in pixels[size // 2 :: size, size // 2 :: size].tolist()]
