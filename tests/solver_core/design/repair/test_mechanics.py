from dataclasses import replace

import pytest

from solver_core.design.repair import make_beatable, remove_trap
from solver_core.design.repair.changes import changes_within
from solver_core.model import Character, Checkpoint, Level, Lift, Pack, Portal, Rect, Tile
from tests.solver_core.design.generate.checks import assert_valid

WALKER = Character("hero", jump_height=0, speed=4)


def repaired(level, character=WALKER):
    return make_beatable(Pack(levels=(level,), characters=(character,)), level.id, "hero")


def test_nothing_is_added_on_a_portal_a_checkpoint_or_a_lifts_route():
    level = Level(
        "a",
        ("......",) * 3,
        lifts=[Lift((0, 2), (2, 2), width=2)],
        portals=[Portal((0, 0), (1, 1))],
        checkpoints=[Checkpoint((4, 1))],
    )
    changes = changes_within(level, [Rect(0, 0, 6, 3)], [replace(WALKER, width=2, height=2)])
    assert {change.cell for change in changes} == {(3, 0), (0, 1), (3, 1), (4, 2), (5, 2)}


def test_one_tile_joins_a_lift_that_stops_short():
    level = Level("a", ("..........G", "##.......##"), start=(0, 0), lifts=[Lift((2, 1), (7, 1))])
    found = repaired(level)
    assert (found.size, found.proved_smallest) == (1, True)
    assert found.proposals[0].difference.cells == [(8, 1)]


def test_a_buried_exit_is_dug_out():
    rows = ("..#####G", "########")
    level = Level("a", rows, start=(0, 0), portals=[Portal((1, 0), (6, 0))])
    assert repaired(level).proposals[0].sentences == ("Remove the solid tile at column 6, row 0",)


def test_a_repair_says_when_it_leaves_the_checkpoints_out_of_force():
    rows = ("..#G#.", "######")
    level = Level("a", rows, start=(0, 0), checkpoints=[Checkpoint((5, 0))])
    [proposal] = repaired(level).proposals
    assert proposal.note == "hero then cannot win leg 1, so the checkpoints are ignored for it."
    assert not repaired(replace(level, checkpoints=[Checkpoint((1, 0))])).proposals[0].note


@pytest.mark.parametrize(("tile", "size"), [(Tile.EMPTY, 6), (Tile.SOLID, 30)])
def test_the_largest_body_digs_through_a_wall_or_out_of_one(tile, size):
    rows = (*[tile * 4 + "#G"] * 6, "######")
    giant = Character("hero", width=4, height=6, rise=(16, 3), descent=(0, 16))
    found = repaired(Level("a", rows, start=(0, 5), ceiling=True), giant)
    assert found.size == size


def test_a_trap_beyond_a_portal_is_removed():
    rows = ("G..#..", "######")
    level = Level("a", rows, start=(1, 0), portals=[Portal((2, 0), (5, 0))])
    found = remove_trap(Pack(levels=(level,), characters=(WALKER,)), "a", "hero")
    assert found.size == 1
    assert_valid(found.proposals[0].level, [WALKER])
