import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver_core.errors import InvalidValueError
from solver_core.model import Enemy, Level, Rect
from solver_core.model.editing import clips
from solver_core.model.editing.resizing import (
    Margins,
    delete_columns,
    delete_rows,
    insert_columns,
    insert_rows,
    resize,
)
from solver_core.model.editing.shapes import bounds

LEVEL = Level(
    "a",
    ("..o..H", "==..GH", "##.%##"),
    start=(0, 0),
    starts={"tank": (3, 1)},
    enemies=(Enemy((1, 0), (4, 0), 5, True), Enemy((3, 1), (3, 0))),
    locks=(Rect(1, 1, 3, 2),),
)
margins = st.integers(0, 4)


def test_inserting_columns_stretches_terrain_routes_and_locks():
    wider = insert_columns(LEVEL, 1, 2)
    assert wider.rows == ("....o..H", "====..GH", "####.%##")
    assert insert_columns(LEVEL, 4).rows[2] == "##.%%##"
    wider = insert_columns(LEVEL, 2)
    assert wider.rows == ("...o..H", "==...GH", "##..%##")
    assert wider.enemies == (Enemy((1, 0), (5, 0), 5, True), Enemy((4, 1), (4, 0)))
    assert (wider.start, wider.starts, wider.locks) == (
        (0, 0),
        {"tank": (4, 1)},
        (Rect(1, 1, 4, 2),),
    )


def test_inserting_a_row_continues_ladders_but_copies_no_goal():
    assert insert_rows(LEVEL, 1).rows[1] == ".....H"
    assert insert_rows(LEVEL, 3).rows[3] == "##.%##"
    assert insert_rows(LEVEL, 3, stretch=False).rows[3] == "......"


def test_stretching_a_hill_or_a_pool_leaves_no_hole():
    level = Level("a", ("/#//~~",))
    assert [insert_columns(level, x).rows[0][x] for x in (1, 2, 3, 4, 5)] == list("###.~")


def test_deleting_takes_enemies_but_never_a_start():
    cut = delete_columns(LEVEL, 3, 2)
    assert cut.rows == ("..oH", "==.H", "##.#")
    assert cut.enemies == (Enemy((1, 0), (2, 0), 5, True),)
    assert (cut.starts, cut.locks) == ({"tank": (3, 1)}, (Rect(1, 1, 2, 2),))
    low = delete_rows(LEVEL, 1, 2)
    assert (low.starts, low.locks) == ({"tank": (3, 0)}, ())


@given(st.builds(Margins, margins, margins, margins, margins))
def test_trimming_what_was_added_gives_the_level_back(added):
    grown = resize(LEVEL, added)
    assert grown.start == (added.left, added.top)
    assert resize(grown, Margins(*(-margin for margin in added))) == LEVEL


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda: resize(LEVEL, Margins(right=10**9)), "limit of 2,048"),
        (lambda: resize(LEVEL, Margins(right=2000, top=200)), "limit of 300,000"),
        (lambda: resize(LEVEL, Margins(left=-6, right=9)), "at least one row"),
        (lambda: delete_rows(LEVEL, 0, 3), "at least one row"),
    ],
)
def test_a_size_past_a_limit_is_refused(change, message):
    with pytest.raises(InvalidValueError, match=message):
        change()


def test_a_flip_mirrors_everything_and_twice_changes_nothing():
    def flip(level, **how):
        rest, clip = clips.cut_out(level, bounds(level))
        return clips.paste(rest, clips.flipped(clip, **how), (0, 0))

    mirrored = flip(LEVEL)
    assert mirrored.rows == ("H..o..", "HG..==", "##%.##")
    assert (mirrored.start, mirrored.locks) == ((5, 0), (Rect(2, 1, 3, 2),))
    assert mirrored.enemies[0] == Enemy((4, 0), (1, 0), 5, True)
    assert flip(mirrored) == LEVEL == flip(flip(LEVEL, vertically=True), vertically=True)


def test_a_copy_brings_enemies_with_their_routes_but_no_start():
    pasted = clips.paste(LEVEL, clips.copy(LEVEL, Rect(0, 0, 2, 2)), (2, 1))
    assert pasted.rows == ("..o..H", "==..GH", "##==##")
    assert pasted.enemies == (LEVEL.enemies[0], Enemy((3, 1), (5, 1), 5, True))
    assert pasted.start == LEVEL.start


@given(st.integers(-8, 8), st.integers(-5, 5))
def test_a_paste_anywhere_keeps_the_size(x, y):
    pasted = clips.paste(LEVEL, clips.copy(LEVEL, bounds(LEVEL)), (x, y))
    for cell in bounds(LEVEL).cells():
        source = (cell[0] - x, cell[1] - y)
        covers = LEVEL.contains(source) and LEVEL.tile(source) != "."
        assert pasted.tile(cell) == LEVEL.tile(source if covers else cell)
    assert bounds(pasted) == bounds(LEVEL)
