from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPointF, QSize
from PySide6.QtGui import QPainter, QTextDocument
from PySide6.QtSvg import QSvgRenderer

from editor.widgets import (
    DARK,
    LIGHT,
    Badge,
    LevelPainter,
    Theme,
    icon,
    level_picture,
    menu_text,
    thumbnail,
    tile_swatch,
    tooltip,
)
from editor.widgets.svg import blank_image
from solver_core.model import Enemy, Level, Rect, Tile
from solver_core.model.limits import MAX_CHARACTERS
from solver_core.runtime.folders import resource
from solver_core.tile_art import layers, pieces

pytestmark = pytest.mark.usefixtures("qapp")

EVERYTHING = Level(
    "all",
    ("..o+abc.G", "==.%%^H.G", ".#!ABCH^G", "###.#####"),
    start=(0, 0),
    enemies=(Enemy((1, 0), (7, 0)),),
)


def pixels(image):
    data = np.frombuffer(image.constBits(), np.uint8)
    return data.reshape(image.height(), image.width(), 4).copy()


def art_at(rows, x, y):
    return layers(int(pieces(Level("l", rows), Rect(x, y, 1, 1))[0, 0]))


def test_every_svg_is_valid():
    files = list(resource().rglob("*.svg"))
    assert len(files) > len(Tile)
    assert [file.name for file in files if not QSvgRenderer(str(file)).isValid()] == []


def test_every_tile_looks_different():
    assert len({pixels(tile_swatch(tile, 16)).tobytes() for tile in Tile}) == len(Tile)


def test_keys_differ_without_colour():
    shapes = [pixels(tile_swatch(Tile(key), 32))[..., 3] > 127 for key in "abc"]
    assert all((a != b).sum() > 20 for a, b in combinations(shapes, 2))


def test_sixteen_shapes_differ_at_the_size_of_a_card():
    def shape(number):
        image = blank_image(18, 18)
        with QPainter(image) as painter:
            Badge("#000000", number).paint(painter, QPointF(9, 9), 13)
        return pixels(image)[..., 3] > 127

    shapes = [shape(number) for number in range(MAX_CHARACTERS)]
    assert min((a != b).sum() for a, b in combinations(shapes, 2)) >= 12


@pytest.mark.parametrize("size", [1, 3, 15, 25, 37])
def test_earth_has_no_seams(size):
    image = blank_image(4 * size, 4 * size)
    with QPainter(image) as painter:
        LevelPainter(LIGHT, size).paint_tiles(painter, Level("earth", ("####",) * 4))
    assert pixels(image)[..., 3].min() == 255


def test_tiles_painted_in_blocks_equal_the_whole():
    def painted(blocks):
        image = blank_image(9 * 10, 4 * 10)
        with QPainter(image) as painter:
            for block in blocks:
                LevelPainter(DARK, 10).paint_tiles(painter, EVERYTHING, block)
        return image

    blocks = [Rect(x, y, 2, 3) for x in range(-3, 12, 2) for y in range(-4, 8, 3)]
    assert painted(blocks) == painted([None]) != painted([])


def test_grass_grows_only_where_earth_is_open_above():
    rows = ("...", "###", "###")
    assert "solid_top" in [layer.name for layer in art_at(rows, 1, 1)]
    assert len(art_at(rows, 1, 2)) == 1


@pytest.mark.parametrize(
    ("rows", "turns"),
    [
        (("...", "#^.", ".#."), 0),
        (("...", "#^.", "..."), 1),
        ((".#.", ".^.", "..."), 2),
        (("...", ".^#", "..."), 3),
        (("...", "#^#"), 0),
    ],
)
def test_spikes_face_away_from_what_holds_them(rows, turns):
    assert [(layer.name, layer.turns) for layer in art_at(rows, 1, 1)] == [("spikes", turns)]


def test_a_column_of_goals_is_one_flagpole():
    names = [[layer.name for layer in art_at(("G", "G", "G"), 0, y)] for y in range(3)]
    assert names == [["goal_top"], ["goal_pole"], ["goal_pole", "goal_foot"]]


def test_an_enemy_with_no_floor_flies():
    level = Level("l", ("..", "..", "##"))
    assert level.kind_of(Enemy((0, 1), (1, 1), spiky=True)) == "spiky"
    assert level.kind_of(Enemy((0, 0), (1, 0))) == "flying"
    assert level.kind_of(Enemy((0, 1), (0, 0))) == "flying"


def test_a_picture_is_the_same_on_another_thread():
    with ThreadPoolExecutor(1) as pool:
        theirs = pool.submit(level_picture, EVERYTHING, LIGHT, 19).result()
    assert theirs == level_picture(EVERYTHING, LIGHT, 19) != level_picture(EVERYTHING, DARK, 19)


@pytest.mark.parametrize(
    ("size", "expected"), [((1000, 100), (160, 16)), ((1, 2048), (1, 50)), ((1, 1), (50, 50))]
)
def test_a_thumbnail_keeps_the_proportions(size, expected):
    level = Level("l", ("#" * size[0],) * size[1])
    assert thumbnail(level, LIGHT, QSize(160, 50)).size() == QSize(*expected)


def test_icons_and_followers_change_with_the_theme(qapp):
    theme, stop, owner, seen = Theme(dark=False), icon("stop"), QObject(), []
    theme.follow(owner, lambda: seen.append(theme.dark))
    theme.set_dark(True)
    assert stop.pixmap(24).toImage().pixelColor(12, 12) == DARK.text
    owner.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    theme.set_dark(False)
    assert stop.pixmap(24).toImage().pixelColor(12, 12) == LIGHT.text
    assert seen == [False, True]


@pytest.mark.parametrize("colours", [LIGHT, DARK])
def test_text_colours_have_the_contrast_that_wcag_asks(colours):
    def luminance(colour):
        parts = np.array(colour.getRgbF()[:3])
        linear = np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4)
        return linear @ (0.2126, 0.7152, 0.0722) + 0.05

    for ink in (colours.text, colours.muted, colours.good, colours.warning, colours.bad):
        for paper in (colours.window, colours.base):
            low, high = sorted((luminance(ink), luminance(paper)))
            assert high / low >= 4.5


def test_users_text_stays_text():
    document = QTextDocument()
    document.setHtml(tooltip("<b>A</b> & B\nnext", "<i>"))
    assert document.toPlainText() == "<i>\n<b>A</b> & B\nnext"
    assert menu_text("Cut &\tRun") == "Cut && Run"


def base_layers(*rows):
    level = Level("a", rows)
    codes = pieces(level, Rect(0, 0, level.width, level.height))
    return [[layers(int(code))[0] for code in row] for row in codes]


def test_a_slope_rises_towards_the_ground_beside_it():
    top = base_layers("./#/././//.", "###########")[0]
    assert [(top[x].name, top[x].mirror) for x in (1, 3, 5, 8)] == [
        ("slope", False),
        ("slope", True),
        ("slope_peak", False),
        ("slope_level", False),
    ]


def test_water_has_a_surface_only_under_air():
    assert [row[0].name for row in base_layers("~", "~")] == ["water_surface", "water"]
    assert base_layers("#", "~")[1][0].name == "water"
