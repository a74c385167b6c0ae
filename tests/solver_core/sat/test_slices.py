import pytest

from solver_core.counting.graph import build_graph
from solver_core.counting.solver import LevelSolver
from solver_core.model import AGILE
from solver_core.runtime.job import Job
from solver_core.sat import slices
from tests.benchmarks.levels import SCREEN
from tests.solver_core.sat.cases import MECHANICS, PACK, counts


def passes(level, character, budget):
    graph = build_graph(level, character, Job())
    return list(slices.count_in_slices(graph, level.enemies, character, budget, Job()))


@pytest.mark.parametrize("pack", [PACK, MECHANICS], ids=["rules", "mechanics"])
def test_it_gives_the_worked_counts(pack):
    winning = {(level.id, id_): count for level, id_, count in counts("winning", 0, 10**999, pack)}
    cases = counts("total", 1, 10**60, pack)
    cases = [case for case in cases if case[0].enemies or case[0].lifts][::3]
    assert len(cases) > 10
    for level, id_, total in cases:
        budget = LevelSolver(level, pack.characters).budget(Job())
        *_, found = passes(level, pack.character(id_), budget)
        assert found[1:] == (winning[level.id, id_], total, None), (level.id, id_)


def test_with_little_memory_it_takes_more_passes(monkeypatch):
    first, whole = passes(SCREEN, AGILE, 60)
    monkeypatch.setattr(slices, "_MOST_REMAINDERS", 5000)
    *partial, last = passes(SCREEN, AGILE, 60)
    assert (last, partial[0], len(partial)) == (whole, first, 2)
    assert all(each.total == whole.total % each.modulus for each in partial)
