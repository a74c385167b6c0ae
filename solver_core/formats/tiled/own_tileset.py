"""The tileset of the Tiled export: its numbers, and its image at any tile size."""

import io
from enum import StrEnum

from solver_core.formats.maps.meanings import Meaning
from solver_core.model import TILES
from solver_core.runtime.folders import resource


class OwnClass(StrEnum):
    """The classes of exported objects that are no tile of a level."""

    START = Meaning.START.value
    WALKER = Meaning.WALKER.value
    SPIKY_WALKER = Meaning.SPIKY_WALKER.value
    LIFT = "lift"
    DOORWAY = "doorway"
    PORTAL = "portal"
    PORTAL_EXIT = "portal-exit"
    CHECKPOINT = "checkpoint"
    ROUTE = "route"
    SPRING_HEIGHT = "spring-height"


GIDS: dict[str, int] = {
    **{Meaning.of_tile(tile).value: kind.gid for tile, kind in TILES.items() if kind.gid},
    OwnClass.START: 16,
    OwnClass.WALKER: 17,
    OwnClass.SPIKY_WALKER: 18,
    OwnClass.LIFT: 21,
    OwnClass.DOORWAY: 22,
    OwnClass.PORTAL: 23,
    OwnClass.PORTAL_EXIT: 24,
    OwnClass.CHECKPOINT: 25,
}
"""By class, row by row from 1. Games read them, so a released one never changes."""

DEFAULT_TILE_SIZE = 32
TILE_SIZES = (4, 256)
"""The smallest and the largest, in pixels."""
SHEET_STEM = "leapcount-tiles"
SHEET_COLUMNS = 6
SHEET_ROWS = -(-max(GIDS.values()) // SHEET_COLUMNS)
MASTER_SHEET = resource("tiled", f"{SHEET_STEM}.png")
MASTER_TILE_SIZE = 128


def sheet_name(tile_size: int) -> str:
    """Each size has its own file, so that maps of several sizes can share a folder."""
    return f"{SHEET_STEM}{'' if tile_size == DEFAULT_TILE_SIZE else f'-{tile_size}'}.png"


def sheet_png(tile_size: int) -> bytes:
    """Tiles are scaled one by one, or each would bleed into its neighbours."""
    from PIL import Image

    sheet = Image.new("RGBA", (SHEET_COLUMNS * tile_size, SHEET_ROWS * tile_size))
    with Image.open(MASTER_SHEET) as master:
        for gid in GIDS.values():
            row, column = divmod(gid - 1, SHEET_COLUMNS)
            x, y = column * MASTER_TILE_SIZE, row * MASTER_TILE_SIZE
            tile = master.crop((x, y, x + MASTER_TILE_SIZE, y + MASTER_TILE_SIZE))
            scaled = tile.resize((tile_size, tile_size), Image.Resampling.HAMMING)
            sheet.paste(scaled, (column * tile_size, row * tile_size))
    data = io.BytesIO()
    sheet.save(data, "PNG")
    return data.getvalue()
