import pytest

from solver_core.counting.jump_reach import jump_reach
from solver_core.design.generate.search import generate_levels
from solver_core.design.generate.settings import GeneratorSettings
from solver_core.design.generate.terrain_limits import TerrainLimits, comfortable_gap
from solver_core.errors import InvalidValueError
from solver_core.model import AGILE, RUNNER, TANK, Character
from tests.solver_core.design.generate.checks import assert_valid


@pytest.mark.parametrize(
    ("character", "widest", "comfortable"), [(TANK, 4, 4), (RUNNER, 9, 9), (AGILE, 15, 12)]
)
def test_generated_pits_count_on_half_of_an_air_jump(character, widest, comfortable):
    assert (jump_reach(character).widest_gap, comfortable_gap(character)) == (widest, comfortable)


@pytest.mark.parametrize(
    ("traits", "size"),
    [
        ({"width": 4, "height": 6}, (30, 36)),
        ({"width": 3, "height": 2, "climb": False}, (30, 28)),
        ({"rise": (2, 1, 0), "descent": (0, 1, 3), "jump_height": 0}, (40, 14)),
        ({"descent": (1, 2)}, (40, 14)),
    ],
)
def test_levels_are_made_for_large_bodies_and_for_arcs(traits, size):
    hero, (width, height) = Character("hero", **traits), size
    wanted = GeneratorSettings(
        (0.3,), width=width, height=height, characters=(hero,), evaluations=8
    )
    assert TerrainLimits.of(wanted).wall == jump_reach(hero).highest_wall
    [made] = generate_levels(wanted).levels
    assert_valid(made.level, [hero])
    assert made.difficulties[0] > 0.1


def test_a_body_as_wide_as_the_level_is_refused():
    with pytest.raises(InvalidValueError, match="giant has no room to move in a level 4 columns"):
        GeneratorSettings((0.3,), width=4, characters=(Character("giant", width=4),))
