from dataclasses import replace

from PySide6.QtTest import QTest

from editor.features.design import repair
from editor.features.insight.hardness import HardnessPanel
from editor.features.insight.legs import leg_note
from editor.features.insight.overlays import Overlays
from editor.features.insight.problems_panel import ProblemsPanel
from editor.features.insight.risk_strip import RiskStrip
from editor.features.insight.tree_panel import TreePanel
from editor.features.insight.tree_rows import BranchRole, rows_of
from solver_core.analysis import inspection
from solver_core.analysis.cache import AnalysisCache
from solver_core.analysis.findings import Floor, RouteTree
from solver_core.analysis.search import depth_first
from solver_core.counting.solver import LevelSolver
from solver_core.formats.importer import import_files
from solver_core.model import Checkpoint, Rect, TargetCurve
from solver_core.model.editing.packs import delete_levels
from solver_core.phrasing import percent
from solver_core.runtime.job import Job
from tests.editor import gestures
from tests.editor.features.insight.conftest import HOLE, PIT


def problems(workbench):
    listed = workbench.window.findChild(ProblemsPanel).listed
    return [(each.problem.level_id, each.problem.kind, each.stale) for each in listed]


def test_a_click_on_a_problem_opens_its_place(window):
    workbench = window()
    panel = workbench.window.findChild(ProblemsPanel)
    assert problems(workbench) == [("wide", "unbeatable", False), ("hole", "trap", False)]
    assert panel.summary.text() == "2 problems in 3 levels"
    workbench.view.choose_character("runner")
    box = panel.list.visualRect(panel.model.index(0))
    QTest.mouseClick(panel.list.viewport(), gestures.LEFT, pos=box.center())
    assert (workbench.document.level.id, workbench.view.character.id) == ("wide", "tank")
    gestures.keys("F8", "Down", "Return")
    assert (workbench.document.level.id, workbench.findChild(Overlays).name) == ("hole", "traps")


def test_the_current_problem_offers_its_repair(window, monkeypatch):
    asked = []
    monkeypatch.setattr(repair, "remove_trap", lambda _, *about: asked.append(about))
    workbench = window()
    panel = workbench.window.findChild(ProblemsPanel)
    assert not panel.remedy_button.isVisible()
    gestures.keys("Ctrl+Shift+F8")
    assert panel.remedy_button.text() == "Make it beatable"
    gestures.keys("Ctrl+Shift+F8")
    QTest.mouseClick(panel.remedy_button, gestures.LEFT)
    assert asked == [("tank", (11, 7))]


def test_an_edit_dims_and_rechecks_only_its_own_level(window, settle, monkeypatch):
    workbench, checked, check = window(), [], inspection.level_problems
    monkeypatch.setattr(
        inspection,
        "level_problems",
        lambda solver, *more: checked.append(solver.level.id) or check(solver, *more),
    )
    workbench.document.open_level("hole")
    workbench.document.edit_level("Cover", lambda x: x.with_tiles({(10, 3): "#", (11, 3): "#"}))
    assert problems(workbench) == [("wide", "unbeatable", False), ("hole", "trap", True)]
    settle(workbench)
    assert (problems(workbench), checked) == ([("wide", "unbeatable", False)], ["hole"])
    workbench.document.apply("Delete", lambda pack: delete_levels(pack, ["wide"]))
    assert problems(workbench) == []


def test_the_target_band_follows_the_shown_skill(window, settle):
    workbench = window(PIT)
    difficulty = workbench.figures.analysis(PIT.id).difficulty(0.25)
    target = TargetCurve(((0, difficulty),), tolerance=0.005)
    workbench.document.apply("Target", lambda pack: replace(pack, target=target))
    settle(workbench)
    assert problems(workbench) == []
    gestures.keys("Ctrl+K")
    settle(workbench)
    assert problems(workbench) == [(PIT.id, "off_target", False)]


def test_hardness_works_only_while_seen_and_agrees_with_the_card(window, settle):
    workbench = window(PIT)
    panel = workbench.window.findChild(HardnessPanel)
    assert panel.query.value is None
    gestures.keys("Shift+F8")
    settle(workbench)
    difficulty = workbench.figures.analysis(PIT.id).results["tank"].difficulty(0.25)
    shown = {name: row.value.text() for name, row in panel.rows.items()}
    assert (shown["pits"], shown["spikes"]) == (percent(difficulty), "0%")
    assert (shown["take_offs"], shown["strength"]) == ("1", "−5.2")


def test_the_tree_lights_what_is_selected_and_replays_the_search(window, settle):
    workbench = window(HOLE)
    panel, canvas = workbench.window.findChild(TreePanel), workbench.canvas
    gestures.keys("Ctrl+F8")
    settle(workbench)
    assert [row.role for row in panel.model.rows] == ["Start", "Fork", "No way on", "Goal"]

    def hole_colour():
        return canvas.grab().toImage().pixelColor(gestures.pixel(workbench, (11, 7)))

    bare = hole_colour()
    panel.list.setCurrentIndex(panel.model.index(1))
    assert hole_colour() == bare
    gestures.keys("Down")
    assert hole_colour() != bare

    said = []
    for _ in range(5):
        QTest.mouseClick(panel.step_button, gestures.LEFT)
        said.append(panel.status.text())
    assert said == [
        "Try columns 0–9, row 2 · stack 1",
        "Try columns 12–18, row 2 · stack 2",
        "Goal at column 19, row 2 · stack 3",
        "Back out of column 19, row 2 · stack 2",
        "Try columns 10–11, row 7 · stack 3",
    ]


def test_a_deep_tree_stays_narrow():
    def choices(floor):
        x, y, _, _ = floor.area
        return [] if y else [Floor(Rect(x + 1, side, 1, 1), is_goal=x == 500) for side in (0, 1)]

    search = depth_first(Floor(Rect(0, 0, 1, 1)), choices, lambda floor: floor.is_goal)
    rows = rows_of(RouteTree(search, search.branches(), {}))
    assert (len(rows), max(row.lane for row in rows)) == (1003, 1)


def test_mario_fits_a_small_panel(shared_levels):
    pack = import_files([shared_levels / "vglc/smb/mario-1-1.txt"]).pack
    rows = rows_of(
        AnalysisCache(LevelSolver(pack.levels[0], pack.characters)).route_tree("runner", Job())
    )
    assert len(rows) <= 20
    assert (rows[-1].role, rows[-1].lane) == (BranchRole.GOAL, 0)


def test_the_card_and_the_strip_show_each_leg_and_name_the_hardest(window, settle):
    workbench = window(replace(PIT, checkpoints=[Checkpoint((2, 5)), Checkpoint((14, 5))]))
    legs = workbench.figures.analysis(PIT.id).results["tank"].legs
    shares = [percent(1 - leg.clear[0.25]) for leg in legs]
    assert leg_note(workbench, "tank").text == f"Legs {', '.join(shares)} · hardest is 2"
    strip = workbench.window.findChild(RiskStrip)
    assert f"leg 2 is hardest, at {shares[1]}" in strip.heading.text()
    assert f"Leg 2: {shares[1]}, the hardest; Leg 3" in strip.legs.accessibleDescription()
    assert abs(strip.legs.boxes()[1].left() - workbench.canvas.view.centre((2, 5)).x()) < 3
    workbench.document.edit_level("Remove", lambda level: replace(level, checkpoints=()))
    settle(workbench)
    assert not strip.legs.isVisible()
    assert leg_note(workbench, "tank") is None
