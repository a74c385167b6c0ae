"""Rewrites the files that are made from the code: the pack schema, and the Tiled samples.

Run it after changing a tile, a trait, an entity or their art. The image is made ahead of time
because the export imports no Qt.
"""

from lantern_maps import write_lanterns
from PySide6.QtGui import QGuiApplication, QImage, QPainter

from editor.widgets import tile_swatch
from editor.widgets.svg import blank_image, svg_image
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.pack.schema import json_schema
from solver_core.formats.tiled.own_tileset import (
    GIDS,
    MASTER_SHEET,
    MASTER_TILE_SIZE,
    SHEET_COLUMNS,
    SHEET_ROWS,
    OwnClass,
)
from solver_core.model import Tile
from solver_core.runtime.folders import resource

_ART: dict[str, str] = {
    Meaning.SOLID: "tiles/solid",
    Meaning.PLATFORM: "tiles/platform",
    Meaning.LADDER: "tiles/ladder",
    Meaning.of_tile(Tile.WATER): "tiles/water",
    OwnClass.START: "sprites/character",
    OwnClass.WALKER: "sprites/walker",
    OwnClass.SPIKY_WALKER: "sprites/spiky",
    OwnClass.LIFT: "sprites/lift",
    OwnClass.DOORWAY: "sprites/doorway",
    OwnClass.PORTAL: "sprites/portal",
    OwnClass.PORTAL_EXIT: "sprites/portal_exit",
    OwnClass.CHECKPOINT: "sprites/checkpoint",
}
"""Sprites, and the tiles whose swatches have ends that would not join up."""


def _picture(class_name: str, size: int) -> QImage:
    if class_name not in _ART and (tile := Meaning(class_name).tile):
        return tile_swatch(tile, size)
    return svg_image(_ART[class_name], size, size, "#f4f6fa")


def main() -> None:
    resource("pack.schema.json").write_bytes(json_schema().encode())
    size = MASTER_TILE_SIZE
    sheet = blank_image(SHEET_COLUMNS * size, SHEET_ROWS * size)
    with QPainter(sheet) as painter:
        for class_name, gid in GIDS.items():
            row, column = divmod(gid - 1, SHEET_COLUMNS)
            painter.drawImage(column * size, row * size, _picture(class_name, size))
    sheet.save(str(MASTER_SHEET))
    write_lanterns()


if __name__ == "__main__":
    application = QGuiApplication(["regenerate", "-platform", "offscreen"])
    main()
