import json

import pytest

from solver_core.formats.importer import import_files
from solver_core.formats.pack import load_pack, save_pack
from solver_core.write_back.edits import is_edited
from tests.solver_core.formats.projects import only_level, tmx, write

BODY = """<tileset firstgid="1" name="art" tilewidth="16" tileheight="16" tilecount="9"/>
<layer name="Ground" width="3" height="2"><data encoding="csv">
0,0,0,
1,0,1
</data></layer>"""


@pytest.fixture
def edit(tmp_path):
    def saved(tiles):
        pack = import_files(write(tmp_path / "pit.tmx", tmx(BODY))).pack
        save_pack(pack.with_level(pack.levels[0].with_tiles(tiles)), tmp_path / "game.leap")
        return tmp_path / "game.leap"

    return saved


def test_a_dry_run_shows_the_lines_and_the_real_one_writes_them(leapcount, edit, tmp_path):
    pack, source = edit({(1, 1): "#"}), tmp_path / "pit.tmx"
    saved = pack.read_bytes()
    preview = leapcount("write-back", pack, "--dry-run")
    assert preview.status == 0
    assert (
        "  Paint solid at column 1, row 1\n" in preview.out and "\n-1,0,1\n+1,1,1\n" in preview.out
    )
    assert (source.read_text(), pack.read_bytes()) == (tmx(BODY), saved)

    done = leapcount("write-back", pack, "--level", "pit")
    assert done.status == 0 and "The old file is kept as pit.tmx.1.bak" in done.out
    assert source.read_text() == tmx(BODY).replace("1,0,1", "1,1,1")
    assert not is_edited(load_pack(pack).levels[0])
    assert leapcount("write-back", pack).out == "The sources have every edit already.\n"
    assert {it.name for it in tmp_path.iterdir()} == {"game.leap", "pit.tmx", "pit.tmx.1.bak"}


def test_an_edit_that_cannot_be_written_fails_the_command(leapcount, edit, tmp_path):
    done = leapcount("write-back", edit({(1, 1): "#", (0, 0): "H"}), "--json")
    [level], [file] = (json.loads(done.out)[key] for key in ("levels", "files"))
    assert done.status == 1 and file["backup"] == str(tmp_path / "pit.tmx.1.bak")
    assert level["written"] == [{"text": "Paint solid at column 1, row 1", "cells": [[1, 1]]}]
    assert level["unwritten"][0]["reason"] == "the game's maps have no ladder to copy"
    assert only_level(tmp_path / "pit.tmx").rows == ("...", "###")


def test_refusals(leapcount, edit, tmp_path):
    pack, source = edit({(1, 1): "#"}), tmp_path / "pit.tmx"
    assert "nowhere" in leapcount("write-back", pack, "--level", "nowhere").refusal
    pack.chmod(0o444)
    assert "read-only" in leapcount("write-back", pack).refusal
    assert source.read_text() == tmx(BODY)
    source.unlink()
    assert "pit.tmx: cannot read" in leapcount("write-back", pack, "--dry-run").refusal
