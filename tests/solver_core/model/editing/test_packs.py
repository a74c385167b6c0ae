from dataclasses import replace

import pytest

from solver_core.errors import InvalidValueError
from solver_core.model import TANK, Character, Level, Pack, TargetCurve
from solver_core.model.editing import packs

ROWS = ("..G", "###")
PACK = Pack(
    levels=(
        Level("a", ROWS, name="Cave", starts={"tank": (0, 0)}, characters=("tank",)),
        Level("b", ROWS, characters=("tank", "agile")),
    ),
    variants=(Level("a-easy", ROWS, starts={"tank": (1, 0)}, variant_of="a", variant_slip=0.4),),
    target=TargetCurve(((0, 0.1),), offsets={"tank": 0.1}),
)


def ids(levels):
    return [level.id for level in levels]


def test_a_duplicate_follows_its_original_and_has_its_own_variants():
    pack = packs.duplicate_levels(packs.duplicate_levels(PACK, ["a"]), ["a"])
    assert [level.label for level in pack.levels] == ["Cave", "Cave copy 2", "Cave copy", "b"]
    assert [len(pack.variants_of(level.id)) for level in pack.levels] == [1, 1, 1, 0]


def test_a_duplicated_variant_joins_the_order_of_play():
    pack = packs.duplicate_levels(PACK, ["a-easy"])
    assert ids(pack.levels) == ["a", "a-easy-copy", "b"]
    assert pack.levels[1].variant_of is None


def test_deleting_a_level_takes_its_variants_but_never_the_last_level():
    pack = packs.delete_levels(PACK, ["a"])
    assert ids(pack.all_levels) == ["b"]
    with pytest.raises(InvalidValueError, match="at least one level"):
        packs.delete_levels(pack, ["b"])


def test_added_levels_get_free_ids():
    assert ids(packs.add_levels(PACK, PACK.levels[:1] * 2, 1).levels) == ["a", "a-2", "a-3", "b"]


def test_reordering_can_lose_no_level():
    assert ids(packs.move_levels(PACK, ["a"], 2).levels) == ["b", "a"]
    with pytest.raises(InvalidValueError, match="every level once"):
        packs.reorder_levels(PACK, ["a", "a"])


def test_removing_a_character_leaves_no_trace_and_recolours_nobody():
    pack = packs.remove_character(PACK, "tank")
    assert [level.characters for level in pack.levels] == [None, ("agile",)]
    assert not any(level.starts for level in pack.all_levels)
    assert pack.target.offsets == {}
    assert pack.colour_of("agile") == PACK.colour_of("agile")
    with pytest.raises(InvalidValueError, match="at least one character"):
        packs.remove_character(Pack(characters=(TANK,)), "tank")


def test_a_duplicated_character_inherits_all_but_the_colour():
    pack = packs.duplicate_character(PACK, "tank")
    copy = pack.characters[-1]
    assert copy.traits == TANK.traits
    assert pack.levels[0].starts[copy.id] == (0, 0)
    assert pack.levels[0].is_meant_for(copy.id)
    assert pack.target.offsets[copy.id] == 0.1
    assert len({pack.colour_of(each.id) for each in pack.characters}) == 4


def test_references_follow_a_character_s_new_id():
    def pack_with(id_):
        level = Level("a", ("..",), starts={id_: (1, 0)}, characters=("other", id_))
        return Pack(
            characters=(Character(id_), Character("other")),
            levels=(level,),
            variants=(replace(level, id="b", variant_of="a"),),
            target=TargetCurve(((0, 0.5),), offsets={id_: 0.1}),
        )

    assert packs.change_character_id(pack_with("old"), "old", "new") == pack_with("new")
    with pytest.raises(InvalidValueError, match="other"):
        packs.change_character_id(pack_with("old"), "old", "other")
