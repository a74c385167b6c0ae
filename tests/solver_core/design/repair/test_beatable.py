from dataclasses import replace

import pytest

from solver_core.design.repair import Outcome, make_beatable
from solver_core.design.repair.search import RepairSearch
from solver_core.design.repair.work_meter import RepairLimits
from solver_core.model import (
    RUNNER,
    STARTER_CHARACTERS,
    TANK,
    Character,
    Enemy,
    Mark,
    MarkRule,
    Pack,
    Rect,
    Status,
)
from solver_core.runtime.job import Cancelled, Job
from tests.benchmarks.levels import mario
from tests.solver_core.analysis.brute_force import level_of
from tests.solver_core.design.repair.worlds import all_win

WALL = level_of(
    "..........",
    ".....#....",
    ".....#....",
    "S....#...G",
    "##########",
)
WALKER = Character("walker", jump_height=0)


def repair(level, *characters, **options):
    """For the first of the characters, by default the Tank."""
    characters = characters or STARTER_CHARACTERS
    pack = Pack(levels=(level,), characters=characters)
    found = make_beatable(pack, level.id, characters[0].id, **options)
    for proposal in found.proposals:
        assert all_win(proposal.level, characters, [characters[0].id])
    return found


def walls_at(*columns, width, height=8):
    rows = ["." * width] * (height - 2) + ["S" + "." * (width - 2) + "G", "#" * width]
    cells = [(x, y) for x in columns for y in range(height - 4, height - 1)]
    return level_of(*rows).with_tiles(dict.fromkeys(cells, "#"))


def test_a_wall_takes_one_change_in_three_different_places():
    found = repair(WALL)
    assert (found.size, found.proved_smallest) == (1, True)
    assert found.note == "Proved smallest within the whole level."
    assert len({proposal.difference.cells[0] for proposal in found.proposals}) == 3
    for proposal in found.proposals:
        assert proposal.before.results["tank"].status is Status.UNBEATABLE
        assert set(proposal.after.results["tank"].clear) == {0.1, 0.25, 0.4}


def test_the_same_request_gives_the_same_proposals():
    level = walls_at(5, 12, width=20)
    assert repair(level).proposals == repair(level).proposals


def test_a_beatable_level_needs_nothing():
    found = repair(WALL, RUNNER)
    assert (found.outcome, found.proposals) == (Outcome.NOT_NEEDED, ())


@pytest.mark.parametrize("guessing", [True, False])
def test_a_wide_gap_takes_a_chain_of_changes_which_z3_can_find_unaided(guessing, monkeypatch):
    if not guessing:
        monkeypatch.setattr(RepairSearch, "guess", lambda *_, **__: None)
    level = level_of("S...............G", "##.............##")
    found = repair(level, TANK)
    assert (found.size, found.proved_smallest) == (2, True)


def test_a_tall_body_needs_a_tall_tunnel():
    level = level_of("..###..", "..###..", "S.###.G", "#######", ceiling=True)
    found = repair(level, Character("tall", height=2))
    assert (found.size, found.proved_smallest) == (6, True)


def test_room_is_made_for_a_body_that_does_not_fit_at_the_start():
    found = repair(level_of("#...", "S..G", "####"), Character("tall", height=2))
    assert [p.sentences for p in found.proposals] == [("Remove the solid tile at column 0, row 0",)]


def test_spikes_are_removed_only_as_far_as_the_hearts_need():
    found = repair(level_of("S^^^^G", "######", ceiling=True), replace(WALKER, hearts=3))
    assert (found.size, found.proved_smallest) == (2, True)
    assert all("spikes" in sentence for sentence in found.proposals[0].sentences)


def test_the_only_repair_is_refused_if_it_blocks_another_character():
    # The walker needs the hole bridged. The diver cannot survive the spikes, so needs it open.
    level = level_of("S.^G#", "#.###", "#.###", "#H###", "#G###", ceiling=True)
    walker = replace(WALKER, climb=False, hearts=2, forward_only=True)
    diver = replace(WALKER, id="diver")
    only_the_hole = (Rect(0, 0, 5, 1), Rect(0, 1, 1, 4), Rect(2, 1, 3, 4), Rect(1, 2, 1, 3))
    level = replace(level, locks=only_the_hole)
    assert repair(level, walker).size == 1
    found = repair(level, walker, diver)
    assert (found.outcome, found.bound.at_least) == (Outcome.NONE_FOUND, float("inf"))


def test_locked_cells_stay():
    level = replace(WALL, locks=(Rect(3, 0, 7, 5),))
    found = repair(level)
    assert found.proposals
    assert not any(level.is_locked(cell) for p in found.proposals for cell in p.difference.cells)


def test_with_everything_locked_none_is_found():
    found = repair(replace(WALL, locks=(Rect(0, 0, 10, 5),)))
    assert (found.outcome, found.proposals, found.proved_smallest) == (
        Outcome.NONE_FOUND,
        (),
        False,
    )
    assert found.note.startswith("None found: proved that no change of solid tiles")
    assert found.note.endswith("within the whole level will do. Locked regions were left alone.")


def test_a_repair_spares_a_mark_if_it_can_and_else_says_so():
    over_the_wall = Mark(MarkRule.CLOSED, Rect(5, 0, 1, 2), ("tank",))
    found = repair(replace(WALL, marks=(over_the_wall,)), TANK)
    assert found.proposals[0].sentences[0].startswith("Remove the solid tile at column 5")
    assert "intent" not in found.proposals[0].note
    past_the_wall = replace(over_the_wall, area=Rect(7, 0, 1, 4))
    found = repair(replace(WALL, marks=(past_the_wall,)), TANK)
    assert found.proposals
    assert all("intent: Tank gets to the closed area" in each.note for each in found.proposals)


def test_doors_keys_and_goals_stay():
    found = repair(level_of("S.A.aG", "######", ceiling=True), WALKER)
    assert found.outcome is Outcome.NONE_FOUND


def test_only_the_enemies_in_the_way_are_removed():
    guards = (Enemy((2, 0), (3, 0)), Enemy((0, 2), (4, 2)), Enemy((6, 0), (6, 0)))
    level = level_of("S.......G", "#########", "#########", ceiling=True, enemies=guards)
    found = repair(level, WALKER)
    assert (found.size, found.proved_smallest) == (2, True)
    assert found.proposals[0].level.enemies == (guards[1],)


def test_one_tile_beats_removing_two_enemies():
    guards = (Enemy((3, 0), (3, 0)), Enemy((4, 0), (4, 0)))
    level = level_of("S.....", "######", "#....G", "######", enemies=guards).with_tiles(
        {(5, 0): "G"}
    )
    found = repair(level, WALKER)
    assert found.size == 1
    assert found.proposals[0].level.enemies == guards


def test_a_long_row_of_still_enemies_is_proved_as_spikes_would_be():
    guards = tuple(Enemy((x, 0), (x, 0)) for x in range(2, 12))
    found = repair(level_of("S" + "." * 12 + "G", "#" * 14, ceiling=True, enemies=guards), TANK)
    assert (found.size, found.proved_smallest) == (8, True)


def test_a_lock_on_its_route_keeps_an_enemy():
    level = level_of("S...G", "#####", ceiling=True, enemies=(Enemy((1, 0), (3, 0)),))
    assert repair(level, WALKER).size == 1
    locked = replace(level, locks=(Rect(3, 0, 1, 1), Rect(0, 1, 5, 1)))
    assert repair(locked, WALKER).outcome is Outcome.NONE_FOUND


def test_a_tight_budget_gets_a_short_cut_and_advice():
    level = level_of("S.......", "#######.", "G.......", "########", moves=6)
    found = repair(level, WALKER)
    assert (found.size, found.proved_smallest) == (1, True)
    assert found.proposals[0].level.moves == 6
    assert "A larger budget would do" in found.note


def test_a_budget_that_no_tiles_can_meet_is_proved_hopeless():
    found = repair(level_of("S......G", "########", moves=6), WALKER)
    assert (found.outcome, found.bound.at_least) == (Outcome.NONE_FOUND, float("inf"))


def test_a_draft_says_what_it_lacks():
    found = repair(replace(WALL, start=None))
    assert (found.outcome, found.note) == (
        Outcome.NONE_FOUND,
        "None found. The level has no start.",
    )


def test_a_level_too_large_to_search_whole_gets_a_window_for_each_blockage():
    found = repair(walls_at(30, 150, width=200), TANK, limits=RepairLimits(whole_level_states=0))
    assert (found.size, found.proved_smallest) == (2, True)
    assert found.note == "Proved smallest within columns 9–49; columns 129–169."


def test_a_search_that_runs_out_of_effort_claims_no_proof():
    guards = (Enemy((2, 0), (3, 0)), Enemy((6, 0), (5, 0)))
    level = level_of("S.......G", "#########", ceiling=True, enemies=guards)
    found = repair(level, WALKER, limits=RepairLimits(to_prove=0))
    assert (found.size, found.proved_smallest, found.note) == (2, False, "Not proved smallest.")


def test_with_no_time_none_is_found_and_nothing_is_claimed():
    found = repair(WALL, limits=RepairLimits(timeout=0))
    assert (found.outcome, found.bound) == (Outcome.NONE_FOUND, None)
    assert "may still exist" in found.note


def test_cancel_stops_it_midway():
    job = Job(lambda _, text: text.startswith("Looking") and job.cancel())
    with pytest.raises(Cancelled):
        repair(WALL, job=job)


@pytest.mark.slow
def test_mario_takes_three_changes_for_the_tank(shared_levels):
    found = repair(mario())
    assert (found.size, found.proved_smallest, found.bound.window.is_whole) == (3, True, True)
