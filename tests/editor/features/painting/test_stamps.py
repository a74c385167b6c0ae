from dataclasses import replace

import pytest

from solver_core.model import Enemy, Level
from tests.editor import gestures
from tests.editor.gestures import RIGHT, SHIFT, drag, keys, move

LEVEL = Level("flat", ("#o..........", "=...........", "....%%%%%%%%", "....%%%%%%%%"))


@pytest.fixture
def rows(bench):
    bench.figures.solver.close()
    bench.document.edit_level("Begin", LEVEL)
    return lambda: bench.document.level.rows


def test_a_stamp_is_laid_side_by_side_with_its_entities_as_one_step(bench, rows):
    bench.document.edit_level("Enemy", replace(LEVEL, enemies=(Enemy((1, 1), (1, 1)),)))
    drag(bench, (0, 0), (1, 1), button=RIGHT)
    drag(bench, (4, 2), (8, 2), (4, 2))
    assert rows()[2:] == ("....#o#o#o%%", "....=%=%=%%%")
    assert [each.at for each in bench.document.level.enemies] == [(1, 1), (5, 3), (7, 3), (9, 3)]
    keys("Ctrl+Z", "X")
    drag(bench, (4, 0))
    assert rows() == ("#o..o#......", "=....=......", *LEVEL.rows[2:])
    keys("Esc")
    drag(bench, (8, 0))
    assert rows()[0] == "#o..o#..#..."


def test_a_stamp_fills_as_a_pattern_but_the_eraser_still_erases(bench, rows):
    drag(bench, (0, 0), (1, 1), button=RIGHT)
    keys("F")
    drag(bench, (5, 2))
    keys("E")
    drag(bench, (11, 3))
    assert rows()[2:] == ("....o#o#o#o#", "....%=%=%=%.")


def test_escape_takes_back_a_capture(bench, rows):
    gestures.press(bench, (0, 0), button=RIGHT)
    move(bench, (1, 1))
    keys("Esc")
    gestures.release(bench, (1, 1), button=RIGHT)
    drag(bench, (4, 0))
    assert rows()[0] == "#o..#......."


@pytest.mark.parametrize(("key", "expected"), [("Ctrl+V", "=%"), ("Ctrl+Shift+V", "=.")])
def test_the_level_shows_through_a_paste(bench, rows, key, expected):
    keys("R")
    drag(bench, (0, 0), (1, 1))
    keys("Ctrl+C")
    move(bench, (4, 2))
    keys(key)
    assert [row[4:6] for row in rows()[2:]] == ["#o", expected]


def test_shift_adds_to_the_selection_and_what_lies_between_is_left_alone(bench, rows):
    keys("R")
    drag(bench, (4, 2), (5, 2))
    drag(bench, (8, 3), modifiers=SHIFT)
    drag(bench, (8, 3), (8, 1))
    assert rows() == ("#o..%%......", "=.......%...", "......%%%%%%", "....%%%%.%%%")
    keys("X")
    assert rows()[:2] == ("#o.....%%...", "=...%.......")
    keys("Ctrl+C", "Ctrl+J")
    assert rows() == ("#o.......", "=........", ".....%%%%", "....%%%%%")
    move(bench, (2, 0))
    keys("Ctrl+V")
    assert rows()[:2] == ("#o...%%..", "=.%......")
