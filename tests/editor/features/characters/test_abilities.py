from editor.features.characters.abilities import abilities
from solver_core.counting.jump_reach import jump_reach
from solver_core.model import AGILE, Character


def test_only_what_is_unusual_is_named():
    assert abilities(AGILE) == "Jump 3↑ 6→, air jump, wall jump, dash 3"
    crab = Character("crab", jump_height=0, swim=False, width=2)
    assert abilities(crab) == "No jump, cannot swim, body 2×1"


def test_arcs_are_given_as_their_reach():
    hero = Character("hero", rise=(2, 1, 0), descent=(0, 1, 2))
    gap, wall = jump_reach(hero)
    assert abilities(hero).startswith(f"Jump {wall}↑ {gap}→")
