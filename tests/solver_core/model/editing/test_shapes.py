from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver_core.model import Enemy, Level, Rect, Tile
from solver_core.model.editing.painting import erase, paint
from solver_core.model.editing.placing import LONGEST_PATROL, patrol_end, with_start
from solver_core.model.editing.routes import moved_mover
from solver_core.model.editing.shapes import border, flood
from solver_core.model.grid import line

cells = st.tuples(st.integers(-30, 30), st.integers(-30, 30))


@given(cells, cells)
def test_a_line_joins_its_ends_with_no_holes(start, end):
    drawn = line(start, end)
    assert (drawn[0], drawn[-1]) == (start, end)
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in pairwise(drawn))


@given(st.lists(st.text(".#^", min_size=6, max_size=6), min_size=5, max_size=5), cells)
def test_a_flood_covers_each_joined_cell_once(rows, seed):
    level, seed = Level("a", tuple(rows)), (seed[0] % 6, seed[1] % 5)
    joined = [seed]
    for x, y in joined:
        for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if level.contains(near) and level.tile(near) == level.tile(seed) and near not in joined:
                joined.append(near)
    assert sorted(cell for run in flood(level, seed) for cell in run.cells()) == sorted(joined)


def test_painting_stops_at_the_edges():
    level = Level("a", ("....",) * 3)
    assert paint(level, border(Rect(-1, 0, 4, 3)), Tile.SOLID).rows == ("###.", "..#.", "###.")
    assert paint(level, [Rect(-5, -5, 2, 2), Rect(4, 0, 1, 1)], Tile.SOLID) == level


def test_erasing_spares_only_the_shared_start():
    enemies = (Enemy((1, 0), (2, 0)), Enemy((2, 0), (0, 0)))
    level = Level("a", ("ooo",), start=(0, 0), starts={"tank": (1, 0)}, enemies=enemies)
    expected = Level("a", ("..o",), start=(0, 0), enemies=enemies[1:])
    assert erase(level, [Rect(0, 0, 2, 1)]) == expected


@pytest.mark.parametrize(
    ("cell", "end"),
    [((2, 0), (5, 0)), ((5, 0), (1, 0)), ((8, 0), (9, 0)), ((7, 0), (7, 0)), ((2, 1), (2, 1))],
)
def test_a_patrol_runs_to_the_farther_wall_or_edge(cell, end):
    assert patrol_end(Level("a", ("#.....#...", "##=H%##.##")), cell) == end


def test_a_patrol_on_a_long_floor_is_bounded():
    level = Level("a", ("." * 99, "#" * 99))
    assert patrol_end(level, (0, 0)) == (LONGEST_PATROL, 0)


def test_a_moved_enemy_keeps_a_drawn_route_and_refills_another():
    level = Level("a", ("." * 9, "####.####"))
    assert moved_mover(level, Enemy((0, 0), (3, 0)), (8, 0)).to == (5, 0)
    assert moved_mover(level, Enemy((0, 0), (1, 0)), (6, 0)).to == (7, 0)


def test_starts_are_set_and_removed_one_by_one():
    level = with_start(with_start(Level("a", ("..",)), (0, 0), "tank"), (1, 0))
    assert (level.start, level.starts) == ((1, 0), {"tank": (0, 0)})
    assert with_start(level, None, "tank") == Level("a", ("..",), start=(1, 0))
