"""Damages level files at random. For a long run, run this module with a number of rounds."""

import json
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from solver_core.errors import LeapcountError
from solver_core.formats.importer import import_files
from solver_core.formats.importer.linking import reread
from solver_core.formats.pack import dump_pack, parse_pack
from solver_core.formats.tiled.writer import export_tiled
from solver_core.model import Enemy, Level, Pack
from solver_core.runtime.job import Job
from tests.solver_core.formats import projects as p

_VALUES = [
    *(0, 1, -1, 2, 7, 0.5, 1e-300, 2048, 10**8, -(10**8), 2**32, 10**30, 1e308, True, False, None),
    *("", "nan", "inf", "²", "true", "base64", "zstd", "csv", "group", "tilelayer", "IntGrid"),
    *("player", "exit", "enemy", "Moving platform", "saw", "..", "a\0b", "(", "\ud800", "x" * 300),
    *([], {}, [0], [[]], [{}], [{"x": 0, "y": 0}], {"0": {}}),
]


def seeds(folder):
    """Writes sound files. Returns for each the file to import, and those that may be damaged."""
    corners = [{"x": 0, "y": 0}, {"x": 40, "y": 8}, {"x": 5, "y": 30}]
    slope = {"id": 0, "objectgroup": p.object_layer("", p.box(0, 0, polygon=corners))}
    art = p.write(folder / "art.tsj", p.tileset(slope, {"id": 1, "type": "spike"}))
    sets = [{"firstgid": 1, "source": "art.tsj"}]
    part = p.write(folder / "part.tj", {"tileset": sets[0], "object": p.box(0, 0, gid=2)})
    things = p.object_layer(
        "Things",
        p.box(0, 0, name="player"),
        p.box(3, 0, name="exit", rotation=10, ellipse=True),
        p.box(1, 0, type="enemy", polyline=corners),
        p.box(1, 1, name="wall", polygon=corners),
        p.box(2, 0, 1, 3, name="saw", properties=p.properties(speed=3, patrol_x=1)),
        p.box(0, 1, name="platform", properties=p.properties(speed=3, patrol_y=1)),
        {"template": "part.tj", "x": 16, "y": 16},
    )
    group = {"type": "group", "offsetx": 4, "layers": [things]}
    ground = p.tile_layer("Ground", "....", "..2.", "1111")
    finite = p.write(folder / "a.tmj", p.tiled_map(ground, group, tilesets=sets))
    chunk = {"x": -2, "y": 2, "width": 2, "height": 1, "data": "eJxjZGBgYARiAAAUAAM="}
    chunked = {"type": "tilelayer", "encoding": "base64", "compression": "zlib", "chunks": [chunk]}
    infinite = p.write(
        folder / "b.tmj", p.tiled_map(chunked, things, size=(4, 3), infinite=True, tilesets=sets)
    )
    listed = {"type": "world", "maps": [{"fileName": "a.tmj"}], "patterns": [{"regexp": "b.tmj"}]}
    world = p.write(folder / "w.world", listed)
    level = Level("x", ("o.G", "#=H"), start=(0, 0), enemies=(Enemy((1, 0), (2, 0)),), moves=9)
    xml = export_tiled(Pack(levels=(level,)), folder)[0]
    room = p.ldtk_level(
        "A",
        0,
        p.int_grid("Collisions", "...", "121"),
        p.entity("Player", 0, 0),
        p.entity("Mob", 1, 0, ("patrol", "Point", {"cx": 2, "cy": 0})),
        more=[
            p.ldtk_layer("Spikes", "Tiles", 6, 4, 8, gridTiles=[{"px": [8, 8], "t": 1}]),
            p.ldtk_layer("Old", "IntGrid", 3, 2, intGrid=[{"coordId": 1, "v": 0}]),
        ],
    )
    ldtk = p.write(folder / "g.ldtk", p.ldtk_project(room))
    mario = p.write(folder / "m.txt", "--K--o--\n-M-TT-gF\nXXXTTXXX\n")
    icarus = p.write(folder / "k.txt", "#--D\n-TMH\n####\n")
    plain = p.write(folder / "l.txt", "S.E.aAG\n##=H^##\n")
    table = p.write(folder / "t.csv", 'Title;;\nS;;"G"\n#;=;#\n')
    alone = (infinite, world, xml, ldtk, mario, icarus, plain, table)
    members = [*p.properties(damage=1), {"name": "how", "propertyType": "How", "value": 1}]
    types = [{"name": "spike", "members": members}, {"name": "How", "values": ["a", "b"]}]
    project = p.write(folder / "p.tiled-project", {"propertyTypes": types})
    return [(finite, [finite, finite, art, part, project]), *((file, [file]) for file in alone)]


def _slots(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])


def damaged(data, chance):
    if chance.random() < 0.8 and data.startswith(b"{"):
        document = json.loads(data)
        for holder, key in chance.sample(list(_slots(document)), chance.randint(1, 3)):
            if isinstance(holder, dict) and chance.random() < 0.2:
                del holder[key]
            else:
                holder[key] = chance.choice(_VALUES)
        return json.dumps(document).encode()
    if chance.random() < 0.8 and data.startswith(b"<"):
        hit = chance.choice(list(re.finditer(rb'(?<==")[^"]*', data)))
        value = str(chance.choice(_VALUES)).encode(errors="replace")
        return data[: hit.start()] + value + data[hit.end() :]
    for _ in range(chance.randint(1, 3)):
        at, source = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        filler = chance.choice([b"", chance.randbytes(1), data[source : source + 4], b"\n"])
        data = data[:at] + filler + data[at + chance.choice([0, 1, 1, 3, 40]) :]
    return data


def fuzz(folder, rounds, seed):
    """Counts what loaded and what was refused. Anything else raises."""
    chance, outcomes = random.Random(seed), Counter()
    files = [(entry, victims, import_files(entry).pack) for entry, victims in seeds(folder)]
    for _ in range(rounds):
        entry, victims, linked = chance.choice(files)
        victim = chance.choice(victims)
        sound = victim.read_bytes()
        victim.write_bytes(damaged(sound, chance))
        try:
            pack = import_files(entry).pack
        except LeapcountError as error:
            assert len(str(error).splitlines()) == 1, error
            assert str(error).startswith(str(folder)), error
            outcomes["refused"] += 1
        else:
            assert parse_pack(dump_pack(pack), "saved").levels == pack.levels
            outcomes["loaded"] += 1
        dump_pack(reread(linked, None, Job()).applied_to(linked))
        victim.write_bytes(sound)
    return outcomes


if __name__ == "__main__":
    scratch = Path(tempfile.mkdtemp())
    print(f"A file that fails is left in {scratch}")
    print(fuzz(scratch, int(sys.argv[1]), seed=random.randrange(2**32)))
