import pytest

from solver_core.counting import analyze_level
from solver_core.model import Character, Status
from tests.solver_core.formats.projects import notes_in, thing

HEROES = [Character("tall", height=2), Character("wide", width=2)]
ROCK = "1" * 14
ROOMS = [ROCK, "1.111111111111", ROCK, *["1.......1....1"] * 2, ROCK]
ENDS = thing("player", 1, 4), thing("exit", 12, 4), thing("marker", 9, 4, name="far")
PORTALS = [thing(kind, 4, 4, to="far", key="gold") for kind in ("door", "portal")]
BEYOND, WALLED_IN = thing("key", 7, 4, name="gold"), thing("key", 1, 1, name="gold")


@pytest.mark.parametrize("portal", PORTALS)
@pytest.mark.parametrize(("key", "status"), [(BEYOND, Status.OK), (WALLED_IN, Status.UNBEATABLE)])
def test_a_portal_needs_its_key_and_is_no_obstacle_without_it(level_of, portal, key, status):
    level = level_of(*ENDS, portal, key, ground=[*ROOMS, *[ROCK] * 4], characters=HEROES)
    results = analyze_level(level, HEROES, (), counts=False).results
    assert [it.status for it in results.values()] == [status, status]


@pytest.mark.parametrize(("keys", "why"), [([], "key is not in the level"), ([BEYOND], "no room")])
def test_a_lock_that_cannot_be_built_is_noted(game, keys, why):
    imported = game(*ENDS, PORTALS[1], *keys, ground=ROOMS, characters=HEROES)
    assert [it.to for it in imported.pack.levels[0].portals] == [(9, 4)]
    assert why in notes_in(imported)
