"""Random maps with images drawn here: our solid cells against Tiled's own picture."""

import os
import random
import shutil
import subprocess

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from tests.effort import seeds
from tests.solver_core.formats.projects import (
    object_layer,
    only_level,
    tile_layer,
    tiled_map,
    write,
)

pytestmark = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled")

WIDTH, HEIGHT = 16, 12
BLOCK, MARKER = QColor("blue"), QColor("red")
ALIGNMENTS = "unspecified topleft top topright left center right bottomleft bottom bottomright"


def blank(width, height):
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    return image


class RandomMap:
    """Every image is opaque exactly where its tile collides.

    A `square` map has only upright rectangles at least a cell thick, whose cells are exactly those
    with a covered middle. Other maps also have small, turned and curved shapes.
    """

    def __init__(self, folder, seed, square):
        self.folder, self.chance, self.square = folder, random.Random(seed), square
        self.grid = self.chance.choice([(24, 24), (32, 32), (32, 20), (20, 28)])
        self.thinnest = max(self.grid) if square else 8
        self.sizes = {}

    def write(self):
        tilesets = [self.marker(), self.sheet(), self.collection()]
        inner = [self.tiles("Ground"), self.objects("Walls")]
        group = {"type": "group", "layers": inner, **self.offset()}
        marker = tile_layer("Overlay", "1".ljust(WIDTH, "."), *["." * WIDTH] * (HEIGHT - 1))
        layers = [self.tiles("Terrain"), group, marker]
        for layer in (*layers, *inner):
            layer |= {"visible": True, "opacity": 1}
        sizes = {"tilewidth": self.grid[0], "tileheight": self.grid[1]}
        return write(self.folder / "map.json", tiled_map(*layers, tilesets=tilesets, **sizes))

    def marker(self):
        """One pixel that shows where the map's corner is, since offsets enlarge the picture."""
        image = blank(*self.grid)
        image.setPixelColor(0, 0, MARKER)
        return self.tileset(1, self.grid, **self.saved(image, "marker.png"))

    def sheet(self):
        size = self.size()
        image = blank(3 * size[0], size[1])
        tiles = [self.tile(2, id_, size, image, left=id_ * size[0]) for id_ in range(3)]
        more = self.saved(image, "sheet.png") | self.settings()
        return self.tileset(2, size, tiles=tiles, **more)

    def collection(self):
        tiles = []
        for id_ in range(3):
            size = self.size()
            image = blank(*size)
            tiles.append(self.tile(5, id_, size, image) | self.saved(image, f"{id_}.png"))
        return self.tileset(5, self.grid, tiles=tiles, **self.settings())

    def tileset(self, first, size, **more):
        sizes = {"tilewidth": size[0], "tileheight": size[1]}
        return {"firstgid": first, "name": f"set{first}", **sizes, **more}

    def settings(self):
        return {
            "objectalignment": self.chance.choice(ALIGNMENTS.split()),
            "tileoffset": {key: self.chance.randint(-30, 30) for key in "xy"},
        }

    def saved(self, image, name):
        assert image.save(str(self.folder / name))
        return {"image": name, "imagewidth": image.width(), "imageheight": image.height()}

    def size(self):
        return tuple(self.chance.randint(self.thinnest, 100) for _ in range(2))

    def tile(self, first, id_, size, image, left=0):
        self.sizes[first + id_] = size
        shapes = [self.shape(size) for _ in range(self.chance.randint(0, 2))]
        with QPainter(image) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(BLOCK)
            painter.translate(left, 0)
            for shape in shapes or [{"x": 0, "y": 0, "width": size[0], "height": size[1]}]:
                box = QRectF(shape["x"], shape["y"], shape["width"], shape["height"])
                if corners := shape.get("polygon"):
                    points = [box.topLeft() + QPointF(it["x"], it["y"]) for it in corners]
                    painter.drawPolygon(points)
                elif shape.get("ellipse"):
                    painter.drawEllipse(box)
                else:
                    painter.drawRect(box)
        return {"id": id_, "objectgroup": object_layer("", *shapes)}

    def shape(self, size):
        width, height = (self.chance.randint(self.thinnest, side) for side in size)
        x, y = self.chance.randint(0, size[0] - width), self.chance.randint(0, size[1] - height)
        corners = [{"x": 0, "y": height}, {"x": width, "y": 0}, {"x": width, "y": height}]
        forms = [{}] if self.square else [{}, {"polygon": corners}, {"ellipse": True}]
        return {"x": x, "y": y, "width": width, "height": height} | self.chance.choice(forms)

    def gid(self):
        return self.chance.choice(list(self.sizes)) | self.chance.randrange(8) << 29

    def offset(self):
        return {key: self.chance.randint(-40, 40) for key in ("offsetx", "offsety")}

    def tiles(self, name):
        data = [0] * (WIDTH * HEIGHT)
        for _ in range(3):
            data[self.chance.randrange(len(data))] = self.gid()
        shift = {key: self.chance.randint(0, 1) for key in "xy"}
        return tile_layer(name, *["." * WIDTH] * HEIGHT, data=data, **shift, **self.offset())

    def objects(self, name):
        objects = []
        for id_ in range(1, 4):
            gid = self.gid()
            width, height = (side * self.chance.uniform(1, 2) for side in self.sizes[gid & 0xFF])
            turn = self.chance.randrange(0, 360, 90 if self.square else 1)
            x, y = (
                self.chance.uniform(0, n * it)
                for n, it in zip((WIDTH, HEIGHT), self.grid, strict=True)
            )
            place = {"x": x, "y": y, "width": width, "height": height, "rotation": turn}
            objects.append({"id": id_, "gid": gid, "visible": True, **place})
        return object_layer(name, *objects, **self.offset())


def opaque_pixels(path):
    """Tiled's picture of the map, from the map's top left corner."""
    picture = path.with_suffix(".png")
    subprocess.run(
        ["tmxrasterizer", "--no-smoothing", path, picture],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        check=True,
        capture_output=True,
    )
    image = QImage(str(picture)).convertToFormat(QImage.Format.Format_ARGB32)
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    [(top, left)] = np.argwhere(pixels == MARKER.rgba())
    return pixels[top:, left:] == BLOCK.rgba()


@pytest.mark.parametrize("square", [True, False], ids=["square", "any"])
@pytest.mark.parametrize("seed", seeds(25))
def test_solid_cells_are_where_tiled_draws(tmp_path, seed, square):
    drawn = RandomMap(tmp_path, seed, square)
    path = drawn.write()
    opaque, rows = opaque_pixels(path), only_level(path).rows
    width, height = drawn.grid

    def around(x, y, reach):
        x, y = x * width + width // 2, y * height + height // 2
        return opaque[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach]

    assert opaque.any()
    for y, row in enumerate(rows):
        for x, tile in enumerate(row):
            if tile not in "#/":
                assert not around(x, y, 3).all(), f"{x}, {y} is drawn but not solid"
            # A thin shape gets the nearest cell, which may be past the edge of the picture.
            elif square or (0 < x < WIDTH - 1 and 0 < y < HEIGHT - 1):
                reach = 3 if square else max(width, height)
                assert around(x, y, reach).any(), f"{x}, {y} is solid but not drawn"
