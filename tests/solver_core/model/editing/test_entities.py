from hypothesis import given
from hypothesis import strategies as st

from solver_core.model import Checkpoint, Enemy, Level, Lift, Portal, Rect, Spring, Tile
from solver_core.model.editing import clips
from solver_core.model.editing.painting import erase, paint
from solver_core.model.editing.resizing import Margins, delete_columns, insert_columns, resize
from solver_core.model.editing.shapes import bounds
from tests.effort import examples
from tests.strategies import levels

LEVEL = Level(
    "a",
    ("..........", "..........", ".........G", "#!########"),
    start=(0, 2),
    enemies=(Enemy((1, 1), (1, 1), width=2, height=2),),
    lifts=(Lift((2, 0), (6, 1), via=[(4, 0)], width=3),),
    portals=(Portal((3, 2), (8, 2)),),
    springs=(Spring((1, 3), 13),),
    checkpoints=(Checkpoint((2, 2), "a"), Checkpoint((7, 2))),
)


def moved(level, block, corner, *flips):
    rest, clip = clips.cut_out(level, block)
    for vertically in flips:
        clip = clips.flipped(clip, vertically=vertically)
    return clips.paste(rest, clip, corner)


def test_a_flipped_mover_covers_the_mirrored_cells():
    across = moved(LEVEL, bounds(LEVEL), (0, 0), False)
    assert across.lifts == (Lift((5, 0), (1, 1), via=[(3, 0)], width=3),)
    assert across.portals == (Portal((6, 2), (1, 2)),)
    assert (across.springs, across.tile((8, 3))) == ((Spring((8, 3), 13),), Tile.SPRING)
    assert across.checkpoints == (Checkpoint((7, 2), "a"), Checkpoint((2, 2)))
    assert moved(LEVEL, bounds(LEVEL), (0, 0), True).enemies[0].bounds == Rect(1, 2, 2, 2)


def test_a_mover_that_overhangs_the_selection_survives_a_flip():
    assert moved(LEVEL, Rect(0, 0, 3, 1), (0, 0), False).lifts[0].at == (0, 0)


def test_each_end_of_a_portal_moves_with_the_terrain_that_it_is_on():
    assert moved(LEVEL, Rect(3, 2, 1, 1), (4, 1)).portals == (Portal((4, 1), (8, 2)),)
    assert moved(LEVEL, Rect(8, 2, 1, 1), (8, 0)).portals == (Portal((3, 2), (8, 0)),)
    copied = clips.paste(LEVEL, clips.copy(LEVEL, Rect(3, 2, 1, 1)), (5, 2))
    assert copied.portals == (*LEVEL.portals, Portal((5, 2), (8, 2)))


def test_a_moved_checkpoint_keeps_its_place_in_the_order():
    assert [each.at for each in moved(LEVEL, Rect(2, 2, 1, 1), (8, 1)).checkpoints] == [
        (8, 1),
        (7, 2),
    ]


def test_a_pasted_checkpoint_goes_where_it_fits_on_the_way():
    block = Rect(2, 2, 1, 1)
    clip = clips.copy(LEVEL, block)
    assert [each.at[0] for each in clips.paste(LEVEL, clip, (5, 2)).checkpoints] == [2, 5, 7]
    assert clips.paste(erase(LEVEL, [block]), clip, (2, 2)) == LEVEL


def test_a_spring_s_height_goes_with_its_tile():
    cell = Rect(1, 3, 1, 1)
    assert moved(LEVEL, cell, (5, 3)).springs == (Spring((5, 3), 13),)
    assert clips.paste(LEVEL, clips.copy(LEVEL, cell), (1, 3)) == LEVEL
    assert paint(LEVEL, [cell], Tile.SPRING) == LEVEL
    assert paint(LEVEL, [cell], Tile.SOLID).springs == ()


def test_the_eraser_removes_every_kind():
    assert erase(LEVEL, [bounds(LEVEL)]).entities == ()


def test_columns_carry_every_point():
    wider = insert_columns(LEVEL, 3, 2)
    assert wider.lifts[0].points == ((2, 0), (6, 0), (8, 1))
    assert (wider.portals, wider.springs) == ((Portal((5, 2), (10, 2)),), LEVEL.springs)
    cut = delete_columns(LEVEL, 4, 4)
    assert cut.lifts[0].points == ((2, 0), (3, 0), (3, 1))
    assert (cut.portals, cut.checkpoints) == ((Portal((3, 2), (4, 2)),), LEVEL.checkpoints[:1])


@examples(60)
@given(levels(version=2), st.data())
def test_edits_that_undo_each_other_change_nothing(level, data):
    cells = st.sampled_from(list(bounds(level).cells()))
    block = Rect.spanning(data.draw(cells), data.draw(cells))
    assert moved(level, block, block[:2]) == level
    grown = resize(level, Margins(3, 3, 3, 3))
    assert resize(grown, Margins(-3, -3, -3, -3)) == level
    mirrored = moved(grown, bounds(grown), (0, 0), True, False)
    assert moved(mirrored, bounds(grown), (0, 0), False, True) == grown
