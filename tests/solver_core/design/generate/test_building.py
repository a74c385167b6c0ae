from dataclasses import replace
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from solver_core.design.generate.building import Segment, build
from solver_core.design.generate.enemies import enemy_types
from solver_core.design.generate.layout import Slot, layouts_for, overlap, shape_of
from solver_core.design.generate.mechanics import Mechanic, mechanics_in
from solver_core.design.generate.operators import GeneticOperators
from solver_core.design.generate.settings import (
    PATROLLING,
    EnemyBehaviour,
    GeneratorSettings,
    Ingredient,
    Species,
)
from solver_core.design.generate.terrain import METHODS
from solver_core.design.generate.terrain_limits import TerrainLimits
from solver_core.design.generate.themes import PLAIN
from solver_core.model import STARTER_CHARACTERS, Character, Tile
from solver_core.movement.movers import covered_cells
from tests.effort import examples
from tests.solver_core.design.generate.checks import assert_valid, difficulties, shared_cells
from tests.strategies import characters

LETTERS = {
    Ingredient.PLATFORMS: "=",
    Ingredient.LADDERS: "H",
    Ingredient.SPRINGS: "!",
    Ingredient.SPIKES: "^",
    Ingredient.BRICKS: "%",
    Ingredient.KEYS: "abcABC",
    Ingredient.COINS: "o",
    Ingredient.HEARTS: "+",
    Ingredient.SLOPES: "/",
    Ingredient.WATER: "~",
}
briefs = st.builds(
    GeneratorSettings,
    st.just((0.3,)),
    width=st.integers(5, 90),
    height=st.integers(3, 40),
    seed=st.integers(0, 1000),
    teaches=st.booleans(),
    characters=st.just(STARTER_CHARACTERS) | st.tuples(characters()),
    ingredients=st.just(frozenset(Ingredient)) | st.frozensets(st.sampled_from(Ingredient)),
)
LOW_ROOF_OVER_SAWS = GeneratorSettings(
    (0.3,),
    width=58,
    height=9,
    seed=104,
    teaches=False,
    characters=(
        Character("hero", speed=1, jump_height=0, jump_distance=2, climb=False, swim=False),
    ),
    ingredients=frozenset(Ingredient),
)


def genes_of(settings):
    return GeneticOperators(layouts_for(settings)[0], enemy_types(settings), Random(settings.seed))


def random_level(settings, hazard_rate=1.0):
    genes = genes_of(settings)
    return build(genes.layout, genes.fresh(hazard_rate))


def alone(method, intensity, style):
    settings = GeneratorSettings((0.3,), width=20, ingredients=frozenset(Ingredient))
    layout = replace(
        layouts_for(settings)[0], slots=(Slot(0, 4, 12, ()),), limits=TerrainLimits.of(settings)
    )
    return build(replace(layout, theme=PLAIN), (Segment(method, intensity, style, 0),))


@examples(100)
@given(briefs)
@example(LOW_ROOF_OVER_SAWS)
def test_any_genome_gives_a_tidy_level_of_the_chosen_tiles(settings):
    level = random_level(settings)
    assert (level.width, level.height, level.moves) == (settings.width, settings.height, None)
    allowed = ".#G" + "".join(LETTERS.get(each, "") for each in settings.ingredients)
    assert set("".join(level.rows)) <= set(allowed)
    if Ingredient.GAPS not in settings.ingredients:
        assert "." not in level.rows[-1]
    for kind in ("lifts", "portals", "checkpoints"):
        assert kind in settings.ingredients or not getattr(level, kind)
    assert level.find(Tile.GOAL)
    x, y = level.start
    assert level.tile((x, y + 1)) is Tile.SOLID
    routes = [(x, y) for each in level.enemies for x, y in covered_cells(each).tolist()]
    assert all(level.tile(cell) in (Tile.EMPTY, Tile.COIN) for cell in routes), "a buried enemy"
    hazards = routes + level.find(Tile.SPIKES)
    assert not [cell for cell in hazards if abs(cell[0] - x) < 2 and abs(cell[1] - y) < 3]


@examples(25)
@given(briefs)
def test_anyone_can_cross_the_plain_level_that_a_search_falls_back_on(settings):
    genes = genes_of(settings)
    assert_valid(build(genes.layout, genes.plain()), settings.characters)


@pytest.mark.parametrize("method", METHODS)
def test_a_segment_of_no_intensity_is_harmless(method):
    for style in range(2):
        level = alone(method, 0, style)
        assert_valid(level, STARTER_CHARACTERS)
        assert max(difficulties(level, STARTER_CHARACTERS)) < 0.03


def test_pits_hurt_tank_and_roof_spikes_hurt_the_high_jumpers():
    tank, _, agile = difficulties(alone("gaps", 3, 1), STARTER_CHARACTERS)
    assert tank > 0.3 > 0.05 > agile
    tank, runner, agile = difficulties(alone("tunnel", 3, 0), STARTER_CHARACTERS)
    assert min(runner, agile) > 0.05 > tank


def test_the_gate_cannot_be_passed_without_its_key():
    level = alone("vault", 0, 0)
    keyless = level.with_tiles(dict.fromkeys(level.find(Tile.KEY_A), Tile.EMPTY))
    assert difficulties(keyless, STARTER_CHARACTERS) == [1, 1, 1]


def test_enemies_come_from_the_chosen_pool():
    def enemies(**choices):
        settings = GeneratorSettings((0.5,), teaches=False, **choices)
        levels = [random_level(replace(settings, seed=seed)) for seed in range(12)]
        return [enemy for level in levels for enemy in level.enemies]

    assert enemies(species=frozenset()) == []
    passive = enemies(behaviours=frozenset({EnemyBehaviour.PASSIVE}))
    assert {(each.speed, each.spiky) for each in passive} == {(0, False), (1, False)}
    fierce = enemies(
        behaviours=frozenset({EnemyBehaviour.AGGRESSIVE}), species=frozenset(PATROLLING)
    )
    assert {(each.speed, each.spiky) for each in fierce} == {(6, False), (3, False), (2, True)}
    hoppers = enemies(species=frozenset({Species.HOPPERS}))
    assert {each.at[0] == each.to[0] for each in hoppers} == {True}


def test_a_level_has_its_lesson_and_nothing_that_comes_later():
    settings, known = GeneratorSettings((0.3,) * len(Mechanic)), set()
    for layout in layouts_for(settings):
        genes = GeneticOperators(layout, enemy_types(settings), Random(0))
        for _ in range(5):
            assert mechanics_in([build(layout, genes.fresh(1))]) - known == {layout.lesson}
        known.add(layout.lesson)


def test_a_checkpoint_holds_the_keys_of_the_gates_before_it():
    settings = GeneratorSettings((0.3,), width=26)
    slots = Slot(0, 4, 12, ()), Slot(0, 16, 6, ())
    layout = replace(layouts_for(settings)[0], slots=slots, limits=TerrainLimits.of(settings))
    gate, camp = Segment("vault", 0, 0, 0), Segment("camp", 0, 0, 0)
    assert [each.keys for each in build(layout, (gate, camp)).checkpoints] == ["a"]


def test_a_tall_level_winds_upward():
    level = random_level(GeneratorSettings((0.3,), width=24, height=50))
    assert level.start[1] > 40
    assert max(y for _, y in level.find(Tile.GOAL)) < 13


def test_crossover_swaps_whole_segments():
    genes = genes_of(GeneratorSettings((0.3,), width=120))
    mother, father = genes.fresh(0.5), genes.fresh(0.5)
    child = genes.cross(mother, father)
    assert child != mother
    assert all(own in pair for own, *pair in zip(child, mother, father, strict=True))


def test_overlap_is_the_share_of_cells():
    a, b = (random_level(GeneratorSettings((0.3,), seed=seed)) for seed in (1, 2))
    assert overlap(shape_of(a), shape_of(b)) == shared_cells(a, b)


def test_a_thousand_levels_get_a_thousand_names():
    layouts = layouts_for(GeneratorSettings((0.3,) * 1000, width=8, height=4))
    titles = [title for each in layouts for title in (each.title, each.spare_title)]
    assert len({each.id for each in titles}) == len({each.name for each in titles}) == 2000
