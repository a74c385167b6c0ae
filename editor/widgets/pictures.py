"""Whole levels and single tiles as images. Safe on any thread."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter

from editor.widgets.colours import Colours, faded
from editor.widgets.mosaic import tiles_image
from editor.widgets.painter import LevelPainter
from editor.widgets.svg import blank_image, svg_image
from solver_core.model import Level, Pack, Rect, Tile

if TYPE_CHECKING:
    from solver_core.game_art.art import GameArt


def level_picture(
    level: Level,
    colours: Colours,
    size: int,
    pack: Pack | None = None,
    *,
    routes: bool = True,
    game: "GameArt | None" = None,
) -> QImage:
    """The whole level at `size` pixels a cell."""
    image = blank_image(level.width * size, level.height * size)
    with QPainter(image) as painter:
        LevelPainter(colours, size, game).paint_level(painter, level, pack=pack, routes=routes)
    return image


def thumbnail(level: Level, colours: Colours, box: QSize, game: "GameArt | None" = None) -> QImage:
    """The whole level, in proportion, as large as fits in `box` pixels."""
    scale = min(box.width() / level.width, box.height() / level.height)
    picture = level_picture(level, colours, int(scale) + 1, routes=False, game=game)
    fitted = QSize(max(round(level.width * scale), 1), max(round(level.height * scale), 1))
    return picture.scaled(fitted, mode=Qt.TransformationMode.SmoothTransformation)


def tile_swatch(tile: Tile, size: int) -> QImage:
    """A tile by itself, on a clear background."""
    if tile is Tile.SPIKES:
        return svg_image("tiles/spikes", size, size).copy()
    return tiles_image(Level("swatch", ("...", f".{tile}.", "...")), Rect(1, 1, 1, 1), size)


def sprite_swatch(name: str, size: int, *, fading: bool = False) -> QImage:
    """With `fading`, its right half is faint."""
    image = svg_image(f"sprites/{name}", size, size).copy()
    if fading:
        with QPainter(image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
            painter.fillRect(size // 2, 0, size, size, faded("black", 0.25))
    return image
