"""Rewrites the files that are made from the code: the pack schema and the Tiled tileset's image.

Run it after changing a tile, a trait, an entity or their art. The image is made ahead of time
because the export imports no Qt.
"""

from PySide6.QtGui import QGuiApplication, QImage, QPainter

from editor.widgets import tile_swatch
from editor.widgets.svg import blank_image, svg_image
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.pack.schema import json_schema
from solver_core.formats.tiled.writer import (
    GIDS,
    SHEET_COLUMNS,
    SHEET_NAME,
    SHEET_ROWS,
    TILE_PIXELS,
)
from solver_core.model import Tile
from solver_core.runtime.folders import resource

_ART = {
    Meaning.SOLID: "tiles/solid",
    Meaning.PLATFORM: "tiles/platform",
    Meaning.LADDER: "tiles/ladder",
    Meaning.of_tile(Tile.WATER): "tiles/water",
    Meaning.START: "sprites/character",
    Meaning.WALKER: "sprites/walker",
    Meaning.SPIKY_WALKER: "sprites/spiky",
}
"""Sprites, and the tiles whose swatches have ends that would not join up."""


def _picture(meaning: Meaning) -> QImage:
    if meaning.tile and meaning not in _ART:
        return tile_swatch(meaning.tile, TILE_PIXELS)
    return svg_image(_ART[meaning], TILE_PIXELS, TILE_PIXELS, "#f4f6fa")


def main() -> None:
    resource("pack.schema.json").write_bytes(json_schema().encode())
    sheet = blank_image(SHEET_COLUMNS * TILE_PIXELS, SHEET_ROWS * TILE_PIXELS)
    with QPainter(sheet) as painter:
        for meaning, gid in GIDS.items():
            row, column = divmod(gid - 1, SHEET_COLUMNS)
            painter.drawImage(column * TILE_PIXELS, row * TILE_PIXELS, _picture(meaning))
    sheet.save(str(resource("tiled", SHEET_NAME)))


if __name__ == "__main__":
    application = QGuiApplication(["regenerate", "-platform", "offscreen"])
    main()
