import json

import numpy as np
import pytest
from PIL import Image

from tests.solver_core.formats.projects import (
    CELL,
    entity,
    int_grid,
    ldtk_layer,
    ldtk_level,
    ldtk_project,
    write,
)
from tests.solver_core.game_art.pictures import (
    BLUE,
    CLEAR,
    GREEN,
    RED,
    drawn,
    loaded,
    middles,
    plain_tiles,
    save,
)

TILESET = {"uid": 7, "identifier": "art", "relPath": "art.png", "tileGridSize": CELL}
USES_IT = {"__tilesetDefUid": 7}


def tile(x, y, id_, **more):
    return {"px": [x * CELL, y * CELL], "src": [id_ * CELL, 0], "t": id_, **more}


def art_of(folder, level, **definition):
    project = ldtk_project(level)
    project["defs"] |= {"tilesets": [TILESET], "entities": [{"uid": -1, **definition}]}
    return loaded(write(folder / "game.ldtk", project))[1].art


def test_layers_keep_their_order_offset_opacity_and_visibility(tmp_path):
    plain_tiles(tmp_path / "art.png")
    walls = int_grid(
        "Walls", "...", "111", autoLayerTiles=[tile(0, 1, 0), tile(1, 1, 0)], **USES_IT
    )
    shade = {"__opacity": 0.5, "__pxTotalOffsetX": CELL, "autoLayerTiles": [tile(0, 1, 2, a=0.5)]}
    layers = [
        ldtk_layer("Hidden", "Tiles", 3, 2, gridTiles=[tile(2, 0, 2)], visible=False, **USES_IT),
        ldtk_layer("Shade", "AutoLayer", 3, 2, **shade, **USES_IT),
        ldtk_layer("Decor", "Tiles", 3, 2, gridTiles=[tile(0, 0, 0), tile(0, 0, 1)], **USES_IT),
    ]
    art = art_of(tmp_path, ldtk_level("a", 0, walls, more=layers) | {"__bgColor": "#0000C8"})
    pixels, ours = drawn(art)
    assert middles(pixels) == [[GREEN, BLUE, BLUE], [RED, (150, 0, 50, 255), BLUE]]
    assert ours == ("...", "..#")
    assert middles(drawn(art, art.level.with_tiles({(0, 1): "."}))[0])[1][0] == BLUE


@pytest.mark.parametrize(
    ("mode", "columns"),
    [
        ("Stretch", "rrrgggbbb"),
        ("FitInside", "...rgb..."),
        ("Cover", "rrrgggbbb"),
        ("Repeat", "rgbrgbrgb"),
        ("FullSizeCropped", "...rgb..."),
        ("NineSlice", "rgggggggb"),
    ],
)
def test_an_entity_s_tile_fills_its_box_by_its_render_mode(tmp_path, mode, columns):
    save(tmp_path / "art.png", [[CLEAR, RED, GREEN, BLUE]] * 3)
    sign = entity("Sign", 0, 0, size=(9, 3), pivot=(0.5, 0)) | {"px": [4.5, 0]}
    sign["__tile"] = {"tilesetUid": 7, "x": 1, "y": 0, "w": 3, "h": 3}
    level = ldtk_level("a", 0, int_grid("Walls", ".", "1"), sign)
    art = art_of(tmp_path, level, tileRenderMode=mode, pivotX=0.5, nineSliceBorders=[1] * 4)
    pixels, letters = drawn(art)[0], {RED: "r", GREEN: "g", BLUE: "b", CLEAR: "."}
    assert "".join(letters[tuple(it)] for it in pixels[1, :10].tolist()) == f"{columns}."
    assert not pixels[3:].any()


def test_a_background_is_cropped_scaled_and_placed(tmp_path):
    plain_tiles(tmp_path / "far.png")
    position = {"cropRect": [CELL, 0, 2 * CELL, CELL], "scale": [2, 1], "topLeftPx": [CELL, 0]}
    level = ldtk_level("a", 0, int_grid("Walls", "......", "111111"))
    art = art_of(tmp_path, level | {"bgRelPath": "far.png", "bgPos": "Cover", "__bgPos": position})
    assert middles(drawn(art)[0])[0] == [CLEAR, GREEN, GREEN, BLUE, BLUE, CLEAR]


def test_ldtk_s_own_example_is_its_tiles_pasted_in_order(shared_levels):
    path = shared_levels / "ldtk/Typical_2D_platformer_example.ldtk"
    level = json.loads(path.read_text())["levels"][0]
    atlas = Image.open(path.parent / "atlas/SunnyLand_by_Ansimuz-extended.png").convert("RGBA")
    expected = Image.new("RGBA", (level["pxWid"], level["pxHei"]))
    for layer in reversed(level["layerInstances"]):
        for it in layer["autoLayerTiles"]:
            (x, y), flips = it["src"], it["f"]
            piece = np.array(atlas.crop((x, y, x + 16, y + 16)))
            piece = piece[:: -1 if flips & 2 else 1, :: -1 if flips & 1 else 1]
            piece[..., 3] = np.rint(piece[..., 3] * layer["__opacity"] * it["a"])
            expected.alpha_composite(Image.fromarray(piece), tuple(it["px"]))
    _, found = loaded(path)
    ours = Image.fromarray(drawn(found.art, bare=True)[0])
    assert not found.note
    assert np.array_equal(ours.convert("RGBa"), expected.convert("RGBa"))
