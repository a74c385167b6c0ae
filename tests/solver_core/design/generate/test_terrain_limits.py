import pytest

from solver_core.counting.jump_reach import jump_reach
from solver_core.design.generate.terrain_limits import comfortable_gap
from solver_core.model import AGILE, RUNNER, TANK


@pytest.mark.parametrize(
    ("character", "widest", "comfortable"), [(TANK, 4, 4), (RUNNER, 9, 9), (AGILE, 15, 12)]
)
def test_generated_pits_count_on_half_of_an_air_jump(character, widest, comfortable):
    assert (jump_reach(character).widest_gap, comfortable_gap(character)) == (widest, comfortable)
