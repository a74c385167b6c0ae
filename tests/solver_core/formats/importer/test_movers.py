from dataclasses import replace

import pytest

from solver_core.formats.importer.linking import reread
from solver_core.model import Enemy, Lift, Tile
from solver_core.runtime.job import Job
from tests.solver_core.formats.projects import (
    entity,
    line,
    notes_in,
    properties,
    thing,
    tile_layer,
)


def points(*cells):
    return [{"cx": x, "cy": y} for x, y in cells]


@pytest.mark.parametrize(
    ("objects", "lift"),
    [
        (
            [thing("raft", 2, 3, 8, 0.2, platform=True, speed=40)],
            Lift((2, 3), (8, 3), 2.5, width=2),
        ),
        (
            [thing("raft", 4, 1, 0.2, 5, platform=True, speed=24)],
            Lift((3, 1), (3, 5), 1.5, width=2),
        ),
        (
            [
                thing("movingplatform", 1, 3, 3, 0.6, line="rail"),
                line("rail", (2.5, 3.3), (6.5, 3.3), (9.5, 1.3)),
            ],
            Lift((1, 3), (8, 1), via=((5, 3),), width=3),
        ),
        (
            [
                thing("Lift", 1, 1, path=7),
                line("", (1.5, 1.5), (5.5, 1.5), (3.5, 4.5), kind="polygon", id=7),
            ],
            Lift((1, 1), (3, 4), via=((5, 1),), repeat="loop"),
        ),
        ([line("elevator", (3, 6), (3, 2))], Lift((2, 6), (2, 2), width=2)),
        (
            [thing("platform", 4, 4, gid=1, boundary_left=32, boundary_right=128, change_x=-1)],
            Lift((2, 3), (7, 3), 3.8, offset=8),
        ),
        (
            [thing("platform", 4, 6, gid=1, boundary_bottom=32, boundary_top=112, change_y=0.8)],
            Lift((4, 1), (4, 5), 3, offset=4),
        ),
        (
            [thing("platform", 2, 3, 2, 1, moveX=64, wait=1.5)],
            Lift((2, 3), (6, 3), width=2, wait=3),
        ),
        (
            [
                thing("MovingPlatform", 4, 3, 2, 1),
                thing("Enemy Stop", 1, 3),
                thing("EnemyStop", 9, 3),
            ],
            Lift((2, 3), (7, 3), width=2, offset=2),
        ),
    ],
)
def test_lifts(level_of, objects, lift):
    level = level_of(*objects)
    assert (level.entities, level.find(Tile.PLATFORM)) == ((lift,), [])


def test_a_lift_that_turns_on_each_axis_covers_its_box(level_of):
    box = {"boundary_left": 16, "boundary_right": 64, "boundary_bottom": 32, "boundary_top": 112}
    [lift] = level_of(thing("platform", 1, 6, gid=1, change_x=1, change_y=1, **box)).lifts
    assert (lift.points, lift.repeat) == (((1, 5), (3, 3), (1, 1), (3, 3)), "loop")
    assert lift.speed == 3.8


def test_boundaries_of_a_game_that_draws_its_map_at_half_size(level_of):
    robot = thing("enemy", 9.5, 6.5, 0, 0, boundary_left=60, boundary_right=84, change_x=0.5)
    assert level_of(robot).enemies == (Enemy((7, 6), (10, 6), 3.8, offset=2),)


def test_a_group_moves_with_the_one_that_has_a_route(level_of):
    first, second = thing("platform", 1, 5, group=0, moveY=-2), thing("platform", 5, 3, group=0)
    assert level_of(first, second).lifts == (Lift((1, 5), (1, 3)), Lift((5, 3), (5, 1)))


def test_ldtk_points(ldtk_game):
    path = ("path", "Array<Point>", points((6, 3), (6, 1)))
    lift = entity("Platform", 2, 3, path, ("speed", "Float", 1.5), size=(48, 8), pivot=(0, 0))
    bat = entity("Bat", 8, 2, ("patrol", "Array<Point>", points((10, 4))))
    [level] = ldtk_game(lift, bat).pack.levels
    assert level.lifts == (Lift((2, 3), (6, 1), 1.5, via=((6, 3),), width=3),)
    assert level.enemies == (Enemy((8, 2), (10, 4), 4),)


def test_a_mapping_gives_what_the_game_keeps_in_code(level_of):
    raft = {"as": "moving-platform", "width": 3, "speed": 1.25}
    moving = {"as": "lift", "route": [0, -3], "wait": 1}
    mapping = {"objects": {"raft": raft}, "layers": {"Rides": moving}}
    rides = tile_layer("Rides", *["." * 12] * 5, ".11.........")
    level = level_of(thing("raft", 2, 3, 6, 1), layers=[rides], mapping=mapping)
    assert level.lifts == (
        Lift((1, 5), (1, 2), width=2, wait=2),
        Lift((2, 3), (5, 3), 1.3, width=3),
    )
    assert not level.find(Tile.PLATFORM)


def test_a_moving_platform_with_no_route_is_fixed_and_comes_first_in_the_notes(game):
    imported = game(thing("lamp", 1, 1), thing("MovingPlatform", 4, 3, 3, 1))
    assert imported.pack.levels[0].rows[3] == "....===....."
    assert imported.notes[0].text.startswith("moving platforms with no route became fixed ones")


@pytest.mark.parametrize(
    ("saw", "enemy"),
    [
        (thing("saw", 2, 3, 5, 0.2, speed=48, platform=False), Enemy((2, 3), (6, 3), 3)),
        (
            thing("Saw", 4, 3, 2, 2, isVertical=True, offNeg=2, offPos=1),
            Enemy((4, 2), (4, 5), width=2, height=2, offset=2),
        ),
        (thing("Saw", 4, 3, offNeg=0, offPos=3), Enemy((4, 3), (7, 3))),
        (
            thing("spike", 5, 3, radius=32, speed=90, start_angle=0, end_angle=180),
            Enemy((7, 3), (3, 3), 3.5, via=((7, 4), (6, 5), (5, 5), (4, 5), (3, 4))),
        ),
    ],
)
def test_moving_hazards(level_of, saw, enemy):
    level = level_of(saw)
    [found] = level.enemies
    assert replace(found, speed=enemy.speed) == replace(enemy, spiky=True)
    assert found.speed == pytest.approx(enemy.speed, abs=0.5)
    assert not level.find(Tile.SPIKES)


def test_a_whole_orbit_takes_as_long_as_in_the_game(level_of):
    [ball] = level_of(
        thing("spike", 5, 3, radius=32, speed=60, start_angle=0, end_angle=-1)
    ).enemies
    assert (ball.repeat, ball.bounds) == ("loop", (3, 1, 5, 5))
    assert ball.period / ball.speed == pytest.approx(6, rel=0.05)


@pytest.mark.parametrize(
    ("objects", "enemy"),
    [
        ([thing("Chicken", 5, 6, offNeg=2, offPos=3)], Enemy((3, 6), (8, 6), offset=2)),
        ([thing("Gizmo", 5, 6, offNeg=0, offPos=3)], Enemy((5, 6), (8, 6))),
        ([thing("Enemy", 2, 6, Target=4), thing("", 9, 6, 0, 0, id=4)], Enemy((2, 6), (9, 6))),
        ([thing("SlimeEntity", 2, 6, 6, 1)], Enemy((2, 6), (7, 6))),
        (
            [
                thing("Snail Spawn", 5.5, 7, 0, 0),
                *(thing("Enemy Stop", x, 6.5, 0, 0) for x in (1, 10)),
            ],
            Enemy((2, 6), (9, 6), offset=3),
        ),
        ([thing("FlyEntity", 2, 2, 7, 1)], Enemy((2, 2), (8, 2), 4)),
        ([thing("bee", 3, 2)], Enemy((3, 2), (3, 2), 4)),
        ([thing("EagleEnemy", 3, 2)], Enemy((3, 2), (3, 2), 4)),
        ([thing("enemy", 3, 2, enemytype="bat")], Enemy((3, 2), (3, 2), 4)),
    ],
)
def test_enemies(game, objects, enemy):
    imported = game(*objects)
    assert imported.pack.levels[0].entities == (enemy,)
    assert "having no meaning" not in notes_in(imported)


@pytest.mark.parametrize(
    ("tile", "mapping"),
    [
        ({"type": "EnemyTurn"}, {}),
        ({}, {"tiles": {"art#1": "enemy-stop"}}),
        ({"properties": properties(enemy_collision=True)}, {}),
    ],
)
def test_invisible_tiles_turn_a_walker(level_of, tile, mapping):
    ground = [".2........2.", "111111111111"]
    level = level_of(
        thing("enemy", 2, 0), ground=ground, tiles=[{"id": 1, **tile}], mapping=mapping
    )
    assert (level.rows[0], level.enemies) == ("." * 12, (Enemy((2, 0), (9, 0)),))


def test_shooters(game, ldtk_game):
    shells = thing("shell", 4, 6, reverse=True), thing("shell", 8, 6, reverse=False)
    mapping = {"objects": {"[reverse=false]": {"as": "shooter", "speed": 2, "interval": 5}}}
    shot = {"spiky": True, "repeat": "restart"}
    assert game(*shells, mapping=mapping).pack.levels[0].enemies == (
        Enemy((3, 6), (0, 6), 4, gone=8, **shot),
        Enemy((9, 6), (11, 6), 2, gone=7, **shot),
    )
    turret = entity("turret", 3, 1, ("dir", "LocalEnum.Dir", "Down"), ("range", "Int", 200))
    near = entity("turret", 5, 1, ("dir", "Int", 1), ("dist", "Int", 3))
    assert ldtk_game(turret, near).pack.levels[0].enemies == (
        Enemy((3, 2), (3, 6), 4, gone=7, **shot),
        Enemy((6, 1), (8, 1), 4, gone=9, **shot),
    )


def test_a_reimport_moves_the_sources_lift_and_keeps_one_added_here(game):
    pack = game(thing("platform", 2, 3, moveX=3), thing("savepoint", 6, 6)).pack
    [level], mine = pack.levels, Lift((9, 1), (9, 5))
    pack = replace(pack, levels=(replace(level, lifts=(*level.lifts, mine)),))
    game(thing("platform", 2, 4, moveX=3), thing("savepoint", 7, 6))
    merged = reread(pack, None, Job()).merges["cave"]
    assert (merged.clash, merged.ours.lifts) == ("", (Lift((2, 4), (5, 4)), mine))
    assert [it.at for it in merged.ours.checkpoints] == [(7, 6)]


def test_a_low_speed_beside_a_line_is_a_factor(game):
    lift = thing("movingplatform", 1, 3, 2, 0.6, line="rail", speed=1.5)
    imported = game(lift, line("rail", (2, 3.3), (10, 3.3)))
    assert imported.pack.levels[0].lifts == (Lift((1, 3), (9, 3), speed=3, width=2),)
    assert "ride its line in 4 seconds" in notes_in(imported)


def test_a_stop_that_collides_is_a_wall_too(level_of):
    tiles = [
        {"id": 0, "properties": properties(collides=True)},
        {"id": 1, "properties": properties(collides=True, widget=True)},
    ]
    level = level_of(thing("MovingPlatform", 1, 0), ground=["2....2", "1....1"], tiles=tiles)
    assert (level.rows[0], level.lifts) == ("#....#", (Lift((1, 0), (4, 0), width=1),))
