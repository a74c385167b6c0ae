"""The tool that places checkpoints, and fits new ones to the shortest route in the background."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QPainter

from editor.canvas.tool import Pointer
from editor.canvas.viewport import Viewport
from editor.features.painting.tools.entities import EntityTool, Slot
from editor.features.painting.tools.tool_state import ToolState
from solver_core.live.graph_cache import GraphCache
from solver_core.model import Cell, Character, Checkpoint, Level, Pack, Status
from solver_core.model.editing.checkpoints import (
    fitted_checkpoint,
    reordered_checkpoint,
    route_stops,
)
from solver_core.model.editing.placing import add_entities, surfaced
from solver_core.model.editing.shapes import clamped
from solver_core.runtime.job import Job

_JOB = "Fitting checkpoints"
_RETRY_MS = 100


class CheckpointTool(EntityTool[Checkpoint]):
    KINDS = (Checkpoint,)

    def __init__(self, state: ToolState) -> None:
        super().__init__(state)
        self._grabbed: tuple[Slot, Checkpoint] | None = None
        self._is_new = False
        self._unfitted: set[Cell] = set()
        self._last_step: tuple[str, object] = ("", None)
        """The text and the gesture of the undo step that a fit joins, if it is still the last."""
        self._retry = state.workbench.jobs.timer(_RETRY_MS, self._start_fit)
        self.document.level_opened.connect(self._unfitted.clear)

    def begin(self, pointer: Pointer) -> None:
        cell = surfaced(self.base, pointer.cell)
        slot = self.body_at(pointer.cell) or self.body_at(cell)
        self._grabbed, self._is_new = None, slot is None and self.base.contains(pointer.cell)
        if slot and (checkpoint := self.entity_in(slot)):
            self._grabbed = slot, checkpoint

    def extend(self, pointer: Pointer) -> None:
        cell = surfaced(self.base, clamped(self.base, pointer.cell))
        if self._is_new:
            new = Checkpoint(cell)
            self._is_new = self.edit("Add checkpoint", lambda _: add_entities(self.base, [new]))
            self.select_at(cell)
        elif self._grabbed:
            slot, checkpoint = self._grabbed
            if pointer.cell != self.anchor:
                checkpoint = replace(checkpoint, at=cell)
            self.put("Move checkpoint", slot, checkpoint)

    def release(self, pointer: Pointer) -> None:
        if self.dragging and (checkpoint := self.selected):
            was_unfitted = self._grabbed and self._grabbed[1].at in self._unfitted
            if self._is_new or was_unfitted:
                self._fit(checkpoint, self.document.undo_text or "", self._gesture)
        super().release(pointer)

    def change(self, **fields: Any) -> None:
        self._keep_as_typed()
        super().change(**fields)

    def renumber(self, number: int) -> None:
        if (slot := self.slot) and self.selected:
            self._keep_as_typed()
            self.document.edit_level(
                "Reorder checkpoints",
                lambda level: reordered_checkpoint(level, slot[1], number - 1),
            )
            self.select((Checkpoint, number - 1))

    def fit_selected(self) -> None:
        if checkpoint := self.selected:
            self._fit(checkpoint, "", object())

    def paint(self, painter: QPainter, view: Viewport) -> None:
        if self.slot and (checkpoint := self.selected):
            keys = (
                f"with key {', '.join(checkpoint.keys.upper())}"
                if checkpoint.keys
                else "with no keys"
            )
            text = f"{self.slot[1] + 1} of {len(self.document.level.checkpoints)}, {keys}"
            self.paint_selection(painter, view, checkpoint, text)
        if (cell := self.hovered()) and not self.dragging:
            if not self.body_at(place := surfaced(self.document.level, cell)):
                with self.canvas.art(painter) as art:
                    painter.setOpacity(0.55)
                    art.paint_checkpoint(painter, place)
            super().paint(painter, view)

    def _keep_as_typed(self) -> None:
        if checkpoint := self.selected:
            self._unfitted.discard(checkpoint.at)

    def _fit(self, checkpoint: Checkpoint, text: str, gesture: object) -> None:
        self._unfitted.add(checkpoint.at)
        self._last_step = text, gesture
        self._start_fit()

    def _start_fit(self) -> None:
        workbench, level = self.state.workbench, self.document.level
        self._unfitted.intersection_update(each.at for each in level.checkpoints)
        if self._unfitted:
            graphs, cells = workbench.figures.solver.graphs, sorted(self._unfitted)
            chosen = workbench.view.character
            work = partial(_fitted, graphs, self.document.pack, level, chosen, cells)
            done = partial(self._finish_fit, level, cells)
            workbench.jobs.start(_JOB, work, done, title=_JOB, on_cancel=self._unfitted.clear)

    def _finish_fit(self, asked: Level, cells: list[Cell], fitted: Level | None) -> None:
        document, tool = self.document, self.canvas.tool
        # An edit now would end a drag or a preview, or leave nothing to redo.
        if document.redo_text or self.canvas.preview or self.canvas.mode:
            if self._unfitted & {each.at for each in document.level.checkpoints}:
                self.state.workbench.say("Use “From the route” to give the checkpoint its keys")
            self._unfitted.clear()
        elif (
            document.level is not asked
            or self._unfitted != set(cells)
            or getattr(tool, "dragging", False)
        ):
            self._retry.start()
        elif fitted is None:
            self._unfitted.clear()
            self.state.workbench.say("Nobody can win yet: check the checkpoint's number and keys")
        else:
            self._unfitted.clear()
            selected, (text, gesture) = self.selected, self._last_step
            text = text if text == document.undo_text else "Fit checkpoint"
            document.edit_level(text, fitted, gesture=gesture)
            if selected:
                self.select_at(selected.at)


def _fitted(
    graphs: GraphCache, pack: Pack, level: Level, chosen: Character, cells: list[Cell], job: Job
) -> Level | None:
    """`level` with the checkpoints at `cells` fitted, by the chosen character's route if it can."""
    from solver_core.analysis.best_routes import shortest_route

    solver = graphs.solver(level, pack.characters)
    for id_ in sorted(solver.meant_for, key=lambda id_: id_ != chosen.id):
        graph = solver.graph(id_, job) if solver.verdict(id_, job).status is Status.OK else None
        if graph is not None and (route := shortest_route(graph, solver.budget(job), job)):
            stops = route_stops(level, pack.character(id_), route.tracks)
            for cell in cells:
                index = [each.at for each in level.checkpoints].index(cell)
                level = fitted_checkpoint(level, index, stops)
            return level
    return None
