"""Write-back into LDtk projects."""

import json
from dataclasses import replace

import pytest

from solver_core.formats.importer import import_files
from solver_core.model import Enemy, Rect
from tests.solver_core.formats.projects import (
    digits,
    entity,
    int_grid,
    ldtk_layer,
    ldtk_level,
    ldtk_project,
    only_level,
    write,
)
from tests.solver_core.write_back.campaign import (
    changed_lines,
    check_round,
    edited,
    writable_copy,
    write_back,
)

GRASS = {
    "uid": 5,
    "size": 3,
    "pattern": [0, -1, 0, 0, 1, 0, 0, 0, 0],
    "tileRectsIds": [[7]],
    "breakOnMatch": True,
    "alpha": 1,
}
ROCK = {"uid": 6, "size": 1, "pattern": [1], "tileRectsIds": [[2]], "alpha": 1}


def layers_of(path):
    return json.loads(path.read_text())["levels"][0]["layerInstances"]


def auto_tile(rule, x, y):
    [[tile]] = rule["tileRectsIds"]
    source = [tile % 4 * 16, tile // 4 * 16]
    return {
        "px": [16 * x, 16 * y],
        "src": source,
        "f": 0,
        "t": tile,
        "d": [rule["uid"], 3 * y + x],
        "a": 1,
    }


def test_auto_layer_tiles_are_redrawn_only_where_a_rule_now_matches_otherwise(tmp_path):
    untouched = auto_tile(GRASS, 0, 2) | {"t": 3}
    terrain = int_grid(
        "Terrain",
        "...",
        "...",
        "11.",
        autoLayerTiles=[untouched, auto_tile(GRASS, 1, 2)],
        __tilesetDefUid=9,
    )
    project = ldtk_project(ldtk_level("One", 1, terrain))
    project["defs"]["layers"][0]["autoRuleGroups"] = [{"uid": 4, "rules": [GRASS, ROCK]}]
    project["defs"]["tilesets"] = [{"uid": 9, "tileGridSize": 16, "pxWid": 64}]
    edited(path := write(tmp_path / "game.ldtk", project), {(1, 1): "#"})
    assert layers_of(path)[-1]["autoLayerTiles"] == [
        auto_tile(ROCK, 1, 2),
        auto_tile(GRASS, 1, 1),
        untouched,
    ]


def test_an_external_level_alone_changes_and_an_unused_value_can_be_painted(tmp_path):
    level = ldtk_level(
        "One",
        1,
        int_grid("Terrain", "...", "111", intGrid=[{"coordId": it, "v": 0} for it in (3, 4, 5)]),
    )
    stub = level | {"layerInstances": None, "externalRelPath": "game/one.ldtkl"}
    path = write(tmp_path / "game.ldtk", ldtk_project(stub, values=((1, "walls"), (4, "ladder"))))
    file = write(tmp_path / "game/one.ldtkl", level)
    assert [it.path for it in edited(path, {(2, 0): "H", (0, 1): "."}).files] == [file]
    terrain = json.loads(file.read_text())["layerInstances"][-1]
    assert terrain["intGridCsv"] == [0, 0, 4, 0, 1, 1]
    assert [tuple(it.values()) for it in terrain["intGrid"]] == [(2, 3), (4, 0), (5, 0)]


def test_a_painted_value_is_like_its_neighbour_and_no_other_value_changes(tmp_path):
    level = ldtk_level("One", 1, int_grid("Terrain", "........", "11111.22", "11111122"))
    path = write(tmp_path / "game.ldtk", ldtk_project(level, values=((1, "dirt"), (2, "stone"))))
    edited(path, {(7, 0): "#", (0, 0): "#", (6, 1): "."})
    assert layers_of(path)[-1]["intGridCsv"] == digits(["1......2", "11111..2", "11111122"])


def test_a_tile_layer_gets_tiles_with_their_place_in_the_tileset(tmp_path):
    tiles = [{"px": [0, 16], "src": [19, 1], "f": 1, "t": 1, "d": [2], "a": 1}]
    project = ldtk_project(
        ldtk_level(
            "One", 1, ldtk_layer("Ground", "Tiles", 2, 2, gridTiles=tiles, __tilesetDefUid=9)
        )
    )
    project["defs"]["tilesets"] = [
        {"uid": 9, "tileGridSize": 16, "pxWid": 72, "spacing": 2, "padding": 1}
    ]
    edited(path := write(tmp_path / "game.ldtk", project), {(1, 0): "#"})
    assert layers_of(path)[-1]["gridTiles"] == [tiles[0] | {"px": [16, 0], "d": [1]}, tiles[0]]


def test_entities_keep_all_their_copies_in_step_and_new_ones_get_fresh_iids(tmp_path):
    mob = entity("Mob", 2, 0, ("patrol", "Array<Point>", [{"cx": 4, "cy": 0}])) | {
        "iid": "m",
        "__grid": [2, 0],
    }
    mob["fieldInstances"][0]["realEditorValues"] = [{"id": "V_String", "params": ["4,0"]}]
    player = entity("Player", 0, 0) | {"iid": "p", "__worldX": 108}
    level = ldtk_level("One", 1, int_grid("Terrain", "........", "11111111"), player, mob) | {
        "worldX": 100
    }
    row = {"iids": {"entityIid": "p"}, "worldX": 108}
    project = ldtk_project(level, toc=[{"identifier": "Player", "instancesData": [row]}])
    project["defs"]["entities"] = [{"uid": 7, "identifier": "Exit", "width": 16, "height": 16}]
    path = write(tmp_path / "game.ldtk", project)
    enemies = Enemy((3, 0), (6, 0)), Enemy((5, 0), (4, 0))
    edited(path, {(7, 0): "G"}, start=(1, 0), enemies=enemies)

    assert only_level(path).enemies == enemies
    player, mob, goal, copy = layers_of(path)[0]["entityInstances"]
    assert (player["px"], player["__worldX"], mob["iid"], mob["__grid"]) == (
        [24, 16],
        124,
        "m",
        [3, 0],
    )
    assert json.loads(path.read_text())["toc"][0]["instancesData"][0]["worldX"] == 124
    assert copy["fieldInstances"][0]["realEditorValues"] == [{"id": "V_String", "params": ["4,0"]}]
    assert mob["fieldInstances"][0]["realEditorValues"] == [{"id": "V_String", "params": ["6,0"]}]
    assert (goal["defUid"], goal["px"]) == (7, [112, 0])
    assert len({"", "m", "p", goal["iid"], copy["iid"]}) == 5


@pytest.mark.parametrize("world", [False, True])
def test_two_levels_of_one_file_are_both_written(tmp_path, world):
    levels = [
        ldtk_level(name, uid, int_grid("Terrain", "..", "11")) for uid, name in enumerate("AB")
    ]
    path = write(tmp_path / "game.ldtk", ldtk_project(*levels))
    pack = import_files(path, world=world).pack
    painted = (it.with_tiles({(0, 0): "#", (2, 0): "#"}) for it in pack.levels)
    plan, _ = write_back(replace(pack, levels=tuple(painted)))
    assert [it.rows[0] for it in import_files(path).pack.levels] == ["#.", "#."]
    assert [len(it) for it in changed_lines(plan)] == [2, 2]


def test_the_rules_draw_what_ldtk_drew(shared_levels, tmp_path):
    """A block is painted and erased again. Only tiles that depend on noise may differ."""
    name = "Typical_2D_platformer_example.ldtk"
    path = writable_copy(shared_levels / "ldtk", tmp_path, name) / name
    groups = [
        it
        for layer in json.loads(path.read_text())["defs"]["layers"]
        for it in layer["autoRuleGroups"]
    ]
    noisy = {rule["uid"] for it in groups for rule in it["rules"] if rule["perlinActive"]}

    def tiles(skipped=()):
        layers = enumerate(layers_of(path))
        return [
            (n, it)
            for n, layer in layers
            for it in layer["autoLayerTiles"]
            if (n, it["d"][1]) not in skipped
        ]

    original, pack = tiles(), import_files(path).pack
    level = pack.levels[0]
    free = [it for it in Rect(20, 4, 12, 12).cells() if level.tile(it) == "."]
    _, pack = check_round(pack, level.with_tiles(dict.fromkeys(free, "#")))
    assert len([it for it in tiles() if it not in original]) > len(free)
    check_round(pack, replace(level, source=pack.levels[0].source))
    guessed = {(n, it["d"][1]) for n, it in (*original, *tiles()) if it["d"][0] in noisy}
    assert tiles(guessed) == [(n, it) for n, it in original if (n, it["d"][1]) not in guessed]
