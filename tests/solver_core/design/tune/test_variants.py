from dataclasses import replace
from statistics import fmean

import pytest

from solver_core.design.tune.variants import make_variants, with_variants
from solver_core.errors import InvalidValueError
from solver_core.formats.pack import dump_pack, parse_pack
from solver_core.model import REGULAR, Rect
from tests.solver_core.design.generate.checks import assert_valid, difficulties
from tests.solver_core.design.tune.levels import DRAWN, PACK


@pytest.fixture(scope="module")
def variants():
    return [each.level for each in make_variants(PACK, "drawn").proposals]


def test_every_skill_meets_the_same_clear_chance(variants):
    regular = fmean(difficulties(DRAWN, PACK.characters))
    assert [each.variant_slip for each in variants] == [0.1, 0.4]
    for each in variants:
        slip = each.variant_slip
        assert abs(fmean(difficulties(DRAWN, PACK.characters, slip)) - regular) > 0.15
        assert fmean(difficulties(each, PACK.characters, slip)) == pytest.approx(regular, abs=0.03)
        assert_valid(each, PACK.characters)


def test_a_miss_names_the_skills_and_the_locks():
    offer = make_variants(PACK.with_level(replace(DRAWN, locks=(Rect(0, 0, 40, 9),))), "drawn")
    assert offer.missed
    assert offer.note.startswith("Missed for expert and novice.")
    assert "Locked regions ruled out" in offer.limits


def test_they_are_kept_outside_the_order_of_play(variants):
    pack = with_variants(PACK, variants)
    assert pack.levels == (DRAWN,)
    assert [each.id for each in pack.variants_of("drawn")] == ["drawn-expert", "drawn-novice"]
    assert parse_pack(dump_pack(pack), "pack.leap") == pack


def test_making_them_again_replaces_them_under_their_ids(variants):
    edited = replace(variants[0], id="mine", enemies=())
    pack = with_variants(replace(PACK, variants=(edited,)), variants)
    assert pack.variants == (replace(variants[0], id="mine"), variants[1])


def test_an_id_that_is_taken_gets_a_number(variants):
    pack = replace(PACK, levels=(DRAWN, replace(DRAWN, id="drawn-expert")))
    assert with_variants(pack, variants).variants[0].id == "drawn-expert-2"


def test_refusals(variants):
    with pytest.raises(InvalidValueError, match="itself a variant"):
        make_variants(with_variants(PACK, variants), "drawn-expert")
    with pytest.raises(InvalidValueError, match="only one skill"):
        make_variants(replace(PACK, skills=(REGULAR,)), "drawn")
