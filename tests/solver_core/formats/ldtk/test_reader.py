import pytest

from solver_core.errors import FileError
from solver_core.formats.importer import import_files
from solver_core.model import Enemy
from tests.solver_core.formats.projects import (
    entity,
    int_grid,
    ldtk_layer,
    ldtk_level,
    ldtk_project,
    only_level,
    write,
)

ROOM = int_grid("Collisions", ".....", ".....", "11111")


@pytest.fixture
def load(tmp_path):
    return lambda project: only_level(write(tmp_path / "game.ldtk", project))


def test_values_are_matched_by_number_and_may_have_no_name(load):
    level = ldtk_level("A", 0, int_grid("Collisions", "1234"))
    values = (3, "ladder"), (1, None), (4, "water"), (2, "spikes")
    assert load(ldtk_project(level, values=values)).rows == ("#^H.",)


def test_entities_stand_on_their_pivot_and_may_span_cells(load):
    level = load(
        ldtk_project(
            ldtk_level(
                "A",
                0,
                ROOM,
                entity("Player", 0, 1, size=(20, 24)),
                entity("Ladder", 1, 0, size=(16, 32), pivot=(0, 0)),
                entity("Mob", 4, 1, ("patrol", "Array<Point>", [{"cx": 2, "cy": 1}])),
                entity("Item", 2, 0, ("type", "LocalEnum.Item", "Key")),
                entity("Door", 3, 0, ("locked", "Bool", True)),
                entity("Door", 3, 1, ("locked", "Bool", False)),
                entity("Exit", 4, 0),
            )
        )
    )
    assert level.rows == (".HaAG", ".H...", "#####")
    assert (level.start, level.enemies) == ((0, 1), (Enemy((4, 1), (2, 1)),))


def test_each_layer_has_its_own_grid_and_offset(load):
    fine = int_grid("Spikes", "..", ".2", grid=8, __pxTotalOffsetX=64)
    coarse = int_grid("Ladders", "2", grid=32, __pxTotalOffsetX=16)
    level = load(ldtk_project(ldtk_level("A", 0, ROOM, more=[fine, coarse])))
    assert level.rows == (".HH.^", ".HH..", "#####")


def test_tiles_are_classed_by_their_enum_tags(load):
    tiles = [{"px": [0, 0], "t": 0}, {"px": [16, 0], "t": 5}]
    terrain = ldtk_layer("Ground", "Tiles", 2, 1, gridTiles=tiles, __tilesetDefUid=3)
    project = ldtk_project(ldtk_level("A", 0, terrain))
    tags = [{"enumValueId": "OneWay", "tileIds": [5]}]
    project["defs"]["tilesets"] = [{"uid": 3, "identifier": "Art", "enumTags": tags}]
    assert load(project).rows == ("#=",)


def test_a_project_from_before_csv_grids_and_entity_sizes(load):
    cells = [{"coordId": 2, "v": 0}, {"coordId": 3, "v": 1}]
    player = {"__identifier": "Hero", "px": [8, 16], "defUid": 9}
    project = ldtk_project(
        ldtk_level("A", 0, ldtk_layer("Map", "IntGrid", 2, 2, intGrid=cells), player)
    )
    project["defs"] = {
        "layers": [{"uid": 1, "intGridValues": [{"identifier": "wall"}, {"identifier": "lava"}]}],
        "entities": [{"uid": 9, "width": 16, "height": 16, "pivotX": 0.5, "pivotY": 1}],
    }
    level = load(project)
    assert (level.rows, level.start) == (("..", "#^"), (0, 0))


def test_worlds_come_in_order_and_may_repeat_names(tmp_path):
    worlds = [{"levels": [ldtk_level(name, uid, ROOM)]} for uid, name in enumerate("BAB")]
    levels = import_files(write(tmp_path / "g.ldtk", ldtk_project(worlds=worlds))).pack.levels
    assert [(it.id, it.source.part) for it in levels] == [("b", "0"), ("a", "1"), ("b-2", "2")]


def test_external_levels(tmp_path, load):
    whole = ldtk_level("A", 4, ROOM)
    project = ldtk_project(whole | {"layerInstances": None, "externalRelPath": "game/A.ldtkl"})
    with pytest.raises(
        FileError, match=r"game\.ldtk: its external level 'game/A.ldtkl' is missing"
    ):
        load(project)
    file = write(tmp_path / "game/A.ldtkl", whole)
    assert load(project).rows[2] == "#####"
    assert only_level(file) == only_level(tmp_path) == load(project)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            {"intGridCsv": [1, 1]},
            "level 'A': layer 'Collisions': 5×3 needs 15 values, but it has 2",
        ),
        ({"__gridSize": 0}, "__gridSize: expected int >= 1"),
        ({"__cWid": 10**6, "__cHei": 10**6}, "cells in all layers is over the limit"),
    ],
)
def test_a_bad_layer(load, change, cause):
    level = ldtk_level("A", 0, ROOM) | {"layerInstances": [ROOM | change]}
    with pytest.raises(FileError, match=rf"game\.ldtk: .*{cause}"):
        load(ldtk_project(level))
