"""What the target curve's menu does."""

from dataclasses import replace

from PySide6.QtCore import QObject

from editor.features.curve.panel import CurvePanel
from editor.features.curve.target_dialog import TargetDialog
from editor.shell.workbench import Workbench
from solver_core.design.generate.curves import order_to_fit, reshaped
from solver_core.model import Status
from solver_core.model.editing.packs import reorder_levels
from solver_core.phrasing import plural


class TargetCommands(QObject):
    def __init__(self, workbench: Workbench, panel: CurvePanel) -> None:
        super().__init__(workbench)
        self._workbench, self._document, self._panel = workbench, workbench.document, panel
        self._waits_to_order = False
        workbench.figures.changed.connect(self._order_if_known)
        workbench.document.changed.connect(self._stop_waiting)

    def use_preset(self, name: str) -> None:
        pack = self._document.pack
        target = reshaped(pack.target, name, len(pack.levels))
        self._document.apply(f"Target curve: {name}", replace(pack, target=target))
        self._panel.show_difficulty()

    def edit(self) -> None:
        self._panel.show_difficulty()
        TargetDialog(self._document, self._workbench.window).open()

    def remove(self) -> None:
        self._document.apply("Remove the target curve", replace(self._document.pack, target=None))

    def order_levels(self) -> None:
        """Reorder the levels as soon as all their figures are known."""
        self._waits_to_order = True
        self._workbench.figures.solver.resume()
        self._workbench.say("The levels will be ordered when their figures are in")
        self._order_if_known()

    def _stop_waiting(self) -> None:
        if self._waits_to_order:
            self._waits_to_order = False
            self._workbench.say("The pack changed, so the levels were not ordered")

    def _order_if_known(self) -> None:
        workbench, pack = self._workbench, self._document.pack
        if not (self._waits_to_order and pack.target):
            return
        known: dict[int, float] = {}
        for place, level in enumerate(pack.levels):
            analysis = workbench.figures.analysis(level.id)
            if analysis is None:
                return
            statuses = {
                each.status for i, each in analysis.results.items() if level.is_meant_for(i)
            }
            if not analysis.meant_for or statuses & {Status.TOO_LARGE, Status.INCOMPLETE}:
                continue  # It has no figure to go by, and keeps its place.
            if (difficulty := analysis.difficulty(workbench.view.slip)) is None:
                return
            known[place] = difficulty
        self._waits_to_order = False
        places, targets = list(known), pack.target.targets(len(pack.levels))
        order = order_to_fit(list(known.values()), [targets[place] for place in places])
        ids = [level.id for level in pack.levels]
        for place, index in zip(places, order, strict=True):
            ids[place] = pack.levels[places[index]].id
        self._document.apply("Order levels to fit", reorder_levels(pack, ids))
        moved = sum(id_ != level.id for id_, level in zip(ids, pack.levels, strict=True))
        workbench.say(f"Moved {plural(moved, 'level')}" if moved else "No other order fits better")
