"""Our pictures against those of Tiled's own rasterizer."""

import random
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from solver_core.runtime.folders import resource
from tests.effort import seeds
from tests.solver_core.formats.projects import object_layer, tiled_map, write
from tests.solver_core.game_art.pictures import drawn, loaded, save

pytestmark = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled")
WIDTH, HEIGHT = 6, 5


def difference(path, scratch):
    """The largest in any channel of any pixel, counting colour as far as it is opaque."""
    picture = scratch / "tiled.png"
    command = ["tmxrasterizer", "-platform", "offscreen", "--no-smoothing", path, picture]
    subprocess.run(command, check=True, capture_output=True)
    _, (art, *_) = loaded(path)
    assert not art.notes
    ours = Image.fromarray(drawn(art, bare=True)[0])
    # Tiled makes room for the offsets of layers, where we keep to the level.
    theirs = Image.open(picture).convert("RGBA").crop((0, 0, *ours.size))
    assert ours.getbbox()
    return np.abs(np.subtract(ours.convert("RGBa"), theirs.convert("RGBa"), dtype=np.int16)).max()


@pytest.mark.parametrize("name", ["1", "3"])
def test_super_pirate_world_s_tile_layers(shared_levels, tmp_path, name):
    source = shared_levels / "tiled/super-pirate-world/data/levels" / f"{name}.tmx"
    tree = ElementTree.parse(source)
    for group in tree.findall("objectgroup"):
        tree.getroot().remove(group)
    for tileset in tree.findall("tileset"):
        tileset.set("source", str(source.parent / tileset.get("source")))
    tree.write(tmp_path / "tiles.tmx")
    assert difference(tmp_path / "tiles.tmx", tmp_path) <= 1


def test_the_sample_game(tmp_path):
    assert difference(resource("samples", "lanterns", "1-dusk.tmx"), tmp_path) <= 1


@pytest.mark.parametrize("seed", seeds(6))
def test_random_maps(tmp_path, seed):
    # Each translucent or tinted layer may round differently.
    assert difference(random_map(tmp_path, seed), tmp_path) <= 4


def random_map(folder, seed):
    chance, noise = random.Random(seed), np.random.default_rng(seed)
    pick = chance.choice
    grid = pick([(8, 8), (8, 6)])
    # Tiled lightens the translucent pixels of a tinted tile, where games and we only multiply.
    alphas, tint = pick([([0, 128, 255, 255], {}), ([0, 255, 255], {"tintcolor": "#80c0ff"})])

    def image(name, width, height):
        pixels = noise.integers(0, 256, (height, width, 4))
        pixels[..., 3] = noise.choice(alphas, (height, width))
        pixels[noise.random((height, width)) < 0.1] = (255, 0, 255, 255)
        save(folder / name, pixels)
        return {"image": name, "imagewidth": width, "imageheight": height}

    def sheet(firstgid, width, height):
        margin, spacing = pick([0, 2]), pick([0, 1])
        size = (
            2 * margin + count * (it + spacing) - spacing for it, count in ((width, 3), (height, 2))
        )
        return {
            "firstgid": firstgid,
            "name": f"sheet{firstgid}",
            "tilecount": 6,
            "columns": 3,
            "tilewidth": width,
            "tileheight": height,
            "margin": margin,
            "spacing": spacing,
            **image(f"sheet{firstgid}.png", *size),
            **pick([{}, {"transparentcolor": "#ff00ff"}]),
            "tileoffset": {"x": pick([0, 0, 3]), "y": pick([0, 0, -2])},
            "objectalignment": pick(["unspecified", "center", "topleft", "right"]),
            "tiles": [{"id": 0, "animation": [{"tileid": 4, "duration": 100}]}],
        }

    def looks():
        return {
            "name": "decor",
            "visible": chance.random() < 0.9,
            "opacity": pick([1, 1, 0.5]),
            **pick([{}, {}, {"offsetx": chance.randrange(12), "offsety": chance.randrange(12)}]),
            **pick([{}, tint]),
        }

    def tiles():
        gids = [
            pick([0, chance.randint(1, 14) | chance.randrange(8) << 29])
            for _ in range(WIDTH * HEIGHT)
        ]
        return {"type": "tilelayer", "width": WIDTH, "height": HEIGHT, "data": gids, **looks()}

    def thing(id_):
        tile, scale = chance.randint(1, 14), pick([1, 1, 2])
        width, height = sizes[tile - 1]
        return {
            "id": id_,
            "gid": tile | chance.randrange(4) << 30,
            "visible": chance.random() < 0.9,
            "x": chance.randrange(WIDTH * grid[0]),
            "y": chance.randrange(HEIGHT * grid[1]),
            "width": width * scale,
            "height": height * scale,
            "rotation": pick([0, 0, 90, 180]),
        }

    sizes = [grid] * 6 + [(12, 16)] * 6 + [(6, 10), (20, 4)]
    singles = [{"id": n, **image(f"single{n}.png", *sizes[12 + n])} for n in range(2)]
    collection = {
        "firstgid": 13,
        "name": "singles",
        "tilewidth": 20,
        "tileheight": 10,
        "tilecount": 2,
        "columns": 0,
        "tiles": singles,
    }
    tilesets = [sheet(1, *grid), sheet(7, 12, 16), collection]
    backdrop = {"type": "imagelayer", **image("backdrop.png", 13, 11), **looks()}
    things = (
        object_layer(*["", *map(thing, range(1, 7))], draworder=pick(["index", "topdown"]))
        | looks()
    )
    layers = [
        backdrop,
        {"type": "group", "layers": [tiles(), things], **looks()},
        tiles() | {"visible": True},
    ]
    chance.shuffle(layers)
    order = pick(["right-down", "right-up", "left-down", "left-up"])
    content = tiled_map(*layers, size=(WIDTH, HEIGHT), tilesets=tilesets, renderorder=order)
    return write(folder / "map.tmj", content | {"tilewidth": grid[0], "tileheight": grid[1]})
