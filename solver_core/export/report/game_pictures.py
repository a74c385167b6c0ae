"""A linked level's own art, as images inside the report."""

import base64
import io
import math

from markupsafe import Markup

from solver_core.game_art.collage import Flags
from solver_core.game_art.costumes import Costume
from solver_core.game_art.level_art import LevelArt
from solver_core.game_art.sampling import Pixels, as_image
from solver_core.model import Cell, Level, Rect
from solver_core.model.editing.shapes import bounds

_MOST_PIXELS = 4_000_000
"""For one level, which keeps the page small enough to mail."""
_COSTUME_CELL = 48


def terrain(art: LevelArt, level: Level, cell_pixels: int) -> tuple[Markup, Flags]:
    """The picture, and the cells that need our own tiles."""
    fitting = math.isqrt(_MOST_PIXELS // (level.width * level.height))
    # Twice the size is sharp on dense screens too.
    size = 2 * cell_pixels if 2 * cell_pixels <= fitting else min(cell_pixels, fitting)
    pixels, stand_ins = art.draw(bounds(level), (size, size))
    return _image(pixels, bounds(level)), stand_ins


def costume_at(costume: Costume, at: Cell) -> Markup:
    return Markup("").join(
        _image(
            sampler.pixels(sampler.cells, (_COSTUME_CELL, _COSTUME_CELL)),
            Rect(at[0] + x + sampler.cells.x, at[1] + y + sampler.cells.y, *sampler.cells[2:]),
        )
        for sampler, (x, y) in costume
    )


def _image(pixels: Pixels, cells: Rect) -> Markup:
    png = io.BytesIO()
    as_image(pixels).save(png, "PNG")
    tag = Markup('<image x="{}" y="{}" width="{}" height="{}" href="data:image/png;base64,{}"/>')
    return tag.format(*cells, base64.b64encode(png.getvalue()).decode())
