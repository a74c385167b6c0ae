"""The threaded solver and its caches."""

import threading
import time
import weakref
from dataclasses import replace

import pytest

from solver_core.counting import analyze_level, exact
from solver_core.live import scheduler, steps
from solver_core.live.level_results import SolverStage
from solver_core.live.scheduler import LiveLimits, LiveSolver
from solver_core.model import RUNNER, STARTER_CHARACTERS, TANK, Pack, Status
from solver_core.runtime.disk_cache import DiskCache
from solver_core.runtime.job import Job
from tests.benchmarks.levels import SCREEN, stretched

PATIENCE = 300
WIDER = replace(
    SCREEN.with_tiles({(x, y): "." for x in range(12, 19) for y in (12, 13)}), id="wide"
)
PACK = Pack(levels=(SCREEN, WIDER, replace(SCREEN, id="draft", start=None)))
ALWAYS_SLOW = LiveLimits(quick_count=0)
ENDLESS = replace(stretched(SCREEN, 600), moves=3000)


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts solvers that share a result cache of the test's own."""
    monkeypatch.setattr(scheduler, "cache_folder", lambda: tmp_path)
    solvers = []

    def start(on_change=lambda: None, **options):
        solvers.append(LiveSolver(on_change, **options))
        return solvers[-1]

    yield start
    for solver in solvers:
        solver.close()


@pytest.fixture
def taken(monkeypatch):
    """Each step begun, as (level id, stage)."""
    log, take = [], steps.take_step

    def logged(entry, step, *rest):
        log.append((entry.level.id, step.stage))
        return take(entry, step, *rest)

    monkeypatch.setattr(steps, "take_step", logged)
    return log


def settled(solver, pack, focus=SCREEN.id, slip=0.25):
    solver.update(pack, focus, slip)
    assert solver.wait(PATIENCE)
    return {level.id: solver.analysis(level.id) for level in pack.all_levels}


def fresh(pack, slip=0.25):
    return {level.id: analyze_level(level, pack.characters, [slip]) for level in pack.all_levels}


def test_the_figures_equal_a_fresh_analysis(start):
    solver = start()
    assert settled(solver, PACK) == fresh(PACK)
    assert solver.progress() == (True, 3, 3, None, False, None)


def test_a_drag_that_outruns_the_solver_still_gets_true_figures(start, monkeypatch):
    solver = start(workers=1, limits=LiveLimits(drag_grace_seconds=PATIENCE))
    take, edits = steps.take_step, []
    settled(solver, PACK)

    def drag():
        edits.append(WIDER.with_tiles({(len(edits), 0): "#"}))
        solver.update(PACK.with_level(edits[-1]), WIDER.id, 0.25, dragging=len(edits) > 1)

    def overtake_every_step(entry, step, *rest):
        if solver.overtaken() is None:
            drag()
        else:
            seen.append(solver.overtaken())
        return take(entry, step, *rest)

    seen = []
    monkeypatch.setattr(steps, "take_step", overtake_every_step)
    drag()
    assert solver.wait(PATIENCE)
    assert len(edits) > 3
    assert seen[0] == analyze_level(edits[0], PACK.characters, [0.25], counts=False)
    assert solver.analysis(WIDER.id) == analyze_level(edits[-1], PACK.characters, [0.25])
    solver.update(PACK, WIDER.id, 0.25)
    assert solver.overtaken() is None


def test_an_overtaken_edit_gives_way_when_the_drag_pauses(start, monkeypatch):
    solver, take, begun = start(), steps.take_step, threading.Event()

    def never_finish_the_wide_one(entry, step, disk, quick_count, job):
        while entry.level is WIDER:
            begun.set()
            job.check()
            time.sleep(0.005)
        return take(entry, step, disk, quick_count, job)

    monkeypatch.setattr(steps, "take_step", never_finish_the_wide_one)
    solver.update(Pack(levels=(WIDER,)), WIDER.id, 0.25)
    assert begun.wait(PATIENCE)
    last = Pack(levels=(replace(SCREEN, id=WIDER.id),))
    solver.update(last, WIDER.id, 0.25, dragging=True)
    assert solver.wait(PATIENCE)
    assert {WIDER.id: solver.analysis(WIDER.id)} == fresh(last)


def test_a_result_that_arrives_after_a_newer_edit_is_never_shown(start, monkeypatch):
    older, newer = (Pack(levels=(SCREEN.with_tiles({(x, 11): "^"}),)) for x in (5, 9))
    assert fresh(older) != fresh(newer)
    take, computed, edited, shown = steps.take_step, threading.Event(), threading.Event(), []

    def hold_the_older_chance(entry, step, *rest):
        record = take(entry, step, *rest)
        if step.stage is SolverStage.CHANCE and not edited.is_set():
            computed.set()
            edited.wait(PATIENCE)
        return record

    def look():
        if edited.is_set():
            shown.append(solver.analysis(SCREEN.id))

    monkeypatch.setattr(steps, "take_step", hold_the_older_chance)
    solver = start(look, workers=1)
    solver.update(older, SCREEN.id, 0.25)
    assert computed.wait(PATIENCE)
    solver.update(newer, SCREEN.id, 0.25)
    at_once = solver.analysis(SCREEN.id)
    edited.set()
    assert solver.wait(PATIENCE)
    assert (at_once, shown[0]) == (None, None), "before and after the older chance was stored"
    assert shown[-1] == fresh(newer)[SCREEN.id]


def test_only_the_open_level_keeps_its_graphs(start):
    solver = start(workers=1, disk_cache=False)
    settled(solver, PACK)

    def graph_of(level):
        graph = solver.graphs.solver(level, PACK.characters).graph(TANK.id, Job())
        return weakref.ref(graph.states)

    opened, other = graph_of(SCREEN), graph_of(WIDER)
    assert opened() is graph_of(replace(SCREEN, name="Renamed"))() is not None
    assert other() is None
    settled(solver, PACK.with_level(SCREEN.with_tiles({(5, 11): "^"})))
    assert opened() is None


def test_the_open_level_goes_first_and_in_stages(start, taken):
    settled(start(workers=1), PACK, focus="wide")
    stages = [stage for level_id, stage in taken if level_id == "wide"]
    assert all(level_id == "wide" for level_id, _ in taken[: len(stages)])
    assert stages == sorted(stages, key=lambda stage: stage.value)


def test_an_undo_a_rename_and_a_new_colour_cost_nothing(start, taken):
    solver = start(disk_cache=False)
    before = settled(solver, PACK)
    settled(solver, PACK.with_level(SCREEN.with_tiles({(5, 11): "^"})))
    taken.clear()
    painted = (replace(TANK, colour="#123456"), *STARTER_CHARACTERS[1:])
    renamed = replace(PACK.with_level(replace(SCREEN, name="New")), characters=painted)
    assert settled(solver, renamed) == before
    assert taken == []


def test_a_changed_character_or_skill_is_recounted(start):
    solver = start()
    settled(solver, PACK)
    pack = replace(PACK, characters=(replace(TANK, jump_distance=12), RUNNER))
    assert settled(solver, pack, slip=0.4) == fresh(pack, 0.4)


def test_results_come_back_from_disk(start, taken):
    expected = settled(start(), PACK)
    taken.clear()
    assert settled(start(), PACK) == expected
    assert {stage for _, stage in taken} == {SolverStage.LOAD}


def test_a_damaged_cache_is_ignored(start, tmp_path):
    expected = settled(start(), PACK)
    files = list((tmp_path / "results").iterdir())
    assert len(files) == 3
    files[0].write_bytes(files[0].read_bytes()[:-1] + b"\x07")
    files[1].write_bytes(files[2].read_bytes())
    files[2].write_bytes(b"")
    assert settled(start(), PACK) == expected


def test_the_cache_keeps_to_its_size(tmp_path):
    disk = DiskCache(tmp_path, max_bytes=200_000)
    for number in range(300):
        disk.put(str(number), bytes(3000))
        assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 200_000
    assert disk.get("299") == bytes(3000)
    assert disk.get("0") is None


def test_slow_counts_give_magnitudes_first_and_digits_for_the_open_level(start):
    found, expected = settled(start(limits=ALWAYS_SLOW), PACK), fresh(PACK)
    assert found[SCREEN.id] == expected[SCREEN.id]
    agile = found["wide"].results["agile"]
    assert agile.total is None
    assert agile.log_total == pytest.approx(expected["wide"].results["agile"].log_total)


def test_digits_that_do_not_fit_leave_the_level_beatable(start, monkeypatch):
    monkeypatch.setattr(exact, "MAX_BYTES", 1000)
    tank = settled(start(limits=ALWAYS_SLOW), PACK)[SCREEN.id].results["tank"]
    assert (tank.status, tank.winning) == (Status.OK, None)
    assert tank.log_winning > 0
    assert "memory" in tank.detail


def test_long_work_can_be_stopped_and_resumed(start):
    begun = threading.Event()
    solver = start(lambda: solver.analysis(ENDLESS.id) and begun.set())
    solver.update(Pack(levels=(ENDLESS,)), ENDLESS.id, 0.25)
    assert begun.wait(PATIENCE)
    solver.stop()
    assert solver.wait(PATIENCE)
    assert solver.progress().stopped
    assert all(result.total is None for result in solver.analysis(ENDLESS.id).results.values())
    solver.resume()
    assert not solver.progress().stopped
    assert not solver.wait(0)


def test_a_failure_is_reported_and_other_levels_go_on(start, monkeypatch):
    def explode(graph, *rest):
        raise MemoryError

    expected = fresh(PACK)["draft"]
    monkeypatch.setattr("solver_core.counting.solver.clear_chances", explode)
    solver = start()
    assert settled(solver, PACK)["draft"] == expected
    assert "MemoryError" in solver.progress().error
