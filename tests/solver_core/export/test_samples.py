from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from editor.cli.main import main
from solver_core.counting import analyze_level
from solver_core.formats.pack import load_pack
from solver_core.model import ENTITY_KINDS, Status, Tile
from solver_core.runtime.folders import resource

PATH = resource("samples", "tour.leap")
TOUR = load_pack(PATH)


@cache
def analysed(level):
    return analyze_level(level, TOUR.characters, [0.25], counts=False)


def winners(level):
    return [id_ for id_, result in analysed(level).results.items() if result.status is Status.OK]


def test_the_tour_rises_in_difficulty():
    curve = [analysed(level).difficulty(0.25) for level in TOUR.levels]
    assert len(curve) == 16
    assert all(later > earlier + 0.01 for earlier, later in pairwise(curve))


def test_the_tour_is_beatable_and_has_no_traps():
    assert main(["check", str(PATH), "--no-traps"]) == 0


def test_the_tour_uses_every_tile_and_kind_of_entity():
    assert {tile for level in TOUR.levels for row in level.rows for tile in row} == set(Tile)
    assert {type(each) for level in TOUR.levels for each in level.entities} == set(ENTITY_KINDS)
    sprites = {level.kind_of(enemy) for level in TOUR.levels for enemy in level.enemies}
    assert sprites >= {"walker", "spiky", "flying", "flying_spiky"}


@pytest.mark.parametrize(
    ("level_id", "kind"),
    [("ferry-crossing", "lifts"), ("hall-of-doors", "portals"), ("hall-of-doors", "springs")],
)
def test_a_level_needs_the_entities_that_it_teaches(level_id, kind):
    assert set(winners(replace(TOUR.level(level_id), **{kind: ()}))) <= {"agile"}


@pytest.mark.parametrize(("tile", "plain"), [(Tile.SLOPE, Tile.SOLID), (Tile.WATER, Tile.EMPTY)])
def test_the_millpond_needs_its_slopes_and_water(tile, plain):
    level = TOUR.level("millpond")
    assert "runner" not in winners(level.with_tiles(dict.fromkeys(level.find(tile), plain)))


def test_the_checkpoints_are_in_force_for_everyone():
    for level in (level for level in TOUR.levels if level.checkpoints):
        legs = {len(result.legs) for result in analysed(level).results.values()}
        assert legs == {len(level.checkpoints) + 1}


def test_the_characters_differ():
    assert winners(TOUR.level("rush-hour")) == ["runner"]
    assert winners(TOUR.level("chimneys")) == ["agile"]
    results = analysed(TOUR.level("brickworks")).results
    assert max(results, key=lambda id_: results[id_].clear[0.25]) == "tank"


def test_widening_the_first_gap_stops_tank_first():
    def widened(cells):
        hole = {(22 + x, y): Tile.EMPTY for x in range(cells) for y in range(10, 14)}
        return TOUR.levels[0].with_tiles(hole)

    assert winners(widened(1)) == ["tank", "runner", "agile"]
    assert winners(widened(2)) == ["runner", "agile"]
