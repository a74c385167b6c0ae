"""Times the import of a 512×512 level in each format, and the command from start to finish.

Run `python -m tests.benchmarks.bench_import`.
"""

import base64
import statistics
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path

import numpy as np

from solver_core.formats.importer import import_files
from tests.solver_core.formats import projects as p

SIDE, CHUNK, TILES, OBJECTS, RUNS = 512, 16, 256, 2_000, 5
LAYERS = ("Background", "Terrain", "Platforms", "Coins")
"""Each is half filled with random tiles, which is harder than any drawn level."""


def _files(folder):
    chance = np.random.default_rng(0)
    shape = (len(LAYERS), SIDE, SIDE)
    grids = chance.integers(1, TILES + 1, shape) * chance.integers(0, 2, shape)
    layers = list(zip(LAYERS, grids, strict=True))
    places = chance.integers(0, SIDE, (OBJECTS, 2)).tolist()
    things = p.object_layer("Things", *(p.box(x, y, type="coin") for x, y in places))
    size = {"width": SIDE, "height": SIDE}

    def json_map(name, content, **more):
        tiled = [{"type": "tilelayer", "name": it, **size, **content(grid)} for it, grid in layers]
        sets = [p.tileset(tilecount=TILES)]
        return p.write(
            folder / name, p.tiled_map(*tiled, things, size=(SIDE, SIDE), tilesets=sets, **more)
        )

    def xml_map(name, data):
        body = f'<tileset firstgid="1" name="art" tilecount="{TILES}"/>' + "".join(
            f'<layer name="{it}">{data(grid.ravel().tolist())}</layer>' for it, grid in layers
        )
        return p.write(folder / name, p.tmx(body, SIDE, SIDE))

    def zipped(grid):
        data = base64.b64encode(zlib.compress(grid.astype("<u4").tobytes())).decode()
        return {"data": data, "encoding": "base64", "compression": "zlib"}

    def chunked(grid):
        def chunk(x, y):
            data = grid[y : y + CHUNK, x : x + CHUNK].ravel().tolist()
            return {"x": x, "y": y, "width": CHUNK, "height": CHUNK, "data": data}

        steps = range(0, SIDE, CHUNK)
        return {"chunks": [chunk(x, y) for y in steps for x in steps]}

    def csv(gids):
        return f'<data encoding="csv">{",".join(map(str, gids))}</data>'

    def elements(gids):
        return "<data>" + "".join(f'<tile gid="{gid}"/>' for gid in gids) + "</data>"

    values = p.ldtk_layer(
        "Walls", "IntGrid", SIDE, SIDE, intGridCsv=(grids[1] % 4).ravel().tolist()
    )
    room = p.ldtk_level("A", 0, values, *(p.entity("Coin", x, y) for x, y in places))
    text = "\n".join(map("".join, np.array(list(".#=o"))[grids[1] % 4]))
    return {
        "Tiled XML, CSV": xml_map("csv.tmx", csv),
        "Tiled XML, <tile> elements": xml_map("elements.tmx", elements),
        "Tiled JSON, arrays": json_map("array.tmj", lambda grid: {"data": grid.ravel().tolist()}),
        "Tiled JSON, zlib": json_map("zlib.tmj", zipped),
        "Tiled JSON, infinite": json_map("infinite.tmj", chunked, infinite=True),
        "LDtk": p.write(folder / "game.ldtk", p.ldtk_project(room)),
        "Text grid": p.write(folder / "grid.txt", text),
    }


def _timed(work, *arguments):
    wall, cpu = time.perf_counter(), time.process_time()
    work(*arguments)
    return time.perf_counter() - wall, time.process_time() - cpu


def _command(path):
    words = [sys.executable, "-m", "editor.cli", "import", path, "-o", path.with_suffix(".leap")]
    subprocess.run(words, check=True, capture_output=True)


def main():
    print(f"{SIDE}×{SIDE}; seconds; import_files is the median of {RUNS}, the command one run")
    print(f"{'format':28}{'wall':>8}{'CPU':>8}{'command':>10}")
    with tempfile.TemporaryDirectory() as folder:
        for name, path in _files(Path(folder)).items():
            runs = [_timed(import_files, path) for _ in range(RUNS)]
            wall, cpu = map(statistics.median, zip(*runs, strict=True))
            print(f"{name:28}{wall:8.2f}{cpu:8.2f}{_timed(_command, path)[0]:10.2f}", flush=True)


if __name__ == "__main__":
    main()
