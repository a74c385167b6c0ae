"""Random edits, written back and imported again.

`python -m tests.solver_core.write_back.campaign FOLDER ROUNDS` runs it over a folder of games.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from solver_core.errors import LeapcountError
from solver_core.formats.importer import import_files
from solver_core.formats.importer.baseline import last_import
from solver_core.formats.importer.linking import reread
from solver_core.formats.maps.records import validate
from solver_core.formats.maps.sources import SourceFiles
from solver_core.formats.tiled.from_xml import as_json
from solver_core.formats.tiled.nesting import chunks_of, flattened
from solver_core.formats.tiled.records import TiledMap
from solver_core.formats.tiled.tile_data import decode
from solver_core.model import Checkpoint, Enemy, Lift, Mover, Rect, Tile
from solver_core.model.editing.resizing import delete_rows, insert_columns, insert_rows
from solver_core.runtime.job import Job
from solver_core.write_back.edits import game_version, is_edited
from solver_core.write_back.plan import diff_lines, plan_write_back


def write_back(pack, level=None):
    """The plan, once it is written, and the pack after that."""
    pack = pack.with_level(level) if level else pack
    plan = plan_write_back(pack, None, Job())
    plan.write()
    return plan, plan.applied_to(pack)


def edited(path, tiles=(), **changes):
    """Writes an edit of a file's first level, all of which the game must be able to hold."""
    pack = import_files(path).pack
    plan, _ = check_round(pack, replace(pack.levels[0].with_tiles(dict(tiles)), **changes))
    assert not plan.levels[0].unwritten
    return plan


def changed_lines(plan):
    """Those that go, and those that come."""
    lines = [line for it in plan.files for line in diff_lines(it)]
    return [[it[1:] for it in lines if it.startswith(sign)] for sign in "-+"]


def as_tiled_reads(path):
    """The map, opened and saved by Tiled itself. It exits with 0 whatever it makes of it."""
    saved = path.with_name("saved-by-tiled.tmj")
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(
        ["tiled", "--export-map", "json", path, saved],
        env=offscreen,
        check=True,
        capture_output=True,
    )
    return saved


def randomly_edited(level, chance):
    def anywhere():
        area = (
            chance.choice(level.rooms).area
            if level.rooms
            else Rect(0, 0, level.width, level.height)
        )
        return chance.choice(list(area.cells()))

    def paint():
        tiles = [Tile.EMPTY, Tile.SOLID, chance.choice([*Tile]), level.tile(anywhere())]
        block = Rect(*anywhere(), chance.randint(1, 4), chance.randint(1, 2))
        return level.with_tiles(dict.fromkeys(block.cells(), chance.choice(tiles)))

    def move_tiles():
        tile = chance.choice(sorted({*"".join(level.rows)} - {"."} or {"#"}))
        cells, (x, y) = level.find(Tile(tile))[:3], anywhere()
        moved = {(x + it[0] - cells[0][0], y + it[1] - cells[0][1]): tile for it in cells}
        return level.with_tiles(dict.fromkeys(cells, Tile.EMPTY) | moved)

    def change_entity():
        others = list(level.entities)
        if not others:
            return add_entity()
        old = others.pop(chance.randrange(len(others)))
        step = chance.randint(-2, 2), chance.randint(-1, 1)
        options = [[], [old.moved(*step)], [old, old.moved(*step)]]
        if isinstance(old, Mover):
            further = old.to[0] + step[0], old.to[1]
            options += [[replace(old, to=further)], [replace(old, speed=chance.randint(1, 5))]]
        return level.with_entities(others + chance.choice(options))

    def add_entity():
        x, y = at = anywhere()
        to = chance.choice([(x + 3, y), (x, y - 3)])
        new = [Enemy(at, to, spiky=chance.random() < 0.5), Lift(at, to, width=2), Checkpoint(at)]
        return level.with_entities([*level.entities, chance.choice(new)])

    def add_lines():
        x, y = anywhere()
        return chance.choice(
            [insert_columns(level, x, 2), delete_rows(level, y), insert_rows(level, y)]
        )

    def move_start():
        return replace(level, start=anywhere())

    for edit in chance.choices(
        [paint, paint, paint, move_tiles, change_entity, change_entity, add_entity, move_start],
        k=chance.randint(1, 4),
    ):
        try:
            level = edit()
        except LeapcountError:
            continue  # It left the grid.
    return add_lines() if chance.random() < 0.1 and level.height > 1 else level


def check_round(pack, level):
    """Writes an edited level back, and checks all that is promised of that."""
    plan, after = write_back(pack, level)
    found = reread(after, None, Job())
    assert not found.errors and not found.merges, "every source gives what the pack has recorded"
    kept = after.level(level.id)
    game, unwritten = game_version(kept), [it for each in plan.levels for it in each.unwritten]
    assert is_edited(kept) == bool(unwritten)
    if len({(it.width, it.height) for it in (game, kept, level)}) == 1 and not is_shifted(
        kept, level
    ):
        assert replace(kept, source=level.source) == level, "no edit is dropped"
        listed = {cell for it in unwritten for cell in it.cells}
        cells = Rect(0, 0, level.width, level.height).cells()
        assert {it for it in cells if game.tile(it) != level.tile(it)} <= listed
        assert game.start == level.start or {game.start, level.start} - {None} <= listed
        assert {it.at for it in {*game.entities} ^ {*level.entities}} <= listed
    assert all(it.reason for it in unwritten)
    return plan, after


def is_shifted(a, b):
    return last_import(a).origin != last_import(b).origin


def writable_copy(folder, into, pattern="*"):
    for path in (it for it in folder.rglob(pattern) if it.is_file()):
        (copy := into / path.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    return into


def sources_in(folder, largest=1 << 30, only=""):
    """Each file that imports, and whether to join its rooms."""
    for path in sorted(folder.rglob("*")):
        is_source = path.suffix in (".tmx", ".tmj", ".json", ".ldtk", ".world")
        if is_source and path.stat().st_size <= largest and only in str(path):
            for world in {".world": [True], ".ldtk": [False, True]}.get(path.suffix, [False]):
                try:
                    yield path, import_files(path, world=world).pack
                except LeapcountError:
                    continue  # A tileset or a template.


def filled_in(path):
    """Each layer's filled cells and objects. Tiled renumbers tiles whose images are absent."""
    map_ = validate(as_json(SourceFiles().content(path), "map"), TiledMap)
    found = []
    for layer, _ in flattened(map_.layers, ()):
        cells = {
            (it.x + x, it.y + y)
            for it in chunks_of(layer, map_)
            for y, x in np.argwhere(decode(it.data, layer, it.width, it.height)).tolist()
        }
        objects = [(round(it.x, 1), round(it.y, 1)) for it in layer.objects]
        found.append((layer.name, cells, objects))
    return found


def main(folder, rounds, only=""):
    tally = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        copy = writable_copy(Path(folder), Path(scratch))
        for path, pack in sources_in(copy, only=only):
            name = str(path.relative_to(copy))
            chance = random.Random(name)
            for _ in range(rounds):
                plan, pack = check_round(pack, randomly_edited(chance.choice(pack.levels), chance))
                for level in plan.levels:
                    tally["written"] += len(level.written)
                    tally.update(it.reason for it in level.unwritten)
                    # What could not be written is given up, so that it is counted once.
                    game = game_version(level.after)
                    pack = pack.with_level(
                        replace(game, id=level.after.id, source=level.after.source)
                    )
            if path.suffix in (".tmx", ".tmj", ".json") and shutil.which("tiled"):
                same = filled_in(saved := as_tiled_reads(path)) == filled_in(path)
                tally["the same in Tiled" if same else f"OTHERWISE IN TILED: {name}"] += 1
                saved.unlink()
    for reason, count in tally.most_common():
        print(f"{count:6,} {reason}")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), *sys.argv[3:])
