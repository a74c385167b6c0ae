import json

import pytest

from solver_core.errors import FileError
from solver_core.formats.importer import import_files
from solver_core.formats.pack import dump_pack, parse_pack
from solver_core.formats.worlds.filling import PIT_DEPTH
from tests.solver_core.formats.projects import CELL, entity, ldtk_project, only_level, write
from tests.solver_core.formats.worlds.worlds import (
    EAST,
    WEST,
    areas,
    ldtk_world,
    room,
    tiled_room,
    tiled_world,
)

JOINED = ("#######", "#.....#", "#######")


def joined(path):
    return only_level(path, world=True)


def notes(path):
    return "\n".join(import_files(path, world=True).warnings)


@pytest.mark.parametrize("layout", ["Free", "GridVania"])
def test_rooms_join_by_their_positions(tmp_path, layout):
    east = room("East", 1, (-6, 5), EAST, entity("Player", 1, 1))
    level = joined(ldtk_world(tmp_path, east, room("West", 2, (-10, 5), WEST), layout=layout))
    assert (level.rows, level.start, level.ceiling) == (JOINED, (5, 1), True)
    assert areas(level) == {"East": (4, 0, 3, 3), "West": (0, 0, 4, 3)}


@pytest.mark.parametrize(
    ("layout", "corner"), [("LinearHorizontal", (4, 0)), ("LinearVertical", (0, 3))]
)
def test_a_linear_layout_goes_by_order(tmp_path, layout, corner):
    rooms = room("West", 1, (-1, -1), WEST), room("East", 2, (-1, -1), EAST)
    assert areas(joined(ldtk_world(tmp_path, *rooms, layout=layout)))["East"][:2] == corner


def test_each_world_of_a_project_is_one_level(tmp_path):
    worlds = [
        {"identifier": name, "iid": name, "levels": [room("A", uid, (0, 0), WEST)]}
        for uid, name in enumerate(("Over", "Under"))
    ]
    path = write(tmp_path / "game.ldtk", ldtk_project(worlds=worlds))
    assert [it.name for it in import_files(path, world=True).pack.levels] == ["Over", "Under"]


def test_external_levels_join_and_a_missing_one_fails_the_world(tmp_path):
    east = room("East", 2, (4, 0), EAST)
    file = write(tmp_path / "game/East.ldtkl", east)
    stub = east | {"layerInstances": None, "externalRelPath": "game/East.ldtkl"}
    path = ldtk_world(tmp_path, room("West", 1, (0, 0), WEST), stub)
    assert joined(path).rows == JOINED
    file.unlink()
    with pytest.raises(FileError, match=r"East\.ldtkl"):
        joined(path)


def test_depths_lie_apart(tmp_path):
    rooms = room("Front", 1, (0, 0), WEST), room("Back", 2, (0, 0), EAST, worldDepth=1)
    assert areas(joined(ldtk_world(tmp_path, *rooms)))["Back"][1] > 3 + PIT_DEPTH


def test_between_rooms_is_rock_but_a_pit_stays_deadly(tmp_path):
    rooms = room("High", 1, (0, 0), ("...", "1.1")), room("Low", 2, (3, 2), ("1", "1"))
    path = ldtk_world(tmp_path, *rooms)
    assert joined(path).rows == ("...#", "#.##", "#^##", "#^##")
    assert "openings that lead to no room are closed, in High" in notes(path)


def test_a_room_with_another_grid_is_scaled(tmp_path):
    rooms = [room(name, x, (x, 0), ("1", "1")) for x, name in enumerate("AB")]
    path = ldtk_world(tmp_path, *rooms, room("Big", 5, (2, 0), (".1",), grid=2 * CELL))
    assert joined(path).rows == ("##..##", "##..##")
    assert "scaled to the other rooms' cells of 16×16: Big" in notes(path)


def test_where_rooms_overlap_the_walls_of_both_count(tmp_path):
    rooms = room("A", 1, (0, 0), ("1..", "111")), room("B", 2, (1, 0), (".1.", "111"))
    assert joined(ldtk_world(tmp_path, *rooms)).rows == ("#.#.", "####")


def test_of_several_starts_the_first_room_s_is_used(tmp_path):
    player = entity("Player", 1, 1)
    rooms = room("East", 1, (4, 0), EAST, player), room("West", 2, (0, 0), WEST, player)
    path = ldtk_world(tmp_path, *rooms)
    assert joined(path).start == (5, 1)
    assert "the start is in East" in notes(path)


def test_a_mapping_s_cell_stays_put_when_the_world_grows(tmp_path):
    rooms = room("East", 1, (4, 0), EAST), room("West", 2, (-4, -3), WEST)
    for count, cell in ((1, (1, 1)), (2, (9, 4))):
        path = ldtk_world(tmp_path, *rooms[:count])
        assert only_level(path, world=True, mapping={"start": [5, 1]}).start == cell


def test_rooms_imported_one_by_one_get_a_hint(tmp_path):
    rooms = [room(f"R{x}", x, (4 * x, 0), WEST) for x in (1, 2)]
    path = ldtk_world(tmp_path, room("R0", 0, (0, 0), WEST, entity("Player", 1, 1)), *rooms)
    assert any("join them (--world)" in it for it in import_files(path).warnings)
    assert "--world" not in notes(path)


def test_a_world_past_the_size_limit_is_refused_with_advice(tmp_path):
    path = ldtk_world(tmp_path, room("A", 1, (0, 0), WEST), room("B", 2, (9000, 0), EAST))
    with pytest.raises(FileError, match=r"9,003×3.*import its rooms as separate levels"):
        joined(path)


def test_a_tiled_world_joins_maps_and_patterns(tmp_path):
    tiled_room(tmp_path / "west.tmj", WEST)
    tiled_room(tmp_path / "room_1_0.tmj", EAST)
    pattern = {"regexp": r"room_(\d+)_(\d+)", "multiplierX": 3 * CELL, "offsetX": CELL}
    path = tiled_world(tmp_path, {"west.tmj": (0, 0)}, patterns=[pattern])
    assert joined(path).rows == JOINED
    assert joined(tmp_path).rows == JOINED, "in a folder, the rooms are not levels as well"


def test_files_with_no_world_are_refused(tmp_path):
    with pytest.raises(FileError, match="has rooms to join"):
        joined(tiled_room(tmp_path / "west.tmj", WEST))


def test_rooms_are_saved_and_need_no_new_version(tmp_path):
    pack = import_files(ldtk_world(tmp_path, room("A", 1, (0, 0), WEST)), world=True).pack
    assert json.loads(dump_pack(pack))["version"] == 1
    assert parse_pack(dump_pack(pack), "any").levels[0].rooms == pack.levels[0].rooms


def test_real_worlds(shared_levels):
    assert len(joined(shared_levels / "ldtk/WorldMap_GridVania_layout.ldtk").rooms) == 21
    knight = joined(shared_levels / "tiled/sticker-knight/sticker-knight.world")
    assert list(areas(knight)) == ["sandbox", "sandbox2"]
