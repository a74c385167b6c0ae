"""What each command does about a file that is already where it writes."""

import json
import os
import shutil
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

import pytest

from solver_core.formats.pack import load_pack, save_pack
from solver_core.model import Level, Pack
from solver_core.runtime.folders import resource
from tests.solver_core.formats.projects import (
    box,
    object_layer,
    tile_layer,
    tiled_map,
    tileset,
    write,
)

CORRIDOR = resource("samples", "corridor.leap")
MINE = Pack(name="Mine", levels=(Level("mine", ("..G", "###"), start=(0, 0)),))
EXPORTS = [
    f"export game/g.leap --to {kind} --level cave --character tank -o" for kind in ("csv", "dimacs")
]
PACK_WRITERS = [
    "import game/levels/cave.tmj -o",
    "generate --levels 1 --size 8x5 --evaluations 20 --workers 1 --tolerance 1 -o",
    "repair game/g.leap --level cave --character tank -o",
    "tune game/g.leap --level cave --target 0 --tolerance 1 -o",
]
RENDER = "render game/g.leap --level cave -o"
WRITERS = [*PACK_WRITERS, *EXPORTS, RENDER]


def name_of(command):
    return "-".join(word for word in command.split() if word.isalpha())


@pytest.fixture
def run(leapcount, tmp_path, monkeypatch):
    """Runs a command line in a game whose pack is linked to a map and a grid."""
    monkeypatch.chdir(tmp_path)
    layers = tile_layer("Ground", "....", "1111"), object_layer("Player", box(0, 0))
    layers += (object_layer("Goal", box(3, 0)),)
    sets = [{"firstgid": 1, "source": "../art.json"}]
    write(Path("game/levels/cave.tmj"), tiled_map(*layers, tilesets=sets))
    write(Path("game/levels/grid.txt"), "S..G\n####\n")
    write(Path("game/art.json"), tileset())
    assert leapcount("import", "game/levels", "-o", "game/g.leap").status == 0
    return lambda line: leapcount(*line.split())


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refusal(run, line):
    before = files()
    outcome = run(line)
    assert (outcome.status, files()) == (2, before)
    return outcome.err.splitlines()[-1]


def test_a_pack_opened_through_a_link_still_knows_its_sources(run):
    Path("cur.leap").symlink_to("game/g.leap")
    assert "imported from this file" in refusal(run, "export cur.leap --to text -o game/levels")
    assert run("check cur.leap").err == ""


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize("command", [*EXPORTS, RENDER], ids=name_of)
def test_no_link_leads_an_export_to_a_pack(run, command, link):
    link(Path("x.png"), shutil.copy(CORRIDOR, "other.leap"))
    assert "is a pack" in refusal(run, f"{command} x.png --force")


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize("command", WRITERS, ids=name_of)
def test_no_link_leads_a_writer_to_a_map(run, command, link):
    link(Path("x.png"), "game/levels/cave.tmj")
    assert "write to another place" in refusal(run, f"{command} x.png --force")


@pytest.mark.parametrize("command", [PACK_WRITERS[0], PACK_WRITERS[2], *EXPORTS], ids=name_of)
def test_a_tileset_is_an_input_whatever_its_name(run, command):
    assert "needs this file" in refusal(run, f"{command} game/art.json --force")


@pytest.mark.parametrize("flag", ["mapping", "legend"])
def test_import_spares_its_own_settings(run, flag):
    write(Path("it.json"), {"#": "solid"} if flag == "legend" else {})
    line = f"import game/levels/grid.txt --{flag} it.json -o ./game/../it.json --force"
    assert f"this is the {flag}" in refusal(run, line)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", "S.G\n###\n"), ("a.txt", "zz?\nzzz\n"), ("a.tmx", "<map"), ("a.ldtk", "{}")],
)
def test_any_other_level_file_is_spared(run, name, content):
    Path(name).write_text(content)
    assert "a game's levels" in refusal(run, f"{PACK_WRITERS[0]} {name} --force")


def test_an_export_spares_maps_that_it_did_not_write(run):
    write(Path("maps/corridor.tmx"), '<map><tileset source="mine.tsx"/></map>')
    assert "a game's levels" in refusal(run, f"export {CORRIDOR} --to tiled -o maps")


@pytest.mark.parametrize("command", WRITERS, ids=name_of)
def test_an_unrelated_file_needs_force(run, command):
    Path("x.png").write_text("Remember the milk.")
    assert "--force replaces it" in refusal(run, f"{command} x.png")
    assert run(f"{command} x.png --force").status == 0
    assert b"milk" not in Path("x.png").read_bytes()


@pytest.mark.parametrize("command", PACK_WRITERS, ids=name_of)
def test_a_pack_with_other_work_is_backed_up(run, command):
    save_pack(MINE, "mine.leap")
    outcome = run(f"{command} mine.leap")
    assert outcome.status == 0
    assert "kept as mine.leap.1.bak" in outcome.err
    assert load_pack("mine.leap") != load_pack("mine.leap.1.bak") == MINE


def test_backups_never_replace_each_other_and_are_not_repeated(run):
    Path("mine.leap.1.bak").write_text("older work")
    for name in ("one", "two", "one"):
        save_pack(replace(MINE, name=name), "mine.leap")
        run(f"{PACK_WRITERS[0]} mine.leap")
    oldest, *backups = sorted(Path().glob("*.bak"))
    assert oldest.read_text() == "older work"
    assert [load_pack(path).name for path in backups] == ["one", "two"]


def test_importing_again_backs_up_only_a_pack_that_was_edited(run):
    write(Path("game/levels/grid.txt"), "S.oG\n####\n")
    assert run("import game/levels -o game/g.leap").status == 0
    assert not list(Path().rglob("*.bak"))
    pack = load_pack("game/g.leap")
    edited = pack.with_level(pack.level("grid").with_tiles({(1, 0): "o"}))
    save_pack(edited, "game/g.leap")
    assert "g.leap.1.bak" in run("import game/levels -o game/g.leap --json").json["warnings"][0]
    assert load_pack("game/g.leap.1.bak") == edited


@pytest.mark.parametrize("kind", ["text", "tiled", "csv", "html", "dimacs", "smtlib"])
def test_an_export_replaces_its_own_files_without_a_word(run, kind):
    line = f"export mine.leap --to {kind} --character tank -o out"
    save_pack(MINE, "mine.leap")
    assert run(line).status == 0
    before = files()
    save_pack(MINE.with_level(MINE.levels[0].with_tiles({(1, 0): "G"})), "mine.leap")
    assert (run(line)[::2], files().keys()) == ((0, ""), before.keys())
    assert sum(files()[path] != before[path] for path in before) == 2


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("corridor.tmx", lambda data: data.replace(b" />", b"/>")),  # As Tiled saves it.
        ("corridor.tmx", lambda data: data.replace(b"0,0", b"0,1", 1)),
        ("leapcount-tiles.png", lambda data: data + b"repainted"),
    ],
)
def test_an_exported_file_that_was_edited_since_is_backed_up(run, name, edit):
    run(f"export {CORRIDOR} --to tiled -o out")
    edited = edit(Path("out", name).read_bytes())
    Path("out", name).write_bytes(edited)
    assert f"{name}.1.bak" in run(f"export {CORRIDOR} --to tiled -o out").err
    assert [path.read_bytes() for path in Path().rglob("*.bak")] == [edited]


@pytest.mark.parametrize(
    "command",
    [*EXPORTS, *(EXPORTS[0].replace("csv", it) for it in ("html", "smtlib")), RENDER],
    ids=name_of,
)
def test_any_export_that_was_added_to_is_backed_up(run, command):
    run(f"{command} x.png")
    Path("x.png").write_bytes(edited := Path("x.png").read_bytes() + b"a remark")
    assert "x.png.1.bak" in run(f"{command} x.png").err
    assert Path("x.png.1.bak").read_bytes() == edited


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="pipes have no names here")
@pytest.mark.parametrize(
    "command",
    [
        f"export {CORRIDOR} --to csv -o",
        f"export {CORRIDOR} --to text --json -o",
        "fit --tile 16 --run 90 --ledge 3 --gap 4 -o",
    ],
    ids=name_of,
)
def test_a_pipe_gets_the_file_and_nothing_else(run, command):
    Path("file").touch()
    run(f"{command} file")
    reading, writing = os.pipe()
    with os.fdopen(writing, "w") as pipe, redirect_stdout(pipe):
        assert run(f"{command} /dev/fd/{writing}").status == 0
    with os.fdopen(reading, "rb") as pipe:
        assert pipe.read() == Path("file").read_bytes()


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="pipes have no names here")
def test_a_piped_pack_still_knows_its_sources(run):
    reading, writing = os.pipe()
    run(f"{PACK_WRITERS[0]} /dev/fd/{writing}")
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        assert (
            json.load(pipe)["levels"][0]["source"]["path"] == f"{Path.cwd()}/game/levels/cave.tmj"
        )


def test_render_backs_up_only_a_picture_that_it_did_not_draw(run):
    shutil.copy(resource("tiled", "leapcount-tiles.png"), "art.png")
    assert "art.png.1.bak" in run(f"{RENDER} art.png").err
    assert run(f"{RENDER} art.png --dark")[::2] == (0, "")


def test_a_pack_is_repaired_in_place_without_a_backup(run):
    save_pack(MINE.with_level(MINE.levels[0].with_tiles({(0, 0): "#"})), "a.leap")
    assert run("repair a.leap --level mine --character tank -o a.leap")[::2] == (0, "")
    assert (load_pack("a.leap"), list(Path().glob("*.bak"))) == (MINE, [])


@pytest.mark.parametrize("command", [PACK_WRITERS[0], EXPORTS[0]], ids=name_of)
def test_an_empty_file_or_a_device_is_written_to(run, command):
    Path("empty").touch()
    assert run(f"{command} empty").status == run(f"{command} /dev/null").status == 0
    assert Path("empty").read_bytes()
