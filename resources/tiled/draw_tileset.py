"""Redraws the image of the Tiled export's tileset from the SVG art.

The export itself imports no Qt, so run this script after changing the art.
"""

from PySide6.QtGui import QGuiApplication, QImage, QPainter

from editor.widgets import tile_swatch
from editor.widgets.svg import blank_image, svg_image
from solver_core.formats.maps.meanings import Meaning
from solver_core.formats.tiled.writer import SHEET, SHEET_COLUMNS, SHEET_NAME, TILE_PIXELS
from solver_core.runtime.folders import resource

_ART = {
    Meaning.SOLID: "tiles/solid",
    Meaning.PLATFORM: "tiles/platform",
    Meaning.LADDER: "tiles/ladder",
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
    rows = -(-len(SHEET) // SHEET_COLUMNS)
    sheet = blank_image(SHEET_COLUMNS * TILE_PIXELS, rows * TILE_PIXELS)
    with QPainter(sheet) as painter:
        for index, meaning in enumerate(SHEET):
            row, column = divmod(index, SHEET_COLUMNS)
            painter.drawImage(column * TILE_PIXELS, row * TILE_PIXELS, _picture(meaning))
    sheet.save(str(resource("tiled", SHEET_NAME)))


if __name__ == "__main__":
    application = QGuiApplication(["draw_tileset", "-platform", "offscreen"])
    main()
