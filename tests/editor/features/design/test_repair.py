from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from editor.features.design import remedy_for
from solver_core.analysis.pack_inspection import pack_problems
from solver_core.analysis.problems import Problem, ProblemKind
from solver_core.model import TANK, Pack, Status
from solver_core.runtime.job import Job
from tests.editor.gestures import keys
from tests.editor.panels import proposals_of
from tests.solver_core.design.repair.test_beatable import WALL
from tests.solver_core.design.repair.test_traps import WELLS, trap_cells


def offers(bench):
    buttons = bench.window.findChildren(QPushButton)
    return [each for each in buttons if each.text() == "Make it beatable" and each.isVisible()]


def test_the_blocked_characters_card_repairs_the_level(open_window, settle, qtbot):
    bench = open_window(Pack(levels=(WALL,)), features=["design"])
    bench.view.choose_character("runner")
    settle(bench)
    assert bench.actions["repair.beatable"].isEnabled()
    [button] = offers(bench)
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    settle(bench)
    assert len(proposals_of(bench).proposals) == 3
    keys("Ctrl+Return")
    settle(bench)
    assert bench.figures.analysis(WALL.id).results["tank"].status is Status.OK
    assert bench.document.undo_text == "Make it beatable for Tank"
    assert not (offers(bench) or bench.actions["repair.beatable"].isEnabled())


def test_a_trap_among_the_problems_has_a_remedy(open_window, settle):
    pack = Pack(levels=(WELLS,), characters=(TANK,))
    bench = open_window(pack, features=["design"])
    assert remedy_for(bench, Problem(ProblemKind.GAP, WELLS.id, "Uneven.")) is None
    problem = next(each for each in pack_problems(pack, 0.25, Job()) if each.place.width == 1)
    remedy = remedy_for(bench, problem)
    assert remedy.title == "Remove this trap"
    remedy.run()
    settle(bench)
    keys("Return")
    assert [len(cells) for cells in trap_cells(bench.document.level, [TANK])] == [3]
