from dataclasses import replace
from statistics import fmean

import pytest

from solver_core.design.tune.variants import make_variants, with_variants
from solver_core.errors import InvalidValueError
from solver_core.formats.pack import dump_pack, parse_pack
from solver_core.model import REGULAR
from tests.solver_core.design.generate.checks import assert_valid, difficulties
from tests.solver_core.design.tune.levels import DRAWN, PACK


@pytest.fixture(scope="module")
def variants():
    return make_variants(PACK, "drawn")


def test_every_skill_meets_the_same_clear_chance(variants):
    regular = fmean(difficulties(DRAWN, PACK.characters))
    assert [each.level.variant_slip for each in variants] == [0.1, 0.4]
    for each in variants:
        slip = each.skill.slip
        assert abs(fmean(difficulties(DRAWN, PACK.characters, slip)) - regular) > 0.15
        assert fmean(difficulties(each.level, PACK.characters, slip)) == pytest.approx(each.after)
        assert each.after == pytest.approx(regular, abs=0.03)
        assert_valid(each.level, PACK.characters)


def test_they_are_kept_outside_the_order_of_play(variants):
    pack = with_variants(PACK, variants)
    assert pack.levels == (DRAWN,)
    assert [each.id for each in pack.variants_of("drawn")] == ["drawn-expert", "drawn-novice"]
    assert parse_pack(dump_pack(pack), "pack.leap") == pack


def test_making_them_again_replaces_them_under_their_ids(variants):
    edited = replace(variants[0].level, id="mine", enemies=())
    pack = with_variants(replace(PACK, variants=(edited,)), variants)
    assert pack.variants == (replace(variants[0].level, id="mine"), variants[1].level)


def test_an_id_that_is_taken_gets_a_number(variants):
    pack = replace(PACK, levels=(DRAWN, replace(DRAWN, id="drawn-expert")))
    assert with_variants(pack, variants).variants[0].id == "drawn-expert-2"


def test_refusals(variants):
    with pytest.raises(InvalidValueError, match="itself a variant"):
        make_variants(with_variants(PACK, variants), "drawn-expert")
    with pytest.raises(InvalidValueError, match="only one skill"):
        make_variants(replace(PACK, skills=(REGULAR,)), "drawn")
