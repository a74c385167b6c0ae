"""Drawn levels whose findings can be told by eye."""

import threading
from dataclasses import replace

import pytest

from solver_core.analysis.cache import AnalysisCache
from solver_core.analysis.findings import Choke, Floor, Score
from solver_core.analysis.route_tree import build_route_tree
from solver_core.analysis.scores import choke_score, strength_score
from solver_core.analysis.traps import find_traps
from solver_core.counting.solver import LevelSolver
from solver_core.model import AGILE, TANK, Enemy, Rect
from solver_core.runtime.job import Cancelled, Job
from tests.solver_core.analysis.brute_force import HERO, analysis_of, level_of


def test_a_hole_is_a_trap_only_without_the_key_to_its_door():
    level = level_of("a.S...G", "###.###", "###.###", "###.###", "###.AG#", "#######")
    [trap] = find_traps(analysis_of(level), Job())
    assert (trap.cells, trap.always) == (((3, 4),), False)


def test_having_lost_hearts_is_no_trap():
    level = level_of("########", "S.^..^.G", "########")
    assert find_traps(analysis_of(level, TANK), Job()) == []


def test_a_hole_beyond_the_budget_is_no_trap():
    rows = ("......S.G", "#.#######", "#.#######", "#.#######", "#########")
    assert find_traps(analysis_of(level_of(*rows)), Job())
    assert not find_traps(analysis_of(level_of(*rows, moves=4)), Job())


def test_the_tree_tries_the_nearest_first_and_tells_floors_apart_by_keys():
    level = level_of(
        "############",
        "#.........##",
        "#.........##",
        "#a...S....AG",
        "###.###.####",
        "###.###.####",
        "###.###.####",
        "###.########",
        "############",
    )
    tree = build_route_tree(analysis_of(level), Job())
    [solution] = tree.search.solutions
    assert [stretch.keys for stretch in solution[:-1]][0 :: len(solution) - 2] == ["", "A"]
    assert solution[-1] == Floor(Rect(11, 3, 1, 1), is_goal=True)
    assert tree.search.visited[: len(solution)] == list(solution)
    holes = {(each.area.x, each.keys) for each in tree.search.visited if not each.leads_to_goal}
    assert holes == {(3, ""), (7, ""), (3, "A"), (7, "A")}


def test_strength_weighs_kinds_and_speeds_against_abilities():
    enemies = [
        Enemy((2, 1), (3, 1), 2),
        Enemy((4, 1), (4, 1), 9, spiky=True),
        Enemy((2, 0), (4, 0), 12),
    ]
    level = level_of("......", "S....G", "######", enemies=enemies)
    assert strength_score(level, AGILE, 0.4) == pytest.approx((1 * 2 + 2 * 1 + 1.5 * 5, 5 * 0.6))
    assert strength_score(level, TANK, 0, enemy_skill=2).net == 23 - 7


def test_a_tunnel_is_one_choke_point_and_counts_for_whoever_is_nearer():
    level = level_of("S" + "." * 18 + "G", "#" * 20, enemies=[Enemy((17, 0), (18, 0))])
    two = ((2, 0), (2, -1))
    chokes = [Choke(2, two), Choke(3, ((3, 0),)), Choke(15, ((15, 0), (15, -1)))]
    assert choke_score(level, HERO, chokes) == Score(against=2 / 3, in_favour=1)


def test_the_cache_takes_over_from_a_cancelled_thread_and_then_remembers():
    cache = AnalysisCache(LevelSolver(level_of("S...G", "##.##"), [replace(HERO, hearts=2)]))
    begun, found = threading.Event(), []

    def give_up(*_):
        begun.set()
        raise Cancelled

    def ask_later():
        begun.wait()
        found.append(cache.flow("hero", 0.25, Job()))

    thread = threading.Thread(target=ask_later)
    thread.start()
    with pytest.raises(Cancelled):
        cache.flow("hero", 0.25, Job(give_up))
    thread.join()
    assert found[0] is cache.flow("hero", 0.25, Job(give_up))
