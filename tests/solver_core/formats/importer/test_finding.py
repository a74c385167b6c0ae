"""What is taken from a game's folder, and what is left out."""

import pytest

from solver_core.errors import FileError
from solver_core.formats.importer import import_files
from solver_core.formats.text.reader import LegendError
from tests.solver_core.formats.projects import (
    int_grid,
    ldtk_level,
    ldtk_project,
    tile_layer,
    tiled_map,
    write,
)

MAP = tiled_map(tile_layer("Ground", "1"))
STRAY = {
    "requirements.txt": "pygame==2.5.2\nnumpy>=1.26\n",
    "CMakeLists.txt": "cmake_minimum_required(VERSION 3.20)\nproject(game)\n",
    "credits.txt": "CREDITS\n" + "-" * 70 + "\nArt: Bo\n" + "-" * 70,
    "rules.txt": "rules/edges.tmx\n",
    "version.txt": "1.2.1\n",
    "best.txt": "12\n",
    "scores.txt": "100\n250\n90\n",
    "logo.txt": " /\\_/\\\n( o.o )\n",
    "strings.csv": "key,english\nplay,Play\nquit,Quit\n",
    "export_Ground.csv": "-1,-1\n1,2\n",
    "empty.txt": "",
    "settings.json": "// volume\n{}",
}


def names_of(imported):
    return [level.name for level in imported.pack.levels]


@pytest.mark.parametrize(
    ("name", "content", "legend"),
    [
        ("one.tmj", MAP, None),
        ("one.txt", "S.G\n###", None),
        ("one.txt", "p..x\nwwww", {"p": "start", "x": "goal", "w": "solid"}),
    ],
)
def test_stray_files_are_left_out_and_listed(tmp_path, name, content, legend):
    for stray, text in {**STRAY, name: content}.items():
        write(tmp_path / stray, text)
    imported = import_files(tmp_path, legend=legend)
    assert names_of(imported) == ["one"]
    assert [it for it in STRAY if it not in "".join(imported.warnings)] == []


def test_a_grid_with_a_mistyped_letter_is_not_taken_for_a_stray_file(tmp_path):
    write(tmp_path / "one.txt", "S..G\n####")
    write(tmp_path / "two.txt", "S.`G\n####")
    with pytest.raises(LegendError, match=r"two\.txt: .*'`' at line 1, column 3"):
        import_files(tmp_path)


def test_grids_in_an_unknown_legend_ask_for_one(tmp_path):
    write(tmp_path / "a-readme.txt", "Two levels, made for the jam.\nHave fun.")
    write(tmp_path / "one.txt", "p__x\nwwww")
    with pytest.raises(LegendError, match=r"one\.txt: no legend fits"):
        import_files(tmp_path)


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (
            tiled_map(tile_layer("input1_Ground", "1"), tile_layer("output_Ground", "1")),
            "automapping",
        ),
        (tiled_map(size=(1, 1), orientation="isometric"), "isometric"),
    ],
)
def test_a_map_that_is_no_level_is_left_out_unless_it_is_alone_or_named(tmp_path, other, cause):
    write(tmp_path / "other.tmj", other)
    with pytest.raises(FileError, match=cause):
        import_files(tmp_path)
    write(tmp_path / "one.tmj", MAP)
    imported = import_files(tmp_path)
    assert names_of(imported) == ["one"]
    assert cause in imported.warnings[0]
    with pytest.raises(FileError, match=cause):
        import_files([tmp_path / "one.tmj", tmp_path / "other.tmj"])


def test_a_damaged_map_stops_the_import(tmp_path):
    write(tmp_path / "one.tmj", MAP)
    write(tmp_path / "two.tmx", "<map")
    with pytest.raises(FileError, match=r"two\.tmx: the XML is broken"):
        import_files(tmp_path)


@pytest.mark.parametrize(
    ("setting", "backup"),
    [("saved/old", "saved/old/monday/g.ldtk"), (".", "id_2025-01-02_10-00-00_crash/g.ldtk")],
)
def test_ldtk_backups_are_left_out(tmp_path, setting, backup):
    for name, path in (("New", "g.ldtk"), ("Other", "more/g.ldtk"), ("Old", backup)):
        level = ldtk_level(name, 0, int_grid("Collisions", "1"))
        write(tmp_path / path, ldtk_project(level, backupRelPath=setting))
    imported = import_files(tmp_path)
    assert names_of(imported) == ["New", "Other"]
    assert imported.warnings[0] == f"{backup}: it is a backup, and is left out"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('// Mine\n{"type": "map"}', "line 1, column 1: not valid JSON: comments are not allowed"),
        ('{"layers": [{"x": NaN}]}', r"layers\[0\].x is NaN"),
        ('{"type": "Map", "layers": [], "tilewidth": 8}', "its type is 'Map', not 'map'"),
    ],
)
def test_a_map_that_was_edited_as_text_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(FileError, match=cause):
        import_files(write(tmp_path / "a.tmj", text))
