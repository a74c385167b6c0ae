from dataclasses import replace

from solver_core.analysis.difference import Difference
from solver_core.model import Checkpoint, Enemy, Lift, Portal, Rect
from tests.solver_core.analysis.brute_force import level_of


def test_a_difference_names_every_kind_of_change():
    stays, goes, slows = (Enemy((x, 0), (x, 0)) for x in (1, 2, 3))
    old = level_of("S.^#%", "#####", enemies=(stays, goes, slows))
    new = replace(old, enemies=(replace(slows, speed=1), stays, Enemy((4, 1), (4, 1))))
    difference = Difference.between(old, new.with_tiles({(1, 0): "=", (2, 0): ".", (3, 0): "a"}))
    assert list(difference.sentences()) == [
        "Add a platform at column 1, row 0",
        "Remove the spikes at column 2, row 0",
        "Replace the solid tile at column 3, row 0 with a key A",
        "Remove the enemy at column 2, row 0",
        "Change the enemy at column 3, row 0",
        "Add an enemy at column 4, row 1",
    ]
    assert (difference.size, difference.bounds) == (6, Rect(1, 0, 4, 2))


def test_a_lift_that_is_widened_at_its_far_end_is_one_change():
    old = level_of("S.........", lifts=(Lift((8, 0), (1, 0), width=1),))
    new = replace(old, lifts=(Lift((6, 0), (1, 0), width=3),))
    assert list(Difference.between(old, new).sentences()) == ["Change the lift at column 8, row 0"]


def test_one_of_two_alike_enemies_is_one_change():
    twin = Enemy((1, 0), (2, 0))
    old = level_of("S..", enemies=(twin, twin))
    assert Difference.between(old, replace(old, enemies=(twin,))).size == 1
    assert Difference.between(old, old).bounds is None


def test_a_difference_names_every_kind_of_entity():
    old = level_of("S....", lifts=(Lift((3, 0), (0, 0)),), portals=(Portal((1, 0), (4, 0)),))
    new = old.with_entities([Lift((2, 0), (0, 0), width=2), Checkpoint((1, 0))])
    assert list(Difference.between(old, new).sentences()) == [
        "Change the lift at column 3, row 0",
        "Remove the portal at column 1, row 0",
        "Add a checkpoint at column 1, row 0",
    ]
