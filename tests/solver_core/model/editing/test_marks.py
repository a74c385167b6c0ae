from solver_core.model import Level, Mark, MarkRule, Pack, Rect
from solver_core.model.editing.clips import copy, cut_out, flipped, paste
from solver_core.model.editing.packs import (
    change_character_id,
    duplicate_character,
    remove_character,
)
from solver_core.model.editing.painting import erase
from solver_core.model.editing.resizing import delete_columns, insert_columns, lost_entities

LEVEL = Level("a", ("." * 10,) * 2, marks=(Mark(MarkRule.CLOSED, Rect(1, 0, 2, 1), ("tank",)),))
BLOCK = Rect(0, 0, 5, 2)


def spans(level):
    return [(mark.area.x, mark.area.width) for mark in level.marks]


def test_marks_follow_their_cells():
    assert spans(insert_columns(LEVEL, 0, 3)) == [(4, 2)]
    assert spans(insert_columns(LEVEL, 2)) == [(1, 3)]
    assert spans(delete_columns(LEVEL, 1, 2)) == []
    assert lost_entities(LEVEL, delete_columns(LEVEL, 1, 2)) == {"mark": 1}
    assert spans(paste(LEVEL, copy(LEVEL, BLOCK), (5, 0))) == [(1, 2), (6, 2)]
    assert spans(paste(LEVEL, copy(LEVEL, BLOCK), (0, 0))) == [(1, 2)]
    rest, clip = cut_out(LEVEL, BLOCK)
    assert spans(paste(rest, flipped(clip), (0, 0))) == [(2, 2)]
    assert spans(erase(LEVEL, [Rect(1, 0, 1, 1)])) == [(1, 2)]


def test_marks_follow_their_characters():
    def ids(pack):
        return pack.levels[0].marks[0].characters

    pack = Pack(levels=(LEVEL,))
    assert ids(change_character_id(pack, "tank", "pip")) == ("pip",)
    assert ids(duplicate_character(pack, "tank")) == ("tank", "tank-copy")
    assert ids(remove_character(pack, "tank")) == ()
